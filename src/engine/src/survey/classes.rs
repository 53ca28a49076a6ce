//! Sorts the domain into classes of inputs that agree on some expressions, or take one path.

use super::Progress;
use crate::{Expression, Point, Subject};
use edgebook_lang::arithmetic::Fault;
use edgebook_lang::{STEP_LIMIT, Span};
use edgebook_sweep::{Evaluator, FALSE, Graph, NodeId, Pieces, Sink, TRUE};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// How many classes are gathered before they are handed on, which bounds the memory used.
const GATHER_LIMIT: usize = 50_000;

/// The inputs on which some expressions have these values.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub values: Vec<i64>,
    /// How many valid inputs it has: of the sample, if the domain isn't exact.
    pub count: u64,
    /// A valid input, if it has one.
    pub witness: Point,
}

/// One way in which the program under test faults.
#[derive(Clone, Debug, PartialEq)]
pub struct Crash {
    pub fault: Fault,
    pub span: Span,
    /// How many valid inputs, or sampled ones, end so.
    pub count: u64,
    pub witness: Point,
}

/// Given one input of a class, and how many valid inputs it stands for.
type Visit<'a> = &'a mut dyn FnMut(&[i64], u64);

impl Subject {
    /// Each combination of values that the expressions take in the surveyed domain, in order.
    pub fn census(&self, expressions: &[Expression], progress: Progress) -> Vec<Class> {
        let mut classes = BTreeMap::<Vec<i64>, Class>::new();
        self.each_class(
            Some(expressions),
            &|share| progress("Sorting every input", share),
            &mut |point, count| {
                let values = self.evaluate(expressions, point);
                classes
                    .entry(values.clone())
                    .or_insert_with(|| Class { values, count: 0, witness: point.to_vec() })
                    .count += count;
            },
        );
        classes.into_values().collect()
    }

    /// Where the program under test faults, by place and cause.
    pub fn crashes(&self, progress: Progress) -> Vec<Crash> {
        let mut crashes: Vec<Crash> = Vec::new();
        self.each_path(progress, &mut |point, count| {
            let run = self.program.run(point, STEP_LIMIT, &mut ());
            let Err(fault) = run.outcome else { return };
            // Where an endless loop is given up on says nothing.
            let same = |crash: &&mut Crash| {
                crash.fault == fault && (crash.span == run.place || fault == Fault::EndlessLoop)
            };
            match crashes.iter_mut().find(same) {
                Some(crash) => crash.count += count,
                None => {
                    crashes.push(Crash { fault, span: run.place, count, witness: point.to_vec() })
                }
            }
        });
        crashes
    }

    /// Visits at least one input for each path through the program under test.
    pub fn each_path(&self, progress: Progress, visit: Visit) {
        self.each_class(None, &|share| progress("Following every path", share), visit);
    }

    /// Valid inputs come first. Those on which the reference faults are left out.
    pub(super) fn each_class(
        &self,
        expressions: Option<&[Expression]>,
        progress: &dyn Fn(f64),
        visit: Visit,
    ) {
        let (mut graph, columns) = self.graph();
        let mut pieces = Pieces::default();
        let Some(root) = self.signature(&mut graph, &mut pieces, &columns, expressions) else {
            return self.each_input(progress, visit);
        };
        let reader = |index, text: &[u8]| self.read_text(index, text);
        let mut evaluator = Evaluator::new(&graph, &pieces, &reader);
        let total = self.domain().size() as f64;
        let mut gatherer = Gatherer {
            classes: Vec::new(),
            known: FxHashMap::default(),
            valid: true,
            done: 0,
            visit,
            progress: &|done| progress(done as f64 / total),
        };
        for (region, valid) in self.domain().regions() {
            gatherer.valid = valid;
            evaluator.sweep(&[root], region, &mut gatherer);
        }
        gatherer.flush();
    }

    /// A number that is the same throughout a class, and 0 where the reference faults.
    fn signature(
        &self,
        graph: &mut Graph,
        pieces: &mut Pieces,
        columns: &[NodeId],
        expressions: Option<&[Expression]>,
    ) -> Option<NodeId> {
        let standard = self.standard().flatten(graph, pieces, columns, false)?;
        let code = match expressions {
            None => {
                let traced = self.program.flatten(graph, pieces, columns, true)?;
                graph.push_digit(traced.path?, 2, traced.faulted)?
            }
            Some(expressions) => {
                let answer = graph.constant(crate::outputs::STOPPED);
                let answer = graph.select(standard.faulted, answer, standard.code);
                let extended = self.extend_nodes(graph, columns, answer);
                expressions.iter().try_fold(TRUE, |code, expression| {
                    let digit = expression.flatten(graph, pieces, &extended)?;
                    graph.push_digit(code, graph.interval(digit).high + 1, digit)
                })?
            }
        };
        Some(if self.reference.is_some() {
            graph.select(standard.faulted, FALSE, code)
        } else {
            code
        })
    }

    fn each_input(&self, progress: &dyn Fn(f64), visit: Visit) {
        self.domain().each_point(progress, &mut |point, valid| {
            if self.reference.as_ref().is_none_or(|reference| reference.outcome(point).is_ok()) {
                visit(point, valid.into());
            }
            true
        });
    }
}

impl crate::Domain {
    /// Visits each input, and says whether it is valid, until `visit` returns false.
    pub(super) fn each_point(
        &self,
        progress: &dyn Fn(f64),
        visit: &mut dyn FnMut(&[i64], bool) -> bool,
    ) {
        let (mut point, mut done, total) = (Vec::new(), 0, self.size());
        for (region, valid) in self.regions() {
            for index in 0..region.size() {
                region.fill_point(u32::MAX, [index, 0], &mut point);
                if !visit(&point, valid) {
                    return;
                }
                done += 1;
                if done % (total / 200 + 1) == 0 {
                    progress(done as f64 / total as f64);
                }
            }
        }
    }
}

struct Gatherer<'a> {
    classes: Vec<(Point, u64)>,
    known: FxHashMap<i64, usize>,
    valid: bool,
    done: u64,
    visit: Visit<'a>,
    progress: &'a dyn Fn(u64),
}

impl Gatherer<'_> {
    fn flush(&mut self) {
        self.known.clear();
        self.classes.drain(..).for_each(|(point, count)| (self.visit)(&point, count));
    }
}

impl Sink for Gatherer<'_> {
    fn wants(&self, _: usize) -> bool {
        true
    }

    fn found(&mut self, _: usize, value: i64, count: u64, witness: &dyn Fn() -> Point) {
        let index = *self.known.entry(value).or_insert_with(|| {
            self.classes.push((witness(), 0));
            self.classes.len() - 1
        });
        self.classes[index].1 += count * u64::from(self.valid);
    }

    fn advance(&mut self, count: u64) {
        self.done += count;
        (self.progress)(self.done);
        if self.classes.len() > GATHER_LIMIT {
            self.flush();
        }
    }
}
