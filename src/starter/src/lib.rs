//! The module in the first download. The page runs its `start`, and the first worker its `answer`,
//! so what they share is fetched and compiled once.

use edgebook_app as _;
use edgebook_app_core::protocol::{Job, Reply, decode, encode};
use edgebook_panel::{CellError, CellKind, Context, Files, Panel};
use edgebook_questions::{CHOICE, MULTIPLE_CHOICE, NUMBER};
use edgebook_worker::{in_context, reply};
use wasm_bindgen::prelude::wasm_bindgen;

type Runner = (&'static str, fn(&Context) -> Result<Panel, CellError>);

const RUNNERS: &[Runner] = &[
    runner(&edgebook_workbench::SUITE),
    runner(&CHOICE),
    runner(&MULTIPLE_CHOICE),
    runner(&NUMBER),
];

#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Vec<u8> {
    encode(&reply(decode(request), work))
}

fn work(job: Job, files: &Files) -> Result<Reply, CellError> {
    let Job::Run(inputs) = job else { return Ok(Reply::NeedsFullWorker) };
    match RUNNERS.iter().find(|(name, _)| *name == inputs.cell.kind) {
        Some((_, run)) => in_context(inputs, files, run).map(Reply::Panel),
        None => Ok(Reply::NeedsFullWorker),
    }
}

/// Picked out while compiling, so that the kind's commands, with their file readers, aren't linked.
const fn runner(kind: &CellKind) -> Runner {
    (kind.name, kind.run)
}
