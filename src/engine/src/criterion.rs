//! What a technique demands of a suite, and how an input meets it.

use crate::survey::{Finding, Variants};
use crate::{Expression, Point};
use edgebook_lang::{PointId, Span};
use std::cell::OnceCell;

#[derive(Default)]
pub struct Criterion {
    pub name: String,
    pub title: String,
    /// What its obligations are called, such as "boundaries".
    pub unit: &'static str,
    pub obligations: Vec<Obligation>,
    /// Why it asks nothing of this subject, if so.
    pub refusal: Option<String>,
    pub(crate) rule: Rule,
    /// Inputs that the survey tries first and generated suites prefer.
    pub(crate) examples: Vec<Point>,
    /// Whether one input can meet several obligations, so that every class is a candidate test.
    pub(crate) spans_classes: bool,
    pub(crate) findings: OnceCell<Vec<Finding>>,
}

#[derive(Clone, Debug, Default)]
pub struct Obligation {
    pub label: String,
    /// Where to look, as a first hint.
    pub area: String,
    /// Where it lives in the program under test.
    pub spans: Vec<Span>,
    /// Its place in the list that it comes from: the subject's mutants, faults or paths.
    pub index: usize,
}

/// What an input shows, as numbers. Unless the criterion has a [`Tally`], each is the index of an
/// obligation that the input meets.
pub(crate) type Facts = Vec<u32>;

pub(crate) type Meet<T> = Box<dyn Fn(&[T], &mut Facts)>;

#[derive(Default)]
pub(crate) enum Rule {
    #[default]
    Nothing,
    /// The facts follow from the values of these expressions.
    Inputs(Vec<Expression>, Meet<i64>),
    /// The facts follow from the points that the run passes.
    Trace(Meet<PointId>, Option<Box<dyn Fn() -> Box<dyn Tally>>>),
    /// Each obligation is another program, met where that gives another answer.
    Variants(Box<Variants>),
}

/// Turns facts into obligations, where several tests meet one together.
pub(crate) trait Tally {
    /// Takes a fact that is new. Calls `met` with each obligation that it completes, and the
    /// earlier fact that it pairs with, if any.
    fn add(&mut self, fact: u32, met: &mut dyn FnMut(u32, Option<u32>));
}

/// The obligations that a growing list of tests meets.
pub(crate) struct Coverage {
    /// For each obligation, the test that completed it and the one that it pairs with.
    pub met: Vec<Option<(usize, Option<usize>)>>,
    pub count: usize,
    tally: Option<Box<dyn Tally>>,
    /// For each fact that the tally has been given, the first test that showed it.
    shown: Vec<Option<usize>>,
    pub distinct_facts: usize,
}

impl Criterion {
    pub(crate) fn new(obligations: Vec<Obligation>, rule: Rule) -> Self {
        Self { obligations, rule, ..Self::default() }
    }

    pub(crate) fn refused(reason: impl Into<String>) -> Self {
        Self { refusal: Some(reason.into()), ..Self::default() }
    }

    /// Whether several tests may be needed for one obligation.
    pub fn is_joint(&self) -> bool {
        matches!(self.rule, Rule::Trace(_, Some(_)))
    }

    pub(crate) fn coverage(&self) -> Coverage {
        let tally = if let Rule::Trace(_, Some(tally)) = &self.rule { Some(tally()) } else { None };
        Coverage {
            met: vec![None; self.obligations.len()],
            count: 0,
            tally,
            shown: Vec::new(),
            distinct_facts: 0,
        }
    }
}

impl Obligation {
    pub(crate) fn new(label: impl Into<String>, area: impl Into<String>) -> Self {
        Self { label: label.into(), area: area.into(), ..Self::default() }
    }

    /// One that lives at a place in the source.
    pub(crate) fn at(
        label: impl std::fmt::Display,
        span: Span,
        source: &str,
        area: impl Into<String>,
    ) -> Self {
        Self {
            spans: vec![span],
            ..Self::new(format!("line {}: {label}", span.line(source)), area)
        }
    }
}

impl Coverage {
    /// Adds a test's facts, and calls `gained` with each obligation that is newly met.
    #[inline]
    pub fn add(&mut self, test: usize, facts: &[u32], mut gained: impl FnMut(usize)) {
        let Self { met, count, tally, shown, distinct_facts } = self;
        if *count == met.len() {
            return;
        }
        let mut meet = |obligation: u32, partner| {
            if let Some(open @ None) = met.get_mut(obligation as usize) {
                (*open, *count) = (Some((test, partner)), *count + 1);
                gained(obligation as usize);
            }
        };
        let Some(tally) = tally else { return facts.iter().for_each(|&fact| meet(fact, None)) };
        for &fact in facts {
            shown.resize(shown.len().max(fact as usize + 1), None);
            if let open @ None = &mut shown[fact as usize] {
                (*open, *distinct_facts) = (Some(test), *distinct_facts + 1);
                tally.add(fact, &mut |obligation, partner| {
                    meet(obligation, partner.and_then(|fact| shown[fact as usize]))
                });
            }
        }
    }
}
