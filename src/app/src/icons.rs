//! Line icons on a 24-unit square, and the button that shows only one.

use leptos::prelude::*;

pub const BOOK: &str = "M9 4H5v16h4M15 4h4v16h-4M12 11a1 1 0 1 0 0 2a1 1 0 1 0 0-2";
pub const CLOSE: &str = "M6 6l12 12M18 6L6 18";
pub const COPY: &str = "M9 9h11v11H9zM5 15H4V4h11v1";
pub const DOWN: &str = "M12 5v14M6 13l6 6 6-6";
pub const EDIT: &str = "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3";
pub const FIT: &str = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";
pub const KEYBOARD: &str = "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8";
pub const LINK: &str = "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2";
pub const MENU: &str = "M4 7h16M4 12h16M4 17h10";
pub const MINUS: &str = "M5 12h14";
pub const PLUS: &str = "M5 12h14M12 5v14";
pub const REDO: &str = "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3";
pub const RESET: &str = "M4 4v5h5M4.5 9A8 8 0 1 1 4 13";
pub const SEARCH: &str = "M11 4a7 7 0 1 0 0 14a7 7 0 1 0 0-14M16 16l5 5";
pub const THEME: &str = "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10z";
pub const TRASH: &str = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13";
pub const UNDO: &str = "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3";
pub const UP: &str = "M12 19V5M6 11l6-6 6 6";
pub const UPLOAD: &str = "M12 15V4M7 9l5-5 5 5M4 16v4h16v-4";

pub fn icon(path: &'static str) -> AnyView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=path />
        </svg>
    }
    .into_any()
}

pub fn icon_button(path: &'static str, label: &'static str, act: impl Fn() + 'static) -> AnyView {
    icon_button_when(path, label, Signal::stored(true), Box::new(act))
}

/// A button that stays focusable while it has nothing to do, so that using it never drops focus.
pub fn icon_button_when(
    path: &'static str,
    label: &'static str,
    enabled: Signal<bool>,
    act: Box<dyn Fn()>,
) -> AnyView {
    view! {
        <button
            class="icon-button"
            aria-label=label
            data-tip=label
            aria-disabled=move || (!enabled.get()).then_some("true")
            on:click=move |_| {
                if enabled.get_untracked() {
                    act();
                }
            }
        >
            {icon(path)}
        </button>
    }
    .into_any()
}
