//! Data-flow coverage: from where a variable is given a value to where that value is read.
//!
//! An array counts as one variable. A use in a decision counts once for each way that it can go.

use super::{OBLIGATION_LIMIT, too_many};
use crate::criterion::Rule;
use crate::flow::{DuPair, DuTracker};
use crate::{Criterion, Error, Obligation, Subject};
use edgebook_lang::PointId;
use rustc_hash::FxHashMap;

pub fn all_defs(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let (mut obligations, mut numbers) = (Vec::new(), FxHashMap::default());
    for DuPair { definition, .. } in subject.du_pairs() {
        numbers.entry(definition).or_insert_with(|| {
            let label = format!("the value given to {} is used", subject.variable_at(definition));
            let area =
                "Pass this line, then reach a use before the variable is given another value.";
            obligations.push(Obligation::at(
                label,
                subject.span_of(definition),
                &subject.source,
                area,
            ));
            obligations.len() as u32 - 1
        });
    }
    Ok(criterion(subject, obligations, move |pair, _| numbers.get(&pair.definition).copied()))
}

pub fn all_uses(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let pairs = subject.du_pairs();
    let area = "Pass the definition, then reach the use with no other definition in between.";
    let obligations = pairs.iter().map(|pair| obligation(subject, pair, "", area)).collect();
    let numbers: FxHashMap<DuPair, u32> = pairs.into_iter().zip(0..).collect();
    Ok(criterion(subject, obligations, move |pair, _| numbers.get(&pair).copied()))
}

/// Paths stay within one function, and pass no point twice.
pub fn all_du_paths(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let Some(paths) = subject.du_paths(OBLIGATION_LIMIT) else { return Ok(too_many("du-paths")) };
    let (mut obligations, mut numbers) =
        (Vec::new(), FxHashMap::<DuPair, FxHashMap<Vec<PointId>, u32>>::default());
    let longest = paths.iter().map(|(_, outcomes)| outcomes.len()).max().unwrap_or(0);
    for (pair, outcomes) in paths {
        let short = |&outcome: &PointId| {
            format!(
                "{}{}",
                subject.span_of(outcome).line(&subject.source),
                subject.way_mark(outcome)
            )
        };
        let route = if outcomes.is_empty() {
            String::new()
        } else {
            format!(", by way of {}", outcomes.iter().map(short).collect::<Vec<_>>().join(" "))
        };
        let turns = outcomes
            .iter()
            .map(|&outcome| subject.outcome_in_words(outcome))
            .collect::<Vec<_>>()
            .join("; ");
        let area = if outcomes.is_empty() {
            "The use follows straight from the definition.".to_owned()
        } else {
            format!("After the definition, in this order: {turns}.")
        };
        obligations.push(obligation(subject, &pair, &route, &area));
        numbers.entry(pair).or_default().insert(outcomes, obligations.len() as u32 - 1);
    }
    Ok(criterion(subject, obligations, move |pair, route| {
        numbers.get(&pair)?.get(route.filter(|route| route.len() <= longest)?).copied()
    }))
}

fn criterion(
    subject: &Subject,
    obligations: Vec<Obligation>,
    number: impl Fn(DuPair, Option<&[PointId]>) -> Option<u32> + 'static,
) -> Criterion {
    let program = subject.program.clone();
    let meet = move |trace: &[PointId], met: &mut Vec<u32>| {
        DuTracker::follow(&program.program, trace, &mut |pair, route| {
            met.extend(number(pair, route))
        })
    };
    Criterion::new(obligations, Rule::Trace(Box::new(meet), None))
}

fn obligation(subject: &Subject, pair: &DuPair, route: &str, area: &str) -> Obligation {
    let spans = vec![subject.span_of(pair.definition), subject.span_of(pair.user)];
    let [from, to] = [0, 1].map(|end| spans[end].line(&subject.source));
    let outcome = pair
        .outcome
        .map(|outcome| format!(", where {}", subject.outcome_in_words(outcome)))
        .unwrap_or_default();
    let label = format!(
        "{} from line {from} to line {to}{outcome}{route}",
        subject.variable_at(pair.definition)
    );
    Obligation { spans, ..Obligation::new(label, area) }
}
