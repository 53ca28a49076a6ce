//! A page's items as they are drawn: prose, and the frame around each live cell.

use crate::blocks::{self, percent};
use crate::icons::{self, icon, icon_button_when};
use crate::live::{Live, Spec, State};
use crate::state::messages;
use crate::widgets::{changing, inline};
use crate::{dom, widgets};
use edgebook_panel::{Files, Item, Score, Work};
use leptos::prelude::*;
use std::sync::Arc;

/// Where a list of items lives.
#[derive(Clone)]
pub struct Setting {
    /// What its cells' work is kept under.
    pub page: String,
    /// The fragment of the page, if its cells can be linked to.
    pub address: Option<String>,
    /// All the items of the page, which cells may read.
    pub items: Signal<Vec<Item>>,
    pub files: Signal<Arc<Files>>,
}

#[derive(Clone, PartialEq)]
enum Shown {
    Prose(String),
    Cell(Box<Spec>),
}

/// When the items change, only those that differ are drawn anew.
pub fn items(shown: Signal<Vec<Item>>, setting: Setting) -> AnyView {
    let item = move |index: usize| {
        let Setting { page, address, items, files } = setting.clone();
        let item = Memo::new(move |_| {
            shown.read().get(index).map(|item| match item {
                Item::Prose(html) => Shown::Prose(html.clone()),
                Item::Cell(cell) => Shown::Cell(Box::new(Spec::new(&page, cell, &items.read()))),
            })
        });
        widgets::remount(item, move |item| match item {
            Some(Shown::Prose(html)) => blocks::prose(Signal::stored(html)),
            Some(Shown::Cell(spec)) => cell(*spec, files, address.as_deref()),
            None => ().into_any(),
        })
    };
    widgets::list(move || (0..shown.read().len()).collect(), item)
}

fn cell(spec: Spec, files: Signal<Arc<Files>>, address: Option<&str>) -> AnyView {
    let placement = spec.cell.placement.clone();
    let live = Live::start(spec, files);
    let state = move || match *live.state.read() {
        State::Busy => "busy",
        State::Ready => "ready",
        State::Failed(_) => "failed",
    };
    let link = address.map(|address| {
        let target = format!("{address}/{}", placement.id);
        let label = "Link to this cell";
        view! { <a class="icon-button" href=target aria-label=label data-tip=label>{icon(icons::LINK)}</a> }
    });
    let kicker = if placement.exercise { "Exercise" } else { "Explore" };
    view! {
        <div
            class="cell"
            class:exercise=placement.exercise
            role="group"
            aria-label=placement.title.clone().unwrap_or(kicker.to_owned())
            data-cell=placement.id
            data-kind=placement.kind
            data-state=state
            data-room=move || live.room.get().name()
            data-share=move || live.score.read().as_ref().map(|score| score.share)
            on:keydown=move |event| undo_by_key(live, &event)
        >
            <div class="cell-head">
                <p class="cell-title">
                    <span class="kicker">{kicker}</span>
                    {placement.title.clone()}
                </p>
                {changing(move || live.score.get().map(score))}
                <div class="cell-tools">{history_buttons(live)} {link}</div>
            </div>
            {activity(live)}
            <div class="cell-body stack">{blocks::list(live.blocks.get_value(), live)}</div>
        </div>
    }
    .into_any()
}

fn score(score: Score) -> impl IntoView {
    view! {
        <p class="score" class:full={score.share >= 1.0}>
            <span class="score-summary">{score.summary}</span>
            <span class="ring" style:--share=score.share.to_string()></span>
            <strong>{percent(score.share)}</strong>
        </p>
    }
}

fn history_buttons(live: Live) -> [AnyView; 3] {
    let work = live.work;
    let reset = move || {
        let before = Work::clone(&work.work.read_untracked());
        work.replace(Work::default());
        messages::offer_undo("The cell is back as it started.".into(), move || {
            work.replace(before.clone())
        });
    };
    let can_undo = Memo::new(move |_| work.history.read().can_undo());
    let can_redo = Memo::new(move |_| work.history.read().can_redo());
    let can_reset = Memo::new(move |_| work.is_started());
    [
        icon_button_when(icons::UNDO, "Undo", can_undo.into(), Box::new(move || work.undo())),
        icon_button_when(icons::REDO, "Redo", can_redo.into(), Box::new(move || work.redo())),
        icon_button_when(icons::RESET, "Start again", can_reset.into(), Box::new(reset)),
    ]
}

/// Text boxes keep the browser's own undo, which also puts the caret back.
fn undo_by_key(live: Live, event: &web_sys::KeyboardEvent) {
    let in_text_box = dom::closest(event, "textarea, .control input[type=text]").is_some();
    if in_text_box || event.default_prevented() || !dom::is_command(event) {
        return;
    }
    match event.key().to_lowercase().as_str() {
        "z" if !event.shift_key() => live.work.undo(),
        "z" | "y" => live.work.redo(),
        _ => return,
    }
    event.prevent_default();
}

/// A failure's message, or a long job's progress.
fn activity(live: Live) -> AnyView {
    let failure = Memo::new(move |_| match live.state.get() {
        State::Failed(reason) => Some(reason),
        _ => None,
    });
    let failure = move || {
        failure.get().map(|reason| {
            view! {
                <div class="note bad cell-failure" role="alert">
                    <p>{inline(reason)}</p>
                    <button on:click=move |_| live.run(true)>"Try again"</button>
                </div>
            }
        })
    };
    let is_long = widgets::lasting(Memo::new(move |_| *live.state.read() == State::Busy));
    let doing = move || live.progress.get().map_or("Working…".to_owned(), |(doing, _)| doing);
    let share = move || live.progress.read().as_ref().map(|(_, share)| *share);
    view! {
        <div class="activity-anchor">
            <div class="activity" hidden=move || !is_long.get()>
                <span>{doing}</span>
                <progress value=share aria-label="Progress"></progress>
                <button on:click=move |_| live.cancel()>"Cancel"</button>
            </div>
        </div>
        {changing(failure)}
    }
    .into_any()
}
