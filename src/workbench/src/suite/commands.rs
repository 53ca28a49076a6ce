//! The suite's menus, and what they do.

use super::{Exercise, export, grid, tests_field};
use crate::recipe::{Recipe, own_settings};
use crate::words::{counted, title};
use edgebook_engine::{Outputs, Status};
use edgebook_panel::*;
use edgebook_tables::{Format, panel as tables};
use std::collections::BTreeSet;

pub const IMPORT: &str = "import";
pub const RANDOM: &str = "random";
const RANDOM_TESTS: usize = 10;
const DOWNLOADS: [(&str, Format); 3] =
    [("CSV", Format::Csv), ("Excel", Format::Xlsx), ("Markdown", Format::Markdown)];

pub(super) fn toolbar(exercise: &Exercise) -> Block {
    let generator = |name: &String| {
        let title =
            if name == RANDOM { format!("{RANDOM_TESTS} random tests") } else { title(name) };
        Button::command(title, format!("generate {name}"))
    };
    let generators: Vec<Button> = exercise.generators().iter().map(generator).collect();
    let mut tools: Vec<Block> = (!generators.is_empty())
        .then(|| Block::Menu("Generate".into(), generators))
        .into_iter()
        .collect();
    let mut tidy = Vec::new();
    if exercise.has_oracle() {
        let label = if exercise.cached.subject.reference.is_some() {
            "Fill in the expected outputs"
        } else {
            "Expect what the program gives now"
        };
        tidy.push(Button::command(label, "fill"));
    }
    tidy.extend(
        (!exercise.generators().is_empty() && !exercise.criteria.is_empty())
            .then(|| Button::command("Minimise: drop tests that aren't needed", "minimise")),
    );
    tidy.push(Button::set(
        "Remove all tests",
        Work::of(&tests_field(exercise.context), Rows::new()),
    ));
    tools.push(Block::Menu("Edit".into(), tidy));
    tools.extend(file_tools(&exercise.export_buttons()));
    Block::Toolbar(tools)
}

pub(super) fn file_tools(more_downloads: &[Button]) -> Vec<Block> {
    let downloads =
        DOWNLOADS.iter().map(|(name, _)| Button::command(*name, format!("download {name}")));
    vec![
        Block::Upload {
            label: "Import".into(),
            accept: tables::ACCEPT.into(),
            multiple: false,
            command: IMPORT.into(),
        },
        Block::Menu("Download".into(), downloads.chain(more_downloads.iter().cloned()).collect()),
    ]
}

pub(super) fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let (verb, object) = command.name.split_once(' ').unwrap_or((&command.name, ""));
    let format = DOWNLOADS
        .iter()
        .find(|(name, _)| verb == "download" && *name == object)
        .map(|&(_, format)| format);
    if verb == IMPORT {
        return tables::import(context.work(), command, &tests_field(context));
    } else if let (Some(format), Mode::Exam) = (format, context.mode) {
        let (problem, starter) = (
            Recipe::of(context)?.problem(context.files)?,
            own_settings::<super::Settings>(context.cell)?.starter_rows(),
        );
        let shape = grid::shape_of(&problem, &Outputs::new(&problem.spec.output, None));
        return tables::export(
            &shape,
            context.work().rows(&tests_field(context)).unwrap_or(&starter),
            &context.cell.id,
            format,
        );
    }
    let exercise =
        Exercise::new(context)?.map_err(|_| CellError("mend the program first".into()))?;
    let rows = exercise.rows()?.into_owned();
    match (verb, format) {
        (_, Some(format)) => {
            tables::export(&grid::shape(&exercise.cached.subject), &rows, &context.cell.id, format)
        }
        ("generate", _) if exercise.generators().iter().any(|name| name == object) => {
            exercise.generate(object, rows)
        }
        (export::VERB, _) if context.mode == Mode::Practice => exercise.export(object, &rows),
        ("fill", _) if exercise.has_oracle() => Ok(exercise.fill(rows)),
        ("minimise", _) if !exercise.generators().is_empty() => exercise.minimise(rows),
        _ => Err(CellError(format!("`{}` isn't offered in this exercise", command.name))),
    }
}

