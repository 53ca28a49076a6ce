//! The grid's state, and what can be done to it. Its content is always read from the work, so a
//! panel that is a keystroke behind can never take a letter back.

use crate::blocks::Part;
use crate::dom;
use crate::live::Live;
use edgebook_app_core::edit::Edit;
use edgebook_app_core::sheet::{Position, Selection, Sheet, completions, obvious_completion};
use edgebook_panel::{Grid, RowNote, Tone};
use leptos::{html, prelude::*};
use wasm_bindgen::JsCast;

pub const ROW_HEIGHT: usize = 32;
pub const ROWS_IN_VIEW: usize = 14;

#[derive(Clone, Copy)]
pub struct Model {
    pub grid: Part<Grid>,
    pub live: Live,
    pub selection: RwSignal<Selection>,
    pub height: Memo<usize>,
    pub typing: RwSignal<Option<Typing>>,
    pub completions: Memo<Vec<String>>,
    pub highlighted: RwSignal<Option<usize>>,
    /// The column in which a run of Tabs began, to which Enter returns.
    pub home_column: StoredValue<Option<usize>>,
    pub is_dragging: StoredValue<bool>,
    /// The row that was last typed in.
    pub typed_row: RwSignal<Option<usize>>,
    pub input: NodeRef<html::Input>,
    pub scroller: NodeRef<html::Div>,
    number: u32,
}

/// An edit to the active cell that is under way.
#[derive(Clone, Copy, PartialEq)]
pub struct Typing {
    /// Its step in the undo history.
    group: u32,
    /// Whether left and right move the caret, as after F2, instead of leaving the cell.
    pub keeps_arrows: bool,
    pub has_changed: bool,
}

impl Model {
    pub fn new(grid: Part<Grid>, live: Live) -> Self {
        let (selection, typing) = (RwSignal::new(Selection::default()), RwSignal::new(None));
        let completions = Memo::new(move |_| {
            if typing.read().is_none() {
                return Vec::new();
            }
            let active = selection.get().active;
            with_sheet(grid, live, |sheet| {
                let column = sheet.columns.get(active.column);
                column.map_or_else(Vec::new, |column| {
                    completions(&column.suggestions, sheet.text(active))
                })
            })
        });
        let model = Self {
            grid,
            live,
            selection,
            height: Memo::new(move |_| with_sheet(grid, live, |sheet| sheet.height())),
            typing,
            completions,
            highlighted: RwSignal::new(None),
            home_column: StoredValue::new(None),
            is_dragging: StoredValue::new(false),
            typed_row: RwSignal::new(None),
            input: NodeRef::new(),
            scroller: NodeRef::new(),
            number: dom::unique_number(),
        };
        model.follow_the_work();
        model
    }

    /// Undo, commands and other tabs change the rows, and a click on a chart may select one.
    fn follow_the_work(self) {
        let width = self.grid.memo(|grid| grid.columns.len());
        Effect::new(move || {
            self.height.track();
            width.track();
            let Selection { active, corner } = self.selection.get_untracked();
            self.selection
                .set(Selection { active: self.clamp(active), corner: self.clamp(corner) });
        });
        let text = Memo::new(move |_| {
            self.with_sheet(|sheet| sheet.text(self.selection.get().active).to_owned())
        });
        Effect::new(move || {
            text.track();
            self.sync_text_box();
        });
        let field = self.selection_field();
        let chosen = Memo::new(move |_| self.live.work.work.read().parsed::<usize>(&field));
        Effect::new(move || {
            let active = self.selection.get_untracked().active;
            if let Some(row) = chosen.get().filter(|row| *row != active.row) {
                self.typing.set(None);
                self.selection.set(Selection::at(self.clamp(Position { row, ..active })));
                self.reveal(self.selection.get_untracked().active);
            }
        });
    }

    pub fn id(self, part: &str) -> String {
        format!("grid-{}-{part}", self.number)
    }

    pub fn with_sheet<R>(self, read: impl FnOnce(&Sheet) -> R) -> R {
        with_sheet(self.grid, self.live, read)
    }

    /// Follows all that a row shows.
    pub fn track(self) {
        self.with_sheet(|_| self.selection.track());
    }

    pub fn peek_sheet<R>(self, read: impl FnOnce(&Sheet) -> R) -> R {
        untrack(|| self.with_sheet(read))
    }

    pub fn note(self, row: usize) -> RowNote {
        let note = self.grid.with(|grid| grid.notes.get(row).cloned());
        note.filter(|_| !self.is_blank_row(row)).unwrap_or_default()
    }

    /// The selected row's note. Enter leaves a row as its verdict arrives, so a row just typed
    /// that needs a look speaks instead.
    pub fn foremost_note(self) -> RowNote {
        let row = self.selection.get().active.row;
        let left = self.typed_row.get().filter(|typed| typed + 1 == row);
        match left.map(|left| (left, self.note(left))) {
            Some((left, note)) if matches!(note.tone, Tone::Bad | Tone::Warning | Tone::Accent) => {
                RowNote { text: format!("Row {}: {}", self.row_label(left), note.text), ..note }
            }
            _ => self.note(row),
        }
    }

    pub fn is_blank_row(self, row: usize) -> bool {
        row + 1 == self.height.get() && self.grid.with(|grid| grid.row_labels.is_empty())
    }

    pub fn row_label(self, row: usize) -> String {
        self.grid
            .with(|grid| grid.row_labels.get(row).cloned())
            .unwrap_or_else(|| (row + 1).to_string())
    }

    pub fn last(self) -> Position {
        self.peek_sheet(|sheet| Position {
            row: sheet.height() - 1,
            column: sheet.columns.len().saturating_sub(1),
        })
    }

