//! The cells for Karnaugh-Veitch charts and cause-effect graphs.

mod cause_effect;
mod graph_comparison;
mod graph_picture;
mod karnaugh;
mod textbook;

pub use textbook::textbook_layout;

use edgebook_panel::CellKind;

pub const KINDS: &[CellKind] = &[karnaugh::CHART, karnaugh::SIMPLIFY, cause_effect::KIND];
