//! Source text, shown with marks or edited.

use crate::{Action, Tone};
use serde::{Deserialize, Serialize};

/// A read-only listing with line numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Code {
    /// `c`, `diff` and `toml` are highlighted; anything else is plain.
    pub language: String,
    pub text: String,
    pub lines: Vec<LineMark>,
    pub spans: Vec<SpanMark>,
}

/// A tint on one line, with a short badge in the margin.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LineMark {
    /// From 1.
    pub line: usize,
    pub tone: Tone,
    pub badge: String,
    /// What the mark means, for hover and screen readers.
    pub tip: String,
    pub action: Option<Action>,
}

/// An underline on a range of bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpanMark {
    pub start: usize,
    pub end: usize,
    pub tone: Tone,
    pub tip: String,
    pub action: Option<Action>,
}

/// A highlighting editor bound to a text field. `text` holds until the work has that field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Editor {
    pub field: String,
    pub label: String,
    pub language: String,
    pub text: String,
    /// Underlined in place, and listed below with their lines.
    pub marks: Vec<SpanMark>,
}
