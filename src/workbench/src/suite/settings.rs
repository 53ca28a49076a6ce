//! What an author can set on a suite.

use crate::words::owned;
use edgebook_engine::techniques::{self, Basis};
use edgebook_panel::{CellError, Mode, Rows};
use serde::Deserialize;
use serde_json::{Map, Value};

/// How many steps a hint has: where, what kind of input, and the witness.
pub const HINT_STEPS: usize = 3;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// What is scored: names, or a table of names and weights.
    pub criteria: Criteria,
    /// Criteria that are shown and not scored.
    pub also: Vec<String>,
    /// Lets the learner choose the criteria; nothing is scored.
    pub choose: bool,
    /// Full marks need a right test that the program under test fails.
    pub catch: bool,
    pub max_tests: Option<usize>,
    pub generators: Option<Generators>,
    pub hints: Option<usize>,
    /// Whether expected outputs may be filled in for the learner.
    pub oracle: bool,
    pub starter: Vec<Vec<Value>>,
    /// A technique whose suite, with its expected outputs, is in the grid at the start.
    pub start_with: Option<String>,
    pub views: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`criteria` must be a list of names, or a table of names and weights"
)]
pub enum Criteria {
    Names(Vec<String>),
    Weighted(Map<String, Value>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`generators` must be true, false, or a list of techniques")]
pub enum Generators {
    All(bool),
    Named(Vec<String>),
}

impl Default for Criteria {
    fn default() -> Self {
        Self::Names(Vec::new())
    }
}

impl Settings {
    pub fn weights(&self) -> Result<Vec<(String, f64)>, CellError> {
        let weight = |(name, weight): (&String, &Value)| match weight.as_f64() {
            Some(weight) if weight > 0.0 => Ok((name.clone(), weight)),
            _ => Err(CellError(format!("the weight of `{name}` must be a number above 0"))),
        };
        match &self.criteria {
            Criteria::Names(names) => Ok(names.iter().map(|name| (name.clone(), 1.0)).collect()),
            Criteria::Weighted(weights) => weights.iter().map(weight).collect(),
        }
    }

    pub fn starter_rows(&self) -> Rows {
        let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.starter.iter().map(|row| row.iter().map(cell).collect()).collect()
    }

    pub fn hint_steps(&self, mode: Mode) -> usize {
        self.hints.unwrap_or(HINT_STEPS).min(if mode == Mode::Practice { HINT_STEPS } else { 1 })
    }

    /// The techniques in the Generate menu.
    pub fn generator_names(&self, criteria: &[String], mode: Mode) -> Vec<String> {
        match &self.generators {
            _ if mode != Mode::Practice => Vec::new(),
            Some(Generators::All(false)) => Vec::new(),
            Some(Generators::Named(names)) => names.clone(),
            _ => criteria.iter().cloned().chain([super::commands::RANDOM.to_owned()]).collect(),
        }
    }

    /// The views that suit the criteria, unless the author names some.
    pub fn view_names(&self, criteria: &[String]) -> Vec<String> {
        let has = |wanted: &dyn Fn(&techniques::Technique) -> bool| {
            criteria.iter().filter_map(|name| techniques::find(name)).any(wanted)
        };
        let usual: &[&str] = match () {
            () if self.choose => &[
                "input-space",
                "source",
                "flow-graph",
                "steps",
                "mutants",
                "kill-matrix",
                "obligations",
                "scores",
                "progress",
                "techniques",
                "suspects",
                "edit",
            ],
            () if has(&|technique| {
                [techniques::MUTATION, techniques::WEAK_MUTATION].contains(&technique.name)
            }) =>
            {
                &["mutants", "kill-matrix", "input-space", "progress", "techniques"]
            }
            () if has(&|technique| technique.basis == Basis::Code) => {
                &["flow-graph", "source", "steps", "obligations", "progress"]
            }
            () if criteria.is_empty() => &[],
            () => &["input-space", "scores", "progress", "techniques", "obligations"],
        };
        self.views.clone().unwrap_or_else(|| owned(usual))
    }
}
