//! Reads an expected output by what it means, however it is spelt.
//!
//! Nothing here knows the right answer, so no reading is ever chosen because it passes.

mod count;
mod date;
mod label;
mod lines;
mod number;

pub use count::{counted, grouped};
pub use date::{Date, DateOrder, DateText, month_number};
pub use label::{Label, match_key};
pub use lines::{clean, line_at, span_of_line};
pub use number::{DecimalMark, read_number};

use std::fmt;

/// What a program can answer: some labels, and perhaps one kind of value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outputs {
    pub labels: Vec<Label>,
    pub value: ValueKind,
    /// Words that people add to an answer, as in "scalene triangle" or "commission: $10".
    pub nouns: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ValueKind {
    /// Labels only.
    #[default]
    None,
    Date,
    Money,
    Number,
    /// Whatever isn't a label.
    Text,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// An index into [`Outputs::labels`].
    Label(usize),
    /// It may not exist: 30 February is a readable, wrong expectation.
    Date(Date),
    Cents(i64),
    Number(f64),
    /// Trimmed, with each run of white space as one space.
    Text(String),
}

/// Why a text has no meaning. None of these is a wrong answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Blank,
    Unknown,
    /// The things that it could mean, each written so that it reads back.
    Ambiguous(Vec<String>),
}

/// Built once for a problem, then called for each row.
#[derive(Clone, Debug)]
pub struct Reader {
    outputs: Outputs,
    labels: label::Matcher,
}

impl Reader {
    pub fn new(outputs: Outputs) -> Self {
        Self { labels: label::Matcher::new(&outputs.labels, &outputs.nouns), outputs }
    }

    pub fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    /// Reads a text as it is typed into a grid, where `3/4/2001` is in March and `1,420` is over a
    /// thousand, as the page itself writes them.
    pub fn read(&self, text: &str) -> Result<Meaning, Unreadable> {
        // Dots between the parts of a date are rare where the month comes first.
        let order = (!text.contains('.')).then_some(DateOrder::MonthFirst);
        self.read_with(text, order, DecimalMark::Point)
    }

    /// Reads a text with a file's conventions, which only count where the text leaves a doubt.
    pub fn read_with(
        &self,
        text: &str,
        order: Option<DateOrder>,
        mark: DecimalMark,
    ) -> Result<Meaning, Unreadable> {
        let text = text.trim();
        if text.is_empty() {
            return Err(Unreadable::Blank);
        }
        if let Some(index) = self.outputs.labels.iter().position(|label| label.name == text) {
            return Ok(Meaning::Label(index));
        }
        let key = match_key(text);
        let mut found = self.labels.exact(&key);
        if found.is_empty() {
            if let Some(value) = self.value(text, order, mark) {
                return value;
            }
            found = self.labels.loose(&key);
        }
        match found[..] {
            [] => Err(Unreadable::Unknown),
            [index] => Ok(Meaning::Label(index)),
            _ => {
                let names = found.iter().map(|&index| self.outputs.labels[index].name.clone());
                Err(Unreadable::Ambiguous(names.collect()))
            }
        }
    }

    fn value(
        &self,
        text: &str,
        order: Option<DateOrder>,
        mark: DecimalMark,
    ) -> Option<Result<Meaning, Unreadable>> {
        let bare = self.without_noun(text);
        Some(Ok(match self.outputs.value {
            ValueKind::None => return None,
            ValueKind::Date => return Some(DateText::parse(bare)?.read(order).map(Meaning::Date)),
            ValueKind::Money => Meaning::Cents(number::read_cents(bare, mark)?),
            ValueKind::Number => Meaning::Number(read_number(bare, mark)?),
            ValueKind::Text => Meaning::Text(text.split_whitespace().collect::<Vec<_>>().join(" ")),
        }))
    }

    /// The text after a lead-in such as "The commission is".
    pub fn without_noun<'a>(&self, text: &'a str) -> &'a str {
        let strip = |text: &'a str, word: &str| {
            let (head, rest) = text.split_at_checked(word.len())?;
            head.eq_ignore_ascii_case(word).then(|| rest.trim_start_matches([' ', ':', '=', '：']))
        };
        let phrase = strip(text, "the ").unwrap_or(text);
        let rest = self.outputs.nouns.iter().find_map(|noun| strip(phrase, noun));
        rest.map_or(text, |rest| strip(rest, "is").unwrap_or(rest))
    }

    /// The one way in which a meaning is shown and exported. It reads back as the same meaning.
    pub fn written(&self, meaning: &Meaning) -> String {
        match meaning {
            Meaning::Label(index) => self.outputs.labels[*index].name.clone(),
            Meaning::Date(date) => date.to_string(),
            Meaning::Cents(cents) => {
                let (sign, size) = (if *cents < 0 { "-" } else { "" }, cents.unsigned_abs());
                format!("{sign}{}.{:02}", size / 100, size % 100)
            }
            Meaning::Number(number) => number.to_string(),
            Meaning::Text(text) => text.clone(),
        }
    }

    /// What may be written, to follow "write": "a date such as 6/16/1912 or OutOfRange".
    pub fn choices(&self) -> String {
        let value = match self.outputs.value {
            ValueKind::None => None,
            ValueKind::Date => Some("a date such as 6/16/1912"),
            ValueKind::Money => Some("an amount such as 97.50"),
            ValueKind::Number => Some("a number"),
            ValueKind::Text => Some("the printed text"),
        };
        let labels = self.outputs.labels.iter().map(|label| label.name.as_str());
        match &value.into_iter().chain(labels).collect::<Vec<_>>()[..] {
            [] => String::new(),
            [only] => (*only).to_owned(),
            [rest @ .., last] => format!("{} or {last}", rest.join(", ")),
        }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Blank => formatter.write_str("no expected output is given"),
            Self::Unknown => formatter.write_str("the expected output can't be read"),
            Self::Ambiguous(readings) => {
                write!(formatter, "the expected output could mean {}", readings.join(" or "))
            }
        }
    }
}
