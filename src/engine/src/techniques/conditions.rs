//! Condition coverage, and MC/DC.
//!
//! The MC/DC is unique-cause with short-circuiting: two evaluations of a decision show that a
//! condition matters when it and the outcome differ, and every other condition that both evaluate
//! is the same.

use super::numbering::Numbering;
use crate::criterion::{Rule, Tally};
use crate::{Criterion, Error, Obligation, Subject};
use edgebook_lang::{PointId, PointKind, Way};
use std::collections::BTreeMap;
use std::rc::Rc;

pub fn conditions(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    Ok(super::statements::points(subject, |id, point| {
        let label = match point.kind {
            PointKind::Condition { value, .. } => {
                format!("{} is {value}", point.span.snippet(&subject.source))
            }
            PointKind::Outcome { way: Way::Case | Way::NoCase, .. } => subject.outcome_in_words(id),
            _ => return None,
        };
        let area = "A condition is only evaluated if those before it haven't settled the decision.";
        Some(Obligation::at(label, point.span, &subject.source, area))
    }))
}

/// One evaluation of a decision.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Evaluation {
    decision: PointId,
    /// A bit for each condition that was evaluated, and for each that was true.
    evaluated: u64,
    values: u64,
    outcome: bool,
}

pub fn mcdc(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let (mut obligations, mut numbers) = (Vec::new(), BTreeMap::new());
    for point in &subject.program.program.points {
        if let PointKind::Condition { decision, index, value: true } = point.kind {
            numbers.insert((decision, index), obligations.len() as u32);
            let area = "It takes two tests: this condition and the decision's outcome differ, and nothing else that both evaluate does.";
            obligations.push(Obligation::at(
                format!("{} decides on its own", point.span.snippet(&subject.source)),
                point.span,
                &subject.source,
                area,
            ));
        }
    }
    let (program, evaluations) =
        (subject.program.clone(), Rc::new(Numbering::<Evaluation>::default()));
    let known = evaluations.clone();
    let meet = move |trace: &[PointId], facts: &mut Vec<u32>| {
        // A call or a `?:` inside a condition starts another decision before this one is over.
        let mut open: Vec<(u64, u64)> = Vec::new();
        for &point in trace {
            match (&program.program.points[point as usize].kind, open.last_mut()) {
                (PointKind::Decision(_), _) => open.push((0, 0)),
                (&PointKind::Condition { index, value, .. }, Some((evaluated, values))) => {
                    *evaluated |= 1 << index;
                    *values |= u64::from(value) << index;
                }
                (&PointKind::Outcome { decision, way }, Some(&mut (evaluated, values))) => {
                    open.pop();
                    facts.push(known.number(Evaluation {
                        decision,
                        evaluated,
                        values,
                        outcome: way == Way::True,
                    }));
                }
                _ => {}
            }
        }
    };
    let numbers = Rc::new(numbers);
    let tally = move || {
        Box::new(Pairs {
            evaluations: evaluations.clone(),
            numbers: numbers.clone(),
            seen: BTreeMap::new(),
        }) as Box<dyn Tally>
    };
    Ok(Criterion::new(obligations, Rule::Trace(Box::new(meet), Some(Box::new(tally)))))
}

struct Pairs {
    evaluations: Rc<Numbering<Evaluation>>,
    /// Each decision's and condition's obligation.
    numbers: Rc<BTreeMap<(PointId, usize), u32>>,
    seen: BTreeMap<PointId, Vec<(u32, Evaluation)>>,
}

impl Tally for Pairs {
    fn add(&mut self, fact: u32, met: &mut dyn FnMut(u32, Option<u32>)) {
        let new = self.evaluations.get(fact);
        let earlier = self.seen.entry(new.decision).or_default();
        for &(partner, old) in earlier.iter().filter(|(_, old)| old.outcome != new.outcome) {
            let changed = (old.values ^ new.values) & old.evaluated & new.evaluated;
            if changed.count_ones() == 1 {
                met(
                    self.numbers[&(new.decision, changed.trailing_zeros() as usize)],
                    Some(partner),
                );
            }
        }
        earlier.push((fact, new));
    }
}
