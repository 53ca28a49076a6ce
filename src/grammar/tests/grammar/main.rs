//! Grammars, checked against derivation by brute force.

mod syntax;
