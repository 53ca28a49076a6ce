//! Shrinks a covering array: drops a row, then changes cells until all is covered again.
//!
//! Each step covers one uncovered tuple at the least loss. Tuples that stay uncovered grow heavier,
//! which pushes the search out of local minima.

use crate::generate::Layer;
use crate::solver::Solver;
use crate::tuples::{Group, MAX_STRENGTH};
use crate::{Choice, Row, below};
use fastrand::Rng;

/// A changed cell is left alone for this many moves.
const TABU_MOVES: u64 = 3;
/// Rows that are tried when a tuple can't be covered by changing one cell.
const FORCED_CANDIDATES: usize = 6;
/// One move in this many may change several cells even though one would do.
const FORCED_MOVE_ODDS: u32 = 1_000;

pub(crate) fn shrink(
    layer: &Layer,
    rows: Vec<Row>,
    least: usize,
    budget: u64,
    solver: &mut Solver,
    random: &mut Rng,
    improved: &mut dyn FnMut(&[Row]),
) -> Vec<Row> {
    let mut best = rows.clone();
    let mut state = State::new(layer, rows);
    let budget = budget + solver.steps();
    while state.steps + solver.steps() < budget {
        if state.uncovered.is_empty() {
            state.drop_cheapest_row();
        } else {
            state.step(solver, random);
        }
        if state.uncovered.is_empty() {
            best = state.alive.iter().map(|row| state.rows[*row].clone()).collect();
            state.steps += (best.len() * (8 + state.width)) as u64;
            improved(&best);
            if best.len() <= least {
                break;
            }
        }
    }
    best
}

struct State<'a> {
    layer: &'a Layer<'a>,
    width: usize,
    rows: Vec<Row>,
    alive: Vec<usize>,
    tallies: Vec<Tally>,
    uncovered: Vec<Uncovered>,
    /// For each cell, the weight of the tuples that it alone helps to cover.
    loss: Vec<i64>,
    /// For each cell, the move that last changed it.
    changed: Vec<u64>,
    moves: u64,
    steps: u64,
}

#[derive(Clone, Copy)]
struct Tally {
    rows: u32,
    /// The exclusive or of the covering rows, which names the row when there is one. While there
    /// is none, the tuple's place in the list of uncovered ones.
    link: u32,
    /// Zero for a tuple that isn't needed.
    weight: u32,
}

#[derive(Clone, Copy)]
struct Uncovered {
    tuple: usize,
    width: usize,
    choices: [Choice; MAX_STRENGTH],
}

impl Uncovered {
    fn choices(&self) -> &[Choice] {
        &self.choices[..self.width]
    }
}

impl<'a> State<'a> {
    fn new(layer: &'a Layer, rows: Vec<Row>) -> Self {
        let width = layer.domains.len();
        let tally = |needed: &bool| Tally { rows: 0, link: 0, weight: u32::from(*needed) };
        let mut tallies: Vec<Tally> = layer.needed.iter().map(tally).collect();
        let mut loss = vec![0; rows.len() * width];
        for group in &layer.tuples.groups {
            for (index, row) in rows.iter().enumerate() {
                let tally = &mut tallies[group.tuple_in(row)];
                tally.rows += 1;
                tally.link ^= index as u32;
            }
            for tally in tallies[group.tuples()].iter().filter(|t| t.rows == 1 && t.weight > 0) {
                group.columns().for_each(|column| loss[tally.link as usize * width + column] += 1);
            }
        }
        let (alive, changed) = ((0..rows.len()).collect(), vec![0; loss.len()]);
        let (uncovered, moves) = (Vec::new(), TABU_MOVES);
        Self { layer, width, rows, alive, tallies, uncovered, loss, changed, moves, steps: 0 }
    }

    fn drop_cheapest_row(&mut self) {
        let cost = |row: usize| self.loss[row * self.width..][..self.width].iter().sum::<i64>();
        let cheapest = (0..self.alive.len()).min_by_key(|index| cost(self.alive[*index]));
        let row = self.alive.swap_remove(cheapest.unwrap_or(0));
        for group in &self.layer.tuples.groups {
            self.uncover(group, group.tuple_in(&self.rows[row]), row);
        }
        self.steps += (self.alive.len() * self.width + self.layer.tuples.groups.len()) as u64;
    }

    fn step(&mut self, solver: &mut Solver, random: &mut Rng) {
        self.moves += 1;
        let target = self.uncovered[below(random, self.uncovered.len())];
        let forced = random.u32(..FORCED_MOVE_ODDS) == 0;
        match self.best_single_change(&target, solver).filter(|_| !forced) {
            Some((row, choice)) => self.set(row, choice),
            None => self.force(&target, solver, random),
        }
        self.uncovered.iter().for_each(|open| self.tallies[open.tuple].weight += 1);
        self.steps += (20 + self.alive.len() * target.width + self.uncovered.len()) as u64;
    }

