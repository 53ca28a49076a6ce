//! From a sheet's rows to tests, once its columns are known.

use crate::columns::Columns;
use crate::conventions::{Conventions, Test};
use crate::shape::Role;
use crate::{InputKind, Mapping, Question, Reading, Shape, TableError, ValueKind};
use edgebook_meaning::{Date, DecimalMark, Meaning, match_key, month_number, read_number};
use serde_json::Value;
use std::collections::BTreeMap;

const SUMMARIES: [&str; 8] =
    ["total", "totals", "grandtotal", "subtotal", "sum", "average", "合计", "总计"];
const MOST_LISTED_LINES: usize = 8;

/// Adds a sheet's tests to a reading.
pub fn read(columns: &Columns, mapping: &Mapping, reading: &mut Reading) -> Result<(), TableError> {
    let sheet = columns.sheet;
    let rows = sheet.lines.iter().copied().zip(sheet.rows.iter().map(Vec::as_slice));
    let rows = rows.skip(columns.body).filter(|(_, row)| row.iter().any(|c| !c.trim().is_empty()));
    let (tests, skipped): (Vec<Test>, Vec<Test>) = rows.partition(|(_, row)| is_test(columns, row));
    if !skipped.is_empty() {
        let lines = skipped.iter().take(MOST_LISTED_LINES).map(|(line, _)| line.to_string());
        let more = if skipped.len() > MOST_LISTED_LINES { " and more" } else { "" };
        let lines = lines.collect::<Vec<_>>().join(", ");
        reading.notes.push(format!("Left out, as they hold no test: row {lines}{more}."));
    }
    let conventions = Conventions::find(columns, &tests, mapping);
    reading.questions.extend(conventions.questions.iter().cloned());
    if conventions.serials {
        reading.notes.push("Numbers among the dates are read as a spreadsheet's days.".to_owned());
    }
    let mut labels = BTreeMap::new();
    for (text, meant) in &mapping.labels {
        let written = match columns.reader.read(meant) {
            Ok(meaning) => columns.reader.written(&meaning),
            Err(_) if meant.trim().is_empty() => String::new(),
            Err(_) => {
                let choices = columns.reader.choices();
                return Err(TableError(format!("“{text}” can't mean “{meant}”, only {choices}")));
            }
        };
        labels.insert(match_key(text), written);
    }
    let cleaner = Cleaner { columns, conventions, labels, own_export: columns.is_own_export() };
    let mut asked: BTreeMap<String, usize> = BTreeMap::new();
    for &(line, row) in &tests {
        let mut cells = cleaner.inputs(row);
        if columns.shape.outputs.is_some() {
            cells.push(cleaner.expectation(row).unwrap_or_else(|text| {
                let index = *asked.entry(match_key(&text)).or_insert_with(|| {
                    reading.questions.push(Question::Label { line, text: text.clone(), count: 0 });
                    reading.questions.len() - 1
                });
                if let Question::Label { count, .. } = &mut reading.questions[index] {
                    *count += 1;
                }
                text
            }));
        }
        reading.rows.push(cells);
        reading.lines.push(line);
    }
    Ok(())
}

/// False for titles, remarks, totals, rules and repeated headers. A test with a mistake in it is
/// still a test, so that the mistake is shown.
fn is_test(columns: &Columns, row: &[String]) -> bool {
    let is_input = |role: &&Role| matches!(role, Role::Input(_) | Role::Date | Role::Inputs);
    let roles = columns.roles.keys().filter(is_input);
    let inputs: Vec<&str> = roles.filter_map(|&role| columns.cell(row, role)).collect();
    let header = columns.body.checked_sub(1).map(|header| &columns.sheet.rows[header]);
    if header.is_some_and(|header| header == row) {
        return false;
    }
    let has_content = |cell: &&str| !cell.trim().is_empty();
    if columns.shape.inputs.iter().all(|input| input.kind != InputKind::Number) {
        let is_alone = row.iter().filter(|cell| !cell.trim().is_empty()).count() == 1;
        return inputs.iter().any(has_content) && !(is_alone && inputs.len() > 2)
            || inputs.len() == 1;
    }
    let first = row.iter().map(|cell| cell.trim()).find(|cell| !cell.is_empty()).unwrap_or("");
    if first.starts_with(char::is_alphabetic) && SUMMARIES.contains(&match_key(first).as_str())
        || first.starts_with("# ")
    {
        return false;
    }
    let is_number = |cell: &&str| read_number(unquoted(cell), DecimalMark::Point).is_some();
    let expected = columns.cell(row, Role::Expected).unwrap_or("");
    let is_filled = |cell: &&str| cell.contains(char::is_alphanumeric);
    is_number(&first) && inputs.iter().any(has_content)
        || inputs.iter().all(is_filled)
            && (inputs.len() > 1 || row.len() > 1 || !first.contains(' '))
        || inputs.iter().filter(|cell| is_number(cell)).count() > 1
        || matches!(columns.reader.read(expected), Ok(Meaning::Label(_)))
}

