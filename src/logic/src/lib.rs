//! Logic-based testing without a program: decision tables, Karnaugh-Veitch charts and cause-effect
//! graphs.

mod cause_effect;
mod decision_table;
mod expression;
mod minimal;

pub use cause_effect::*;
pub use decision_table::*;
pub use expression::*;
pub use minimal::*;
