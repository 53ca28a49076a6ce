//! Horizontal bars, alone or in groups.

use crate::frame::{Axis, Scale};
use crate::palette::{ACCENT, PAPER, series_colour, series_marker};
use crate::svg::{At, Click, FONT, MARGIN, Svg, WIDTH};
use crate::text;
use edgebook_panel::{Figure, Table, TableRow};

const BAR_PITCH: f64 = 15.0;
/// Longer names go above their bars instead of beside them.
const WIDEST_SIDE_LABEL: f64 = 135.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bars {
    pub title: String,
    /// What the categories are, such as "Technique".
    pub category_label: String,
    pub categories: Vec<String>,
    pub axis: Axis,
    /// Several make each category a group of bars, with a legend.
    pub series: Vec<BarSeries>,
    /// The category to set off, such as the learner's own suite.
    pub highlight: Option<usize>,
    /// A click on a category writes its name to this field.
    pub click_field: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BarSeries {
    pub name: String,
    /// One for each category. NaN leaves a bar out.
    pub values: Vec<f64>,
}

impl BarSeries {
    pub fn new(name: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        Self { name: name.into(), values: values.into_iter().collect() }
    }

    fn value(&self, category: usize) -> f64 {
        self.values.get(category).copied().unwrap_or(f64::NAN)
    }
}

impl Bars {
    pub fn figure(&self) -> Figure {
        let mut svg = Svg::new(&self.title, WIDTH);
        let grouped = self.series.len() > 1;
        if grouped {
            let names: Vec<&str> = self.series.iter().map(|series| series.name.as_str()).collect();
            svg.legend(&names, |svg, index, at| {
                svg.marker(at, series_marker(index), 4.5, series_colour(index));
            });
        }
        let values = || self.series.iter().flat_map(|series| series.values.iter().copied());
        let widest_name = widest(self.categories.iter().map(|name| text::width(name, FONT) * 1.06));
        let widest_value =
            widest(values().map(|value| text::width(&self.axis.written(value), FONT)));
        let beside = widest_name <= WIDEST_SIDE_LABEL;
        let names_end = MARGIN + if beside { widest_name } else { 0.0 };
        let left = names_end + if grouped { 20.0 } else { 8.0 };
        let mut scale = Scale::new(&self.axis, values().chain([f64::from(self.axis.log)]));
        scale.spread(left, WIDTH - MARGIN - 4.0 - widest_value.min(120.0));

        let name_height = if beside { 0.0 } else { 16.0 };
        let pitch = name_height + BAR_PITCH * self.series.len() as f64 + 7.0;
        let top = svg.bottom + 4.0;
        svg.bottom = top + pitch * self.categories.len() as f64;
        let grid_top = if beside { top } else { svg.bottom };
        scale.draw_below(&mut svg, &self.axis.label, grid_top);
        for (category, name) in self.categories.iter().enumerate() {
            let y = top + pitch * category as f64;
            let click = self.click_field.as_ref().map(|field| Click::new(field, name));
            svg.mark(&self.tip(category), click.as_ref(), |svg| {
                let chosen = self.highlight == Some(category);
                let tint = if chosen { 0.12 } else { 0.0 };
                let band = format_args!(r#"fill="{ACCENT}" fill-opacity="{tint}""#);
                svg.rectangle(At(2.0, y), At(WIDTH - 4.0, pitch), band);
                let weight = if chosen { r#"font-weight="700""# } else { "" };
                if beside {
                    let attributes = format_args!(r#"text-anchor="end" {weight}"#);
                    svg.text(At(names_end, y + pitch / 2.0), attributes, name);
                } else {
                    let name = text::shortened(name, FONT, WIDTH - 3.0 * MARGIN);
                    svg.text(At(MARGIN, y + 10.0), weight, &name);
                }
                self.draw_group(svg, &scale, category, At(left, y + name_height + 3.5));
            });
        }
        svg.finish(self.table())
    }

    fn draw_group(&self, svg: &mut Svg, scale: &Scale, category: usize, corner: At) {
        for (index, series) in self.series.iter().enumerate() {
            let (value, colour) = (series.value(category), series_colour(index));
            let middle = corner.1 + BAR_PITCH * (index as f64 + 0.5);
            let base = scale.place(0.0);
            let end = if self.axis.shows(value) { scale.place(value) } else { base };
            let size = At((end - base).abs(), BAR_PITCH - 3.0);
            svg.rectangle(
                At(base.min(end), middle - 6.0),
                size,
                format_args!(r#"fill="{colour}""#),
            );
            if self.series.len() > 1 {
                svg.marker(At(corner.0 - 8.0, middle), series_marker(index), 3.5, colour);
            }
            let halo = format_args!(r#"stroke="{PAPER}" stroke-width="2" paint-order="stroke""#);
            svg.text(At(base.max(end) + 4.0, middle), halo, &self.axis.written(value));
        }
    }

    fn tip(&self, category: usize) -> String {
        let values = self
            .series
            .iter()
            .map(|series| format!("{} {}", series.name, self.axis.written(series.value(category))));
        format!("{}: {}", self.categories[category], values.collect::<Vec<_>>().join(", "))
    }

    fn table(&self) -> Table {
        let header = [&self.category_label].into_iter().chain(self.series.iter().map(|s| &s.name));
        let rows = self.categories.iter().enumerate().map(|(category, name)| {
            let values = self.series.iter().map(|series| self.axis.written(series.value(category)));
            TableRow::plain([name.clone()].into_iter().chain(values))
        });
        Table::new(&self.title, header, rows)
    }
}

fn widest(widths: impl Iterator<Item = f64>) -> f64 {
    widths.fold(0.0, f64::max)
}