    pub fn clamp(self, position: Position) -> Position {
        let last = self.last();
        Position { row: position.row.min(last.row), column: position.column.min(last.column) }
    }

    pub fn select(self, selection: Selection) {
        self.finish_editing();
        let selection = Selection {
            active: self.clamp(selection.active),
            corner: self.clamp(selection.corner),
        };
        self.selection.set(selection);
        self.live.work.edit(vec![self.selection_edit()], None);
        self.sync_text_box();
    }

    pub fn focus(self) {
        self.input.get_untracked().iter().for_each(|input| dom::focus(input));
    }

    /// Scrolls a cell into view, once any new rows have been laid out.
    pub fn reveal(self, position: Position) {
        request_animation_frame(move || {
            let Some(scroller) = self.scroller.try_get_untracked().flatten() else { return };
            let header = dom::select_all(&scroller, ".grid-head > *");
            let header_height = header.first().map_or(0, web_sys::Element::client_height);
            let (top, height) = ((position.row * ROW_HEIGHT) as i32, ROW_HEIGHT as i32);
            let lowest = top + height + header_height - scroller.client_height();
            scroller.set_scroll_top(scroller.scroll_top().max(lowest).min(top));
            let input =
                self.input.get_untracked().filter(|input| input.matches(":focus") == Ok(true));
            if !self.selection.get_untracked().is_range() {
                input.iter().for_each(|input| dom::scroll_into_view(input));
            }
        });
    }

    /// Applies an edit to the rows, which the first time means taking on the starter's.
    pub fn edit(self, group: Option<u32>, edit: impl FnOnce(&Sheet) -> Edit) {
        let edit = self.peek_sheet(edit);
        let mut edits = vec![self.selection_edit()];
        if self.live.work.work.read_untracked().rows(edit.field()).is_none() {
            let value = Some(self.grid.peek(|grid| grid.starter.clone().into()));
            edits.push(Edit::Set { field: edit.field().to_owned(), value });
        }
        edits.push(edit);
        self.live.work.edit(edits, group);
    }

    /// Between edits the box holds the cell's text, all selected, so that typing replaces it.
    pub fn sync_text_box(self) {
        let Some(input) = self.input.get_untracked() else { return };
        let text =
            self.peek_sheet(|sheet| sheet.text(self.selection.get_untracked().active).to_owned());
        if input.value() != text {
            input.set_value(&text);
        }
        if self.typing.read_untracked().is_none() && input.matches(":focus") == Ok(true) {
            input.select();
        }
    }

    pub fn start_editing(self) {
        let Some(input) = self.input.get_untracked() else { return };
        if self.typing.read_untracked().is_none() {
            let end = input.value().encode_utf16().count() as u32;
            _ = input.set_selection_range(end, end);
            self.highlighted.set(None);
        }
        self.typing.set(Some(Typing { keeps_arrows: true, ..self.current_typing() }));
    }

    pub fn type_text(self, event: &web_sys::Event) {
        let (text, active) = (event_target_value(event), self.selection.get_untracked().active);
        if self.typing.read_untracked().is_none() {
            self.selection.set(Selection::at(active));
            self.reveal(active);
        }
        self.write_active_cell(text.clone());
        let is_deleting = event
            .dyn_ref::<web_sys::InputEvent>()
            .is_some_and(|event| event.input_type().starts_with("delete"));
        self.highlighted.set(
            obvious_completion(&self.completions.read_untracked(), &text).filter(|_| !is_deleting),
        );
    }

    /// Takes the highlighted completion, if there is one.
    pub fn finish_editing(self) {
        if self.typing.read_untracked().is_none() {
            return;
        }
        let chosen = self
            .highlighted
            .get_untracked()
            .and_then(|index| self.completions.read_untracked().get(index).cloned());
        chosen.into_iter().for_each(|text| self.write_active_cell(text));
        self.stop_editing();
    }

    pub fn stop_editing(self) {
        self.typing.set(None);
        self.highlighted.set(None);
        self.sync_text_box();
    }

    pub fn insert_row(self) {
        self.edit(None, |sheet| sheet.insert_row(self.selection.get_untracked().origin().row));
        self.focus();
    }

    pub fn remove_rows(self) {
        let selection = self.selection.get_untracked();
        self.edit(None, |sheet| sheet.remove_rows(selection));
        self.select(Selection::at(selection.origin()));
    }

    fn write_active_cell(self, text: String) {
        let typing = Typing { has_changed: true, ..self.current_typing() };
        self.typing.set(Some(typing));
        let active = self.selection.get_untracked().active;
        self.typed_row.set(Some(active.row));
        self.edit(Some(typing.group), |sheet| sheet.write(active, &[vec![text]]));
    }

    fn current_typing(self) -> Typing {
        let new =
            || Typing { group: dom::unique_number(), keeps_arrows: false, has_changed: false };
        self.typing.get_untracked().unwrap_or_else(new)
    }

    fn selection_field(self) -> String {
        self.grid.peek(|grid| Grid::selection_field(&grid.field))
    }

    fn selection_edit(self) -> Edit {
        Edit::text(&self.selection_field(), self.selection.get_untracked().active.row.to_string())
    }
}

fn with_sheet<R>(grid: Part<Grid>, live: Live, read: impl FnOnce(&Sheet) -> R) -> R {
    let work = live.work.work.read();
    grid.with(|Grid { field, columns, starter, row_labels, .. }| {
        let fixed_rows = (!row_labels.is_empty()).then_some(row_labels.len());
        read(&Sheet { field, rows: work.rows(field).unwrap_or(starter), columns, fixed_rows })
    })
}
