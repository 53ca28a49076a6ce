//! The `suite` cell: a grid of tests, scored as they are typed.

mod commands;
mod export;
mod feedback;
mod grid;
mod marks;
mod settings;

pub use grid::{shape, statement};

use crate::cache::Cached;
use crate::recipe::{Recipe, Written, field, own_settings};
use crate::views::{self, Bench};
use crate::words::{counted, listing, owned, title};
use edgebook_engine::{Criterion, Error, Finding, Outputs, Verdict, techniques};
use edgebook_panel::*;
use settings::Settings;
use std::borrow::Cow;
use std::rc::Rc;

pub const NAME: &str = "suite";

pub const KIND: CellKind = CellKind {
    name: NAME,
    summary: "A grid of tests for a problem or a program, scored exactly",
    template: r#"statement = "The fare is 2 for anyone under 16, and 5 for everyone else."
inputs = ["age = 0..120"]
reference = "int fare(int age) { return age < 16 ? 2 : 5; }"
criteria = ["bva", "mutation"]
"#,
    run,
    command: Some(commands::command),
    solve: Some(solve),
    secrets: &[],
};

const CHOSEN: &str = "criteria";
/// Set by the grader, which looks at nothing but the score.
const SCORE_ONLY: &str = "_score-only";

/// A suite cell, ready to be scored.
struct Exercise<'a> {
    context: &'a Context<'a>,
    settings: Settings,
    cached: Rc<Cached>,
    /// The scored criteria come first.
    criteria: Vec<String>,
    weights: Vec<f64>,
}

/// The subject, or a note for the learner if it is their own program that can't be used.
pub fn open(context: &Context, recipe: &Recipe) -> Result<Result<Rc<Cached>, Block>, CellError> {
    match Cached::open(recipe, context.files) {
        Err(error) if context.linked.first().is_some_and(|cell| !cell.work.0.is_empty()) => {
            let reason = match &error {
                Error::Source { file, text, diagnostics }
                    if *file == recipe.pasted.file && !diagnostics.is_empty() =>
                {
                    format!("Line {}: {}", diagnostics[0].span.line(text), diagnostics[0])
                }
                _ => error.to_string(),
            };
            let text = format!("This waits for the program above to be mended.\n{reason}");
            Ok(Err(Block::Note(Tone::Warning, text)))
        }
        opened => Ok(Ok(opened?)),
    }
}

/// Where the work holds the tests. If the learner chooses the problem, each has its own.
pub fn tests_field(context: &Context) -> String {
    let chooses = context.cell.settings.contains_key("problems");
    match chooses.then(|| Recipe::of(context).ok()?.problem).flatten() {
        Some(problem) => format!("tests-{problem}"),
        None => "tests".to_owned(),
    }
}

/// The most tests that count in graded work. An exam's hand-out has no reference to work this out
/// from, so it is stated there as `max-tests`.
pub fn test_cap(context: &Context) -> Result<Option<usize>, CellError> {
    Exercise::new(context)?.map_or(Ok(None), |exercise| Ok(exercise.cap()?))
}

fn run(context: &Context) -> Result<Panel, CellError> {
    if context.mode == Mode::Exam {
        return exam(context);
    }
    let exercise = match Exercise::new(context)? {
        Ok(exercise) => exercise,
        Err(note) => return Ok(Panel::new(vec![note])),
    };
    let Exercise { settings, cached, criteria, .. } = &exercise;
    let shown = views::named(&settings.view_names(criteria))?;
    let rows = exercise.rows()?;
    exercise.survey(&rows)?;
    let cap = exercise.cap()?;
    let report = match cached.score(criteria, &rows, cap, context.progress) {
        Ok(report) => report,
        Err(error) => {
            return Ok(Panel::new(vec![
                Block::Note(Tone::Bad, error.to_string()),
                exercise.grid(&rows, Vec::new()),
            ]));
        }
    };
    let score = marks::score(&exercise, &report)?;
    if context.work().text(SCORE_ONLY).is_some() {
        return Ok(Panel { blocks: Vec::new(), score });
    }
    let reveals = settings.hint_steps(context.mode) == settings::HINT_STEPS;
    let bench = Bench {
        context,
        cached,
        subject: &cached.subject,
        rows: &rows,
        cap,
        criteria,
        report: &report,
        reveals,
    };
    let mut blocks = vec![Block::Columns(vec![
        exercise.entry(&rows, feedback::notes(&exercise, &bench))?,
        feedback::column(&exercise, &bench),
    ])];
    blocks.extend(bench.show(&shown));
    Ok(Panel { blocks, score })
}

