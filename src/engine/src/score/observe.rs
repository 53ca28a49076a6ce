//! Runs inputs, and notes what each shows for each criterion.

use crate::criterion::{Facts, Rule};
use crate::{Criterion, Expression, Outcome, Subject};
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
    /// For each criterion that one test can meet, the obligations that it meets, in order.
    pub facts: FactLists,
}

/// A list for each criterion, in one allocation: where each starts, and then their contents.
#[derive(Clone, Debug, PartialEq)]
pub struct FactLists(Box<[u32]>);

pub(crate) struct Observer {
    criteria: Vec<Rc<Criterion>>,
    /// Criteria share most of their expressions. These are the distinct ones, and for each
    /// criterion the places of its own among them.
    expressions: Vec<Expression>,
    places: Vec<Vec<usize>>,
    trace: Vec<PointId>,
    /// Many inputs take one path, and then show the same.
    by_trace: FxHashMap<Vec<PointId>, Rc<FactLists>>,
    remembered: usize,
}

impl Observer {
    pub fn new(criteria: &[Rc<Criterion>]) -> Self {
        let mut expressions: Vec<Expression> = Vec::new();
        let mut place = |own: &Expression| {
            expressions.iter().position(|known| known == own).unwrap_or_else(|| {
                expressions.push(own.clone());
                expressions.len() - 1
            })
        };
        let places_of = |criterion: &Rc<Criterion>| match &criterion.rule {
            Rule::Inputs(own, _) => own.iter().map(&mut place).collect(),
            _ => Vec::new(),
        };
        let places = criteria.iter().map(places_of).collect();
        Self {
            criteria: criteria.to_vec(),
            expressions,
            places,
            trace: Vec::new(),
            by_trace: FxHashMap::default(),
            remembered: 0,
        }
    }

    pub fn observe(&mut self, subject: &Subject, point: &[i64]) -> Observed {
        self.observe_all(subject, &[point]).remove(0)
    }

    /// Expressions and variants are evaluated for all the inputs together.
    pub fn observe_all(&mut self, subject: &Subject, points: &[&[i64]]) -> Vec<Observed> {
        let runs: Vec<_> = points.iter().map(|point| self.run(subject, point)).collect();
        let extend = |(point, (actual, right, _)): (&&[i64], &(Outcome, Option<Outcome>, _))| {
            subject.extend(point, right.as_ref().unwrap_or(actual).as_ref().ok())
        };
        let values = subject.values_at(
            &self.expressions,
            &points.iter().zip(&runs).map(extend).collect::<Vec<_>>(),
        );
        let kills_of = |criterion: &Rc<Criterion>| match &criterion.rule {
            Rule::Variants(variants) if !points.is_empty() => variants.facts(subject, points),
            _ => Vec::new(),
        };
        let kills: Vec<Vec<Facts>> = self.criteria.iter().map(kills_of).collect();
        let (mut scratch, mut own) = (Facts::new(), Vec::new());
        let observed = |(test, (actual, right, traced)): (
            usize,
            (Outcome, Option<Outcome>, Rc<FactLists>),
        )| {
            let facts =
                FactLists::new(self.criteria.len(), &mut scratch, |index, facts| {
                    match &self.criteria[index].rule {
                        Rule::Inputs(_, meet) => {
                            own.clear();
                            own.extend(self.places[index].iter().map(|&place| values[place][test]));
                            meet(&own, facts);
                        }
                        Rule::Variants(_) => facts.extend(&kills[index][test]),
                        _ => facts.extend(&traced[index]),
                    }
                });
            Observed { counts: right.as_ref().is_none_or(Result::is_ok), actual, right, facts }
        };
        runs.into_iter().enumerate().map(observed).collect()
    }

    /// The program's outcome, the reference's, and the facts of the trace.
    fn run(
        &mut self,
        subject: &Subject,
        point: &[i64],
    ) -> (Outcome, Option<Outcome>, Rc<FactLists>) {
        self.trace.clear();
        let actual =
            match self.criteria.iter().any(|criterion| matches!(criterion.rule, Rule::Trace(..))) {
                true => subject.program.observe(point, &mut self.trace),
                false => subject.program.outcome(point),
            };
        let right = subject.reference.as_ref().map(|reference| {
            if subject.tests_reference() { actual.clone() } else { reference.outcome(point) }
        });
        (actual, right, self.trace_facts())
    }

    fn trace_facts(&mut self) -> Rc<FactLists> {
        if let Some(known) = self.by_trace.get(&self.trace) {
            return known.clone();
        }
        let facts =
            Rc::new(FactLists::new(self.criteria.len(), &mut Facts::new(), |index, facts| {
                if let Rule::Trace(meet, _) = &self.criteria[index].rule {
                    meet(&self.trace, facts);
                }
            }));
        self.remembered += self.trace.len();
        if self.remembered > REMEMBERED_POINTS {
            self.by_trace.clear();
            self.remembered = self.trace.len();
        }
        self.by_trace.insert(self.trace.clone(), facts.clone());
        facts
    }
}

impl FactLists {
    /// `fill` appends each list's facts, in any order and perhaps with repeats.
    fn new(count: usize, scratch: &mut Facts, mut fill: impl FnMut(usize, &mut Facts)) -> Self {
        scratch.clear();
        scratch.resize(count + 1, count as u32 + 1);
        for index in 0..count {
            let start = scratch.len();
            fill(index, scratch);
            if !scratch[start..].is_sorted_by(|one, next| one < next) {
                let mut own = scratch.split_off(start);
                own.sort_unstable();
                own.dedup();
                scratch.append(&mut own);
            }
            scratch[index + 1] = scratch.len() as u32;
        }
        Self(scratch.as_slice().into())
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.0[0] as usize - 1).map(|index| &self[index])
    }
}

impl std::ops::Index<usize> for FactLists {
    type Output = [u32];

    #[inline]
    fn index(&self, index: usize) -> &[u32] {
        &self.0[self.0[index] as usize..self.0[index + 1] as usize]
    }
}
