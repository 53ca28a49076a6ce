//! The `combinations` cell: the learner covers a model's combinations with their own tests.

use super::{Prepared, coverage_map, model_source, pairwise, pictures};
use crate::{Choice, Coverage, Design, Row};
use edgebook_meaning::counted;
use edgebook_panel::*;
use edgebook_tables::{Format, panel as files};
use serde::Deserialize;
use std::rc::Rc;

pub const KIND: CellKind = CellKind {
    name: "combinations",
    summary: "Cover every pair of a model's values, by hand",
    template: r#"model = """
Size: small, large
Crust: thin, deep
Cheese: with, without
"""
max-tests = 4"#,
    run,
    command: Some(command),
    solve: Some(solve),
    secrets: &[],
};

const FIELD: &str = "tests";
const MAX_LISTED_MISSES: usize = 12;
/// A hint runs the generator at each keystroke, which only a small model can afford.
const MAX_HINTED_COMBINATIONS: usize = 100;
/// Rows that are read from the grid, whatever the cap.
const MAX_ROWS: usize = 10_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    model: Option<String>,
    file: Option<String>,
    #[serde(default = "pairwise")]
    strength: usize,
    max_tests: Option<usize>,
    #[serde(default)]
    starter: Rows,
    /// Whether the menu offers to finish the suite.
    #[serde(default)]
    generate: bool,
}

struct Exercise {
    settings: Settings,
    prepared: Rc<Prepared>,
}

impl Exercise {
    fn new(context: &Context) -> Result<Self, CellError> {
        let settings: Settings = context.settings()?;
        let prepared = Prepared::get(
            model_source(context, &settings.model, &settings.file)?,
            settings.strength,
        )?;
        Ok(Self { settings, prepared })
    }

    /// Graded work is capped by default at a quarter more than the generator needs.
    fn cap(&self, mode: Mode) -> Result<Option<usize>, CellError> {
        if self.settings.max_tests.is_some() || mode == Mode::Practice {
            return Ok(self.settings.max_tests);
        }
        let size = self.prepared.array(&mut |_| {})?.len();
        Ok(Some(size + size.div_ceil(4)))
    }
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let exercise = Exercise::new(context)?;
    let (design, cap) = (&exercise.prepared.design, exercise.cap(context.mode)?);
    let mut sheet = Sheet::new(context, FIELD, &exercise.settings.starter);
    let kept = sheet.capped(cap.unwrap_or(MAX_ROWS));
    let tests = sheet.picked(&kept);
    let coverage = design.score(&tests);
    for (row, outcome) in kept.iter().zip(&coverage.rows).filter(|_| context.mode != Mode::Exam) {
        match outcome {
            Ok(0) => sheet.note(*row, Tone::Muted, "adds nothing", None),
            Ok(fresh) => sheet.note(
                *row,
                Tone::Good,
                format!("adds {}", counted(*fresh, design.noun())),
                None,
            ),
            Err(fault) => sheet.note(*row, Tone::Bad, &fault.message, fault.column),
        }
    }
    let column = |parameter: &crate::Parameter| Column {
        suggestions: parameter.values.iter().map(|value| value.spelling(0)).collect(),
        ..Column::named(&parameter.name)
    };
    let mut blocks = vec![Block::Code(Code {
        language: "pict".into(),
        text: exercise.prepared.source.trim_end().into(),
        ..Code::default()
    })];
    blocks.extend(cap.map(|cap| Block::Text(format!("At most {cap} tests count."))));
    let imports = files::blocks(&design.model.shape(), context.work(), FIELD, &sheet.rows);
    let label = cap.map_or("Tests".into(), |cap| format!("Tests (at most {cap})"));
    let grid = sheet.grid(label, design.model.parameters.iter().map(column).collect());
    blocks.push(Block::Grid(Grid { import_command: Some("import".into()), ..grid }));
    blocks.push(toolbar(&exercise, context.mode));
    blocks.extend(imports);
    if context.mode == Mode::Exam {
        return Ok(Panel::new(blocks));
    }
    let (covered, feasible, noun) = (coverage.covered, design.feasible(), design.noun());
    let note = match design.total() - feasible {
        0 => String::new(),
        count => format!("{count} infeasible, not counted"),
    };
    blocks.push(Block::Meters(vec![Meter {
        label: format!("Covered {noun}"),
        covered,
        feasible,
        note,
    }]));
    let missed: Vec<Vec<Choice>> = coverage.missed().take(MAX_LISTED_MISSES).collect();
    if context.mode == Mode::Practice {
        blocks.extend(
            hint(design, &allowed(design, &tests), cap).map(|hint| Block::Hints(vec![hint])),
        );
        blocks.push(feedback(context, design, &coverage, &missed));
    }
    let right = coverage.rows.iter().flatten().count();
    let earned =
        if context.mode == Mode::Graded { right as f64 / kept.len().max(1) as f64 } else { 1.0 };
    let mut score = Score::new(
        earned * covered as f64 / feasible as f64,
        format!("{covered} of {feasible} {noun}"),
    );
    score.missed = missed.iter().map(|choices| design.model.describe(choices)).collect();
    Ok(Panel { blocks, score: Some(score) })
}

fn allowed(design: &Design, rows: &Rows) -> Vec<Row> {
    rows.iter().filter_map(|row| design.read_row(row).ok()).collect()
}

/// A row from which the generator can finish within the cap, or else the advice to go back.
fn hint(design: &Design, rows: &[Row], cap: Option<usize>) -> Option<Hint> {
    if design.feasible() > MAX_HINTED_COMBINATIONS {
        return None;
    }
    let more = design.extend(rows, &mut |_| {}).ok()?;
    let next: Vec<Choice> = more.first()?.iter().copied().enumerate().collect();
    let steps = match cap.filter(|cap| rows.len() + more.len() > *cap) {
        Some(cap) => vec![format!(
            "After your tests the generator needs {} more, which is over the limit of {cap}. \
             Change or delete your last test, and look here again.",
            more.len()
        )],
        None => vec![
            format!("Your tests can be finished with {} more.", more.len()),
            format!("Try {}.", design.model.describe(&next)),
        ],
    };
    Some(Hint { label: "The next test".into(), steps, ..Hint::default() })
}

fn toolbar(exercise: &Exercise, mode: Mode) -> Block {
    let mut buttons = Vec::new();
    if mode == Mode::Practice {
        buttons.push(Button::command("Default-value plan", "default-value"));
        buttons.extend(
            exercise.settings.generate.then(|| Button::command("Add what is missing", "finish")),
        );
    }
    let menu = (!buttons.is_empty()).then(|| Block::Menu("Generate".into(), buttons));
    Block::Toolbar(menu.into_iter().chain(files_buttons()).collect())
}

fn files_buttons() -> [Block; 2] {
    let (label, accept, command) = ("Import".into(), files::ACCEPT.into(), "import".into());
    [
        Block::Upload { label, accept, multiple: false, command },
        Block::Button(Button::command("Download as CSV", "download")),
    ]
}

fn feedback(
    context: &Context,
    design: &Design,
    coverage: &Coverage,
    missed: &[Vec<Choice>],
) -> Block {
    Block::tabs(context.work(), "_view", &["Map", "Missing", "Growth"], |tab| match tab {
        "Map" => vec![Block::Figure(coverage_map(design, coverage))],
        "Missing" if missed.is_empty() => {
            vec![Block::Note(Tone::Good, "Nothing is missing.".into())]
        }
        "Missing" => {
            let caption =
                format!("{} of the {} missing", missed.len(), design.feasible() - coverage.covered);
            let rows =
                missed.iter().map(|choices| TableRow::plain([design.model.describe(choices)]));
            vec![Block::Table(Table::new(caption, ["No test has"], rows))]
        }
        _ => {
            let defaults = design.coverage(&design.default_value_plan());
            vec![Block::Figure(pictures::growth(
                design,
                &[("Default-value plan", &defaults), ("Your tests", coverage)],
            ))]
        }
    })
}

fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let Exercise { settings, prepared } = Exercise::new(context)?;
    let (design, practice) = (&prepared.design, context.mode == Mode::Practice);
    let sheet = Sheet::new(context, FIELD, &settings.starter);
    let mut rows = sheet.picked(&sheet.filled());
    match command.name.as_str() {
        "download" => {
            return files::export(&design.model.shape(), &rows, &context.cell.id, Format::Csv);
        }
        "import" => return files::import(context.work(), command, FIELD),
        "default-value" if practice => {
            rows.extend(design.model.spell(&design.default_value_plan()))
        }
        "finish" if practice && settings.generate => {
            let more = design.extend(&allowed(design, &rows), &mut |_| {})?;
            rows.extend(design.model.spell(&more));
        }
        name => return Err(CellError(format!("`{name}` isn't available here"))),
    }
    Ok(Effect { set: Work::of(FIELD, rows), ..Effect::default() })
}

fn solve(context: &Context) -> Result<Work, CellError> {
    let prepared = Exercise::new(context)?.prepared;
    Ok(Work::of(FIELD, prepared.design.model.spell(prepared.array(&mut |_| {})?)))
}
