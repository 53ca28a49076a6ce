//! The functions of `www/scripts`, which wrap the browser's callback-shaped interfaces.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Worker;

    #[wasm_bindgen(js_namespace = edgebookWorkers, js_name = start)]
    pub fn start_worker(name: &str, ready: JsValue, reply: JsValue, death: JsValue) -> Worker;

    #[wasm_bindgen(method)]
    pub fn send(this: &Worker, request: Vec<u8>);

    #[wasm_bindgen(method)]
    pub fn stop(this: &Worker);

    #[wasm_bindgen(catch, js_namespace = edgebookAssets, js_name = text)]
    pub async fn asset_text(name: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_namespace = edgebookAssets, js_name = webFiles)]
    pub fn web_files() -> Promise;

    #[wasm_bindgen(catch, js_namespace = edgebookStorage, js_name = open)]
    pub async fn open_storage(
        name: &str,
        change: JsValue,
        lost: JsValue,
    ) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_namespace = edgebookStorage, js_name = write)]
    pub async fn write_record(key: &str, text: &str, seen: f64) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_namespace = edgebookStorage, js_name = clear)]
    pub async fn clear_storage() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_namespace = edgebookScorm, js_name = student)]
    pub fn scorm_student() -> Option<String>;

    #[wasm_bindgen(js_namespace = edgebookScorm, js_name = report)]
    pub fn scorm_report(percentage: f64, status: &str);

    #[wasm_bindgen(js_namespace = edgebookPage, js_name = version)]
    pub fn site_version() -> String;

    #[wasm_bindgen(js_namespace = edgebookPage, js_name = place)]
    pub fn reading_place() -> Vec<f64>;

    #[wasm_bindgen(js_namespace = edgebookPage, js_name = toggleTheme)]
    pub fn toggle_theme();

    #[wasm_bindgen(js_namespace = edgebookPage, js_name = droppedFiles)]
    pub fn dropped_files(transfer: &web_sys::DataTransfer) -> Promise;

    #[wasm_bindgen(js_namespace = edgebookPage)]
    pub fn settle();

    #[wasm_bindgen(js_namespace = edgebookPage, js_name = showFailure)]
    pub fn show_failure(reason: &str);
}
