//! Keeps work in the browser's database: after every edit, and never over work that this tab
//! hasn't seen or can't read.

use crate::state::course::course;
use crate::state::work::{self, CellWork};
use crate::state::{messages, progress};
use crate::{dom, host};
use edgebook_app_core::record::{Backup, read_record, without_view_state, write_record};
use leptos::prelude::*;
use serde::Deserialize;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;
use wasm_bindgen::{JsValue, closure::Closure};
use wasm_bindgen_futures::spawn_local;

const WORK_PREFIX: &str = "work:";
/// Scores and the like, which can be worked out again, so that the last write simply wins.
const MEMO_PREFIX: &str = "memo:";
/// Added to a record's key to step aside from one that can't be read.
const BESIDE: char = '+';

#[derive(Clone, Default, PartialEq)]
pub enum Status {
    #[default]
    Saved,
    Saving,
    /// Why work isn't being saved.
    Failing(String),
}

#[derive(Clone, PartialEq)]
pub struct Unreadable {
    pub text: String,
    /// Completes "This record ...".
    pub reason: &'static str,
}

pub static STATUS: LazyLock<ArcRwSignal<Status>> = LazyLock::new(ArcRwSignal::default);
pub static UNREADABLE: LazyLock<ArcRwSignal<BTreeMap<String, Unreadable>>> =
    LazyLock::new(ArcRwSignal::default);

#[derive(Deserialize)]
struct Stored {
    key: String,
    revision: f64,
    text: String,
}

#[derive(Default)]
struct Ledger {
    /// The revision that this tab last saw, by record.
    seen: BTreeMap<String, f64>,
    /// The cells whose work is newer than what is stored.
    unsaved: BTreeSet<String>,
    /// The cell whose work is on its way.
    writing: Option<String>,
    flushing: bool,
}

thread_local! {
    static LEDGER: RefCell<Ledger> = RefCell::default();
}

pub async fn load() {
    let on_change = Closure::<dyn Fn(JsValue)>::new(|stored| {
        serde_wasm_bindgen::from_value(stored)
            .into_iter()
            .for_each(|stored| receive(stored, false));
    });
    let on_lost = Closure::<dyn Fn()>::new(|| {
        let keys: Vec<_> = untrack(work::all).iter().map(|cell| cell.key.clone()).collect();
        LEDGER.with_borrow_mut(|ledger| ledger.unsaved.extend(keys));
        STATUS.set(Status::Failing("the browser has erased its storage".to_owned()));
    });
    match host::open_storage(&database_name(), on_change.into_js_value(), on_lost.into_js_value())
        .await
    {
        Ok(records) => {
            let records: Vec<Stored> = serde_wasm_bindgen::from_value(records).unwrap_or_default();
            records.into_iter().for_each(|stored| receive(stored, true));
        }
        Err(error) => STATUS.set(failure(&error)),
    }
}

pub fn save(cell: &CellWork) {
    LEDGER.with_borrow_mut(|ledger| ledger.unsaved.insert(cell.key.clone()));
    flush();
}

/// Writes whatever is unsaved.
pub fn flush() {
    if LEDGER.with_borrow_mut(|ledger| std::mem::replace(&mut ledger.flushing, true)) {
        return;
    }
    if STATUS.get_untracked() == Status::Saved {
        STATUS.set(Status::Saving);
    }
    spawn_local(async {
        let mut status = Status::Saved;
        while let Some(key) = LEDGER.with_borrow_mut(Ledger::take_next) {
            if let Err(error) = write(work::at(&key)).await {
                LEDGER.with_borrow_mut(|ledger| ledger.unsaved.insert(key));
                status = failure(&error);
                break;
            }
        }
        LEDGER.with_borrow_mut(|ledger| (ledger.flushing, ledger.writing) = (false, None));
        STATUS.set(status);
    });
}

pub fn has_unsaved_work() -> bool {
    LEDGER.with_borrow(|ledger| !ledger.unsaved.is_empty())
}

pub fn remember(name: &str, text: String) {
    let key = format!("{MEMO_PREFIX}{name}");
    spawn_local(async move { _ = host::write_record(&key, &text, f64::INFINITY).await });
}

