//! The check of a course, extended to what students are handed.

use crate::{KeyMaker, public_course, rounded};
use edgebook_notebook::{
    Checked, Course, Diagnostic, LessonWork, MANIFEST, Runner, cell_diagnostic, check_lessons,
    line_of_key, load_leniently,
};
use edgebook_panel::{Files, Mode, Table, TableRow, passes};

/// Checks the course as it is graded, then that every cell also runs as it is handed out.
pub fn check(sources: &Files, keys: &mut KeyMaker, progress: &dyn Fn(&str, f64)) -> Checked {
    let (mut course, mut diagnostics) = load_leniently(sources);
    diagnostics.extend(crate::problems::mistakes(&course));
    if !diagnostics.is_empty() {
        return Checked { diagnostics, ..Checked::default() };
    }
    keys.add_to(&mut course);
    let mut checked = check_lessons(&course, &|_| true, progress);
    checked.diagnostics.extend(conflicts(&course, &edgebook_meaning::clean(&sources[MANIFEST])));
    if course.mode == Mode::Exam {
        checked.diagnostics.extend(course.lessons.iter().flat_map(crate::programs::unfit_for_exam));
    }
    if checked.diagnostics.is_empty() {
        match public_course(&course) {
            Ok(mut public) => {
                keys.add_known_to(&mut public);
                checked.diagnostics = broken_in_hand_out(&public);
            }
            Err(diagnostic) => checked.diagnostics.push(diagnostic),
        }
    }
    checked
}

/// What the check measured: each exercise's starter and solution, and whether copying pays.
pub fn check_tables(checked: &Checked) -> Vec<Table> {
    let percent = |share: f64| format!("{}%", rounded(100.0 * share).floor());
    let rows = checked.exercises.iter().map(|exercise| {
        let id = format!("{}/{}", exercise.lesson, exercise.cell);
        TableRow::plain([
            id,
            exercise.marks.to_string(),
            percent(exercise.starter),
            percent(exercise.solution),
        ])
    });
    let mut tables =
        vec![Table::new("Exercises", ["Exercise", "Marks", "Starter", "Solution"], rows)];
    let header = ["Solution of".to_owned()]
        .into_iter()
        .chain(checked.variants.iter().map(|name| format!("on {name}")));
    let rows = checked.variants.iter().zip(&checked.copying).map(|(name, shares)| {
        TableRow::plain([name.clone()].into_iter().chain(shares.iter().copied().map(percent)))
    });
    tables.push(Table::new("What a copied solution earns", header, rows));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// Settings of the course that can't work together.
fn conflicts(course: &Course, manifest: &str) -> Vec<Diagnostic> {
    let cells = || course.lessons.iter().flat_map(|lesson| lesson.cells());
    let problems: Vec<_> = cells().flat_map(|cell| &cell.files).collect();
    let unread = course
        .variants
        .iter()
        .flat_map(|variant| variant.files.keys())
        .find(|path| !problems.contains(path) && !crate::is_key(path));
    let has_marks = cells().any(|cell| cell.marks > 0.0);
    let rules = [
        (
            course.hand_in && course.lesson("hand-in").is_some(),
            "\"hand-in\"",
            "`hand-in` is the id of the hand-in page",
            "give the lesson another name",
        ),
        (
            course.mode == Mode::Exam && !course.hand_in,
            "hand-in",
            "an exam that isn't handed in gives nobody a score",
            "remove `hand-in = false`",
        ),
        (
            course.hand_in && !cells().any(|cell| cell.is_handed_in()),
            "mode",
            "there is nothing to hand in",
            "add an exercise, or give a cell `marks`",
        ),
        (
            !has_marks && !passes(0.0, course.pass_mark),
            "pass-mark",
            "nobody can pass, since no cell has marks",
            "add an exercise, or remove `pass-mark`",
        ),
        (
            unread.is_some(),
            "variant",
            "a variant changes a problem that no cell uses",
            "use that problem, or take it out of the variants",
        ),
    ];
    let line = |key| {
        line_of_key(manifest, key)
            .or(manifest.lines().position(|line| line.contains(key)).map(|index| index + 1))
    };
    let broken = rules.into_iter().filter(|rule| rule.0);
    broken
        .map(|(_, key, message, fix)| {
            Diagnostic::new(MANIFEST, line(key).unwrap_or(1), message, fix)
        })
        .collect()
}

fn broken_in_hand_out(public: &Course) -> Vec<Diagnostic> {
    let files = public.files_of_variant(Some(0));
    let mut diagnostics = Vec::new();
    for lesson in &public.lessons {
        let runner = Runner { lesson, files: &files, mode: public.mode };
        for cell in lesson.cells() {
            if let Err(error) = runner.run(cell, &LessonWork::new()) {
                let message =
                    cell_diagnostic(lesson, cell, &error).message + " (as it is handed out)";
                let fix = "it needs something that this mode holds back: change the cell, or the course's `mode`";
                diagnostics.push(Diagnostic::new(
                    edgebook_notebook::Lesson::path(&lesson.id),
                    cell.line,
                    message,
                    fix,
                ));
            }
        }
    }
    diagnostics
}
