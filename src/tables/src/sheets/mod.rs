//! Bytes to cells of text, whatever the format. The content decides, never the file's name.

mod delimited;
mod json;
mod markdown;
#[cfg(feature = "files")]
mod workbook;

use crate::{MOST_BYTES, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, MOST_SHEETS, TableError};
use serde::{Deserialize, Serialize};

/// A worksheet, a Markdown table, or the whole of a CSV or JSON file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    /// The rows that aren't blank. They may differ in length.
    pub rows: Vec<Vec<String>>,
    /// Each row's line or row number in the file, from 1.
    pub lines: Vec<usize>,
    /// Whether the format makes `1.425` a fraction, unless the numbers themselves say otherwise.
    pub decimal_point: bool,
}

pub fn read_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, TableError> {
    if bytes.len() > MOST_BYTES {
        return Err(over_limit(MOST_BYTES >> 20, "MB"));
    }
    let mut sheets = Sheets::default();
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        let problem =
            "this is an old .xls workbook, or one with a password: save it as .xlsx or CSV";
        return Err(TableError(problem.to_owned()));
    } else if bytes.starts_with(b"PK\x03\x04") {
        #[cfg(not(feature = "files"))]
        return Err(TableError("this build can't read workbooks: save it as CSV".to_owned()));
        #[cfg(feature = "files")]
        workbook::read(bytes, &mut sheets)?;
    } else {
        let text = edgebook_meaning::clean(&decode(bytes));
        if text.contains('\0') || text.starts_with("%PDF") {
            let problem = "this is not a table: use CSV in UTF-8, XLSX, ODS, Markdown or JSON";
            return Err(TableError(problem.to_owned()));
        }
        if json::is_json(&text) {
            json::read(&text, &mut sheets)?;
        } else {
            markdown::read(&text, &mut sheets)?;
            if sheets.done.is_empty() {
                delimited::read(&text, &mut sheets)?;
            }
        }
    }
    sheets.done.retain(|sheet| !sheet.rows.is_empty());
    Ok(sheets.done)
}

/// Text in whatever encoding it was saved, without its byte order mark.
#[cfg(feature = "files")]
pub fn decode(bytes: &[u8]) -> String {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding: &encoding_rs::Encoding = detector.guess(None, Utf8Detection::Allow);
    encoding.decode(bytes).0.into_owned()
}

/// UTF-8 text, without its byte order mark.
#[cfg(not(feature = "files"))]
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned()
}

/// Collects sheets, and refuses a file as soon as it passes a limit.
#[derive(Default)]
struct Sheets {
    done: Vec<Sheet>,
    rows: usize,
    cells: usize,
}

impl Sheets {
    fn start(&mut self, name: &str, decimal_point: bool) -> Result<(), TableError> {
        if self.done.len() == MOST_SHEETS {
            return Err(over_limit(MOST_SHEETS, "sheets"));
        }
        let taken = name.is_empty() || self.done.iter().any(|sheet| sheet.name == name);
        let number = self.done.len() + 1;
        let name = if taken { format!("{name} (table {number})") } else { name.to_owned() };
        self.done.push(Sheet { name: name.trim().to_owned(), decimal_point, ..Sheet::default() });
        Ok(())
    }

    fn push(&mut self, line: usize, mut row: Vec<String>) -> Result<(), TableError> {
        while row.pop_if(|cell| cell.is_empty()).is_some() {}
        let Some(sheet) = self.done.last_mut().filter(|_| !row.is_empty()) else { return Ok(()) };
        (self.rows, self.cells) = (self.rows + 1, self.cells + row.len());
        check_size(self.rows, row.len(), self.cells)?;
        sheet.rows.push(row);
        sheet.lines.push(line);
        Ok(())
    }
}

fn check_size(rows: usize, columns: usize, cells: usize) -> Result<(), TableError> {
    let sizes = [
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (cells, MOST_CELLS, "cells"),
    ];
    let over = sizes.into_iter().find(|(size, most, _)| size > most);
    over.map_or(Ok(()), |(_, most, unit)| Err(over_limit(most, unit)))
}

fn over_limit(most: usize, unit: &str) -> TableError {
    TableError(format!("the file is over the limit of {most} {unit}"))
}
