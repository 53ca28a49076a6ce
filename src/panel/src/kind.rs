//! A kind of cell, and what it is given when it runs.

use crate::{Field, Panel, Work};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;
use std::fmt;

/// One kind of fenced block in a lesson. Each crate of cells exports a `KINDS` list.
pub struct CellKind {
    /// The fence's info string.
    pub name: &'static str,
    /// One line for the "add a cell" menu.
    pub summary: &'static str,
    /// TOML settings for a new cell that works as it stands.
    pub template: &'static str,
    /// Mistakes in the learner's work belong in the panel, beside the control that can mend them.
    /// An error means that the author's settings can't be used.
    pub run: fn(&Context) -> Result<Panel, CellError>,
    /// Answers a [`crate::Action::Command`] or an upload: work too costly to put in every panel.
    pub command: Option<CommandHandler>,
    /// Work that earns full marks, for cells that give a score.
    pub solve: Option<Solver>,
    /// Settings that give the answer away. They are removed from graded and exam hand-outs, so
    /// `run` has to work without them.
    pub secrets: &'static [&'static str],
}

pub type CommandHandler = fn(&Context, &Command) -> Result<Effect, CellError>;
pub type Solver = fn(&Context) -> Result<Work, CellError>;

/// A cell's TOML settings. `id`, `title` and `of` (the ids of the cells that it reads) are common
/// to all kinds.
pub type Settings = serde_json::Map<String, serde_json::Value>;

/// A course's text files by path, such as `problems/triangle/reference.c`.
pub type Files = BTreeMap<String, String>;

/// Everything that a cell may read.
pub struct Context<'a> {
    pub cell: &'a Cell,
    /// The cells that `of` names, in that order.
    pub linked: &'a [Cell],
    pub files: &'a Files,
    pub mode: Mode,
    /// Told about long work: what is being done, and the share done so far.
    pub progress: &'a dyn Fn(&str, f64),
    /// Shows a panel while a better one is still being worked out.
    pub preview: &'a dyn Fn(Panel),
}

/// A cell as it stands in a learner's lesson.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub kind: String,
    pub id: String,
    /// The kind's own settings, without the common ones.
    pub settings: Settings,
    pub work: Work,
}

/// How much a cell tells the learner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// All feedback.
    #[default]
    Practice,
    /// Instant scores, but no oracle, generators or witnesses, and wrong rows cost marks.
    Graded,
    /// No feedback on whether anything is right, and no score.
    Exam,
}

/// A request from a button, a menu or an upload.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub name: String,
    pub uploads: Vec<File>,
}

/// What a command did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// Fields to overwrite, as one step that can be undone.
    pub set: Work,
    pub download: Option<File>,
    pub message: Option<String>,
    /// After the download, offers to erase everything that the browser holds for this course.
    pub clear: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    #[serde(with = "as_base64")]
    pub bytes: Vec<u8>,
}

/// Bytes cross to and from a worker as one string: a list of numbers is many times slower.
mod as_base64 {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// Why a cell can't run or a command failed, in words that name the fix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellError(pub String);

impl<'a> Context<'a> {
    /// A practice context with no linked cells, which ignores progress.
    pub fn new(cell: &'a Cell, files: &'a Files) -> Self {
        let mode = Mode::Practice;
        Self { cell, linked: &[], files, mode, progress: &|_, _| {}, preview: &|_| {} }
    }

    pub fn settings<T: DeserializeOwned>(&self) -> Result<T, CellError> {
        self.cell.settings()
    }

    pub fn work(&self) -> &'a Work {
        &self.cell.work
    }

    /// Work whose `field` holds the `solution` setting.
    pub fn solution(&self, field: &str) -> Result<Work, CellError> {
        let missing = || CellError("give a `solution`, or set `marks = 0`".into());
        let solution = self.cell.settings.get("solution").ok_or_else(missing)?;
        Ok(Work::of(field, Field::deserialize(solution)?))
    }

    pub fn file(&self, path: &str) -> Result<&'a str, CellError> {
        let missing = || CellError(format!("the course has no file `{path}`"));
        self.files.get(path).map(String::as_str).ok_or_else(missing)
    }
}

impl Cell {
    pub fn settings<T: DeserializeOwned>(&self) -> Result<T, CellError> {
        T::deserialize(&self.settings).map_err(|error| CellError(error.to_string()))
    }
}

impl fmt::Display for CellError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl<E: std::error::Error> From<E> for CellError {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}
