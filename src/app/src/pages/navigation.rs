//! Follows the address: which page is shown, and where in it focus and the scroll bar go.

use crate::state::course::{IS_WHOLE, complete, course};
use crate::state::messages;
use crate::{dom, host};
use edgebook_app_core::route::{Address, Route};
use edgebook_panel::Page;
use leptos::{ev, prelude::*};
use std::cell::Cell;
use web_sys::Element;

/// How far down the window an anchor is put, in pixels: just clear of the top bar.
const ANCHOR_TOP: f64 = 72.0;

thread_local! {
    /// Names the one hold on the scroll bar that may go on.
    static HOLD: Cell<u32> = const { Cell::new(0) };
}

pub fn follow_the_address() {
    window_event_listener(ev::hashchange, |_| {
        let address = Address::parse(&dom::fragment());
        if address.link == course().link {
            messages::dismiss();
            course().address.set(address);
        } else {
            _ = location().reload();
        }
    });
    // A course that came in a link must keep that link in the address.
    window_event_listener(ev::click, |event| {
        let target =
            dom::closest(&event, "a[href^='#/']").and_then(|link| link.get_attribute("href"));
        if let Some(target) = target.filter(|_| course().link.is_some()) {
            event.prevent_default();
            course().go(&target);
        }
    });
    window_event_listener(ev::wheel, |_| let_go());
    window_event_listener(ev::pointerdown, |_| let_go());
    window_event_listener(ev::keydown, |_| let_go());
    let address = Memo::new(|_| ready_route().map(|_| course().address.get()));
    Effect::new(move |visited: Option<bool>| {
        let visited = visited.unwrap_or(false);
        let Some(Address { anchor, .. }) = address.get() else { return visited };
        let place = host::reading_place();
        let_go();
        request_animation_frame(move || arrive(anchor, &place, visited));
        true
    });
}

/// Where the address leads, or nothing while that part of the book is being fetched.
pub fn ready_route() -> Option<Route> {
    let route = course().address.read().route.clone();
    let is_in_opening = match &route {
        Route::Home => true,
        Route::Page(id) => course().page(id).is_none_or(|page| !page.is_outline),
        Route::Work | Route::Notebook(_) => false,
    };
    if !is_in_opening {
        complete();
    }
    (is_in_opening || IS_WHOLE.get()).then_some(route)
}

pub fn focus_heading() {
    dom::find_all("main h1").iter().for_each(dom::focus);
}

/// Goes to where the page was left, or else to its anchor, or else to its top.
fn arrive(anchor: Option<String>, place: &[f64], moves_focus: bool) {
    let is_named = |element: &Element| {
        let slug = || Page::slug(&element.text_content().unwrap_or_default());
        Some(element.get_attribute("data-cell").unwrap_or_else(slug)) == anchor
    };
    let named = dom::find_all("[data-cell], .prose :is(h2, h3, h4)").into_iter().find(is_named);
    match &named {
        Some(target) => {
            _ = target.set_attribute("tabindex", "-1");
            dom::focus(target);
        }
        None if moves_focus => focus_heading(),
        None => {}
    }
    let left_at = match *place {
        [index, top] => dom::find_all(".page > *").into_iter().nth(index as usize).zip(Some(top)),
        _ => None,
    };
    match left_at.or(named.zip(Some(ANCHOR_TOP))) {
        Some((target, top)) => hold_in_view(target, top, HOLD.get()),
        None => window().scroll_to_with_x_and_y(0.0, 0.0),
    }
}

/// Cells above the target grow as their panels arrive. It is held in place until they all have,
/// or the learner takes over.
fn hold_in_view(target: Element, top: f64, hold: u32) {
    if hold != HOLD.get() {
        return;
    }
    window().scroll_by_with_x_and_y(0.0, target.get_bounding_client_rect().top() - top);
    if !dom::find_all("[data-state=busy]").is_empty() {
        request_animation_frame(move || hold_in_view(target, top, hold));
    }
}

fn let_go() {
    HOLD.set(dom::unique_number());
}
