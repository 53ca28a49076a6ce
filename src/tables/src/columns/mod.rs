//! Which column holds what: by the mapping, then by heading, then by what is in it.

mod headerless;
mod headings;

use crate::shape::Role;
use crate::{ColumnReading, Mapping, NO_COLUMN, Question, Shape, Sheet, TableError, ValueKind};
use edgebook_meaning::{DateOrder, DecimalMark, Meaning, Reader, match_key};
use headings::{Heading, Vocabulary};
use std::collections::BTreeMap;

/// How far down a header is looked for, and how many rows show what a column holds.
const SAMPLE_ROWS: usize = 60;

pub struct Columns<'a> {
    pub sheet: &'a Sheet,
    pub shape: &'a Shape,
    pub reader: &'a Reader,
    /// The first row under the header.
    pub body: usize,
    /// One for each column, blank if there is no header.
    pub headings: Vec<String>,
    pub roles: BTreeMap<Role, usize>,
    pub doubts: Vec<Role>,
    pub order_question: Option<Question>,
    pub notes: Vec<String>,
}

impl<'a> Columns<'a> {
    pub fn find(
        sheet: &'a Sheet,
        shape: &'a Shape,
        reader: &'a Reader,
        mapping: &Mapping,
    ) -> Result<Self, TableError> {
        let width = sheet.rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut columns = Self {
            sheet,
            shape,
            reader,
            body: 0,
            headings: vec![String::new(); width],
            roles: BTreeMap::new(),
            doubts: Vec::new(),
            order_question: None,
            notes: Vec::new(),
        };
        let vocabulary = Vocabulary::new(shape);
        let mut meanings = vec![Heading::Unknown; width];
        if let Some(row) = vocabulary.header_row(sheet, mapping) {
            columns.body = row + 1;
            (columns.headings, meanings) = vocabulary.read_header(sheet, row, width);
        }
        let settled = columns.apply(mapping)?;
        if columns.body == 0 {
            headerless::assign(&mut columns, mapping);
        } else {
            columns.assign_by_heading(&meanings);
        }
        columns.roles.retain(|role, _| settled.get(role).is_none_or(Option::is_some));
        if shape.outputs.is_some() && !settled.contains_key(&Role::Expected) {
            columns.assign_expected(&meanings);
        }
        let missing = (0..shape.inputs.len()).filter(|&input| !columns.has_input(input));
        columns.doubts.splice(0..0, missing.map(Role::Input).collect::<Vec<_>>());
        Ok(columns)
    }

    /// How likely the sheet is to be the one with the tests.
    pub fn promise(&self) -> u8 {
        let has_inputs = (0..self.shape.inputs.len()).all(|input| self.has_input(input));
        if self.body == self.sheet.rows.len() {
            return 0;
        }
        1 + u8::from(has_inputs) + u8::from(has_inputs && self.body > 0)
    }

    pub fn described(&self) -> Vec<ColumnReading> {
        let described = self.headings.iter().enumerate().map(|(column, heading)| {
            let role = self.roles.iter().find(|(_, found)| **found == column);
            ColumnReading {
                number: column + 1,
                heading: heading.clone(),
                sample: self.values(column).next().unwrap_or_default().to_owned(),
                role: role.map(|(&role, _)| self.shape.role_name(role)),
            }
        });
        described
            .filter(|column| !(column.heading.is_empty() && column.sample.is_empty()))
            .collect()
    }

    /// Whether the header is the very one that an export writes.
    pub fn is_own_export(&self) -> bool {
        self.headings == self.shape.header()
    }

