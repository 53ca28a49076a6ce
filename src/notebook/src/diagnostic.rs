//! A mistake in a course's files, with its place and its fix.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// A path inside the course.
    pub file: String,
    /// From 1.
    pub line: usize,
    pub message: String,
    pub fix: String,
}

impl Diagnostic {
    pub fn new(
        file: impl Into<String>,
        line: usize,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        Self { file: file.into(), line, message: message.into(), fix: fix.into() }
    }

    /// Several diagnostics as one message.
    pub fn list(diagnostics: &[Self]) -> String {
        diagnostics.iter().map(Self::to_string).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}: {}\n  fix: {}", self.file, self.line, self.message, self.fix)
    }
}

impl std::error::Error for Diagnostic {}
