//! Finds where mutants and other faulty programs answer differently from their original.

use super::{Finding, Progress};
use crate::criterion::Facts;
use crate::domain::{RUN_COST, STEPPED_LIMIT};
use crate::executable::Run;
use crate::{Executable, Point, Subject};
use edgebook_lang::arithmetic::Fault;
use edgebook_lang::{PointId, STEP_LIMIT};
use edgebook_sweep::{Evaluator, FALSE, Graph, NodeId, Pieces, Sink, UNROLL_LIMIT};
use std::cell::OnceCell;
use std::rc::Rc;

/// A variant's step budget is this multiple of the original's steps on that input, plus the base.
const STEP_MULTIPLE: u32 = 20;
const STEP_BASE: u32 = 5 * UNROLL_LIMIT;
/// After this many steps spent on runs that never ended, a variant's size is left as a lower bound.
const TIMEOUT_STEPS: u64 = 500_000;
/// The most steps that one variant is run for, over the whole domain.
const VARIANT_STEPS: u64 = 8 * STEPPED_LIMIT;
/// How many variants are surveyed together: the more, the more they share, and the fewer, the
/// sooner the first verdicts arrive. For a quick survey, a long flat one, and one run by run.
const BATCHES: [usize; 3] = [512, 48, 8];
/// The most inputs of a survey that counts as quick.
const QUICK_DOMAIN: u64 = 20_000_000;

pub struct Variants {
    pub(super) original: Rc<Executable>,
    /// Each with the point of the original that a run must pass before the two can differ.
    list: Vec<(Rc<Executable>, Option<PointId>)>,
    flat: OnceCell<Flat>,
}

/// For each variant that can be flattened, whether it differs.
struct Flat {
    graph: Graph,
    pieces: Pieces,
    roots: Vec<Option<NodeId>>,
}

impl Subject {
    /// Where `other` answers differently from the reference, or faults.
    pub fn compare(&self, other: &Rc<Executable>, progress: Progress) -> Finding {
        let variants = Variants::new(self.standard(), vec![(other.clone(), None)]);
        variants
            .survey(self, &|share| progress("Comparing on every input", share), &|_| {})
            .remove(0)
    }
}

impl Executable {
    /// Whether it faults or gives another answer, on an input where `original` doesn't fault.
    pub fn differs_from(&self, original: &Executable, point: &[i64]) -> bool {
        let run = original.run(point, STEP_LIMIT, &mut ());
        run.outcome.is_ok() && self.run_beside(original, &run, point).outcome != run.outcome
    }

    fn run_beside(&self, original: &Executable, its_run: &Run, point: &[i64]) -> Run {
        // An independent program may honestly take far longer than the original.
        let is_edit = Rc::ptr_eq(&self.harness, &original.harness);
        let limit = if is_edit { its_run.steps * STEP_MULTIPLE + STEP_BASE } else { STEP_LIMIT };
        self.run(point, limit, &mut ())
    }
}

impl Variants {
    pub fn new(original: &Rc<Executable>, list: Vec<(Rc<Executable>, Option<PointId>)>) -> Self {
        Self { original: original.clone(), list, flat: OnceCell::new() }
    }

    pub fn executable(&self, index: usize) -> &Rc<Executable> {
        &self.list[index].0
    }

