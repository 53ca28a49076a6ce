//! `edgebook grade`.

use crate::course::CourseFiles;
use crate::failure::Failure;
use crate::subject::read_file;
use crate::{output, terminal};
use edgebook_classroom::{
    Counting, Gradebook, Grader, Intake, MARKS_FILE, MAX_UNPACKED_BYTES, Marks, Rejected, Roster,
    outputs, rounded,
};
use edgebook_meaning::counted;
use edgebook_panel::File;
use edgebook_site::Assets;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// Recompute every submission's score, and write a gradebook and feedback
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook grade my-course submissions --out grades
  edgebook grade my-course submissions.zip --roster canvas-export.csv --best --out grades

To mark free text or override a score, fill in the Marks and Comment columns of marks.csv in
the output folder, and run the command again.")]
pub struct Grade {
    /// The course's folder
    #[arg(value_hint = clap::ValueHint::DirPath)]
    course: PathBuf,
    /// Students' files, folders of them, or zips
    #[arg(required = true, value_name = "SUBMISSION", value_hint = clap::ValueHint::AnyPath)]
    submissions: Vec<PathBuf>,
    /// The folder for the gradebook, the imports and the feedback
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The class list, or a Canvas gradebook export to fill in
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The assignment's column in the Canvas export [default: the course's title]
    #[arg(long, value_name = "NAME", requires = "roster")]
    canvas_column: Option<String>,
    /// Count each student's best attempt instead of the latest
    #[arg(long)]
    best: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Grade {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let course = CourseFiles::read(Some(&self.course), assets)?;
        let grader = course.with_keys(|keys, _| Grader::new(&course.files, keys));
        let grader = grader.map_err(|diagnostics| course.failure(&diagnostics))?;
        let roster = self
            .roster
            .as_deref()
            .map(|path| Roster::read(&read_file(path)?).map_err(Failure::about("use", path)))
            .transpose()?;
        let marks = match self.out.join(MARKS_FILE) {
            path if path.exists() => {
                Marks::read(&read_file(&path)?).map_err(Failure::about("use", &path))?
            }
            _ => Marks::default(),
        };
        let intake = self.intake()?;
        if intake == Intake::default() {
            return Err(Failure::new("there are no files among the submissions"));
        }
        let progress = terminal::progress();
        let graded = grader.grade_all(&intake, &move |done| progress("Grading", done));
        let counting = if self.best { Counting::Best } else { Counting::Latest };
        let book = Gradebook::new(&grader, &graded, roster.as_ref(), &marks, counting);
        let files = outputs(&book, self.canvas_column.as_deref()).map_err(Failure::new)?;
        output::write_folder(&self.out, "grade", &files, &[MARKS_FILE])?;

        terminal::print_report(
            &edgebook_api::Report {
                json: as_json(&book),
                text: as_text(&book),
                notes: book.warnings(),
            },
            self.json,
        )?;
        eprintln!("Graded {} into {}", counted(book.rows.len(), "students"), self.out.display());
        Ok(())
    }

    /// A path that isn't there stops the command. A file that can't be read is only listed.
    fn intake(&self) -> Result<Intake, Failure> {
        let mut intake = Intake::default();
        for root in &self.submissions {
            root.metadata().map_err(Failure::about("read", root))?;
            for entry in edgebook_notebook::walk(root) {
                let (path, bytes) = match &entry {
                    Ok(entry) if !entry.file_type().is_file() => continue,
                    Ok(entry) => (entry.path(), read_within_limit(entry.path())),
                    Err(error) => (error.path().unwrap_or(root), Err(error.to_string())),
                };
                let name = path.to_string_lossy().replace('\\', "/");
                match bytes {
                    Ok(bytes) => intake.add(&[File { name, bytes }]),
                    Err(reason) => intake.rejected.push(Rejected { file: name, reason }),
                }
            }
        }
        Ok(intake)
    }
}

fn read_within_limit(path: &Path) -> Result<Vec<u8>, String> {
    match path.metadata() {
        Ok(found) if found.len() > MAX_UNPACKED_BYTES => {
            Err(format!("it is over {} MB", MAX_UNPACKED_BYTES >> 20))
        }
        _ => std::fs::read(path).map_err(|error| format!("it can't be read: {error}")),
    }
}

fn as_text(book: &Gradebook) -> String {
    let rows = book.rows.iter().map(|row| {
        let total = format!("{} of {}", rounded(row.total), rounded(book.grader.out_of()));
        vec![row.student.id.clone(), row.student.name.clone(), total, row.flags.join("; ")]
    });
    edgebook_api::aligned(&["ID", "Name", "Total", "Notes"], rows)
}

fn as_json(book: &Gradebook) -> Value {
    let students = book.rows.iter().map(|row| {
        let grades = book.grader.exercises.iter().zip(&row.grades);
        let marks: Value = grades.map(|(exercise, grade)| (&exercise.id, grade.marks.map(rounded))).collect();
        json!({
            "id": row.student.id, "name": row.student.name, "file": row.attempt.file, "marks": marks,
            "total": rounded(row.total), "percent": book.percent(row), "passed": book.passed(row), "flags": row.flags,
        })
    });
    json!({"out_of": book.grader.out_of(), "students": students.collect::<Value>(), "missing": book.missing, "rejected": book.rejected})
}
