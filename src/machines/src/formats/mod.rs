//! Machines in and out: our own text, state tables, DOT and GraphWalker JSON.

pub mod dot;
mod dot_syntax;
pub mod graphwalker;
pub mod state_table;
pub mod suite_table;
pub mod text;

use crate::error::refuse;
use crate::statechart::Chart;
use crate::{Machine, Result};

pub const MAX_SOURCE_BYTES: usize = 4_000_000;

/// A machine, with the statechart that it came from if it did.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub machine: Machine,
    /// The chart, and its innermost active state in each state of the machine.
    pub chart: Option<(Chart, Vec<usize>)>,
}

/// Reads any of the formats, which are told apart by how they begin.
pub fn read(source: &str) -> Result<Model> {
    if source.len() > MAX_SOURCE_BYTES {
        refuse!("a machine's file can have at most {MAX_SOURCE_BYTES} bytes");
    }
    let source = source.trim_start_matches('\u{feff}');
    if dot_syntax::is_dot(source) {
        return Ok(dot::read(source)?.into());
    }
    let is_json = source.trim_start().starts_with(['{', '[']);
    let chart = if is_json { graphwalker::read(source)? } else { Chart::parse(source)? };
    let mut flattened = chart.flatten()?;
    flattened.machine.tester_chooses = is_json;
    let chart = (!chart.is_flat()).then_some((chart, flattened.places));
    Ok(Model { machine: flattened.machine, chart })
}

impl From<Machine> for Model {
    fn from(machine: Machine) -> Self {
        Self { machine, chart: None }
    }
}
