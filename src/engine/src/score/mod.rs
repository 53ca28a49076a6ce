//! Scores a suite: which rows are right, what each adds, and what is missing.

mod observe;
mod report;
mod rows;

pub(crate) use observe::Observer;
pub use observe::{FactLists, Observed};
pub use report::*;

use crate::criterion::Coverage;
use crate::{Criterion, Error, Point, Progress, Subject, Verdict};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The most rows in a suite.
pub const ROW_LIMIT: usize = 50_000;
/// How many inputs are remembered beyond those of the suite in hand.
const SPARE_OBSERVATIONS: usize = 5_000;

/// Scores suites on some criteria. It remembers each input, so an edit costs one run.
pub struct Scorer {
    pub subject: Rc<Subject>,
    pub criteria: Vec<Rc<Criterion>>,
    /// Rows after this many tests earn nothing.
    pub cap: Option<usize>,
    observer: Observer,
    known: FxHashMap<Point, Rc<Observed>>,
}

impl Scorer {
    /// Surveys the criteria, unless that is done.
    pub fn new<S: AsRef<str>>(
        subject: Rc<Subject>,
        names: &[S],
        progress: Progress,
    ) -> Result<Self, Error> {
        let criteria = names
            .iter()
            .map(|name| subject.usable_criterion(name.as_ref()))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(Self::with_criteria(subject, criteria, progress))
    }

    pub fn with_criteria(
        subject: Rc<Subject>,
        criteria: Vec<Rc<Criterion>>,
        progress: Progress,
    ) -> Self {
        subject.survey(&criteria, progress);
        Self {
            observer: Observer::new(&criteria),
            subject,
            criteria,
            cap: None,
            known: FxHashMap::default(),
        }
    }

    /// Each row is the inputs and then the expected output, as typed.
    pub fn score<S: AsRef<str>>(&mut self, rows: &[Vec<S>]) -> Result<Report, Error> {
        if rows.len() > ROW_LIMIT {
            return Err(
                format!("the suite has {} rows, and the limit is {ROW_LIMIT}", rows.len()).into()
            );
        }
        if self.known.len() > rows.len() + SPARE_OBSERVATIONS {
            self.known.clear();
        }
        let mut rows = self.judge(rows);
        let mut coverages: Vec<Coverage> =
            self.criteria.iter().map(|criterion| criterion.coverage()).collect();
        for (test, row) in rows.iter_mut().enumerate().filter(|(_, row)| row.status.earns_credit())
        {
            let lists = row.observed.iter().flat_map(|observed| observed.facts.iter());
            for (index, (coverage, facts)) in coverages.iter_mut().zip(lists).enumerate() {
                coverage.add(test, facts, |obligation| row.adds.push((index, obligation)));
            }
        }
        let criteria = coverages
            .into_iter()
            .enumerate()
            .map(|(index, coverage)| self.report_on(index, coverage, rows.len()))
            .collect();
        Ok(Report::new(&self.subject, rows, criteria))
    }

    /// What each input shows.
    pub fn observe(&mut self, points: &[&[i64]]) -> Vec<Rc<Observed>> {
        let mut new: Vec<&[i64]> =
            points.iter().copied().filter(|point| !self.known.contains_key(*point)).collect();
        new.sort_unstable();
        new.dedup();
        let observed = self.observer.observe_all(&self.subject, &new);
        self.known
            .extend(new.into_iter().map(<[i64]>::to_vec).zip(observed.into_iter().map(Rc::new)));
        points.iter().map(|point| self.known[*point].clone()).collect()
    }

    fn report_on(&mut self, index: usize, mut coverage: Coverage, rows: usize) -> CriterionReport {
        let criterion = self.criteria[index].clone();
        let met_by: Vec<Option<usize>> =
            coverage.met.iter().map(|met| met.map(|(test, _)| test)).collect();
        let subject = self.subject.clone();
        let findings = subject.findings(&criterion);
        let unmet = |verdict| {
            (0..findings.len())
                .filter(|&index| met_by[index].is_none() && findings[index].verdict() == verdict)
                .collect::<Vec<_>>()
        };
        let (covered, open) = (coverage.count, unmet(Verdict::Feasible));
        let mut witnesses: Vec<Vec<Point>> =
            open.iter().map(|&index| findings[index].witnesses.clone()).collect();
        if criterion.is_joint() && !open.is_empty() {
            // Which inputs would complete an obligation depends on the tests that are there.
            let pool: Vec<&[i64]> =
                findings.iter().flat_map(|finding| &finding.witnesses).map(Vec::as_slice).collect();
            for (test, observed) in (rows..).zip(self.observe(&pool)) {
                coverage.add(test, &observed.facts[index], |_| {});
            }
            for (witnesses, (test, partner)) in witnesses
                .iter_mut()
                .zip(&open)
                .filter_map(|(witnesses, &index)| Some((witnesses, coverage.met[index]?)))
            {
                let added = partner
                    .filter(|&partner| partner != test)
                    .into_iter()
                    .chain([test])
                    .filter_map(|test| test.checked_sub(rows));
                *witnesses = added.map(|index| pool[index].to_vec()).collect();
            }
        }
        let missed = open
            .iter()
            .zip(witnesses)
            .map(|(&obligation, points)| Missed::new(&subject, &criterion, obligation, points));
        CriterionReport {
            name: criterion.name.clone(),
            title: criterion.title.clone(),
            covered,
            feasible: covered + open.len(),
            total: findings.len(),
            infeasible: unmet(Verdict::Infeasible).len(),
            undecided: unmet(Verdict::Undecided).len(),
            missed: missed.collect(),
            met_by,
        }
    }
}

impl Subject {
    /// A criterion, or the reason why it asks nothing of this subject.
    pub fn usable_criterion(&self, name: &str) -> Result<Rc<Criterion>, Error> {
        let criterion = self.criterion(name)?;
        criterion.refusal.as_ref().map_or(Ok(criterion.clone()), |reason| {
            Err(format!("`{name}` doesn't apply: {reason}").into())
        })
    }
}
