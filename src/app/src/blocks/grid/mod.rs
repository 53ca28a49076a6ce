//! The spreadsheet-like grid. Only the rows in view exist, and one text box floats over the
//! active cell, so focus, the clipboard and a phone's keyboard never have to change hands.

mod keys;
mod model;
mod pointer;
mod rows;

use super::{Part, tone_class};
use crate::live::Live;
use crate::state::course::course;
use crate::widgets::{changing, inline};
use crate::{dom, host};
use edgebook_app_core::sheet::Position;
use edgebook_panel::{Column, Grid};
use leptos::prelude::*;
use model::{Model, ROW_HEIGHT, ROWS_IN_VIEW};

pub const MAX_PRINTED_ROWS: usize = 500;
/// Rows drawn beyond each end of the view, so that scrolling shows no gap.
const SPARE_ROWS: usize = 6;

pub fn view(grid: Part<Grid>, live: Live) -> AnyView {
    let model = Model::new(grid, live);
    let first_in_view = RwSignal::new(0_usize);
    let drawn = Memo::new(move |_| {
        if course().printing.get() {
            return (0..model.height.get().min(MAX_PRINTED_ROWS)).collect::<Vec<_>>();
        }
        let first = first_in_view.get();
        (first.saturating_sub(SPARE_ROWS)
            ..model.height.get().min(first + ROWS_IN_VIEW + SPARE_ROWS))
            .collect()
    });
    let on_scroll = move |event| {
        let first =
            event_target::<web_sys::Element>(&event).scroll_top().max(0) as usize / ROW_HEIGHT;
        first_in_view.try_maybe_update(|old| (std::mem::replace(old, first) != first, ()));
    };
    let on_drop = move |event: web_sys::DragEvent| {
        event.prevent_default();
        if let Some((command, transfer)) =
            grid.peek(|grid| grid.import_command.clone()).zip(event.data_transfer())
        {
            live.upload(command, host::dropped_files(&transfer));
        }
    };
    let label = grid.memo(|grid| grid.label.clone());
    let layout = grid.memo(column_layout);
    view! {
        <div
            class="grid"
            class:long={move || model.height.get() >= ROWS_IN_VIEW}
            class:editing=move || model.typing.read().is_some()
            style=move || layout.get()
            on:dragover=|event| event.prevent_default()
            on:drop=on_drop
        >
            <div class="grid-scroll" tabindex="-1" node_ref=model.scroller on:scroll=on_scroll>
                <div class="grid-canvas">
                    <div
                        role="grid"
                        id=model.id("grid")
                        aria-label=label
                        aria-multiselectable="true"
                        aria-rowcount=move || model.height.get() + 1
                        on:pointerdown=move |event| pointer::press(model, &event)
                        on:mousedown=|event| event.prevent_default()
                        on:pointerover=move |event| pointer::drag(model, &event)
                        on:click=move |event| pointer::click(model, &event)
                        on:dblclick=move |_| model.start_editing()
                    >
                        {header(model)}
                        <div role="rowgroup" class="grid-body" style:height=move || pixels(model.height.get())>
                            {rows::view(model, drawn)}
                        </div>
                    </div>
                    {text_box(model, label)}
                </div>
            </div>
            {completions(model)}
            {footer(model)}
        </div>
    }
    .into_any()
}

fn pixels(rows: usize) -> String {
    format!("{}px", rows * ROW_HEIGHT)
}

/// The CSS variables that line the header, the rows and the text box up.
fn column_layout(grid: &Grid) -> String {
    const NARROWEST_LETTERS: usize = 5;
    const DETAIL_LETTERS: usize = 12;
    const WIDEST_LETTERS: usize = 20;
    let letters = |text: &String| text.chars().count().min(WIDEST_LETTERS);
    let labels = grid
        .row_labels
        .iter()
        .map(letters)
        .max()
        .unwrap_or(grid.notes.len().max(10).ilog10() as usize + 1)
        + 3;
    let (mut tracks, mut total) = (format!("{labels}ch"), labels);
    for Column { name, detail, weight, suggestions } in &grid.columns {
        let weight = usize::from(*weight).max(1);
        let longest = suggestions.iter().chain([name]).map(letters).max().unwrap_or(0);
        let least = (longest + 1)
            .max(NARROWEST_LETTERS * weight.min(3))
            .max(letters(detail).min(DETAIL_LETTERS) * 3 / 4);
        tracks += &format!(" minmax(calc({least}ch + var(--padding)),{weight}fr)");
        total += least;
    }
    let feedback =
        if grid.notes.iter().any(|note| !note.text.is_empty()) || grid.row_labels.is_empty() {
            3.6
        } else {
            0.0
        };
    format!(
        "--tracks:{tracks};--notes:{feedback}fr;--labels:{labels}ch;--least:calc({}ch + {} * var(--padding));--row:{ROW_HEIGHT}px;--in-view:{ROWS_IN_VIEW}",
        total + 4,
        grid.columns.len()
    )
}

