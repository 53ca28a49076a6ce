//! A lesson: prose and live cells in order, and the way back to Markdown.

use edgebook_panel::{Cell, Settings, Work};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    /// The file is `lessons/ID.md`.
    pub id: String,
    /// Plain text, from the opening `# Title`, which is not among the sections.
    pub title: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a lesson has a few dozen sections")]
pub enum Section {
    Prose(Prose),
    Cell(LessonCell),
}

/// A run of Markdown. Each heading starts a new one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose {
    pub markdown: String,
    /// The heading that it starts with, as plain text, or nothing.
    pub heading: String,
    /// Where it starts in the file, from 1.
    pub line: usize,
}

/// A live cell as its author wrote it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LessonCell {
    pub kind: String,
    /// Unique in the lesson. Saved work is keyed by it.
    pub id: String,
    pub title: Option<String>,
    /// The ids of the cells that it reads.
    pub of: Vec<String>,
    /// Its weight in the grade. 0 for a cell that can give no score.
    pub marks: f64,
    /// The percentage below which it earns no marks.
    pub pass_mark: Option<f64>,
    /// The kind's own settings.
    pub settings: Settings,
    /// The TOML between the fences.
    pub source: String,
    /// The paths of the course files that it reads.
    pub files: Vec<String>,
    /// The line of its opening fence, from 1.
    pub line: usize,
    /// Why it can't run, shown in place of its panel.
    pub error: Option<String>,
}

/// A learner's work in one lesson, by cell id.
pub type LessonWork = BTreeMap<String, Work>;

impl Lesson {
    /// Where the lesson of this id is in a course's folder.
    pub fn path(id: &str) -> String {
        format!("lessons/{id}.md")
    }

    pub fn cells(&self) -> impl Iterator<Item = &LessonCell> {
        self.sections.iter().filter_map(|section| match section {
            Section::Cell(cell) => Some(cell),
            Section::Prose(_) => None,
        })
    }

    pub fn cells_mut(&mut self) -> impl Iterator<Item = &mut LessonCell> {
        self.sections.iter_mut().filter_map(|section| match section {
            Section::Cell(cell) => Some(cell),
            Section::Prose(_) => None,
        })
    }

    pub fn cell(&self, id: &str) -> Option<&LessonCell> {
        self.cells().find(|cell| cell.id == id)
    }

    /// The paths of the course files that the lesson's cells read, sorted.
    pub fn files(&self) -> Vec<&str> {
        let mut paths: Vec<_> =
            self.cells().flat_map(|cell| &cell.files).map(String::as_str).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    pub fn to_markdown(&self) -> String {
        let sections = self.sections.iter().map(Section::to_markdown);
        let parts: Vec<_> = [format!("# {}", self.title)].into_iter().chain(sections).collect();
        parts.join("\n\n") + "\n"
    }
}

impl Section {
    pub fn to_markdown(&self) -> String {
        match self {
            Self::Prose(prose) => prose.markdown.trim_end().to_owned(),
            Self::Cell(cell) => {
                let runs = cell.source.split(|character| character != '`').map(str::len);
                let fence = "`".repeat(runs.max().unwrap_or(0).max(2) + 1);
                format!("{fence}{}\n{}\n{fence}", cell.kind, cell.source.trim_end())
            }
        }
    }
}

impl LessonCell {
    pub fn with(&self, work: Work) -> Cell {
        Cell { kind: self.kind.clone(), id: self.id.clone(), settings: self.settings.clone(), work }
    }

    /// Whether it counts in the grade and scores itself. Other cells with marks are marked by hand.
    pub fn is_scored(&self) -> bool {
        self.marks > 0.0 && crate::kind(&self.kind).is_ok_and(|kind| kind.solve.is_some())
    }

    /// Whether an instructor sees it: it carries marks, or holds the learner's own words.
    pub fn is_handed_in(&self) -> bool {
        self.marks > 0.0 || self.kind == edgebook_questions::FREE_TEXT
    }

    /// Its title, or failing that its id.
    pub fn label(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.id)
    }
}
