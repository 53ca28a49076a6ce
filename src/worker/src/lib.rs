//! What both workers share: reading a request, and giving a cell its context.

use edgebook_app_core::protocol::{CellInput, Inputs, Job, Reply, Request, encode};
use edgebook_panel::{Cell, CellError, Context, Files};
use std::cell::RefCell;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// Progress is passed on at most this often.
const PROGRESS_INTERVAL_MS: f64 = 80.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = postMessage)]
    fn post_message(reply: Vec<u8>) -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_name = reportPanic)]
    fn report_panic(message: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

thread_local! {
    static FILES: RefCell<Arc<Files>> = RefCell::default();
}

#[wasm_bindgen(start)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| _ = report_panic(&panic.to_string())));
}

/// The final reply to a request.
pub fn reply(
    Request { files, job }: Request,
    work: fn(Job, &Files) -> Result<Reply, CellError>,
) -> Reply {
    if let Some(files) = files {
        FILES.set(files);
    }
    FILES.with_borrow(|files| work(job, files)).unwrap_or_else(|error| Reply::Failed(error.0))
}

pub fn in_context<T>(inputs: Inputs, files: &Files, run: impl FnOnce(&Context) -> T) -> T {
    let cell = |CellInput { kind, id, settings, work }| Cell {
        kind,
        id,
        settings,
        work: Arc::unwrap_or_clone(work),
    };
    let last_report = std::cell::Cell::new(now());
    run(&Context {
        cell: &cell(inputs.cell),
        linked: &inputs.linked.into_iter().map(cell).collect::<Vec<_>>(),
        files,
        mode: inputs.mode,
        progress: &|doing, share| {
            if now() - last_report.get() >= PROGRESS_INTERVAL_MS {
                last_report.set(now());
                _ = post_message(encode(&Reply::Progress(
                    doing.to_owned(),
                    if share.is_finite() { share } else { 0.0 },
                )));
            }
        },
        preview: &|panel| _ = post_message(encode(&Reply::Preview(panel))),
    })
}
