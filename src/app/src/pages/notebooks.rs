//! The list of the learner's own notebooks, and the ways to start one.

use crate::state::course::course;
use crate::state::messages;
use crate::state::work::{self, CellWork};
use crate::widgets::changing;
use crate::{dom, widgets, workers};
use edgebook_app_core::notebook::Notebook;
use edgebook_app_core::protocol::{Authoring, Reply};
use edgebook_panel::File;
use leptos::prelude::*;

/// What a notebook's key and its address start with.
pub const PREFIX: &str = "~notebook/";

pub fn list() -> AnyView {
    let entry = |cell: &CellWork| {
        cell.key.strip_prefix(PREFIX).filter(|id| !id.contains('/'))?;
        let title = Notebook::read(&cell.work.read())?.title;
        Some(view! {
            <li><a href=format!("#/{}", cell.key)><span class="entry-title">{title}</span></a></li>
        })
    };
    let start = |_| create(&Notebook::new("My notebook".to_owned(), Vec::new()));
    view! {
        <h2>"Your notebooks"</h2>
        <p class="lead">"A notebook mixes your own words with any kind of live cell from the course."</p>
        <ul class="entries">{changing(move || work::all().into_iter().filter_map(entry).collect_view())}</ul>
        <div class="toolbar">
            <button on:click=start>"New notebook"</button>
            {widgets::file_picker("Open a Markdown file", ".md,.markdown,.txt", create_from)}
        </div>
    }
    .into_any()
}

pub fn create_from(markdown: File) {
    ask(Authoring::Split(markdown), |reply| {
        if let Reply::Sections { title, sections } = reply {
            create(&Notebook::new(title, sections));
        }
    });
}

/// Asks the full worker, and shows any failure.
pub fn ask(question: Authoring, then: impl FnOnce(Reply) + 'static) {
    let files = course().files.get_untracked();
    wasm_bindgen_futures::spawn_local(async move {
        workers::ask(question, files).await.map_or_else(messages::problem, then);
    });
}

fn create(notebook: &Notebook) {
    let key = format!("{PREFIX}{}", dom::now());
    work::at(&key).replace(notebook.to_work());
    work::at(&key).history.set(Default::default());
    course().go(&format!("#/{key}"));
}
