//! Loop boundaries: each loop's body runs no times, once, twice, and more often.

use crate::criterion::Rule;
use crate::{Criterion, Error, Obligation, Subject};
use edgebook_lang::{PointId, PointKind, Span};
use std::collections::BTreeMap;

const COUNTS: [&str; 4] = ["not at all", "once", "twice", "more than twice"];

pub fn build(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let (mut obligations, mut firsts) = (Vec::new(), BTreeMap::new());
    for (id, point) in (0..)
        .zip(&subject.program.program.points)
        .filter(|(_, point)| point.kind == PointKind::Loop)
    {
        firsts.insert(id as PointId, obligations.len() as u32);
        let heading = point.span.text(&subject.source).lines().next().unwrap_or_default();
        let span = Span::new(point.span.start, point.span.start + heading.len());
        let area = "Find which inputs decide how often this loop turns.";
        obligations.extend(COUNTS.map(|count| {
            Obligation::at(format!("the loop's body runs {count}"), span, &subject.source, area)
        }));
    }
    let program = subject.program.clone();
    let meet = move |trace: &[PointId], met: &mut Vec<u32>| {
        // For each call that is under way, the turns of each loop since it was last reached.
        let mut calls: Vec<BTreeMap<PointId, u32>> = Vec::new();
        let mut finish =
            |(reached, turns): (PointId, u32)| met.push(firsts[&reached] + turns.min(3));
        for &point in trace {
            match (&program.program.points[point as usize].kind, calls.last_mut()) {
                (PointKind::Enter, _) => calls.push(BTreeMap::new()),
                (PointKind::Leave, _) => calls.pop().into_iter().flatten().for_each(&mut finish),
                (PointKind::Loop, Some(loops)) => {
                    loops.insert(point, 0).into_iter().for_each(|turns| finish((point, turns)))
                }
                (&PointKind::Turn(reached), Some(loops)) => *loops.entry(reached).or_default() += 1,
                _ => {}
            }
        }
        calls.into_iter().flatten().for_each(finish);
    };
    Ok(Criterion::new(obligations, Rule::Trace(Box::new(meet), None)))
}
