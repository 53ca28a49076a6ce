//! Boundary values of the inputs: one at a time, or in every combination.

use super::{combination_of, combinations, too_many};
use crate::criterion::Rule;
use crate::sample::tidy;
use crate::{Criterion, Error, Expression, Input, Obligation, Subject, Values};
use edgebook_lang::arithmetic::bits;

/// One of the values that the technique names for an input; for a sequence, one of its lengths.
struct Level {
    /// Such as "min+1".
    role: &'static str,
    value: i64,
    /// Which values count as this one.
    test: String,
}

const NOMINAL: &str = "nominal";

pub fn normal(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    single_fault(subject, false)
}

pub fn robust(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    single_fault(subject, true)
}

pub fn worst_case(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    every_combination(subject, false)
}

pub fn robust_worst_case(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    every_combination(subject, true)
}

fn single_fault(subject: &Subject, robust: bool) -> Result<Criterion, Error> {
    let (levels, expressions) = all_levels(subject, robust)?;
    let nominal = subject.inputs().nominal();
    let area = "Keep every input well inside its range.";
    let mut obligations = vec![Obligation::new("every input nominal", area)];
    let mut examples = vec![nominal.clone()];
    // For each input and level: its obligation, and whether it may stand beside another's boundary.
    let mut roles: Vec<Vec<(Option<u32>, bool)>> = Vec::new();
    for (input, levels) in subject.inputs().iter().zip(&levels) {
        let has_room = levels.iter().any(|level| level.role == NOMINAL);
        let role = |level: &Level| {
            if level.role == NOMINAL {
                return (None, true);
            }
            let mut point = nominal.clone();
            input.set(&mut point, level.value);
            let area = format!(
                "Move only {}: the other inputs stay well inside their ranges.",
                input.name
            );
            obligations.push(Obligation::new(
                format!("{}, the rest nominal", describe(input, level)),
                area,
            ));
            examples.push(point);
            (
                Some(obligations.len() as u32 - 1),
                !has_room && !["min−1", "max+1"].contains(&level.role),
            )
        };
        roles.push(levels.iter().map(role).collect());
    }
    let meet = move |values: &[i64], met: &mut Vec<u32>| {
        let role = |(roles, &value): (&Vec<(Option<u32>, bool)>, &i64)| {
            roles.get((value as usize).wrapping_sub(1)).copied().unwrap_or((None, false))
        };
        let own = roles.iter().zip(values).map(role);
        let extremes = own.clone().filter(|(_, typical)| !typical).count();
        met.extend((extremes == 0).then_some(0));
        met.extend(
            own.filter(|&(_, typical)| extremes == usize::from(!typical))
                .filter_map(|(obligation, _)| obligation),
        );
    };
    Ok(Criterion {
        examples,
        ..Criterion::new(obligations, Rule::Inputs(expressions, Box::new(meet)))
    })
}

fn every_combination(subject: &Subject, robust: bool) -> Result<Criterion, Error> {
    let (levels, expressions) = all_levels(subject, robust)?;
    let sizes: Vec<usize> = levels.iter().map(Vec::len).collect();
    let Some(choices) = combinations(&sizes) else { return Ok(too_many("combinations")) };
    let labelled = |(input, levels): (&Input, &Vec<Level>)| {
        levels.iter().map(|level| describe(input, level)).collect()
    };
    let labels: Vec<Vec<String>> = subject.inputs().iter().zip(&levels).map(labelled).collect();
    let (mut obligations, mut examples) = (Vec::new(), Vec::new());
    for choice in choices {
        let mut point = vec![0; subject.inputs().width()];
        subject
            .inputs()
            .iter()
            .zip(&levels)
            .zip(&choice)
            .for_each(|((input, levels), &level)| input.set(&mut point, levels[level].value));
        let label: Vec<&str> =
            labels.iter().zip(choice).map(|(labels, level)| labels[level].as_str()).collect();
        obligations.push(Obligation::new(
            label.join(", "),
            "Every combination of the inputs' boundary and nominal values is a test.",
        ));
        examples.push(point);
    }
    let meet = move |values: &[i64], met: &mut Vec<u32>| met.extend(combination_of(values, &sizes));
    Ok(Criterion {
        examples,
        ..Criterion::new(obligations, Rule::Inputs(expressions, Box::new(meet)))
    })
}

