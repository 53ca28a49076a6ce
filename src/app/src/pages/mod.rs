//! The frame around every page, and which page the address leads to.

mod contents;
mod home;
mod lesson;
mod navigation;
mod notebook;
mod notebooks;
mod shortcuts;
mod student;
mod work;

use crate::icons::{self, icon, icon_button};
use crate::state::course::{IS_WHOLE, course};
use crate::state::saving::{self, STATUS, Status, UNREADABLE};
use crate::state::{messages, progress};
use crate::widgets::changing;
use crate::{dom, host, tips, widgets};
use edgebook_app_core::route::Route;
use leptos::{ev, prelude::*};

pub fn shell() -> AnyView {
    let (contents_are_open, shortcuts_are_open) = (RwSignal::new(false), RwSignal::new(false));
    navigation::follow_the_address();
    shortcuts::listen(contents_are_open, shortcuts_are_open);
    guard_the_page();
    progress::report_to_platform();
    Effect::new(|| _ = IS_WHOLE.get().then(|| untrack(progress::fill_in_scores)));

    let route = Memo::new(|_| navigation::ready_route());
    view! {
        <header class="top-bar">
            <button class="skip" on:click=|_| navigation::focus_heading()>"Skip to the content"</button>
            <button class="quiet contents-button" on:click=move |_| contents_are_open.set(true)>
                {icon(icons::MENU)} <span>"Contents"</span>
            </button>
            <a class="brand" href="#/">{icon(icons::BOOK)} <span>{course().book.title.clone()}</span></a>
            {saved_state()}
            {icon_button(icons::SEARCH, "Search", move || contents_are_open.set(true))}
            <span class="with-keyboard">
                {icon_button(icons::KEYBOARD, "Keyboard shortcuts", move || shortcuts_are_open.set(true))}
            </span>
            {icon_button(icons::THEME, "Light or dark", host::toggle_theme)}
        </header>
        <main>{warnings()} {widgets::remount(route, page)}</main>
        {widgets::dialog("drawer", "Contents", contents_are_open, contents::view)}
        {widgets::dialog("sheet", "Keyboard shortcuts", shortcuts_are_open, shortcuts::view)}
        {messages::view()}
        {tips::view()}
    }
    .into_any()
}

fn page(route: Option<Route>) -> AnyView {
    let Some(route) = route else {
        return view! { <p id="loading" role="status">"Opening the page…"</p> }.into_any();
    };
    match route {
        Route::Home => home::view(),
        // `serve` shows a course's mistakes as a book with no pages.
        Route::Page(_) if course().book.pages.is_empty() => home::view(),
        Route::Work => work::view(),
        Route::Notebook(id) => notebook::view(&id).unwrap_or_else(not_found),
        Route::Page(id) => match course().page(&id) {
            Some(page) => student::once_known(move || lesson::view(page)),
            None => not_found(),
        },
    }
}

fn not_found() -> AnyView {
    view! {
        <article class="page flow">
            {heading("Not found", "There is no such page")}
            <p class="lead">"It may have been renamed. The " <a href="#/">"contents"</a> " list every lesson."</p>
        </article>
    }
    .into_any()
}

/// A page's heading, which also names the browser's tab.
fn heading(kicker: &str, title: &str) -> AnyView {
    name_the_tab(title);
    view! {
        <div class="page-head">
            <p class="kicker">{kicker.to_owned()}</p>
            <h1 tabindex="-1">{title.to_owned()}</h1>
        </div>
    }
    .into_any()
}

fn name_the_tab(title: &str) {
    let book = &course().book.title;
    document().set_title(&if title == book { book.clone() } else { format!("{title} · {book}") });
}

fn saved_state() -> AnyView {
    let state = Memo::new(|_| match *STATUS.read() {
        Status::Saved => "saved",
        Status::Saving => "saving",
        Status::Failing(_) => "failing",
    });
    let is_slow = widgets::lasting(Memo::new(move |_| state.get() == "saving"));
    let label = Memo::new(move |_| match state.get() {
        "failing" => "Not saving",
        _ if is_slow.get() => "Saving",
        _ => "Saved",
    });
    view! {
        <a id="saved-state" href="#/~work" class:slow=is_slow data-state=state data-tip="Your work stays in this browser. Open to back it up.">
            {label}
        </a>
    }
    .into_any()
}

fn warnings() -> AnyView {
    let reason = Memo::new(|_| match STATUS.get() {
        Status::Failing(reason) => Some(reason),
        _ => None,
    });
    let not_saving = |reason: String| {
        view! {
            <div class="note bad banner" role="alert">
                <p>"Your work isn't being saved, because " {reason} ". Download it before you leave."</p>
                <button on:click=|_| saving::download_backup()>"Download my work"</button>
                <button on:click=|_| saving::flush()>"Try again"</button>
            </div>
        }
    };
    let unreadable = || {
        (!UNREADABLE.read().is_empty()).then(|| {
            view! {
                <div class="note warning banner">
                    <p>"Some saved work couldn't be read. It has been kept: see " <a href="#/~work">"Your work"</a> "."</p>
                </div>
            }
        })
    };
    view! { <div class="banners">{changing(move || reason.get().map(not_saving))} {changing(unreadable)}</div> }
        .into_any()
}

fn guard_the_page() {
    window_event_listener(ev::beforeunload, |event| {
        if matches!(*STATUS.read_untracked(), Status::Failing(_)) && saving::has_unsaved_work() {
            event.prevent_default();
        }
    });
    // A file that misses its target would otherwise replace the page.
    let carries_files = |event: &web_sys::DragEvent| {
        event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
    };
    window_event_listener(ev::dragover, move |event| {
        _ = carries_files(&event).then(|| event.prevent_default())
    });
    window_event_listener(ev::drop, move |event| {
        _ = carries_files(&event).then(|| event.prevent_default())
    });
    window_event_listener(ev::pointerdown, |event| widgets::close_other_menus(&event));
    window_event_listener(ev::focusin, |event| {
        if dom::closest(&event, ".menu").is_none() {
            widgets::close_other_menus(&event);
        }
    });
    window_event_listener(ev::beforeprint, |_| course().printing.set(true));
    window_event_listener(ev::afterprint, |_| course().printing.set(false));
}
