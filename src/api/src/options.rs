//! The settings that a command may be given. A subject reads the ones that apply to it.

use crate::Error;
use edgebook_tables::{Mapping, Reading, Shape};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Options {
    /// For a bare C file: `NAME=LOW..HIGH` for each input.
    pub inputs: Vec<String>,
    /// For a bare C file that defines several functions.
    pub entry: Option<String>,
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
