//! The grid's rows. One effect works out what all those in view show, so a keystroke touches only
//! the cells that it changes.

use super::model::Model;
use super::pixels;
use crate::blocks::tone_class;
use crate::dom;
use crate::widgets::{changing, inline, list};
use edgebook_app_core::sheet::{Position, Sheet};
use edgebook_panel::{RowNote, Tone};
use leptos::prelude::*;
use std::ops::RangeInclusive;

#[derive(Clone, PartialEq)]
struct Row {
    label: String,
    texts: Vec<String>,
    note: RowNote,
    selected: Option<RangeInclusive<usize>>,
}

pub fn view(model: Model, drawn: Memo<Vec<usize>>) -> AnyView {
    let shown = StoredValue::new(Vec::<(usize, ArcRwSignal<Row>)>::new());
    let current = move |row| untrack(|| Row::of(model, row));
    Effect::new(move || {
        let drawn = drawn.get();
        model.track();
        shown.write_value().retain(|(row, _)| drawn.contains(row));
        for (row, signal) in shown.read_value().iter() {
            let now = current(*row);
            if *signal.read_untracked() != now {
                signal.set(now);
            }
        }
    });
    list(
        move || drawn.get(),
        move |row| {
            let signal = ArcRwSignal::new(current(row));
            shown.write_value().push((row, signal.clone()));
            row_view(row, signal.into())
        },
    )
}

impl Row {
    fn of(model: Model, row: usize) -> Self {
        let selection = model.selection.get();
        let texts = |sheet: &Sheet| {
            (0..sheet.columns.len())
                .map(|column| sheet.text(Position { row, column }).to_owned())
                .collect()
        };
        Self {
            label: if model.is_blank_row(row) { "+".to_owned() } else { model.row_label(row) },
            texts: model.with_sheet(texts),
            note: model.note(row),
            selected: selection.rows().contains(&row).then(|| selection.columns()),
        }
    }
}

fn row_view(index: usize, row: RwSignal<Row>) -> AnyView {
    let cell = move |column: usize| {
        let is_selected =
            move || row.read().selected.as_ref().is_some_and(|columns| columns.contains(&column));
        let is_flagged = move || {
            let note = &row.read().note;
            note.column == Some(column) && matches!(note.tone, Tone::Bad | Tone::Warning)
        };
        view! {
            <div role="gridcell" data-column=column class:flagged=is_flagged aria-selected=move || dom::aria(is_selected())>
                {changing(move || row.read().texts.get(column).cloned().unwrap_or_default())}
            </div>
        }
        .into_any()
    };
    let class = move || {
        let row = row.read();
        format!(
            "grid-row {} {}",
            tone_class(row.note.tone),
            if row.selected.is_some() { "current" } else { "" }
        )
    };
    let width = Memo::new(move |_| row.read().texts.len());
    view! {
        <div role="row" class=class data-row=index aria-rowindex=index + 2 style:top=pixels(index)>
            <div role="rowheader">{changing(move || row.read().label.clone())}</div>
            {list(move || (0..width.get()).collect(), cell)}
            <div role="gridcell" class="row-note">{changing(move || inline(row.read().note.text.clone()))}</div>
        </div>
    }
    .into_any()
}
