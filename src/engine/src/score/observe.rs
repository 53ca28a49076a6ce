//! Runs an input, and notes what it shows for each criterion.

use crate::criterion::{Facts, Rule};
use crate::{Criterion, Outcome, Subject};
use edgebook_lang::PointId;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// How many points of remembered traces are kept, in all.
const REMEMBERED_POINTS: usize = 1 << 20;

pub struct Observed {
    /// What the program under test does.
    pub actual: Outcome,
    /// What the reference does, if there is one.
    pub right: Option<Outcome>,
    /// Whether the input is in the domain: the reference doesn't fault on it.
    pub counts: bool,
    /// For each criterion that one test can meet, the obligations that it meets.
    pub facts: Vec<Rc<[u32]>>,
}

pub(crate) struct Observer {
    criteria: Vec<Rc<Criterion>>,
    trace: Vec<PointId>,
    /// Many inputs take one path, and then show the same.
    by_trace: FxHashMap<Vec<PointId>, Vec<Rc<[u32]>>>,
    remembered: usize,
}

impl Observer {
    pub fn new(criteria: &[Rc<Criterion>]) -> Self {
        Self {
            criteria: criteria.to_vec(),
            trace: Vec::new(),
            by_trace: FxHashMap::default(),
            remembered: 0,
        }
    }

    /// Variants are run for all the inputs together.
    pub fn observe_all(&mut self, subject: &Subject, points: &[&[i64]]) -> Vec<Observed> {
        let mut all: Vec<Observed> =
            points.iter().map(|point| self.observe(subject, point)).collect();
        for (index, criterion) in self.criteria.iter().enumerate().filter(|_| !points.is_empty()) {
            if let Rule::Variants(variants) = &criterion.rule {
                all.iter_mut()
                    .zip(variants.facts(subject, points))
                    .for_each(|(observed, facts)| observed.facts[index] = distinct(facts));
            }
        }
        all
    }

    /// Everything but the variants.
    pub fn observe(&mut self, subject: &Subject, point: &[i64]) -> Observed {
        self.trace.clear();
        let actual =
            match self.criteria.iter().any(|criterion| matches!(criterion.rule, Rule::Trace(..))) {
                true => subject.program.observe(point, &mut self.trace),
                false => subject.program.outcome(point),
            };
        let right = subject.reference.as_ref().map(|reference| {
            if subject.tests_reference() { actual.clone() } else { reference.outcome(point) }
        });
        let mut facts = self.trace_facts();
        let extended = subject.extend(point, right.as_ref().unwrap_or(&actual).as_ref().ok());
        for (criterion, facts) in self.criteria.iter().zip(&mut facts) {
            if let Rule::Inputs(expressions, meet) = &criterion.rule {
                let mut met = Facts::new();
                meet(
                    &expressions
                        .iter()
                        .map(|expression| expression.value(&extended))
                        .collect::<Vec<_>>(),
                    &mut met,
                );
                *facts = distinct(met);
            }
        }
        Observed { counts: right.as_ref().is_none_or(Result::is_ok), actual, right, facts }
    }

    fn trace_facts(&mut self) -> Vec<Rc<[u32]>> {
        if let Some(known) = self.by_trace.get(&self.trace) {
            return known.clone();
        }
        let of = |criterion: &Rc<Criterion>| {
            let mut facts = Facts::new();
            if let Rule::Trace(meet, _) = &criterion.rule {
                meet(&self.trace, &mut facts);
            }
            distinct(facts)
        };
        let facts: Vec<_> = self.criteria.iter().map(of).collect();
        self.remembered += self.trace.len();
        if self.remembered > REMEMBERED_POINTS {
            self.by_trace.clear();
            self.remembered = self.trace.len();
        }
        self.by_trace.insert(self.trace.clone(), facts.clone());
        facts
    }
}

fn distinct(mut facts: Facts) -> Rc<[u32]> {
    facts.sort_unstable();
    facts.dedup();
    facts.into()
}
