//! The worker in the first download. It only runs cells, and only those of the first lessons.

use edgebook_app_core::protocol::{Job, Reply};
use edgebook_panel::{CellError, CellKind, Context, Files, Panel};
use edgebook_worker::in_context;
use wasm_bindgen::prelude::wasm_bindgen;

type Runner = (&'static str, fn(&Context) -> Result<Panel, CellError>);

const RUNNERS: &[&[Runner]] = &[
    &runners::<{ edgebook_questions::KINDS.len() }>(edgebook_questions::KINDS),
    &runners::<{ edgebook_workbench::KINDS.len() }>(edgebook_workbench::KINDS),
];

fn main() {
    edgebook_worker::report_panics();
}

#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    edgebook_worker::answer(request, work)
}

fn work(job: Job, files: &Files) -> Result<Reply, CellError> {
    let Job::Run(inputs) = job else { return Ok(Reply::NeedsFullWorker) };
    match RUNNERS.iter().copied().flatten().find(|(name, _)| *name == inputs.cell.kind) {
        Some((_, run)) => in_context(inputs, files, run).map(Reply::Panel),
        None => Ok(Reply::NeedsFullWorker),
    }
}

/// Picked out while compiling, so that the kinds' commands, with their file readers, aren't linked.
const fn runners<const COUNT: usize>(kinds: &[CellKind]) -> [Runner; COUNT] {
    let mut runners = [(kinds[0].name, kinds[0].run); COUNT];
    let mut index = 1;
    while index < COUNT {
        runners[index] = (kinds[index].name, kinds[index].run);
        index += 1;
    }
    runners
}
