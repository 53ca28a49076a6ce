//! Dates in their usual spellings, whether or not they exist.

use crate::Unreadable;
use crate::label::plain;
use std::fmt;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const FILLERS: [&str; 13] =
    ["st", "nd", "rd", "th", "of", "the", "年", "月", "日", "号", "년", "월", "일"];
const LONGEST_DATE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    pub year: i32,
    pub month: i32,
    pub day: i32,
}

/// How to read a date that ends with its year. One that starts with it is year, month, day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    MonthFirst,
    DayFirst,
}

/// A date as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateText {
    /// The year came first, or the month had a name.
    Certain(Date),
    /// Two numbers, then the year.
    Numeric { first: i32, second: i32, year: i32 },
}

impl DateText {
    /// Reads `6/16/1912`, `1912-06-16`, `16 June 1912`, `1912年6月16日`, `19120616` and the like.
    /// A year of two digits is not read, since it could be in any century.
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() > LONGEST_DATE {
            return None;
        }
        let text: String = text.chars().map(|c| plain(c).to_ascii_lowercase()).collect();
        let (numbers, month) = parts(without_time(&text))?;
        let is_year = |(value, digits): (i32, usize)| digits >= 3 || value <= 0;
        let certain = |year, month, day| Some(Self::Certain(Date { year, month, day }));
        match (&numbers[..], month) {
            (&[(packed, 8)], None) if (1..=12).contains(&(packed / 100 % 100)) => {
                certain(packed / 10_000, packed / 100 % 100, packed % 100)
            }
            (&[(year, 4..), (month, ..=2), (day, ..=2)], None) => certain(year, month, day),
            (&[(first, _), (second, _), year], None) if is_year(year) => {
                Some(Self::Numeric { first, second, year: year.0 })
            }
            (&[(year, 3..), (month, _), (day, _)], None) => certain(year, month, day),
            (&[(year, 3..), (day, ..=2)], Some(month)) => certain(year, month, day),
            (&[(day, _), year], Some(month)) if is_year(year) => certain(year.0, month, day),
            _ => None,
        }
    }

    /// The order that the text shows by itself, as `31/12/1999` does. `13/15/1912` shows none.
    pub fn order_shown(self) -> Option<DateOrder> {
        match self {
            Self::Numeric { first: ..=12, second: 13.., .. } => Some(DateOrder::MonthFirst),
            Self::Numeric { first: 13.., second: ..=12, .. } => Some(DateOrder::DayFirst),
            _ => None,
        }
    }

    pub fn in_order(self, order: DateOrder) -> Date {
        match (self, order) {
            (Self::Certain(date), _) => date,
            (Self::Numeric { first: month, second: day, year }, DateOrder::MonthFirst)
            | (Self::Numeric { first: day, second: month, year }, DateOrder::DayFirst) => {
                Date { year, month, day }
            }
        }
    }

    /// The date in the order that it shows, or else in the usual one.
    pub fn read(self, usual: Option<DateOrder>) -> Result<Date, Unreadable> {
        let readings = [DateOrder::MonthFirst, DateOrder::DayFirst].map(|one| self.in_order(one));
        match self.order_shown().or(usual) {
            Some(order) => Ok(self.in_order(order)),
            None if readings[0] == readings[1] => Ok(readings[0]),
            None => Err(Unreadable::Ambiguous(readings.map(Date::iso).into())),
        }
    }
}

impl Date {
    /// Year first, which leaves no doubt about the order.
    pub fn iso(self) -> String {
        format!("{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// Month first, unless that would read back as another date.
impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.month > 12 && self.day <= 12 {
            return formatter.write_str(&self.iso());
        }
        write!(formatter, "{}/{}/{:04}", self.month, self.day, self.year)
    }
}

/// The number of a month from its English name, or at least three letters of it.
pub fn month_number(name: &str) -> Option<i32> {
    let name = name.trim().trim_end_matches('.').to_ascii_lowercase();
    let index = MONTHS.iter().position(|month| name.len() >= 3 && month.starts_with(&name))?;
    Some(index as i32 + 1)
}

/// Spreadsheets and JSON add a time, as in `1996-02-29T00:00:00`.
fn without_time(text: &str) -> &str {
    let Some((before, _)) = text.split_once(':') else { return text };
    before.rsplit_once([' ', 't']).map_or(text, |(date, _hour)| date)
}

/// A number's value, and how many digits it was written with.
type Written = (i32, usize);

/// The numbers in a text, and the month if it is named.
fn parts(text: &str) -> Option<(Vec<Written>, Option<i32>)> {
    let (mut numbers, mut month) = (Vec::new(), None);
    let mut rest = text;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (separator, token) = rest.split_at(start);
        let numeric = token.starts_with(|c: char| c.is_ascii_digit());
        let continues = |c: char| c.is_alphanumeric() && c.is_ascii_digit() == numeric;
        let (word, after) = token.split_at(token.find(|c| !continues(c)).unwrap_or(token.len()));
        if numeric {
            // A hyphen is a sign only where something else already separates the numbers.
            let negative = separator.ends_with('-') && (separator.len() > 1 || rest == text);
            let value: i32 = word.parse().ok()?;
            numbers.push((if negative { -value } else { value }, word.len()));
        } else if let Some(number) = month_number(word).filter(|_| month.is_none()) {
            month = Some(number);
        } else if !FILLERS.contains(&word) && !WEEKDAYS.iter().any(|day| day.starts_with(word)) {
            return None;
        }
        rest = after;
    }
    Some((numbers, month))
}
