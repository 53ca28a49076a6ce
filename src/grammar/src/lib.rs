//! Syntax testing.
//!
//! A [`Grammar`] is read from BNF. A [`Plan`] lists what a suite of strings has to do with it: use
//! every production, and break each rule in one way at a time.

mod bnf;
mod cells;
mod earley;
mod grammar;
mod parser;
mod plan;
mod sentences;
mod test;

pub use cells::KINDS;
pub use earley::Tree;
pub use grammar::*;
pub use plan::*;
pub use test::Test;