fn all_levels(
    subject: &Subject,
    robust: bool,
) -> Result<(Vec<Vec<Level>>, Vec<Expression>), Error> {
    let levels: Vec<Vec<Level>> =
        subject.inputs().iter().map(|input| levels(input, robust)).collect();
    let expression = |levels: &Vec<Level>| {
        subject.first_true(&levels.iter().map(|level| &level.test).collect::<Vec<_>>())
    };
    let expressions = levels.iter().map(expression).collect::<Result<_, _>>()?;
    Ok((levels, expressions))
}

fn levels(input: &Input, robust: bool) -> Vec<Level> {
    let name = &input.name;
    let mut levels = match (&input.values, input.length) {
        (_, Some((least, most))) => {
            whole_levels(&format!("{name}_length"), least as i64, most as i64, input.typical())
        }
        (&Values::Whole(low, high), _) => whole_levels(name, low, high, input.nominal),
        (&Values::Real { low, high, step }, _) => real_levels(name, low, high, step, input.nominal),
        (Values::Listed(values), _) => values
            .iter()
            .map(|&(_, value)| Level { role: "", value, test: format!("{name} == {value}") })
            .collect(),
    };
    let (least, most) = input.length.map_or(input.scalar.bounds(), |(_, most)| (0, most as i64));
    levels.retain(|level| {
        (least..=most).contains(&level.value)
            && (robust || !["min−1", "max+1"].contains(&level.role))
    });
    levels
}

fn whole_levels(name: &str, low: i64, high: i64, nominal: i64) -> Vec<Level> {
    let exact = |role, value| Level { role, value, test: format!("{name} == {value}") };
    let mut levels = vec![exact("min−1", low - 1), exact("min", low)];
    levels.extend((low + 1 < high).then(|| exact("min+1", low + 1)));
    let test = format!("{name} > {} && {name} < {}", low + 1, high - 1);
    levels.extend((high - low > 3).then_some(Level { role: NOMINAL, value: nominal, test }));
    levels.extend((low + 2 < high).then(|| exact("max−1", high - 1)));
    levels.extend((low < high).then(|| exact("max", high)));
    levels.push(exact("max+1", high + 1));
    levels
}

/// Any value within one step of a limit counts as next to it.
fn real_levels(name: &str, low: f64, high: f64, step: f64, nominal: i64) -> Vec<Level> {
    let [under, above, below, over] = [low - step, low + step, high - step, high + step].map(tidy);
    let level = |role, value: f64, test: String| Level { role, value: bits(value), test };
    vec![
        level("min−1", under, format!("{name} >= {under:?} && {name} < {low:?}")),
        level("min", low, format!("{name} == {low:?}")),
        level("min+1", above, format!("{name} > {low:?} && {name} <= {above:?}")),
        Level {
            role: NOMINAL,
            value: nominal,
            test: format!("{name} > {above:?} && {name} < {below:?}"),
        },
        level("max−1", below, format!("{name} >= {below:?} && {name} < {high:?}")),
        level("max", high, format!("{name} == {high:?}")),
        level("max+1", over, format!("{name} > {high:?} && {name} <= {over:?}")),
    ]
}

fn describe(input: &Input, level: &Level) -> String {
    let name = if input.length.is_some() {
        format!("length of {}", input.name)
    } else {
        input.name.clone()
    };
    match level.role {
        "" => format!("{name} = {}", input.values.show(level.value)),
        NOMINAL => format!("{name} nominal"),
        role => format!("{name} at {role}"),
    }
}
