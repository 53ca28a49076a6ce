//! Times the grading of 1,000 submissions to a three-exercise assignment.
//!
//! `cargo run --release -p edgebook-classroom --example classroom-benchmark [DIR]` also saves the course and
//! the submissions in DIR, for timing the page and the command.

use edgebook_classroom::*;
use edgebook_engine::{Problem, Subject};
use edgebook_notebook::read_folder;
use edgebook_panel::{File, Files, Rows, Work};
use std::path::Path;
use std::time::Instant;

const STUDENTS: u64 = 1_000;
const EXERCISES: [(&str, &[&str]); 3] = [
    ("triangle", &["robust", "mutation"]),
    ("nextdate", &["decision-table", "special-values", "branch"]),
    ("commission", &["output-boundaries", "weak-robust", "mutation"]),
];
const OWN_TESTS: usize = 8;

fn main() {
    let sources = course();
    let archive = File { name: "submissions.zip".to_owned(), bytes: zip(&submissions(&sources)) };
    if let Some(folder) = std::env::args().nth(1) {
        let course: Vec<_> = sources
            .iter()
            .map(|(path, text)| File { name: format!("course/{path}"), bytes: text.clone().into() })
            .collect();
        for file in course.iter().chain([&archive]) {
            let path = Path::new(&folder).join(&file.name);
            std::fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| std::fs::write(path, &file.bytes))
                .unwrap();
        }
    }
    println!("| Step | Seconds |\n|---|---|");
    let grader = timed("Make the keys (beforehand)", || {
        Grader::new(&sources, &mut KeyMaker::new(&sources)).unwrap()
    });
    timed("**All but the keys**", || {
        let mut intake = Intake::default();
        timed("Unzip and read", || intake.add(&[archive]));
        let graded = timed("Score", || grader.grade_all(&intake, &|_| {}));
        let marks = Marks::default();
        let book = Gradebook::new(&grader, &graded, None, &marks, Counting::Latest);
        assert!(book.rows.len() as u64 == STUDENTS && book.warnings().is_empty());
        timed("Write every output", || outputs(&book, None).unwrap());
    });
}

fn timed<T>(step: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    println!("| {step} | {:.2} |", start.elapsed().as_secs_f64());
    result
}

fn course() -> Files {
    let mut files =
        read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../exercises")).unwrap();
    files.retain(|path, _| {
        EXERCISES.iter().any(|(name, _)| path.starts_with(&format!("problems/{name}/")))
    });
    let cells = EXERCISES.map(|(name, criteria)| format!("```suite\nid = \"{name}\"\nproblem = \"{name}\"\ncriteria = {criteria:?}\nmax-tests = 80\n```\n"));
    files.insert(
        "lessons/assignment.md".to_owned(),
        format!("# Assignment\n\n{}", cells.join("\n")),
    );
    files.insert("course.toml".to_owned(), starter_course("benchmark")["course.toml"].clone());
    files
}

/// Each student has most of the first criterion's suite, some tests of their own, and a few slips.
fn submissions(sources: &Files) -> Vec<File> {
    let subjects = EXERCISES.map(|(name, criteria)| {
        let subject = Subject::new(Problem::load(sources, name).unwrap()).unwrap();
        (subject.generate(&[criteria[0]], &|_, _| {}).unwrap(), name, subject)
    });
    let submission = |id: u64| {
        let mut random = fastrand::Rng::with_seed(id);
        let answers = subjects.iter().map(|(standard, name, subject)| {
            let mut points = subject.random(OWN_TESTS, id).unwrap();
            points.extend(standard.iter().filter(|_| random.u8(..10) > 0).cloned());
            let mut rows: Rows = points.iter().map(|point| subject.test(point).row()).collect();
            rows.iter_mut()
                .filter(|_| random.u8(..20) == 0)
                .for_each(|row| *row.last_mut().unwrap() = "OutOfRange".to_owned());
            Answer {
                lesson: "assignment".to_owned(),
                cell: (*name).to_owned(),
                work: Work::of("tests", rows),
                ..Answer::default()
            }
        });
        let student = Student { name: format!("Student {id}"), id: format!("s{id}") };
        let submission =
            Submission::new("benchmark", student, "2027-01-31T09:00:00.000Z", answers.collect());
        File { name: submission.file_name(), bytes: submission.to_text().into() }
    };
    (0..STUDENTS).map(submission).collect()
}
