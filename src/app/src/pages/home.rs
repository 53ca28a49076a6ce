//! The home page: what the course is, how far the learner has come, and where to go on.

use super::{contents, heading};
use crate::state::course::{course, settle};
use crate::state::progress::{self, LAST_PAGE};
use crate::widgets::changing;
use crate::{blocks, widgets};
use leptos::prelude::*;
use std::time::Duration;

/// Someone who goes straight on to a lesson has the network to themselves for this long.
const OFFLINE_DELAY: Duration = Duration::from_secs(2);

pub fn view() -> AnyView {
    set_timeout(settle, OFFLINE_DELAY);
    let book = &course().book;
    let last = course().lessons().find(|page| page.id == *LAST_PAGE.read_untracked());
    let (verb, next) =
        last.map_or(("Start", course().lessons().next()), |page| ("Continue", Some(page)));
    let next = next.map(|page| {
        view! { <a class="button primary" href=format!("#/{}", page.id)>{format!("{verb}: {} →", page.title)}</a> }
    });
    let overall = || {
        let progress = progress::of(course().lessons());
        (progress.exercises > 0).then(|| {
            view! {
                <p class="overall">
                    <span><strong>{progress.done}</strong> " of " {progress.exercises} " exercises done"</span>
                    {widgets::bar(progress.done as f64 / progress.exercises as f64)}
                </p>
            }
        })
    };
    view! {
        <article class="page home">
            <div class="hero">
                <div class="hero-words">
                    {heading("An Edgebook course", &book.title)}
                    {blocks::prose(Signal::stored(book.introduction.clone()))}
                    <div class="hero-actions">{next} {changing(overall)}</div>
                </div>
                <div class="hero-picture" aria-hidden="true" inner_html=include_str!("../../../../www/cover.svg")></div>
            </div>
            {contents::parts()}
            <p class="colophon">
                "Everything runs in this browser, and nothing that you type is sent anywhere. "
                <a href="#/~work">"Back up your work, or write a notebook of your own."</a>
            </p>
        </article>
    }
    .into_any()
}