pub fn download_backup() {
    let mut backup = Backup::new(&course().book.id);
    for cell in untrack(work::all) {
        backup.cells.insert(cell.key.clone(), without_view_state(&cell.work.read_untracked()));
    }
    let unreadable = UNREADABLE.get_untracked().into_iter();
    backup.unreadable = unreadable.map(|(key, record)| (key, record.text)).collect();
    let name = format!("{}-backup-{}.json", course().book.id, &dom::timestamp()[..10]);
    dom::download(&name, backup.write().as_bytes());
}

/// Erases everything that the browser holds for this course, if the learner agrees.
pub fn offer_to_clear() {
    let question = "Erase all work on this course from this browser? This can't be undone, so \
                    first check that your file has downloaded.";
    if window().confirm_with_message(question).unwrap_or(false) {
        LEDGER.with_borrow_mut(|ledger| ledger.unsaved.clear());
        spawn_local(async {
            if let Err(error) = host::clear_storage().await {
                messages::problem(format!("Nothing was erased: {}", dom::describe(&error)));
            }
        });
    }
}

impl Ledger {
    fn take_next(&mut self) -> Option<String> {
        self.writing = self.unsaved.pop_first();
        self.writing.clone()
    }
}

async fn write(cell: &'static CellWork) -> Result<(), JsValue> {
    let mut key = format!("{WORK_PREFIX}{}", cell.key);
    while UNREADABLE.read_untracked().contains_key(&key) {
        key.push(BESIDE);
    }
    let text = write_record(&cell.work.read_untracked());
    let seen = LEDGER.with_borrow(|ledger| ledger.seen.get(&key).copied()).unwrap_or(0.0);
    let stored: Stored =
        serde_wasm_bindgen::from_value(host::write_record(&key, &text, seen).await?)?;
    LEDGER.with_borrow_mut(|ledger| ledger.seen.insert(key, stored.revision));
    if stored.text != text {
        give_way(cell, stored);
    }
    Ok(())
}

/// Another tab saved this cell first. Its work stays, and this tab's is kept as a copy.
fn give_way(cell: &'static CellWork, stored: Stored) {
    let Some(theirs) = readable(stored) else { return save(cell) };
    let ours = without_view_state(&cell.work.read_untracked());
    work::at(&format!("{}~{}", cell.key, dom::timestamp())).replace(ours);
    cell.adopt(theirs);
    messages::problem(
        "Another tab changed this first. Your version is kept under “Your work”.".into(),
    );
}

fn receive(stored: Stored, at_start: bool) {
    if let Some(name) = stored.key.strip_prefix(MEMO_PREFIX) {
        return progress::recall(name, &stored.text);
    }
    let cell = work::at(stored.key.trim_start_matches(WORK_PREFIX).trim_end_matches(BESIDE));
    let is_news = LEDGER.with_borrow_mut(|ledger| {
        let is_ahead =
            ledger.unsaved.contains(&cell.key) || ledger.writing.as_ref() == Some(&cell.key);
        let is_newer = ledger.seen.get(&stored.key).is_none_or(|seen| stored.revision > *seen);
        (is_newer && !is_ahead)
            .then(|| ledger.seen.insert(stored.key.clone(), stored.revision))
            .is_some()
    });
    match is_news.then(|| readable(stored)).flatten() {
        Some(work) if at_start => cell.work.set(work.into()),
        Some(work) => cell.adopt(work),
        None => {}
    }
}

/// The record's work. One that can't be read is listed, and from then on left alone.
fn readable(Stored { key, text, .. }: Stored) -> Option<edgebook_panel::Work> {
    let work = read_record(&text);
    work.map_err(|reason| UNREADABLE.write().insert(key, Unreadable { text, reason })).ok()
}

fn failure(error: &JsValue) -> Status {
    let is_full = dom::describe(error).contains("QuotaExceeded");
    let reason =
        if is_full { "the browser's storage is full" } else { "the browser's storage is blocked" };
    Status::Failing(reason.to_owned())
}

/// Courses are kept apart by id and by folder. A file that is saved again, and a package that a
/// platform republishes, change their folder but should keep their work.
fn database_name() -> String {
    let id = &course().book.id;
    let path = location().pathname().unwrap_or_default();
    match host::scorm_student() {
        Some(student) => format!("edgebook {id} student {student}"),
        None if course().link.is_some() => format!("edgebook {id} link"),
        None if location().protocol().is_ok_and(|protocol| protocol == "file:") => {
            format!("edgebook {id} file")
        }
        None => format!("edgebook {id} {}", path.trim_end_matches("index.html")),
    }
}
