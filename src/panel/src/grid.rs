//! The spreadsheet-like grid.

use crate::{Rows, Tone};
use serde::{Deserialize, Serialize};

/// A grid bound to a field of rows. The page writes the selected row's index, from 0, to the
/// field named by [`Grid::selection_field`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub field: String,
    pub label: String,
    pub columns: Vec<Column>,
    /// The rows that hold until the work has the field; leave it empty once it has.
    pub starter: Rows,
    /// When not empty, the rows are fixed: these name them, and none can be added or removed.
    pub row_labels: Vec<String>,
    /// Feedback on each row of the field, in order.
    pub notes: Vec<RowNote>,
    /// Sent with the text as an upload when a pasted block isn't plain cells (it has a header,
    /// say), and with any file dropped on the grid.
    pub import_command: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// Shown under the name, such as a range.
    pub detail: String,
    /// Offered as completions while typing.
    pub suggestions: Vec<String>,
    /// Its share of the width; 0 counts as 1.
    pub weight: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RowNote {
    pub tone: Tone,
    /// Shown beside the row, and in full under the grid while the row is selected.
    pub text: String,
    /// The cell that the note is about.
    pub column: Option<usize>,
}

impl Grid {
    pub fn selection_field(field: &str) -> String {
        format!("_{field}-row")
    }
}

impl Column {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}
