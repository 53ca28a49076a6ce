//! Tables in and out: one reader for upload, drop, paste and the command line.
//!
//! [`read_sheets`] turns bytes into cells of text. [`interpret`] finds the tests in them, given the
//! [`Shape`] of a problem, and asks [`Question`]s where the file leaves a doubt; a [`Mapping`]
//! answers them. Nothing here can run a test, so no reading is chosen because it passes.

mod columns;
mod conventions;
pub mod panel;
mod reading;
mod rows;
mod shape;
mod sheets;
mod write;

pub use edgebook_meaning::{DateOrder, DecimalMark, Label, Outputs, ValueKind};
pub use reading::*;
pub use shape::*;
pub use sheets::{Sheet, decode, read_sheets};
pub use write::{Format, write, write_csv};

use std::fmt;

pub const MOST_BYTES: usize = 16 << 20;
pub const MOST_UNPACKED_BYTES: u64 = 64 << 20;
/// In all of a file's sheets together, as is the limit on cells.
pub const MOST_ROWS: usize = 200_000;
pub const MOST_COLUMNS: usize = 1_000;
pub const MOST_CELLS: usize = 4_000_000;
pub const MOST_SHEETS: usize = 200;

/// Why a file can't be read or written, in words that name the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableError(pub String);

impl fmt::Display for TableError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for TableError {}

/// Reads a file's tests.
pub fn read(bytes: &[u8], shape: &Shape, mapping: &Mapping) -> Result<Reading, TableError> {
    interpret(&read_sheets(bytes)?, shape, mapping)
}