    fn best_single_change(
        &mut self,
        target: &Uncovered,
        solver: &Solver,
    ) -> Option<(usize, Choice)> {
        let mut best = None;
        let mut best_rank = (i64::MIN, 0);
        for &(column, value) in target.choices() {
            let helped =
                self.uncovered.iter().filter(|open| open.choices().contains(&(column, value)));
            let helped: Vec<&Uncovered> = helped.collect();
            self.steps += self.uncovered.len() as u64;
            for &index in &self.alive {
                let row = &mut self.rows[index];
                let fits = |open: &Uncovered| {
                    open.choices()
                        .iter()
                        .fold(true, |all, (c, v)| all & (*c == column || row[*c] == *v))
                };
                let cell = index * self.width + column;
                if !fits(target) || self.moves - self.changed[cell] <= TABU_MOVES {
                    continue;
                }
                let gains = helped.iter().filter(|open| fits(open));
                let gain: i64 = gains.map(|open| i64::from(self.tallies[open.tuple].weight)).sum();
                self.steps += helped.len() as u64;
                let rank = (gain - self.loss[cell], self.moves - self.changed[cell]);
                if rank > best_rank {
                    let old = std::mem::replace(&mut row[column], value);
                    if solver.allows_change(row, column) {
                        (best, best_rank) = (Some((index, (column, value))), rank);
                    }
                    row[column] = old;
                    self.steps += solver.cost_of_check(column);
                }
            }
        }
        best
    }

    /// Writes the tuple into one of a few random rows, with whatever the constraints then demand.
    fn force(&mut self, target: &Uncovered, solver: &mut Solver, random: &mut Rng) {
        let mut best: Option<(i64, usize, Row)> = None;
        for _ in 0..FORCED_CANDIDATES {
            let index = self.alive[below(random, self.alive.len())];
            let mut row = self.rows[index].clone();
            target.choices().iter().for_each(|(column, value)| row[*column] = *value);
            let allowed = target.choices().iter().all(|(c, _)| solver.allows_change(&row, *c));
            self.steps += self.width as u64;
            if allowed || solver.repair(&mut row, target.choices()) {
                let changed = (0..self.width).filter(|c| row[*c] != self.rows[index][*c]);
                let loss = changed.map(|column| self.loss[index * self.width + column]).sum();
                if best.as_ref().is_none_or(|best| loss < best.0) {
                    best = Some((loss, index, row));
                }
            }
        }
        if let Some((_, index, row)) = best {
            row.into_iter().enumerate().for_each(|choice| self.set(index, choice));
        }
    }

    fn set(&mut self, row: usize, (column, value): Choice) {
        let old = self.rows[row][column];
        if old == value {
            return;
        }
        let tuples = self.layer.tuples;
        for (group, stride) in &tuples.touching[column] {
            let (group, stride) = (&tuples.groups[*group as usize], *stride as usize);
            let tuple = group.tuple_in(&self.rows[row]);
            self.uncover(group, tuple, row);
            self.cover(group, tuple - old * stride + value * stride, row);
        }
        self.rows[row][column] = value;
        self.changed[row * self.width + column] = self.moves;
        self.steps += 3 * tuples.touching[column].len() as u64;
    }

    #[inline]
    fn cover(&mut self, group: &Group, tuple: usize, row: usize) {
        let Tally { rows, link, weight } = self.tallies[tuple];
        self.tallies[tuple].rows += 1;
        self.tallies[tuple].link ^= row as u32;
        if rows == 0 && weight > 0 {
            self.uncovered.swap_remove(link as usize);
            if let Some(moved) = self.uncovered.get(link as usize) {
                self.tallies[moved.tuple].link = link;
            }
            self.tallies[tuple].link = row as u32;
            self.charge(group, row, i64::from(weight));
        } else if rows == 1 {
            self.charge(group, link as usize, -i64::from(weight));
        }
    }

    #[inline]
    fn uncover(&mut self, group: &Group, tuple: usize, row: usize) {
        self.tallies[tuple].rows -= 1;
        self.tallies[tuple].link ^= row as u32;
        let Tally { rows, link, weight } = self.tallies[tuple];
        if rows == 0 && weight > 0 {
            let mut choices = [(0, 0); MAX_STRENGTH];
            choices
                .iter_mut()
                .zip(group.columns())
                .for_each(|(c, at)| *c = (at, self.rows[row][at]));
            self.tallies[tuple].link = self.uncovered.len() as u32;
            self.uncovered.push(Uncovered { tuple, width: group.columns().len(), choices });
            self.charge(group, row, -i64::from(weight));
        } else if rows == 1 {
            self.charge(group, link as usize, i64::from(weight));
        }
    }

    #[inline]
    fn charge(&mut self, group: &Group, row: usize, weight: i64) {
        group.columns().for_each(|column| self.loss[row * self.width + column] += weight);
    }
}
