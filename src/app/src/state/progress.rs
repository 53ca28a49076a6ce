//! The last score of each exercise, and the lesson last visited.

use crate::host;
use crate::live::Spec;
use crate::state::course::course;
use crate::state::{saving, work};
use edgebook_panel::{Mode, Page, Placement, passes};
use leptos::prelude::*;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const LAST_PAGE_MEMO: &str = "last-page";
const SCORE_MEMO_PREFIX: &str = "score:";

/// Nothing, for an exercise that has run and shows no score, as a graded question doesn't.
static SHARES: LazyLock<ArcRwSignal<BTreeMap<String, Option<f64>>>> =
    LazyLock::new(ArcRwSignal::default);
pub static LAST_PAGE: LazyLock<ArcRwSignal<String>> = LazyLock::new(ArcRwSignal::default);

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Progress {
    pub done: usize,
    pub exercises: usize,
}

pub fn of<'a>(pages: impl IntoIterator<Item = &'a Page>) -> Progress {
    let mut progress = Progress::default();
    for page in pages {
        for cell in page.cells().filter(|cell| cell.exercise) {
            progress.exercises += 1;
            progress.done += usize::from(is_done(page, cell));
        }
    }
    progress
}

pub fn record_score(key: &str, share: Option<f64>) {
    if SHARES.read_untracked().get(key) != Some(&share) {
        SHARES.write().insert(key.to_owned(), share);
        saving::remember(
            &format!("{SCORE_MEMO_PREFIX}{key}"),
            format!(
                "{} {}",
                host::site_version(),
                share.map(|share| share.to_string()).unwrap_or_default()
            ),
        );
    }
}

pub fn record_visit(page: &Page) {
    LAST_PAGE.set(page.id.clone());
    saving::remember(LAST_PAGE_MEMO, page.id.clone());
}

/// Takes in a stored memo. A score from another version of the course is dropped.
pub fn recall(name: &str, text: &str) {
    if name == LAST_PAGE_MEMO {
        LAST_PAGE.set(text.to_owned());
    } else if let Some(key) = name.strip_prefix(SCORE_MEMO_PREFIX)
        && let Some(share) = text.strip_prefix(&host::site_version())
    {
        SHARES.write().insert(key.to_owned(), share.trim().parse().ok());
    }
}

/// Works out, in the background, the score of each started exercise that lacks one. A platform's
/// total needs the others too.
pub fn fill_in_scores() {
    let is_reported = host::scorm_student().is_some();
    for page in &course().book.pages {
        for cell in page.cells().filter(|cell| cell.exercise && cell.mode != Mode::Exam) {
            let work = work::of_cell(&page.id, &cell.id);
            if (is_reported || untrack(|| work.is_started()))
                && !SHARES.read_untracked().contains_key(&work.key)
            {
                Spec::new(&page.id, cell, &page.items).score_in_background();
            }
        }
    }
}

/// For when work has been replaced wholesale.
pub fn rescore_all() {
    for key in std::mem::take(&mut *SHARES.write()).keys() {
        saving::remember(&format!("{SCORE_MEMO_PREFIX}{key}"), String::new());
    }
    fill_in_scores();
}

/// Tells a learning platform the total over the exercises that show a score, whenever it changes.
pub fn report_to_platform() {
    let book = &course().book;
    let total = Memo::new(|_| {
        let is_scored = |page: &Page, cell: &Placement| {
            cell.mode != Mode::Exam && share(page, cell) != Some(None)
        };
        let possible = book.total(|page, cell| f64::from(u8::from(is_scored(page, cell))));
        let earned = book.total(|page, cell| share(page, cell).flatten().unwrap_or(0.0));
        (possible > 0.0).then(|| earned / possible)
    });
    Effect::new(move || {
        let Some(total) = total.get() else { return };
        let status = match book.pass_mark {
            Some(_) if passes(total, book.pass_mark) => "passed",
            None if passes(total, Some(100.0)) => "completed",
            _ => "incomplete",
        };
        host::scorm_report((total * 10_000.0).round() / 100.0, status);
    });
}

fn share(page: &Page, cell: &Placement) -> Option<Option<f64>> {
    SHARES.read().get(&work::of_cell(&page.id, &cell.id).key).copied()
}

/// An exercise that shows no score is done once it has an answer.
fn is_done(page: &Page, cell: &Placement) -> bool {
    match share(page, cell).flatten() {
        Some(share) => passes(share, cell.pass_mark.or(Some(100.0))),
        None => work::of_cell(&page.id, &cell.id).is_started(),
    }
}
