//! A whole course: its contents, how it is assigned, and its files.

use crate::Lesson;
use edgebook_panel::{Book, Files, Mode};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Course {
    /// Keys saved work and submissions.
    pub id: String,
    pub title: String,
    /// Markdown.
    pub description: String,
    pub mode: Mode,
    /// Whether students are asked to hand their work in.
    pub hand_in: bool,
    /// The percentage of all marks that passes.
    pub pass_mark: Option<f64>,
    pub parts: Vec<Part>,
    /// The ids of lessons outside the sequence, such as a glossary.
    pub reference: Vec<String>,
    /// Every lesson: those of the parts in order, then the reference ones.
    pub lessons: Vec<Lesson>,
    /// The files that cells read.
    pub files: Files,
    /// When there are any, a student gives their id before starting.
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub title: String,
    /// Lesson ids.
    pub lessons: Vec<String>,
}

/// One of a pool of versions of the course's problems.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub name: String,
    /// These replace the course's files of the same path.
    pub files: Files,
}

impl Course {
    pub fn lesson(&self, id: &str) -> Option<&Lesson> {
        self.lessons.iter().find(|lesson| lesson.id == id)
    }

    /// The index of the variant that a student works on, if the course has variants.
    pub fn variant_for(&self, student_id: &str) -> Option<usize> {
        (!self.variants.is_empty()).then(|| Book::variant_for(student_id, self.variants.len()))
    }

    /// The mode in which work is scored. An exam is marked as graded work is.
    pub fn marking_mode(&self) -> Mode {
        if self.mode == Mode::Exam { Mode::Graded } else { self.mode }
    }

    /// Each variant's files, or the course's own if it has no variants.
    pub fn files_of_each_variant(&self) -> Vec<Files> {
        (0..self.variants.len().max(1)).map(|index| self.files_of_variant(Some(index))).collect()
    }

    pub fn files_of_variant(&self, index: Option<usize>) -> Files {
        let mut files = self.files.clone();
        if let Some(variant) = index.and_then(|index| self.variants.get(index)) {
            files.extend(variant.files.clone());
        }
        files
    }
}
