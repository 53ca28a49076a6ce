//! Grammars, checked against derivation by brute force.

mod cells;
mod syntax;
