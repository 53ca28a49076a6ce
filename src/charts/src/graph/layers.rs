//! The order of things within each layer, and their positions across it.

/// Sweeps stop when they have visited about this many slots, so large graphs stay quick.
const VISITS: usize = 12_000;
const NODE_GAP: f64 = 16.0;

/// A node, or the place where a link crosses a layer.
#[derive(Clone, Default)]
pub struct Slot {
    pub layer: usize,
    pub is_node: bool,
    /// The room that it needs on either side of its position, across the layer.
    pub before: f64,
    pub after: f64,
    /// Its neighbours in the previous layer and in the next.
    pub neighbours: [Vec<usize>; 2],
}

/// Each slot's position across its layer, from 0. Passing lines keep `line_gap` apart.
pub fn arrange(slots: &[Slot], line_gap: f64) -> Vec<f64> {
    let sweeps = (VISITS / slots.len().max(1)).clamp(2, 12) & !1;
    let layers = ordered(slots, sweeps);
    let mut across = vec![0.0; slots.len()];
    let mut blocks = Vec::new();
    for sweep in 0..2 * sweeps {
        // Means find the overall shape; medians then make lines straight.
        let pull = if sweep < sweeps { mean_pull } else { median_pull };
        for step in 0..layers.len() {
            let layer = &layers[if sweep % 2 == 0 { step } else { layers.len() - 1 - step }];
            // Leading with one side lets a whole chain move at once.
            let sides = if sweep + 2 < 2 * sweeps { sweep % 2..sweep % 2 + 1 } else { 0..2 };
            let wish = |slot: usize, across: &[f64]| {
                let neighbours = slots[slot].neighbours[sides.clone()].iter().flatten();
                let weighed = neighbours.map(|&other| {
                    let lines = [slot, other].iter().filter(|&&end| !slots[end].is_node).count();
                    (across[other], [1.0, 2.0, 6.0][lines])
                });
                pull(&mut weighed.collect::<Vec<_>>()).unwrap_or((across[slot], 0.1))
            };
            settle(slots, layer, line_gap, &mut across, &mut blocks, wish);
        }
    }
    straighten(slots, &layers, line_gap, &mut across);
    let edges = slots.iter().zip(&across).map(|(slot, position)| position - slot.before);
    let least = edges.fold(f64::INFINITY, f64::min);
    across.into_iter().map(|position| position - least).collect()
}

/// How far apart the positions of two neighbours in a layer must be.
fn spacing(first: &Slot, second: &Slot, line_gap: f64) -> f64 {
    first.after + second.before + if first.is_node || second.is_node { NODE_GAP } else { line_gap }
}

/// Puts each stretch of a long line at one position, as far as its neighbours leave room.
fn straighten(slots: &[Slot], layers: &[Vec<usize>], line_gap: f64, across: &mut [f64]) {
    let mut beside = vec![(None, None); slots.len()];
    for pair in layers.iter().flat_map(|layer| layer.windows(2)) {
        let apart = spacing(&slots[pair[0]], &slots[pair[1]], line_gap);
        (beside[pair[0]].1, beside[pair[1]].0) = (Some((pair[1], apart)), Some((pair[0], apart)));
    }
    let mut start = slots.iter().take_while(|slot| slot.is_node).count();
    while start < slots.len() {
        let (mut low, mut high, mut end) = (f64::MIN, f64::MAX, start);
        // A line's slots are numbered in a row.
        while end == start || slots[end - 1].neighbours[1] == [end] {
            let least = beside[end].0.map_or(low, |(other, apart)| low.max(across[other] + apart));
            let most = beside[end].1.map_or(high, |(other, apart)| high.min(across[other] - apart));
            if least > most && end > start {
                break;
            }
            (low, high, end) = (least, most, end + 1);
        }
        let position = across[(start + end) / 2].max(low).min(high);
        across[start..end].fill(position);
        start = end;
    }
}

fn mean_pull(pulls: &mut [(f64, f64)]) -> Option<(f64, f64)> {
    let weight: f64 = pulls.iter().map(|pull| pull.1).sum();
    let moment: f64 = pulls.iter().map(|pull| pull.0 * pull.1).sum();
    (weight > 0.0).then(|| (moment / weight, weight))
}

