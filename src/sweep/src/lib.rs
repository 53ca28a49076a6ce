//! Evaluates many programs over a whole input domain at once.
//!
//! 1. [`flatten`] turns a program whose loops can be unrolled into one expression of its inputs.
//!    A program and all its mutants go into one [`Graph`], so what they share is computed once.
//!    Other loops can be cut short, which leaves some inputs unfinished, to be run one by one.
//! 2. [`Evaluator::sweep`] cuts the domain into boxes and rebuilds the graph for each. Interval arithmetic
//!    settles most conditions, and a mutant that can't differ in a box drops out of it.
//! 3. What is still open in a small box is computed for all its inputs together: each node in
//!    the narrowest lanes that hold it, and only along the inputs that it depends on.

mod compute;
mod division;
mod flatten;
mod graph;
mod interval;
mod kernels;
mod lanes;
mod region;
mod simplify;
mod split;
mod state;
mod texts;
mod walk;
mod wording;

pub use compute::Batch;
pub use flatten::{Call, Flat, UNROLL_LIMIT, flatten};
pub use graph::{FALSE, Graph, NodeId, TRUE};
pub use interval::Interval;
pub use region::{Axis, Point, Region};
pub use texts::{Pieces, Reader};
pub use walk::{Evaluator, Sink};
