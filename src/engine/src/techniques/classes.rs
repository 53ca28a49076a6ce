//! Equivalence classes: each once, or in every combination, without or with the invalid ones.

use super::{combination_of, combinations, too_many};
use crate::criterion::Rule;
use crate::error::listed;
use crate::expression::OUTPUT;
use crate::{
    ClassSpec, Criterion, Error, Expression, Input, Obligation, PartitionSpec, Subject, Values,
};

/// The classes of one input, or of the valid inputs taken together.
pub struct Dimension {
    /// The input's name; none for classes of them all.
    pub input: Option<String>,
    /// The valid classes come first.
    pub classes: Vec<ClassSpec>,
    pub valid: usize,
    /// The place, from 1, of the class that an input is in; 0 if none.
    pub expression: Expression,
}

/// A partition of the problem's by name, or else its first. `ranges` is one valid class per input.
pub fn partition(subject: &Subject, name: Option<&str>) -> Result<Vec<Dimension>, Error> {
    let (spec, ranges) = (&subject.problem.spec, PartitionSpec::default());
    let chosen =
        spec.partition.iter().find(|partition| name.is_none_or(|name| partition.name == name));
    let chosen = chosen
        .or(name.is_none_or(|name| name == "ranges").then_some(&ranges))
        .ok_or_else(|| {
            let names = spec
                .partition
                .iter()
                .map(|partition| partition.name.as_str())
                .filter(|name| *name != "ranges")
                .chain(["ranges"]);
            format!(
                "there is no partition `{}`: there are {}",
                name.unwrap_or_default(),
                listed(names)
            )
        })?;
    if let Some(unknown) = chosen.inputs.keys().find(|name| subject.inputs().find(name).is_none()) {
        return Err(format!(
            "the partition `{}` has classes of `{unknown}`, which is no input",
            chosen.name
        )
        .into());
    }
    let dimension = |input: Option<&Input>, mut classes: Vec<ClassSpec>| {
        classes.sort_by_key(|class| class.invalid);
        classes.iter_mut().for_each(|class| class.name = spec.fill(&class.name));
        let within = input.map_or_else(|| subject.validity(), Input::validity);
        let test = |class: &ClassSpec| {
            subject.class_test(class, if class.invalid && input.is_some() { "1" } else { &within })
        };
        let expression =
            subject.first_true(&classes.iter().map(test).collect::<Result<Vec<_>, _>>()?)?;
        let valid = classes.iter().filter(|class| !class.invalid).count();
        Ok::<_, Error>(Dimension {
            input: input.map(|input| input.name.clone()),
            classes,
            valid,
            expression,
        })
    };
    let single = subject
        .inputs()
        .iter()
        .map(|input| dimension(Some(input), with_defaults(input, chosen.inputs.get(&input.name))));
    single
        .chain((!chosen.classes.is_empty()).then(|| dimension(None, chosen.classes.clone())))
        .collect()
}

pub fn weak_normal(subject: &Subject, name: Option<&str>) -> Result<Criterion, Error> {
    Ok(weak(subject, partition(subject, name)?, false))
}

pub fn weak_robust(subject: &Subject, name: Option<&str>) -> Result<Criterion, Error> {
    Ok(weak(subject, partition(subject, name)?, true))
}

pub fn strong_normal(subject: &Subject, name: Option<&str>) -> Result<Criterion, Error> {
    Ok(strong(subject, partition(subject, name)?, false))
}

pub fn strong_robust(subject: &Subject, name: Option<&str>) -> Result<Criterion, Error> {
    Ok(strong(subject, partition(subject, name)?, true))
}

fn weak(subject: &Subject, dimensions: Vec<Dimension>, robust: bool) -> Criterion {
    let has_joint = dimensions.iter().any(|dimension| dimension.input.is_none());
    let mut obligations = Vec::new();
    let mut numbers: Vec<Vec<Option<u32>>> =
        dimensions.iter().map(|dimension| vec![None; dimension.classes.len() + 1]).collect();
    for invalid in [false, robust].into_iter().take(1 + usize::from(robust)) {
        for (dimension, numbers) in dimensions.iter().zip(&mut numbers) {
            // Any test of a joint class is in each input's only valid class.
            let is_implied =
                has_joint && !invalid && dimension.input.is_some() && dimension.valid == 1;
            for (index, class) in dimension
                .classes
                .iter()
                .enumerate()
                .filter(|(_, class)| class.invalid == invalid && !is_implied)
            {
                let area = if invalid {
                    "Make only this one invalid: every other input must be valid."
                } else {
                    "Every input of the test must be valid."
                };
                numbers[index + 1] = Some(obligations.len() as u32);
                obligations.push(Obligation::new(&class.name, area));
            }
        }
    }
    let shapes: Vec<(usize, bool)> =
        dimensions.iter().map(|dimension| (dimension.valid, dimension.input.is_some())).collect();
    let meet = move |values: &[i64], met: &mut Vec<u32>| {
        let is_off = |(&value, &(valid, single)): (&i64, &(usize, bool))| {
            value as usize > valid || single && value == 0
        };
        let off = values.iter().zip(&shapes).map(is_off);
        let count = off.clone().filter(|&off| off).count();
        let own =
            values.iter().zip(&numbers).zip(off).filter(|&(_, off)| count == usize::from(off));
        met.extend(own.filter_map(|((&value, numbers), _)| numbers[value as usize]));
    };
    Criterion { spans_classes: true, ..criterion(subject, dimensions, obligations, meet) }
}

