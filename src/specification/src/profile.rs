//! Operational profiles: kinds of use, each a box of inputs with a weight.

use edgebook_engine::{Expression, Point, Subject, Values};
use fastrand::Rng;

pub const MAX_USES: usize = 12;

/// With no uses, every valid input is as likely as any other.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub uses: Vec<Use>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    pub weight: f64,
    /// One for each input.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Between(i64, i64),
    Among(Vec<i64>),
    /// The same value as an earlier input.
    Like(usize),
}

impl Profile {
    /// The uses that tests are drawn from.
    fn effective(&self, subject: &Subject) -> Vec<Use> {
        let choices = subject.inputs().iter().map(|input| everything(&input.values)).collect();
        if self.uses.is_empty() { vec![Use { weight: 1.0, choices }] } else { self.uses.clone() }
    }

    /// Each test picks a use by weight, then one of its inputs evenly. A longer run extends a
    /// shorter one with the same seed.
    pub fn draw(&self, subject: &Subject, count: usize, seed: u64) -> Vec<Point> {
        let (uses, mut random) = (self.effective(subject), Rng::with_seed(seed));
        let total: f64 = uses.iter().map(|kind| kind.weight).sum();
        let test = |_| {
            let mut ticket = random.f64() * total;
            let taken = uses.iter().find(|kind| {
                ticket -= kind.weight;
                ticket < 0.0
            });
            let mut point = Point::new();
            for choice in &taken.unwrap_or(&uses[0]).choices {
                point.push(match choice {
                    Choice::Between(low, high) => random.i64(*low..=*high),
                    Choice::Among(values) => values[random.u32(..values.len() as u32) as usize],
                    Choice::Like(other) => point[*other],
                });
            }
            point
        };
        (0..count).map(test).collect()
    }

    /// For each use, whether an input belongs to it.
    pub fn predicates(&self, subject: &Subject) -> Result<Vec<Expression>, String> {
        let inputs = &subject.inputs().0;
        let test = |(choice, input): (&Choice, &edgebook_engine::Input)| match (choice, &input.name)
        {
            (Choice::Between(low, high), name) => format!("{name} >= {low} && {name} <= {high}"),
            (Choice::Among(values), name) => format!(
                "({})",
                values.iter().map(|v| format!("{name} == {v}")).collect::<Vec<_>>().join(" || ")
            ),
            (Choice::Like(other), name) => format!("{name} == {}", inputs[*other].name),
        };
        let predicate = |kind: &Use| {
            subject.predicate(
                &kind.choices.iter().zip(inputs).map(test).collect::<Vec<_>>().join(" && "),
            )
        };
        self.effective(subject)
            .iter()
            .map(predicate)
            .collect::<Result<_, _>>()
            .map_err(|error| error.to_string())
    }

    /// The chance that a test is one of `count` inputs that belong to just the uses marked.
    pub fn chance(
        &self,
        subject: &Subject,
        belongs: impl Iterator<Item = bool>,
        count: u64,
    ) -> f64 {
        let uses = self.effective(subject);
        let total: f64 = uses.iter().map(|kind| kind.weight).sum();
        let own = uses.iter().zip(belongs).filter(|(_, belongs)| *belongs);
        own.map(|(kind, _)| kind.weight / total * count as f64 / kind.size()).sum()
    }
}

impl Use {
    /// Reads a weight, then for each input a blank, `LOW..HIGH`, values with commas between, or an
    /// earlier input's name. An error has the place of its cell.
    pub fn read(subject: &Subject, cells: &[&str]) -> Result<Self, (usize, String)> {
        let weight = cells[0]
            .trim_end_matches('%')
            .trim()
            .parse()
            .ok()
            .filter(|weight| (1e-9..=1e9).contains(weight));
        let weight = weight.ok_or((0, "Give it a weight above 0.".to_owned()))?;
        let mut choices: Vec<Choice> = Vec::new();
        for (index, (input, text)) in subject.inputs().iter().zip(&cells[1..]).enumerate() {
            let value = |text: &str| {
                let named =
                    if let Values::Listed(values) = &input.values { &values[..] } else { &[] };
                let named = named
                    .iter()
                    .find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
                    .map(|found| found.1);
                named.or(text.trim().parse().ok()).filter(|value| input.values.holds(*value))
            };
            let choice = match (subject.inputs().find(text), text.split_once("..")) {
                _ if text.is_empty() => Some(everything(&input.values)),
                (Some(other), _) => (other < index
                    && subject.inputs().0[other].values == input.values)
                    .then_some(Choice::Like(other)),
                (_, Some((low, high))) if matches!(input.values, Values::Whole(..)) => value(low)
                    .zip(value(high))
                    .filter(|(low, high)| low <= high)
                    .map(|(low, high)| Choice::Between(low, high)),
                _ => text
                    .split(',')
                    .map(value)
                    .collect::<Option<std::collections::BTreeSet<_>>>()
                    .map(|values| Choice::Among(values.into_iter().collect())),
            };
            let fix = || {
                format!(
                    "For {}, write values with commas between or `LOW..HIGH`, within {}; or name \
                     an earlier input with that range.",
                    input.name,
                    input.range()
                )
            };
            choices.push(choice.ok_or_else(|| (index + 1, fix()))?);
        }
        Ok(Self { weight, choices })
    }

    fn size(&self) -> f64 {
        let size = |choice: &Choice| match choice {
            Choice::Between(low, high) => (high - low + 1) as f64,
            Choice::Among(values) => values.len() as f64,
            Choice::Like(_) => 1.0,
        };
        self.choices.iter().map(size).product()
    }
}

/// Exact chances need a domain of whole or listed values, all of which are run.
pub fn check_countable(subject: &Subject) -> Result<(), String> {
    let plain =
        subject.inputs().iter().all(|input| input.length.is_none() && !input.scalar.is_real());
    match plain && subject.domain().exact {
        true => Ok(()),
        false => Err("exact chances need a problem whose inputs are whole or listed values, few enough to run them all".into()),
    }
}

fn everything(values: &Values) -> Choice {
    match values {
        Values::Whole(low, high) => Choice::Between(*low, *high),
        Values::Listed(values) => Choice::Among(values.iter().map(|value| value.1).collect()),
        Values::Real { .. } => Choice::Among(vec![0]),
    }
}