fn header(model: Model) -> AnyView {
    let names = model.grid.memo(|grid| {
        grid.columns
            .iter()
            .map(|column| (column.name.clone(), column.detail.clone()))
            .collect::<Vec<_>>()
    });
    let heading = |(name, detail): (String, String)| {
        let tip = detail.clone();
        view! { <div role="columnheader" data-tip=tip><span>{name}</span> <small>{detail}</small></div> }
    };
    view! {
        <div role="row" class="grid-row grid-head" aria-rowindex="1">
            <div role="columnheader"><span class="unseen">"Row"</span></div>
            {changing(move || names.get().into_iter().map(heading).collect_view())}
            <div role="columnheader"><span class="unseen">"Feedback"</span></div>
        </div>
    }
    .into_any()
}

fn text_box(model: Model, label: Memo<String>) -> AnyView {
    let active = Memo::new(move |_| model.selection.get().active);
    let name = move || {
        let Position { row, column } = active.get();
        let column =
            model.grid.with(|grid| grid.columns.get(column).map(|column| column.name.clone()));
        format!("{}: {}, row {}", label.get(), column.unwrap_or_default(), model.row_label(row))
    };
    let is_completing = move || !model.completions.read().is_empty();
    let points_at =
        move || model.highlighted.get().map(|index| model.id(&format!("completion-{index}")));
    view! {
        // At each keystroke a browser's autofill looks through the box's form, or else the whole page.
        <form
            class="grid-row grid-cursor"
            style:translate=move || format!("0 {}", pixels(active.get().row))
            on:submit=|event| event.prevent_default()
        >
            <input
                type="text"
                role="combobox"
                node_ref=model.input
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                enterkeyhint="next"
                aria-label=name
                aria-describedby=model.id("note")
                aria-controls=model.id("completions")
                aria-expanded=move || dom::aria(is_completing())
                aria-activedescendant=points_at
                style:grid-column=move || (active.get().column + 2).to_string()
                on:input=move |event| model.type_text(&event)
                on:keydown=move |event| keys::press(model, &event)
                on:focus=move |_| model.sync_text_box()
                on:blur=move |_| _ = model.typing.try_set(None)
                on:click=move |_| model.start_editing()
                on:copy=move |event| keys::copy(model, &event, false)
                on:cut=move |event| keys::copy(model, &event, true)
                on:paste=move |event| keys::paste(model, &event)
            />
        </form>
    }
    .into_any()
}

fn completions(model: Model) -> AnyView {
    let option = move |(index, text): (usize, String)| {
        view! {
            <li
                role="option"
                id=model.id(&format!("completion-{index}"))
                aria-selected=move || dom::aria(model.highlighted.get() == Some(index))
                on:mousedown=|event| event.prevent_default()
                on:click=move |_| {
                    model.highlighted.set(Some(index));
                    model.finish_editing();
                }
            >
                {text}
            </li>
        }
    };
    let place = move || {
        let offered = model.completions.read();
        let (input, scroller) = model
            .input
            .get_untracked()
            .zip(model.scroller.get_untracked())
            .filter(|_| !offered.is_empty())?;
        let (input, scroller) =
            (input.get_bounding_client_rect(), scroller.get_bounding_client_rect());
        Some(format!(
            "--x:{}px;top:{}px",
            input.left() - scroller.left(),
            input.bottom() - scroller.top()
        ))
    };
    view! {
        <ul
            class="completions"
            role="listbox"
            id=model.id("completions")
            aria-label="Completions"
            hidden=move || model.completions.read().is_empty()
            style=place
        >
            {changing(move || model.completions.get().into_iter().enumerate().map(option).collect_view())}
        </ul>
    }
    .into_any()
}

/// The selected row's feedback in full, and the row commands for those without a keyboard.
fn footer(model: Model) -> AnyView {
    let note = Memo::new(move |_| model.foremost_note());
    let count = move || match model.height.get() - 1 {
        0 => "Type in a cell, or paste from a spreadsheet".to_owned(),
        1 => "1 row".to_owned(),
        rows => format!("{rows} rows"),
    };
    let is_open = model.grid.memo(|grid| grid.row_labels.is_empty());
    let commands = move || {
        is_open.get().then(|| {
            view! {
                <div class="grid-commands">
                    <span>{count}</span>
                    <button class="quiet" on:click=move |_| model.insert_row()>"Insert row"</button>
                    <button class="quiet" on:click=move |_| model.remove_rows()>"Delete row"</button>
                </div>
            }
        })
    };
    view! {
        <span class="grid-exit" tabindex="-1"></span>
        {changing(commands)}
        <p id=model.id("note") class=move || format!("grid-note {}", tone_class(note.read().tone))>
            {changing(move || inline(note.get().text))}
        </p>
    }
    .into_any()
}
