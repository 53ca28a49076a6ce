//! The file that a student hands in. It holds what they typed, and no score.

use edgebook_notebook::LessonWork;
use edgebook_panel::Work;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const SUBMISSION_FORMAT: &str = "edgebook-submission";
const SUBMISSION_VERSION: u64 = 1;
const MAX_SUBMISSION_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub format: String,
    pub version: u64,
    /// The course's id.
    pub course: String,
    pub student: Student,
    /// The time on the student's clock, as `2027-01-31T09:30:00.000Z`.
    pub saved: String,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub name: String,
    pub id: String,
}

/// The work in one cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub lesson: String,
    pub cell: String,
    /// The cell's version in the hand-out.
    pub version: String,
    pub work: Work,
}

impl Submission {
    pub fn new(course: &str, student: Student, saved: &str, answers: Vec<Answer>) -> Self {
        let (format, course, saved) = (SUBMISSION_FORMAT.to_owned(), course.into(), saved.into());
        Self { format, version: SUBMISSION_VERSION, course, student, saved, answers }
            .without_view_state()
    }

    /// Reads a submission, or says what is wrong with the file.
    pub fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<String>,
            version: Option<u64>,
        }
        if text.len() > MAX_SUBMISSION_BYTES {
            return Err(format!("it is larger than {} MB", MAX_SUBMISSION_BYTES >> 20));
        }
        let text = text.trim_start_matches('\u{feff}').trim();
        let foreign = "it is not an Edgebook submission: hand in the file that “Hand in” downloads";
        if text.is_empty() {
            return Err("the file is empty".to_owned());
        } else if !text.starts_with('{') {
            return Err(foreign.to_owned());
        }
        let damaged = |error: serde_json::Error| match error.is_eof() {
            true => format!("the file is cut short at line {}", error.line()),
            false => format!("the file is damaged: {error}"),
        };
        let header: Header = serde_json::from_str(text).map_err(damaged)?;
        if header.format.as_deref() != Some(SUBMISSION_FORMAT) {
            return Err(foreign.to_owned());
        } else if let Some(version) = header.version.filter(|found| *found != SUBMISSION_VERSION) {
            return Err(format!(
                "it has format version {version}, and this Edgebook reads {SUBMISSION_VERSION}"
            ));
        }
        let submission: Self = serde_json::from_str(text).map_err(damaged)?;
        if Student::normal_id(&submission.student.id).is_empty() {
            return Err("it has no student id".to_owned());
        }
        Ok(submission.without_view_state())
    }

    fn without_view_state(mut self) -> Self {
        for answer in &mut self.answers {
            answer.work.0.retain(|name, _| !edgebook_panel::is_view_state(name));
        }
        self
    }

    pub fn answer(&self, lesson: &str, cell: &str) -> Option<&Answer> {
        self.answers.iter().rfind(|answer| answer.lesson == lesson && answer.cell == cell)
    }

    /// JSON with one test to a line.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        write_readably(&serde_json::to_value(self).unwrap_or_default(), 0, &mut text);
        text + "\n"
    }

    pub fn file_name(&self) -> String {
        format!("{}-{}.edgebook.json", self.course, self.student.file_stem())
    }

    pub fn work_in(&self, lesson: &str) -> LessonWork {
        let answers = self.answers.iter().filter(|answer| answer.lesson == lesson);
        answers.map(|answer| (answer.cell.clone(), answer.work.clone())).collect()
    }
}

impl Student {
    /// An id as it is compared: without case or surrounding space.
    pub fn normal_id(id: &str) -> String {
        id.trim().to_lowercase()
    }

    /// The id, made safe for a file's name.
    pub fn file_stem(&self) -> String {
        const LONGEST: usize = 48;
        let safe = |character: char| if character.is_alphanumeric() { character } else { '_' };
        Self::normal_id(&self.id).chars().take(LONGEST).map(safe).collect()
    }
}

/// Indents like `serde_json`, but keeps a list of plain values on one line.
fn write_readably(value: &Value, depth: usize, text: &mut String) {
    let (brackets, items): (_, Vec<_>) = match value {
        Value::Object(map) if !map.is_empty() => {
            let key = |key: &str| format!("{}: ", Value::from(key));
            (['{', '}'], map.iter().map(|(name, item)| (key(name), item)).collect())
        }
        Value::Array(list) if list.iter().any(|item| item.is_array() || item.is_object()) => {
            (['[', ']'], list.iter().map(|item| (String::new(), item)).collect())
        }
        _ => return text.push_str(&value.to_string()),
    };
    text.push(brackets[0]);
    for (index, (key, item)) in items.iter().enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        text.push_str(&"  ".repeat(depth + 1));
        text.push_str(key);
        write_readably(item, depth + 1, text);
    }
    text.push('\n');
    text.push_str(&"  ".repeat(depth));
    text.push(brackets[1]);
}