fn solve(context: &Context) -> Result<Work, CellError> {
    let exercise = Exercise::new(context)?
        .map_err(|_| CellError("the linked program doesn't compile".into()))?;
    Ok(Work::of(&tests_field(context), exercise.solution()?))
}

/// The statement and the grid, with no word on whether anything is right.
fn exam(context: &Context) -> Result<Panel, CellError> {
    let (settings, recipe): (Settings, _) = (own_settings(context.cell)?, Recipe::of(context)?);
    let problem = recipe.problem(context.files)?;
    let outputs = Outputs::new(&problem.spec.output, None);
    let starter = settings.starter_rows();
    let rows = context.work().rows(&tests_field(context)).unwrap_or(&starter);
    let mut blocks = Vec::from_iter(problem_picker(context)?);
    blocks.extend(statement(&problem, true));
    blocks.extend(
        (context.linked.is_empty() && !recipe.pasted.source.is_empty())
            .then(|| Block::Code(listing(&recipe.pasted.source))),
    );
    blocks.extend(
        settings
            .max_tests
            .map(|cap| Block::Text(format!("Only the first {} count.", counted(cap, "tests")))),
    );
    blocks.push(Block::Toolbar(commands::file_tools(&[])));
    blocks.extend(edgebook_tables::panel::blocks(
        &grid::shape_of(&problem, &outputs),
        context.work(),
        &tests_field(context),
        rows,
    ));
    blocks.push(grid::grid(
        context,
        &problem,
        &outputs,
        rows,
        grid::legibility(&problem, &outputs, rows),
    ));
    Ok(Panel::new(blocks))
}

fn problem_picker(context: &Context) -> Result<Option<Block>, CellError> {
    let Written { problem, problems, .. } = context.settings()?;
    Ok(problems.first().map(|first| {
        let usual = problem.as_ref().unwrap_or(first);
        Block::control(field::PROBLEM, "Problem", usual, Input::Select(owned(&problems)))
    }))
}

impl<'a> Exercise<'a> {
    fn new(context: &'a Context<'a>) -> Result<Result<Self, Block>, CellError> {
        let settings: Settings = own_settings(context.cell)?;
        let cached = match open(context, &Recipe::of(context)?)? {
            Ok(cached) => cached,
            Err(note) => return Ok(Err(note)),
        };
        let (mut criteria, mut weights): (Vec<String>, Vec<f64>) =
            settings.weights()?.into_iter().unzip();
        criteria.extend(settings.also.iter().cloned());
        if settings.choose {
            let ticked = context.work().text(CHOSEN).map(|ticked| {
                techniques::names(&cached.subject)
                    .into_iter()
                    .filter(|name| ticked.lines().any(|line| line == title(name)))
                    .collect()
            });
            (criteria, weights) = (ticked.unwrap_or(criteria), Vec::new());
            criteria.retain(|name| cached.subject.usable_criterion(name).is_ok());
        }
        match criteria.iter().find_map(|name| cached.subject.usable_criterion(name).err()) {
            Some(error) if context.linked.first().is_some_and(|cell| !cell.work.0.is_empty()) => Ok(Err(Block::Note(Tone::Warning, error.to_string()))),
            Some(error) => Err(error.into()),
            None if settings.catch && (cached.subject.reference.is_none() || cached.subject.tests_reference()) => {
                Err(CellError("`catch` needs a faulty program and a reference: set `fault`, or `code` with a `problem`".into()))
            }
            None => Ok(Ok(Self { context, settings, cached, criteria, weights })),
        }
    }

    fn scored(&self) -> &[String] {
        &self.criteria[..self.weights.len()]
    }

