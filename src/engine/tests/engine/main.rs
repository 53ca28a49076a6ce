//! The engine, checked against the published tables, gcc, gcov and brute force.

mod against_gcc;
mod pasted;
mod scoring;
mod structure;
mod support;
mod tables;
