//! The grid's keyboard and clipboard.

use super::model::{Model, ROWS_IN_VIEW, Typing};
use crate::dom;
use crate::state::messages;
use edgebook_app_core::sheet::{MAX_ROWS, Position, Selection, clipboard_block};
use edgebook_panel::{Command, File};
use leptos::prelude::*;
use web_sys::{ClipboardEvent, KeyboardEvent};

pub fn press(model: Model, event: &KeyboardEvent) {
    if event.is_composing() {
        return;
    }
    let typing = model.typing.get_untracked();
    let is_handled = typing.is_some_and(|typing| while_typing(model, event, typing))
        || leave_cell(model, event)
        || typing.is_none_or(|typing| !typing.keeps_arrows && event.key().starts_with("Arrow"))
            && navigate(model, event)
        || typing.is_none() && change(model, event);
    if is_handled {
        event.prevent_default();
    }
}

fn while_typing(model: Model, event: &KeyboardEvent, typing: Typing) -> bool {
    let offered = model.completions.read_untracked().len();
    let highlighted = model.highlighted.get_untracked();
    match event.key().as_str() {
        "Escape" => {
            if typing.has_changed {
                model.live.work.undo();
            }
            model.stop_editing();
        }
        "ArrowDown" if offered > 1 || offered == 1 && highlighted.is_none() => {
            model.highlighted.set(Some(highlighted.map_or(0, |at| (at + 1) % offered)));
        }
        "ArrowUp" if offered > 1 => {
            model.highlighted.set(Some((highlighted.unwrap_or(0) + offered - 1) % offered));
        }
        "ArrowDown" | "ArrowUp" => return navigate(model, event),
        // The cell as a whole takes it from here, so that one edit is one step.
        "z" | "Z" | "y" if dom::is_command(event) => {
            model.stop_editing();
            return false;
        }
        _ => return false,
    }
    true
}

/// Tab and Enter. Tab leaves the grid from its ends and from the untouched blank row.
fn leave_cell(model: Model, event: &KeyboardEvent) -> bool {
    let Position { row, column } = model.selection.get_untracked().active;
    let last = model.last();
    let is_blank = untrack(|| model.is_blank_row(row));
    let mut home = model.home_column.get_value();
    let (row, column) = match (event.key().as_str(), event.shift_key()) {
        _ if dom::is_command(event) => return false,
        ("Enter", false) => (row + 1, home.take().unwrap_or(column)),
        ("Enter", true) => (row.saturating_sub(1), column),
        ("Tab", false) if column < last.column && !is_blank => {
            home = home.or(Some(column));
            (row, column + 1)
        }
        ("Tab", false) if row < last.row => {
            home = None;
            (row + 1, 0)
        }
        ("Tab", true) if column > 0 => (row, column - 1),
        ("Tab", true) if row > 0 => (row - 1, last.column),
        ("Tab", _) => {
            model.finish_editing();
            return false;
        }
        _ => return false,
    };
    model.home_column.set_value(home);
    model.select(Selection::at(Position { row, column }));
    model.reveal(model.selection.get_untracked().active);
    true
}

fn navigate(model: Model, event: &KeyboardEvent) -> bool {
    let selection = model.selection.get_untracked();
    let Position { row, column } =
        if event.shift_key() { selection.corner } else { selection.active };
    let far = dom::is_command(event);
    let (step, last) = (if far { MAX_ROWS } else { 1 }, model.last());
    let (row, column) = match event.key().as_str() {
        "ArrowDown" if event.alt_key() => {
            model.start_editing();
            return true;
        }
        "ArrowUp" => (row.saturating_sub(step), column),
        "ArrowDown" => (row + step, column),
        "ArrowLeft" => (row, column.saturating_sub(step)),
        "ArrowRight" => (row, column + step),
        "PageUp" => (row.saturating_sub(ROWS_IN_VIEW - 1), column),
        "PageDown" => (row + ROWS_IN_VIEW - 1, column),
        "Home" => (if far { 0 } else { row }, 0),
        "End" => (if far { last.row } else { row }, last.column),
        _ => return false,
    };
    let corner = model.clamp(Position { row, column });
    model.home_column.set_value(None);
    model.select(if event.shift_key() {
        Selection { corner, ..selection }
    } else {
        Selection::at(corner)
    });
    model.reveal(corner);
    true
}