struct Cleaner<'a> {
    columns: &'a Columns<'a>,
    conventions: Conventions,
    labels: BTreeMap<String, String>,
    /// Then a cell that the grid reads in the same way is kept as it was typed.
    own_export: bool,
}

impl Cleaner<'_> {
    fn inputs(&self, row: &[String]) -> Vec<String> {
        let shape = self.columns.shape;
        let mut cells = vec![String::new(); shape.inputs.len()];
        if let Some(text) = self.columns.cell(row, Role::Inputs) {
            match split_inputs(text, shape) {
                Some(values) => cells = values,
                None => cells[0] = text.to_owned(),
            }
        }
        if let Some((text, parts)) = self.columns.cell(row, Role::Date).zip(shape.date_inputs) {
            match self.conventions.date(unquoted(text)) {
                Some(Date { year, month, day }) => {
                    for (part, value) in parts.into_iter().zip([month, day, year]) {
                        cells[part] = value.to_string();
                    }
                }
                None => cells[parts[0]] = text.to_owned(),
            }
        }
        for (index, cell) in cells.iter_mut().enumerate() {
            *cell = self.input(index, self.columns.cell(row, Role::Input(index)).unwrap_or(cell));
        }
        cells
    }

    fn input(&self, index: usize, text: &str) -> String {
        let shape = self.columns.shape;
        match &shape.inputs[index].kind {
            InputKind::Text => text.to_owned(),
            InputKind::Choice(values) => {
                let exact = values.iter().find(|value| *value == text);
                let similar =
                    || values.iter().find(|value| value.eq_ignore_ascii_case(text.trim()));
                exact.or_else(similar).map_or(text.trim(), String::as_str).to_owned()
            }
            InputKind::Number if is_plain_whole(text) => text.to_owned(),
            // Too long for a float to keep every digit.
            InputKind::Number if text.len() > 15 && text.parse::<i128>().is_ok() => text.to_owned(),
            InputKind::Number => {
                let is_month = shape.date_inputs.is_some_and(|[month, ..]| month == index);
                match self.number(text, is_month) {
                    Some(number) if self.own_export && text.parse() == Ok(number) => {
                        // A spreadsheet's `7.0` is still tidied, since a grid wants whole numbers.
                        let is_whole = number.fract() == 0.0 && text.parse::<i64>().is_err();
                        if is_whole { number.to_string() } else { text.to_owned() }
                    }
                    Some(number) => number.to_string(),
                    None => text.trim().to_owned(),
                }
            }
        }
    }

    fn number(&self, text: &str, is_month: bool) -> Option<f64> {
        let named = || month_number(text).filter(|_| is_month).map(f64::from);
        read_number(unquoted(text), self.conventions.mark).or_else(named)
    }

    /// The expectation as the grid should hold it, or the text that couldn't be read.
    fn expectation(&self, row: &[String]) -> Result<String, String> {
        let parts = [0, 1, 2].map(|part| self.columns.cell(row, Role::ExpectedPart(part)));
        let [Some(month), Some(day), Some(year)] = parts else {
            return self.whole_expectation(self.columns.cell(row, Role::Expected).unwrap_or(""));
        };
        let whole = |text, is_month| {
            let number = self.number(text, is_month).filter(|number| number.fract() == 0.0);
            number.filter(|number| (1.0..1e4).contains(number)).map(|number| number as i32)
        };
        if let (Some(month), Some(day), Some(year)) =
            (whole(month, true), whole(day, false), whole(year, false))
        {
            return Ok(Date { year, month, day }.to_string());
        }
        // A label in one of the three cells or in each, or a code such as -1, -1, -1.
        let tidy =
            |cell: &str| self.number(cell, false).map_or(cell.trim().to_owned(), |n| n.to_string());
        let mut cells = Vec::from([month, day, year].map(tidy));
        cells.retain(|cell| !["", "-", "–"].contains(&cell.as_str()));
        cells.dedup_by(|a, b| a == b && a.contains(char::is_alphabetic));
        self.whole_expectation(&cells.join(","))
    }

    fn whole_expectation(&self, written: &str) -> Result<String, String> {
        let (reader, conventions) = (self.columns.reader, &self.conventions);
        let is_text = self.columns.shape.value_kind() == ValueKind::Text;
        let text = if is_text { written.trim() } else { unquoted(written) };
        if text.is_empty() {
            return Ok(String::new());
        }
        let mapped = (!self.labels.is_empty()).then(|| self.labels.get(&match_key(text)));
        if let Some(meant) = mapped.flatten() {
            return Ok(meant.clone());
        }
        let mut meaning = reader.read_with(text, conventions.order, conventions.mark).ok();
        if self.columns.shape.value_kind() == ValueKind::Date
            && !matches!(meaning, Some(Meaning::Label(_)))
        {
            // A date with a year of zero or less is a code for something else.
            let date = conventions.date(reader.without_noun(text)).filter(|date| date.year > 0);
            meaning = date.map(Meaning::Date);
        }
        match meaning {
            Some(Meaning::Text(_)) => Ok(written.to_owned()),
            Some(meaning) if self.own_export && reader.read(written).as_ref() == Ok(&meaning) => {
                Ok(written.to_owned())
            }
            Some(meaning) => Ok(reader.written(&meaning)),
            None => Err(text.to_owned()),
        }
    }
}

