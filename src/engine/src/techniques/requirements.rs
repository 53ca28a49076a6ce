//! The problem's checklist of test requirements. Unlike classes, they may overlap.

use crate::criterion::Rule;
use crate::{Criterion, Error, Obligation, Subject};

pub fn build(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let (spec, valid) = (&subject.problem.spec, subject.validity());
    if spec.requirement.is_empty() {
        return Ok(Criterion::refused("the problem lists no `[[requirement]]`"));
    }
    let tests = spec
        .requirement
        .iter()
        .map(|requirement| subject.predicate(&subject.class_test(requirement, &valid)?))
        .collect::<Result<Vec<_>, _>>()?;
    let area = "Use valid inputs. One test may meet several requirements.";
    let obligations = spec
        .requirement
        .iter()
        .map(|requirement| Obligation::new(spec.fill(&requirement.name), area));
    let meet = |values: &[i64], met: &mut Vec<u32>| {
        met.extend((0..).zip(values).filter(|(_, value)| **value != 0).map(|(index, _)| index))
    };
    Ok(Criterion {
        examples: subject.examples(spec.requirement.iter()),
        spans_classes: true,
        ..Criterion::new(obligations.collect(), Rule::Inputs(tests, Box::new(meet)))
    })
}
