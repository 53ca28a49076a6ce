//! The grading page: submissions in, and a gradebook, a class view and downloads out.

use super::{draft, linked_draft, marking, text_of};
use crate::archive::{file, zip};
use crate::outputs::gradebook_table;
use crate::{
    Counting, Gradebook, Graded, Grader, Intake, KeyMaker, Marks, Roster, class_view, fingerprint,
    outputs,
};
use edgebook_notebook::Diagnostic;
use edgebook_panel::{
    Action, Block, Button, CellError, CellKind, Command, Context, Effect, Input, Panel, Table,
    TableRow, Tone, Work,
};
use std::{cell::RefCell, rc::Rc};

/// These two hold JSON.
const INTAKE: &str = "submissions";
const ROSTER: &str = "roster";
const COUNTING: &str = "attempt";
const CANVAS_COLUMN: &str = "canvas-column";
pub const TAB: &str = "_tab";
const TABS: [&str; 4] = ["Gradebook", marking::TAB, "Class", "Downloads"];
const COUNTINGS: [&str; 2] = ["Latest", "Best"];
/// The name and the id.
const STUDENT_COLUMNS: usize = 2;
const MOST_WARNINGS_OPEN: usize = 8;
/// The label of each download, and the start of the paths that it takes from the outputs.
const DOWNLOADS: [(&str, &str); 8] = [
    ("Gradebook (CSV)", "gradebook.csv"),
    ("Gradebook (XLSX)", "gradebook.xlsx"),
    ("Moodle import", "moodle.csv"),
    ("Canvas import", "canvas.csv"),
    ("Feedback pages", "feedback/"),
    ("Class view", "class.html"),
    ("Your marks", "marks.csv"),
    ("Everything", ""),
];

pub const KIND: CellKind = CellKind {
    name: "grading",
    summary: "Grades submissions",
    template: "",
    run,
    command: Some(command),
    solve: None,
    secrets: &[],
};

type Class = Rc<(Grader, Graded)>;

thread_local! {
    /// The last class graded, under the fingerprint of its course and submissions.
    static LAST: RefCell<Option<(String, Class)>> = const { RefCell::new(None) };
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let upload = |label: &str, accept: &str, multiple, command: &str| Block::Upload {
        label: label.to_owned(),
        accept: accept.to_owned(),
        multiple,
        command: command.to_owned(),
    };
    let mut blocks = vec![Block::Columns(vec![
        vec![upload("Submissions: files, a folder or a zip", "", true, "add")],
        vec![upload("Roster or Canvas export (optional)", ".csv,.tsv,.xlsx,.txt", false, "roster")],
    ])];
    let results = with_gradebook(context, |book| {
        let mut blocks = vec![summary(book)];
        let notes: Vec<_> =
            book.warnings().into_iter().map(|text| Block::Note(Tone::Warning, text)).collect();
        if !notes.is_empty() {
            let (summary, open) = (
                format!("Needs your attention: {}", notes.len()),
                notes.len() <= MOST_WARNINGS_OPEN,
            );
            blocks.push(Block::Details { summary, open, blocks: notes });
        }
        if !book.rows.is_empty() {
            blocks.push(Block::tabs(context.work(), TAB, &TABS, |tab| match tab {
                "Gradebook" => gradebook(book),
                "Class" => class_view(book),
                "Downloads" => downloads(
                    book,
                    upload("Load marks from a marks.csv", ".csv,.xlsx", false, "marks"),
                ),
                _ => marking::blocks(book, context.work()),
            }));
        }
        blocks
    });
    blocks.extend(results.unwrap_or_else(|error| vec![Block::Note(Tone::Bad, error.0)]));
    if [INTAKE, ROSTER].iter().any(|field| !text_of(context, field).is_empty()) {
        blocks.push(Block::Toolbar(vec![Block::Button(Button::command(
            "Remove the submissions and the roster",
            "forget",
        ))]));
    }
    Ok(Panel::new(blocks))
}

fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let first = || command.uploads.first().map_or(&[][..], |file| &file.bytes);
    let unusable = |reason: String| CellError(format!("That file can't be used: {reason}."));
    let set = match command.name.split_once(' ').unwrap_or((&command.name, "")) {
        ("add", _) => {
            let mut intake: Intake = stored(context, INTAKE)?.unwrap_or_default();
            intake.add(&command.uploads);
            Work::of(INTAKE, serde_json::to_string(&intake)?)
        }
        ("roster", _) => {
            Work::of(ROSTER, serde_json::to_string(&Roster::read(first()).map_err(unusable)?)?)
        }
        ("marks", _) => {
            marking::edit(&class(context)?.0.course.id, &Marks::read(first()).map_err(unusable)?)
        }
        ("forget", _) => Work::of(INTAKE, "").with(ROSTER, ""),
        ("download", start) => return download(context, start),
        (name, _) => return Err(super::unknown_command(name)),
    };
    Ok(Effect { set, ..Effect::default() })
}

