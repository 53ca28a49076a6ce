//! Question cells. In practice each one explains every wrong answer.

mod arithmetic;
mod choice;
mod faulty_line;
mod free_text;
mod matching;
mod number;
mod question;

pub use choice::{MULTIPLE as MULTIPLE_CHOICE, SINGLE as CHOICE};
pub use number::KIND as NUMBER;

use edgebook_panel::CellKind;

pub const FREE_TEXT: &str = free_text::KIND.name;

pub const KINDS: &[CellKind] = &[
    choice::SINGLE,
    choice::MULTIPLE,
    matching::KIND,
    number::KIND,
    faulty_line::KIND,
    free_text::KIND,
];
