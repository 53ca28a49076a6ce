//! Tables, minimal expressions and graphs, checked by brute force.

mod brute_force;
mod cells;
