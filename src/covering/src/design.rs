//! A model at one strength, with every combination decided: feasible or not.

use crate::solver::Solver;
use crate::tuples::{MAX_STRENGTH, Tuples};
use crate::{Choice, Diagnostic, Model};

/// Allowed rows that are kept to settle later combinations without the solver.
const MAX_WITNESSES: usize = 16_384;
/// How many impossible values get their constraints named.
const MAX_EXPLAINED_VALUES: usize = 50;

#[derive(Debug)]
pub struct Design {
    pub model: Model,
    /// At most the number of parameters.
    pub strength: usize,
    /// The model's own warnings, then the values that no row can hold.
    pub warnings: Vec<Diagnostic>,
    pub(crate) tuples: Tuples,
    /// A combination of valid values is feasible when an allowed row of valid values holds it. One
    /// with an invalid value is feasible when an allowed row with no other invalid value does.
    pub(crate) feasible: Vec<bool>,
}

impl Design {
    pub fn new(model: Model, strength: usize) -> Result<Self, Diagnostic> {
        if !(1..=MAX_STRENGTH).contains(&strength) {
            let message = format!("the strength must be from 1 to {MAX_STRENGTH}, not {strength}");
            return Err(Diagnostic::general(message));
        }
        let strength = strength.min(model.parameters.len());
        let tuples = Tuples::of_model(&model, strength)?;
        let mut witnesses = Witnesses::new(&model);
        let mut feasible = Vec::with_capacity(tuples.count);
        let mut choices = Vec::new();
        for group in &tuples.groups {
            for tuple in group.tuples() {
                choices.clear();
                choices.extend(group.choices(tuple));
                feasible.push(witnesses.is_feasible(&choices));
            }
        }
        let impossible: Vec<Choice> =
            model.choices().filter(|c| !witnesses.is_feasible(&[*c])).collect();
        if witnesses.solver.gave_up {
            return Err(too_hard());
        }
        let mut warnings = model.warnings.clone();
        if !impossible.is_empty() {
            let mut solver = Solver::explaining(&model);
            if !witnesses.is_feasible(&[]) {
                return Err(blame(
                    &model,
                    &solver.blame(&[]),
                    "no row of valid values is possible",
                ));
            }
            for (index, choice) in impossible.iter().enumerate() {
                let explained = index < MAX_EXPLAINED_VALUES;
                let blamed = if explained { solver.blame(&[*choice]) } else { Vec::new() };
                let finding = format!("{} is impossible", model.describe(&[*choice]));
                warnings.push(blame(&model, &blamed, &finding));
            }
        }
        Ok(Self { model, strength, warnings, tuples, feasible })
    }

    /// Combinations of any kind, feasible or not.
    pub fn total(&self) -> usize {
        self.tuples.count
    }

    pub fn feasible(&self) -> usize {
        self.feasible.iter().filter(|feasible| **feasible).count()
    }

    /// No covering suite has fewer rows: one row holds one combination of a set of parameters.
    pub fn lower_bound(&self) -> usize {
        self.layers().map(|layer| layer.lower_bound()).sum()
    }

    /// What combinations are called at this strength.
    pub fn noun(&self) -> &'static str {
        let widths = self.tuples.groups.iter().map(|group| group.columns().len());
        match (widths.clone().min(), widths.max()) {
            (Some(1), Some(1)) => "values",
            (Some(2), Some(2)) => "pairs",
            (Some(3), Some(3)) => "triples",
            _ => "combinations",
        }
    }
}

pub(crate) fn too_hard() -> Diagnostic {
    Diagnostic::general(
        "the constraints are too hard to decide within the solver's budget; split the model",
    )
}

fn blame(model: &Model, constraints: &[usize], finding: &str) -> Diagnostic {
    let places: Vec<_> = constraints.iter().map(|index| &model.constraints[*index].place).collect();
    let lines: Vec<String> = places.iter().map(|place| place.line.to_string()).collect();
    let message = match places[..] {
        [] | [crate::Place { line: 0, .. }, ..] => finding.to_owned(),
        [_] => format!("{finding}: this constraint rules it out"),
        _ => format!("{finding}: the constraints on lines {} conflict", lines.join(", ")),
    };
    Diagnostic::at(places.first().copied().cloned().unwrap_or_default(), message)
}

/// The solver, behind a memory of the rows that it has found.
struct Witnesses<'a> {
    model: &'a Model,
    solver: Solver<'a>,
    count: usize,
    /// For each value, a bit for each remembered row that holds it.
    holding: Vec<Vec<Vec<u64>>>,
    /// A bit for each remembered row whose constrained parameters are all valid.
    valid: Vec<u64>,
}

impl<'a> Witnesses<'a> {
    fn new(model: &'a Model) -> Self {
        let holding = model.parameters.iter().map(|p| vec![Vec::new(); p.values.len()]).collect();
        Self { model, solver: Solver::new(model), count: 0, holding, valid: Vec::new() }
    }

    fn is_feasible(&mut self, choices: &[Choice]) -> bool {
        let is_invalid = |choice: &&Choice| self.model.value(**choice).invalid;
        if choices.iter().filter(is_invalid).count() > 1 {
            return false;
        }
        let bound = choices.iter().filter(|choice| self.solver.is_constrained(choice.0));
        let valid = !bound.clone().any(|choice| is_invalid(&choice));
        let witnessed = |word: usize| {
            let start = if valid { self.valid[word] } else { !0 };
            bound.clone().fold(start, |bits, (p, value)| bits & self.holding[*p][*value][word]) != 0
        };
        if (0..self.valid.len()).any(witnessed) {
            return true;
        }
        let mut row = vec![0; self.holding.len()];
        let found = self.solver.complete(&mut row, choices);
        if found && self.count < MAX_WITNESSES {
            let (word, bit) = (self.count / 64, self.count % 64);
            if bit == 0 {
                self.holding.iter_mut().flatten().chain([&mut self.valid]).for_each(|b| b.push(0));
            }
            row.iter().enumerate().for_each(|(p, value)| self.holding[p][*value][word] |= 1 << bit);
            self.valid[word] |= u64::from(valid) << bit;
            self.count += 1;
        }
        found
    }
}
