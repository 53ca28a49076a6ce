//! Selecting cells with a mouse or a finger. A finger selects by tapping, so that it can still scroll.

use super::model::Model;
use crate::dom;
use edgebook_app_core::sheet::{Position, Selection};
use leptos::prelude::*;
use web_sys::{MouseEvent, PointerEvent};

pub fn press(model: Model, event: &PointerEvent) {
    let is_mouse = event.pointer_type() == "mouse" && event.button() == 0;
    model.is_dragging.set_value(is_mouse);
    if is_mouse {
        select(model, event, event.shift_key());
    }
}

pub fn drag(model: Model, event: &PointerEvent) {
    if event.buttons() != 1 {
        model.is_dragging.set_value(false);
    } else if model.is_dragging.get_value() {
        select(model, event, true);
    }
}

pub fn click(model: Model, event: &MouseEvent) {
    if !model.is_dragging.get_value() {
        select(model, event, false);
    }
}

/// A row's label selects the whole row, and its feedback the cell that it is about.
fn select(model: Model, event: &MouseEvent, extend: bool) {
    let number =
        |name: &str| dom::closest(event, &format!("[{name}]"))?.get_attribute(name)?.parse().ok();
    let Some(row) = number("data-row") else { return };
    let last = model.last().column;
    let (first, end) = match number("data-column") {
        Some(column) => (column, column),
        None if dom::closest(event, "[role=rowheader]").is_some() => (0, last),
        None => [untrack(|| model.note(row)).column.unwrap_or(last); 2].into(),
    };
    let active = if extend {
        model.selection.get_untracked().active
    } else {
        Position { row, column: first }
    };
    model.home_column.set_value(None);
    model.select(Selection { active, corner: Position { row, column: end } });
    model.focus();
}
