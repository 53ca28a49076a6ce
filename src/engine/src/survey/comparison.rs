//! A census of the valid inputs that also says where other programs differ from the reference.

use super::{Class, Progress};
use crate::domain::STEPPED_LIMIT;
use crate::outputs::STOPPED;
use crate::{Error, Executable, Expression, Point, Subject};
use edgebook_sweep::{Evaluator, FALSE, Graph, NodeId, Pieces, Sink, TRUE};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

const CLASS_LIMIT: usize = 20_000;

impl Subject {
    /// As [`Subject::census`], over the valid inputs alone. After the expressions' values, a class
    /// has a 1 for each program that faults on it or answers differently, and a 0 for each other.
    pub fn census_against(
        &self,
        expressions: &[Expression],
        programs: &[Rc<Executable>],
        progress: Progress,
    ) -> Result<Vec<Class>, Error> {
        let region = &self.domain().valid;
        let report = |done| progress("Sorting every input", done as f64 / region.size() as f64);
        let mut classes = BTreeMap::<Vec<i64>, Class>::new();
        let mut add = |witness: Point, count: u64| {
            let Ok(right) = self.standard().outcome(&witness) else { return classes.len() };
            let mut values = self.evaluate(expressions, &witness);
            values.extend(
                programs
                    .iter()
                    .map(|other| i64::from(other.outcome(&witness).as_ref() != Ok(&right))),
            );
            classes.entry(values.clone()).or_insert(Class { values, count: 0, witness }).count +=
                count;
            classes.len()
        };
        let too_many =
            || format!("the conditions sort the inputs into more than {CLASS_LIMIT} kinds");
        let (mut graph, columns) = self.graph();
        let mut pieces = Pieces::default();
        if let Some(root) =
            self.comparing_signature(&mut graph, &mut pieces, &columns, expressions, programs)
        {
            let reader = |index, text: &[u8]| self.read_text(index, text);
            let mut tally = Tally { found: FxHashMap::default(), done: 0, report: &report };
            Evaluator::new(&graph, &pieces, &reader).sweep(&[root], region, &mut tally);
            if !tally.wants(0) {
                return Err(too_many().into());
            }
            for (witness, count) in BTreeMap::from_iter(tally.found).into_values() {
                add(witness, count);
            }
        } else if region.size() > STEPPED_LIMIT {
            return Err("these conditions would take too long to try on every input".into());
        } else {
            for index in 0..region.size() {
                if add(region.point(index), 1) > CLASS_LIMIT {
                    return Err(too_many().into());
                }
                if index % 4096 == 0 {
                    report(index);
                }
            }
        }
        Ok(classes.into_values().collect())
    }

    /// A number that is the same throughout a class, and 0 where the reference faults.
    fn comparing_signature(
        &self,
        graph: &mut Graph,
        pieces: &mut Pieces,
        columns: &[NodeId],
        expressions: &[Expression],
        programs: &[Rc<Executable>],
    ) -> Option<NodeId> {
        let standard = self.standard().flatten(graph, pieces, columns, false)?;
        let stopped = graph.constant(STOPPED);
        let answer = graph.select(standard.faulted, stopped, standard.code);
        let extended = self.extend_nodes(graph, columns, answer);
        let mut code = TRUE;
        for expression in expressions {
            let digit = expression.flatten(graph, pieces, &extended)?;
            code = graph.push_digit(code, graph.interval(digit).high + 1, digit)?;
        }
        for program in programs {
            let other = program.flatten(graph, pieces, columns, false)?;
            let unequal = graph.unequal(standard.code, other.code);
            let differs = graph.or(other.faulted, unequal);
            code = graph.push_digit(code, 2, differs)?;
        }
        Some(graph.select(standard.faulted, FALSE, code))
    }
}

struct Tally<'a> {
    found: FxHashMap<i64, (Point, u64)>,
    done: u64,
    report: &'a dyn Fn(u64),
}

impl Sink for Tally<'_> {
    fn wants(&self, _: usize) -> bool {
        self.found.len() <= CLASS_LIMIT
    }

    fn found(&mut self, _: usize, value: i64, count: u64, witness: &dyn Fn() -> Point) {
        self.found.entry(value).or_insert_with(|| (witness(), 0)).1 += count;
    }

    fn advance(&mut self, count: u64) {
        self.done += count;
        (self.report)(self.done);
    }
}
