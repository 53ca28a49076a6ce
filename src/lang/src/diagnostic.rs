//! Places in the source, and messages about them.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A range of bytes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub span: Span,
    pub message: String,
    /// What to write instead.
    pub hint: Option<String>,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.start) }
    }

    pub fn text(self, source: &str) -> &str {
        source.get(self.start..self.end).unwrap_or_default()
    }

    /// The text on one line, with runs of white space closed up.
    pub fn snippet(self, source: &str) -> String {
        self.text(source).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The line of the first byte, from 1.
    pub fn line(self, source: &str) -> usize {
        source.bytes().take(self.start).filter(|&byte| byte == b'\n').count() + 1
    }

    /// The column of the first byte, in characters from 1.
    pub fn column(self, source: &str) -> usize {
        let before = source.get(..self.start).unwrap_or_default();
        before.chars().rev().take_while(|&character| character != '\n').count() + 1
    }
}

impl Diagnostic {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), hint: None }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(formatter, ": {hint}"))
    }
}
