//! Scores points, each expected to be `in` or `out` of a region, against its faulty borders.

use super::{DomainPlan, FaultyBorder};
use edgebook_engine::Point;
use edgebook_tables::{Input, InputKind, Label, Outputs, Shape};

/// Ways to expect a point outside, then inside. The first is how it is written.
const WORDS: [[&str; 4]; 2] = [["out", "outside", "no", "false"], ["in", "inside", "yes", "true"]];

pub struct DomainReport {
    pub rows: Vec<DomainRow>,
    /// For each faulty border, the first row that exposes it.
    pub exposed_by: Vec<Option<usize>>,
}

pub struct DomainRow {
    pub point: Option<Point>,
    /// Why the row earns nothing, and the cell that is to blame.
    pub fault: Option<(usize, String)>,
}

impl DomainPlan {
    pub fn score(&self, rows: &[Vec<String>]) -> DomainReport {
        let width = self.region.names.len();
        let expects = |row: &Vec<String>| {
            let word = row.get(width)?.trim().to_lowercase();
            [false, true]
                .into_iter()
                .find(|inside| WORDS[usize::from(*inside)].contains(&word.as_str()))
        };
        let read: Vec<_> = rows.iter().map(|row| (self.read_point(row), expects(row))).collect();
        let claims: std::collections::BTreeSet<_> = read
            .iter()
            .filter_map(|(point, expected)| point.as_ref().ok().zip(*expected))
            .collect();
        let judge = |(point, expected): &(Result<Point, (usize, String)>, Option<bool>)| {
            let reason = match (point, expected) {
                (Err(fault), _) => return DomainRow { point: None, fault: Some(fault.clone()) },
                (_, None) => Some("say whether you expect `in` or `out`".into()),
                (Ok(point), Some(inside)) if claims.contains(&(point, !inside)) => {
                    Some("another test expects the opposite of this point".into())
                }
                (Ok(point), Some(inside)) => {
                    (self.region.contains(point) != *inside).then(|| self.side_of(point))
                }
            };
            DomainRow { point: point.clone().ok(), fault: reason.map(|reason| (width, reason)) }
        };
        let rows: Vec<DomainRow> = read.iter().map(judge).collect();
        let first = |fault| {
            rows.iter().position(|row| {
                row.fault.is_none() && row.point.as_ref().is_some_and(|p| self.exposes(fault, p))
            })
        };
        DomainReport { exposed_by: self.faults.iter().map(first).collect(), rows }
    }

    /// The faulty borders that some point exposes, but none of the suite's.
    pub fn missed(&self, report: &DomainReport) -> Vec<&FaultyBorder> {
        let open = self.faults.iter().zip(&report.exposed_by).filter(|(_, first)| first.is_none());
        open.map(|(fault, _)| fault).filter(|fault| fault.witness.is_some()).collect()
    }

    /// A point with its right answer, as cells.
    pub fn row(&self, point: &[i64]) -> Vec<String> {
        point
            .iter()
            .map(i64::to_string)
            .chain([WORDS[usize::from(self.region.contains(point))][0].to_owned()])
            .collect()
    }

    /// What a table of tests looks like.
    pub fn shape(&self) -> Shape {
        let labels = WORDS.map(|words| Label::new(words[0], &words[1..])).into();
        Shape {
            inputs: self
                .region
                .names
                .iter()
                .map(|name| Input::new(name, InputKind::Number))
                .collect(),
            outputs: Some(Outputs { labels, ..Outputs::default() }),
            ..Shape::default()
        }
    }

    /// Which side a point is on, and why.
    fn side_of(&self, point: &[i64]) -> String {
        let mut borders = self.region.borders.iter();
        match borders.find(|border| !border.admits(&border.form, point)) {
            Some(border) => format!("the point is out: {} is false there", border.text),
            None => "the point is in: every inequality is true there".into(),
        }
    }

    fn read_point(&self, row: &[String]) -> Result<Point, (usize, String)> {
        let value = |(index, range): (usize, &std::ops::RangeInclusive<i64>)| {
            let value = row
                .get(index)
                .and_then(|cell| cell.trim().parse().ok())
                .filter(|value| range.contains(value));
            let name = &self.region.names[index];
            value.ok_or_else(|| {
                (
                    index,
                    format!("{name} is a whole number from {} to {}", range.start(), range.end()),
                )
            })
        };
        self.region.ranges.iter().enumerate().map(value).collect()
    }
}
