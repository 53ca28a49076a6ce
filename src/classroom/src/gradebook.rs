//! One row for each student: the attempt that counts, with the instructor's marks laid over it.

use crate::{Attempt, Graded, Grader, Marks, Outcome, Rejected, Roster, Student};
use edgebook_meaning::counted;
use edgebook_panel::passes;
use std::collections::{BTreeMap, BTreeSet};

/// Which of a student's attempts counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counting {
    #[default]
    Latest,
    Best,
}

pub struct Gradebook<'a> {
    pub grader: &'a Grader,
    pub roster: Option<&'a Roster>,
    pub marks: &'a Marks,
    /// In order of id.
    pub rows: Vec<Row<'a>>,
    /// On the roster, with no readable submission.
    pub missing: Vec<&'a Student>,
    pub rejected: &'a [Rejected],
    /// The keys of marks that belong to no row and exercise.
    pub stray_marks: Vec<&'a (String, String)>,
}

pub struct Row<'a> {
    /// As the roster has them, or failing that as they typed it.
    pub student: &'a Student,
    /// Their entry in the roster.
    pub enrolled: Option<usize>,
    pub attempt: &'a Attempt,
    /// One for each exercise.
    pub grades: Vec<Grade>,
    pub total: f64,
    /// What the instructor should know.
    pub flags: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grade {
    /// Absent while it waits for the instructor.
    pub marks: Option<f64>,
    /// Where in [`Marks`] the instructor's mark or comment is.
    pub mark_key: Option<(String, String)>,
    pub by_instructor: bool,
    pub comment: String,
}

impl<'a> Gradebook<'a> {
    pub fn new(
        grader: &'a Grader,
        graded: &'a Graded,
        roster: Option<&'a Roster>,
        marks: &'a Marks,
        counting: Counting,
    ) -> Self {
        let mut by_student: BTreeMap<_, Vec<&Attempt>> = BTreeMap::new();
        for attempt in &graded.attempts {
            let typed = &attempt.submission.student;
            let enrolled = roster.and_then(|roster| roster.find(&typed.id));
            let student = on_roster(roster, enrolled).unwrap_or(typed);
            by_student
                .entry((Student::normal_id(&student.id), enrolled))
                .or_default()
                .push(attempt);
        }
        let (rows, missing, stray_marks) = Default::default();
        let mut book =
            Self { grader, roster, marks, rows, missing, rejected: &graded.rejected, stray_marks };
        for ((_, enrolled), attempts) in by_student {
            book.rows.extend(book.row(enrolled, &attempts, counting));
        }
        let present: BTreeSet<_> = book.rows.iter().filter_map(|row| row.enrolled).collect();
        let entries = roster.into_iter().flat_map(|roster| roster.entries.iter().enumerate());
        book.missing = entries
            .filter(|(index, _)| !present.contains(index))
            .map(|(_, entry)| &entry.student)
            .collect();
        let grades = book.rows.iter().flat_map(|row| &row.grades);
        let used: BTreeSet<_> = grades.filter_map(|grade| grade.mark_key.as_ref()).collect();
        book.stray_marks = marks.0.keys().filter(|key| !used.contains(key)).collect();
        book
    }

    /// From 0 to 100.
    pub fn percent(&self, row: &Row) -> f64 {
        rounded(100.0 * self.share(row))
    }

    /// Whether the student passed, if the course has a pass mark.
    pub fn passed(&self, row: &Row) -> Option<bool> {
        self.grader.course.pass_mark.map(|mark| passes(self.share(row), Some(mark)))
    }

    /// Everything that needs the instructor's attention before grades go out, a line each.
    pub fn warnings(&self) -> Vec<String> {
        let rejected = self
            .rejected
            .iter()
            .map(|file| format!("{} was not graded: {}", file.file, file.reason));
        let missing = self
            .missing
            .iter()
            .map(|student| format!("{} ({}) has no submission", student.name, student.id));
        let stray = self.stray_marks.iter().map(|(id, exercise)| {
            format!("The mark for {id} on {exercise} matches no submission and exercise")
        });
        let grades = self.rows.iter().flat_map(|row| &row.grades);
        let waiting = grades.filter(|grade| grade.marks.is_none()).count();
        let waiting = (waiting > 0).then(|| {
            format!(
                "The totals leave out {} that you have yet to mark",
                counted(waiting, "answers")
            )
        });
        let strangers =
            self.rows.iter().filter(|row| self.roster.is_some() && row.enrolled.is_none());
        let strangers = strangers.map(|Row { student: Student { name, id }, .. }| {
            format!("{name} ({id}) is not on the roster, and is left out of the imports")
        });
        let unusable =
            self.rows.iter().flat_map(|row| row.grades.iter().zip(&self.grader.exercises));
        let unusable = unusable.filter_map(|(grade, exercise)| {
            let key = grade.mark_key.as_ref()?;
            let reason = self.marks.0[key].value(exercise.cell.marks).err()?;
            Some(format!("The mark for {} on {} doesn't count: {reason}", key.0, key.1))
        });
        rejected
            .chain(missing)
            .chain(strangers)
            .chain(stray)
            .chain(unusable)
            .chain(waiting)
            .collect()
    }

