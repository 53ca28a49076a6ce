//! Buttons, menus of buttons, and file pickers.

use super::{Part, part};
use crate::icons::{self, icon};
use crate::live::Live;
use crate::widgets::changing;
use crate::{dom, host};
use edgebook_panel::{Block, Button};
use leptos::prelude::*;

pub fn button(button: Part<Button>, live: Live) -> AnyView {
    let act = move |_| live.act(button.peek(|button| button.action.clone()));
    view! { <button on:click=act>{changing(move || button.with(|button| button.label.clone()))}</button> }
        .into_any()
}

pub fn menu(block: RwSignal<Block>, live: Live) -> AnyView {
    let label = part!(block, Block::Menu(label, _) => label);
    let buttons = part!(block, Block::Menu(_, buttons) => buttons);
    let item = move |Button { label, action }| {
        view! { <button on:click=move |_| live.act(action.clone())>{label}</button> }
    };
    let items = move || buttons.with(Vec::clone).into_iter().map(item).collect_view();
    crate::widgets::menu(changing(move || label.with(String::clone)), changing(items))
}

pub fn upload(block: RwSignal<Block>, live: Live) -> AnyView {
    let label = part!(block, Block::Upload { label, .. } => label);
    let accept = part!(block, Block::Upload { accept, .. } => accept);
    let multiple = part!(block, Block::Upload { multiple, .. } => multiple);
    let command = part!(block, Block::Upload { command, .. } => command);
    let is_hovered = RwSignal::new(false);
    let on_drop = move |event: web_sys::DragEvent| {
        event.prevent_default();
        is_hovered.set(false);
        if let Some(transfer) = event.data_transfer() {
            live.upload(command.peek(String::clone), host::dropped_files(&transfer));
        }
    };
    view! {
        <label
            class="button upload"
            class:hovered=is_hovered
            on:dragover=move |event| {
                event.prevent_default();
                is_hovered.set(true);
            }
            on:dragleave=move |_| is_hovered.set(false)
            on:drop=on_drop
        >
            {icon(icons::UPLOAD)}
            {changing(move || label.with(String::clone))}
            <input
                type="file"
                class="unseen"
                accept=move || accept.with(String::clone)
                multiple=move || multiple.with(bool::clone)
                on:change=move |event| live.upload(command.peek(String::clone), dom::picked_files(&event))
            />
        </label>
    }
    .into_any()
}
