//! What a learner has entered in one cell.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A cell's fields by name. A field that is absent has the value that the cell gives it.
///
/// A name that starts with `_` is view state, such as a selection: it is not saved, undone,
/// handed in or scored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Work(pub BTreeMap<String, Field>);

/// The content of one control, exactly as it was typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Field {
    Text(String),
    Rows(Rows),
}

pub type Rows = Vec<Vec<String>>;

impl Work {
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.0.get(name)? {
            Field::Text(text) => Some(text),
            Field::Rows(_) => None,
        }
    }

    pub fn rows(&self, name: &str) -> Option<&Rows> {
        match self.0.get(name)? {
            Field::Rows(rows) => Some(rows),
            Field::Text(_) => None,
        }
    }

    /// The field parsed as a number or the like, if it is there and readable.
    pub fn parsed<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.text(name)?.trim().parse().ok()
    }

    pub fn with(mut self, name: &str, value: impl Into<Field>) -> Self {
        self.0.insert(name.to_owned(), value.into());
        self
    }

    /// Work that holds one field, as a click's edit usually does.
    pub fn of(name: &str, value: impl Into<Field>) -> Self {
        Self::default().with(name, value)
    }
}

impl From<String> for Field {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Rows> for Field {
    fn from(rows: Rows) -> Self {
        Self::Rows(rows)
    }
}
