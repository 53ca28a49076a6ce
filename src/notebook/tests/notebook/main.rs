//! Courses and lessons, read and checked.

mod built_in;
mod format;
