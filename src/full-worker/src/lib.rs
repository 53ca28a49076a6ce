//! The worker that can do every job. It is fetched when the starter first can't.

mod authoring;

use edgebook_app_core::protocol::{Job, Reply, decode, encode};
use edgebook_panel::{CellError, CellKind, Files};
use edgebook_worker::{in_context, reply};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Vec<u8> {
    encode(&reply(decode(request), work))
}

/// For the Gradescope autograder's script.
#[wasm_bindgen(js_name = answerJson)]
pub fn answer_json(request: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&reply(serde_json::from_str(request)?, work))?)
}

fn work(job: Job, files: &Files) -> Result<Reply, CellError> {
    match job {
        Job::Run(inputs) => {
            let run = kind(&inputs.cell.kind)?.run;
            in_context(inputs, files, run).map(Reply::Panel)
        }
        Job::Command(inputs, command) => {
            let refusal = || CellError(format!("a `{}` cell takes no commands", inputs.cell.kind));
            let handler = kind(&inputs.cell.kind)?.command.ok_or_else(refusal)?;
            in_context(inputs, files, |context| handler(context, &command)).map(Reply::Effect)
        }
        Job::Author(question) => authoring::answer(question, files),
    }
}

fn kind(name: &str) -> Result<&'static CellKind, CellError> {
    let classroom = edgebook_classroom::KINDS.iter().find(|kind| kind.name == name);
    classroom.map_or_else(|| edgebook_notebook::kind(name), Ok)
}
