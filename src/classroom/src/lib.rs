//! Hands a course out, takes work in, and grades it. Bytes in and bytes out, so that the page
//! and the command line share all of it.

mod handout;

pub use handout::*;

use edgebook_panel::CellKind;

/// The cells of the hand-in page and the instructor's pages. Lessons can't hold them.
pub const KINDS: &[CellKind] = &[];
