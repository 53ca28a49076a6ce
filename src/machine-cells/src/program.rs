//! The `machine-program` cell: run sequences on a C implementation, to expose its bug or mend it.

use crate::diagram::{self, Marks};
use crate::implementation::{Implementation, output_name, state_name};
use crate::sheet::{self, Layout, Sheet};
use crate::source;
use crate::widgets::{marked_later, note, table};
use edgebook_lang::Diagnostic;
use edgebook_machines::Machine;
use edgebook_machines::formats::Model;
use edgebook_machines::suite::Test;
use edgebook_meaning::counted;
use edgebook_panel::{
    Block, CellError, CellKind, Code, Context, Editor, Hint, Mode, Panel, Rows, Score, SpanMark,
    TableRow, Tone, Work,
};
use serde::Deserialize;

const PROGRAM: &str = "program";

pub const KIND: CellKind = CellKind {
    name: "machine-program",
    summary: "Run a machine's tests on a C program that should implement it",
    template: r#"machine = """
inputs: coin, push
outputs: unlock, lock, nothing
Locked -> Open : coin / unlock
Open -> Locked : push / lock
otherwise: stay / nothing
"""
program = """
int state = 0;
int step(int input) {
    if (state == 0 && input == 0) { state = 1; return 0; }
    if (state == 1 && input == 1) return 1;
    return 2;
}
""""#,
    run,
    command: Some(|context, command| {
        let settings: Settings = context.settings()?;
        let machine = source::current(context)??.machine;
        sheet::command(context, &machine, &settings.layout(), settings.oracle, command)
    }),
    solve: Some(solve),
    secrets: &["solution", "solution-file"],
};

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Goal {
    /// Write a right test that the program fails.
    #[default]
    Expose,
    /// Change the program until it passes a complete suite.
    Mend,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    machine: Option<String>,
    file: Option<String>,
    program: Option<String>,
    program_file: Option<String>,
    entry: Option<String>,
    /// The global variable that holds the state. Naming it makes the state visible.
    state: Option<String>,
    goal: Goal,
    show_program: bool,
    extra_states: Option<usize>,
    starter: Rows,
    max_tests: Option<usize>,
    max_inputs: Option<usize>,
    oracle: bool,
    solution: Option<String>,
    solution_file: Option<String>,
}

fn text_or_file<'a>(
    context: &Context<'a>,
    name: &str,
    text: &'a Option<String>,
    file: &Option<String>,
) -> Result<&'a str, CellError> {
    match (text, file) {
        (Some(text), None) => Ok(text),
        (None, Some(path)) => context.file(path),
        _ => Err(CellError(format!("give one of `{name}` and `{name}-file`"))),
    }
}

impl Settings {
    fn source<'a>(&'a self, context: &Context<'a>) -> Result<&'a str, CellError> {
        let given = text_or_file(context, "program", &self.program, &self.program_file)?;
        Ok(context.work().text(PROGRAM).filter(|_| self.goal == Goal::Mend).unwrap_or(given))
    }

    fn compile(&self, source: &str) -> Result<Implementation, Vec<Diagnostic>> {
        Implementation::compile(
            source,
            self.entry.as_deref().unwrap_or("step"),
            self.state.as_deref(),
        )
    }

    fn counterexample(
        &self,
        program: &Implementation,
        machine: &Machine,
    ) -> Result<Option<Test>, CellError> {
        Ok(program.counterexample(
            machine,
            self.extra_states.unwrap_or(Implementation::USUAL_EXTRA_STATES),
        )?)
    }

    fn layout(&self) -> Layout<'_> {
        let (max_tests, max_inputs) = (self.max_tests, self.max_inputs);
        Layout { starter: &self.starter, has_states: self.state.is_some(), max_tests, max_inputs }
    }
}

fn uncompiled(source: &str, errors: &[Diagnostic]) -> CellError {
    let placed = errors.iter().map(|error| format!("line {}: {error}", error.span.line(source)));
    CellError(format!("in `program`, {}", placed.collect::<Vec<_>>().join("; ")))
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let text = settings.source(context)?;
    let program = settings.compile(text);
    let mut listing = Vec::new();
    match (&program, settings.goal) {
        (_, Goal::Mend) => {
            listing.push(editor(text, program.as_ref().err().map_or(&[], Vec::as_slice)))
        }
        (Err(errors), _) => return Err(uncompiled(text, errors)),
        _ if settings.show_program => {
            listing.push(Block::Code(Code {
                language: "c".into(),
                text: text.to_owned(),
                ..Code::default()
            }));
        }
        _ => {}
    }
    source::with_model(context, |model| {
        let machine = &model.machine;
        if let Err(error) = edgebook_machines::Table::of(machine, "testing a program") {
            return source::unusable(context, error);
        }
        let mut sheet = Sheet::read(context, machine, &settings.layout());
        let (results, score) = match &program {
            _ if context.mode == Mode::Exam => (vec![marked_later()], None),
            Err(_) => (Vec::new(), Some(Score::new(0.0, "The program doesn't compile"))),
            Ok(program) => {
                let (results, score) = judge(context, &settings, program, machine, &mut sheet)?;
                (results, Some(score))
            }
        };
        let left = [sheet.blocks(machine, settings.oracle, Vec::new()), results].concat();
        listing.push(Block::Columns(vec![left, picture(context, model, &sheet)]));
        Ok(Panel { blocks: listing, score })
    })
}

fn judge(
    context: &Context,
    settings: &Settings,
    program: &Implementation,
    machine: &Machine,
    sheet: &mut Sheet,
) -> Result<(Vec<Block>, Score), CellError> {
    let (see_states, is_practice) = (settings.state.is_some(), context.mode == Mode::Practice);
    let mut failing = 0;
    for (row, test) in sheet.right.clone() {
        match program.run(&test.inputs).failure(machine, &test, see_states) {
            Some((step, what)) => {
                failing += 1;
                let tone = if settings.goal == Goal::Expose { Tone::Good } else { Tone::Bad };
                sheet.annotate(row, tone, format!("Found a bug. At step {} {what}.", step + 1));
            }
            None => sheet.annotate(row, Tone::Muted, "The program passes.".to_owned()),
        }
    }
    let mut blocks =
        Vec::from_iter(sheet.selected().map(|test| trace(program, machine, test, see_states)));
    if settings.goal == Goal::Expose && failing > 0 {
        return Ok((
            blocks,
            sheet.score(
                1.0,
                format!("The program fails {}", counted(failing, "tests")),
                Vec::new(),
            ),
        ));
    }
    let counterexample = match settings.goal {
        Goal::Expose if !is_practice => None,
        _ => settings.counterexample(program, machine)?,
    };
    if let Some(test) = counterexample.as_ref().filter(|_| is_practice) {
        let last = test.inputs.len() - 1;
        let steps = vec![
            format!("A test of {} shows it.", counted(last + 1, "inputs")),
            format!(
                "It shows when the machine should be in {}.",
                machine.states[test.before(machine, last)]
            ),
            format!("Try {}.", machine.spell(&test.inputs)),
        ];
        blocks.push(Block::Hints(vec![Hint {
            label: "Where the program goes wrong".into(),
            steps,
            ..Hint::default()
        }]));
    }
    let unmet = |summary: &str, missed: &str| Score {
        missed: vec![missed.to_owned()],
        ..Score::new(0.0, summary)
    };
    let score = match settings.goal {
        Goal::Expose => {
            unmet("The program passes every test so far", "a test that the program fails")
        }
        Goal::Mend if counterexample.is_some() || failing > 0 => {
            unmet("The program still differs from the machine", "a right program")
        }
        Goal::Mend => {
            let extra = counted(
                settings.extra_states.unwrap_or(Implementation::USUAL_EXTRA_STATES),
                "extra states",
            );
            blocks.push(note(
                Tone::Good,
                format!("The program passes a complete suite for up to {extra}."),
            ));
            Score::new(1.0, "The program implements the machine")
        }
    };
    Ok((blocks, score))
}

/// The selected test, step by step.
fn trace(program: &Implementation, machine: &Machine, test: &Test, see_states: bool) -> Block {
    let run = program.run(&test.inputs);
    let row = |(step, &(output, state)): (usize, &(i64, i64))| {
        let pair = |expected: &str, actual: String| {
            [
                (Tone::Plain, expected.to_owned()),
                (if actual == expected { Tone::Plain } else { Tone::Bad }, actual),
            ]
        };
        let mut cells = vec![(Tone::Plain, machine.inputs[test.inputs[step]].clone())];
        cells.extend(pair(machine.output_name(test.outputs[step]), output_name(machine, output)));
        if see_states {
            cells.extend(pair(&machine.states[test.states[step]], state_name(machine, state)));
        }
        TableRow { cells, ..TableRow::default() }
    };
    let header = ["Input", "Right output", "Program's", "Right state", "Program's"];
    let rows = run.steps.iter().take(test.inputs.len()).enumerate().map(row);
    table("The selected test", header.into_iter().take(if see_states { 5 } else { 3 }), rows)
}

fn editor(text: &str, errors: &[Diagnostic]) -> Block {
    let mark = |error: &Diagnostic| {
        let (start, end) = (error.span.start, error.span.end);
        SpanMark { start, end, tone: Tone::Bad, tip: error.to_string(), action: None }
    };
    let (field, label, language) = (PROGRAM.to_owned(), "Program".to_owned(), "c".to_owned());
    Block::Editor(Editor {
        field,
        label,
        language,
        text: text.to_owned(),
        marks: errors.iter().map(mark).collect(),
    })
}

fn picture(context: &Context, model: &Model, sheet: &Sheet) -> Vec<Block> {
    let mut marks = Marks::plain(&model.machine);
    if let Some(test) = sheet.selected().filter(|_| context.mode != Mode::Exam) {
        marks.trace(&model.machine, test, 0, Tone::Accent);
        marks.key(Tone::Accent, "the selected test");
    }
    diagram::blocks(model, &marks, context.work())
}

fn solve(context: &Context) -> Result<Work, CellError> {
    let settings: Settings = context.settings()?;
    if settings.goal == Goal::Mend {
        return Ok(Work::of(
            PROGRAM,
            text_or_file(context, "solution", &settings.solution, &settings.solution_file)?,
        ));
    }
    let (machine, text) = (source::current(context)??.machine, settings.source(context)?);
    let program = settings.compile(text).map_err(|errors| uncompiled(text, &errors))?;
    let missing =
        "the `program` passes a complete suite; seed a fault in it, or raise `extra-states`";
    let mut test = settings
        .counterexample(&program, &machine)?
        .ok_or_else(|| CellError(missing.to_owned()))?;
    test.checks_states = true;
    if let Some((step, _)) =
        program.run(&test.inputs).failure(&machine, &test, settings.state.is_some())
    {
        test = Test::expecting(
            &edgebook_machines::Table::of(&machine, "testing a program")?,
            &test.inputs[..=step],
        );
    }
    Ok(Work::of(
        sheet::FIELD,
        sheet::spelt(&machine, &[test], 2 + usize::from(settings.state.is_some())),
    ))
}
