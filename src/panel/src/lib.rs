//! The contract between live cells and whatever shows them.
//!
//! A cell is a function from its settings and the learner's [`Work`] to a [`Panel`] of plain
//! data. The page draws panels and writes edits back into the work; the grader and `check` call
//! the same function and read the score. No cell touches the DOM, a file or a clock.

mod block;
mod book;
mod cache;
mod code;
pub mod compact_settings;
mod grid;
mod kind;
mod prose;
mod sheet;
mod work;

pub use block::*;
pub use book::*;
pub use cache::*;
pub use code::*;
pub use grid::*;
pub use kind::*;
pub use prose::*;
pub use sheet::*;
pub use work::*;
