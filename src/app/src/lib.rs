//! The notebook's page. It draws the panels that workers compute, and writes edits into the
//! learner's work; it knows nothing about any kind of cell.

#![cfg(target_arch = "wasm32")]

mod blocks;
mod cell;
mod dom;
mod host;
mod icons;
mod live;
mod pages;
mod state;
mod tips;
mod widgets;
mod workers;

use edgebook_app_core::protocol::{Authoring, Reply};
use edgebook_app_core::route::Address;
use edgebook_panel::Book;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

/// Shows the course in `book`, or the one that the address carries.
#[wasm_bindgen]
pub async fn start(book: &str) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| host::show_failure(&panic.to_string())));
    let link = Address::parse(&dom::fragment()).link;
    let book: Book = match &link {
        None => serde_json::from_str(book)?,
        Some(link) => open_link(link).await.map_err(|reason| JsError::new(&reason))?,
    };
    workers::warm_up();
    state::course::open(book, link);
    state::saving::load().await;
    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
    mount_to_body(pages::shell);
    Ok(())
}

async fn open_link(link: &str) -> Result<Book, String> {
    match workers::ask(Authoring::OpenLink(link.to_owned()), Default::default()).await? {
        Reply::Book(book) => Ok(book),
        _ => Err("the link can't be read".to_owned()),
    }
}
