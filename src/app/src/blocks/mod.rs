//! Draws each kind of [`Block`].

mod buttons;
mod code;
mod control;
mod editor;
mod figure;
mod grid;
mod hints;
mod layout;
mod patch;
mod table;
mod tree;

pub use editor::source_editor;
pub use grid::MAX_PRINTED_ROWS;
pub use layout::Room;
pub use tree::BlockList;

use crate::live::Live;
use crate::widgets;
use crate::widgets::{changing, inline};
use edgebook_panel::{Block, Meter, Tone};
use leptos::prelude::*;
use tree::{Part, Slot};

/// The [`Part`] of a block signal that a variant holds.
macro_rules! part {
    ($block:expr, $pattern:pat => $value:expr) => {
        Part::new($block, |block| if let $pattern = block { Some($value) } else { None })
    };
}
use part;

pub fn list(list: BlockList, live: Live) -> AnyView {
    let slots = list.0.clone();
    let ids = move || list.0.read().iter().map(|slot| slot.id as usize).collect();
    widgets::list(ids, move |id| {
        let slot = slots.read().iter().find(|slot| slot.id as usize == id).cloned();
        block(slot.expect("its id was just listed"), live)
    })
}

fn block(Slot { block, children, .. }: Slot, live: Live) -> AnyView {
    let block = RwSignal::from(block);
    let inner = |index: usize| list(children[index].clone(), live);
    let current = block.read_untracked();
    match &*current {
        Block::Heading(_) => {
            let text = part!(block, Block::Heading(text) => text);
            view! { <p class="subhead">{changing(move || text.with(String::clone))}</p> }.into_any()
        }
        Block::Text(_) => {
            let text = part!(block, Block::Text(text) => text);
            view! { <p class="text">{changing(move || inline(text.with(String::clone)))}</p> }
                .into_any()
        }
        Block::Prose(_) => {
            let html = part!(block, Block::Prose(html) => html);
            prose(Signal::derive(move || html.with(String::clone)))
        }
        Block::Note(..) => {
            let tone = part!(block, Block::Note(tone, _) => tone);
            let text = part!(block, Block::Note(_, text) => text);
            let class = move || format!("note {}", tone.with(|tone| tone_class(*tone)));
            view! { <div class=class><p>{changing(move || inline(text.with(String::clone)))}</p></div> }
                .into_any()
        }
        Block::Facts(_) => facts(part!(block, Block::Facts(facts) => facts)),
        Block::Meters(_) => meters(part!(block, Block::Meters(meters) => meters)),
        Block::Table(_) => table::view(part!(block, Block::Table(table) => table), live),
        Block::Figure(_) => figure::view(block, live),
        Block::Code(_) => code::view(part!(block, Block::Code(code) => code), live),
        Block::Hints(_) => hints::view(part!(block, Block::Hints(hints) => hints), live),
        Block::Editor(_) => editor::view(part!(block, Block::Editor(editor) => editor), live),
        Block::Grid(_) => grid::view(part!(block, Block::Grid(grid) => grid), live),
        Block::Control(_) => control::view(part!(block, Block::Control(control) => control), live),
        Block::Button(_) => buttons::button(part!(block, Block::Button(button) => button), live),
        Block::Menu(..) => buttons::menu(block, live),
        Block::Upload { .. } => buttons::upload(block, live),
        Block::Toolbar(_) => view! { <div class="toolbar">{inner(0)}</div> }.into_any(),
        Block::Columns(_) => {
            let column = |index| view! { <div class="column stack">{inner(index)}</div> };
            view! { <div class="columns">{(0..children.len()).map(column).collect_view()}</div> }
                .into_any()
        }
        Block::Tabs { field, .. } => layout::tabs(block, field.clone(), inner(0), live),
        Block::Details { .. } => layout::details(block, inner(0)),
        Block::Preview { .. } => layout::preview(block),
    }
}

/// HTML from [`edgebook_panel::prose`], which has already made it safe.
pub fn prose(html: Signal<String>) -> AnyView {
    // What can scroll sideways must be reachable by keyboard, and a blank corner is no heading.
    let html = move || {
        html.read()
            .replace("<th></th>", "<td></td>")
            .replace("<pre>", "<pre tabindex=\"0\">")
            .replace("<table>", "<table tabindex=\"0\">")
    };
    view! { <div class="prose" inner_html=html></div> }.into_any()
}

/// Rounded down, so that 100% means that nothing is missing.
pub fn percent(share: f64) -> String {
    const ROUNDING: f64 = 1e-9;
    format!("{}%", (share * 100.0 + ROUNDING) as u32)
}

fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "plain",
        Tone::Muted => "muted",
        Tone::Good => "good",
        Tone::Warning => "warning",
        Tone::Bad => "bad",
        Tone::Accent => "accent",
    }
}

fn facts(facts: Part<Vec<(String, String)>>) -> AnyView {
    const LONGEST_FIGURE: usize = 16;
    let fact = |(name, value): (String, String)| {
        let is_wordy = value.chars().count() > LONGEST_FIGURE;
        view! { <div><dt>{name}</dt><dd class:wordy=is_wordy>{value}</dd></div> }
    };
    let facts = move || facts.with(Vec::clone).into_iter().map(fact).collect_view();
    view! { <dl class="facts">{changing(facts)}</dl> }.into_any()
}

fn meters(meters: Part<Vec<Meter>>) -> AnyView {
    let meter = |Meter { label, covered, feasible, note }| {
        let share = if feasible == 0 { 1.0 } else { covered as f64 / feasible as f64 };
        view! {
            <li class="meter" class:full={covered >= feasible}>
                <span class="meter-label">{label}</span>
                <span class="meter-count"><strong>{covered}</strong> " of " {feasible}</span>
                {widgets::bar(share)}
                <span class="meter-note">{note}</span>
            </li>
        }
    };
    let meters = move || meters.with(Vec::clone).into_iter().map(meter).collect_view();
    view! { <ul class="meters">{changing(meters)}</ul> }.into_any()
}
