//! What the page says in passing: a toast on the screen, and announcements for screen readers.

use crate::dom;
use crate::icons::{self, icon_button};
use crate::widgets::{changing, inline};
use leptos::prelude::*;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

const TOAST_LIFETIME: Duration = Duration::from_secs(8);
/// An announcement waits for this much quiet, so that typing isn't talked over.
const ANNOUNCEMENT_DELAY: Duration = Duration::from_millis(1200);

#[derive(Clone)]
struct Toast {
    id: u32,
    text: String,
    is_problem: bool,
    undo: Option<Arc<dyn Fn() + Send + Sync>>,
}

static TOAST: LazyLock<ArcRwSignal<Option<Toast>>> = LazyLock::new(ArcRwSignal::default);
static ANNOUNCEMENT: LazyLock<ArcRwSignal<String>> = LazyLock::new(ArcRwSignal::default);
static LATEST_ANNOUNCEMENT: LazyLock<ArcStoredValue<u32>> = LazyLock::new(ArcStoredValue::default);

pub fn tell(text: String) {
    let id = dom::unique_number();
    TOAST.set(Some(Toast { id, text, is_problem: false, undo: None }));
    set_timeout(move || _ = TOAST.write().take_if(|toast| toast.id == id), TOAST_LIFETIME);
}

/// Stays until it is dismissed, or the learner leaves the page.
pub fn problem(text: String) {
    TOAST.set(Some(Toast { id: 0, text, is_problem: true, undo: None }));
}

pub fn offer_undo(text: String, undo: impl Fn() + Send + Sync + 'static) {
    TOAST.set(Some(Toast { id: 0, text, is_problem: false, undo: Some(Arc::new(undo)) }));
}

pub fn dismiss() {
    TOAST.set(None);
}

pub fn announce(text: String) {
    let id = dom::unique_number();
    LATEST_ANNOUNCEMENT.set_value(id);
    let speak = move || {
        if LATEST_ANNOUNCEMENT.get_value() == id {
            ANNOUNCEMENT.set(text);
        }
    };
    set_timeout(speak, ANNOUNCEMENT_DELAY);
}

pub fn view() -> AnyView {
    let toast = |Toast { text, is_problem, undo, .. }| {
        let undo = undo.map(|undo| {
            let act = move |_| {
                dismiss();
                undo();
            };
            view! { <button on:click=act>"Undo"</button> }
        });
        view! {
            <div class="toast" class:problem=is_problem>
                <p>{inline(text)}</p>
                {undo}
                {icon_button(icons::CLOSE, "Dismiss", dismiss)}
            </div>
        }
    };
    view! {
        <div class="toasts" role="status">{changing(move || TOAST.get().map(toast))}</div>
        <div id="announcer" class="unseen" role="status">{changing(|| ANNOUNCEMENT.get())}</div>
    }
    .into_any()
}
