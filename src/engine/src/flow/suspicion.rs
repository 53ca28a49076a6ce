//! Ranks lines by how closely running them goes with failing.

use crate::{Report, Status, Subject};
use edgebook_lang::PointKind;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    pub line: usize,
    /// How many failing and passing tests run it.
    pub failing: usize,
    pub passing: usize,
    /// Ochiai's measure, from 0 to 1: failing / √(all failing × (failing + passing)).
    pub suspicion: f64,
}

impl Subject {
    /// The lines that some failing test runs, most suspicious first.
    pub fn suspects(&self, report: &Report) -> Vec<Suspect> {
        let points = &self.program.program.points;
        let line = |point: &edgebook_lang::Point| {
            (point.kind.is_node() && !matches!(point.kind, PointKind::Enter | PointKind::Leave))
                .then(|| point.span.line(&self.source))
        };
        let lines: Vec<Option<usize>> = points.iter().map(line).collect();
        let mut counts = BTreeMap::<usize, [usize; 2]>::new();
        for (row, point) in report
            .rows
            .iter()
            .filter(|row| row.status.earns_credit())
            .filter_map(|row| Some((row, row.point.as_ref()?)))
        {
            let run: BTreeSet<usize> =
                self.trace(point).into_iter().filter_map(|point| lines[point as usize]).collect();
            run.into_iter().for_each(|line| {
                counts.entry(line).or_default()[usize::from(row.status == Status::Right)] += 1
            });
        }
        let suspect = |(line, [failing, passing]): (usize, [usize; 2])| {
            let suspicion =
                failing as f64 / ((report.failing.len() * (failing + passing)) as f64).sqrt();
            (failing > 0).then_some(Suspect { line, failing, passing, suspicion })
        };
        let mut suspects: Vec<Suspect> = counts.into_iter().filter_map(suspect).collect();
        suspects.sort_by(|one, other| other.suspicion.total_cmp(&one.suspicion));
        suspects
    }
}
