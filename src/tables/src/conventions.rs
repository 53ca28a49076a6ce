//! How a file writes its dates and numbers, judged from its own values and nothing else.

use crate::columns::Columns;
use crate::shape::Role;
use crate::{InputKind, Mapping, Question, ValueKind};
use edgebook_meaning::{Date, DateOrder, DateText, DecimalMark, read_number};

/// Smaller numbers in a column of dates may be codes, unless larger serials are there too.
const LEAST_PLAIN_SERIAL: i32 = 61;
const MOST_SERIAL: i32 = 99_999;

pub struct Conventions {
    pub order: Option<DateOrder>,
    pub mark: DecimalMark,
    /// Whether dates are stored as a spreadsheet's day numbers.
    pub serials: bool,
    pub questions: Vec<Question>,
}

/// A row of the sheet that is a test, with its line.
pub type Test<'a> = (usize, &'a [String]);

impl Conventions {
    pub fn find(columns: &Columns, tests: &[Test], mapping: &Mapping) -> Self {
        let cells = |roles: Vec<Role>| {
            let cells = roles.into_iter().flat_map(|role| {
                let cell = move |&(line, row): &Test<'_>| {
                    let text = columns.reader.without_noun(columns.cell(row, role)?.trim());
                    Some((line, role, text.to_owned()))
                };
                tests.iter().filter_map(cell)
            });
            cells.collect::<Vec<_>>()
        };
        let answer = |kinds: &[ValueKind]| {
            kinds.contains(&columns.shape.value_kind()).then_some(Role::Expected)
        };
        let mut questions = Vec::new();
        let dates = cells(answer(&[ValueKind::Date]).into_iter().chain([Role::Date]).collect());
        let order = mapping.date_order.or_else(|| date_order(columns, &dates, &mut questions));
        let inputs = columns.shape.inputs.iter().enumerate();
        let inputs = inputs.filter(|(_, input)| input.kind == InputKind::Number);
        let roles = inputs.map(|(index, _)| Role::Input(index));
        let roles = roles.chain(answer(&[ValueKind::Money, ValueKind::Number]));
        let mark = mapping.decimal_mark;
        let mark = mark.unwrap_or_else(|| decimal_mark(columns, tests, roles, &mut questions));
        let mut numbers = dates.iter().filter_map(|(_, _, text)| text.parse::<i32>().ok());
        let serials = numbers.any(|serial| (LEAST_PLAIN_SERIAL..=MOST_SERIAL).contains(&serial));
        Self { order, mark, serials, questions }
    }

    /// A date in the file's order, unless it has a number that can only be a day.
    pub fn date(&self, text: &str) -> Option<Date> {
        if let Ok(serial @ 1..=MOST_SERIAL) = text.parse() {
            return self.serials.then(|| serial_date(serial));
        }
        let date = DateText::parse(text)?;
        let order = plain_order(date).or(self.order).or(date.order_shown());
        Some(date.in_order(order.unwrap_or(DateOrder::MonthFirst)))
    }
}

/// The order that a date shows even if it may be testing a month of 13.
fn plain_order(date: DateText) -> Option<DateOrder> {
    let is_plain =
        matches!(date, DateText::Numeric { first, second, .. } if first.max(second) > 13);
    match date {
        DateText::Numeric { first: 13, .. } if is_plain => Some(DateOrder::MonthFirst),
        DateText::Numeric { second: 13, .. } if is_plain => Some(DateOrder::DayFirst),
        _ => date.order_shown().filter(|_| is_plain),
    }
}

fn date_order(
    columns: &Columns,
    cells: &[(usize, Role, String)],
    questions: &mut Vec<Question>,
) -> Option<DateOrder> {
    let (mut shown, mut doubtful, mut as_exported) = (Vec::new(), None, columns.is_own_export());
    for (line, role, text) in cells {
        let Some(date) = DateText::parse(text) else { continue };
        let readings =
            [DateOrder::MonthFirst, DateOrder::DayFirst].map(|order| date.in_order(order));
        match plain_order(date).or(date.order_shown().filter(|_| *role == Role::Expected)) {
            Some(order) if !shown.contains(&order) => shown.push(order),
            None if readings[0] != readings[1] => {
                as_exported &= readings[0].to_string() == *text;
                doubtful.get_or_insert(Question::DateOrder { line: *line, text: text.clone() });
            }
            _ => {}
        }
    }
    match shown[..] {
        [order] => return Some(order),
        [] if as_exported => return Some(DateOrder::MonthFirst),
        _ => questions.extend(doubtful),
    }
    None
}

fn decimal_mark(
    columns: &Columns,
    tests: &[Test],
    roles: impl Iterator<Item = Role>,
    questions: &mut Vec<Question>,
) -> DecimalMark {
    let (mut shown, mut doubtful) = (Vec::new(), None);
    for role in roles {
        let is_money = role == Role::Expected && columns.shape.value_kind() == ValueKind::Money;
        for &(line, row) in tests {
            let Some(text) = columns.cell(row, role).filter(|text| text.contains([',', '.']))
            else {
                continue;
            };
            let digits = text.trim_matches(|character: char| !character.is_ascii_digit());
            let readings = [DecimalMark::Point, DecimalMark::Comma].map(|m| read_number(digits, m));
            // Money has no third decimal, so `1,420` is over a thousand.
            let is_plain = is_money && (digits.contains(',') || text.contains(['$', '£']));
            match DecimalMark::shown_by(columns.reader.without_noun(text.trim())) {
                Some(mark) if !shown.contains(&mark) => shown.push(mark),
                None if readings[0] != readings[1] && !is_plain => {
                    doubtful.get_or_insert(Question::DecimalMark { line, text: text.to_owned() });
                }
                _ => {}
            }
        }
    }
    match shown[..] {
        [mark] => return mark,
        [] if columns.sheet.decimal_point => {}
        _ => questions.extend(doubtful),
    }
    DecimalMark::Point
}

/// The date of a spreadsheet's day number. Day 60 is its imaginary 29 February 1900.
fn serial_date(serial: i32) -> Date {
    let mut date = Date { year: 1900, month: 1, day: serial };
    loop {
        let is_leap = date.year % 4 == 0 && date.year != 2100;
        let length = match date.month {
            2 => 28 + i32::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if date.day <= length {
            return date;
        }
        let year = date.year + date.month / 12;
        date = Date { year, month: date.month % 12 + 1, day: date.day - length };
    }
}
