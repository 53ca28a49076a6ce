//! A square field with stones in it, and the cells that a search has probed.

use crate::palette::{ACCENT, BAD, GOOD, INK, MUTED};
use crate::svg::{At, MARGIN, Short, Svg, WIDTH, put};
use edgebook_panel::{Figure, Table, TableRow};

/// Lengths and places are in the field's own squares, from its top left corner.
#[derive(Clone, Debug, Default)]
pub struct StoneField {
    pub title: String,
    pub side: u32,
    pub cell: u32,
    pub stones: Vec<Stone>,
    /// The squares that were probed. Each one's cell counts as covered.
    pub probes: Vec<(u32, u32)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stone {
    pub x: u32,
    pub y: u32,
    pub side: u32,
    pub found: bool,
}

impl StoneField {
    pub fn figure(&self) -> Figure {
        let mut svg = Svg::new(&self.title, WIDTH);
        let (length, top) = (WIDTH - 2.0 * MARGIN, svg.bottom + 2.0);
        let unit = length / f64::from(self.side);
        let place = |x: u32, y: u32| At(MARGIN + unit * f64::from(x), top + unit * f64::from(y));
        let (mut cells, mut dots) = (String::new(), String::new());
        let pitch = unit * f64::from(self.cell);
        for (x, y) in &self.probes {
            put!(
                cells,
                "M{}h{pitch}v{pitch}h-{pitch}z",
                place(x - x % self.cell, y - y % self.cell)
            );
            put!(dots, "M{}m{}h0", place(*x, *y), At(unit / 2.0, unit / 2.0));
        }
        let covered =
            format!(r#"fill="{ACCENT}" fill-opacity=".12" stroke="{MUTED}" stroke-width=".3""#);
        let found = format!(r#"fill="none" stroke="{GOOD}" stroke-width="1.5""#);
        let left = format!(r#"fill="{BAD}""#);
        let thickness = Short((pitch / 5.0).clamp(2.0, 4.5));
        let dot = format!(
            r#"stroke="{INK}" stroke-width="{thickness}" stroke-linecap="round" pointer-events="none""#
        );
        svg.path(cells, &covered);
        svg.rectangle(
            place(0, 0),
            At(length, length),
            format_args!(r#"fill="none" stroke="{MUTED}""#),
        );
        let mut rows = Vec::new();
        for stone in &self.stones {
            let (state, paint) = if stone.found { ("found", &found) } else { ("left", &left) };
            let (size, area) = (unit * f64::from(stone.side), stone.side * stone.side);
            svg.mark(&format!("A stone of size {area}: {state}"), None, |svg| {
                svg.rectangle(
                    place(stone.x, stone.y),
                    At(size, size),
                    format_args!(r#"rx="1.5" {paint}"#),
                );
            });
            rows.push(TableRow::plain([
                stone.x.to_string(),
                stone.y.to_string(),
                area.to_string(),
                state.into(),
            ]));
        }
        svg.path(dots, &dot);
        svg.bottom = top + length + 6.0;
        svg.legend(
            &["Covered cell", "Stone found", "Stone left", "Probe"],
            |svg, index, at| match [&covered, &found, &left].get(index) {
                Some(paint) => svg.rectangle(At(at.0 - 6.0, at.1 - 6.0), At(12.0, 12.0), paint),
                None => svg.path(format_args!("M{at}h0"), &dot),
            },
        );
        svg.finish(Table::new(&self.title, ["Across", "Down", "Size", "State"], rows))
    }
}
