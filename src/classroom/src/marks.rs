//! The instructor's own marks and comments, kept apart from computed scores so that they survive
//! a regrade.

use crate::Student;
use crate::roster::{columns, without_leading_zeros};
use std::collections::BTreeMap;

/// By student id and exercise (`LESSON/CELL`).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks(pub BTreeMap<(String, String), Mark>);

/// As the instructor typed it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mark {
    /// Blank leaves the computed score.
    pub marks: String,
    pub comment: String,
}

impl Marks {
    /// Reads `marks.csv`, however a spreadsheet has saved it.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let rows = crate::sheet::read(bytes)?;
        let header = rows.iter().enumerate().find_map(|(index, row)| {
            Some((index, columns(row, &["id", "exercise", "marks", "comment"]).try_into().ok()?))
        });
        let (header, [id, exercise, marks, comment]): (_, [usize; 4]) =
            header.ok_or("it needs the headings ID, Exercise, Marks and Comment")?;
        let mut found = Self::default();
        for row in &rows[header + 1..] {
            let cell = |column: usize| row.get(column).map_or("", |text| text.trim()).to_owned();
            let mark = Mark { marks: cell(marks), comment: cell(comment) };
            let key = (Student::normal_id(&cell(id)), cell(exercise));
            if mark != Mark::default() && found.0.insert(key, mark).is_some() {
                return Err(format!(
                    "it marks {} for {} twice: keep one row",
                    cell(exercise),
                    cell(id)
                ));
            }
        }
        Ok(found)
    }

    /// The key under which a student's mark for an exercise is held, if there is one.
    pub(crate) fn key(&self, id: &str, exercise: &str) -> Option<(String, String)> {
        let id = Student::normal_id(id);
        let keys =
            [&*id, without_leading_zeros(&id)].map(|id| (id.to_owned(), exercise.to_owned()));
        keys.into_iter().find(|key| self.0.contains_key(key))
    }
}

impl Mark {
    /// The marks given, or why they can't count.
    pub fn value(&self, out_of: f64) -> Result<Option<f64>, String> {
        match self.marks.trim().replace(',', ".").parse() {
            _ if self.marks.trim().is_empty() => Ok(None),
            Ok(value) if (0.0..=out_of).contains(&value) => Ok(Some(value)),
            _ => Err(format!("“{}” is not a mark from 0 to {out_of}", self.marks)),
        }
    }
}
