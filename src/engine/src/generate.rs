//! Writes a suite that satisfies criteria, and shrinks one without losing anything.

use crate::criterion::Rule;
use crate::score::Observer;
use crate::{
    Criterion, Error, Observed, Point, Progress, ROW_LIMIT, Report, Scorer, Subject, sample,
};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::rc::Rc;

/// How many random inputs join the witnesses as candidates, which makes for smaller suites.
const SPARE_CANDIDATES: usize = 300;

/// A generated test. With no reference, it expects what the program gives now.
#[derive(Clone, Debug, Serialize)]
pub struct Test {
    pub inputs: Vec<serde_json::Value>,
    pub expected: String,
    /// The inputs as cells of a table.
    #[serde(skip)]
    pub cells: Vec<String>,
}

impl Test {
    pub fn row(&self) -> Vec<String> {
        self.cells.iter().chain([&self.expected]).cloned().collect()
    }
}

impl Subject {
    /// Inputs that meet every feasible obligation of these criteria, with none to spare.
    pub fn generate<S: AsRef<str>>(
        &self,
        names: &[S],
        progress: Progress,
    ) -> Result<Vec<Point>, Error> {
        let criteria = names
            .iter()
            .map(|name| self.usable_criterion(name.as_ref()))
            .collect::<Result<Vec<_>, _>>()?;
        self.survey(&criteria, progress);
        let witnesses = criteria
            .iter()
            .flat_map(|criterion| self.findings(criterion))
            .flat_map(|finding| &finding.witnesses);
        let mut pool: Vec<Point> =
            criteria.iter().flat_map(|criterion| &criterion.examples).cloned().collect();
        let examples = pool.len();
        pool.extend(witnesses.cloned());
        for criterion in &criteria {
            match &criterion.rule {
                Rule::Inputs(expressions, _) if criterion.spans_classes => pool.extend(
                    self.census(expressions, progress).into_iter().map(|class| class.witness),
                ),
                Rule::Variants(_) => pool.extend(sample::favoured(
                    self,
                    SPARE_CANDIDATES / (1 + self.domain().cost as usize / 50),
                )),
                _ => {}
            }
        }
        let mut observer = Observer::new(&criteria);
        let observed =
            observer.observe_all(self, &pool.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let mut chosen = smallest_cover(&criteria, &observed.iter().collect::<Vec<_>>());
        let typical = criteria.iter().all(|criterion| matches!(criterion.rule, Rule::Inputs(..)));
        let point = |index: usize| match typical && index >= examples {
            true => self.typical(&mut observer, pool[index].clone(), &observed[index]),
            false => pool[index].clone(),
        };
        Ok(chosen.drain(..).map(point).collect())
    }

    /// Valid inputs drawn uniformly.
    pub fn random(&self, count: usize, seed: u64) -> Result<Vec<Point>, Error> {
        if count > ROW_LIMIT {
            return Err(format!("a suite can have at most {ROW_LIMIT} tests").into());
        }
        Ok(sample::uniform(self.inputs(), count, seed))
    }

    /// An input with its expected output. That is blank where there is no answer to expect.
    pub fn test(&self, point: &[i64]) -> Test {
        let expected = self
            .standard()
            .outcome(point)
            .map(|answer| self.outputs.written(&answer))
            .unwrap_or_default();
        Test { inputs: self.inputs().json(point), expected, cells: self.inputs().cells(point) }
    }

    /// Moves each input to its nominal value where that changes nothing that the point shows.
    fn typical(&self, observer: &mut Observer, mut point: Point, observed: &Observed) -> Point {
        let nominal = self.inputs().nominal();
        for input in self.inputs().iter() {
            let mut moved = point.clone();
            moved[input.columns()].copy_from_slice(&nominal[input.columns()]);
            let now = observer.observe(self, &moved);
            if now.counts && now.facts == observed.facts {
                point = moved;
            }
        }
        point
    }
}

impl Scorer {
    /// The rows, from 0, of a part of the suite that meets all that the whole does. Tests that the
    /// program fails are always kept.
    pub fn minimise(&self, report: &Report) -> Vec<usize> {
        let rows = report.rows.iter().enumerate().filter(|(_, row)| row.status.earns_credit());
        let (numbers, observed): (Vec<usize>, Vec<&Observed>) =
            rows.filter_map(|(index, row)| Some((index, row.observed.as_deref()?))).unzip();
        let kept =
            smallest_cover(&self.criteria, &observed).into_iter().map(|index| numbers[index]);
        kept.chain(report.failing.iter().map(|number| number - 1))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }
}

/// Picks the tests that show the most new facts, earliest first, then drops any that isn't needed.
fn smallest_cover(criteria: &[Rc<Criterion>], tests: &[&Observed]) -> Vec<usize> {
    let facts = |test: usize| {
        tests[test]
            .facts
            .iter()
            .enumerate()
            .flat_map(|(criterion, facts)| facts.iter().map(move |&fact| (criterion, fact)))
    };
    let mut shown = rustc_hash::FxHashMap::<(usize, u32), usize>::default();
    let usable = (0..tests.len()).filter(|&test| tests[test].counts);
    let mut queue: BinaryHeap<_> =
        usable.map(|test| (facts(test).count(), Reverse(test))).collect();
    let mut chosen = Vec::new();
    while let Some((promised @ 1.., Reverse(test))) = queue.pop() {
        let gain = facts(test).filter(|fact| !shown.contains_key(fact)).count();
        if gain == promised {
            facts(test).for_each(|fact| *shown.entry(fact).or_default() += 1);
            chosen.push(test);
        } else {
            queue.push((gain, Reverse(test)));
        }
    }
    let joint_count = |chosen: &[usize], without: Option<usize>| -> usize {
        let count = |(index, criterion): (usize, &Rc<Criterion>)| {
            let mut coverage = criterion.coverage();
            chosen
                .iter()
                .filter(|&&test| Some(test) != without)
                .for_each(|&test| coverage.add(test, &tests[test].facts[index], |_| {}));
            coverage.count
        };
        criteria.iter().enumerate().filter(|(_, criterion)| criterion.is_joint()).map(count).sum()
    };
    let target = joint_count(&chosen, None);
    for test in chosen.clone().into_iter().rev() {
        if facts(test).all(|fact| shown[&fact] > 1 || criteria[fact.0].is_joint())
            && joint_count(&chosen, Some(test)) == target
        {
            facts(test).for_each(|fact| *shown.entry(fact).or_default() -= 1);
            chosen.retain(|&kept| kept != test);
        }
    }
    chosen.sort_unstable();
    chosen
}
