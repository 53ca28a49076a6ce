//! Read-only listings, with marks on lines and on ranges.

use super::{Part, tone_class};
use crate::live::Live;
use crate::widgets::changing;
use crate::{dom, widgets};
use edgebook_app_core::highlight::{Piece, highlight};
use edgebook_panel::{Action, Code, LineMark, SpanMark, Tone};
use leptos::prelude::*;

/// One line as it is drawn, so that a line that hasn't changed is left alone.
#[derive(Clone, Default, PartialEq)]
pub struct Line {
    pub pieces: Vec<(String, &'static str, Option<SpanMark>)>,
    pub mark: Option<LineMark>,
}

pub fn view(code: Part<Code>, live: Live) -> AnyView {
    let lines = code.memo(|code| {
        let mut lines = lines(&code.language, code.text.trim_end_matches('\n'), &code.spans);
        for mark in &code.lines {
            if let Some(line) = lines.get_mut(mark.line.wrapping_sub(1)) {
                line.mark = Some(mark.clone());
            }
        }
        lines
    });
    let badge_width = code
        .memo(|code| code.lines.iter().map(|mark| mark.badge.chars().count()).max().unwrap_or(0));
    let on_key = |event: web_sys::KeyboardEvent| {
        let step = match event.key().as_str() {
            "ArrowDown" => 1,
            "ArrowUp" => -1,
            _ => return,
        };
        let listing = dom::closest(&event, ".code");
        let marks =
            listing.iter().flat_map(|listing| dom::select_all(listing, "[role=button], button"));
        let stops: Vec<_> = listing.clone().into_iter().chain(marks).collect();
        if stops.len() > 1 {
            event.prevent_default();
            widgets::focus_neighbour(&stops, step);
        }
    };
    view! {
        <div
            class="code"
            role="group"
            aria-label="Listing"
            tabindex="0"
            style:--badge=move || badge_width.get().to_string()
            on:keydown=on_key
        >
            {line_views(lines, Some(live))}
        </div>
    }
    .into_any()
}

pub fn lines(language: &str, text: &str, marks: &[SpanMark]) -> Vec<Line> {
    let piece =
        |Piece { text, class, mark }| (String::from(text), class, mark.map(|at| marks[at].clone()));
    let line =
        |pieces: Vec<_>| Line { pieces: pieces.into_iter().map(piece).collect(), mark: None };
    highlight(language, text, marks).into_iter().map(line).collect()
}

/// Without `live`, marks can't be clicked.
pub fn line_views(lines: Memo<Vec<Line>>, live: Option<Live>) -> AnyView {
    let line = move |index: usize| {
        let line = Memo::new(move |_| lines.read().get(index).cloned().unwrap_or_default());
        changing(move || line_view(index + 1, line.get(), live))
    };
    view! { <div class="lines">{widgets::list(move || (0..lines.read().len()).collect(), line)}</div> }
        .into_any()
}

fn line_view(number: usize, Line { pieces, mark }: Line, live: Option<Live>) -> AnyView {
    let LineMark { tone, badge, tip, action, .. } = mark.unwrap_or_default();
    let tone = if tone == Tone::Plain { "" } else { tone_class(tone) };
    let class = format!("line {tone} {}", if action.is_some() { "clickable" } else { "" });
    let gutter =
        view! { <span class="line-number">{number}</span> <span class="badge">{badge}</span> };
    let spoken = view! { <span class="unseen">{tip.clone()}</span> };
    let margin = if action.is_some() {
        view! { <button class="margin" data-tip=tip>{gutter} {spoken}</button> }.into_any()
    } else {
        view! { <span class="margin" data-tip=tip>{gutter} {spoken}</span> }.into_any()
    };
    let pieces = pieces.into_iter().map(|(text, class, mark)| piece_view(text, class, mark, live));
    view! {
        <div class=class on:click=move |_| act(live, action.as_ref())>
            {margin}
            <span class="source">{pieces.collect_view()}</span>
        </div>
    }
    .into_any()
}

fn piece_view(
    text: String,
    class: &'static str,
    mark: Option<SpanMark>,
    live: Option<Live>,
) -> AnyView {
    let Some(SpanMark { tone, tip, action, .. }) = mark else {
        return view! { <span class=class>{text}</span> }.into_any();
    };
    let class = format!("{class} mark {}", tone_class(tone));
    let Some(action) = action.filter(|_| live.is_some()) else {
        return view! { <span class=class data-tip=tip>{text}</span> }.into_any();
    };
    let (label, action_by_key) = (format!("{text}: {tip}"), action.clone());
    let on_click = move |event: web_sys::MouseEvent| {
        event.stop_propagation();
        act(live, Some(&action));
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            act(live, Some(&action_by_key));
        }
    };
    view! {
        <span class=class data-tip=tip role="button" tabindex="-1" aria-label=label on:click=on_click on:keydown=on_key>
            {text}
        </span>
    }
    .into_any()
}

fn act(live: Option<Live>, action: Option<&Action>) {
    if let Some((live, action)) = live.zip(action) {
        live.act(action.clone());
    }
}
