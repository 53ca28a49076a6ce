//! The settings that a command may be given. A subject reads the ones that apply to it.

use crate::{Error, Source};
use edgebook_tables::{Mapping, Reading, Shape};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Options {
    pub binding: Binding,
    /// Which of a problem's partitions the techniques of classes use.
    pub partition: Option<String>,
    pub mutation: MutantChoice,
    /// How many random tests.
    pub count: Option<usize>,
    pub seed: Option<u64>,
    /// How many parameters each combination has.
    pub strength: Option<usize>,
    /// How many more states than the model an implementation may have.
    pub extra_states: Option<usize>,
    /// For a machine: an input with no transition leaves the state as it is.
    pub ignore_unspecified: bool,
    /// The criteria to score. Empty means all.
    pub criteria: Vec<String>,
    /// Answers about a suite's file.
    pub mapping: Mapping,
    pub on_progress: Option<Rc<Progress>>,
}

/// How a C file is called, and how its answer is read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Binding {
    /// `NAME=LOW..HIGH` for each input, unless `against` states them.
    pub inputs: Vec<String>,
    /// The function to test, if there are several.
    pub entry: Option<String>,
    /// The problem that gives the inputs and the right outputs.
    pub against: Option<Source>,
    /// Which part of the printed text is the answer.
    pub answer: Option<String>,
    /// The inputs' names, in the order in which the program takes them.
    pub order: Vec<String>,
    /// The order in which it prints a date, such as `dmy`.
    pub prints_dates: Option<String>,
    /// Its own phrases or return values, each with the label that it stands for.
    pub means: Vec<(String, String)>,
}

/// Which mutants count, and when one is killed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MutantChoice {
    /// Empty means all.
    pub operators: Vec<String>,
    /// The percentage to keep.
    pub sample: Option<u8>,
    /// Killed as soon as the state differs, whatever the answer.
    pub weak: bool,
}

/// Told what is being done, and the share done so far.
pub type Progress = dyn Fn(&str, f64);

impl Options {
    pub fn progress(&self, doing: &str, share: f64) {
        if let Some(listener) = &self.on_progress {
            listener(doing, share);
        }
    }

    /// Reads a suite's file. Any doubt about it is an error that carries the questions.
    pub fn read_suite(&self, bytes: &[u8], shape: &Shape) -> Result<Reading, Error> {
        let reading = edgebook_tables::read(bytes, shape, &self.mapping)?;
        if reading.questions.is_empty() {
            return Ok(reading);
        }
        let error = Error::new("the suite can't be scored until it is clear what it means");
        Err(Error { unanswered: Some(Box::new(reading)), ..error })
    }
}
