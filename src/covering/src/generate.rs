//! Builds covering arrays: a greedy one at once, then constructions and search for smaller ones.

use crate::construction::{self, Shape};
use crate::design::too_hard;
use crate::solver::Solver;
use crate::tuples::Tuples;
use crate::{Choice, Design, Diagnostic, Row, below, greedy, shrink};
use fastrand::Rng;

/// Steps of search for one model, about a second's worth. Small models take a share of it.
const MAX_SEARCH_STEPS: u64 = 160_000_000;
const SEARCH_STEPS_PER_TUPLE: u64 = 25_000;
const SEED: u64 = 1;

/// A part of the array that shares no row with the others: the rows without an invalid value, or
/// those with one particular invalid value.
pub(crate) struct Layer<'a> {
    pub tuples: &'a Tuples,
    pub invalid: Option<Choice>,
    /// The tuples that this layer has to cover.
    pub needed: Vec<bool>,
    /// For each column, the values that its rows may hold.
    pub domains: Vec<Vec<usize>>,
}

impl Design {
    /// Rows that cover every feasible combination. The result depends only on the design.
    /// `preview` is shown complete arrays, each smaller than the one before.
    pub fn covering_array(&self, preview: &mut dyn FnMut(&[Row])) -> Result<Vec<Row>, Diagnostic> {
        self.extend(&[], preview)
    }

    /// The rows to add to an allowed suite so that it covers every feasible combination.
    pub fn extend(
        &self,
        suite: &[Row],
        preview: &mut dyn FnMut(&[Row]),
    ) -> Result<Vec<Row>, Diagnostic> {
        let hits = self.coverage(suite).hits;
        let layers = || {
            self.layers().map(|mut layer| {
                layer.needed.iter_mut().zip(&hits).for_each(|(needed, hits)| *needed &= *hits == 0);
                layer
            })
        };
        let mut solver = Solver::new(&self.model);
        let mut random = Rng::with_seed(SEED);
        let mut parts: Vec<Vec<Row>> = layers()
            .map(|layer| greedy::finish(&layer, vec![], &mut solver, &mut random))
            .collect();
        if solver.gave_up {
            return Err(too_hard());
        }
        preview(&parts.concat());
        let feasible = self.feasible().max(1) as u64;
        let steps = (feasible * SEARCH_STEPS_PER_TUPLE).min(MAX_SEARCH_STEPS);
        for (index, layer) in layers().enumerate() {
            let share = layer.needed.iter().filter(|needed| **needed).count() as u64;
            let best = parts[index].clone();
            let mut improved = |rows: &[Row]| {
                parts[index] = rows.to_vec();
                preview(&parts.concat());
            };
            let (solver, random) = (&mut solver, &mut random);
            let mut search =
                Search { layer: &layer, solver, random, best, improved: &mut improved };
            search.run(
                self.strength - usize::from(layer.invalid.is_some()),
                steps * share / feasible,
            );
            parts[index] = search.best;
            self.favour_heavy_values(&layer, &mut parts[index], solver, random);
            parts[index].sort();
        }
        Ok(parts.concat())
    }

