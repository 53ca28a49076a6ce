//! Proves that a course works: every cell runs, every starter falls short, and every solution
//! earns full marks, in every variant.

use crate::links::broken_links;
use crate::text::{fix_for_setting, line_of_key, quoted};
use crate::{Course, Diagnostic, Lesson, LessonCell, LessonWork, Runner, load_leniently};
use edgebook_panel::{CellError, Files, Score, passes};

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    pub cells: usize,
    pub exercises: Vec<CheckedExercise>,
    /// The variants' names.
    pub variants: Vec<String>,
    /// `copying[a][b]` is the share of all marks that variant a's solutions earn on variant b.
    pub copying: Vec<Vec<f64>>,
}

/// An exercise's shares, from 0 to 1: the starter's highest and the solution's lowest.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct CheckedExercise {
    pub lesson: String,
    pub cell: String,
    pub marks: f64,
    pub starter: f64,
    pub solution: f64,
}

/// Checks a course's files. `progress` is told each lesson's title and the share done.
pub fn check(sources: &Files, progress: &dyn Fn(&str, f64)) -> Checked {
    let (course, mut diagnostics) = load_leniently(sources);
    let checked = check_lessons(&course, &|_| true, progress);
    diagnostics.extend(checked.diagnostics);
    Checked { diagnostics, ..checked }
}

/// Checks the wanted lessons of a course that has been loaded.
pub fn check_lessons(
    course: &Course,
    wanted: &dyn Fn(&Lesson) -> bool,
    progress: &dyn Fn(&str, f64),
) -> Checked {
    let count = course.variants.len();
    let pools = course.files_of_each_variant();
    let variants = course.variants.iter().map(|variant| variant.name.clone()).collect();
    let mut checked =
        Checked { variants, copying: vec![vec![0.0; count]; count], ..Checked::default() };
    for (done, lesson) in course.lessons.iter().enumerate().filter(|(_, lesson)| wanted(lesson)) {
        progress(&lesson.title, done as f64 / course.lessons.len() as f64);
        let mode = course.marking_mode();
        let runners: Vec<_> = pools.iter().map(|files| Runner { lesson, files, mode }).collect();
        let solutions: Vec<_> = runners.iter().map(Runner::solutions).collect();
        checked.diagnostics.extend(broken_links(course, lesson));
        for cell in lesson.cells().filter(|cell| cell.error.is_none()) {
            checked.add_cell(cell, &runners, &solutions);
        }
    }
    let marks: f64 = checked.exercises.iter().map(|exercise| exercise.marks).sum();
    checked.copying.iter_mut().flatten().for_each(|earned| *earned /= marks.max(f64::MIN_POSITIVE));
    checked
}

impl Checked {
    fn add_cell(&mut self, cell: &LessonCell, runners: &[Runner], solutions: &[LessonWork]) {
        self.cells += 1;
        let (mut starter, mut solution) = (0.0_f64, 1.0_f64);
        for (index, (runner, work)) in runners.iter().zip(solutions).enumerate() {
            match shares(runner, cell, work) {
                Ok(found) => (starter, solution) = (starter.max(found.0), solution.min(found.1)),
                Err(mut diagnostic) => {
                    if let Some(name) = self.variants.get(index) {
                        diagnostic.message += &format!(" (variant {name})");
                    }
                    return self.diagnostics.push(diagnostic);
                }
            }
        }
        if !cell.is_scored() {
            return;
        }
        for (row, work) in self.copying.iter_mut().zip(solutions) {
            for (earned, runner) in row.iter_mut().zip(runners) {
                let score = runner.run(cell, work).ok().and_then(|panel| panel.score);
                *earned += cell.marks * edgebook_panel::earned_share(share(&score), cell.pass_mark);
            }
        }
        let (lesson, marks) = (runners[0].lesson.id.clone(), cell.marks);
        self.exercises.push(CheckedExercise {
            lesson,
            cell: cell.id.clone(),
            marks,
            starter,
            solution,
        });
    }
}

/// The shares that the starter and the solution earn, or what is wrong with the cell.
fn shares(
    runner: &Runner,
    cell: &LessonCell,
    solutions: &LessonWork,
) -> Result<(f64, f64), Diagnostic> {
    let unusable = |error| cell_diagnostic(runner.lesson, cell, &error);
    let fault = |message: &str, fix: &str| {
        let message = format!("`{}`: {message}", cell.id);
        Err(Diagnostic::new(Lesson::path(&runner.lesson.id), cell.line, message, fix))
    };
    let starter = share(&runner.run(cell, &LessonWork::new()).map_err(unusable)?.score);
    if cell.is_scored() && !solutions.contains_key(&cell.id) {
        runner.solve(cell, solutions).map_err(unusable)?;
    }
    let solved = runner.run(cell, solutions).map_err(unusable)?.score;
    let demonstration = "write `marks = 0` if it is only a demonstration";
    match solved {
        _ if !cell.is_scored() => Ok((0.0, 0.0)),
        None => fault("it has marks but gives no score", demonstration),
        Some(_) if passes(starter, Some(100.0)) => fault(
            "the starter already earns full marks",
            &format!("take something out of it, or {demonstration}"),
        ),
        Some(score) if !passes(score.share, Some(100.0)) => fault(
            &format!("the solution earns {:.0}%: {}", (score.share * 100.0).floor(), score.summary),
            "raise the cap on tests, ask for less, or mend the solution",
        ),
        Some(score) => Ok((starter, score.share)),
    }
}

/// A cell's complaint, placed at the setting that it names.
pub fn cell_diagnostic(lesson: &Lesson, cell: &LessonCell, error: &CellError) -> Diagnostic {
    let line = quoted(&error.0).find_map(|name| line_of_key(&cell.source, name));
    let fix = fix_for_setting(&error.0)
        .unwrap_or_else(|| format!("change this `{}` cell, or the file that it names", cell.kind));
    let message = format!("`{}`: {error}", cell.id);
    Diagnostic::new(Lesson::path(&lesson.id), cell.line + line.unwrap_or(0), message, fix)
}

fn share(score: &Option<Score>) -> f64 {
    score.as_ref().map_or(0.0, |score| score.share)
}
