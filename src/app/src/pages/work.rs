//! "Your work": backups, the learner's notebooks, and whatever is kept that no cell shows.

use super::lesson::NOTES_CELL;
use super::{heading, notebooks};
use crate::state::course::course;
use crate::state::saving::{self, UNREADABLE};
use crate::state::work::{self, CellWork};
use crate::state::{messages, progress};
use crate::widgets;
use crate::widgets::changing;
use edgebook_app_core::record::{Backup, saved_fields};
use edgebook_panel::{Field, File, Work};
use leptos::prelude::*;

pub fn view() -> AnyView {
    view! {
        <article class="page flow">
            {heading("This browser", "Your work")}
            <p class="lead">
                "Your work is saved in this browser as you type, and nowhere else. A backup is one file "
                "that holds all of it, to keep safe or to carry to another computer."
            </p>
            <div class="toolbar">
                <button class="primary" on:click=|_| saving::download_backup()>"Download a backup"</button>
                {widgets::file_picker("Restore a backup", ".json", restore)}
                <button on:click=|_| saving::offer_to_clear()>"Erase everything"</button>
            </div>
            {notebooks::list()}
            {changing(kept)}
        </article>
    }
    .into_any()
}

/// Cells that the backup doesn't mention keep their work.
fn restore(file: File) {
    let text = String::from_utf8_lossy(&file.bytes);
    let backup = match Backup::read(text.trim_start_matches('\u{feff}'), &course().book.id) {
        Ok(backup) => backup,
        Err(reason) => return messages::problem(reason),
    };
    let restored: Vec<_> =
        backup.cells.into_iter().map(|(key, work)| (work::at(&key), work)).collect();
    let current =
        |(cell, _): &(&'static CellWork, Work)| (*cell, Work::clone(&cell.work.read_untracked()));
    let before: Vec<_> = restored.iter().map(current).collect();
    let put = |cells: &[(&'static CellWork, Work)]| {
        cells.iter().for_each(|(cell, work)| cell.replace(work.clone()));
        progress::rescore_all();
    };
    put(&restored);
    messages::offer_undo("The backup is restored.".to_owned(), move || put(&before));
}

fn kept() -> Option<AnyView> {
    let mut entries = Vec::new();
    for cell in work::all().into_iter().filter(|cell| !is_shown(&cell.key)) {
        let (title, reason) = match cell.key.split_once('~').filter(|(_, time)| time.ends_with('Z'))
        {
            Some((key, time)) => {
                (key, format!("Another tab saved over this version, from {time}."))
            }
            None => (cell.key.as_str(), "The course no longer has this cell.".to_owned()),
        };
        entries.push(entry(title, reason, as_text(&cell.work.read())));
    }
    for (key, record) in UNREADABLE.get() {
        entries.push(entry(
            &key,
            format!("This record {}, so it is left as it is.", record.reason),
            record.text,
        ));
    }
    (!entries.is_empty()).then(|| {
        view! {
            <h2>"Kept for you"</h2>
            <p class="lead">"No page shows this work, but it is in every backup. Rows can be copied into a grid."</p>
            <div class="stack">{entries}</div>
        }
        .into_any()
    })
}

fn is_shown(key: &str) -> bool {
    let in_book = || {
        let (page, id) = key.split_once('/')?;
        let page = course().page(page)?;
        Some(id == NOTES_CELL || page.cells().any(|cell| cell.id == id))
    };
    key.starts_with('~') && !key.ends_with('Z') || in_book() == Some(true)
}

fn as_text(work: &Work) -> String {
    let field = |(name, field): (&String, &Field)| match field {
        Field::Text(text) => format!("{name}:\n{text}\n"),
        Field::Rows(rows) => {
            format!("{name}:\n{}", rows.iter().map(|row| row.join("\t") + "\n").collect::<String>())
        }
    };
    saved_fields(work).map(field).collect::<Vec<_>>().join("\n")
}

fn entry(title: &str, reason: String, content: String) -> AnyView {
    view! {
        <details class="details kept">
            <summary>{title.to_owned()}</summary>
            <div class="stack">
                <p>{reason}</p>
                <textarea readonly rows="6" aria-label=title.to_owned() prop:value=content></textarea>
            </div>
        </details>
    }
    .into_any()
}
