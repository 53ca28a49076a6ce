//! State machines as subjects of testing.
//!
//! Every notation (text, state table, DOT, GraphWalker, statechart, regular expression) becomes a
//! [`Machine`], which may have any defect. Methods that need one answer to each input work on its
//! [`Table`].

pub mod analysis;
pub mod compare;
pub mod coverage;
mod error;
pub mod expression;
pub mod factors;
pub mod faults;
pub mod formats;
pub mod generate;
mod graph;
mod machine;
pub mod partition;
pub mod regex;
pub mod scenario;
pub mod statechart;
pub mod suite;
pub mod symbols;
mod table;

pub use error::{MachineError, Result};
pub use graph::Graph;
pub use machine::*;
pub use table::Table;
