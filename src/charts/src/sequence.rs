//! Sequence diagrams: messages between participants, from top to bottom.

use crate::palette::{INK, MUTED, PAPER, RULE, tone_colour, tone_sign};
use crate::svg::{At, FONT, MARGIN, Short, Svg};
use crate::text;
use edgebook_panel::{Figure, Table, TableRow, Tone};

const ROW: f64 = 26.0;
const INDENT: f64 = 6.0;
const NARROWEST_COLUMN: f64 = 150.0;
const WIDEST_COLUMN: f64 = 240.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sequence {
    pub title: String,
    pub participants: Vec<String>,
    pub rows: Vec<(SequenceRow, Tone, String)>,
    /// What each tone means.
    pub legend: Vec<(Tone, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SequenceRow {
    /// From one participant to another, by index.
    Message(usize, usize),
    /// Opens a frame, such as a loop.
    Open,
    /// Begins the next alternative in a frame.
    Divide,
    Close,
}

impl Sequence {
    pub fn figure(&self) -> Figure {
        let messages = self.rows.iter().filter(|row| matches!(row.0, SequenceRow::Message(..)));
        let texts = messages.map(|row| &row.2).chain(&self.participants);
        let widest = texts.map(|text| text::width(text, FONT) + 40.0).fold(0.0, f64::max);
        let column = widest.clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
        let width = column * self.participants.len().max(2) as f64 + 2.0 * MARGIN;
        let centre = |participant: usize| MARGIN + column * (participant as f64 + 0.5);
        let mut svg = Svg::new(&self.title, width);
        let top = svg.bottom + MARGIN;
        svg.bottom = top + ROW * (self.rows.len() as f64 + 1.8);
        for (index, name) in self.participants.iter().enumerate() {
            let (x, name) = (centre(index), text::shortened(name, FONT, column - 30.0));
            let line = format!("M{}V{}", At(x, top), Short(svg.bottom));
            svg.path(line, format_args!(r#"stroke="{RULE}" stroke-width="2""#));
            let size = At(text::width(&name, FONT) + 20.0, ROW);
            let paint = format_args!(r#"rx="4" fill="{PAPER}" stroke="{INK}""#);
            svg.rectangle(At(x - size.0 / 2.0, top), size, paint);
            svg.text(At(x, top + ROW / 2.0), r#"text-anchor="middle""#, &name);
        }
        let mut frames = Vec::new();
        for (index, (row, tone, label)) in self.rows.iter().enumerate() {
            let y = top + ROW * (index as f64 + 2.0);
            let colour = tone_colour(*tone);
            let signed = if *tone == Tone::Plain {
                label.clone()
            } else {
                format!("{} {label}", tone_sign(*tone))
            };
            if *row == SequenceRow::Open {
                frames.push(y - 16.0);
            }
            let left = MARGIN + INDENT * (frames.len() as f64 - 1.0);
            match *row {
                SequenceRow::Message(from, to) => svg.mark(label, None, |svg| {
                    let middle = (centre(from) + centre(to)) / 2.0;
                    let paint = format_args!(r#"text-anchor="middle" fill="{colour}""#);
                    svg.text(
                        At(middle, y - 9.0),
                        paint,
                        &text::shortened(&signed, FONT, column - 10.0),
                    );
                    let (start, end) = (At(centre(from), y), At(centre(to), y));
                    let back = if from < to { -7 } else { 7 };
                    let line = if from == to {
                        format!("M{start}h24v8h-24")
                    } else {
                        format!("M{start}L{end}")
                    };
                    let head = format!("m{back} -4l{} 4l{back} 4", -back);
                    svg.path(
                        line + &head,
                        format_args!(r#"fill="none" stroke="{colour}" stroke-width="1.3""#),
                    );
                }),
                SequenceRow::Close => {
                    let Some(opened) = frames.pop() else { continue };
                    let size = At(width - 2.0 * left, y - 14.0 - opened);
                    svg.rectangle(
                        At(left, opened),
                        size,
                        format_args!(r#"fill="none" stroke="{MUTED}""#),
                    );
                }
                SequenceRow::Open | SequenceRow::Divide => {
                    if *row == SequenceRow::Divide {
                        let line = format!("M{}H{}", At(left, y - 16.0), Short(width - left));
                        svg.path(line, format_args!(r#"stroke="{MUTED}" stroke-dasharray="4 3""#));
                    }
                    let paint = format_args!(r#"font-weight="600" fill="{colour}""#);
                    svg.text(
                        At(left + 5.0, y - 5.0),
                        paint,
                        &text::shortened(&signed, FONT, width - 60.0),
                    );
                }
            }
        }
        let names: Vec<_> = self.legend.iter().map(|key| key.1.as_str()).collect();
        svg.legend(&names, |svg, index, at| {
            let tone = self.legend[index].0;
            svg.text(at, format_args!(r#"fill="{}""#, tone_colour(tone)), tone_sign(tone));
        });
        svg.finish(self.table())
    }

    fn table(&self) -> Table {
        let name = |index: usize| self.participants.get(index).map_or("", String::as_str);
        let rows = self.rows.iter().map(|(row, tone, label)| {
            let meaning = self.legend.iter().find(|key| key.0 == *tone).map_or("", |key| &key.1);
            TableRow::plain(match *row {
                SequenceRow::Message(from, to) => [name(from), name(to), label, meaning],
                SequenceRow::Close => ["", "", "end", ""],
                _ => ["", "", label, meaning],
            })
        });
        Table::new(&self.title, ["From", "To", "Message", "Status"], rows)
    }
}
