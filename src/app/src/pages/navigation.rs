//! Follows the address: which page is shown, and where in it focus and the scroll bar go.

use crate::dom;
use crate::state::course::course;
use crate::state::messages;
use edgebook_app_core::route::Address;
use edgebook_panel::Page;
use leptos::{ev, prelude::*};
use std::time::Duration;
use web_sys::Element;

/// Cells above an anchor grow as their panels arrive, so it is held in view for up to this long.
const SETTLING_MS: f64 = 5000.0;
const SETTLING_INTERVAL: Duration = Duration::from_millis(60);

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
    Effect::new(|visited: Option<()>| {
        let anchor = course().address.read().anchor.clone();
        request_animation_frame(move || match anchor {
            Some(anchor) => hold_in_view(anchor, dom::now() + SETTLING_MS, None),
            None if visited.is_some() => {
                window().scroll_to_with_x_and_y(0.0, 0.0);
                focus_heading();
            }
            None => {}
        });
    });
}

pub fn focus_heading() {
    find("main h1").iter().for_each(dom::focus);
}

/// Stops as soon as the learner scrolls away from `placed_at`.
fn hold_in_view(anchor: String, deadline: f64, placed_at: Option<f64>) {
    let is_named = |element: &Element| match element.get_attribute("data-cell") {
        Some(id) => id == anchor,
        None => Page::slug(&element.text_content().unwrap_or_default()) == anchor,
    };
    let places =
        find("main").map(|main| dom::select_all(&main, "[data-cell], .prose :is(h2, h3, h4)"));
    let Some(target) = places.unwrap_or_default().into_iter().find(is_named) else { return };
    if placed_at.is_none() {
        _ = target.set_attribute("tabindex", "-1");
        dom::focus(&target);
    } else if placed_at != window().scroll_y().ok() && target.get_bounding_client_rect().top() < 0.0
    {
        return;
    }
    target.scroll_into_view();
    if find("[data-state=busy]").is_some() && dom::now() < deadline {
        let placed_at = window().scroll_y().ok();
        set_timeout(move || hold_in_view(anchor, deadline, placed_at), SETTLING_INTERVAL);
    }
}

fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok().flatten()
}
