//! The structure of the program under test: flow graphs, paths, data flow and measures.

mod analysis;
mod anomalies;
mod data;
mod graph;
mod halstead;
mod paths;
mod reduction;
mod regression;
mod steps;
mod suspicion;

pub use analysis::{Analysis, FunctionAnalysis, PathCounts};
pub use anomalies::{Anomaly, AnomalyKind};
pub(crate) use data::{DuPair, DuTracker};
pub use graph::{Edge, Flow, FlowGraph, Walk};
pub use halstead::Halstead;
pub use reduction::{Link, Reduction};
pub use steps::{STEPS_SHOWN, Step};
pub use suspicion::Suspect;

use crate::Subject;
use edgebook_lang::{Form, PointId, PointKind, Program, Span, Way};

/// Whether a point is the outcome of a decision that forks the flow graph.
fn is_branch(program: &Program, point: PointId) -> bool {
    let kind = |point: PointId| &program.points[point as usize].kind;
    matches!(*kind(point), PointKind::Outcome { decision, .. } if *kind(decision) != PointKind::Decision(Form::Value))
}

impl Subject {
    pub fn span_of(&self, point: PointId) -> Span {
        self.program.program.points[point as usize].span
    }

    pub(crate) fn is_branch(&self, point: PointId) -> bool {
        is_branch(&self.program.program, point)
    }

    /// The points that the program under test passes on an input.
    pub fn trace(&self, point: &[i64]) -> Vec<PointId> {
        let mut trace = Vec::new();
        let _ = self.program.observe(point, &mut trace);
        trace
    }

    /// "a < b is true", or the like.
    pub fn outcome_in_words(&self, outcome: PointId) -> String {
        let text = self.span_of(outcome).snippet(&self.source);
        match self.program.program.points[outcome as usize].kind {
            PointKind::Outcome { way: Way::True, .. } => format!("{text} is true"),
            PointKind::Outcome { way: Way::False, .. } => format!("{text} is false"),
            PointKind::Outcome { way: Way::NoCase, .. } => format!("{text} matches no case"),
            _ => format!("{} is taken", text.trim_end_matches(':')),
        }
    }

    /// "T", "F", or a switch's case values.
    pub fn way_mark(&self, outcome: PointId) -> String {
        match self.program.program.points[outcome as usize].kind {
            PointKind::Outcome { way: Way::True, .. } => "T".into(),
            PointKind::Outcome { way: Way::False, .. } => "F".into(),
            PointKind::Outcome { way: Way::NoCase, .. } => "(none)".into(),
            _ => format!(
                "({})",
                self.span_of(outcome)
                    .snippet(&self.source)
                    .replace("case ", "")
                    .trim_end_matches(':')
                    .replace(':', ",")
            ),
        }
    }

    pub(crate) fn variable_at(&self, access: PointId) -> &str {
        let program = &self.program.program;
        match program.points[access as usize].kind {
            PointKind::Access { variable, .. } => &program.variables[variable].name,
            _ => "",
        }
    }
}
