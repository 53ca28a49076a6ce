//! What `suite`, `program` and `analysis` cells need settled before they are handed out.

use edgebook_engine::techniques::{self, Basis};
use edgebook_notebook::{Course, Diagnostic, Lesson, LessonCell, LessonWork, Runner, line_of_key};
use edgebook_panel::{Block, Files, Mode};
use serde_json::Value;

const SUITE: &str = "suite";
const PROGRAM: &str = "program";
/// Graded work needs these to score. An exam doesn't.
const EXAM_SECRETS: &[&str] = &["reference", "reference-file", "fault", "faults", "stubs"];

/// The settings that a mode holds back beyond the kind's own secrets.
pub fn further_secrets(cell: &LessonCell, mode: Mode) -> &'static [&'static str] {
    let mut kinds = edgebook_workbench::KINDS.iter().chain(edgebook_specification::KINDS);
    let is_on_a_program = kinds.any(|kind| kind.name == cell.kind);
    if mode == Mode::Exam && is_on_a_program { EXAM_SECRETS } else { &[] }
}

/// Writes down each suite's default cap on tests. It depends on held-back faults and the
/// reference, so the page couldn't work out the one that grading uses.
pub fn state_caps(course: &mut Course) {
    let pools = course.files_of_each_variant();
    let mode = course.mode;
    for lesson in course.lessons.iter_mut().filter(|_| mode != Mode::Practice) {
        let before = lesson.clone();
        // A suite on the learner's own program has a cap that follows that program.
        let is_fixed = |cell: &LessonCell| cell.of.is_empty() || mode == Mode::Exam;
        for cell in lesson.cells_mut().filter(|cell| {
            cell.kind == SUITE && is_fixed(cell) && !cell.settings.contains_key("max-tests")
        }) {
            let cap = |files| {
                let runner = Runner { lesson: &before, files, mode: Mode::Graded };
                runner.with_context(cell, &LessonWork::new(), edgebook_workbench::test_cap).ok()?
            };
            if let Some(cap) = pools.iter().filter_map(cap).max() {
                set(cell, "max-tests", cap.into());
            }
        }
    }
}

/// Gives each `program` cell that takes its text from a problem a file of its own, so that an
/// exam can ship that program and nothing else.
pub fn copy_shown_programs(course: &mut Course) {
    let (plain, pools) = (course.files.clone(), course.files_of_each_variant());
    for lesson in &mut course.lessons {
        let before = lesson.clone();
        for cell in lesson.cells_mut().filter(|cell| cell.kind == PROGRAM && !has_own_program(cell))
        {
            let path = format!("shown/{}/{}.c", before.id, cell.id);
            let mut listing = cell.clone();
            listing.settings.insert("read-only".to_owned(), true.into());
            let shown = |files: &Files| {
                let panel = Runner { lesson: &before, files, mode: Mode::Graded }
                    .run(&listing, &LessonWork::new());
                Some((path.clone(), first_listing(&panel.ok()?.blocks)?))
            };
            let Some(file) = shown(&plain) else { continue };
            course.files.extend([file]);
            for (variant, files) in course.variants.iter_mut().zip(&pools) {
                variant.files.extend(shown(files));
            }
            set(cell, "file", path.as_str().into());
        }
    }
}

/// Exercises that can't be done as an exam hands them out.
pub fn unfit_for_exam(lesson: &Lesson) -> Vec<Diagnostic> {
    let mistake = |cell: &LessonCell| {
        let criteria: Vec<_> = match cell.settings.get("criteria")? {
            Value::Object(weights) => weights.keys().map(String::as_str).collect(),
            names => names.as_array()?.iter().filter_map(Value::as_str).collect(),
        };
        let is_white_box = criteria
            .iter()
            .filter_map(|name| techniques::find(name))
            .any(|technique| technique.basis == Basis::Code);
        let (key, message, fix) = if cell.settings.contains_key("start-with") {
            (
                "start-with",
                "an exam has no reference to generate a starter from",
                "list the rows as `starter`",
            )
        } else if is_white_box && cell.of.is_empty() && !has_own_program(cell) {
            (
                "criteria",
                "a criterion is on the code, and this exam shows no program",
                "add a `program` cell and name it with `of`, or use criteria on the specification",
            )
        } else {
            return None;
        };
        let line = cell.line + line_of_key(&cell.source, key).unwrap_or(0);
        Some(Diagnostic::new(
            Lesson::path(&lesson.id),
            line,
            format!("`{}`: {message}", cell.id),
            fix,
        ))
    };
    lesson.cells().filter(|cell| cell.kind == SUITE).filter_map(mistake).collect()
}

fn has_own_program(cell: &LessonCell) -> bool {
    ["code", "file"].iter().any(|key| cell.settings.contains_key(*key))
}

fn first_listing(blocks: &[Block]) -> Option<String> {
    blocks.iter().find_map(|block| match block {
        Block::Code(code) => Some(code.text.clone()),
        Block::Columns(columns) => first_listing(columns.first()?),
        _ => None,
    })
}

/// Adds a setting that the cell doesn't have. A JSON number or string is also TOML.
fn set(cell: &mut LessonCell, key: &str, value: Value) {
    cell.source = format!("{key} = {value}\n{}", cell.source);
    cell.settings.insert(key.to_owned(), value);
}
