//! The student's page: what is incomplete, and the file to hand in.

use super::text_of;
use crate::archive::file;
use crate::{Answer, Student, Submission};
use edgebook_panel::{
    Block, Button, Cell, CellError, CellKind, Command, Context, Effect, Field, Input, Panel, Table,
    TableRow, Tone, passes,
};
use serde::{Deserialize, Serialize};

const NAME: &str = "student-name";
const ID: &str = "student-id";
const EXPORT_AND_CLEAR: &str = "export-and-clear";

pub const KIND: CellKind = CellKind {
    name: "hand-in",
    summary: "The file that a student hands in",
    template: "",
    run,
    command: Some(export),
    solve: None,
    secrets: &[],
};

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub course: String,
    pub has_variants: bool,
    pub exercises: Vec<Listed>,
}

#[derive(Serialize, Deserialize)]
pub struct Listed {
    /// `LESSON/CELL`, as are those in `of`.
    pub id: String,
    pub of: Vec<String>,
    pub label: String,
    pub marks: f64,
    pub version: String,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let states: Vec<_> =
        settings.exercises.iter().map(|exercise| state(context, exercise)).collect();
    let incomplete = states.iter().filter(|(tone, _)| *tone == Tone::Warning).count();
    let rows = settings.exercises.iter().zip(states).map(|(exercise, state)| {
        let mut row = TableRow::plain([exercise.label.clone(), exercise.marks.to_string()]);
        row.cells.push(state);
        row
    });
    let note = match incomplete {
        0 => Block::Note(Tone::Good, "Every exercise has an answer.".to_owned()),
        count => Block::Note(
            Tone::Warning,
            format!("Incomplete: {count} of {}. You can still hand in.", settings.exercises.len()),
        ),
    };
    let mut blocks = vec![
        Block::Table(Table::new("Your work", ["Exercise", "Worth", "State"], rows)),
        note,
        Block::Toolbar(vec![
            Block::control(NAME, "Your name", "", Input::Line),
            Block::control(ID, "Your student id", "", Input::Line),
        ]),
        Block::Toolbar(vec![
            Block::Button(Button::command("Download my work", "export")),
            Block::Button(Button::command("Export and clear", EXPORT_AND_CLEAR)),
        ]),
        Block::Text("On a shared computer, use “Export and clear”, and delete the downloaded file once you have sent it.".to_owned()),
    ];
    if settings.has_variants {
        let text = "Your id chooses your version of the exercises. If you change it here, read them again before you hand in.";
        blocks.insert(2, Block::Note(Tone::Muted, text.to_owned()));
    }
    Ok(Panel::new(blocks))
}

fn export(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let settings: Settings = context.settings()?;
    let [name, id, now] = [NAME, ID, "_now"].map(|field| text_of(context, field).to_owned());
    if name.is_empty() || id.is_empty() {
        return Err(CellError("Enter your name and your student id first.".to_owned()));
    }
    let answer = |id: &str, version: &str| {
        let (lesson, cell) = id.split_once('/')?;
        let work = linked(context, id).map(|cell| cell.work.clone()).unwrap_or_default();
        Some(Answer {
            lesson: lesson.to_owned(),
            cell: cell.to_owned(),
            version: version.to_owned(),
            work,
        })
    };
    let mut answers: Vec<Answer> = Vec::new();
    answers.extend(
        settings.exercises.iter().filter_map(|exercise| answer(&exercise.id, &exercise.version)),
    );
    for id in settings.exercises.iter().flat_map(|exercise| &exercise.of) {
        let is_new = |read: &Answer| {
            !answers.iter().any(|other| (&other.lesson, &other.cell) == (&read.lesson, &read.cell))
        };
        answers.extend(answer(id, "").filter(is_new));
    }
    let submission = Submission::new(&settings.course, Student { name, id }, &now, answers);
    let download = file(submission.file_name(), submission.to_text());
    let message = Some(format!("Send {} to your instructor.", download.name));
    Ok(Effect {
        download: Some(download),
        message,
        clear: command.name == EXPORT_AND_CLEAR,
        ..Effect::default()
    })
}

fn state(context: &Context, exercise: &Listed) -> (Tone, String) {
    let is_filled = |(name, field): (&String, &Field)| match field {
        _ if edgebook_panel::is_view_state(name) => false,
        Field::Text(text) => !text.trim().is_empty(),
        Field::Rows(rows) => rows.iter().flatten().any(|text| !text.trim().is_empty()),
    };
    let Some(cell) = linked(context, &exercise.id).filter(|cell| cell.work.0.iter().any(is_filled))
    else {
        return (Tone::Warning, "Not started".to_owned());
    };
    let read: Vec<_> = exercise.of.iter().filter_map(|id| linked(context, id)).cloned().collect();
    let panel =
        edgebook_notebook::run(&Context { cell, linked: &read, preview: &|_| {}, ..*context })
            .unwrap_or_default();
    match (panel.score, loose_ends(&panel.blocks, cell)) {
        (Some(score), _) if passes(score.share, Some(100.0)) => (Tone::Good, score.summary),
        (Some(score), _) => (Tone::Warning, score.summary),
        (None, 0) => (Tone::Good, "Answered".to_owned()),
        (None, count) => (Tone::Warning, format!("Entries blank or unreadable: {count}")),
    }
}

/// How many rows and controls the cell says are blank or unreadable.
fn loose_ends(blocks: &[Block], cell: &Cell) -> usize {
    let count = |block: &Block| match block {
        Block::Grid(grid) => {
            grid.notes.iter().filter(|note| matches!(note.tone, Tone::Warning | Tone::Bad)).count()
        }
        Block::Control(control) => {
            let is_blank = cell.work.text(&control.field).unwrap_or(&control.value).is_empty();
            usize::from(
                control.error.is_some() || (is_blank && matches!(control.input, Input::Select(_))),
            )
        }
        Block::Columns(columns) => columns.iter().map(|column| loose_ends(column, cell)).sum(),
        Block::Toolbar(blocks) | Block::Tabs { blocks, .. } => loose_ends(blocks, cell),
        _ => 0,
    };
    blocks.iter().map(count).sum()
}

fn linked<'a>(context: &Context<'a>, id: &str) -> Option<&'a Cell> {
    context.linked.iter().find(|cell| cell.id == id)
}
