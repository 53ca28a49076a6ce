//! What was understood of a file, what is still in doubt, and the answers to that.

use crate::columns::Columns;
use crate::{DateOrder, DecimalMark, Shape, Sheet, TableError, rows};
use edgebook_meaning::Reader;
use std::collections::BTreeMap;
use std::fmt;

/// As a mapping's sheet: every sheet that holds tests.
pub const ALL_SHEETS: &str = "all";
/// As a mapping's column: the file has no such column.
pub const NO_COLUMN: &str = "none";

/// Answers to questions, and corrections. Each holds for the whole file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    /// A sheet's name, its number from 1, or [`ALL_SHEETS`].
    pub sheet: Option<String>,
    /// From an input's name, `date`, `inputs`, `expected` or `expected-month` (`-day`, `-year`) to
    /// a column's heading, its number from 1, or [`NO_COLUMN`].
    pub columns: BTreeMap<String, String>,
    /// From an expectation as the file has it to what it means. Empty leaves it blank.
    pub labels: BTreeMap<String, String>,
    pub date_order: Option<DateOrder>,
    pub decimal_mark: Option<DecimalMark>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// Each test's inputs, then its expectation, as a grid would hold them. What can't be read is
    /// left as the file has it. Not to be used while a [`Question::blocks`].
    pub rows: Vec<Vec<String>>,
    /// Each test's line or row in the file.
    pub lines: Vec<usize>,
    pub columns: Vec<ColumnReading>,
    /// The names of the sheets that hold tests.
    pub sheets: Vec<String>,
    pub questions: Vec<Question>,
    /// What was decided or left out that the reader of the result should know.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnReading {
    /// From 1.
    pub number: usize,
    pub heading: String,
    /// Its first value.
    pub sample: String,
    /// What it was read as, named as in [`Mapping::columns`].
    pub role: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Sheet,
    Column {
        role: String,
    },
    DateOrder {
        line: usize,
        text: String,
    },
    DecimalMark {
        line: usize,
        text: String,
    },
    /// Asked once for each text, at its first line.
    Label {
        line: usize,
        text: String,
        count: usize,
    },
}

impl Question {
    /// Whether the rows would be a guess without an answer. An unknown label is just left unread.
    pub fn blocks(&self) -> bool {
        !matches!(self, Self::Label { .. })
    }
}

impl fmt::Display for Question {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sheet => write!(formatter, "Several tables hold tests. Which is meant?"),
            Self::Column { role } => write!(formatter, "Which column holds “{role}”?"),
            Self::DateOrder { line, text } => {
                write!(formatter, "Row {line}: does “{text}” start with the month or the day?")
            }
            Self::DecimalMark { line, text } => {
                write!(formatter, "Row {line}: is the decimal mark in “{text}” a point or a comma?")
            }
            Self::Label { line, text, count } => {
                let others =
                    if *count > 1 { format!(" and {} more", count - 1) } else { "".into() };
                write!(formatter, "Row {line}{others}: what does “{text}” mean?")
            }
        }
    }
}

impl fmt::Display for ColumnReading {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = if self.heading.is_empty() { &self.sample } else { &self.heading };
        write!(formatter, "{}: {}", self.number, name.chars().take(40).collect::<String>())
    }
}

/// Finds the tests in a file's sheets. An error is a file with no tests, or a mapping that names
/// something that isn't there.
pub fn interpret(
    sheets: &[Sheet],
    shape: &Shape,
    mapping: &Mapping,
) -> Result<Reading, TableError> {
    let reader = Reader::new(shape.outputs.clone().unwrap_or_default());
    let found = |sheet| Columns::find(sheet, shape, &reader, mapping);
    let promise = |sheet| found(sheet).map_or(0, |columns| columns.promise());
    let promises: Vec<u8> =
        sheets.iter().map(|s| if sheets.len() > 1 { promise(s) } else { 0 }).collect();
    let best = promises.iter().max();
    let likely = sheets.iter().zip(&promises).filter(|(_, promise)| Some(*promise) == best);
    let likely: Vec<&Sheet> = likely.map(|(sheet, _)| sheet).collect();
    let named = |name: &str| {
        let by_name = sheets.iter().find(|sheet| sheet.name.eq_ignore_ascii_case(name));
        by_name.or_else(|| sheets.get(name.parse::<usize>().ok()?.checked_sub(1)?))
    };
    let chosen = match mapping.sheet.as_deref().map(|name| (name, named(name))) {
        None => likely.iter().copied().take(1).collect(),
        Some((_, Some(sheet))) => vec![sheet],
        Some((ALL_SHEETS, None)) => likely.clone(),
        Some((name, None)) => {
            let names: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
            return Err(TableError(format!(
                "there is no sheet “{name}”, only {}",
                names.join(", ")
            )));
        }
    };

    let mut reading = Reading::default();
    reading.sheets.extend(likely.iter().map(|sheet| sheet.name.clone()));
    if mapping.sheet.is_none() && likely.len() > 1 {
        reading.questions.push(Question::Sheet);
    } else if let ([only], 2..) = (&chosen[..], sheets.len()) {
        reading.notes.push(format!("The tests are from “{}”.", only.name));
    }
    for sheet in &chosen {
        let columns = found(sheet)?;
        if reading.columns.is_empty() {
            reading.columns = columns.described();
        }
        reading.notes.extend(columns.notes.iter().cloned());
        let doubts = columns.doubts.iter();
        reading
            .questions
            .extend(doubts.map(|&role| Question::Column { role: shape.role_name(role) }));
        reading.questions.extend(columns.order_question.clone());
        if columns.doubts.is_empty() {
            rows::read(&columns, mapping, &mut reading)?;
        }
    }
    let has_header = reading.columns.iter().any(|column| !column.heading.is_empty());
    if reading.rows.is_empty() && reading.questions.is_empty() && !has_header {
        let header = shape.header().join(",");
        return Err(TableError(format!(
            "no tests were found: start with a header such as {header}"
        )));
    }
    Ok(reading)
}
