//! Axes, ticks and grid lines, placed and drawn by plotters.
//!
//! In WebAssembly plotters measures text in the DOM, which a worker lacks, so its mesh and legend
//! can't be used. Its coordinates and its SVG backend measure nothing.

use crate::palette::MUTED;
use crate::svg::{At, FONT, MARGIN, Svg, put};
use crate::text::{self, number};
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{Color, DrawingBackend, RGBColor, SVGBackend};

const GRID_LINE: RGBColor = RGBColor(0xDD, 0xE1, 0xE6);
const AXIS_LINE: RGBColor = RGBColor(0x63, 0x6C, 0x76);
const MOST_TICKS: usize = 7;
/// Plotters maps to whole pixels, so it is asked for tenths of them.
const SUBPIXELS: f64 = 10.0;
/// Values beyond this are drawn at the edge, so that the width of a range can't overflow.
const LARGEST: f64 = 1e300;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    pub label: String,
    /// Taken from the data when absent.
    pub range: Option<(f64, f64)>,
    /// Values that aren't positive are left out of a logarithmic axis.
    pub log: bool,
    /// Written after each value, such as `%`.
    pub unit: String,
}

impl Axis {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// From 0 to 100, with a percent sign.
    pub fn percent(label: impl Into<String>) -> Self {
        Self { unit: "%".to_owned(), ..Self::new(label).range(0.0, 100.0) }
    }

    pub fn range(self, low: f64, high: f64) -> Self {
        Self { range: Some((low, high)), ..self }
    }

    pub fn log(self) -> Self {
        Self { log: true, ..self }
    }

    pub(crate) fn written(&self, value: f64) -> String {
        number(value) + &self.unit
    }

    pub(crate) fn shows(&self, value: f64) -> bool {
        value.is_finite() && (!self.log || value > 0.0)
    }
}

/// An axis fitted to its data.
pub struct Scale {
    coordinate: RangedCoordf64,
    log: bool,
    pixels: (i32, i32),
    ticks: Vec<(f64, String)>,
}

impl Scale {
    pub fn new(axis: &Axis, values: impl Iterator<Item = f64>) -> Self {
        let transformed = |value: f64| if axis.log { libm::log10(value) } else { value };
        let given = axis.range.filter(|&(low, high)| axis.shows(low) && axis.shows(high));
        let mut whole = true;
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for value in values.filter(|&value| axis.shows(value)) {
            whole &= value.fract() == 0.0;
            (low, high) = (low.min(value), high.max(value));
        }
        let (low, high) = given.unwrap_or(if low <= high { (low, high) } else { (1.0, 1.0) });
        let [mut low, mut high] = [low, high].map(|end| transformed(end).clamp(-LARGEST, LARGEST));
        if given.is_none() && axis.log {
            (low, high) = (low.floor(), high.ceil());
        } else if given.is_none() {
            low = if low > 0.0 && low < high / 2.0 { 0.0 } else { low };
            high += (high - low) * 0.03;
        }
        if high - low <= 1e-9 * low.abs().max(1e-3) {
            high = low + (low.abs() * 0.1).max(1.0);
        }
        let coordinate = RangedCoordf64::from(low..high);
        let mut ticks = coordinate.key_points(MOST_TICKS);
        if axis.log && high - low >= 1.0 || whole && (given.is_none() || high - low >= 2.0) {
            ticks.retain(|tick| (tick - tick.round()).abs() < 1e-6);
        }
        let ticks = ticks.into_iter().map(|tick| {
            let tick = if tick.abs() < (high - low) * 1e-9 { 0.0 } else { tick };
            let value = if axis.log { libm::exp10(tick) } else { tick };
            (value, tick_label(value) + &axis.unit)
        });
        Self { coordinate, log: axis.log, pixels: (0, 1), ticks: ticks.collect() }
    }

    pub fn spread(&mut self, from: f64, to: f64) {
        self.pixels = ((from * SUBPIXELS) as i32, (to * SUBPIXELS) as i32);
    }

    /// The pixel of a value, or of the nearer end if it is outside.
    pub fn place(&self, value: f64) -> f64 {
        let range = self.coordinate.range();
        let value = if self.log { libm::log10(value) } else { value };
        let value = value.max(range.start).min(range.end);
        f64::from(self.coordinate.map(&value, self.pixels)) / SUBPIXELS
    }

