//! Why a machine can't be read, or a method can't be applied to it.

use std::fmt;

pub type Result<T> = std::result::Result<T, MachineError>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MachineError {
    /// The line of the text, or the row of the table, from 1.
    pub line: Option<usize>,
    pub message: String,
}

impl MachineError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    /// Places the error on a line, unless it has one.
    pub fn at(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }
}

impl fmt::Display for MachineError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for MachineError {}

/// Returns an error with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::MachineError::new(format!($($message)*)))
    };
}
pub(crate) use refuse;
