//! Combinatorial design over a partition's valid classes: every pair, or one change at a time.

use super::{Dimension, OBLIGATION_LIMIT, combination_of, combinations, partition, too_many};
use crate::criterion::Rule;
use crate::{Criterion, Error, Obligation, Subject};

const STRENGTH_LIMIT: usize = 6;

/// The dimensions that offer a choice, and how many of them each combination takes. `detail` is a
/// partition's name, a strength, or both with a comma between.
pub fn combined(subject: &Subject, detail: Option<&str>) -> Result<(Vec<Dimension>, usize), Error> {
    let words = detail.into_iter().flat_map(|detail| detail.split(',')).map(str::trim);
    let (numbers, names): (Vec<&str>, Vec<&str>) =
        words.partition(|word| word.parse::<u64>().is_ok());
    let strength = numbers.first().map_or(Some(2), |number| number.parse().ok());
    let strength = strength.filter(|strength| (1..=STRENGTH_LIMIT).contains(strength));
    let strength = strength.ok_or(format!("the strength must be from 1 to {STRENGTH_LIMIT}"))?;
    let mut dimensions = partition(subject, names.first().copied())?;
    if dimensions.iter().any(|dimension| dimension.valid > 1) {
        dimensions.retain(|dimension| dimension.valid > 1);
    }
    let strength = strength.min(dimensions.len());
    Ok((dimensions, strength))
}

pub fn pairwise(subject: &Subject, detail: Option<&str>) -> Result<Criterion, Error> {
    let (dimensions, strength) = combined(subject, detail)?;
    let mut sets: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 0..strength {
        let extend = |set: Vec<usize>| {
            (set.last().map_or(0, |last| last + 1)..dimensions.len())
                .map(move |next| [&set[..], &[next]].concat())
        };
        sets = sets.into_iter().flat_map(extend).take(OBLIGATION_LIMIT + 1).collect();
    }
    let (mut obligations, mut groups) = (Vec::new(), Vec::new());
    for set in sets {
        let sizes: Vec<usize> = set.iter().map(|&index| dimensions[index].valid).collect();
        let choices = combinations(&sizes).filter(|_| obligations.len() <= OBLIGATION_LIMIT);
        let Some(choices) = choices else { return Ok(too_many("combinations")) };
        let start = obligations.len() as u32;
        obligations.extend(
            choices
                .iter()
                .map(|choice| obligation(set.iter().map(|&index| &dimensions[index]), choice)),
        );
        groups.push((set, sizes, start));
    }
    let meet = move |values: &[i64], met: &mut Vec<u32>| {
        for (set, sizes, start) in &groups {
            let own: Vec<i64> = set.iter().map(|&index| values[index]).collect();
            met.extend(combination_of(&own, sizes).map(|place| start + place));
        }
    };
    Ok(Criterion { spans_classes: true, ..among_valid(subject, dimensions, obligations, meet)? })
}

/// The default classes are those of the nominal input.
pub fn default_value(subject: &Subject, name: Option<&str>) -> Result<Criterion, Error> {
    let (dimensions, _) = combined(subject, name)?;
    let expressions: Vec<_> =
        dimensions.iter().map(|dimension| dimension.expression.clone()).collect();
    let nominal = subject.evaluate(&expressions, &subject.inputs().nominal());
    let default = |(&place, dimension): (&i64, &Dimension)| {
        (place as usize).clamp(1, dimension.valid.max(1)) - 1
    };
    let mut plan: Vec<Vec<usize>> = vec![nominal.iter().zip(&dimensions).map(default).collect()];
    for (index, dimension) in dimensions.iter().enumerate() {
        for class in 0..dimension.valid {
            let mut row = plan[0].clone();
            row[index] = class;
            plan.extend((row != plan[0]).then_some(row));
        }
    }
    let obligations = plan.iter().map(|choice| obligation(dimensions.iter(), choice)).collect();
    let meet = move |values: &[i64], met: &mut Vec<u32>| {
        let fits = |row: &Vec<usize>| {
            row.iter().zip(values).all(|(&class, &place)| place == class as i64 + 1)
        };
        met.extend(plan.iter().position(fits).map(|index| index as u32));
    };
    among_valid(subject, dimensions, obligations, meet)
}

fn obligation<'a>(dimensions: impl Iterator<Item = &'a Dimension>, choice: &[usize]) -> Obligation {
    let names: Vec<&str> = dimensions
        .zip(choice)
        .map(|(dimension, &class)| dimension.classes[class].name.as_str())
        .collect();
    Obligation::new(
        names.join("; "),
        "One test of valid inputs must be in all of these classes at once.",
    )
}

/// A criterion that only valid inputs can meet.
fn among_valid(
    subject: &Subject,
    dimensions: Vec<Dimension>,
    obligations: Vec<Obligation>,
    meet: impl Fn(&[i64], &mut Vec<u32>) + 'static,
) -> Result<Criterion, Error> {
    let mut expressions = vec![subject.predicate(&subject.validity())?];
    expressions.extend(dimensions.into_iter().map(|dimension| dimension.expression));
    let meet = move |values: &[i64], met: &mut Vec<u32>| {
        if values[0] == 1 {
            meet(&values[1..], met);
        }
    };
    Ok(Criterion::new(obligations, Rule::Inputs(expressions, Box::new(meet))))
}
