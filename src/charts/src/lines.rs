//! Lines and steps, with bands around them.

use crate::frame::{Axis, Frame, Scale};
use crate::palette::{MUTED, series_colour, series_marker};
use crate::svg::{At, Short, Svg, WIDTH, put};
use edgebook_panel::{Figure, Table, TableRow};

const HEIGHT: f64 = 200.0;
/// A longer line has markers, tips and table rows for evenly spaced points only.
const MOST_MARKERS: usize = 12;
const MOST_ROWS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lines {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub name: String,
    /// In order of x.
    pub points: Vec<(f64, f64)>,
    pub style: LineStyle,
    /// A shaded range, as `(x, low, high)` in order of x.
    pub band: Vec<(f64, f64, f64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineStyle {
    #[default]
    Straight,
    /// Each value holds until the next point.
    Steps,
    /// For a prediction beside measurements.
    Dashed,
    /// A thin grey line without markers, such as a target.
    Guide,
}

impl Line {
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.into(), points: points.into_iter().collect(), ..Self::default() }
    }

    pub fn styled(self, style: LineStyle) -> Self {
        Self { style, ..self }
    }

    fn stroke(&self, index: usize) -> String {
        let (colour, width, dashes) = match self.style {
            LineStyle::Straight | LineStyle::Steps => (series_colour(index), 2, "none"),
            LineStyle::Dashed => (series_colour(index), 2, "6 4"),

            LineStyle::Guide => (MUTED, 1, "3 3"),
        };
        format!(
            r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}" stroke-linejoin="round""#
        )
    }
}

impl Lines {
    pub fn figure(&self) -> Figure {
        let mut svg = Svg::new(&self.title, WIDTH);
        let all = || {
            self.lines.iter().flat_map(|line| {
                let band = line.band.iter().flat_map(|&(x, low, high)| [(x, low), (x, high)]);
                line.points.iter().copied().chain(band)
            })
        };
        let scales =
            [Scale::new(&self.x, all().map(|at| at.0)), Scale::new(&self.y, all().map(|at| at.1))];
        let frame = Frame::draw(&mut svg, [&self.x, &self.y], scales, HEIGHT);
        for (index, line) in self.lines.iter().enumerate() {
            self.draw_band(&mut svg, &frame, line, index);
        }
        for (index, line) in self.lines.iter().enumerate() {
            self.draw_line(&mut svg, &frame, line, index);
        }
        let names: Vec<&str> = self.lines.iter().map(|line| line.name.as_str()).collect();
        svg.legend(&names, |svg, index, at| {
            let line = &self.lines[index];
            svg.path(format_args!("M{}h20", At(at.0 - 10.0, at.1)), line.stroke(index));
            if line.style != LineStyle::Guide {
                svg.marker(at, series_marker(index), 3.5, series_colour(index));
            }
        });
        svg.finish(self.table())
    }

    fn draw_band(&self, svg: &mut Svg, frame: &Frame, line: &Line, index: usize) {
        let band = || line.band.iter().filter(|point| self.x.shows(point.0));
        let upper = band().map(|&(x, _, high)| frame.place(x, high));
        let lower = band().rev().map(|&(x, low, _)| frame.place(x, low));
        let data = polyline(upper.chain(lower), false);
        if !data.is_empty() {
            svg.path(data, format_args!(r#"fill="{}" fill-opacity=".18""#, series_colour(index)));
        }
    }

    fn draw_line(&self, svg: &mut Svg, frame: &Frame, line: &Line, index: usize) {
        let shown = line.points.iter().filter(|(x, y)| self.x.shows(*x) && self.y.shows(*y));
        let placed: Vec<_> = shown.map(|&(x, y)| (frame.place(x, y), x, y)).collect();
        let data = polyline(placed.iter().map(|point| point.0), line.style == LineStyle::Steps);
        svg.mark(&line.name, None, |svg| svg.path(data, line.stroke(index)));
        let spacing = match line.style {
            LineStyle::Guide => return,

            _ if placed.len() <= MOST_MARKERS => 0.0,
            _ => frame.size.0 / MOST_MARKERS as f64,
        };
        let mut last = f64::MIN;
        for (position, &(at, x, y)) in placed.iter().enumerate() {
            if (at.0 - last).abs() >= spacing || position + 1 == placed.len() {
                let (x, y) = (self.x.written(x), self.y.written(y));
                let tip = format!("{}: {y} at {} {x}", line.name, self.x.label);
                svg.mark(&tip, None, |svg| {
                    svg.marker(at, series_marker(index), 3.0, series_colour(index));
                });
                last = at.0;
            }
        }
    }

    fn table(&self) -> Table {
        let banded = self.lines.iter().any(|line| !line.band.is_empty());
        let mut header = vec!["Series", &self.x.label, &self.y.label];
        header.extend(banded.then_some("Range"));
        let mut rows = Vec::new();
        for line in &self.lines {
            let count = line.points.len();
            let kept = count.min(MOST_ROWS);
            for row in 0..kept {
                let (x, y) = line.points[row * (count - 1) / (kept - 1).max(1)];
                let mut cells = vec![line.name.clone(), self.x.written(x), self.y.written(y)];
                let range = line.band.iter().find(|band| band.0 == x).map(|&(_, low, high)| {
                    format!("{} to {}", self.y.written(low), self.y.written(high))
                });
                cells.extend(banded.then(|| range.unwrap_or_default()));
                rows.push(TableRow::plain(cells));
            }
        }
        let thinned = self.lines.iter().any(|line| line.points.len() > MOST_ROWS);
        let note = if thinned { " (evenly spaced points)" } else { "" };
        Table::new(format!("{}{note}", self.title), header, rows)
    }
}

/// Path data that leaves out points within half a pixel of the one before.
fn polyline(points: impl Iterator<Item = At>, steps: bool) -> String {
    let mut data = String::new();
    let mut last: Option<At> = None;
    for at in points {
        match last {
            None => put!(data, "M{at}"),
            Some(last) if (at.0 - last.0).abs() < 0.5 && (at.1 - last.1).abs() < 0.5 => continue,
            Some(_) if steps => put!(data, "H{}V{}", Short(at.0), Short(at.1)),
            Some(_) => put!(data, "L{at}"),
        }
        last = Some(at);
    }
    data
}
