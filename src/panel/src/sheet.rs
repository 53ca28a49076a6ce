//! A cell's side of a grid: the rows that it reads, and the notes that it writes.

use crate::{Column, Context, Grid, RowNote, Rows, Tone};

/// A grid's rows as they stand, and the notes to put beside them.
pub struct Sheet {
    field: &'static str,
    edited: bool,
    pub rows: Rows,
    pub notes: Vec<RowNote>,
}

impl Sheet {
    pub fn new(context: &Context, field: &'static str, starter: &Rows) -> Self {
        let edited = context.work().rows(field);
        let rows = edited.unwrap_or(starter).clone();
        Self { field, edited: edited.is_some(), notes: vec![RowNote::default(); rows.len()], rows }
    }

    /// The rows that aren't blank.
    pub fn filled(&self) -> Vec<usize> {
        (0..self.rows.len())
            .filter(|row| self.rows[*row].iter().any(|cell| !cell.trim().is_empty()))
            .collect()
    }

    /// The first `most` rows that aren't blank. Any others are told that they don't count.
    pub fn capped(&mut self, most: usize) -> Vec<usize> {
        let mut rows = self.filled();
        for row in rows.split_off(rows.len().min(most)) {
            self.note(row, Tone::Warning, format!("not counted: the limit is {most} tests"), None);
        }
        rows
    }

    /// The cells of these rows.
    pub fn picked(&self, rows: &[usize]) -> Rows {
        rows.iter().map(|row| self.rows[*row].clone()).collect()
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.trim())
    }

    pub fn note(&mut self, row: usize, tone: Tone, text: impl Into<String>, column: Option<usize>) {
        self.notes[row] = RowNote { tone, text: text.into(), column };
    }

    pub fn selected(&self, context: &Context) -> Option<usize> {
        context.work().parsed(&Grid::selection_field(self.field))
    }

    pub fn grid(self, label: impl Into<String>, columns: Vec<Column>) -> Grid {
        let starter = if self.edited { Rows::new() } else { self.rows };
        Grid {
            field: self.field.into(),
            label: label.into(),
            columns,
            starter,
            notes: self.notes,
            ..Grid::default()
        }
    }
}
