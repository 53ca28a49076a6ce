//! The list of lessons with their progress, and the drawer in which it can be searched.

use crate::state::course::{IS_WHOLE, complete, course};
use crate::state::progress::{self, Progress};
use crate::widgets;
use crate::widgets::changing;
use edgebook_app_core::route::Route;
use edgebook_app_core::search::{Section, search, sections};
use edgebook_panel::Page;
use leptos::prelude::*;
use std::sync::LazyLock;

/// First read once the book is whole.
static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| sections(&course().book));

pub fn view() -> AnyView {
    complete();
    let query = RwSignal::new(String::new());
    let open_first = move |event: web_sys::KeyboardEvent| {
        let link = document().query_selector(".hits a").ok().flatten();
        if let Some(link) = link.filter(|_| event.key() == "Enter") {
            event.prevent_default();
            wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(link).click();
        }
    };
    let input = NodeRef::<leptos::html::Input>::new();
    request_animation_frame(move || {
        // On a touch screen, the keyboard would cover the list.
        let has_mouse = document()
            .query_selector(".with-keyboard")
            .ok()
            .flatten()
            .is_some_and(|keys| keys.client_width() > 0);
        input
            .try_get_untracked()
            .flatten()
            .filter(|_| has_mouse)
            .iter()
            .for_each(|input| _ = input.focus());
    });
    let is_searching = Memo::new(move |_| !query.read().trim().is_empty() && IS_WHOLE.get());
    let results = widgets::remount(is_searching, move |is_searching| {
        if is_searching {
            changing(move || hits(&query.read()))
        } else {
            view! { <nav aria-label="Lessons">{parts()}</nav> <a class="button" href="#/~work">"Your work and notebooks"</a> }.into_any()
        }
    });
    view! {
        <input
            type="search"
            aria-label="Search the course"
            placeholder="Search the course"
            node_ref=input
            on:input=move |event| query.set(event_target_value(&event))
            on:keydown=open_first
        />
        {results}
    }
    .into_any()
}

fn hits(query: &str) -> AnyView {
    let hit = |(section, excerpt): (&Section, String)| {
        view! {
            <li>
                <a href=section.target.clone()>
                    <span class="kicker">{section.page_title.clone()}</span>
                    <strong>{section.heading.clone()}</strong>
                    <span>{excerpt}</span>
                </a>
            </li>
        }
    };
    let hits = search(&SECTIONS, query);
    let count =
        if hits.is_empty() { "Nothing found".to_owned() } else { format!("{} found", hits.len()) };
    view! {
        <p class="aside" role="status">{count}</p>
        <ul class="hits">{hits.into_iter().map(hit).collect_view()}</ul>
    }
    .into_any()
}

/// Every page, under the heading of its part.
pub fn parts() -> AnyView {
    let mut number = 0;
    let part = |pages: &'static [Page]| {
        let entries = pages.iter().map(|page| {
            number += usize::from(!page.aside);
            entry(page, (!page.aside).then_some(number))
        });
        view! {
            <section class="part" class:aside-part=pages[0].aside>
                <h2 hidden=pages[0].part.is_empty()>{pages[0].part.clone()}</h2>
                <ul class="entries">{entries.collect_view()}</ul>
            </section>
        }
    };
    course()
        .book
        .pages
        .chunk_by(|one, next| one.part == next.part)
        .map(part)
        .collect_view()
        .into_any()
}

fn entry(page: &'static Page, number: Option<usize>) -> AnyView {
    let is_current = course().address.read_untracked().route == Route::Page(page.id.clone());
    view! {
        <li>
            <a href=format!("#/{}", page.id) aria-current=is_current.then_some("page")>
                <span class="entry-number">{number}</span>
                <span class="entry-title">{page.title.clone()}</span>
                <span class="entry-summary">{page.summary.clone()}</span>
                {changing(move || tally(progress::of([page])))}
            </a>
        </li>
    }
    .into_any()
}

pub fn tally(Progress { done, exercises }: Progress) -> Option<AnyView> {
    let tally = view! {
        <span class="tally" class:full={done == exercises}>
            <span>{done} " of " {exercises} <span class="unseen">" exercises done"</span></span>
            <span class="ring" style:--share=(done as f64 / exercises as f64).to_string()></span>
        </span>
    };
    (exercises > 0).then(|| tally.into_any())
}