    /// The variants that each input tells from the original.
    pub fn facts(&self, subject: &Subject, points: &[&[i64]]) -> Vec<Facts> {
        let Flat { graph, pieces, roots } = self.flat(subject);
        let mut facts = vec![Facts::new(); points.len()];
        let (flat, stepped): (Vec<usize>, Vec<usize>) =
            (0..roots.len()).partition(|&index| roots[index].is_some());
        let (inside, outside): (Vec<usize>, Vec<usize>) =
            (0..points.len()).partition(|&index| !flat.is_empty() && graph.covers(points[index]));
        let reader = |index, text: &[u8]| subject.read_text(index, text);
        let (mut evaluator, flat_roots) = (
            Evaluator::new(graph, pieces, &reader),
            roots.iter().flatten().copied().collect::<Vec<_>>(),
        );
        let batched: Vec<&[i64]> = inside.iter().map(|&index| points[index]).collect();
        // A row of truth values for each input, which is then read off in the variants' order.
        let mut table = vec![0; inside.len() * flat.len()];
        evaluator.at_points(&flat_roots, &batched, |query, start, differs: &[i8]| {
            table[start * flat.len() + query..]
                .iter_mut()
                .step_by(flat.len())
                .zip(differs)
                .for_each(|(cell, &differs)| *cell = differs);
        });
        for (&index, row) in inside.iter().zip(table.chunks(flat.len().max(1))) {
            facts[index].reserve_exact(row.iter().filter(|&&differs| differs != 0).count());
            facts[index].extend(
                flat.iter()
                    .zip(row)
                    .filter(|(_, differs)| **differs != 0)
                    .map(|(&variant, _)| variant as u32),
            );
        }
        let all: Vec<usize> = (0..roots.len()).collect();
        for (indices, variants) in
            [(inside, stepped), (outside, all)].iter().filter(|(_, variants)| !variants.is_empty())
        {
            for &index in indices {
                self.step(points[index], variants, |variant, differs, _| {
                    facts[index].extend(differs.then_some(variant as u32))
                });
            }
        }
        facts
    }

    /// `arrived` is given the findings for the first variants as they become final.
    pub fn survey(
        &self,
        subject: &Subject,
        progress: &dyn Fn(f64),
        arrived: &dyn Fn(&[Finding]),
    ) -> Vec<Finding> {
        let Flat { graph, pieces, roots } = self.flat(subject);
        let domain = subject.domain();
        let blank = Finding {
            size: domain.exact.then_some(0),
            partial: !domain.exact,
            witnesses: Vec::new(),
        };
        let mut findings = vec![blank; roots.len()];
        let reader = |index, text: &[u8]| subject.read_text(index, text);
        let mut evaluator = Evaluator::new(graph, pieces, &reader);
        let is_quick = domain.size() <= QUICK_DOMAIN && self.original.returns().is_some();
        let batch =
            BATCHES[if roots.iter().any(Option::is_none) { 2 } else { usize::from(!is_quick) }];
        for start in (0..roots.len()).step_by(batch) {
            let end = roots.len().min(start + batch);
            let progress = |share: f64| {
                progress((start as f64 + share * (end - start) as f64) / roots.len() as f64)
            };
            let (flat, stepped): (Vec<usize>, Vec<usize>) =
                (start..end).partition(|&index| roots[index].is_some());
            let batch_roots: Vec<NodeId> = roots[start..end].iter().flatten().copied().collect();
            let report = |done| {
                progress(if stepped.is_empty() { done as f64 / domain.size() as f64 } else { 0.0 })
            };
            let mut counter = Counter {
                findings: &mut findings,
                variants: &flat,
                valid: true,
                done: 0,
                progress: &report,
            };
            for (region, valid) in domain.regions().filter(|_| !flat.is_empty()) {
                counter.valid = valid;
                evaluator.sweep(&batch_roots, region, &mut counter);
            }
            // One that simplifies to the original is the same on every input, sampled or not.
            flat.iter()
                .filter(|&&index| roots[index] == Some(FALSE))
                .for_each(|&index| findings[index].partial = false);
            self.survey_stepped(subject, stepped, &mut findings, &progress);
            arrived(&findings[..end]);
        }
        findings
    }

