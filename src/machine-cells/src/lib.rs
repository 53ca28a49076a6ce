//! Live cells for state-based testing.

mod diagram;
mod editing;
mod expression;
mod factors;
pub mod implementation;
mod machine;
mod method;
mod partitions;
mod program;
mod repair;
mod scenario;
mod scorecard;
mod sheet;
mod source;
mod testing;
mod views;
mod widgets;

pub use sheet::read_file as read_suite;

use edgebook_panel::CellKind;

pub const KINDS: &[CellKind] = &[
    machine::KIND,
    repair::KIND,
    testing::KIND,
    method::KIND,
    partitions::KIND,
    expression::KIND,
    factors::KIND,
    scenario::KIND,
    program::KIND,
];