fn download(context: &Context, start: &str) -> Result<Effect, CellError> {
    let column = Some(text_of(context, CANVAS_COLUMN)).filter(|name| !name.is_empty());
    let mut files = with_gradebook(context, |book| outputs(book, column))?.map_err(CellError)?;
    files.retain(|file| file.name.starts_with(start));
    let download = match start {
        "" => Some(file("grades.zip", zip(&files))),
        "feedback/" => Some(file("feedback.zip", zip(&files))),
        _ => files.pop(),
    };
    Ok(Effect { download, ..Effect::default() })
}

fn with_gradebook<T>(
    context: &Context,
    action: impl FnOnce(&Gradebook) -> T,
) -> Result<T, CellError> {
    let class = class(context)?;
    let (grader, graded) = &*class;
    let (roster, marks) =
        (stored(context, ROSTER)?, marking::marks(&grader.course.id, context.work()));
    let counting =
        if text_of(context, COUNTING) == COUNTINGS[1] { Counting::Best } else { Counting::Latest };
    Ok(action(&Gradebook::new(grader, graded, roster.as_ref(), &marks, counting)))
}

/// The submissions, graded against the course in the editor.
fn class(context: &Context) -> Result<Class, CellError> {
    let sources = linked_draft(context);
    let key = fingerprint([&draft::version(&sources), text_of(context, INTAKE)]);
    if let Some((_, class)) = LAST.with_borrow(Clone::clone).filter(|(last, _)| *last == key) {
        return Ok(class);
    }
    let grader = Grader::new(&sources, &mut KeyMaker::new(context.files).without_surveys())
        .map_err(|found| {
            CellError(format!("Mend the course first. {}", Diagnostic::list(&found)))
        })?;
    let intake = stored(context, INTAKE)?.unwrap_or_default();
    let graded = grader.grade_all(&intake, &|done| (context.progress)("Grading", done));
    let class = Rc::new((grader, graded));
    LAST.set(Some((key, class.clone())));
    Ok(class)
}

fn stored<T: serde::de::DeserializeOwned>(
    context: &Context,
    field: &str,
) -> Result<Option<T>, CellError> {
    let text = text_of(context, field);
    Ok((!text.is_empty()).then(|| serde_json::from_str(text)).transpose()?)
}

fn summary(book: &Gradebook) -> Block {
    let mut facts =
        vec![("Course", book.grader.course.title.clone()), ("Graded", book.rows.len().to_string())];
    facts.push(("Files not graded", book.rejected.len().to_string()));
    facts.extend(book.roster.map(|_| ("Missing", book.missing.len().to_string())));
    Block::Facts(facts.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

fn gradebook(book: &Gradebook) -> Vec<Block> {
    let mut table = gradebook_table(book);
    let shown =
        |index: &usize| !["Out of", "Handed in", "File"].contains(&table[0][*index].as_str());
    let mut columns: Vec<_> = (0..table[0].len()).filter(shown).collect();
    // The exercises go last, so that a narrow screen shows the totals and the notes.
    columns[STUDENT_COLUMNS..].rotate_left(book.grader.exercises.len());
    let cells =
        |row: &[String]| columns.iter().map(|index| row[*index].clone()).collect::<Vec<_>>();
    let header = cells(&table.remove(0));
    let rows = book.rows.iter().zip(&table).map(|(row, values)| TableRow {
        action: Some(Action::Set(marking::opening(row))),
        ..TableRow::plain(cells(values))
    });
    let counting = Input::Select(COUNTINGS.map(str::to_owned).to_vec());
    vec![
        Block::Toolbar(vec![Block::control(
            COUNTING,
            "Attempt that counts",
            COUNTINGS[0],
            counting,
        )]),
        Block::Table(Table::new("Choose a row to mark it", header, rows)),
    ]
}

fn downloads(book: &Gradebook, load_marks: Block) -> Vec<Block> {
    let has_canvas = book.roster.is_some_and(Roster::is_from_canvas);
    let offered = DOWNLOADS.iter().filter(|(_, path)| has_canvas || *path != "canvas.csv");
    let buttons = offered
        .map(|(label, path)| Block::Button(Button::command(*label, format!("download {path}"))));
    let canvas = match has_canvas {
        true => Block::control(
            CANVAS_COLUMN,
            "The assignment's name in Canvas, if it isn't the course's title",
            "",
            Input::Line,
        ),
        false => {
            Block::Text("For Canvas, export its gradebook and give that as the roster.".to_owned())
        }
    };
    vec![Block::Toolbar(buttons.collect()), canvas, load_marks]
}
