//! Recomputes a submission's scores from the work in it.

use crate::{Intake, KeyMaker, Rejected, Submission, public_course, settled, versions};
use edgebook_notebook::{Course, Diagnostic, Lesson, LessonCell, Runner};
use edgebook_panel::{Field, Files, Score, earned_share};

/// Set in the work of a cell that is being graded, which may then leave out its charts.
const SCORE_ONLY: &str = "_score-only";

pub struct Grader {
    pub course: Course,
    pub exercises: Vec<Exercise>,
    /// Each variant's files.
    pools: Vec<Files>,
}

/// A cell that carries marks, or that asks for free text.
#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    /// `LESSON/CELL`.
    pub id: String,
    pub lesson: usize,
    pub cell: LessonCell,
    pub version: String,
}

impl Exercise {
    pub fn marks_for(&self, score: &Score) -> f64 {
        self.cell.marks * earned_share(score.share, self.cell.pass_mark)
    }
}

/// Every submission to the course, scored, and the files that can't be.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graded {
    pub attempts: Vec<Attempt>,
    pub rejected: Vec<Rejected>,
}

/// One submission, scored.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub file: String,
    pub submission: Submission,
    pub variant: Option<usize>,
    /// One for each exercise.
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Scored(Score),
    /// What the student wrote, for the instructor to mark.
    Written(String),
    /// Why it couldn't be scored.
    Failed(String),
}

impl Grader {
    pub fn new(sources: &Files, keys: &mut KeyMaker) -> Result<Self, Vec<Diagnostic>> {
        let course = settled(sources, keys)?;
        let versions = versions(&public_course(&course).map_err(|found| vec![found])?);
        let mut exercises = Vec::new();
        for (index, lesson) in course.lessons.iter().enumerate() {
            for cell in lesson.cells().filter(|cell| cell.is_handed_in()) {
                let id = format!("{}/{}", lesson.id, cell.id);
                let version = versions[&id].clone();
                exercises.push(Exercise { id, lesson: index, cell: cell.clone(), version });
            }
        }
        let pools = course.files_of_each_variant();
        Ok(Self { course, exercises, pools })
    }

    /// `progress` is told the share done.
    pub fn grade_all(&self, intake: &Intake, progress: &dyn Fn(f64)) -> Graded {
        let mut graded = Graded { attempts: Vec::new(), rejected: intake.rejected.clone() };
        let mut submissions: Vec<_> = intake.submissions.iter().collect();
        // One variant at a time, so that each one's key is read once.
        submissions
            .sort_by_cached_key(|(_, submission)| self.course.variant_for(&submission.student.id));
        for (done, (file, submission)) in submissions.into_iter().enumerate() {
            progress(done as f64 / intake.submissions.len() as f64);
            let answers = |exercise: &Exercise| {
                submission.answer(&self.lesson(exercise).id, &exercise.cell.id)
            };
            let reason = if submission.course != self.course.id {
                format!("it is for the course “{}”, not “{}”", submission.course, self.course.id)
            } else if !self.exercises.iter().any(|exercise| answers(exercise).is_some()) {
                "it answers none of this course's exercises: have their ids changed?".to_owned()
            } else {
                graded.attempts.push(self.grade(file, submission));
                continue;
            };
            graded.rejected.push(Rejected { file: file.clone(), reason });
        }
        graded
    }

    fn grade(&self, file: &str, submission: &Submission) -> Attempt {
        let variant = self.course.variant_for(&submission.student.id);
        let outcome = |exercise: &Exercise| {
            let mut work = submission.work_in(&self.lesson(exercise).id);
            let own = work.entry(exercise.cell.id.clone()).or_default();
            if !exercise.cell.is_scored() {
                return Outcome::Written(
                    own.0.values().map(as_text).collect::<Vec<_>>().join("\n"),
                );
            }
            own.0.insert(SCORE_ONLY.to_owned(), "".into());
            match self.runner(exercise, variant).run(&exercise.cell, &work) {
                Ok(panel) => Outcome::Scored(
                    panel.score.unwrap_or_else(|| Score::new(0.0, "Nothing to score")),
                ),
                Err(error) => Outcome::Failed(error.0),
            }
        };
        let outcomes = self.exercises.iter().map(outcome).collect();
        Attempt { file: file.to_owned(), submission: submission.clone(), variant, outcomes }
    }

    pub fn out_of(&self) -> f64 {
        self.exercises.iter().map(|exercise| exercise.cell.marks).sum()
    }

    pub fn lesson(&self, exercise: &Exercise) -> &Lesson {
        &self.course.lessons[exercise.lesson]
    }

    pub(crate) fn runner(&self, exercise: &Exercise, variant: Option<usize>) -> Runner<'_> {
        let files = &self.pools[variant.unwrap_or(0)];
        Runner { lesson: self.lesson(exercise), files, mode: self.course.marking_mode() }
    }

    /// An exercise's title, or its id where the title wouldn't tell it from another.
    pub fn label<'a>(&self, exercise: &'a Exercise) -> &'a str {
        let alike =
            self.exercises.iter().filter(|other| other.cell.label() == exercise.cell.label());
        if alike.count() == 1 { exercise.cell.label() } else { &exercise.id }
    }
}

fn as_text(field: &Field) -> String {
    match field {
        Field::Text(text) => text.clone(),
        Field::Rows(rows) => rows.iter().map(|row| row.join(", ")).collect::<Vec<_>>().join("\n"),
    }
}
