//! The keys that work on every page, and the list of all keys.

use super::lesson::neighbours;
use crate::dom;
use crate::state::course::course;
use edgebook_app_core::route::Route;
use leptos::{ev, prelude::*};

const SHORTCUTS: [(&str, &[(&str, &str)]); 3] = [
    (
        "Anywhere",
        &[
            ("Ctrl K", "Contents and search"),
            ("Ctrl /", "This list"),
            ("Ctrl ,", "Previous lesson"),
            ("Ctrl .", "Next lesson"),
        ],
    ),
    (
        "In a grid",
        &[
            ("← ↑ ↓ →", "Move; with Shift, select; with Ctrl, go to the edge"),
            ("Tab", "Next cell"),
            ("Enter", "Next row"),
            ("F2", "Edit inside the cell"),
            ("Alt ↓", "List the completions"),
            ("Esc", "Cancel the edit; then Esc and Tab leave the grid"),
            ("Ctrl C", "Copy; also Ctrl X to cut and Ctrl V to paste"),
            ("Ctrl D", "Fill the selection down"),
            ("Ctrl Enter", "Insert a row"),
            ("Ctrl Delete", "Delete the selected rows"),
            ("Ctrl Z", "Undo; with Shift, redo"),
        ],
    ),
    (
        "In a figure or a listing",
        &[
            ("← →", "Visit a figure's marks"),
            ("↑ ↓", "Visit a listing's marks"),
            ("Enter", "Select the mark"),
        ],
    ),
];

pub fn listen(contents_are_open: RwSignal<bool>, shortcuts_are_open: RwSignal<bool>) {
    window_event_listener(ev::keydown, move |event| {
        let turn = |side: usize| {
            if let Route::Page(id) = course().address.get_untracked().route
                && let Some(page) = neighbours(&id)[side]
            {
                course().go(&format!("#/{}", page.id));
            }
        };
        if !dom::is_command(&event) {
            return;
        }
        match event.key().as_str() {
            "k" => contents_are_open.set(true),
            "/" => shortcuts_are_open.set(true),
            "," => turn(0),
            "." => turn(1),
            _ => return,
        }
        event.prevent_default();
    });
}

pub fn view() -> AnyView {
    let row = |(keys, effect): &(&'static str, &'static str)| {
        view! {
            <div>
                <dt>{keys.split(' ').map(|key| view! { <kbd>{key}</kbd> }).collect_view()}</dt>
                <dd>{*effect}</dd>
            </div>
        }
    };
    let group = |(title, keys): (&'static str, &[_])| {
        view! { <h3 class="kicker">{title}</h3> <dl class="shortcuts">{keys.iter().map(row).collect_view()}</dl> }
    };
    view! { {SHORTCUTS.map(group)} <p class="aside">"On a Mac, use ⌘ for Ctrl."</p> }.into_any()
}