/// Joint classes divide only the combinations in which every input is valid.
fn strong(subject: &Subject, dimensions: Vec<Dimension>, robust: bool) -> Criterion {
    let size =
        |dimension: &Dimension| if robust { dimension.classes.len() } else { dimension.valid };
    let (singles, joint) = dimensions.split_at(subject.inputs().0.len());
    let sizes: Vec<usize> = singles.iter().map(size).collect();
    let Some(choices) = combinations(&sizes) else { return too_many("combinations") };
    // For each combination, its first obligation and how many joint classes divide it.
    let (mut obligations, mut starts) = (Vec::new(), Vec::new());
    for choice in choices {
        let classes = singles
            .iter()
            .zip(choice)
            .map(|(dimension, class)| (dimension, &dimension.classes[class]));
        let parts = joint
            .first()
            .filter(|_| classes.clone().all(|(_, class)| !class.invalid))
            .map(|joint| &joint.classes[..size(joint)]);
        let telling = classes.filter(|(dimension, _)| parts.is_none() || dimension.valid > 1);
        let names: Vec<&str> = telling.map(|(_, class)| class.name.as_str()).collect();
        starts.push((obligations.len() as u32, parts.map(<[_]>::len)));
        for part in parts
            .map_or(vec![None], |parts| parts.iter().map(|part| Some(part.name.as_str())).collect())
        {
            let label = names.iter().copied().chain(part).collect::<Vec<_>>().join("; ");
            obligations
                .push(Obligation::new(label, "One test must be in all of these classes at once."));
        }
    }
    let meet = move |values: &[i64], met: &mut Vec<u32>| {
        let Some(combination) = combination_of(values, &sizes) else { return };
        let (start, parts) = starts[combination as usize];
        met.extend(
            parts
                .map_or(Some(0), |parts| combination_of(&values[sizes.len()..], &[parts]))
                .map(|part| start + part),
        );
    };
    criterion(subject, dimensions, obligations, meet)
}

fn criterion(
    subject: &Subject,
    dimensions: Vec<Dimension>,
    obligations: Vec<Obligation>,
    meet: impl Fn(&[i64], &mut Vec<u32>) + 'static,
) -> Criterion {
    let examples = subject.examples(dimensions.iter().flat_map(|dimension| &dimension.classes));
    let expressions = dimensions.into_iter().map(|dimension| dimension.expression).collect();
    Criterion { examples, ..Criterion::new(obligations, Rule::Inputs(expressions, Box::new(meet))) }
}

fn with_defaults(input: &Input, written: Option<&Vec<ClassSpec>>) -> Vec<ClassSpec> {
    let (name, mut classes) = (&input.name, written.cloned().unwrap_or_default());
    let class = |name: String, when: String, invalid| ClassSpec {
        name,
        when: Some(when),
        invalid,
        ..ClassSpec::default()
    };
    if classes.iter().all(|class| class.invalid) {
        match (&input.values, input.length) {
            (Values::Listed(values), None) => {
                classes.extend(values.iter().map(|(shown, value)| {
                    class(format!("{name} = {shown}"), format!("{name} == {value}"), false)
                }))
            }
            _ => classes.push(class(format!("{name} in {}", input.range()), "1".into(), false)),
        }
    }
    if let Some((low, high)) = input.limits().filter(|_| classes.iter().all(|class| !class.invalid))
    {
        classes.push(class(format!("{name} below {low}"), format!("{name} < {low}"), true));
        classes.push(class(format!("{name} above {high}"), format!("{name} > {high}"), true));
    }
    classes
}

impl Input {
    /// A plain range's limits, as C.
    fn limits(&self) -> Option<(String, String)> {
        match self.values {
            _ if self.length.is_some() => None,
            Values::Whole(low, high) => Some((low.to_string(), high.to_string())),
            Values::Real { low, high, .. } => Some((format!("{low:?}"), format!("{high:?}"))),
            Values::Listed(_) => None,
        }
    }

    fn validity(&self) -> String {
        self.limits().map_or("1".to_owned(), |(low, high)| {
            format!("{name} >= {low} && {name} <= {high}", name = self.name)
        })
    }
}

impl Subject {
    /// A C expression for whether every input is within its range.
    pub fn validity(&self) -> String {
        self.inputs().iter().map(Input::validity).collect::<Vec<_>>().join(" && ")
    }

    /// A C expression for whether an input is in a class, among those for which `within` holds.
    pub(super) fn class_test(&self, class: &ClassSpec, within: &str) -> Result<String, Error> {
        let mut test = within.to_owned();
        if let Some(when) = &class.when {
            test += &format!(" && ({when})");
        }
        if let Some(output) = &class.output {
            let place = self.outputs.labels().iter().position(|label| label.name == *output);
            let place = place.ok_or_else(|| {
                format!(
                    "\"{}\" asks for the output `{output}`, which is no label of the problem",
                    class.name
                )
            })?;
            test += &format!(" && {OUTPUT} == {}", place + 1);
        }
        Ok(test)
    }

    pub(super) fn examples<'c>(
        &self,
        classes: impl Iterator<Item = &'c ClassSpec>,
    ) -> Vec<crate::Point> {
        let cells =
            |class: &ClassSpec| class.example.iter().map(i64::to_string).collect::<Vec<_>>();
        classes.filter_map(|class| self.inputs().parse(&cells(class)).ok()).collect()
    }
}
