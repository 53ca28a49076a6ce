//! Logic-based testing without a program: decision tables, Karnaugh-Veitch charts and cause-effect
//! graphs.

mod cause_effect;
mod cells;
mod decision_table;
mod derivation;
mod expression;
mod minimal;

pub use cause_effect::*;
pub use cells::{KINDS, textbook_layout};
pub use decision_table::*;
pub use expression::*;
pub use minimal::*;
