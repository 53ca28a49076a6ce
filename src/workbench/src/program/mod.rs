//! The `program` cell: an editor for the program under test, checked on every input as one types.

mod controls;
mod findings;

use crate::cache::Cached;
use crate::recipe::{Recipe, Written, field, own_settings};
use crate::suite::statement;
use crate::words::{listing, span_mark};
use edgebook_engine::Error;
use edgebook_panel::*;
use findings::Findings;
use serde::Deserialize;

pub const NAME: &str = "program";

pub const KIND: CellKind = CellKind {
    name: NAME,
    summary: "A C program to paste or edit, for other cells to test",
    template: "inputs = [\"a = 0..100\", \"b = 0..100\"]\ncode = \"\"\"\nint larger(int a, int b) {\n    if (a > b) return a;\n    return b;\n}\n\"\"\"\n",
    run,
    command: None,
    solve: Some(solve),
    secrets: &["solution"],
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    read_only: bool,
    /// Makes it an exercise: the program must answer as the reference does, everywhere.
    repair: bool,
    /// A repaired program, if the reference won't do as one.
    solution: Option<String>,
}

/// The fields for which the cell shows a control.
pub fn fields(cell: &Cell) -> Result<&'static [&'static str], CellError> {
    use field::*;
    Ok(match own_settings(cell)? {
        Settings { read_only: true, .. } => &[STUBBED],
        Settings { repair: true, .. } => &[CODE],
        _ => &[
            CODE, STUBBED, PROBLEM, INPUTS, SENTINEL, ENTRY, ANSWER, MARKER, ORDER, DATE_ORDER,
            MEANINGS,
        ],
    })
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let (settings, written): (Settings, Written) =
        (own_settings(context.cell)?, context.settings()?);
    let recipe = Recipe::of(context)?;
    let problem = recipe.problem(context.files);
    let source = problem
        .as_ref()
        .ok()
        .and_then(|problem| recipe.source(problem).ok()?.or(problem.reference.clone()));
    let opened = Cached::open(&recipe, context.files);
    let mut editor = Editor {
        field: field::CODE.into(),
        label: "The program".into(),
        language: "c".into(),
        text: source.unwrap_or(recipe.pasted.source.clone()),
        marks: Vec::new(),
    };
    let mut side: Vec<Block> =
        problem.iter().filter_map(|problem| statement(problem, settings.repair)).collect();
    side.extend(controls::stubs(&written, &recipe).filter(|_| !settings.repair));
    if !settings.read_only && !settings.repair {
        side.extend(controls::subject(context, &written, &recipe));
    }
    let mut score = (settings.repair && context.mode != Mode::Exam)
        .then(|| Score::new(0.0, "The program doesn't compile"));
    match &opened {
        Err(error @ Error::Source { file, .. })
            if *file == recipe.pasted.file && !settings.read_only =>
        {
            editor.marks = error_marks(error)
        }
        _ if context.mode == Mode::Exam => {}
        Err(error) if context.work().0.keys().all(|name| name.starts_with('_')) => {
            return Err(error.clone().into());
        }
        Err(error) => side.insert(0, Block::Note(Tone::Bad, error.to_string())),
        Ok(cached) if settings.read_only => editor.text.clone_from(&cached.subject.source),
        Ok(cached) => {
            let Findings { blocks, marks, is_right } =
                Findings::of(context, cached, settings.repair);
            side.splice(0..0, blocks);
            editor.marks = marks;
            score = score.map(|_| {
                Score::new(
                    is_right.into(),
                    if is_right {
                        "It agrees with the reference"
                    } else {
                        "It still differs from the reference"
                    },
                )
            });
        }
    }
    let main =
        if settings.read_only { Block::Code(listing(&editor.text)) } else { Block::Editor(editor) };
    let blocks =
        if side.is_empty() { vec![main] } else { vec![Block::Columns(vec![vec![main], side])] };
    Ok(Panel { blocks, score })
}

/// The places in a source that a compiler's error is about.
pub fn error_marks(error: &Error) -> Vec<SpanMark> {
    let Error::Source { diagnostics, .. } = error else { return Vec::new() };
    diagnostics.iter().map(|error| span_mark(error.span, Tone::Bad, error.to_string())).collect()
}

fn solve(context: &Context) -> Result<Work, CellError> {
    let settings: Settings = own_settings(context.cell)?;
    let reference = Recipe::of(context)?.problem(context.files)?.reference;
    let missing = || {
        CellError("set `repair = true` with a problem or reference, or `marks = 0` for a program that isn't an exercise".into())
    };
    Ok(Work::of(
        field::CODE,
        settings.solution.or(reference).filter(|_| settings.repair).ok_or_else(missing)?,
    ))
}