    fn rows(&self) -> Result<Cow<'a, Rows>, Error> {
        if let Some(rows) = self.context.work().rows(&tests_field(self.context)) {
            return Ok(Cow::Borrowed(rows));
        }
        let mut rows = self.settings.starter_rows();
        if let Some(technique) = &self.settings.start_with {
            rows.extend(
                self.cached
                    .generated(std::slice::from_ref(technique), self.context.progress)?
                    .iter()
                    .cloned(),
            );
        }
        Ok(Cow::Owned(rows))
    }

    fn solution(&self) -> Result<Rows, Error> {
        let subject = &self.cached.subject;
        let mut rows = Rows::clone(&*self.cached.generated(self.scored(), self.context.progress)?);
        if self.settings.catch {
            let finding = self.cached.comparison(self.context.progress);
            rows.extend(
                finding
                    .witnesses
                    .iter()
                    .map(|point| subject.test(point).row())
                    .filter(|row| !rows.contains(row))
                    .collect::<Rows>(),
            );
        }
        Ok(rows)
    }

    /// In graded work, by default a quarter above the technique's own size, and two more.
    fn cap(&self) -> Result<Option<usize>, Error> {
        if self.settings.max_tests.is_some()
            || self.context.mode == Mode::Practice
            || self.scored().is_empty()
        {
            return Ok(self.settings.max_tests);
        }
        Ok(Some((self.own_size()? * 5).div_ceil(4) + 2))
    }

    fn own_size(&self) -> Result<usize, Error> {
        Result::clone(
            &self.cached.remember(
                format!("size {} {}", self.settings.catch, self.scored().join(" ")),
                || Ok(self.solution()?.len()),
            ),
        )
    }

    /// Runs any survey that is due, with the grid and the verdicts so far on show.
    fn survey(&self, rows: &Rows) -> Result<(), CellError> {
        let subject = &self.cached.subject;
        let criteria = self
            .criteria
            .iter()
            .map(|name| subject.criterion(name))
            .collect::<Result<Vec<_>, _>>()?;
        if criteria.iter().all(|criterion| subject.is_surveyed(criterion)) {
            return Ok(());
        }
        let entry = self.entry(rows, Vec::new())?;
        let show = |blocks: Vec<Block>| {
            (self.context.preview)(Panel::new(vec![Block::Columns(vec![entry.clone(), blocks])]))
        };
        show(vec![Block::Text(format!("Running {}.", subject.domain().description))]);
        subject.survey_with(&criteria, self.context.progress, &|criterion, findings| {
            show(verdicts_so_far(criterion, findings))
        });
        Ok(())
    }

    /// The statement, the tools and the grid.
    fn entry(&self, rows: &Rows, notes: Vec<RowNote>) -> Result<Vec<Block>, CellError> {
        let subject = &self.cached.subject;
        let mut blocks = Vec::from_iter(problem_picker(self.context)?);
        blocks.extend(statement(&subject.problem, true).filter(|_| self.context.linked.is_empty()));
        blocks.extend(self.cached.recipe.stubs.iter().map(|(name, body)| {
            Block::Note(Tone::Accent, format!("Here `{name}` is a stub that does `{}` Expect the outputs that follow from that.", body.trim()))
        }));
        blocks.push(commands::toolbar(self));
        blocks.extend(edgebook_tables::panel::blocks(
            &shape(subject),
            self.context.work(),
            &tests_field(self.context),
            rows,
        ));
        blocks.push(self.grid(rows, notes));
        Ok(blocks)
    }

    fn grid(&self, rows: &Rows, notes: Vec<RowNote>) -> Block {
        grid::grid(
            self.context,
            &self.cached.subject.problem,
            &self.cached.subject.outputs,
            rows,
            notes,
        )
    }
}

fn verdicts_so_far(criterion: &Criterion, findings: &[Finding]) -> Vec<Block> {
    let count = |verdict| {
        findings.iter().filter(|finding| finding.verdict() == verdict).count().to_string()
    };
    let facts = [
        ("Killable", Verdict::Feasible),
        ("Equivalent", Verdict::Infeasible),
        ("Undecided", Verdict::Undecided),
    ];
    let latest =
        criterion.obligations.iter().zip(findings).rev().take(8).map(|(obligation, finding)| {
            TableRow::plain([obligation.label.clone(), crate::words::size(finding)])
        });
    vec![
        Block::Text(format!(
            "{} of {} decided.",
            findings.len(),
            counted(criterion.obligations.len(), criterion.unit)
        )),
        Block::Facts(facts.map(|(name, verdict)| (name.to_owned(), count(verdict))).into()),
        Block::Table(Table::new("The latest verdicts", ["Edit", "Inputs that expose it"], latest)),
    ]
}
