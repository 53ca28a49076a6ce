//! Every kind of cell that a lesson may hold.

use edgebook_panel::{CellError, CellKind, Command, Context, Effect, Panel};

/// One line for each crate of cells.
#[rustfmt::skip]
const CRATES: &[&[CellKind]] = &[
    edgebook_questions::KINDS,
    edgebook_workbench::KINDS,
    edgebook_foundations::KINDS,
    edgebook_covering::KINDS,
    edgebook_grammar::KINDS,
    edgebook_logic::KINDS,
    edgebook_specification::KINDS,
    edgebook_machine_cells::KINDS,
];

pub fn kinds() -> impl Iterator<Item = &'static CellKind> {
    CRATES.iter().copied().flatten()
}

pub fn kind(name: &str) -> Result<&'static CellKind, CellError> {
    let unknown = || CellError(format!("there is no kind of cell called `{name}`"));
    kinds().find(|kind| kind.name == name).ok_or_else(unknown)
}

/// Runs a cell of any kind.
pub fn run(context: &Context) -> Result<Panel, CellError> {
    (kind(&context.cell.kind)?.run)(context)
}

/// Sends a command to a cell of any kind.
pub fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let name = &context.cell.kind;
    let handler = kind(name)?.command;
    handler.ok_or_else(|| CellError(format!("a `{name}` cell takes no commands")))?(
        context, command,
    )
}
