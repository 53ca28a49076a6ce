//! The run over the whole domain that decides every obligation.

mod classes;
mod comparison;
mod key;
mod stepping;
mod variants;

pub use classes::{Class, Crash};
pub(crate) use key::Key;
pub use key::{fingerprint_of_key, key_fingerprint, make_key};
pub(crate) use variants::Variants;

use crate::criterion::{Coverage, Rule};
use crate::score::Observer;
use crate::{Criterion, Point, Subject};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Told what is being surveyed, and the share of it that is done.
pub type Progress<'a> = &'a dyn Fn(&str, f64);

/// What the survey found for one obligation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    /// Inputs that together meet it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Point>,
    /// How many valid inputs meet it. Not given for a sample, or where it takes several tests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u64>,
    /// Whether some inputs were left unrun, so that the size is a lower bound.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Feasible,
    /// No input of the surveyed domain meets it.
    Infeasible,
    /// None of the inputs that were run meets it, but not all were run.
    Undecided,
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        match (self.witnesses.is_empty(), self.partial) {
            (false, _) => Verdict::Feasible,
            (true, false) => Verdict::Infeasible,
            (true, true) => Verdict::Undecided,
        }
    }

    /// Whether another input that meets it would add to what is known.
    fn is_open(&self, valid: bool) -> bool {
        self.witnesses.is_empty() || valid && self.size.is_some()
    }

    fn record(&mut self, count: u64, witness: &dyn Fn() -> Point) {
        self.size = self.size.map(|size| size + count);
        if self.witnesses.is_empty() {
            self.witnesses.push(witness());
        }
    }
}

impl Subject {
    /// A criterion's findings, surveyed now if they aren't known.
    pub fn findings<'c>(&self, criterion: &'c Rc<Criterion>) -> &'c [Finding] {
        self.survey(std::slice::from_ref(criterion), &|_, _| {});
        criterion.findings.get().map_or(&[], Vec::as_slice)
    }

    /// Whether a criterion's findings are there without a survey.
    pub fn is_surveyed(&self, criterion: &Criterion) -> bool {
        if criterion.findings.get().is_none()
            && let Some(stored) = self.stored_findings(criterion)
        {
            criterion.findings.get_or_init(|| stored);
        }
        criterion.findings.get().is_some()
    }

    /// Surveys the criteria that are neither known nor in the problem's key.
    pub fn survey(&self, criteria: &[Rc<Criterion>], progress: Progress) {
        self.survey_with(criteria, progress, &|_, _| {});
    }

    /// The same, calling `arrived` with the findings for a criterion's first mutants as they grow.
    pub fn survey_with(
        &self,
        criteria: &[Rc<Criterion>],
        progress: Progress,
        arrived: &dyn Fn(&Criterion, &[Finding]),
    ) {
        let open: Vec<Rc<Criterion>> =
            criteria.iter().filter(|criterion| !self.is_surveyed(criterion)).cloned().collect();
        let (traced, others): (Vec<_>, Vec<_>) =
            open.into_iter().partition(|criterion| matches!(criterion.rule, Rule::Trace(..)));
        if !traced.is_empty() {
            self.survey_classes(&traced, None, &|share| progress("Following every path", share));
        }
        for criterion in others {
            let title = format!("Surveying: {}", criterion.title.to_lowercase());
            let progress = |share| progress(&title, share);
            match &criterion.rule {
                Rule::Inputs(expressions, _) => self.survey_classes(
                    std::slice::from_ref(&criterion),
                    Some(expressions),
                    &progress,
                ),
                Rule::Variants(variants) => {
                    criterion.findings.get_or_init(|| {
                        variants.survey(self, &progress, &|findings| arrived(&criterion, findings))
                    });
                }
                _ => drop(criterion.findings.set(Vec::new())),
            }
        }
    }

    /// Surveys criteria that can't tell apart the inputs of one class, by observing one of each.
    fn survey_classes(
        &self,
        criteria: &[Rc<Criterion>],
        expressions: Option<&[crate::Expression]>,
        progress: &dyn Fn(f64),
    ) {
        let exact = self.domain().exact;
        let blank = |criterion: &Rc<Criterion>| {
            let finding = Finding {
                size: (exact && !criterion.is_joint()).then_some(0),
                partial: !exact,
                witnesses: Vec::new(),
            };
            (criterion.coverage(), vec![finding; criterion.obligations.len()])
        };
        let mut results: Vec<(Coverage, Vec<Finding>)> = criteria.iter().map(blank).collect();
        let (mut observer, mut kept) = (Observer::new(criteria), Vec::new());
        let mut visit = |point: &[i64], count: u64| {
            let observed = observer.observe(self, point);
            if !observed.counts {
                return;
            }
            let mut is_needed = false;
            for ((coverage, findings), facts) in results.iter_mut().zip(observed.facts.iter()) {
                let before = (coverage.count, coverage.distinct_facts);
                coverage.add(kept.len(), facts, |_| {});
                is_needed |= before != (coverage.count, coverage.distinct_facts);
                for &fact in facts.iter() {
                    findings
                        .get_mut(fact as usize)
                        .and_then(|finding| finding.size.as_mut())
                        .into_iter()
                        .for_each(|size| *size += count);
                }
            }
            kept.extend(is_needed.then(|| point.to_vec()));
        };
        criteria.iter().flat_map(|criterion| &criterion.examples).for_each(|point| visit(point, 0));
        self.each_class(expressions, progress, &mut visit);
        for (criterion, (coverage, mut findings)) in criteria.iter().zip(results) {
            for (finding, (test, partner)) in findings
                .iter_mut()
                .zip(coverage.met)
                .filter_map(|(finding, met)| Some((finding, met?)))
            {
                finding.witnesses = partner
                    .filter(|&partner| partner != test)
                    .into_iter()
                    .chain([test])
                    .map(|index| kept[index].clone())
                    .collect();
            }
            criterion.findings.get_or_init(|| findings);
        }
    }

    /// Reads printed text for the graph's `Answer` nodes.
    pub(crate) fn read_text(&self, reader: usize, text: &[u8]) -> i64 {
        let executable =
            if reader == self.program.harness.reader { &self.program } else { self.standard() };
        executable.harness.reading.read(text, &self.outputs).code
    }
}
