//! Each cell's work, with its undo history. Every change to work goes through here.

use crate::dom;
use crate::state::saving;
use edgebook_app_core::edit::{Edit, History};
use edgebook_app_core::record::saved_fields;
use edgebook_panel::{Work, is_view_state};
use leptos::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A pause in typing this long starts a new step to undo.
const TYPING_PAUSE_MS: f64 = 1000.0;

pub struct CellWork {
    /// `PAGE/CELL`. What isn't a cell has a `~` in its key, and scratch work starts with `_`.
    pub key: String,
    pub work: ArcRwSignal<Arc<Work>>,
    pub history: ArcRwSignal<History>,
    /// Counts the changes to saved text fields, such as a program.
    pub text_changes: ArcStoredValue<u32>,
    typing: ArcStoredValue<Typing>,
}

#[derive(Default)]
struct Typing {
    field: String,
    last_keystroke: f64,
    group: u32,
}

thread_local! {
    /// Entries are never removed, so undo outlasts a visit to another page.
    static CELLS: RefCell<BTreeMap<String, &'static CellWork>> = RefCell::default();
}

pub fn at(key: &str) -> &'static CellWork {
    let empty = || {
        &*Box::leak(Box::new(CellWork {
            key: key.to_owned(),
            work: ArcRwSignal::default(),
            history: ArcRwSignal::default(),
            text_changes: ArcStoredValue::default(),
            typing: ArcStoredValue::default(),
        }))
    };
    CELLS.with_borrow_mut(|cells| *cells.entry(key.to_owned()).or_insert_with(empty))
}

pub fn of_cell(page: &str, cell: &str) -> &'static CellWork {
    at(&format!("{page}/{cell}"))
}

/// Everything that has something to save.
pub fn all() -> Vec<&'static CellWork> {
    let cells: Vec<_> = CELLS.with_borrow(|cells| cells.values().copied().collect());
    cells.into_iter().filter(|cell| !is_view_state(&cell.key) && cell.is_started()).collect()
}

impl CellWork {
    pub fn text(&self, field: &str) -> Option<String> {
        self.work.with(|work| work.text(field).map(str::to_owned))
    }

    pub fn is_started(&self) -> bool {
        self.work.with(|work| saved_fields(work).next().is_some())
    }

    /// Applies edits as one step, or as part of the last one if that had the same group.
    pub fn edit(&'static self, mut edits: Vec<Edit>, group: Option<u32>) {
        if !self.work.with_untracked(|work| edits.iter().any(|edit| edit.changes(work))) {
            return;
        }
        self.work.with_untracked(|work| {
            edits.retain(|edit| matches!(edit, Edit::Splice { .. }) || edit.changes(work));
        });
        self.change(|history, work| history.apply(work, edits, group));
    }

    pub fn set(&'static self, fields: Work) {
        self.edit(Edit::overwrite(fields), None);
    }

    /// Sets a text field. Keystrokes in quick succession are undone together.
    pub fn type_text(&'static self, field: &str, text: String) {
        *self.text_changes.write_value() += u32::from(!is_view_state(field));
        self.edit(vec![Edit::text(field, text)], Some(self.typing_group(field)));
    }

    /// The undo group of a keystroke in a field.
    pub fn typing_group(&self, field: &str) -> u32 {
        let mut typing = self.typing.write_value();
        if typing.field != field || dom::now() - typing.last_keystroke > TYPING_PAUSE_MS {
            (typing.field, typing.group) = (field.to_owned(), dom::unique_number());
        }
        typing.last_keystroke = dom::now();
        typing.group
    }

    pub fn replace(&'static self, wanted: Work) {
        self.edit(self.work.with_untracked(|work| Edit::replace(work, wanted)), None);
    }

    /// Takes on work that is already stored, as a step that can be undone.
    pub fn adopt(&self, stored: Work) {
        let mut work = self.work.write();
        let edits = Edit::replace(&work, stored);
        self.history.write().apply(Arc::make_mut(&mut work), edits, None);
    }

    pub fn undo(&'static self) {
        self.change(History::undo);
    }

    pub fn redo(&'static self) {
        self.change(History::redo);
    }

    fn change(&'static self, act: impl FnOnce(&mut History, &mut Work) -> bool) {
        let must_save = act(&mut self.history.write(), Arc::make_mut(&mut self.work.write()));
        if must_save && !is_view_state(&self.key) {
            saving::save(self);
        }
    }
}
