//! Blocks that hold other things: tabs, details, and the preview of a page.

use super::{Part, part};
use crate::cell::{self, Setting};
use crate::live::Live;
use crate::widgets::changing;
use crate::{dom, widgets};
use edgebook_panel::{Block, Work};
use leptos::prelude::*;
use std::sync::Arc;

/// How wide a cell is set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Room {
    /// As wide as the prose.
    Column,
    Wide,
    Full,
}

impl Room {
    pub fn for_blocks(blocks: &[Block]) -> Self {
        const MOST_COLUMNS_WHEN_WIDE: usize = 6;
        let needs = |block: &Block| match block {
            Block::Columns(_) | Block::Preview { .. } => Self::Full,
            Block::Grid(grid) if grid.columns.len() > MOST_COLUMNS_WHEN_WIDE => Self::Full,
            Block::Tabs { blocks, .. } => Self::for_blocks(blocks).max(Self::Wide),
            Block::Details { blocks, .. } => Self::for_blocks(blocks),
            Block::Grid(_) | Block::Editor(_) | Block::Code(_) | Block::Figure(_) => Self::Wide,
            _ => Self::Column,
        };
        blocks.iter().map(needs).max().unwrap_or(Self::Column)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Column => "column",
            Self::Wide => "wide",
            Self::Full => "full",
        }
    }
}

pub fn tabs(block: RwSignal<Block>, field: String, content: AnyView, live: Live) -> AnyView {
    let labels = part!(block, Block::Tabs { labels, .. } => labels).memo(Vec::clone);
    let open = part!(block, Block::Tabs { open, .. } => open).memo(usize::clone);
    let field = StoredValue::new(field);
    let number = dom::unique_number();
    let tab_id = move |index: usize| format!("tab-{number}-{index}");
    let choose = move |index: usize| {
        if let Some(label) = labels.read_untracked().get(index) {
            live.work.set(Work::of(&field.read_value(), label.as_str()));
        }
    };
    let tab = move |(index, label): (usize, String)| {
        view! {
            <button
                role="tab"
                id=tab_id(index)
                aria-selected=move || dom::aria(open.get() == index)
                tabindex=move || if open.get() == index { "0" } else { "-1" }
                on:click=move |_| choose(index)
            >
                {label}
            </button>
        }
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        let step = match event.key().as_str() {
            "ArrowRight" => 1,
            "ArrowLeft" => -1,
            _ => return,
        };
        let list = dom::closest(&event, "[role=tablist]");
        let tabs = list.map(|list| dom::select_all(&list, "[role=tab]")).unwrap_or_default();
        widgets::focus_neighbour(&tabs, step).into_iter().for_each(choose);
    };
    view! {
        <div class="tabs">
            <div role="tablist" on:keydown=on_key>
                {changing(move || labels.get().into_iter().enumerate().map(tab).collect_view())}
            </div>
            <div role="tabpanel" class="stack" aria-labelledby=move || tab_id(open.get())>{content}</div>
        </div>
    }
    .into_any()
}

/// The learner's own opening or closing holds until the panel changes its mind.
pub fn details(block: RwSignal<Block>, content: AnyView) -> AnyView {
    let summary = part!(block, Block::Details { summary, .. } => summary).memo(String::clone);
    let open = part!(block, Block::Details { open, .. } => open).memo(bool::clone);
    view! {
        <details class="details" prop:open=move || open.get()>
            <summary>{summary}</summary>
            <div class="stack">{content}</div>
        </details>
    }
    .into_any()
}

pub fn preview(block: RwSignal<Block>) -> AnyView {
    let page = part!(block, Block::Preview { page, .. } => page);
    let files =
        part!(block, Block::Preview { files, .. } => files).memo(|files| Arc::new(files.clone()));
    let items = page.memo(|page| page.items.clone()).into();
    let body = widgets::remount(page.memo(|page| page.id.clone()), move |id| {
        cell::items(
            items,
            Setting { page: format!("_preview/{id}"), address: None, items, files: files.into() },
        )
    });
    view! {
        <div class="preview flow" role="group" aria-label="Preview">
            <p class="preview-title">{page.memo(|page| page.title.clone())}</p>
            {body}
        </div>
    }
    .into_any()
}