    fn survey_stepped(
        &self,
        subject: &Subject,
        mut open: Vec<usize>,
        findings: &mut [Finding],
        progress: &dyn Fn(f64),
    ) {
        // For each variant, the steps of all its runs and of those that never ended.
        let mut spent = vec![(0, 0); findings.len()];
        subject.domain().each_point(progress, &mut |point, valid| {
            open.retain(|&variant| {
                let is_spent = spent[variant].0 > VARIANT_STEPS || spent[variant].1 > TIMEOUT_STEPS;
                findings[variant].partial |=
                    is_spent && (valid || findings[variant].witnesses.is_empty());
                !is_spent
                    && (findings[variant].witnesses.is_empty()
                        || valid && findings[variant].size.is_some())
            });
            let counts = subject.reference.as_ref().is_none_or(|reference| {
                Rc::ptr_eq(reference, &self.original) || reference.outcome(point).is_ok()
            });
            if counts && !open.is_empty() {
                self.step(point, &open, |variant, differs, run| {
                    spent[variant].0 += u64::from(run.steps) + RUN_COST;
                    spent[variant].1 +=
                        u64::from(run.steps) * u64::from(run.outcome == Err(Fault::EndlessLoop));
                    if differs {
                        record(&mut findings[variant], valid.into(), &|| point.to_vec());
                    }
                });
            }
            !open.is_empty()
        });
    }

    /// Runs some variants on one input, unless the original faults there or never reaches their edit.
    fn step(&self, point: &[i64], variants: &[usize], mut each: impl FnMut(usize, bool, &Run)) {
        let mut passed = Passed(vec![false; self.original.program.points.len()]);
        let original = self.original.run(point, STEP_LIMIT, &mut passed);
        let Ok(answer) = &original.outcome else { return };
        for &variant in variants {
            let (executable, guard) = &self.list[variant];
            if guard.is_none_or(|guard| passed.0[guard as usize]) {
                let run = executable.run_beside(&self.original, &original, point);
                each(variant, run.outcome.as_ref() != Ok(answer), &run);
            }
        }
    }

    fn flat(&self, subject: &Subject) -> &Flat {
        self.flat.get_or_init(|| {
            let (mut graph, columns) = subject.graph();
            let mut pieces = Pieces::default();
            let mut flatten = |graph: &mut Graph, executable: &Executable| {
                executable.flatten(graph, &mut pieces, &columns, false)
            };
            let base =
                flatten(&mut graph, &self.original).zip(flatten(&mut graph, subject.standard()));
            let root = |(executable, _): &(Rc<Executable>, _)| {
                let (original, standard) = base?;
                let variant = flatten(&mut graph, executable)?;
                let (unequal, left_out) = (
                    graph.unequal(original.code, variant.code),
                    graph.or(original.faulted, standard.faulted),
                );
                let differs = graph.or(variant.faulted, unequal);
                Some(graph.select(left_out, FALSE, differs))
            };
            let roots = self.list.iter().map(root).collect();
            Flat { graph, pieces, roots }
        })
    }
}

fn record(finding: &mut Finding, count: u64, witness: &dyn Fn() -> Point) {
    finding.size = finding.size.map(|size| size + count);
    if finding.witnesses.is_empty() {
        finding.witnesses.push(witness());
    }
}

struct Passed(Vec<bool>);

impl edgebook_lang::Observer for Passed {
    fn pass(&mut self, point: PointId, _: &[i64], _: usize) {
        self.0[point as usize] = true;
    }
}

struct Counter<'a> {
    findings: &'a mut [Finding],
    /// The variant that each query is about.
    variants: &'a [usize],
    valid: bool,
    done: u64,
    progress: &'a dyn Fn(u64),
}

impl Sink for Counter<'_> {
    fn wants(&self, query: usize) -> bool {
        let finding = &self.findings[self.variants[query]];
        finding.witnesses.is_empty() || self.valid && finding.size.is_some()
    }

    fn found(&mut self, query: usize, _: i64, count: u64, witness: &dyn Fn() -> Point) {
        record(&mut self.findings[self.variants[query]], count * u64::from(self.valid), witness);
    }

    fn advance(&mut self, count: u64) {
        self.done += count;
        (self.progress)(self.done);
    }
}
