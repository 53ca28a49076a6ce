//! The rules of the problem's decision table, over the valid inputs.

use crate::criterion::Rule;
use crate::{Criterion, Error, Obligation, Subject};

pub fn build(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let spec = &subject.problem.spec;
    if spec.rule.is_empty() {
        return Ok(Criterion::refused("the problem lists no `[[rule]]`"));
    }
    let valid = subject.validity();
    let tests = spec
        .rule
        .iter()
        .map(|rule| subject.class_test(rule, &valid))
        .collect::<Result<Vec<_>, _>>()?;
    let obligations = spec.rule.iter().map(|rule| {
        Obligation::new(
            spec.fill(&rule.name),
            "Use valid inputs that satisfy every condition of the rule.",
        )
    });
    let meet = |values: &[i64], met: &mut Vec<u32>| met.extend((values[0] as u32).checked_sub(1));
    let rule = Rule::Inputs(vec![subject.first_true(&tests)?], Box::new(meet));
    Ok(Criterion {
        examples: subject.examples(spec.rule.iter()),
        ..Criterion::new(obligations.collect(), rule)
    })
}
