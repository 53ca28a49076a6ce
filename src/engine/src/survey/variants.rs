//! Finds where mutants and other faulty programs answer differently from their original.

use super::stepping::Stepper;
use super::{Finding, Progress};
use crate::criterion::Facts;
use crate::{Executable, Point, Subject, sample};
use edgebook_lang::PointId;
use edgebook_lang::arithmetic::Fault;
use edgebook_sweep::{Batch, Evaluator, FALSE, Graph, NodeId, Pieces, Sink};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// How many variants are surveyed together: the more, the more they share, and the fewer, the
/// sooner the first verdicts arrive. For a quick survey, a long flat one, and one run by run.
const BATCHES: [usize; 3] = [512, 48, 8];
/// The most inputs of a survey that counts as quick.
const QUICK_DOMAIN: u64 = 20_000_000;
/// How many inputs show how long a loop usually is, and the most turns that are worth flattening.
const TURN_SAMPLE: usize = 32;
const MOST_TURNS: u32 = 120;

pub struct Variants {
    pub(super) original: Rc<Executable>,
    /// Each with the point of the original that a run must pass before the two can differ.
    pub(super) list: Vec<(Rc<Executable>, Option<PointId>)>,
    flat: OnceCell<Flat>,
    batch: RefCell<Option<Batch>>,
}

