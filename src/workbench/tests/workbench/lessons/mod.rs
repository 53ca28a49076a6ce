//! The numbers and claims in the lessons that these cells serve.

mod code;
mod faults;
mod specification;
mod strategy;