/// Digits alone, with no leading zero: most cells, which need no tidying.
fn is_plain_whole(text: &str) -> bool {
    text == "0"
        || text.starts_with(|first| matches!(first, '1'..='9'))
            && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Without the marks that make a spreadsheet keep a cell as text, or that follow a spaced comma.
fn unquoted(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}');
    let quoted =
        cell.strip_prefix("=\"").or(cell.strip_prefix('"')).and_then(|c| c.strip_suffix('"'));
    let marked = cell.strip_prefix('\'').filter(|rest| rest.starts_with(char::is_numeric));
    quoted.or(marked).unwrap_or(cell)
}

/// The inputs from one cell: `[3, 4, 5]`, `(3, 4, 5)`, `3 4 5`, or `b=4, a=3, c=5` in any order.
pub fn split_inputs(text: &str, shape: &Shape) -> Option<Vec<String>> {
    let count = shape.inputs.len();
    if let Ok(Value::Array(values)) = serde_json::from_str(text) {
        let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        return (values.len() == count).then(|| values.iter().map(cell).collect());
    }
    let is_named = text.contains(['=', ':']);
    let parts = text.split(|c: char| c.is_whitespace() || ",;，、=:()[]{}<>（）".contains(c));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    if !is_named {
        let are_values = parts.iter().zip(&shape.inputs).all(|(part, input)| {
            input.kind != InputKind::Number || read_number(part, DecimalMark::Point).is_some()
        });
        return (parts.len() == count && are_values)
            .then(|| parts.into_iter().map(Into::into).collect());
    }
    let value = |input: &crate::Input| {
        let names = || std::iter::once(&input.name).chain(&input.spellings);
        let pair =
            parts.windows(2).find(|pair| names().any(|name| match_key(name) == match_key(pair[0])));
        pair.map(|pair| pair[1].to_owned())
    };
    shape.inputs.iter().map(value).collect()
}
