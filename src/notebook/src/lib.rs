//! Reads courses and lessons, knows every kind of cell, and checks a course.

mod book;
mod cell;
mod check;
mod course;
mod diagnostic;
mod folder;
mod lesson;
mod links;
mod load;
mod parse;
mod registry;
mod runner;
mod text;

pub use book::*;
pub use cell::*;
pub use check::*;
pub use course::*;
pub use diagnostic::*;
pub use folder::*;
pub use lesson::*;
pub use links::without_links_to;
pub use load::*;
pub use parse::*;
pub use registry::*;
pub use runner::*;
pub use text::{fix_for_setting, line_of_key};
