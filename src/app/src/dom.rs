//! Small services of the document: ids, focus, the address, and files in and out.

use edgebook_panel::File;
use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, Event, HtmlElement, HtmlInputElement, KeyboardEvent};

/// The most that one upload may hold, over all of its files.
const MAX_UPLOAD_MEGABYTES: f64 = 100.0;
const DOWNLOAD_LIFETIME: Duration = Duration::from_secs(60);

pub fn unique_number() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

pub fn now() -> f64 {
    js_sys::Date::now()
}

pub fn timestamp() -> String {
    js_sys::Date::new_0().to_iso_string().into()
}

/// The address's fragment, with `#`.
pub fn fragment() -> String {
    let fragment = location().hash().unwrap_or_default();
    js_sys::decode_uri(&fragment).map_or(fragment, String::from)
}

pub fn address_without_fragment() -> String {
    location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

/// Whether Ctrl, or ⌘ on a Mac, is held. AltGr, which reports as Ctrl and Alt, types characters.
pub fn is_command(event: &KeyboardEvent) -> bool {
    (event.ctrl_key() || event.meta_key()) && !event.alt_key()
}

/// The event's target or its nearest ancestor that matches.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn find_all(selector: &str) -> Vec<Element> {
    document().body().map(|body| select_all(&body, selector)).unwrap_or_default()
}

pub fn select_all(root: &Element, selector: &str) -> Vec<Element> {
    let Ok(list) = root.query_selector_all(selector) else { return Vec::new() };
    (0..list.length()).filter_map(|index| list.item(index)).map(JsCast::unchecked_into).collect()
}

pub fn focus(element: &Element) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

pub fn scroll_into_view(element: &Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

pub fn download(name: &str, bytes: &[u8]) {
    let parts = Array::of1(&Uint8Array::from(bytes));
    let options = web_sys::BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let start = || -> Result<(), JsValue> {
        let blob = web_sys::Blob::new_with_u8_array_sequence_and_options(&parts, &options)?;
        let address = web_sys::Url::create_object_url_with_blob(&blob)?;
        let link: web_sys::HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&address);
        link.set_download(name);
        link.click();
        set_timeout(move || _ = web_sys::Url::revoke_object_url(&address), DOWNLOAD_LIFETIME);
        Ok(())
    };
    if let Err(error) = start() {
        crate::state::messages::problem(format!("The download failed: {}", describe(&error)));
    }
}

/// The files in a picker that has just changed. It is emptied, so the same file can be picked again.
pub fn picked_files(event: &Event) -> Promise {
    let input = event_target::<HtmlInputElement>(event);
    let files = input.files().map_or_else(Array::new, |list| Array::from(&list));
    input.set_value("");
    Promise::resolve(&JsValue::from(files))
}

/// Reads a promised array of files.
pub async fn read_files(files: Promise) -> Result<Vec<File>, String> {
    let unreadable = |error| format!("The file couldn't be read: {}", describe(&error));
    let list = Array::from(&JsFuture::from(files).await.map_err(unreadable)?);
    let list: Vec<web_sys::File> = list.iter().map(JsCast::unchecked_into).collect();
    if list.iter().map(|file| file.size()).sum::<f64>() > MAX_UPLOAD_MEGABYTES * 1e6 {
        return Err(format!("An upload can be at most {MAX_UPLOAD_MEGABYTES} MB."));
    }
    let buffers: Array = list.iter().map(|file| JsValue::from(file.array_buffer())).collect();
    let buffers = Array::from(&JsFuture::from(Promise::all(&buffers)).await.map_err(unreadable)?);
    let read = |(file, buffer): (&web_sys::File, JsValue)| File {
        name: file.name(),
        bytes: Uint8Array::new(&buffer).to_vec(),
    };
    Ok(list.iter().zip(buffers.iter()).map(read).collect())
}

/// A thrown error's name and message.
pub fn describe(error: &JsValue) -> String {
    error
        .dyn_ref::<js_sys::Object>()
        .map_or("unknown error".into(), |error| error.to_string().into())
}

/// The value of an ARIA attribute, where absence doesn't mean false.
pub fn aria(state: bool) -> &'static str {
    if state { "true" } else { "false" }
}
