//! Combinatorial test design.
//!
//! A [`Model`] lists parameters, their values and the constraints between them. A [`Design`] is a
//! model at one strength: it knows which combinations are feasible, scores any suite, and
//! generates default-value plans and covering arrays.

mod cells;
mod constraint_syntax;
mod construction;
mod coverage;
mod default_value;
mod design;
mod generate;
mod greedy;
mod model;
mod pict;
mod shrink;
mod solver;
mod tuples;

pub use cells::{KINDS, coverage_map};
pub use coverage::*;
pub use design::*;
pub use model::*;
pub use tuples::MAX_STRENGTH;

/// A number below `bound`, the same on 32-bit and 64-bit machines.
fn below(random: &mut fastrand::Rng, bound: usize) -> usize {
    random.u32(..bound as u32) as usize
}