    /// Draws this scale along the foot of a plot that ends at the document's bottom.
    pub fn draw_below(&self, svg: &mut Svg, label: &str, grid_top: f64) {
        let (left, right) = (self.place(f64::MIN), self.place(f64::MAX));
        let foot = svg.bottom;
        let mut lines = Vec::new();
        let mut free_from = 0.0;
        for (value, name) in &self.ticks {
            let (x, half) = (self.place(*value), text::width(name, FONT) / 2.0);
            lines.push((At(x, grid_top), At(x, foot), GRID_LINE));
            lines.push((At(x, foot), At(x, foot + 4.0), AXIS_LINE));
            let x = x.min(svg.width - half - 1.0);
            if x - half >= free_from {
                let attributes = format_args!(r#"text-anchor="middle" fill="{MUTED}""#);
                svg.text(At(x, foot + 13.0), attributes, name);
                free_from = x + half + 6.0;
            }
        }
        lines.push((At(left, foot), At(right, foot), AXIS_LINE));
        draw_lines(svg, &lines);
        let label = text::shortened(label, FONT, right - left);
        svg.text(At((left + right) / 2.0, foot + 30.0), r#"text-anchor="middle""#, &label);
        svg.bottom += 40.0;
    }
}

fn tick_label(value: f64) -> String {
    match value.abs() {
        1e12.. => format!("{value:.2e}").replace(".00e", "e"),
        1e9.. => number(value / 1e9) + "G",
        1e6.. => number(value / 1e6) + "M",
        1e4.. if value.round() % 100.0 == 0.0 => number(value / 1e3) + "k",
        _ => number(value),
    }
}

/// A plot area with both axes drawn.
pub struct Frame {
    x: Scale,
    y: Scale,
    pub corner: At,
    pub size: At,
}

impl Frame {
    pub fn draw(svg: &mut Svg, axes: [&Axis; 2], scales: [Scale; 2], height: f64) -> Self {
        let [mut x, mut y] = scales;
        let widest = y.ticks.iter().map(|(_, name)| text::width(name, FONT)).fold(0.0, f64::max);
        let (left, right) = ((widest + 30.0).min(120.0).round(), svg.width - 2.0 * MARGIN);
        let (top, foot) = (svg.bottom + 8.0, svg.bottom + 8.0 + height);
        x.spread(left, right);
        y.spread(foot, top);
        let mut lines = Vec::new();
        for (value, name) in &y.ticks {
            let level = y.place(*value);
            lines.push((At(left, level), At(right, level), GRID_LINE));
            lines.push((At(left - 4.0, level), At(left, level), AXIS_LINE));
            svg.text(
                At(left - 6.0, level),
                format_args!(r#"text-anchor="end" fill="{MUTED}""#),
                name,
            );
        }
        svg.bottom = foot;
        draw_lines(svg, &lines);
        x.draw_below(svg, &axes[0].label, top);
        draw_lines(svg, &[(At(left, top), At(left, foot), AXIS_LINE)]);
        let label = text::shortened(&axes[1].label, FONT, height + 30.0);
        let turned = r#"text-anchor="middle" transform="rotate(-90)""#;
        svg.text(At(-(top + foot) / 2.0, 12.0), turned, &label);
        Self { x, y, corner: At(left, top), size: At(right - left, height) }
    }

    pub fn place(&self, x: f64, y: f64) -> At {
        At(self.x.place(x), self.y.place(y))
    }
}

fn draw_lines(svg: &mut Svg, lines: &[(At, At, RGBColor)]) {
    let pixel = |at: &At| (at.0.round() as i32, at.1.round() as i32);
    let mut document = String::new();
    let mut backend = SVGBackend::with_string(&mut document, (0, 0));
    for (from, to, colour) in lines {
        // Writing to a string can't fail.
        let _ = backend.draw_line(pixel(from), pixel(to), &colour.stroke_width(1));
    }
    drop(backend);
    for element in document.lines().filter(|line| line.starts_with("<line")) {
        put!(svg.body, "{element}");
    }
}
