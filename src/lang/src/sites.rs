//! The places in the source where a small edit gives another well-typed program.

use crate::{Scalar, Span};

#[derive(Clone, Debug)]
pub struct Site {
    pub kind: SiteKind,
    /// The whole expression or statement.
    pub span: Span,
    /// Whether its operands can be evaluated twice without harm.
    pub pure: bool,
}

#[derive(Clone, Debug)]
pub enum SiteKind {
    /// A binary operator; `real` when it works on reals.
    Binary { operator: Span, left: Span, right: Span, real: bool },
    /// `+=` and its like, or `++` and `--` with no value.
    Update { operator: Span, target: Span, value: Option<Span>, real: bool },
    /// A number or character, perhaps named by a macro.
    Constant { scalar: Scalar, value: i64 },
    /// A read of a variable or an enum constant, and the names that could stand there instead.
    Name { constant: bool, others: Vec<String> },
    /// What an `if`, a loop or a `?:` tests.
    Test,
    /// A statement that can be left out; for `x = e;` also the spans of `x` and `e`.
    Statement { assignment: Option<(Span, Span)> },
    /// The value after `return`; a string has no scalar type.
    Returned { scalar: Option<Scalar>, function: usize },
}
