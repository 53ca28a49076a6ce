//! The one tooltip, which shows the `data-tip` of whatever is hovered or focused, or the
//! definition that a link to the glossary leads to.

use crate::dom;
use crate::state::course::course;
use crate::widgets::changing;
use edgebook_app_core::search::definition;
use leptos::{ev, prelude::*};
use std::cell::RefCell;
use std::sync::LazyLock;
use web_sys::Element;

/// The text, and the middle of the top of what it is about.
static TIP: LazyLock<ArcRwSignal<Option<(String, f64, f64)>>> = LazyLock::new(ArcRwSignal::default);

thread_local! {
    /// What the tip is about.
    static SUBJECT: RefCell<Option<Element>> = const { RefCell::new(None) };
}

pub fn show(element: Option<&Element>) {
    SUBJECT.set(element.cloned());
    let tip = element.and_then(|element| {
        let bounds = element.get_bounding_client_rect();
        let text = element
            .get_attribute("data-tip")
            .or_else(|| definition(&course().book, &element.get_attribute("href")?));
        let text = text.filter(|text| !text.is_empty())?;
        Some((text, bounds.left() + bounds.width() / 2.0, bounds.top()))
    });
    if *TIP.read_untracked() != tip {
        TIP.set(tip);
    }
}

pub fn view() -> AnyView {
    window_event_listener(ev::pointerover, |event| {
        show(dom::closest(&event, "[data-tip], .prose a").as_ref())
    });
    window_event_listener(ev::focusin, |event| {
        show(dom::closest(&event, ":is([data-tip], .prose a):focus-visible").as_ref());
    });
    // Moving the focus scrolls the page, so the tip has to follow instead of going away.
    window_event_listener(ev::scroll, |_| {
        show(SUBJECT.take().filter(|element| element.is_connected()).as_ref())
    });
    window_event_listener(ev::hashchange, |_| show(None));
    window_event_listener(ev::keydown, |event| {
        if event.key() == "Escape" {
            show(None);
        }
    });
    /// Nearer the top of the window than this, the tip goes underneath.
    const HEADROOM: f64 = 130.0;
    let tip = |(text, x, y): (String, f64, f64)| {
        let place = format!("--x:{x}px;--y:{y}px");
        view! { <div class="tip" class:below={y < HEADROOM} style=place aria-hidden="true">{text}</div> }
    };
    changing(move || TIP.get().map(tip))
}
