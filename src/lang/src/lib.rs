//! The subset of C that programs under test are written in.
//!
//! [`compile`] turns source into a [`Program`] of register code, or into diagnostics written for
//! beginners. A [`Machine`] runs it. What each operator means is stated once, in [`arithmetic`].
//! Whatever C leaves undefined is a [`Fault`].

pub mod arithmetic;
mod compile;
mod diagnostic;
mod format;
mod machine;
mod points;
mod program;
mod sites;
mod syntax;
mod types;

pub use compile::{Options, compile};
pub use diagnostic::{Diagnostic, Span};
pub use format::{Conversion, Piece};
pub use machine::{DEPTH_LIMIT, Ending, Invocation, Machine, Observer, STEP_LIMIT};
pub use points::*;
pub use program::*;
pub use sites::{Site, SiteKind};
pub use syntax::{Lexeme, LexemeClass, SOURCE_LIMIT, binary_precedence, lexemes};
pub use types::{Scalar, Type};
