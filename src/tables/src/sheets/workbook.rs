//! XLSX and ODS workbooks, through calamine. Date cells become year-first text.

use super::{Sheets, check_size, over_limit};
use crate::{MOST_BYTES, MOST_UNPACKED_BYTES, TableError};
use calamine::{Data, Ods, Reader, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use std::fmt::Display;
use std::io::{self, Cursor, Read};

pub fn read(bytes: &[u8], sheets: &mut Sheets) -> Result<(), TableError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // The sizes in a zip's directory can lie, so what unpacks is counted.
    let mut room = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(damaged)?.take(room + 1);
        let size = io::copy(&mut entry, &mut io::sink()).map_err(damaged)?;
        let too_large = || over_limit((MOST_UNPACKED_BYTES >> 20) as usize, "MB when unpacked");
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    if archive.index_for_name("xl/workbook.xml").is_some() {
        return read_xlsx(bytes, sheets);
    }
    let unknown = "this zip file is not an XLSX or ODS workbook: save the table as one, or as CSV";
    let content = archive.by_name("content.xml").map_err(|_| TableError(unknown.to_owned()))?;
    check_ods_extent(content)?;
    read_ods(bytes, sheets)
}

fn damaged(error: impl Display) -> TableError {
    TableError(format!("the workbook can't be read ({error}): save it again, or as CSV"))
}

fn visible_names<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>) -> Vec<String> {
    let visible = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    });
    visible.map(|sheet| sheet.name.clone()).collect()
}

/// Cell by cell, so that one stray cell far away allocates nothing.
fn read_xlsx(bytes: &[u8], sheets: &mut Sheets) -> Result<(), TableError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut text_bytes = 0;
    for name in visible_names(&workbook) {
        sheets.start(&name, true)?;
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let (mut line, mut row) = (0, Vec::new());
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row_index, column) = cell.get_position();
            let text = cell_text(&cell.get_value().clone().into());
            if text.is_empty() {
                continue;
            }
            // Many cells can share one long string.
            text_bytes += text.len();
            check_text_size(text_bytes)?;
            if row_index as usize + 1 != line {
                sheets.push(line, std::mem::take(&mut row))?;
                line = row_index as usize + 1;
            }
            let column = column as usize;
            check_size(0, column + 1, 0)?;
            row.resize(row.len().max(column + 1), String::new());
            row[column] = text;
        }
        sheets.push(line, row)?;
    }
    Ok(())
}

fn read_ods(bytes: &[u8], sheets: &mut Sheets) -> Result<(), TableError> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    for name in visible_names(&workbook) {
        sheets.start(&name, true)?;
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (index, cells) in range.rows().enumerate() {
            let margin = std::iter::repeat_n(String::new(), left as usize);
            let row = margin.chain(cells.iter().map(cell_text)).collect();
            sheets.push(top as usize + index + 1, row)?;
        }
    }
    Ok(())
}

fn check_text_size(bytes: usize) -> Result<(), TableError> {
    if bytes > MOST_BYTES { Err(over_limit(MOST_BYTES >> 20, "MB of text")) } else { Ok(()) }
}

/// A few bytes of ODS can repeat a cell a hundred million times, and calamine would expand them.
fn check_ods_extent(content: impl Read) -> Result<(), TableError> {
    let repeats = |element: &BytesStart, attribute: &str| {
        let value = element.try_get_attribute(attribute).ok().flatten();
        value.and_then(|count| count.value.parse::<u32>().ok()).unwrap_or(1).min(1 << 24) as usize
    };
    let mut reader = quick_xml::Reader::from_reader(io::BufReader::new(content));
    let mut buffer = Vec::new();
    let (mut row, mut column, mut rows_repeated, mut copies) = (0usize, 0usize, 0, 0usize);
    let (mut earlier_cells, mut height, mut width, mut text_bytes) = (0, 0, 0, 0usize);
    loop {
        buffer.clear();
        let text = match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Text(text) => text.len(),
            Event::Start(element) | Event::Empty(element) => match element.name().as_ref() {
                "table:table" => {
                    earlier_cells += height * width;
                    (row, height, width) = (0, 0, 0);
                    0
                }
                "table:table-row" => {
                    rows_repeated = repeats(&element, "table:number-rows-repeated");
                    (row, column) = (row.saturating_add(rows_repeated), 0);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let repeated = repeats(&element, "table:number-columns-repeated");
                    column = column.saturating_add(repeated);
                    let mut attributes = element.attributes().flatten();
                    let has_value = attributes.any(|attribute| {
                        let key = attribute.key.as_ref();
                        key.starts_with("office:") || key == "table:formula"
                    });
                    copies = if has_value { repeated.saturating_mul(rows_repeated) } else { 0 };
                    if has_value {
                        (height, width) = (row, width.max(column));
                        check_size(height, width, 0)?;
                        check_size(0, 0, earlier_cells + height * width)?;
                    }
                    // About what the attributes of an ordinary cell take is not counted.
                    element.len().saturating_sub(200)
                }
                "text:s" => repeats(&element, "text:c"),
                _ => 0,
            },
            _ => 0,
        };
        text_bytes = text_bytes.saturating_add(text.saturating_mul(copies));
        check_text_size(text_bytes)?;
    }
}

fn cell_text(value: &Data) -> String {
    match value {
        // Fifteen digits, as a spreadsheet shows them, hide the noise of its arithmetic.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::DateTime(time) if time.is_datetime() && (1.0..3e6).contains(&time.as_f64()) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}