    pub fn cell<'r>(&self, row: &'r [String], role: Role) -> Option<&'r str> {
        self.roles.get(&role).map(|&column| row.get(column).map_or("", String::as_str))
    }

    /// The first values in a column. Titles and remarks, which fill one cell, are left out.
    fn values(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let sample = self.sheet.rows[self.body..].iter().take(SAMPLE_ROWS);
        let has_several = |row: &&Vec<String>| headings::filled(row) > 1;
        let is_wide = sample.clone().any(|row| has_several(&row));
        let rows = sample.filter(move |row| !is_wide || has_several(row));
        rows.filter_map(move |row| row.get(column))
            .map(|cell| cell.trim())
            .filter(|c| !c.is_empty())
    }

    fn mostly(&self, column: usize, holds: impl Fn(&str) -> bool) -> bool {
        let held = self.values(column).filter(|value| holds(value)).count();
        held > 0 && 2 * held >= self.values(column).count()
    }

    fn is_free(&self, column: usize) -> bool {
        !self.roles.values().any(|&taken| taken == column)
    }

    fn claim(&mut self, role: Role, column: usize) {
        if self.is_free(column) {
            self.roles.entry(role).or_insert(column);
        }
    }

    fn has_input(&self, input: usize) -> bool {
        let in_date = self.shape.date_inputs.is_some_and(|parts| parts.contains(&input));
        let has = |role| self.roles.contains_key(&role);
        has(Role::Input(input)) || has(Role::Inputs) || in_date && has(Role::Date)
    }

    /// Takes the mapping's columns, and gives back all the roles that it settles.
    fn apply(&mut self, mapping: &Mapping) -> Result<BTreeMap<Role, Option<usize>>, TableError> {
        let roles = self.shape.roles();
        let names: Vec<String> = roles.iter().map(|&role| self.shape.role_name(role)).collect();
        let mut settled = BTreeMap::new();
        for (name, wanted) in &mapping.columns {
            let exact = names.iter().position(|known| known == name);
            let Some(role) =
                exact.or(names.iter().position(|known| known.eq_ignore_ascii_case(name)))
            else {
                let names = names.join(", ");
                return Err(TableError(format!("no column can hold “{name}”, only {names}")));
            };
            let numbered = wanted.parse().ok().filter(|n| (1..=self.headings.len()).contains(n));
            let headed =
                self.headings.iter().position(|known| match_key(known) == match_key(wanted));
            let column = numbered.map(|number: usize| number - 1).or(headed);
            if column.is_none() && wanted != NO_COLUMN {
                let known: Vec<String> = self.described().iter().map(ToString::to_string).collect();
                return Err(TableError(format!("no column is “{wanted}”: {}", known.join(", "))));
            }
            settled.insert(roles[role], column);
            self.roles.extend(column.map(|column| (roles[role], column)));
        }
        Ok(settled)
    }

    fn assign_by_heading(&mut self, meanings: &[Heading]) {
        let headed = |wanted| (0..meanings.len()).filter(move |&column| meanings[column] == wanted);
        let mapped_whole =
            [Role::Date, Role::Inputs].iter().any(|role| self.roles.contains_key(role));
        for input in 0..self.shape.inputs.len() {
            let mut found: Vec<usize> = headed(Heading::Input(input)).collect();
            found.retain(|&column| self.is_free(column));
            if mapped_whole && self.has_input(input) || self.roles.contains_key(&Role::Input(input))
            {
                continue;
            }
            // Month, day and year twice over are the input and then the answer.
            let part = self.shape.date_inputs.iter().flatten().position(|&part| part == input);
            match (&found[..], part.filter(|_| self.shape.value_kind() == ValueKind::Date)) {
                (&[column], _) => self.claim(Role::Input(input), column),
                (&[column, again], Some(part)) => {
                    self.claim(Role::Input(input), column);
                    let answer = headed(Heading::ExpectedPart(part)).next().unwrap_or(again);
                    self.claim(Role::ExpectedPart(part), answer);
                }
                _ => {}
            }
        }
        for column in headed(Heading::Together) {
            let is_serial = |value: &str| value.parse::<u32>().is_ok_and(|serial| serial > 60);
            let is_date = self.shape.date_inputs.is_some()
                && self.mostly(column, |value| headerless::is_date(value) || is_serial(value));
            if (0..self.shape.inputs.len()).any(|input| !self.has_input(input)) {
                if is_date && !self.mostly(column, |value| value.starts_with('[')) {
                    self.claim(Role::Date, column);
                } else if self.values(column).next().is_none()
                    || self.mostly(column, |value| self.is_tuple(value))
                {
                    self.claim(Role::Inputs, column);
                }
            }
        }
        for part in 0..3 {
            if let Some(column) = headed(Heading::ExpectedPart(part)).next() {
                self.claim(Role::ExpectedPart(part), column);
            }
        }
    }

    fn is_tuple(&self, text: &str) -> bool {
        crate::rows::split_inputs(text, self.shape).is_some()
    }

    /// Takes the one column that is plainly the expectation, or else asks.
    fn assign_expected(&mut self, meanings: &[Heading]) {
        let parts = (0..3).map(Role::ExpectedPart);
        let absent: Vec<Role> = parts.filter(|part| !self.roles.contains_key(part)).collect();
        let free = (0..meanings.len()).filter(|&column| self.is_free(column));
        let mut free: Vec<usize> =
            free.filter(|&column| meanings[column] != Heading::Other).collect();
        free.retain(|&column| !self.mostly(column, |value| self.is_verdict(value)));
        let rank = |column: usize| match meanings[column] {
            Heading::Expected(rank) => rank,
            _ => 0,
        };
        let best = free.iter().map(|&column| rank(column)).max().unwrap_or(0);
        if absent.is_empty() || absent.len() < 3 && best == 0 {
            return self.doubts.extend(absent);
        }
        // Whatever comes before the inputs without a telling heading is an id.
        let first_input = self.roles.values().copied().min().unwrap_or(0);
        free.retain(|&column| rank(column) == best && (best > 0 || column > first_input));
        if best == 0 {
            free.retain(|&column| self.values(column).next().is_some());
        }
        let is_doubtful = |column: usize| {
            let unexplained = best == 0 && !self.headings[column].is_empty();
            let telling =
                |meaning: Meaning| matches!(meaning, Meaning::Label(_) | Meaning::Date(_));
            meanings[column] == Heading::Actual
                || unexplained
                    && !self.mostly(column, |value| self.meaning(value).is_some_and(telling))
        };
        let mut likely: Vec<usize> = free.iter().copied().filter(|&c| !is_doubtful(c)).collect();
        if likely.len() > 1 {
            likely.retain(|&column| self.mostly(column, |value| self.meaning(value).is_some()));
        }
        match likely[..] {
            [column] => self.claim(Role::Expected, column),
            _ if free.is_empty() => self.notes.push("No column holds expected outputs.".to_owned()),
            _ => self.doubts.push(Role::Expected),
        }
    }

    fn meaning(&self, text: &str) -> Option<Meaning> {
        self.reader.read_with(text, Some(DateOrder::MonthFirst), DecimalMark::Point).ok()
    }

    /// Whether a value says how a test went, and not what the program should answer.
    fn is_verdict(&self, text: &str) -> bool {
        let verdicts = ["pass", "passed", "fail", "failed", "通过", "失败", "✓", "✔", "✗", "✅"];
        verdicts.contains(&match_key(text).as_str()) && self.meaning(text).is_none()
    }
}