    fn share(&self, row: &Row) -> f64 {
        row.total / self.grader.out_of().max(f64::MIN_POSITIVE)
    }

    fn row(
        &self,
        enrolled: Option<usize>,
        attempts: &[&'a Attempt],
        counting: Counting,
    ) -> Option<Row<'a>> {
        let merit = |attempt: &Attempt| match counting {
            Counting::Latest => 0.0,
            Counting::Best => {
                (0..attempt.outcomes.len()).filter_map(|index| self.computed(attempt, index)).sum()
            }
        };
        let attempt = *attempts.iter().max_by(|a, b| {
            let order = (&a.submission.saved, &a.file).cmp(&(&b.submission.saved, &b.file));
            merit(a).total_cmp(&merit(b)).then(order)
        })?;
        let typed = &attempt.submission.student;
        let named = on_roster(self.roster, enrolled).filter(|student| !student.name.is_empty());
        let student = named.unwrap_or(typed);
        let mut flags = Vec::new();
        if attempts.len() > 1 {
            let which = if counting == Counting::Best { "best" } else { "latest" };
            flags.push(format!("{which} of {} attempts", attempts.len()));
        }
        let name = |attempt: &Attempt| edgebook_panel::Page::slug(&attempt.submission.student.name);
        if let Some(other) = attempts.iter().find(|other| name(other) != name(attempt)) {
            flags.push(format!("“{}” handed in under the same id", other.submission.student.name));
        }
        if self.roster.is_some() && enrolled.is_none() {
            flags.push("not on the roster".to_owned());
        }
        let ids = [student.id.as_str(), typed.id.as_str()];
        let grades: Vec<_> = (0..attempt.outcomes.len())
            .map(|index| self.grade(attempt, index, ids, &mut flags))
            .collect();
        let total =
            grades.iter().filter_map(|grade| grade.marks).fold(0.0, |sum, marks| sum + marks);
        Some(Row { student, enrolled, attempt, grades, total, flags })
    }

    fn grade(
        &self,
        attempt: &Attempt,
        index: usize,
        ids: [&str; 2],
        flags: &mut Vec<String>,
    ) -> Grade {
        let exercise = &self.grader.exercises[index];
        let mut flag = |text: &str| flags.push(format!("{}: {text}", self.grader.label(exercise)));
        match attempt.submission.answer(&self.grader.lesson(exercise).id, &exercise.cell.id) {
            None => flag("not in the version that was handed in"),
            Some(answer) if answer.version != exercise.version => {
                flag("done on an earlier version, and regraded")
            }
            Some(_) => {}
        }
        let mark_key = ids.iter().find_map(|id| self.marks.key(id, &exercise.id));
        let mark = mark_key.as_ref().map(|key| self.marks.0[key].clone()).unwrap_or_default();
        let given = mark.value(exercise.cell.marks).unwrap_or_else(|reason| {
            flag(&reason);
            None
        });
        let marks = given.or_else(|| self.computed(attempt, index));
        match &attempt.outcomes[index] {
            Outcome::Scored(_) if given.is_some() => flag("overridden"),
            Outcome::Failed(reason) if marks.is_none() => {
                flag(&format!("couldn't be scored: {reason}"))
            }
            Outcome::Written(_) if marks.is_none() => flag("to be marked"),
            _ => {}
        }
        Grade { marks, mark_key, by_instructor: given.is_some(), comment: mark.comment }
    }

    fn computed(&self, attempt: &Attempt, index: usize) -> Option<f64> {
        let exercise = &self.grader.exercises[index];
        match &attempt.outcomes[index] {
            Outcome::Scored(score) => Some(exercise.marks_for(score)),
            Outcome::Written(text) if text.trim().is_empty() || exercise.cell.marks == 0.0 => {
                Some(0.0)
            }
            Outcome::Written(_) | Outcome::Failed(_) => None,
        }
    }
}

fn on_roster(roster: Option<&Roster>, entry: Option<usize>) -> Option<&Student> {
    Some(&roster?.entries[entry?].student)
}

/// To two decimal places, as marks are shown.
pub fn rounded(marks: f64) -> f64 {
    (marks * 100.0).round() / 100.0
}
