//! The `machine` cell: a machine to look at, step through, analyse and perhaps edit.

use crate::diagram::{self, Marks};
use crate::views::{self, View};
use crate::widgets::note;
use crate::{editing, source};
use edgebook_panel::{Block, Cell, CellError, CellKind, Context, Mode, Panel, Tone};
use serde::Deserialize;

pub const KIND: CellKind = CellKind {
    name: "machine",
    summary: "A state machine or statechart to draw, step through and analyse",
    template: r#"editable = true
machine = """
Locked -> Open : coin / unlock
Locked -> Locked : push / alarm
Open -> Open : coin / refund
Open -> Locked : push / lock
""""#,
    run,
    command: Some(|context, command| editing::command(&context.cell.id, model(context)?, command)),
    solve: None,
    secrets: &[],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[expect(dead_code, reason = "`source` and `is_editable` read these")]
struct Settings {
    machine: Option<String>,
    file: Option<String>,
    editable: Option<bool>,
    views: Option<Vec<View>>,
}

pub fn is_editable(cell: &Cell) -> bool {
    cell.settings.get("editable").and_then(|value| value.as_bool()).unwrap_or(false)
}

fn model(
    context: &Context,
) -> Result<edgebook_machines::Result<edgebook_machines::formats::Model>, CellError> {
    if is_editable(context.cell) {
        return Ok(editing::model(context.work(), source::text(context, context.cell)?));
    }
    source::authored(context, context.cell).map(Ok)
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let (work, model) = (context.work(), model(context)?);
    let editor = is_editable(context.cell)
        .then(|| {
            source::text(context, context.cell)
                .map(|text| editing::blocks(work, text, &model, None))
        })
        .transpose()?;
    let Ok(model) = &model else {
        return Ok(Panel::new(editing::unreadable(editor.unwrap_or_default())));
    };
    let machine = &model.machine;
    // Stepping and analysis give answers away, so outside practice the author has to ask for them.
    let views = settings.views.unwrap_or_else(|| match context.mode {
        Mode::Practice => View::all_for(machine),
        _ => vec![View::Table],
    });
    let mut marks = Marks::plain(machine);
    let mut details = Vec::from_iter(views::tabs(&views, machine, work, &mut marks));
    details.extend(machine.notes.iter().take(10).map(|text| note(Tone::Muted, text)));
    let picture = diagram::blocks(model, &marks, work);
    Ok(Panel::new(match editor {
        Some(editor) => [vec![Block::Columns(vec![editor, picture])], details].concat(),
        None => {
            details.push(Block::Toolbar(vec![editing::downloads()]));
            vec![Block::Columns(vec![picture, details])]
        }
    }))
}
