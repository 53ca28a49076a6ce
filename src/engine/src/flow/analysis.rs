//! A program's measures, as plain data.

use super::{Anomaly, Halstead};
use crate::{Progress, Subject};
use edgebook_lang::PointKind;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    /// The function under test.
    #[serde(flatten)]
    pub entry: FunctionAnalysis,
    pub functions: Vec<FunctionAnalysis>,
    pub anomalies: Vec<Anomaly>,
    /// Where the program faults, each with an input.
    pub crashes: Vec<String>,
    pub domain: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct FunctionAnalysis {
    pub name: String,
    /// With the start and the end.
    pub nodes: usize,
    pub edges: usize,
    /// A compound condition counts as one decision.
    pub cyclomatic: usize,
    /// Each `&&` and `||` counts too.
    pub cyclomatic_with_conditions: usize,
    /// None if it has a loop.
    pub paths: Option<PathCounts>,
    pub halstead: Halstead,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PathCounts {
    pub total: u64,
    pub feasible: usize,
    /// Whether the domain was sampled, so that more may be feasible.
    pub at_least: bool,
}

impl Subject {
    pub fn analysis(&self, progress: Progress) -> Analysis {
        let (program, flow) = (&self.program.program, self.flow());
        let totals: Vec<Option<u64>> = flow.graphs.iter().map(|graph| graph.path_count()).collect();
        let mut taken = vec![BTreeSet::new(); totals.len()];
        self.each_path(progress, &mut |point, _| {
            for walk in flow
                .walks(&self.trace(point))
                .into_iter()
                .filter(|walk| walk.complete && totals[walk.graph].is_some())
            {
                taken[walk.graph].insert(walk.edges);
            }
        });
        let analyse = |(index, graph): (usize, &super::FlowGraph)| {
            let own = program.points.iter().filter(|point| point.function == graph.function);
            let joins = own
                .filter(|point| {
                    matches!(point.kind, PointKind::Condition { index: 1.., value: true, .. })
                })
                .count();
            FunctionAnalysis {
                name: graph.name.clone(),
                nodes: graph.blocks.len(),
                edges: graph.edges.len(),
                cyclomatic: graph.cyclomatic(),
                cyclomatic_with_conditions: graph.cyclomatic() + joins,
                paths: totals[index].map(|total| PathCounts {
                    total,
                    feasible: taken[index].len(),
                    at_least: !self.domain().exact,
                }),
                halstead: Halstead::of(program.functions[graph.function].span.text(&self.source)),
            }
        };
        let functions: Vec<FunctionAnalysis> =
            flow.graphs.iter().enumerate().map(analyse).collect();
        let crashes = self.crashes(progress).iter().map(|crash| crash.describe(self)).collect();
        let entry = functions[flow.graph_of(self.program.entry())].clone();
        Analysis {
            entry,
            functions,
            anomalies: self.anomalies(),
            crashes,
            domain: self.domain().description.clone(),
        }
    }
}

impl crate::Crash {
    pub fn describe(&self, subject: &Subject) -> String {
        let inputs = subject.inputs();
        let outside =
            if inputs.is_valid(&self.witness) { "" } else { ", which is outside the valid ranges" };
        format!(
            "Line {} meets {} for {}{outside}.",
            self.span.line(&subject.source),
            self.fault,
            inputs.describe(&self.witness)
        )
    }
}