    pub(crate) fn layers(&self) -> impl Iterator<Item = Layer<'_>> {
        let invalid =
            self.model.choices().filter(|choice| self.model.value(*choice).invalid).map(Some);
        std::iter::once(None).chain(invalid).map(|invalid| self.layer(invalid))
    }

    fn layer(&self, invalid: Option<Choice>) -> Layer<'_> {
        let domain = |(column, parameter): (usize, &crate::Parameter)| match invalid {
            Some((own, value)) if own == column => vec![value],
            _ => (0..parameter.values.len()).filter(|v| !parameter.values[*v].invalid).collect(),
        };
        let domains = self.model.parameters.iter().enumerate().map(domain).collect();
        let mut needed = vec![false; self.tuples.count];
        for group in &self.tuples.groups {
            if invalid.is_none_or(|invalid| group.columns().any(|column| column == invalid.0)) {
                for tuple in group.tuples().filter(|tuple| self.feasible[*tuple]) {
                    let held =
                        group.choices(tuple).find(|choice| self.model.value(*choice).invalid);
                    needed[tuple] = held == invalid;
                }
            }
        }
        Layer { tuples: &self.tuples, invalid, needed, domains }
    }

    /// Draws by weight each cell of a weighted parameter on which no coverage depends.
    fn favour_heavy_values(
        &self,
        layer: &Layer,
        rows: &mut [Row],
        solver: &Solver,
        random: &mut Rng,
    ) {
        let weight = |column, value: &usize| u64::from(self.model.value((column, *value)).weight);
        let weighted =
            |column: &usize| layer.domains[*column].iter().any(|v| weight(*column, v) > 1);
        let columns: Vec<usize> = (0..layer.domains.len()).filter(weighted).collect();
        if columns.is_empty() {
            return;
        }
        let mut hits = self.coverage(rows).hits;
        for (index, column) in (0..rows.len()).flat_map(|r| columns.iter().map(move |c| (r, *c))) {
            let domain = &layer.domains[column];
            let mut ticket = random.u64(..domain.iter().map(|v| weight(column, v)).sum::<u64>());
            let mut changed = rows[index].clone();
            for value in domain {
                changed[column] = *value;
                let Some(rest) = ticket.checked_sub(weight(column, value)) else { break };
                ticket = rest;
            }
            let groups = layer.tuples.touching[column].iter();
            let groups = groups.map(|(group, _)| &layer.tuples.groups[*group as usize]);
            let held = groups.clone().map(|group| group.tuple_in(&rows[index]));
            let held: Vec<usize> = held.filter(|tuple| layer.needed[*tuple]).collect();
            if held.iter().all(|tuple| hits[*tuple] > 1) && solver.allows_change(&changed, column) {
                held.iter().for_each(|tuple| hits[*tuple] -= 1);
                groups.for_each(|group| hits[group.tuple_in(&changed)] += 1);
                rows[index] = changed;
            }
        }
    }
}

impl Layer<'_> {
    pub fn lower_bound(&self) -> usize {
        let needed =
            |group: &crate::tuples::Group| group.tuples().filter(|t| self.needed[*t]).count();
        self.tuples.groups.iter().map(needed).max().unwrap_or(0)
    }

    pub fn random_value(&self, column: usize, random: &mut Rng) -> usize {
        self.domains[column][below(random, self.domains[column].len())]
    }
}

/// The hunt for one layer's smallest array.
struct Search<'a, 'model> {
    layer: &'a Layer<'a>,
    solver: &'a mut Solver<'model>,
    random: &'a mut Rng,
    best: Vec<Row>,
    improved: &'a mut dyn FnMut(&[Row]),
}

impl Search<'_, '_> {
    fn run(&mut self, strength: usize, steps: u64) {
        let least = self.layer.lower_bound();
        let mut columns: Vec<usize> = (0..self.layer.domains.len()).collect();
        columns.retain(|column| self.layer.domains[*column].len() > 1);
        columns.sort_by_key(|column| std::cmp::Reverse(self.layer.domains[*column].len()));
        let sizes = columns.iter().map(|column| self.layer.domains[*column].len()).collect();
        let shape = Shape { sizes, strength };
        if self.best.len() <= least {
            return;
        }
        if let Some(array) = construction::direct(&shape, self.best.len()) {
            self.adopt(&columns, array);
        }
        self.shrink(least, steps / 5);
        if self.best.len() <= least {
            return;
        }
        let mut left = steps * 2 / 5;
        if let Some(array) = construction::searched(&shape, self.best.len(), &mut left, self.random)
        {
            self.adopt(&columns, array);
        }
        self.shrink(least, steps * 2 / 5 + left);
    }

    /// Fits a constructed array to the real values and constraints, and keeps it if it is smaller.
    fn adopt(&mut self, columns: &[usize], array: Vec<Row>) {
        let domains = &self.layer.domains;
        let mut rows = Vec::new();
        for symbols in array {
            let mut row: Row = domains.iter().map(|domain| domain[0]).collect();
            for (column, symbol) in columns.iter().zip(symbols) {
                let spare = self.layer.random_value(*column, self.random);
                row[*column] = domains[*column].get(symbol).copied().unwrap_or(spare);
            }
            if self.solver.repair(&mut row, self.layer.invalid.as_slice()) {
                rows.push(row);
            }
        }
        let rows = greedy::finish(self.layer, rows, self.solver, self.random);
        if rows.len() < self.best.len() && !self.solver.gave_up {
            self.best = rows;
            (self.improved)(&self.best);
        }
    }

    fn shrink(&mut self, least: usize, steps: u64) {
        if self.best.len() > least {
            let rows = std::mem::take(&mut self.best);
            let Self { layer, solver, random, improved, .. } = self;
            self.best = shrink::shrink(layer, rows, least, steps, solver, random, *improved);
        }
    }
}
