//! A scored suite, as plain data. The page, the command line and the grader all show this.

use super::Observed;
use crate::{Answer, Criterion, Point, Subject};
use serde::{Serialize, Serializer};
use std::rc::Rc;

#[derive(Serialize)]
pub struct Report {
    /// How many rows aren't blank.
    pub tests: usize,
    /// The rows, counted from 1, that earn nothing.
    pub wrong: Vec<usize>,
    /// The rows that earn credit and that the program under test fails.
    pub failing: Vec<usize>,
    #[serde(serialize_with = "by_name")]
    pub criteria: Vec<CriterionReport>,
    pub rows: Vec<Row>,
    /// The inputs over which obligations were decided.
    pub domain: String,
}

#[derive(Clone, Serialize)]
pub struct CriterionReport {
    #[serde(skip)]
    pub name: String,
    pub title: String,
    pub covered: usize,
    pub feasible: usize,
    pub total: usize,
    pub infeasible: usize,
    pub undecided: usize,
    pub missed: Vec<Missed>,
    /// For each obligation, the row that first met it, from 0.
    #[serde(skip)]
    pub met_by: Vec<Option<usize>>,
}

#[derive(Clone, Serialize)]
pub struct Missed {
    #[serde(skip)]
    pub obligation: usize,
    pub label: String,
    /// Inputs that would meet it.
    pub witnesses: Vec<Vec<serde_json::Value>>,
    #[serde(skip)]
    pub points: Vec<Point>,
}

#[derive(Serialize)]
pub struct Row {
    pub status: Status,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misconception: Option<String>,
    /// The criteria and obligations that no earlier row meets. JSON gives their number.
    #[serde(serialize_with = "count")]
    pub adds: Vec<(usize, usize)>,
    /// The cell that the note is about.
    #[serde(skip)]
    pub column: Option<usize>,
    #[serde(skip)]
    pub point: Option<Point>,
    #[serde(skip)]
    pub expected: Option<Answer>,
    #[serde(skip)]
    pub observed: Option<Rc<Observed>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Right,
    /// A test that counts, and that the program under test fails.
    Failing,
    Duplicate,
    Blank,
    /// The inputs are there, and the expected output isn't.
    Unanswered,
    Unreadable,
    Wrong,
    Contradicted,
    /// The reference faults on its input.
    OutsideDomain,
    OverCap,
}

impl Report {
    pub(super) fn new(subject: &Subject, rows: Vec<Row>, criteria: Vec<CriterionReport>) -> Self {
        let numbers = |wanted: fn(Status) -> bool| {
            (1..)
                .zip(&rows)
                .filter(|(_, row)| wanted(row.status))
                .map(|(number, _)| number)
                .collect()
        };
        Self {
            tests: rows.iter().filter(|row| row.status != Status::Blank).count(),
            wrong: numbers(|status| {
                !status.earns_credit() && !matches!(status, Status::Blank | Status::Duplicate)
            }),
            failing: numbers(|status| status == Status::Failing),
            domain: subject.domain().description.clone(),
            criteria,
            rows,
        }
    }

    pub fn criterion(&self, name: &str) -> Option<&CriterionReport> {
        self.criteria.iter().find(|criterion| criterion.name == name)
    }
}

impl CriterionReport {
    /// From 0 to 1. With nothing feasible, nothing is missing.
    pub fn share(&self) -> f64 {
        if self.feasible == 0 { 1.0 } else { self.covered as f64 / self.feasible as f64 }
    }
}

impl Missed {
    pub(super) fn new(
        subject: &Subject,
        criterion: &Criterion,
        obligation: usize,
        points: Vec<Point>,
    ) -> Self {
        let witnesses = points.iter().map(|point| subject.inputs().json(point)).collect();
        Self {
            obligation,
            label: criterion.obligations[obligation].label.clone(),
            witnesses,
            points,
        }
    }
}

impl Row {
    pub(super) fn of(status: Status, note: String) -> Self {
        Self {
            status,
            note,
            misconception: None,
            adds: Vec::new(),
            column: None,
            point: None,
            expected: None,
            observed: None,
        }
    }

    /// The obligations of a criterion that it meets, if it earns credit.
    pub fn meets(&self, criterion: usize) -> &[u32] {
        self.observed
            .as_ref()
            .filter(|_| self.status.earns_credit())
            .map_or(&[], |observed| &observed.facts[criterion])
    }
}

impl Status {
    pub fn earns_credit(self) -> bool {
        matches!(self, Self::Right | Self::Failing)
    }
}

fn by_name<S: Serializer>(criteria: &[CriterionReport], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(criteria.iter().map(|criterion| (&criterion.name, criterion)))
}

fn count<S: Serializer>(adds: &[(usize, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32(adds.len() as u32)
}
