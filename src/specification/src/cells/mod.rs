//! The cells of this crate, and what they share.

mod chosen_fault;
mod classes;
mod comparison;
mod decision_table;
mod domain;
mod domain_picture;
mod findings;
mod origin;
mod profile_grid;
mod property;
mod random;
mod reliability;
mod rule_feedback;
mod stones;

use edgebook_panel::{CellKind, Context, Grid, RowNote, Rows, Tone};
use origin::{own_settings, statement, subject};
use std::cell::RefCell;
use std::fmt::Debug;
use std::rc::Rc;

pub const KINDS: &[CellKind] = &[
    classes::KIND,
    decision_table::KIND,
    domain::KIND,
    random::KIND,
    comparison::KIND,
    reliability::KIND,
    property::KIND,
    stones::KIND,
];

/// A grid's rows as they stand, and the notes to put beside them.
struct Sheet {
    field: &'static str,
    edited: bool,
    rows: Rows,
    notes: Vec<RowNote>,
}

impl Sheet {
    fn new(context: &Context, field: &'static str, starter: &Rows) -> Self {
        let edited = context.work().rows(field);
        let rows = edited.unwrap_or(starter).clone();
        Self { field, edited: edited.is_some(), notes: vec![RowNote::default(); rows.len()], rows }
    }

    /// The rows that aren't blank.
    fn filled(&self) -> Vec<usize> {
        (0..self.rows.len())
            .filter(|row| self.rows[*row].iter().any(|cell| !cell.trim().is_empty()))
            .collect()
    }

    fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.trim())
    }

    fn note(&mut self, row: usize, tone: Tone, text: impl Into<String>, column: Option<usize>) {
        self.notes[row] = RowNote { tone, text: text.into(), column };
    }

    fn selected(&self, context: &Context) -> Option<usize> {
        context.work().parsed(&Grid::selection_field(self.field))
    }

    fn grid(self, label: impl Into<String>, columns: Vec<edgebook_panel::Column>) -> Grid {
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

/// Up to 60 whole numbers from 1 to `most`, evenly spread on a logarithmic axis.
fn test_counts(most: u64) -> Vec<u64> {
    let mut counts: Vec<u64> = (0..=60)
        .map(|step| libm::pow(most as f64, f64::from(step) / 60.0).round() as u64)
        .collect();
    counts.dedup();
    counts
}

/// A share as a percentage, with enough digits to tell it from none and from all.
fn percent(share: f64) -> String {
    let nearest_end = 100.0 * share.min(1.0 - share);
    let digits =
        (1..=9).find(|digits| nearest_end * libm::exp10(*digits as f64) >= 10.0).unwrap_or(1);
    let text = format!("{:.digits$}", 100.0 * share);
    format!("{}%", text.trim_end_matches('0').trim_end_matches('.'))
}

/// The last few results of something costly, by what they were made from.
struct Cache<T>(RefCell<Vec<(String, Rc<T>)>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Cache<T> {
    const CAPACITY: usize = 8;

    fn get<E>(&self, key: impl Debug, make: impl FnOnce() -> Result<T, E>) -> Result<Rc<T>, E> {
        let key = format!("{key:?}");
        if let Some((_, known)) = self.0.borrow().iter().find(|entry| entry.0 == key) {
            return Ok(Rc::clone(known));
        }
        let made = Rc::new(make()?);
        let mut entries = self.0.borrow_mut();
        entries.truncate(Self::CAPACITY - 1);
        entries.insert(0, (key, Rc::clone(&made)));
        Ok(made)
    }
}
