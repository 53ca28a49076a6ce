//! JSON as a table: a list of objects or of lists, perhaps under a key, or one to a line.

use super::{Sheets, check_size};
use crate::TableError;
use serde_json::{Deserializer, Value};
use std::collections::BTreeMap;

pub fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|character| !character.is_whitespace());
    let opening = (marks.next(), marks.next());
    matches!(opening, (Some('{'), Some('"' | '}' | '\'')) | (Some('['), Some('{' | '[' | ']')))
}

pub fn read(text: &str, sheets: &mut Sheets) -> Result<(), TableError> {
    // A parsed document takes many times its size, so its extent is checked first.
    let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count();
    check_size(count(b"[{") / 3, 0, 2 * count(b",\n:"))?;
    let values: Result<Vec<Value>, _> = Deserializer::from_str(text).into_iter().collect();
    let values = values.map_err(|error| TableError(format!("the JSON can't be read: {error}")))?;
    match &values[..] {
        [Value::Array(records)] => read_records("", records, sheets),
        [Value::Object(fields)] => {
            let lists = || fields.iter().filter_map(|(name, list)| Some((name, list.as_array()?)));
            let is_record = |value: &Value| value.is_object() || value.is_array();
            let mut tables = lists().filter(|(_, list)| list.iter().any(is_record)).peekable();
            if tables.peek().is_some() {
                return tables.try_for_each(|(name, records)| read_records(name, records, sheets));
            }
            if lists().count() < fields.len() {
                return read_records("", &values, sheets);
            }
            // Each key names a column.
            sheets.start("", true)?;
            sheets.push(1, fields.keys().cloned().collect())?;
            for row in 0..lists().map(|(_, list)| list.len()).max().unwrap_or(0) {
                let cells = lists().map(|(_, list)| list.get(row).map(cell).unwrap_or_default());
                sheets.push(row + 1, cells.collect())?;
            }
            Ok(())
        }
        records => read_records("", records, sheets),
    }
}

fn read_records(name: &str, records: &[Value], sheets: &mut Sheets) -> Result<(), TableError> {
    let mut columns: BTreeMap<String, usize> = BTreeMap::new();
    let (mut rows, mut cells) = (Vec::new(), 0);
    for record in records {
        let mut row = Vec::new();
        match record {
            Value::Array(values) => row.extend(values.iter().map(cell)),
            _ => flatten("", record, &mut |heading, text| {
                let next = columns.len();
                let column = *columns.entry(heading.to_owned()).or_insert(next);
                row.resize(row.len().max(column + 1), String::new());
                row[column] = text;
            }),
        }
        cells += row.len();
        check_size(rows.len(), row.len(), cells)?;
        rows.push(row);
    }
    let mut header: Vec<(String, usize)> = columns.into_iter().collect();
    header.sort_by_key(|(_, column)| *column);
    sheets.start(name, true)?;
    sheets.push(1, header.into_iter().map(|(heading, _)| heading).collect())?;
    rows.into_iter().enumerate().try_for_each(|(index, row)| sheets.push(index + 1, row))
}

/// `{"expected": {"day": 1}}` becomes a column headed "expected day".
fn flatten(heading: &str, value: &Value, found: &mut dyn FnMut(&str, String)) {
    let Value::Object(fields) = value else { return found(heading, cell(value)) };
    for (key, value) in fields {
        // Only the nearest parent matters, and a long one must not be copied for every key.
        let parent: String = heading.rsplit(' ').next().unwrap_or("").chars().take(40).collect();
        flatten(format!("{parent} {key}").trim_start(), value, found);
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
