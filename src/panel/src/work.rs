//! What a learner has entered in one cell.

use serde::de::{self, value::SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;

/// A cell's fields by name. A field that is absent has the value that the cell gives it.
///
/// A name that starts with `_` is view state, such as a selection: it is not saved, undone,
/// handed in or scored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Work(pub BTreeMap<String, Field>);

/// The content of one control, exactly as it was typed.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Text(String),
    Rows(Rows),
}

pub type Rows = Vec<Vec<String>>;

/// Whether a field, or a key that work is kept under, is view state: see [`Work`].
pub fn is_view_state(name: &str) -> bool {
    name.starts_with('_')
}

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

/// A field as a compact format holds it. JSON needs no tag to tell text from rows.
#[derive(Serialize, Deserialize)]
enum Tagged<T, R> {
    Text(T),
    Rows(R),
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self, serializer.is_human_readable()) {
            (Self::Text(text), true) => text.serialize(serializer),
            (Self::Rows(rows), true) => rows.serialize(serializer),
            (Self::Text(text), false) => Tagged::<_, &Rows>::Text(text).serialize(serializer),
            (Self::Rows(rows), false) => Tagged::<&String, _>::Rows(rows).serialize(serializer),
        }
    }
}

/// Written out because the derived form buffers every cell of a long suite before reading it.
impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextOrRows;

        impl<'de> de::Visitor<'de> for TextOrRows {
            type Value = Field;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("text, or rows of text")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Field, E> {
                Ok(text.into())
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, rows: A) -> Result<Field, A::Error> {
                Rows::deserialize(SeqAccessDeserializer::new(rows)).map(Field::Rows)
            }
        }

        if deserializer.is_human_readable() {
            return deserializer.deserialize_any(TextOrRows);
        }
        Ok(match Tagged::deserialize(deserializer)? {
            Tagged::Text(text) => Self::Text(text),
            Tagged::Rows(rows) => Self::Rows(rows),
        })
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
