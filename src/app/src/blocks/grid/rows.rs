//! One row of the grid.

use super::model::Model;
use super::pixels;
use crate::blocks::tone_class;
use crate::dom;
use crate::widgets::{changing, inline};
use edgebook_app_core::sheet::Position;
use edgebook_panel::Tone;
use leptos::prelude::*;

pub fn view(model: Model, row: usize) -> AnyView {
    let texts = Memo::new(move |_| {
        model.with_sheet(|sheet| {
            (0..sheet.columns.len())
                .map(|column| sheet.text(Position { row, column }).to_owned())
                .collect::<Vec<_>>()
        })
    });
    let note = Memo::new(move |_| model.note(row));
    let selected = Memo::new(move |_| {
        let selection = model.selection.get();
        selection.rows().contains(&row).then(|| selection.columns())
    });
    let label =
        Memo::new(
            move |_| if model.is_blank_row(row) { "+".to_owned() } else { model.row_label(row) },
        );
    let cells = move || {
        let (selected, note) = (selected.get(), note.read());
        let cell = |(column, text): (usize, String)| {
            let is_selected = selected.as_ref().is_some_and(|columns| columns.contains(&column));
            let is_flagged =
                note.column == Some(column) && matches!(note.tone, Tone::Bad | Tone::Warning);
            view! {
                <div role="gridcell" data-column=column class:flagged=is_flagged aria-selected=dom::aria(is_selected)>
                    {text}
                </div>
            }
        };
        texts.get().into_iter().enumerate().map(cell).collect_view()
    };
    let class = move || {
        let current = if selected.read().is_some() { "current" } else { "" };
        format!("grid-row {} {current}", tone_class(note.read().tone))
    };
    view! {
        <div role="row" class=class data-row=row aria-rowindex=row + 2 style:top=pixels(row)>
            <div role="rowheader">{label}</div>
            {changing(cells)}
            <div role="gridcell" class="row-note">{changing(move || inline(note.read().text.clone()))}</div>
        </div>
    }
    .into_any()
}
