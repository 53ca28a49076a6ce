//! Matrices of categories, such as a kill matrix or a pair map.

use crate::palette::{INK, MUTED, PAPER, RULE, tone_colour, tone_sign};
use crate::raster::{draw_cells, merged_paths};
use crate::svg::{At, Click, MARGIN, Svg, WIDTH, put};
use crate::text;
use edgebook_panel::{Figure, Table, TableRow, Tone};

const LABEL_FONT: f64 = 11.0;
const WIDEST_LABEL: f64 = 110.0;
const TALLEST: f64 = 420.0;
/// Past this many rows or columns, neighbours share a cell and their highest level shows.
const MOST_DRAWN: usize = 120;
/// A larger matrix has a tip for each row, and a table of counts.
const MOST_DETAILED_CELLS: usize = 625;
const MOST_TABLE_ROWS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    pub title: String,
    /// What the rows are, such as "Test".
    pub row_label: String,
    pub column_label: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// What a cell can be, from least to most important.
    pub levels: Vec<Level>,
    /// Indexes into `levels`, row by row. Any other value leaves a cell blank.
    pub cells: Vec<u8>,
    pub highlight_row: Option<usize>,
    pub highlight_column: Option<usize>,
    /// A click on a row writes its index, from 0, to this field.
    pub click_field: Option<String>,
}

/// A `Plain` level is left white. The others differ in lightness and sign as well as in hue.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub name: String,
    pub tone: Tone,
}

/// How one level is drawn.
struct Look {
    paint: String,
    sign: &'static str,
    sign_colour: &'static str,
}

impl Level {
    pub fn new(name: impl Into<String>, tone: Tone) -> Self {
        Self { name: name.into(), tone }
    }
}

