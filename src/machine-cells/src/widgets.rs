//! Small blocks that several cells use.

use edgebook_machines::MachineError;
use edgebook_panel::{
    Block, Control, Editor, Effect, File, Input, Meter, SpanMark, Table, TableRow, Tone,
};

/// The most rows that a table shows.
pub const MOST_ROWS: usize = 200;

/// An error as a sentence of its own, with quotation marks for its backticks.
pub fn sentence(error: &MachineError) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    let typeset = |letter| if letter == '`' { marks.next().unwrap_or(letter) } else { letter };
    let text: String = error.to_string().chars().map(typeset).collect();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

pub fn note(tone: Tone, text: impl Into<String>) -> Block {
    Block::Note(tone, text.into())
}

pub fn marked_later() -> Block {
    note(Tone::Muted, "This is marked after you hand in.")
}

/// A one-line text box, with what is wrong with it.
pub fn line(field: &str, label: &str, value: &str, error: Option<&MachineError>) -> Block {
    let (field, label, value) = (field.to_owned(), label.to_owned(), value.to_owned());
    Block::Control(Control { field, label, value, input: Input::Line, error: error.map(sentence) })
}

/// An editor of plain text, with the lines of `errors` underlined.
pub fn editor(field: &str, label: &str, text: &str, errors: &[MachineError]) -> Block {
    let mark = |error: &MachineError| {
        let mut lines = text.split_inclusive('\n');
        let before = lines.by_ref().take(error.line.unwrap_or(1) - 1);
        let start = before.map(str::len).sum::<usize>();
        let end =
            start + lines.next().filter(|_| error.line.is_some()).map_or(0, |l| l.trim_end().len());
        let tip = sentence(&MachineError::new(&error.message));
        SpanMark { start, end, tone: Tone::Bad, tip, action: None }
    };
    Block::Editor(Editor {
        field: field.to_owned(),
        label: label.to_owned(),
        language: "text".to_owned(),
        text: text.to_owned(),
        marks: errors.iter().map(mark).collect(),
    })
}

/// A table of the first [`MOST_ROWS`] rows, whose caption says so if there are more.
pub fn table<S: Into<String>>(
    caption: &str,
    header: impl IntoIterator<Item = S>,
    rows: impl IntoIterator<Item = TableRow>,
) -> Block {
    let mut rows = rows.into_iter();
    let mut table = Table::new(caption, header, rows.by_ref().take(MOST_ROWS));
    if rows.next().is_some() {
        table.caption += &format!(" (the first {MOST_ROWS} rows)");
    }
    Block::Table(table)
}

pub fn meter(label: &str, covered: usize, feasible: usize, note: String) -> Meter {
    Meter { label: label.to_owned(), covered, feasible, note }
}

pub fn facts<const N: usize>(facts: [(&str, String); N]) -> Block {
    Block::Facts(facts.map(|(name, value)| (name.to_owned(), value)).into())
}

/// With nothing to do, all of it is done.
pub fn share(done: usize, all: usize) -> f64 {
    if all == 0 { 1.0 } else { done as f64 / all as f64 }
}

pub fn download(name: String, bytes: impl Into<Vec<u8>>) -> Effect {
    Effect { download: Some(File { name, bytes: bytes.into() }), ..Effect::default() }
}
