//! Why a problem, a program or a request can't be used.

use edgebook_lang::{Diagnostic, Span};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    Message(String),
    /// Mistakes at places in a file's text.
    Source {
        file: String,
        text: String,
        diagnostics: Vec<Diagnostic>,
    },
}

impl Error {
    pub(crate) fn at(file: &str, text: &str, span: Span, message: impl Into<String>) -> Self {
        Self::Source {
            file: file.into(),
            text: text.into(),
            diagnostics: vec![Diagnostic::new(span, message)],
        }
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        Self::Message(message.to_owned())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Message(message) => formatter.write_str(message),
            Self::Source { file, text, diagnostics } => {
                let line = |error: &Diagnostic| {
                    format!("{file}:{}:{}: {error}", error.span.line(text), error.span.column(text))
                };
                formatter.write_str(&diagnostics.iter().map(line).collect::<Vec<_>>().join("\n"))
            }
        }
    }
}

impl std::error::Error for Error {}

/// "a, b and c".
pub(crate) fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match &items[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