struct Flat {
    graph: Graph,
    pieces: Pieces,
    /// For each variant that can be flattened.
    roots: Vec<Option<Roots>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Roots {
    differs: NodeId,
    /// Where a loop was cut short, so that `differs` is false and only a run can tell.
    unfinished: NodeId,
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

impl Variants {
    pub fn new(original: &Rc<Executable>, list: Vec<(Rc<Executable>, Option<PointId>)>) -> Self {
        Self { original: original.clone(), list, flat: OnceCell::new(), batch: RefCell::default() }
    }

    pub fn executable(&self, index: usize) -> &Rc<Executable> {
        &self.list[index].0
    }

    /// The variants that each input tells from the original.
    pub fn facts(&self, subject: &Subject, points: &[&[i64]]) -> Vec<Facts> {
        let Flat { graph, pieces, roots } = self.flat(subject);
        let whole = |roots: &Option<Roots>| {
            roots.filter(|roots| roots.unfinished == FALSE).map(|roots| roots.differs)
        };
        let roots: Vec<_> = roots.iter().map(whole).collect();
        let mut facts = vec![Facts::new(); points.len()];
        let (flat, stepped): (Vec<usize>, Vec<usize>) =
            (0..roots.len()).partition(|&index| roots[index].is_some());
        let (inside, outside): (Vec<usize>, Vec<usize>) =
            (0..points.len()).partition(|&index| !flat.is_empty() && graph.covers(points[index]));
        let reader = |index, text: &[u8]| subject.read_text(index, text);
        let batched: Vec<&[i64]> = inside.iter().map(|&index| points[index]).collect();
        // A row of truth values for each variant.
        let mut table = vec![0; inside.len() * flat.len()];
        let make = || Batch::new(graph, &roots.iter().flatten().copied().collect::<Vec<_>>());
        self.batch.borrow_mut().get_or_insert_with(make).at_points(
            (pieces, &reader),
            &batched,
            |query, start, differs: &[i8]| {
                table[query * inside.len() + start..][..differs.len()].copy_from_slice(differs);
            },
        );
        let mut found = vec![0; flat.len()];
        for (column, &index) in inside.iter().enumerate() {
            // With no branch, since none could be predicted.
            let mut count = 0;
            for (&variant, row) in flat.iter().zip(table.chunks_exact(inside.len())) {
                found[count] = variant as u32;
                count += row[column] as usize;
            }
            facts[index] = found[..count].to_vec();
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
        let mut stepper = Stepper::new(subject, self);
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
            let own = || roots[start..end].iter().flatten();
            let batch_roots: Vec<NodeId> =
                own().map(|own| own.differs).chain(own().map(|own| own.unfinished)).collect();
            let report = |done| {
                progress(if stepped.is_empty() { done as f64 / domain.size() as f64 } else { 0.0 })
            };
            let mut counter = Counter {
                stepper: &mut stepper,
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
                .filter(|&&index| roots[index] == Some(Roots { differs: FALSE, unfinished: FALSE }))
                .for_each(|&index| stepper.findings[index].partial = false);
            stepper.run_all(stepped, &progress);
            arrived(&stepper.findings[..end]);
        }
        stepper.findings
    }

    fn flat(&self, subject: &Subject) -> &Flat {
        self.flat.get_or_init(|| {
            let (mut graph, columns) = subject.graph();
            let (mut pieces, own_turns) = (Pieces::default(), OnceCell::new());
            let mut flatten = |graph: &mut Graph, executable: &Executable, may_unroll: bool| {
                let mut within =
                    |turns| executable.flatten_within(graph, &mut pieces, &columns, false, turns);
                may_unroll.then(|| within(None)).flatten().or_else(|| {
                    let least = (*own_turns.get_or_init(|| usual_turns(subject, &self.original)))?;
                    within(usual_turns(subject, executable).max(Some(least)))
                })
            };
            let base = flatten(&mut graph, &self.original, true).zip(flatten(
                &mut graph,
                subject.standard(),
                true,
            ));
            let roots = |(executable, _): &(Rc<Executable>, _)| {
                let (original, standard) = base?;
                let variant = flatten(&mut graph, executable, original.unfinished == FALSE)?;
                let left_out = graph.or(original.faulted, standard.faulted);
                let unfinished = graph.or(original.unfinished, standard.unfinished);
                let unfinished = graph.or(unfinished, variant.unfinished);
                let unequal = graph.unequal(original.code, variant.code);
                let (differs, unknown) =
                    (graph.or(variant.faulted, unequal), graph.or(left_out, unfinished));
                Some(Roots {
                    differs: graph.select(unknown, FALSE, differs),
                    unfinished: graph.select(left_out, FALSE, unfinished),
                })
            };
            let roots = self.list.iter().map(roots).collect();
            Flat { graph, pieces, roots }
        })
    }
}

/// Enough turns of a loop for nearly every input on which it ends soon, if it mostly does. Each
/// turn is computed for all inputs, so the few that take far longer are better run alone.
fn usual_turns(subject: &Subject, executable: &Executable) -> Option<u32> {
    edgebook_on_demand::on_demand();
    let sample = sample::uniform(subject.inputs(), TURN_SAMPLE, 0);
    let runs = sample.iter().map(|point| executable.run(point, MOST_TURNS, &mut ()));
    let steps: Vec<u32> =
        runs.filter(|run| run.outcome != Err(Fault::EndlessLoop)).map(|run| run.steps).collect();
    let (most, total) = (*steps.iter().max()?, steps.iter().sum::<u32>());
    (4 * steps.len() >= 3 * TURN_SAMPLE).then(|| most.min(3 * total / steps.len() as u32) + 3)
}

struct Counter<'a, 'b> {
    stepper: &'a mut Stepper<'b>,
    /// The variants whose `differs` are the first queries, and whose `unfinished` are the rest.
    variants: &'a [usize],
    valid: bool,
    done: u64,
    progress: &'a dyn Fn(u64),
}

impl Sink for Counter<'_, '_> {
    fn wants(&self, query: usize) -> bool {
        match query.checked_sub(self.variants.len()) {
            Some(index) => self.stepper.wants(self.variants[index], self.valid),
            None => self.stepper.findings[self.variants[query]].is_open(self.valid),
        }
    }

    fn found(&mut self, query: usize, _: i64, count: u64, witness: &dyn Fn() -> Point) {
        self.stepper.findings[self.variants[query]].record(count * u64::from(self.valid), witness);
    }

    fn lists(&self, query: usize) -> bool {
        query >= self.variants.len()
    }

    fn listed(&mut self, query: usize, point: &[i64]) {
        self.stepper.run(point, self.valid, &mut vec![self.variants[query - self.variants.len()]]);
    }

    fn advance(&mut self, count: u64) {
        self.done += count;
        (self.progress)(self.done);
    }
}
