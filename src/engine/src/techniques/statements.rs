//! Statement and branch coverage: each obligation is one point of the program.

use crate::criterion::Rule;
use crate::{Criterion, Error, Obligation, Subject};
use edgebook_lang::{Form, Point, PointId, PointKind};

pub fn statements(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    Ok(points(subject, |_, point| {
        let is_statement = matches!(
            point.kind,
            PointKind::Statement | PointKind::Decision(Form::If | Form::Loop | Form::Switch)
        );
        let area = "Follow the decisions above this line, and satisfy each one on the way to it.";
        is_statement.then(|| {
            Obligation::at(point.span.snippet(&subject.source), point.span, &subject.source, area)
        })
    }))
}

pub fn branches(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    Ok(points(subject, |id, point| {
        let area = "First get to this decision, then make it go this way.";
        subject.is_branch(id).then(|| {
            Obligation::at(subject.outcome_in_words(id), point.span, &subject.source, area)
        })
    }))
}

/// A criterion that is met by passing the points that `obligation` picks.
pub(super) fn points(
    subject: &Subject,
    obligation: impl Fn(PointId, &Point) -> Option<Obligation>,
) -> Criterion {
    let all = &subject.program.program.points;
    let picked = (0..).zip(all).filter_map(|(id, point)| {
        Some(Obligation { index: id as usize, ..obligation(id, point)? })
    });
    let mut obligations: Vec<Obligation> = picked.collect();
    obligations.sort_by_key(|obligation| obligation.spans[0].start);
    let mut numbers = vec![None; all.len()];
    (0..)
        .zip(&obligations)
        .for_each(|(number, obligation)| numbers[obligation.index] = Some(number));
    let meet = move |trace: &[PointId], met: &mut Vec<u32>| {
        let mut open = numbers.clone();
        met.extend(trace.iter().filter_map(|&point| open[point as usize].take()));
    };
    Criterion::new(obligations, Rule::Trace(Box::new(meet), None))
}
