//! One test of a grammar, and how it is written in a table.

use edgebook_tables::{Input, InputKind, Label, Outputs, Shape};

/// Ways to expect an invalid string, then a valid one.
const WORDS: [[&str; 6]; 2] = [
    ["invalid", "reject", "rejected", "no", "false", "0"],
    ["valid", "accept", "accepted", "yes", "true", "1"],
];

/// A string, with what its author expects as they wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub text: String,
    pub expected: String,
}

impl Test {
    /// Reads a table's cells. Quotes around the string keep its spaces, or make it empty.
    pub fn read(text: &str, expected: &str) -> Self {
        let text = text.trim();
        let inner = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        Self { text: inner.unwrap_or(text).to_owned(), expected: expected.to_owned() }
    }

    /// The cell that [`Self::read`] turns back into this string.
    pub fn cell(text: &str) -> String {
        let plain = !text.is_empty() && Self::read(text, "").text == text;
        if plain { text.to_owned() } else { format!("\"{text}\"") }
    }

    pub fn expects(&self) -> Option<bool> {
        let word = self.expected.trim().to_lowercase();
        [false, true].into_iter().find(|valid| WORDS[usize::from(*valid)].contains(&word.as_str()))
    }

    /// What a table of tests looks like.
    pub fn shape() -> Shape {
        let label = |valid: bool| Label {
            name: Self::word(valid).into(),
            spellings: WORDS[usize::from(valid)].map(String::from).into(),
        };
        let spellings = ["input", "text"].map(String::from).into();
        Shape {
            inputs: vec![Input { spellings, ..Input::new("string", InputKind::Text) }],
            outputs: Some(Outputs {
                labels: vec![label(true), label(false)],
                ..Outputs::default()
            }),
            ..Shape::default()
        }
    }

    pub fn word(valid: bool) -> &'static str {
        if valid { "valid" } else { "invalid" }
    }
}
