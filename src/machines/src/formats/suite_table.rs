//! Finds a machine's tests in the cells of a spreadsheet.

use crate::error::refuse;
use crate::{Machine, MachineError, Result, symbols};
use serde_json::Value;

pub const HEADER: [&str; 3] = ["inputs", "expected", "states"];

/// What people call each of those columns, in lower case and without spaces, best first.
const SPELLINGS: [&[&str]; 3] = [
    &["inputs", "input", "inputsequence", "testinput", "testinputs", "sequence", "events", "event"],
    &[
        "expected",
        "expectedoutputs",
        "expectedoutput",
        "expectedresult",
        "expectedresults",
        "outputs",
        "output",
        "outputsequence",
        "result",
        "verdict",
    ],
    &["states", "expectedstates", "statesequence"],
];

/// The tests of the first sheet that has any, or else what is wrong with the first sheet.
pub fn read_first<'a>(
    machine: &Machine,
    sheets: impl IntoIterator<Item = &'a [Vec<String>]>,
) -> Result<Vec<[String; 3]>> {
    let readings: Vec<_> = sheets.into_iter().map(|rows| read(machine, rows)).collect();
    let has_tests =
        |reading: &&Result<Vec<_>>| reading.as_ref().is_ok_and(|tests| !tests.is_empty());
    let empty = Err(MachineError::new("the file is empty"));
    readings.iter().find(has_tests).or(readings.first()).cloned().unwrap_or(empty)
}

/// The tests in `{"tests": [{"inputs": […], "expected": […]}]}`, if `text` is that.
pub fn read_json(text: &str) -> Option<Vec<[String; 3]>> {
    let file: Value = serde_json::from_str(text).ok()?;
    let name = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let spell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::Array(names) => {
            symbols::write(names.iter().map(name).collect::<Vec<_>>().iter().map(String::as_str))
        }
        other => name(other),
    };
    let tests = file.get("tests").unwrap_or(&file).as_array()?;
    let cells = |test: &Value| test.get(HEADER[0]).map(|_| HEADER.map(|key| spell(&test[key])));
    tests.iter().map(cells).collect()
}

/// Each test's inputs, outputs and states, as they were typed. With no header, the inputs are the
/// first column that holds nothing but inputs, and the outputs are the next.
pub fn read(machine: &Machine, rows: &[Vec<String>]) -> Result<Vec<[String; 3]>> {
    let plain =
        |cell: &str| cell.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let named = |row: &[String]| {
        SPELLINGS
            .map(|names| names.iter().find_map(|name| row.iter().position(|c| plain(c) == *name)))
    };
    let header =
        rows.iter().enumerate().find(|(_, row)| named(row)[..2].iter().all(Option::is_some));
    let (body, columns) = match header {
        Some((index, row)) => (&rows[index + 1..], named(row)),
        None if rows.is_empty() => refuse!("the file is empty"),
        None => {
            let is_word = |cell: &String| {
                symbols::read_indices(cell, &machine.inputs, "input").is_ok_and(|w| !w.is_empty())
            };
            let holds_inputs =
                |&column: &usize| rows.iter().all(|r| r.get(column).is_some_and(is_word));
            let Some(column) = (0..rows[0].len()).find(holds_inputs) else {
                refuse!(
                    "no column holds only this machine's inputs ({}); add a header row that \
                     names the columns `inputs` and `expected`",
                    symbols::list(&machine.inputs)
                );
            };
            let is_path =
                |cell: &String| symbols::read_indices(cell, &machine.states, "state").is_ok();
            let has_states = rows.iter().filter_map(|row| row.get(column + 2)).all(is_path);
            (rows, [Some(column), Some(column + 1), has_states.then_some(column + 2)])
        }
    };
    let is_test = |row: &&Vec<String>| header.is_none_or(|(_, header)| header != *row);
    let cells = |row: &Vec<String>| {
        columns.map(|column| column.and_then(|c| row.get(c)).map_or("", |c| c.trim()).to_owned())
    };
    Ok(body
        .iter()
        .filter(is_test)
        .map(cells)
        .filter(|test| test.iter().any(|c| !c.is_empty()))
        .collect())
}