impl Exercise<'_> {
    fn generators(&self) -> Vec<String> {
        let offered = if self.settings.choose { &self.cached.choices() } else { &self.criteria };
        self.settings.generator_names(offered, self.context.mode)
    }

    fn has_oracle(&self) -> bool {
        self.settings.oracle && self.context.mode == Mode::Practice
    }

    fn changed(&self, rows: Rows, message: String) -> Effect {
        let set = Work::of(&tests_field(self.context), rows);
        Effect { set, message: Some(message), ..Effect::default() }
    }

    /// Adds the technique's inputs that the grid lacks, below what is there.
    fn generate(&self, technique: &str, mut rows: Rows) -> Result<Effect, CellError> {
        let subject = &self.cached.subject;
        rows.truncate(
            rows.iter()
                .rposition(|row| row.iter().any(|cell| !cell.trim().is_empty()))
                .map_or(0, |last| last + 1),
        );
        let points = match technique {
            RANDOM => subject.random(RANDOM_TESTS, rows.len() as u64)?,
            _ => subject.generate(&[technique], self.context.progress)?,
        };
        let mut present: BTreeSet<_> =
            rows.iter().filter_map(|row| subject.inputs().parse(row).ok()).collect();
        let before = rows.len();
        for point in points.into_iter().filter(|point| present.insert(point.clone())) {
            let mut test = subject.test(&point);
            if !self.has_oracle() || subject.reference.is_none() {
                test.expected.clear();
            }
            rows.push(test.row());
        }
        let message = match rows.len() - before {
            0 => "All those inputs are in the grid already.".to_owned(),
            added if self.has_oracle() && subject.reference.is_some() => {
                format!("Added {}.", counted(added, "tests"))
            }
            added => format!(
                "Added {}. The expected outputs are yours to fill in.",
                counted(added, "inputs")
            ),
        };
        Ok(self.changed(rows, message))
    }

    fn fill(&self, mut rows: Rows) -> Effect {
        let (subject, mut filled) = (&self.cached.subject, 0);
        let column = subject.inputs().0.len();
        for row in
            rows.iter_mut().filter(|row| row.get(column).is_none_or(|cell| cell.trim().is_empty()))
        {
            if let Ok(point) = subject.inputs().parse(row) {
                row.resize(row.len().max(column + 1), String::new());
                row[column] = subject.test(&point).expected;
                filled += usize::from(!row[column].is_empty());
            }
        }
        let message = match filled {
            0 => "Nothing to fill in. Only a blank output beside finished inputs is filled.".into(),
            _ => format!("Filled in {}.", counted(filled, "expected outputs")),
        };
        self.changed(rows, message)
    }

    /// Rows that aren't finished or right yet are the learner's to deal with, and stay.
    fn minimise(&self, rows: Rows) -> Result<Effect, CellError> {
        let report = self.cached.score(&self.criteria, &rows, None, self.context.progress)?;
        let needed = self.cached.with_scorer(&self.criteria, self.context.progress, |scorer| {
            Ok(scorer.minimise(&report))
        })?;
        let stays = |index: usize| {
            needed.binary_search(&index).is_ok()
                || !matches!(
                    report.rows[index].status,
                    Status::Right | Status::Duplicate | Status::Blank
                )
        };
        let kept: Rows = rows
            .into_iter()
            .enumerate()
            .filter(|(index, _)| stays(*index))
            .map(|(_, row)| row)
            .collect();
        let message = match report.tests - kept.len() {
            0 => "No test can be spared.".to_owned(),
            dropped => format!("Dropped {}, and no score changed.", counted(dropped, "tests")),
        };
        Ok(self.changed(kept, message))
    }
}
