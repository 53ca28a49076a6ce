//! Hands a course out, takes work in, and grades it. Bytes in and bytes out, so that the page
//! and the command line share all of it.
//!
//! [`hand_out`] gives students a book. Their files are read into an [`Intake`], which a [`Grader`]
//! scores. A [`Gradebook`] adds the roster and the instructor's [`Marks`], and [`outputs`] writes it.

mod archive;
mod check;
mod class_view;
mod fingerprint;
mod gradebook;
mod grader;
mod gradescope;
mod handout;
mod intake;
mod keys;
mod link;
mod marks;
mod outputs;
mod pages;
mod problems;
mod programs;
mod roster;
mod scorm;
mod sheet;
mod similarity;
mod starter;
mod submission;

pub use archive::*;
pub use check::*;
pub use class_view::*;
pub use fingerprint::*;
pub use gradebook::*;
pub use grader::*;
pub use gradescope::gradescope_package;
pub use handout::*;
pub use intake::*;
pub use keys::*;
pub use link::*;
pub use marks::*;
pub use outputs::{MARKS_FILE, outputs};
pub use pages::KINDS;
pub use roster::*;
pub use scorm::*;
pub use similarity::*;
pub use starter::*;
pub use submission::*;
