//! A scatter plot whose dots are named where they stand.

use crate::frame::{Axis, Frame, Scale};
use crate::palette::{ACCENT, MUTED, Marker, PAPER, series_colour};
use crate::svg::{At, Svg, WIDTH};
use crate::text;
use edgebook_panel::{Figure, Table, TableRow};

const HEIGHT: f64 = 240.0;
const LABEL_FONT: f64 = 11.0;
/// Further dots are named only in their tips.
const MOST_LABELS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scatter {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub dots: Vec<Dot>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dot {
    /// Written beside the dot, as far as there is room.
    pub label: String,
    /// The name in full, for the tip and the table.
    pub name: String,
    pub x: f64,
    pub y: f64,
    pub highlight: bool,
}

impl Dot {
    pub fn new(name: impl Into<String>, x: f64, y: f64) -> Self {
        let name = name.into();
        Self { label: name.clone(), name, x, y, highlight: false }
    }
}

impl Scatter {
    pub fn figure(&self) -> Figure {
        let mut svg = Svg::new(&self.title, WIDTH);
        let x = Scale::new(&self.x, self.dots.iter().map(|dot| dot.x));
        let y = Scale::new(&self.y, self.dots.iter().map(|dot| dot.y));
        let frame = Frame::draw(&mut svg, [&self.x, &self.y], [x, y], HEIGHT);
        let shown = self.dots.iter().filter(|dot| self.x.shows(dot.x) && self.y.shows(dot.y));
        let mut placed: Vec<_> = shown.map(|dot| (dot, frame.place(dot.x, dot.y))).collect();
        placed.sort_by_key(|(dot, _)| !dot.highlight);
        let mut taken: Vec<_> = placed.iter().map(|&(_, at)| (at, At(5.0, 5.0))).collect();
        for &(dot, at) in placed.iter().take(MOST_LABELS) {
            draw_label(&mut svg, &frame, dot, at, &mut taken);
        }
        for &(dot, at) in placed.iter().rev() {
            let (x, y) = (self.x.written(dot.x), self.y.written(dot.y));
            let tip = format!("{}: {} {x}, {} {y}", dot.name, self.x.label, self.y.label);
            svg.mark(&tip, None, |svg| {
                svg.marker(at, Marker::Circle, 4.5, series_colour(0));
                if dot.highlight {
                    let ring = format_args!(r#"fill="none" stroke="{ACCENT}" stroke-width="2""#);
                    svg.path(format_args!("M{at}{}", Marker::Circle.outline(8.0)), ring);
                }
            });
        }
        let rows = self.dots.iter().map(|dot| {
            TableRow::plain([dot.name.clone(), self.x.written(dot.x), self.y.written(dot.y)])
        });
        svg.finish(Table::new(&self.title, ["Name", &self.x.label, &self.y.label], rows))
    }
}

/// Writes a dot's name in the nearest free place. `taken` holds centres and half sizes.
fn draw_label(svg: &mut Svg, frame: &Frame, dot: &Dot, at: At, taken: &mut Vec<(At, At)>) {
    let label = text::shortened(&dot.label, LABEL_FONT, 150.0);
    let half = At(text::width(&label, LABEL_FONT) / 2.0, 6.0);
    let reach = half.0 + if dot.highlight { 12.0 } else { 8.0 };
    let rises = [0.0, 13.0, -13.0, 26.0, -26.0, 39.0, -39.0, 52.0, -52.0, 65.0, -65.0, 78.0];
    let mut places = rises
        .into_iter()
        .flat_map(|rise| [reach, -reach, 0.0].map(|shift| At(at.0 + shift, at.1 + rise)));
    let free = places.find(|centre| {
        let inside = centre.0 - half.0 > frame.corner.0
            && centre.0 + half.0 < WIDTH
            && (-4.0..frame.size.1 - 6.0).contains(&(centre.1 - frame.corner.1));
        inside
            && taken.iter().all(|(other, size)| {
                (centre.0 - other.0).abs() >= half.0 + size.0
                    || (centre.1 - other.1).abs() >= half.1 + size.1
            })
    });
    let Some(centre) = free.filter(|_| !label.is_empty()) else { return };
    taken.push((centre, half));
    if centre.1 != at.1 {
        let x = at.0.clamp(centre.0 - half.0, centre.0 + half.0);
        let end = At(x, centre.1 - 4.0 * (centre.1 - at.1).signum());
        svg.path(
            format_args!("M{at}L{end}"),
            format_args!(r#"stroke="{MUTED}" stroke-width=".6""#),
        );
    }
    let weight = if dot.highlight { 700 } else { 400 };
    let attributes = format_args!(
        r#"text-anchor="middle" font-size="{LABEL_FONT}" font-weight="{weight}" stroke="{PAPER}" stroke-width="2" paint-order="stroke""#
    );
    svg.text(centre, attributes, &label);
}
