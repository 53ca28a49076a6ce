//! Arrays that a symmetry maps onto themselves.
//!
//! A few starter rows are developed under a group that permutes symbols and rotates columns. The
//! starters need only one tuple from each orbit, which is a far smaller search than the array's.

use super::{Field, Shape, binary_pairs};
use crate::tuples::Tuples;
use crate::{Row, below};
use fastrand::Rng;

const MAX_TUPLES: usize = 400_000;
/// One in this many moves that uncover one more orbit is taken, and likewise for each further one.
const UPHILL_ODDS: u32 = 14;
/// Searches with more cells than this do no better than the plain one.
const MAX_STARTER_CELLS: usize = 700;

struct Symmetry {
    symbol_maps: Vec<Vec<usize>>,
    /// How many of the first columns rotate.
    cycle: usize,
    /// Rows that cover the short orbits, on which a starter would be wasted.
    extra: Vec<Row>,
}

pub(super) fn search(
    shape: &Shape,
    mut limit: usize,
    steps: &mut u64,
    random: &mut Rng,
) -> Option<Vec<Row>> {
    let (columns, values) = (shape.sizes.len(), shape.sizes[0]);
    let tuples =
        Tuples::uniform(columns, values, shape.strength).filter(|t| t.count <= MAX_TUPLES)?;
    let mut best = None;
    let symmetries = symmetries(columns, values, shape.strength);
    for (index, symmetry) in symmetries.iter().enumerate() {
        let order = symmetry.symbol_maps.len() * symmetry.cycle;
        let mut count = limit.saturating_sub(symmetry.extra.len() + 1) / order;
        let set_up = (tuples.count * shape.strength * 4) as u64;
        if count == 0 || count * columns > MAX_STARTER_CELLS || *steps < 4 * set_up {
            continue;
        }
        let orbits = Orbits::new(&tuples, symmetry);
        let mut share = (*steps - set_up) / (symmetries.len() - index).min(4) as u64;
        *steps -= share + set_up;
        while let Some(starters) = orbits.find_starters(count, values, &mut share, random) {
            let rows = symmetry.develop(&starters);
            (limit, best) = (rows.len(), Some(rows));
            count -= 1;
        }
        *steps += share;
    }
    best
}

/// Largest groups first, since their searches are the smallest.
fn symmetries(columns: usize, values: usize, strength: usize) -> Vec<Symmetry> {
    let constant =
        |symbols: std::ops::Range<usize>| symbols.map(|s| vec![s; columns]).collect::<Vec<Row>>();
    let shifts = |fixed: usize| -> Vec<Vec<usize>> {
        let shifted =
            |s, by| if s < fixed { s } else { fixed + (s - fixed + by) % (values - fixed) };
        (0..values - fixed).map(|by| (0..values).map(|s| shifted(s, by)).collect()).collect()
    };
    let mut groups = vec![(shifts(1), constant(0..1)), (shifts(0), constant(0..values))];
    if strength == 2 && values > 4 {
        groups.insert(0, (shifts(2), binary_pairs(columns)));
    }
    if let Some(field) = Field::new(values).filter(|_| values > 2 && strength > 2) {
        let affine = |a, b| (0..values).map(|s| field.add(field.multiply(a, s), b)).collect();
        let maps = (values..values * values).map(|pair| affine(pair / values, pair % values));
        groups.insert(0, (maps.collect(), constant(0..values)));
    }
    let mut all = Vec::new();
    for cycle in [columns, columns - 1, 1] {
        for (symbol_maps, extra) in
            groups.iter().filter(|(maps, _)| maps.len() * cycle > 1).cloned()
        {
            all.push(Symmetry { symbol_maps, cycle, extra });
        }
    }
    all.sort_by_key(|symmetry| std::cmp::Reverse(symmetry.symbol_maps.len() * symmetry.cycle));
    all
}

