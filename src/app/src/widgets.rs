//! Small pieces of interface that blocks and pages share.

use crate::dom;
use crate::icons::{self, icon, icon_button};
use crate::state::messages;
use edgebook_panel::File;
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::{Element, KeyboardEvent};

/// A button that drops down a list of buttons.
pub fn menu(label: AnyView, items: AnyView) -> AnyView {
    let close = |menu: &Element| {
        _ = menu.remove_attribute("open");
        menu.first_element_child().iter().for_each(dom::focus);
    };
    let on_key = move |event: KeyboardEvent| {
        let Some(menu) = dom::closest(&event, ".menu") else { return };
        let step = match event.key().as_str() {
            "Escape" => return close(&menu),
            "ArrowDown" => 1,
            "ArrowUp" => -1,
            _ => return,
        };
        event.prevent_default();
        _ = menu.set_attribute("open", "");
        focus_neighbour(&dom::select_all(&menu, "summary, button"), step);
    };
    let on_choice =
        move |event: web_sys::MouseEvent| dom::closest(&event, ".menu").iter().for_each(close);
    view! {
        <details class="menu" on:keydown=on_key>
            <summary class="button">{label}</summary>
            <div class="menu-items" on:click=on_choice>{items}</div>
        </details>
    }
    .into_any()
}

/// Closes every open menu but the one in which `event` happened.
pub fn close_other_menus(event: &web_sys::Event) {
    let own = dom::closest(event, ".menu");
    let open = dom::find_all(".menu[open]");
    for menu in open.iter().filter(|menu| Some(*menu) != own.as_ref()) {
        _ = menu.remove_attribute("open");
    }
}

/// A modal dialog, whose content exists only while it is open.
pub fn dialog(
    class: &'static str,
    title: &'static str,
    is_open: RwSignal<bool>,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let element = NodeRef::<leptos::html::Dialog>::new();
    Effect::new(move || match (element.get(), is_open.get()) {
        (Some(dialog), true) => _ = dialog.show_modal(),
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    let leave_by_link_or_backdrop = move |event: web_sys::MouseEvent| {
        if dom::closest(&event, "a").is_some() || dom::closest(&event, ".dialog-body").is_none() {
            is_open.set(false);
        }
    };
    let content =
        remount(
            Memo::new(move |_| is_open.get()),
            move |is_open| {
                if is_open { content() } else { ().into_any() }
            },
        );
    view! {
        <dialog class=class aria-label=title node_ref=element on:close=move |_| _ = is_open.try_set(false) on:click=leave_by_link_or_backdrop>
            <div class="dialog-body">
                <div class="dialog-head">
                    <h2>{title}</h2>
                    {icon_button(icons::CLOSE, "Close", move || is_open.set(false))}
                </div>
                {content}
            </div>
        </dialog>
    }
    .into_any()
}

/// A button that picks a file and passes it on.
pub fn file_picker(label: &'static str, accept: &'static str, read: fn(File)) -> AnyView {
    let on_change = move |event| {
        let files = dom::picked_files(&event);
        wasm_bindgen_futures::spawn_local(async move {
            dom::read_files(files)
                .await
                .map_or_else(messages::problem, |files| files.into_iter().for_each(read));
        });
    };
    view! {
        <label class="button">
            {icon(icons::UPLOAD)} {label}
            <input type="file" class="unseen" accept=accept on:change=on_change />
        </label>
    }
    .into_any()
}

/// Moves focus `step` places round a ring of elements, and returns where it went.
pub fn focus_neighbour(elements: &[Element], step: isize) -> Option<usize> {
    let focused = document().active_element();
    let from = elements.iter().position(|element| Some(element) == focused.as_ref())?;
    let to = (from as isize + step).rem_euclid(elements.len() as isize) as usize;
    dom::focus(&elements[to]);
    dom::scroll_into_view(&elements[to]);
    Some(to)
}

/// Draws a view afresh whenever `value` changes. Leptos would patch the old elements, which would
/// carry their focus, scroll and open state over to something else.
pub fn remount<T: Clone + Send + Sync + 'static>(
    value: Memo<T>,
    draw: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let keys = move || value.with(|_| vec![dom::unique_number() as usize]);
    list(keys, move |_| draw(value.get()))
}

/// A view for each key, which is drawn once and stays for as long as its key does.
pub fn list(
    keys: impl Fn() -> Vec<usize> + Send + 'static,
    draw: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    // Leptos compiles its machinery anew for each type of closure, so it is only given boxed ones.
    fn boxed(
        keys: Box<dyn Fn() -> Vec<usize> + Send>,
        draw: Arc<dyn Fn(usize) -> AnyView + Send + Sync>,
    ) -> AnyView {
        view! { <For each=keys key=|key| *key children=move |key| untrack(|| draw(key)) /> }
            .into_any()
    }
    boxed(Box::new(keys), Arc::new(draw))
}

/// A view that follows the signals which it reads. It is boxed, as in [`list`].
pub fn changing<V: IntoView + 'static>(draw: impl Fn() -> V + Send + 'static) -> AnyView {
    let draw: Box<dyn Fn() -> AnyView + Send> = Box::new(move || draw().into_any());
    draw.into_any()
}

/// A message, with what it quotes in backticks set as code.
pub fn inline(text: String) -> AnyView {
    let backticks = text.matches('`').count();
    if backticks == 0 || backticks % 2 == 1 {
        return text.into_any();
    }
    let part = |(index, part): (usize, &str)| match (index % 2, part.to_owned()) {
        (0, words) => words.into_any(),
        (_, quoted) => view! { <code>{quoted}</code> }.into_any(),
    };
    text.split('`').enumerate().map(part).collect_view().into_any()
}

/// Whether something has been so for half a second. Saying "working" any sooner would flicker, and
/// cost frames, at every keystroke.
pub fn lasting(is_so: Memo<bool>) -> RwSignal<bool> {
    const DELAY: std::time::Duration = std::time::Duration::from_millis(500);
    let has_lasted = RwSignal::new(false);
    Effect::new(move |timer: Option<Option<TimeoutHandle>>| {
        timer.flatten().iter().for_each(TimeoutHandle::clear);
        has_lasted.maybe_update(std::mem::take);
        is_so
            .get()
            .then(|| set_timeout_with_handle(move || _ = has_lasted.try_set(true), DELAY).ok())?
    });
    has_lasted
}

/// A bar that is filled to a share, beside words that say the same.
pub fn bar(share: f64) -> AnyView {
    view! { <span class="bar" style:--share=share.to_string()></span> }.into_any()
}
