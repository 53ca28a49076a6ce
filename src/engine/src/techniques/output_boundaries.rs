//! Boundaries of the output: on each, and within one step of an input on either side.

use crate::criterion::Rule;
use crate::{Criterion, Error, Obligation, Subject, Values};
use edgebook_lang::lexemes;

pub fn build(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let spec = &subject.problem.spec;
    if spec.boundary.is_empty() {
        return Ok(Criterion::refused("the problem lists no `[[boundary]]`"));
    }
    let (mut obligations, mut expressions) = (Vec::new(), Vec::new());
    for boundary in &spec.boundary {
        let valid =
            format!("{} && ({})", subject.validity(), boundary.when.as_deref().unwrap_or("1"));
        let (name, measure, at) = (spec.fill(&boundary.name), &boundary.measure, &boundary.at);
        let reaches = |comparison: &str| {
            let reached = neighbours(subject, measure)
                .into_iter()
                .map(|moved| format!("({moved}) {comparison} {at}"));
            reached.chain(["0".to_owned()]).collect::<Vec<_>>().join(" || ")
        };
        subject.predicate(measure)?;
        expressions.push(subject.first_true(&[
            format!("{valid} && ({measure}) < {at} && ({})", reaches(">=")),
            format!("{valid} && ({measure}) == {at}"),
            format!("{valid} && ({measure}) > {at} && ({})", reaches("<=")),
        ])?);
        let near = |side| {
            format!(
                "Use valid inputs, so close that changing one of them by one step reaches the boundary from {side}."
            )
        };
        obligations.push(Obligation::new(format!("{name}: just below"), near("below")));
        obligations.push(Obligation::new(
            format!("{name}: exactly on it"),
            "Use valid inputs that land on the boundary itself.",
        ));
        obligations.push(Obligation::new(format!("{name}: just above"), near("above")));
    }
    let meet = |sides: &[i64], met: &mut Vec<u32>| {
        met.extend(
            (0..)
                .zip(sides)
                .filter(|(_, side)| **side > 0)
                .map(|(boundary, &side)| 3 * boundary + side as u32 - 1),
        );
    };
    Ok(Criterion::new(obligations, Rule::Inputs(expressions, Box::new(meet))))
}

/// The measure with each input that it uses one step up, and one step down.
fn neighbours(subject: &Subject, measure: &str) -> Vec<String> {
    let mut moved = Vec::new();
    for input in subject.inputs().iter().filter(|input| input.length.is_none()) {
        let step = match input.values {
            Values::Whole(..) => "1".to_owned(),
            Values::Real { step, .. } => format!("{step:?}"),
            Values::Listed(_) => continue,
        };
        let uses: Vec<_> = lexemes(measure)
            .into_iter()
            .filter(|word| word.span.text(measure) == input.name)
            .collect();
        for sign in ["+", "-"].into_iter().filter(|_| !uses.is_empty()) {
            let shifted = format!("({} {sign} {step})", input.name);
            moved.push(uses.iter().rev().fold(measure.to_owned(), |text, word| {
                crate::mutants::splice(&text, word.span, &shifted)
            }));
        }
    }
    moved
}
