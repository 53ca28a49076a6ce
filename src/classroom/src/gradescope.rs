//! A Gradescope autograder. It runs the page's own engine under Node, so that it works on any
//! image and can be made on any machine.

use crate::archive::{file, hand_out_zip};
use crate::outputs::marks_text;
use crate::{Counting, Gradebook, Grader, Intake, KeyMaker, Marks, Outcome, Row, Student, rounded};
use edgebook_notebook::{Diagnostic, Lesson, MANIFEST, load};
use edgebook_panel::{CellError, CellKind, Command, Context, Effect, Files, Mode, Panel};
use edgebook_site::Assets;
use serde_json::{Value, json};

const ENGINE: [&str; 2] = ["full.js", "full.wasm"];
const MOST_MISSED_SHOWN: usize = 10;

/// Its command takes the submitted files, and gives `results.json`. The course is its files.
pub(crate) const KIND: CellKind = CellKind {
    name: "autograder",
    summary: "Grades one submission for Gradescope",
    template: "",
    run: |_| Ok(Panel::default()),
    command: Some(grade),
    solve: None,
    secrets: &[],
};

pub fn gradescope_package(
    sources: &Files,
    keys: &mut KeyMaker,
    assets: &Assets,
) -> Result<Vec<u8>, String> {
    let mut course = load(sources).map_err(|found| Diagnostic::list(&found))?;
    keys.add_to(&mut course);
    let mut paths: Vec<_> = course.lessons.iter().map(|lesson| Lesson::path(&lesson.id)).collect();
    paths
        .extend(course.lessons.iter().flat_map(Lesson::files).chain([MANIFEST]).map(str::to_owned));
    let mut needed = sources.clone();
    needed.retain(|path, _| paths.contains(path));
    needed.extend(keys.used().map(|(name, key)| (format!("keys/{name}/key.json"), key.to_owned())));
    let mut files = vec![
        file("setup.sh", include_str!("../gradescope/setup.sh")),
        file("run_autograder", include_str!("../gradescope/run_autograder")),
        file("grade.cjs", include_str!("../gradescope/grade.cjs")),
        file("course.json", json!(needed).to_string()),
    ];
    for name in ENGINE {
        let asset = assets.web.iter().find(|asset| asset.0 == name);
        files.push(file(name, asset.ok_or("this build of Edgebook has no WebAssembly engine")?.1));
    }
    Ok(hand_out_zip(&files))
}

fn grade(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let grader = Grader::new(context.files, &mut KeyMaker::new(context.files));
    let grader = grader.map_err(|found| CellError(Diagnostic::list(&found)))?;
    let (mut intake, marks) = (Intake::default(), Marks::default());
    intake.add(&command.uploads);
    let graded = grader.grade_all(&intake, &|_| {});
    let book = Gradebook::new(&grader, &graded, None, &marks, Counting::Latest);
    let results = match &book.rows[..] {
        [row] => results(&book, row, context.work().text("known-ids").unwrap_or_default()),
        [] => refusal(&format!(
            "Upload the file that “Hand in” downloads.\n{}",
            book.warnings().join("\n")
        )),
        _ => refusal("These files belong to several students. Upload only your own."),
    };
    Ok(Effect { download: Some(file("results.json", results.to_string())), ..Effect::default() })
}

/// `known_ids` are the uploader's ids in Gradescope, one to a line.
fn results(book: &Gradebook, row: &Row, known_ids: &str) -> Value {
    // Scores that count held-back faults or hidden answers would give them away on resubmission.
    let visibility =
        if book.grader.course.mode == Mode::Practice { "visible" } else { "after_published" };
    let Student { name, id } = row.student;
    let is_known = known_ids.is_empty()
        || known_ids.lines().any(|known| Student::normal_id(known) == Student::normal_id(id));
    let warning = if is_known {
        ""
    } else {
        " That id is not the uploader's student id or email in Gradescope."
    };
    let mut tests = vec![json!({
        "name": "Your file", "score": 0, "max_score": 0, "visibility": "visible", "output_format": "text",
        "status": if is_known { "passed" } else { "failed" }, "output": format!("Received the work of {name} ({id}).{warning}"),
    })];
    for ((exercise, grade), outcome) in
        book.grader.exercises.iter().zip(&row.grades).zip(&row.attempt.outcomes)
    {
        let (out_of, output) = match outcome {
            Outcome::Scored(score) => {
                let missed = score
                    .missed
                    .iter()
                    .take(MOST_MISSED_SHOWN)
                    .map(|missed| format!("\nMissed: {missed}"));
                (
                    exercise.cell.marks,
                    format!(
                        "{}. {}{}",
                        marks_text(grade, exercise),
                        score.summary,
                        missed.collect::<String>()
                    ),
                )
            }
            Outcome::Written(text) => {
                (0.0, format!("Marked by hand, out of {}:\n{text}", exercise.cell.marks))
            }
            Outcome::Failed(reason) => {
                (exercise.cell.marks, format!("This couldn't be scored: {reason}"))
            }
        };
        tests.push(json!({
            "name": book.grader.label(exercise), "score": rounded(grade.marks.unwrap_or(0.0)), "max_score": out_of,
            "visibility": visibility, "output_format": "text", "output": output,
        }));
    }
    json!({"score": rounded(row.total), "output": row.flags.join("\n"), "output_format": "text", "tests": tests})
}

fn refusal(reason: &str) -> Value {
    let test = json!({
        "name": "Your file", "score": 0, "max_score": 0, "visibility": "visible", "status": "failed",
        "output_format": "text", "output": format!("Nothing was graded. {reason}"),
    });
    json!({"score": 0, "tests": [test]})
}