impl Look {
    fn of(level: &Level) -> Self {
        let opacity = match level.tone {
            Tone::Plain => 0.0,
            Tone::Muted => 0.2,
            Tone::Warning => 0.35,
            Tone::Good => 0.55,
            Tone::Bad | Tone::Accent => 1.0,
        };
        let colour = tone_colour(level.tone);
        Self {
            paint: format!(r#"fill="{colour}" fill-opacity="{opacity:.2}""#),
            sign: if level.tone == Tone::Muted { "–" } else { tone_sign(level.tone) },
            sign_colour: if opacity > 0.75 { PAPER } else { INK },
        }
    }
}

impl Matrix {
    pub fn figure(&self) -> Figure {
        let looks: Vec<Look> = self.levels.iter().map(Look::of).collect();
        let mut svg = Svg::new(&self.title, WIDTH);
        let (rows, columns) = (self.rows.len(), self.columns.len());
        let left = 26.0 + widest(&self.rows);
        let cell = At(
            ((WIDTH - MARGIN - left) / columns.max(1) as f64)
                .min((widest(&self.columns) + 6.0).max(40.0)),
            (TALLEST / rows.max(1) as f64).min(20.0),
        );
        let size = At(cell.0 * columns as f64, cell.1 * rows as f64);
        let origin = self.draw_labels(&mut svg, left, cell, size);
        let (cells, drawn_rows, drawn_columns) = self.reduced();
        let drawn = At(size.0 / drawn_columns.max(1) as f64, size.1 / drawn_rows.max(1) as f64);
        for (data, look) in merged_paths(&cells, drawn_columns, looks.len()).iter().zip(&looks) {
            draw_cells(&mut svg, data, origin, drawn, &look.paint);
        }
        draw_rules(&mut svg, origin, cell, rows, columns);

        let detailed = rows * columns <= MOST_DETAILED_CELLS;
        let corner = |row: usize, column: usize| {
            At(origin.0 + cell.0 * column as f64, origin.1 + cell.1 * row as f64)
        };
        let click = |row: usize| self.click_field.as_ref().map(|field| Click::new(field, row));
        let table = if detailed { self.full_table() } else { self.table_of_counts() };
        let mut targets = Vec::new();
        for index in (0..rows * columns).take_while(|_| detailed) {
            let Some(description) = self.level_name(index) else { continue };
            let (row, column) = (index / columns, index % columns);
            let (at, look) = (corner(row, column), &looks[usize::from(self.cells[index])]);
            if !look.sign.is_empty() && cell.1 >= 11.0 && text::width(look.sign, 10.0) <= cell.0 {
                draw_sign(&mut svg, At(at.0 + cell.0 / 2.0, at.1 + cell.1 / 2.0), look);
            }
            let tip = format!("{}, {}: {description}", self.rows[row], self.columns[column]);
            targets.push((tip, row, at, cell));
        }
        for (row, counts) in table.rows.iter().enumerate().take_while(|_| !detailed) {
            let pairs = table.header.iter().zip(&counts.cells);
            let parts: Vec<_> =
                pairs.map(|(name, (_, count))| format!("{name}: {count}")).collect();
            targets.push((parts.join(", "), row, corner(row, 0), At(size.0, cell.1)));
        }
        svg.body.push_str(r#"<g fill-opacity="0">"#);
        for (tip, row, at, At(width, height)) in targets {
            let [across, down, back] = [At(width, 0.0), At(0.0, height), At(-width, 0.0)];
            svg.pointer_mark(
                &tip,
                click(row).as_ref(),
                format_args!("M{at}l{across} {down} {back}z"),
            );
        }
        svg.body.push_str("</g>");

        let outline = format!(r#"fill="none" stroke="{INK}" stroke-width="1.5""#);
        if let Some(row) = self.highlight_row.filter(|&row| row < rows) {
            svg.rectangle(corner(row, 0), At(size.0, cell.1.max(1.0)), &outline);
        }
        if let Some(column) = self.highlight_column.filter(|&column| column < columns) {
            svg.rectangle(corner(0, column), At(cell.0.max(1.0), size.1), &outline);
        }
        svg.bottom = origin.1 + size.1.max(text::width(&self.row_label, 12.0)) + 8.0;
        let names: Vec<&str> = self.levels.iter().map(|level| level.name.as_str()).collect();
        svg.legend(&names, |svg, level, at| {
            let paint = format_args!(r#"{} stroke="{RULE}""#, looks[level].paint);
            svg.rectangle(At(at.0 - 7.0, at.1 - 7.0), At(14.0, 14.0), paint);
            draw_sign(svg, at, &looks[level]);
        });
        svg.finish(table)
    }

    /// Names as many rows and columns as fit, and gives the corner of the first cell.
    fn draw_labels(&self, svg: &mut Svg, left: f64, cell: At, size: At) -> At {
        let short = |name: &str| text::shortened(name, LABEL_FONT, WIDEST_LABEL);
        let every = |pitch: f64| (12.0 / pitch).ceil().max(1.0) as usize;
        let upright = widest(&self.columns) + 2.0 <= cell.0;
        let middle = (left + size.0 / 2.0).max(MARGIN + text::width(&self.column_label, 6.0));
        svg.text(At(middle, svg.bottom + 8.0), r#"text-anchor="middle""#, &self.column_label);
        let top = svg.bottom + 22.0 + if upright { 12.0 } else { widest(&self.columns) };
        let middle = top + size.1.max(text::width(&self.row_label, 12.0)) / 2.0;
        let turned = r#"transform="rotate(-90)""#;
        svg.text(
            At(-middle, 12.0),
            format_args!(r#"text-anchor="middle" {turned}"#),
            &self.row_label,
        );
        put!(svg.body, r#"<g font-size="{LABEL_FONT}" fill="{MUTED}">"#);
        for (column, name) in self.columns.iter().enumerate().step_by(every(cell.0)) {
            let x = left + cell.0 * (column as f64 + 0.5);
            if upright {
                svg.text(At(x, top - 9.0), r#"text-anchor="middle""#, name);
            } else {
                svg.text(At(4.0 - top, x), turned, &short(name));
            }
        }
        for (row, name) in self.rows.iter().enumerate().step_by(every(cell.1)) {
            let y = top + cell.1 * (row as f64 + 0.5);
            svg.text(At(left - 4.0, y), r#"text-anchor="end""#, &short(name));
        }
        svg.body.push_str("</g>");
        At(left, top)
    }

    /// The cells at no more than the resolution that can be seen, with their rows and columns.
    fn reduced(&self) -> (Vec<u8>, usize, usize) {
        let (rows, columns) = (self.rows.len(), self.columns.len());
        let (drawn_rows, drawn_columns) = (rows.min(MOST_DRAWN), columns.min(MOST_DRAWN));
        // Shifted up by one, so that a blank (255) is the lowest.
        let mut cells = vec![0u8; drawn_rows * drawn_columns];
        let targets: Vec<usize> = (0..columns).map(|c| c * drawn_columns / columns).collect();
        for (row, values) in self.cells.chunks(columns.max(1)).take(rows).enumerate() {
            let drawn = &mut cells[row * drawn_rows / rows * drawn_columns..];
            for (value, &target) in values.iter().zip(&targets) {
                drawn[target] = drawn[target].max(value.wrapping_add(1));
            }
        }
        (cells.into_iter().map(|cell| cell.wrapping_sub(1)).collect(), drawn_rows, drawn_columns)
    }

    fn level_name(&self, index: usize) -> Option<&str> {
        Some(&self.levels.get(usize::from(*self.cells.get(index)?))?.name)
    }

    fn full_table(&self) -> Table {
        let width = self.columns.len();
        let rows = self.rows.iter().enumerate().map(|(row, name)| {
            let cells =
                (0..width).map(|column| self.level_name(row * width + column).unwrap_or_default());
            TableRow::plain([name.as_str()].into_iter().chain(cells))
        });
        Table::new(&self.title, [&self.row_label].into_iter().chain(&self.columns), rows)
    }

    fn table_of_counts(&self) -> Table {
        let rows = self.rows.iter().zip(self.cells.chunks(self.columns.len().max(1)));
        let rows = rows.take(MOST_TABLE_ROWS).map(|(name, cells)| {
            let count = |level| cells.iter().filter(|&&cell| usize::from(cell) == level).count();
            let counts = (0..self.levels.len()).map(|level| count(level).to_string());
            TableRow::plain([name.clone()].into_iter().chain(counts))
        });
        let mut caption = format!("{}: counts by row", self.title);
        if self.rows.len() > MOST_TABLE_ROWS {
            put!(caption, " (the first {MOST_TABLE_ROWS} of {})", self.rows.len());
        }
        let names = self.levels.iter().map(|level| &level.name);
        Table::new(caption, [&self.row_label].into_iter().chain(names), rows)
    }
}

fn widest(names: &[String]) -> f64 {
    names.iter().map(|name| text::width(name, LABEL_FONT)).fold(0.0, f64::max).min(WIDEST_LABEL)
}

fn draw_sign(svg: &mut Svg, at: At, look: &Look) {
    let (sign, colour) = (look.sign, look.sign_colour);
    svg.text(at, format_args!(r#"text-anchor="middle" font-size="10" fill="{colour}""#), sign);
}

/// The outline, and lines between cells that are large enough for them.
fn draw_rules(svg: &mut Svg, origin: At, cell: At, rows: usize, columns: usize) {
    let size = At(cell.0 * columns as f64, cell.1 * rows as f64);
    let step = |pitch: f64, count: usize| if pitch >= 7.0 { 1 } else { count.max(1) };
    let mut data = String::new();
    for row in (0..=rows).step_by(step(cell.1, rows)) {
        put!(data, "M{}l{}", At(origin.0, origin.1 + cell.1 * row as f64), At(size.0, 0.0));
    }
    for column in (0..=columns).step_by(step(cell.0, columns)) {
        put!(data, "M{}l{}", At(origin.0 + cell.0 * column as f64, origin.1), At(0.0, size.1));
    }
    svg.path(data, format_args!(r#"stroke="{RULE}" stroke-width=".8""#));
}
