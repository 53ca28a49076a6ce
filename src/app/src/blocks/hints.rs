//! What is still to do, with hints that open one step at a time.

use super::Part;
use crate::dom;
use crate::live::Live;
use crate::widgets::{changing, inline};
use edgebook_panel::Hint;
use leptos::prelude::*;
use std::collections::BTreeMap;

const HINTS_AT_FIRST: usize = 6;

pub fn view(hints: Part<Vec<Hint>>, live: Live) -> AnyView {
    // By label, so that a hint stays open while others come and go.
    let opened = RwSignal::new(BTreeMap::<String, usize>::new());
    let limit = RwSignal::new(HINTS_AT_FIRST);
    let shown = Memo::new(move |_| {
        hints.with(|hints| hints.iter().take(limit.get()).cloned().collect::<Vec<_>>())
    });
    let left_out = Memo::new(move |_| hints.with(Vec::len).saturating_sub(limit.get()));
    let items = move || shown.get().into_iter().map(|hint| item(hint, opened, live)).collect_view();
    view! {
        <div class="hints">
            <ul>{changing(items)}</ul>
            <button class="quiet" hidden=move || left_out.get() == 0 on:click=move |_| *limit.write() *= 5>
                "and " {left_out} " more"
            </button>
        </div>
    }
    .into_any()
}

fn item(hint: Hint, opened: RwSignal<BTreeMap<String, usize>>, live: Live) -> AnyView {
    let Hint { label, steps, selected, action } = hint;
    let open = opened.read().get(&label).map_or(0, |open| steps.len().min(*open));
    let (verb, next) = match open {
        0 => ("Hint", 1),
        _ if open < steps.len() => ("More", open + 1),
        _ => ("Hide", 0),
    };
    let title = match action {
        Some(action) => view! {
            <button class="link hint-label" aria-pressed=dom::aria(selected) on:click=move |_| live.act(action.clone())>
                {inline(label.clone())}
            </button>
        }
        .into_any(),
        None => view! { <span class="hint-label">{inline(label.clone())}</span> }.into_any(),
    };
    let (name, has_no_steps) = (format!("{verb}: {label}"), steps.is_empty());
    let step = move |_| _ = opened.write().insert(label.clone(), next);
    view! {
        <li class="hint" class:selected=selected>
            {title}
            <button class="quiet" hidden=has_no_steps aria-label=name on:click=step>{verb}</button>
            <ol aria-live="polite">
                {steps.into_iter().take(open).map(|step| view! { <li>{inline(step)}</li> }).collect_view()}
            </ol>
        </li>
    }
    .into_any()
}
