//! The field of stones: a search that probes one random square in each cell that it has time for.

use edgebook_charts::Stone;
use fastrand::Rng;

/// The field's side, in squares.
pub const FIELD_SIDE: u32 = 64;
pub const CELL_SIDES: [u32; 7] = [64, 32, 16, 8, 4, 2, 1];
/// Each side that a stone may have, and how many have it: the small outnumber the large.
const STONES: [(u32, u32); 5] = [(12, 2), (6, 4), (4, 6), (2, 8), (1, 10)];

pub struct Search {
    pub stones: Vec<Stone>,
    pub probes: Vec<(u32, u32)>,
    pub cells: u32,
}

/// Stones that don't touch each other.
pub fn scatter_stones(seed: u64) -> Vec<Stone> {
    let mut random = Rng::with_seed(seed);
    let mut stones: Vec<Stone> = Vec::new();
    for side in STONES.into_iter().flat_map(|(side, count)| (0..count).map(move |_| side)) {
        loop {
            let [x, y] = [(); 2].map(|()| random.u32(..=FIELD_SIDE - side));
            let apart = |old: &Stone| {
                x > old.x + old.side || old.x > x + side || y > old.y + old.side || old.y > y + side
            };
            if stones.iter().all(apart) {
                stones.push(Stone { x, y, side, found: false });
                break;
            }
        }
    }
    stones
}

/// Visits the cells in reading order, each once, until the budget of probes is spent.
pub fn search_field(stones: &[Stone], cell: u32, budget: u32, seed: u64) -> Search {
    let mut random = Rng::with_seed(seed);
    let probe = |(x, y)| (x + random.u32(..cell), y + random.u32(..cell));
    let probes: Vec<(u32, u32)> = corners(cell, budget).map(probe).collect();
    let found = |stone: &Stone| probes.iter().any(|probe| overlap(stone, *probe, 1) > 0);
    let stones = stones.iter().map(|stone| Stone { found: found(stone), ..*stone }).collect();
    Search { stones, probes, cells: (FIELD_SIDE / cell).pow(2) }
}

/// The mean number of stones left, over all the searches that could happen.
pub fn expected_stones_left(stones: &[Stone], cell: u32, budget: u32) -> f64 {
    let missed = |stone: &Stone| {
        let miss = |corner| 1.0 - f64::from(overlap(stone, corner, cell)) / f64::from(cell * cell);
        corners(cell, budget).map(miss).product::<f64>()
    };
    stones.iter().map(missed).sum()
}

fn corners(cell: u32, budget: u32) -> impl Iterator<Item = (u32, u32)> {
    let across = FIELD_SIDE / cell;
    (0..budget.min(across * across))
        .map(move |index| (index % across * cell, index / across * cell))
}

/// The squares that a stone shares with a cell.
fn overlap(stone: &Stone, (x, y): (u32, u32), cell: u32) -> u32 {
    let shared = |a: u32, b: u32| (a + stone.side).min(b + cell).saturating_sub(a.max(b));
    shared(stone.x, x) * shared(stone.y, y)
}