fn median_pull(pulls: &mut [(f64, f64)]) -> Option<(f64, f64)> {
    pulls.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let count = pulls.len();
    mean_pull(pulls.get_mut(count.checked_sub(1)? / 2..=count / 2)?)
}

/// Moves a layer's slots as near to their wishes as their order and sizes allow: isotonic
/// regression, by pooling neighbours that would overlap. A block is a moment, weight and length.
fn settle(
    slots: &[Slot],
    layer: &[usize],
    line_gap: f64,
    across: &mut [f64],
    blocks: &mut Vec<(f64, f64, usize)>,
    wish: impl Fn(usize, &[f64]) -> (f64, f64),
) {
    let mut offset = 0.0;
    for (index, &slot) in layer.iter().enumerate() {
        if let Some(previous) = index.checked_sub(1).map(|index| &slots[layer[index]]) {
            offset += spacing(previous, &slots[slot], line_gap);
        }
        let (position, weight) = wish(slot, across);
        across[slot] = offset;
        let mut block = ((position - offset) * weight, weight, 1);
        while let Some(last) = blocks.pop_if(|last| last.0 / last.1 > block.0 / block.1) {
            block = (block.0 + last.0, block.1 + last.1, block.2 + last.2);
        }
        blocks.push(block);
    }
    let mut members = layer.iter();
    for (moment, weight, length) in blocks.drain(..) {
        members.by_ref().take(length).for_each(|&slot| across[slot] += moment / weight);
    }
}

/// The order with the fewest crossings that barycentre sweeps find, starting from depth-first
/// order so that a decision's first edge stays on the first side.
fn ordered(slots: &[Slot], sweeps: usize) -> Vec<Vec<usize>> {
    let depth = slots.iter().map(|slot| slot.layer + 1).max().unwrap_or(0);
    let mut layers = vec![Vec::new(); depth];
    let mut place = vec![usize::MAX; slots.len()];
    let mut stack: Vec<usize> = (0..slots.len()).rev().collect();
    stack.sort_by_key(|&slot| slots[slot].neighbours[0].is_empty());
    while let Some(slot) = stack.pop() {
        if place[slot] == usize::MAX {
            place[slot] = layers[slots[slot].layer].len();
            layers[slots[slot].layer].push(slot);
            stack.extend(slots[slot].neighbours[1].iter().rev());
        }
    }
    let mut best = (crossings(slots, &layers, &place), layers.clone());
    let mut centres = vec![0.0; slots.len()];
    for sweep in 0..sweeps {
        if best.0 == 0 {
            break;
        }
        for step in 0..depth {
            let layer = &mut layers[if sweep % 2 == 0 { step } else { depth - 1 - step }];
            for &slot in layer.iter() {
                let neighbours = &slots[slot].neighbours[sweep % 2];
                let sum: usize = neighbours.iter().map(|&other| place[other]).sum();
                centres[slot] = match neighbours.len() {
                    0 => place[slot] as f64,
                    count => sum as f64 / count as f64,
                };
            }
            // Turning ties around now and then gets out of local minima.
            if sweep % 4 >= 2 {
                layer.reverse();
            }
            layer.sort_by(|&a, &b| centres[a].total_cmp(&centres[b]));
            layer.iter().enumerate().for_each(|(index, &slot)| place[slot] = index);
        }
        let count = crossings(slots, &layers, &place);
        if count < best.0 {
            best = (count, layers.clone());
        }
    }
    best.1
}

fn crossings(slots: &[Slot], layers: &[Vec<usize>], place: &[usize]) -> usize {
    let mut total = 0;
    let mut ends: Vec<usize> = Vec::new();
    for layer in layers {
        ends.clear();
        for &slot in layer {
            let targets = || slots[slot].neighbours[1].iter().map(|&next| place[next]);
            let passed = |target| ends.len() - ends.partition_point(|&end| end <= target);
            total += targets().map(passed).sum::<usize>();
            for target in targets() {
                ends.insert(ends.partition_point(|&end| end <= target), target);
            }
        }
    }
    total
}
