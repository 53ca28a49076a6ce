//! Covering perfect hash families (Sherwood, Martirosyan and Colbourn).
//!
//! A block gives each column a vector, and has a row for every linear form. It covers a set of
//! columns whose vectors are independent, so the search is for a few blocks that between them make
//! every set independent. Vectors that all start with 1 let the blocks share their constant rows.

use super::{Field, Shape, counting, power};
use crate::tuples::{Group, MAX_STRENGTH, Tuples};
use crate::{Row, below};
use fastrand::Rng;

const MAX_BLOCKS: usize = 32;
const VECTORS_TRIED_PER_MOVE: usize = 12;

type Vector = [usize; MAX_STRENGTH];

pub(super) fn search(
    shape: &Shape,
    limit: usize,
    steps: &mut u64,
    random: &mut Rng,
) -> Option<Vec<Row>> {
    let strength = shape.strength;
    let field = (shape.sizes[0]..shape.sizes[0] + 3).find_map(Field::new)?;
    let block_rows = power(field.order, strength) - field.order as u64;
    if strength < 3 || field.order < 3 || block_rows >= limit as u64 {
        return None;
    }
    let sets = Tuples::uniform(shape.sizes.len(), 1, strength)?;
    let most = (limit.saturating_sub(field.order + 1) / block_rows as usize).min(MAX_BLOCKS);
    let mut family =
        Family { field: &field, sets: &sets, strength, blocks: vec![], covered: vec![] };
    let mut best = None;
    for count in (1..=most).rev() {
        let mut attempt = |affine| {
            let mut share = *steps / 3;
            *steps -= share;
            let found = family.find(count, affine, &mut share, random);
            *steps += share;
            found.then(|| family.rows(affine))
        };
        let Some(rows) = attempt(true).or_else(|| attempt(false)) else { break };
        best = Some(rows).filter(|rows| rows.len() < limit);
    }
    best
}

struct Family<'a> {
    field: &'a Field,
    sets: &'a Tuples,
    strength: usize,
    blocks: Vec<Vec<Vector>>,
    /// For each set of columns, a bit for each block that covers it.
    covered: Vec<u32>,
}

impl Family<'_> {
    fn find(&mut self, count: usize, affine: bool, steps: &mut u64, random: &mut Rng) -> bool {
        let (sets, order, strength) = (self.sets, self.field.order, self.strength);
        let cost = (strength * strength * strength / 2) as u64;
        let draw = |random: &mut Rng| -> Vector {
            std::array::from_fn(|at| if affine && at == 0 { 1 } else { below(random, order) })
        };
        let block = |_| sets.touching.iter().map(|_| draw(random)).collect();
        self.blocks = (0..count).map(block).collect();
        let bits = |set| (0..count).map(|b| u32::from(self.independent(b, set)) << b).sum();
        self.covered = sets.groups.iter().map(bits).collect();
        *steps = steps.saturating_sub((count * sets.groups.len()) as u64 * cost);
        loop {
            let open: Vec<usize> =
                (0..sets.groups.len()).filter(|s| self.covered[*s] == 0).collect();
            if open.is_empty() || *steps == 0 {
                return open.is_empty();
            }
            let set = &sets.groups[open[below(random, open.len())]];
            let column = set.columns().nth(below(random, strength)).unwrap_or(0);
            let block = below(random, count);
            let touching = sets.touching[column].iter().map(|(set, _)| *set as usize);
            let at_stake = touching.clone().filter(|set| self.covered[*set] & !(1 << block) == 0);
            let at_stake: Vec<usize> = at_stake.collect();
            let old = self.blocks[block][column];
            let open_now = at_stake.iter().filter(|set| self.covered[**set] == 0).count();
            // A move may now and then make things worse by one, to leave a local minimum.
            let mut best = (open_now + usize::from(random.u8(..16) == 0), old);
            let mut tested = 0;
            for _ in 0..VECTORS_TRIED_PER_MOVE {
                self.blocks[block][column] = draw(random);
                let tests = at_stake.iter().inspect(|_| tested += 1);
                let failing = tests.filter(|set| !self.independent(block, &sets.groups[**set]));
                let failing = failing.take(best.0 + 1).count();
                if failing <= best.0 {
                    best = (failing, self.blocks[block][column]);
                }
            }
            self.blocks[block][column] = best.1;
            for set in touching.filter(|_| best.1 != old) {
                let bit = u32::from(self.independent(block, &sets.groups[set]));
                self.covered[set] = self.covered[set] & !(1 << block) | bit << block;
                tested += 1;
            }
            *steps = steps.saturating_sub(tested * cost + sets.groups.len() as u64 / 4 + 100);
        }
    }

    /// Gaussian elimination, without division.
    fn independent(&self, block: usize, set: &Group) -> bool {
        let (field, size) = (self.field, self.strength);
        let mut matrix = [[0; MAX_STRENGTH]; MAX_STRENGTH];
        matrix.iter_mut().zip(set.columns()).for_each(|(row, c)| *row = self.blocks[block][c]);
        for place in 0..size {
            let Some(found) = (place..size).find(|row| matrix[*row][place] != 0) else {
                return false;
            };
            matrix.swap(place, found);
            let pivot = matrix[place];
            for row in &mut matrix[place + 1..size] {
                for at in place + 1..size {
                    let scaled = field.multiply(row[at], pivot[place]);
                    row[at] = field.subtract(scaled, field.multiply(pivot[at], row[place]));
                }
            }
        }
        true
    }

    fn rows(&self, affine: bool) -> Vec<Row> {
        let field = self.field;
        let mut rows = Vec::new();
        for (index, block) in self.blocks.iter().enumerate() {
            let shared = |form: &Row| form[usize::from(affine)..].iter().all(|c| *c == 0);
            for form in
                counting(&vec![field.order; self.strength]).filter(|f| index == 0 || !shared(f))
            {
                let apply = |vector: &Vector| {
                    form.iter()
                        .zip(vector)
                        .fold(0, |sum, (a, b)| field.add(sum, field.multiply(*a, *b)))
                };
                rows.push(block.iter().map(apply).collect());
            }
        }
        rows
    }
}
