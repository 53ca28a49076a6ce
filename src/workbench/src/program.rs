//! The `program` cell: an editor for the program under test, checked on every input as one types.

use crate::cache::Cached;
use crate::recipe::{
    ANSWER_PARTS, AUTOMATIC, NO_PROBLEM, Recipe, Written, are_alike, field, own_settings,
};
use crate::suite::statement;
use crate::words::{listing, owned, share_of_domain, span_mark};
use edgebook_engine::{Error, Subject, Verdict};
use edgebook_panel::*;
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

const CRASHES_SHOWN: usize = 4;
const PRINTOUT_LENGTH: usize = 1_000;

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
    side.extend(stub_choice(&written, &recipe).filter(|_| !settings.repair));
    if !settings.read_only && !settings.repair {
        side.extend(controls(context, &written, &recipe));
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
            let (findings, is_right) = findings(context, cached, &mut editor);
            side.splice(0..0, findings);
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

/// What running every input shows, and whether the program agrees with its reference.
fn findings(context: &Context, cached: &Cached, editor: &mut Editor) -> (Vec<Block>, bool) {
    let (subject, reveals) = (&cached.subject, context.mode == Mode::Practice);
    let Some(reference) = &subject.reference else {
        let crashes = cached.remember("crashes", || subject.crashes(context.progress));
        let mark = |crash: &edgebook_engine::Crash| {
            span_mark(crash.span, Tone::Warning, crash.describe(subject))
        };
        editor.marks = crashes.iter().take(CRASHES_SHOWN).map(mark).collect();
        let domain = &subject.domain().description;
        let note = match crashes.is_empty() {
            true => Block::Note(Tone::Good, format!("No crash on {domain}.")),
            false => Block::Note(
                Tone::Warning,
                format!("It crashes on some of {domain}. The places are marked."),
            ),
        };
        let point = subject.inputs().nominal();
        let example = format!(
            "For {}, its answer is: {}",
            subject.inputs().describe(&point),
            subject.written(&subject.program.outcome(&point))
        );
        let blocks = [note, Block::Text(example)].into_iter().chain(printout(subject, &point));
        return (blocks.collect(), false);
    };
    let finding =
        cached.remember("comparison", || subject.compare(&subject.program, context.progress));
    let Some(point) = finding.witnesses.first() else {
        let caveat = if finding.verdict() == Verdict::Undecided {
            " Other inputs are undecided."
        } else {
            ""
        };
        return (
            vec![Block::Note(
                Tone::Good,
                format!(
                    "It agrees with the reference on {}.{caveat}",
                    subject.domain().description
                ),
            )],
            true,
        );
    };
    let mut blocks = vec![if subject.inputs().is_valid(point) {
        let extent = share_of_domain(subject, &finding).unwrap_or("some inputs".into());
        Block::Note(Tone::Bad, format!("It differs from the reference on {extent}."))
    } else {
        let text =
            "It agrees with the reference inside the valid ranges, and differs outside them.";
        Block::Note(Tone::Warning, text.into())
    }];
    let outcome = subject.program.outcome(point);
    let witness = format!(
        "For {}, the right answer is {}, but the program {}{}.",
        subject.inputs().describe(point),
        subject.written(&reference.outcome(point)),
        if outcome.is_ok() { "gives " } else { "" },
        subject.written(&outcome)
    );
    let is_repair = own_settings::<Settings>(context.cell).is_ok_and(|settings| settings.repair);
    match (reveals, is_repair) {
        (true, true) => blocks.push(Block::Hints(vec![Hint {
            label: "An input that shows it".into(),
            steps: vec![witness],
            ..Hint::default()
        }])),
        (true, false) => {
            blocks.push(Block::Text(witness));
            blocks.extend(printout(subject, point));
        }
        (false, _) => {}
    }
    if outcome.is_ok_and(|answer| answer.is_plain_text()) && !subject.outputs.labels().is_empty() {
        let advice = "That text matches none of the problem's outputs. If it means one of them, say so under \"How the program is read\".";
        blocks.push(Block::Note(Tone::Warning, advice.into()));
    }
    (blocks, false)
}

/// All that the program prints, so that the learner can check how its answer was read.
fn printout(subject: &Subject, point: &[i64]) -> Option<Block> {
    let printed = subject.program.printed(point);
    let text: String = printed.trim().chars().take(PRINTOUT_LENGTH).collect();
    (!text.is_empty()).then(|| Block::Details {
        summary: "What it prints for that input".into(),
        open: false,
        blocks: vec![Block::Code(Code { text, ..Code::default() })],
    })
}

fn stub_choice(written: &Written, recipe: &Recipe) -> Option<Block> {
    let ticked = owned(recipe.stubs.iter().map(|(name, _)| name)).join("\n");
    (!written.stubs.is_empty()).then(|| {
        Block::control(
            field::STUBBED,
            "Replace with a stub",
            ticked,
            Input::Checks(owned(written.stubs.keys())),
        )
    })
}

fn controls(context: &Context, written: &Written, recipe: &Recipe) -> Vec<Block> {
    let mut blocks = Vec::new();
    if !written.problems.is_empty() {
        let choices =
            owned([NO_PROBLEM].into_iter().chain(written.problems.iter().map(String::as_str)));
        blocks.push(Block::control(
            field::PROBLEM,
            "Check it against a problem",
            recipe.problem.as_deref().unwrap_or(NO_PROBLEM),
            Input::Select(choices),
        ));
    }
    if recipe.problem.is_none() && recipe.reference.is_none() {
        blocks.push(Block::control(
            field::INPUTS,
            "Inputs, one to a line, as in a = 1..200",
            recipe.inputs.join("\n"),
            Input::Paragraph,
        ));
        let guessed = recipe.pasted.suggest_inputs().unwrap_or_default();
        if !guessed.is_empty() && !are_alike(&guessed, &recipe.inputs) {
            let guess = Work::of(field::INPUTS, guessed.join("\n"));
            blocks.push(Block::Button(Button::set("Guess the inputs from the program", guess)));
        }
    }
    let program =
        edgebook_lang::compile(&recipe.pasted.source, Default::default()).unwrap_or_default();
    let functions = [AUTOMATIC]
        .into_iter()
        .chain(program.own_functions().map(|(_, function)| function.name.as_str()));
    let mut reading = vec![
        Block::control(
            field::ENTRY,
            "Function to test",
            recipe.pasted.entry.as_deref().unwrap_or(AUTOMATIC),
            Input::Select(owned(functions)),
        ),
        Block::control(
            field::ANSWER,
            "If it prints, the answer is",
            ANSWER_PARTS[0].0,
            Input::Select(owned(ANSWER_PARTS.map(|part| part.0))),
        ),
    ];
    if context.work().text(field::ANSWER) == Some(ANSWER_PARTS[4].0) {
        reading.push(Block::control(field::MARKER, "The text before the answer", "", Input::Line));
    }
    if recipe.problem.is_none() {
        let label = "What it reads after the inputs, such as the -1 that ends a loop";
        reading.push(Block::control(
            field::SENTINEL,
            label,
            owned(&recipe.then).join(" "),
            Input::Line,
        ));
    } else {
        reading.push(Block::control(
            field::ORDER,
            "The order in which it reads the inputs, if its names don't show it",
            "",
            Input::Line,
        ));
        reading.push(Block::control(
            field::MEANINGS,
            "Its own words or codes, one to a line, as in: no good = OutOfRange",
            "",
            Input::Paragraph,
        ));
    }
    if recipe.problem(context.files).is_ok_and(|problem| problem.spec.date.is_some()) {
        reading.push(Block::control(
            field::DATE_ORDER,
            "It prints a date as",
            AUTOMATIC,
            Input::Select(owned([AUTOMATIC, "mdy", "dmy", "ymd"])),
        ));
    }
    blocks.push(Block::Details {
        summary: "How the program is read".into(),
        open: false,
        blocks: reading,
    });
    blocks
}
