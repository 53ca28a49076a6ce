//! A page of the book, with the learner's notes and the way on.

use super::{contents, heading, notebooks};
use crate::cell::{self, Setting};
use crate::widgets::changing;

use crate::state::course::{course, settle, source_path};
use crate::state::{progress, work};
use edgebook_panel::{File, Page};
use leptos::prelude::*;

pub const NOTES_CELL: &str = "~notes";

pub fn view(page: &'static Page) -> AnyView {
    let number = course().lessons().position(|lesson| lesson.id == page.id);
    let kicker = match number {
        Some(index) if !page.part.is_empty() => format!("{} · Lesson {}", page.part, index + 1),
        Some(index) => format!("Lesson {}", index + 1),
        None => page.part.clone(),
    };
    let items = Signal::stored(page.items.clone());
    let address = Some(format!("#/{}", page.id));
    let setting =
        Setting { page: page.id.clone(), address, items, files: course().files.clone().into() };
    if page.cells().next().is_none() {
        settle();
    }
    view! {
        <article class="page flow">
            {heading(&kicker, &page.title)}
            {cell::items(items, setting)}
            {(!page.aside).then(|| ending(page))}
        </article>
    }
    .into_any()
}

/// The lessons before and after. The last one leads to the page that follows it, such as the hand-in.
pub fn neighbours(id: &str) -> [Option<&'static Page>; 2] {
    let pages = &course().book.pages;
    let index = pages.iter().position(|page| page.id == id);
    [-1, 1].map(|step| pages.get(index?.checked_add_signed(step)?))
}

fn ending(page: &'static Page) -> AnyView {
    progress::record_visit(page);
    let notes = work::of_cell(&page.id, NOTES_CELL);
    let text = Memo::new(move |_| notes.text("notes").unwrap_or_default());
    let source = move || {
        let name = source_path(page);
        let bytes = course().files.read_untracked().get(&name)?.clone().into_bytes();
        Some(File { name, bytes })
    };
    let turn = |(page, side): (Option<&'static Page>, &'static str)| {
        page.map(|page| {
            view! {
                <a class=side.to_lowercase() href=format!("#/{}", page.id)>
                    <span class="kicker">{side}</span>
                    {page.title.clone()}
                </a>
            }
        })
    };
    view! {
        <div class="ending stack">
            <div class="control notes" class:empty=move || text.read().is_empty()>
                <label for="notes">"Your notes on this lesson"</label>
                <textarea
                    id="notes"
                    rows="2"
                    prop:value=text
                    on:input=move |event| notes.type_text("notes", event_target_value(&event))
                ></textarea>
            </div>
            <div class="toolbar">
                <button on:click=|_| _ = window().print()>"Print or save as PDF"</button>
                <button hidden=source().is_none() on:click=move |_| source().into_iter().for_each(notebooks::create_from)>
                    "Edit a copy"
                </button>
                {changing(move || contents::tally(progress::of([page])))}
            </div>
            <nav class="turn" aria-label="Previous and next">
                {neighbours(&page.id).into_iter().zip(["Previous", "Next"]).map(turn).collect_view()}
            </nav>
        </div>
    }
    .into_any()
}
