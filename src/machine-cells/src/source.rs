//! Where a cell gets its machine: its own settings, a course file, or the cell that it reads.

use crate::{editing, machine, repair};
use edgebook_machines::coverage::{Criterion, Obligations};
use edgebook_machines::formats::{self, Model};
use edgebook_machines::{Machine, Result};
use edgebook_panel::{Block, Cell, CellError, Context, Panel, Tone};
use std::cell::RefCell;
use std::rc::Rc;

/// How many lists of obligations are kept between runs.
const CACHED: usize = 24;

/// The text that a cell's `machine` or `file` setting gives.
pub fn text<'a>(context: &Context<'a>, cell: &'a Cell) -> std::result::Result<&'a str, CellError> {
    let setting = |name| cell.settings.get(name).and_then(|value| value.as_str());
    match (setting("machine"), setting("file")) {
        (Some(text), None) => Ok(text),
        (None, Some(path)) => context.file(path),
        _ => Err(CellError(
            "give one of `machine` (its text), `file` and `of` (a machine cell)".to_owned(),
        )),
    }
}

/// The machine that the settings give. A mistake in it is the author's.
pub fn authored(context: &Context, cell: &Cell) -> std::result::Result<Model, CellError> {
    let place = if cell.settings.contains_key("file") { "file" } else { "machine" };
    formats::read(text(context, cell)?).map_err(|error| CellError(format!("in `{place}`, {error}")))
}

/// The cell whose machine this one works on, if it isn't its own.
pub fn linked<'a>(context: &Context<'a>) -> Option<&'a Cell> {
    let kinds = [machine::KIND.name, repair::KIND.name];
    context.linked.iter().find(|cell| kinds.contains(&cell.kind.as_str()))
}

/// The inner error is the learner's, made in the linked cell.
pub fn current(context: &Context) -> std::result::Result<Result<Model>, CellError> {
    match linked(context) {
        Some(cell) if cell.kind == repair::KIND.name || machine::is_editable(cell) => {
            Ok(editing::model(&cell.work, text(context, cell)?))
        }
        cell => authored(context, cell.unwrap_or(context.cell)).map(Ok),
    }
}

/// Runs `show` on the current machine, or says why there is none.
pub fn with_model(
    context: &Context,
    show: impl FnOnce(&Model) -> std::result::Result<Panel, CellError>,
) -> std::result::Result<Panel, CellError> {
    match current(context)? {
        Ok(model) => show(&model),
        Err(error) => Ok(waiting(&error)),
    }
}

/// A machine that a method can't use is the learner's to mend, unless the author wrote it.
pub fn unusable(
    context: &Context,
    error: edgebook_machines::MachineError,
) -> std::result::Result<Panel, CellError> {
    match linked(context) {
        Some(_) => Ok(waiting(&error)),
        None => Err(error.into()),
    }
}

fn waiting(error: &edgebook_machines::MachineError) -> Panel {
    let text = format!("Mend the machine above first. {}", crate::widgets::sentence(error));
    Panel::new(vec![Block::Note(Tone::Warning, text)])
}

/// Lists of faults are long and slow to judge, and rarely change while tests are typed.
pub fn obligations(
    machine: &Machine,
    criterion: Criterion,
    see_states: bool,
) -> Result<Rc<Obligations>> {
    type Entry = (Criterion, bool, Machine, Rc<Obligations>);
    thread_local!(static CACHE: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) });
    CACHE.with_borrow_mut(|cache| {
        let is_same =
            |entry: &&Entry| (entry.0, entry.1, &entry.2) == (criterion, see_states, machine);
        if let Some(entry) = cache.iter().find(is_same) {
            return Ok(Rc::clone(&entry.3));
        }
        let obligations = Rc::new(Obligations::observing(machine, criterion, see_states)?);
        cache.insert(0, (criterion, see_states, machine.clone(), Rc::clone(&obligations)));
        let mut room = 2 * edgebook_machines::faults::MAX_FAULTS as usize;
        cache.truncate(CACHED);
        cache.retain(|entry| room.checked_sub(entry.3.all.len()).map(|left| room = left).is_some());
        Ok(obligations)
    })
}