impl Symmetry {
    fn develop(&self, starters: &[Row]) -> Vec<Row> {
        let mut rows = self.extra.clone();
        for mut starter in starters.iter().cloned() {
            for _ in 0..self.cycle {
                starter[..self.cycle].rotate_right(1);
                rows.extend(
                    self.symbol_maps.iter().map(|map| starter.iter().map(|s| map[*s]).collect()),
                );
            }
        }
        rows
    }
}

struct Orbits<'a> {
    tuples: &'a Tuples,
    orbit_of: Vec<u32>,
    /// For each orbit, how many tuples of the extra rows lie in it.
    given: Vec<u32>,
}

impl<'a> Orbits<'a> {
    fn new(tuples: &'a Tuples, symmetry: &Symmetry) -> Self {
        let turn =
            |column| if column < symmetry.cycle { (column + 1) % symmetry.cycle } else { column };
        let mut orbit_of = vec![u32::MAX; tuples.count];
        let mut row = vec![0; tuples.touching.len()];
        let mut count = 0;
        for tuple in 0..tuples.count {
            if orbit_of[tuple] != u32::MAX {
                continue;
            }
            let mut choices = tuples.choices(tuple);
            for _ in 0..symmetry.cycle {
                choices.iter_mut().for_each(|choice| choice.0 = turn(choice.0));
                choices.sort_unstable();
                let columns: Vec<usize> = choices.iter().map(|choice| choice.0).collect();
                let Some(group) = tuples.find(&columns) else { continue };
                for map in &symmetry.symbol_maps {
                    choices.iter().for_each(|(column, value)| row[*column] = map[*value]);
                    orbit_of[group.tuple_in(&row)] = count;
                }
            }
            count += 1;
        }
        let mut orbits = Self { tuples, orbit_of, given: Vec::new() };
        orbits.given = orbits.count(&symmetry.extra, vec![0; count as usize]);
        orbits
    }

    fn count(&self, rows: &[Row], mut hits: Vec<u32>) -> Vec<u32> {
        for (row, group) in rows.iter().flat_map(|r| self.tuples.groups.iter().map(move |g| (r, g)))
        {
            hits[self.orbit_of[group.tuple_in(row)] as usize] += 1;
        }
        hits
    }

    /// A Metropolis walk over the starters' cells.
    fn find_starters(
        &self,
        count: usize,
        values: usize,
        steps: &mut u64,
        random: &mut Rng,
    ) -> Option<Vec<Row>> {
        let open = |hits: &[u32]| hits.iter().filter(|hits| **hits == 0).count();
        if count == 0 || count * self.tuples.groups.len() < open(&self.given) {
            return None;
        }
        let columns = self.tuples.touching.len();
        let row = |_| (0..columns).map(|_| below(random, values)).collect();
        let mut starters: Vec<Row> = (0..count).map(row).collect();
        let mut hits = self.count(&starters, self.given.clone());
        let mut missing = open(&hits);
        let mut moved = Vec::new();
        while missing > 0 {
            let (row, column) = (&mut starters[below(random, count)], below(random, columns));
            let value = (row[column] + 1 + below(random, values - 1)) % values;
            *steps = steps.checked_sub(5 + 2 * self.tuples.touching[column].len() as u64)?;
            let mut after = missing;
            moved.clear();
            for (group, stride) in &self.tuples.touching[column] {
                let old = self.tuples.groups[*group as usize].tuple_in(row);
                let new = old - row[column] * *stride as usize + value * *stride as usize;
                let (old, new) = (self.orbit_of[old] as usize, self.orbit_of[new] as usize);
                hits[old] -= 1;
                after += usize::from(hits[old] == 0);
                after -= usize::from(hits[new] == 0);
                hits[new] += 1;
                moved.push((old, new));
            }
            if (missing..after).all(|_| random.u32(..UPHILL_ODDS) == 0) {
                (row[column], missing) = (value, after);
            } else {
                for (old, new) in moved.iter().rev() {
                    hits[*new] -= 1;
                    hits[*old] += 1;
                }
            }
        }
        Some(starters)
    }
}