fn change(model: Model, event: &KeyboardEvent) -> bool {
    let selection = model.selection.get_untracked();
    let (origin, last) = (selection.origin(), model.last());
    let is_open = model.peek_sheet(|sheet| sheet.fixed_rows.is_none());
    match (event.key().as_str(), dom::is_command(event)) {
        ("F2", _) => model.start_editing(),
        ("Escape", _) => leave_grid(event),
        ("Delete" | "Backspace", true) if is_open => model.remove_rows(),
        ("Delete" | "Backspace", _) => clear(model),
        ("Enter", true) if is_open => model.insert_row(),
        ("a", true) => model.select(Selection { active: Position::default(), corner: last }),
        (" ", false) if event.shift_key() => model.select(Selection {
            active: Position { column: 0, ..selection.active },
            corner: Position { column: last.column, ..selection.corner },
        }),
        ("d", true) => model.edit(None, |sheet| {
            sheet.fill(selection, |column| sheet.text(Position { column, ..origin }).to_owned())
        }),
        _ => return false,
    }
    true
}

/// Puts focus just past the cells, so that Tab goes on from there.
fn leave_grid(event: &KeyboardEvent) {
    let grid = dom::closest(event, ".grid");
    grid.iter()
        .flat_map(|grid| dom::select_all(grid, ".grid-exit"))
        .for_each(|exit| dom::focus(&exit));
}

fn clear(model: Model) {
    let selection = model.selection.get_untracked();
    let height = model.last().row;
    model.edit(None, |sheet| sheet.clear(selection));
    if model.last().row != height {
        model.select(Selection::at(selection.origin()));
    }
}

pub fn copy(model: Model, event: &ClipboardEvent, cut: bool) {
    let Some(clipboard) =
        event.clipboard_data().filter(|_| model.typing.read_untracked().is_none())
    else {
        return;
    };
    event.prevent_default();
    let text = model.peek_sheet(|sheet| sheet.copy(model.selection.get_untracked()));
    if clipboard.set_data("text/plain", &text).is_ok() && cut {
        clear(model);
    }
}

pub fn paste(model: Model, event: &ClipboardEvent) {
    let text = event
        .clipboard_data()
        .and_then(|clipboard| clipboard.get_data("text/plain").ok())
        .unwrap_or_default();
    let block = clipboard_block(&text);
    let is_one_cell = block.len() == 1 && block[0].len() == 1;
    if block.is_empty() || is_one_cell && model.typing.read_untracked().is_some() {
        return;
    }
    event.prevent_default();
    model.stop_editing();
    let selection = model.selection.get_untracked();
    let origin = selection.origin();
    let importer = model.grid.peek(|grid| grid.import_command.clone());
    if let Some(name) =
        importer.filter(|_| model.peek_sheet(|sheet| sheet.needs_import(origin, &block)))
    {
        let uploads = vec![File { name: "pasted.txt".to_owned(), bytes: text.into_bytes() }];
        model.live.command(Command { name, uploads });
    } else if origin.row + block.len() > MAX_ROWS {
        messages::problem(format!("A grid holds at most {MAX_ROWS} rows, so nothing was pasted."));
    } else if is_one_cell && selection.is_range() {
        model.edit(None, |sheet| sheet.fill(selection, |_| block[0][0].clone()));
    } else {
        model.edit(None, |sheet| sheet.write(origin, &block));
        let corner = Position {
            row: origin.row + block.len() - 1,
            column: origin.column + block[0].len() - 1,
        };
        if model.clamp(corner) != corner {
            messages::tell("Part of what you pasted didn't fit, and was left out.".to_owned());
        }
        model.select(Selection { active: origin, corner });
    }
}
