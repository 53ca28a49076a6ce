//! Karnaugh-Veitch charts, with a loop around each product.

use crate::palette::{MUTED, PAPER, series_colour, tone_colour, tone_sign};
use crate::svg::{At, Click, MARGIN, Short, Svg, WIDTH, put};
use edgebook_panel::{Figure, Table, TableRow, Tone};

const DASHES: [&str; 4] = ["none", "6 3", "2 3", "9 3 2 3"];
const INDENT: f64 = 40.0;
/// How far a loop that wraps round reaches past the edge of the chart.
const OVERHANG: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub struct Karnaugh {
    pub title: String,
    /// The first half run down the side, and the rest along the top.
    pub variables: Vec<String>,
    /// By number, in which the first variable is the highest bit.
    pub cells: Vec<KarnaughCell>,
    pub loops: Vec<Loop>,
}

#[derive(Clone, Debug, Default)]
pub struct KarnaughCell {
    pub text: String,
    pub tone: Tone,
    pub click: Option<Click>,
}

/// The cells whose numbers match `value` on the bits of `mask`.
#[derive(Clone, Debug, Default)]
pub struct Loop {
    pub name: String,
    pub mask: usize,
    pub value: usize,
}

impl Karnaugh {
    pub fn figure(&self) -> Figure {
        let mut svg = Svg::new(&self.title, WIDTH);
        let (side, top) = self.variables.split_at(self.variables.len() / 2);
        let gray = |bits: usize| (0..1usize << bits).map(|n| n ^ (n >> 1)).collect::<Vec<_>>();
        let (rows, columns) = (gray(side.len()), gray(top.len()));
        let pitch = ((WIDTH - 2.0 * MARGIN - INDENT) / columns.len() as f64).min(56.0);
        let origin = At(MARGIN + INDENT, svg.bottom + 40.0);
        let corner = |row: f64, column: f64| At(origin.0 + pitch * column, origin.1 + pitch * row);
        let (centred, muted) = (r#"text-anchor="middle""#, format!(r#"fill="{MUTED}""#));
        let heading = format!("Rows: {}. Columns: {}.", side.join(", "), top.join(", "));
        svg.text(At(MARGIN, svg.bottom + 8.0), &muted, &heading);
        let code = |number: usize, bits: usize| format!("{number:0bits$b}");
        for (index, column) in columns.iter().enumerate() {
            svg.text(
                At(corner(0.0, index as f64 + 0.5).0, origin.1 - 10.0),
                centred,
                &code(*column, top.len()),
            );
        }
        let mut table = Vec::new();
        for (down, row) in rows.iter().enumerate() {
            svg.text(
                At(MARGIN + INDENT / 2.0, corner(down as f64 + 0.5, 0.0).1),
                centred,
                &code(*row, side.len()),
            );
            let mut texts = vec![code(*row, side.len())];
            for (across, column) in columns.iter().enumerate() {
                let number = row << top.len() | column;
                let Some(cell) = self.cells.get(number) else { continue };
                let values =
                    self.variables.iter().zip(code(number, self.variables.len()).into_bytes());
                let values: Vec<_> =
                    values.map(|(name, bit)| format!("{name} = {}", char::from(bit))).collect();
                let text = format!("{}{}", cell.text, tone_sign(cell.tone));
                svg.mark(&format!("{}: {text}", values.join(", ")), cell.click.as_ref(), |svg| {
                    let paint =
                        format_args!(r#"fill="{PAPER}" stroke="{MUTED}" stroke-width=".6""#);
                    svg.rectangle(corner(down as f64, across as f64), At(pitch, pitch), paint);
                    let look = format_args!(
                        r#"{centred} font-size="15" fill="{}""#,
                        tone_colour(cell.tone)
                    );
                    svg.text(corner(down as f64 + 0.5, across as f64 + 0.5), look, &text);
                });
                texts.push(text);
            }
            table.push(TableRow::plain(texts));
        }
        let stroke = |index: usize| {
            let (colour, dashes) = (series_colour(index), DASHES[index % DASHES.len()]);
            format!(
                r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}" pointer-events="none""#
            )
        };
        // An inner document clips the loops, which leaves open those that run over the edge.
        let [x, y, width, height] = [
            origin.0 - OVERHANG,
            origin.1 - OVERHANG,
            pitch * columns.len() as f64 + 2.0 * OVERHANG,
            pitch * rows.len() as f64 + 2.0 * OVERHANG,
        ]
        .map(Short);
        put!(
            svg.body,
            r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">"#
        );
        for (index, product) in self.loops.iter().enumerate() {
            let inset = 3.0 + 2.5 * (index % 4) as f64;
            let low = (1 << top.len()) - 1;
            for (row, height) in runs(&rows, product.mask >> top.len(), product.value >> top.len())
            {
                for (column, width) in runs(&columns, product.mask & low, product.value & low) {
                    let At(x, y) = corner(row, column);
                    let size = At(pitch * width - 2.0 * inset, pitch * height - 2.0 * inset);
                    svg.rectangle(
                        At(x + inset, y + inset),
                        size,
                        format_args!(r#"rx="10" {}"#, stroke(index)),
                    );
                }
            }
        }
        svg.body.push_str("</svg>");
        svg.bottom = corner(rows.len() as f64, 0.0).1 + 6.0;
        let names: Vec<&str> = self.loops.iter().map(|product| product.name.as_str()).collect();
        svg.legend(&names, |svg, index, at| {
            svg.path(format_args!("M{at}m-10 0h20"), stroke(index))
        });
        let header = columns.iter().map(|column| code(*column, top.len()));
        let header = [format!("{} \\ {}", side.join(" "), top.join(" "))].into_iter().chain(header);
        svg.finish(Table::new(&self.title, header, table))
    }
}

/// The start and length of each unbroken run of matching codes. One that wraps round is two, and
/// each goes on for a place past its edge.
fn runs(codes: &[usize], mask: usize, value: usize) -> Vec<(f64, f64)> {
    let places: Vec<usize> =
        (0..codes.len()).filter(|place| codes[*place] & mask == value).collect();
    let runs = places.chunk_by(|a, b| a + 1 == *b);
    let mut runs: Vec<_> = runs.map(|run| (run[0] as f64, run.len() as f64)).collect();
    if let [first, .., last] = &mut runs[..]
        && first.0 == 0.0
        && last.0 + last.1 == codes.len() as f64
    {
        (first.0, first.1, last.1) = (-1.0, first.1 + 1.0, last.1 + 1.0);
    }
    runs
}
