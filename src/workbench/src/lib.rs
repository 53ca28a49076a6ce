//! The cells in which learners test programs. `docs/testing-programs.md` lists their settings.

mod analysis;
mod cache;
mod program;
mod recipe;
mod suite;
mod views;
mod words;

pub use suite::{KIND as SUITE, shape, test_cap};

use edgebook_panel::CellKind;

pub const KINDS: &[CellKind] = &[suite::KIND, program::KIND, analysis::KIND];
