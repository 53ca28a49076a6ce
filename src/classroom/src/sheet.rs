//! Spreadsheets as rows of text, the header among them.

use crate::rounded;
use edgebook_panel::Rows;
use edgebook_tables::{Format, read_sheets};

/// The first sheet of a file.
pub fn read(bytes: &[u8]) -> Result<Rows, String> {
    let sheets = read_sheets(bytes).map_err(|error| error.0)?;
    sheets.into_iter().next().map(|sheet| sheet.rows).ok_or("the file is empty".to_owned())
}

pub fn write(format: Format, table: &Rows) -> Result<Vec<u8>, String> {
    edgebook_tables::write(format, &table[0], &table[1..]).map_err(|error| error.0)
}

/// Cut to what a spreadsheet's cell can hold, so that one long answer can't spoil a workbook.
pub fn text(text: impl AsRef<str>) -> String {
    const LONGEST: usize = 16_000;
    text.as_ref().chars().take(LONGEST).collect()
}

pub fn number(marks: f64) -> String {
    rounded(marks).to_string()
}
