//! Where nodes, lines and labels go. Points here are `At(across, along)`: along the direction of
//! flow and across it. Nodes fill the even layers, and labels the odd ones.

use super::layers::{Slot, arrange};
use super::{Direction, ranks::ranks};
use crate::svg::At;

/// How far a self-loop stands out from its node.
pub const LOOP_REACH: f64 = 22.0;
pub const LABEL_GAP: f64 = 4.0;
const LAYER_GAP: f64 = 15.0;
const PORT_PITCH: f64 = 11.0;
/// With more crossings of layers than this, links are drawn straight from end to end.
const MOST_SLOTS: usize = 30_000;

pub struct Link {
    pub from: usize,
    pub to: usize,
    pub label: At,
}

pub struct Layout {
    pub centres: Vec<At>,
    pub routes: Vec<Route>,
    pub size: At,
}

#[derive(Default)]
pub struct Route {
    /// From the link's source to its target. The first and last are level with those nodes'
    /// centres. A self-loop has none.
    pub points: Vec<At>,
    pub label_centre: At,
}

/// Labels and self-loops go to the right of a top-down graph's lines, and above the other's.
pub fn label_side(direction: Direction) -> f64 {
    if direction == Direction::TopDown { 1.0 } else { -1.0 }
}

pub fn layout(sizes: &[At], links: &[Link], start: usize, direction: Direction) -> Layout {
    let side = label_side(direction);
    let ends: Vec<_> = links.iter().map(|l| (l.from, l.to)).filter(|(a, b)| a != b).collect();
    let ranks = ranks(sizes.len(), &ends, start, direction);
    let crossed: usize = ends.iter().map(|&(a, b)| 2 * ranks[a].abs_diff(ranks[b])).sum();
    let mut thickness = vec![0.0_f64; ranks.iter().max().map_or(0, |last| 2 * last + 1)];
    let mut slots = Vec::new();
    for (size, rank) in sizes.iter().zip(&ranks) {
        let (layer, half) = (2 * rank, size.0 / 2.0);
        slots.push(Slot { layer, is_node: true, before: half, after: half, ..Slot::default() });
        thickness[layer] = thickness[layer].max(size.1);
    }
    let mut make_room = |slot: &mut Slot, room: At| {
        *(if side > 0.0 { &mut slot.after } else { &mut slot.before }) += room.0;
        thickness[slot.layer] = thickness[slot.layer].max(room.1);
    };

    // For each link: its slots from the earlier layer to the later, and which holds its label.
    let mut chains: Vec<(Vec<usize>, usize)> = Vec::new();
    for &Link { from, to, label } in links {
        if from == to {
            make_room(&mut slots[from], At(LOOP_REACH + LABEL_GAP + label.0, label.1));
            chains.push((Vec::new(), from));
            continue;
        }
        let (first, last) = if ranks[from] < ranks[to] { (from, to) } else { (to, from) };
        let mut chain = vec![first];
        let layers = slots[first].layer + 1..slots[last].layer;
        for layer in layers.take_while(|_| crossed <= MOST_SLOTS) {
            chain.push(slots.len());
            slots.push(Slot { layer, ..Slot::default() });
        }
        chain.push(last);
        for pair in chain.windows(2).take_while(|_| crossed <= MOST_SLOTS) {
            slots[pair[0]].neighbours[1].push(pair[1]);
            slots[pair[1]].neighbours[0].push(pair[0]);
        }
        // A label sits beside the first stretch of its line, where it is plain whose it is.
        let holder = chain[if first == from { 1 } else { chain.len() - 2 }];
        if label.0 > 0.0 {
            make_room(&mut slots[holder], At(label.0 + LABEL_GAP, label.1));
        }
        chains.push((chain, holder));
    }

    let across = arrange(&slots, if crossed > 600 { 5.0 } else { 12.0 });
    let mut gaps = vec![LAYER_GAP; thickness.len()];
    for (index, slot) in slots.iter().enumerate() {
        for &next in &slot.neighbours[1] {
            let needed = ((across[index] - across[next]).abs() * 0.4).min(70.0);
            gaps[slot.layer] = gaps[slot.layer].max(needed);
        }
    }
    let mut length = 0.0;
    let mut along = Vec::new();
    for (thickness, gap) in thickness.iter().zip(&gaps) {
        along.push(length + thickness / 2.0);
        length += thickness + gap;
    }
    let centre = |slot: usize| At(across[slot], along[slots[slot].layer]);
    let port = |node: usize, side: usize, toward: usize| {
        let neighbours = &slots[node].neighbours[side];
        let place = neighbours.iter().filter(|&&other| across[other] < across[toward]).count();
        let spaces = neighbours.len().saturating_sub(1) as f64;
        let pitch = (sizes[node].0 * 0.66 / spaces.max(1.0)).min(PORT_PITCH);
        // A line that arrives near its port stays straight.
        let port = across[node] + pitch * (place as f64 - spaces / 2.0);
        let slack = if neighbours.len() == 1 { sizes[node].0 * 0.3 } else { pitch * 0.2 };
        let is_near = (across[toward] - port).abs() <= slack;
        At(if is_near { across[toward] } else { port }, centre(node).1)
    };
    let routes = links.iter().zip(&chains).map(|(link, (chain, holder))| {
        let reach = if chain.is_empty() { sizes[*holder].0 / 2.0 + LOOP_REACH } else { 0.0 };
        let shift = side * (reach + LABEL_GAP + link.label.0 / 2.0);
        let label_centre = At(across[*holder] + shift, centre(*holder).1);
        let [first, between @ .., last] = &chain[..] else {
            return Route { points: Vec::new(), label_centre };
        };
        // Each line runs straight through a layer, so it can't touch what else is there.
        let half = |slot: usize| thickness[slots[slot].layer] / 2.0;
        let (exit, entry) = (port(*first, 1, chain[1]), port(*last, 0, chain[chain.len() - 2]));
        let mut points = vec![exit, At(exit.0, exit.1 + half(*first))];
        for &slot in between {
            let At(x, y) = centre(slot);
            points.push(At(x, y - half(slot)));
            points.extend((half(slot) > 0.0).then_some(At(x, y + half(slot))));
        }
        points.extend([At(entry.0, entry.1 - half(*last)), entry]);
        if *first != link.from {
            points.reverse();
        }
        Route { points, label_centre }
    });
    let breadth = slots.iter().zip(&across).map(|(slot, at)| at + slot.after).fold(0.0, f64::max);
    Layout {
        routes: routes.collect(),
        centres: (0..sizes.len()).map(centre).collect(),
        size: At(breadth, (length - LAYER_GAP).max(0.0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_and_labels_never_overlap() {
        let mut random = fastrand::Rng::with_seed(7);
        for round in 0..200 {
            let count = random.u8(1..12);
            let mut size = || At(f64::from(random.u8(10..80)), f64::from(random.u8(10..40)));
            let sizes: Vec<At> = (0..count).map(|_| size()).collect();
            let label = size();
            let mut node = || usize::from(random.u8(0..count));
            let ends: std::collections::BTreeSet<_> = (0..20).map(|_| (node(), node())).collect();
            let links: Vec<_> = ends.iter().map(|&(from, to)| Link { from, to, label }).collect();
            let direction = [Direction::TopDown, Direction::LeftRight][round % 2];
            let placed = layout(&sizes, &links, 0, direction);
            let labels = placed.routes.iter().map(|route| (route.label_centre, label));
            let boxes: Vec<_> = placed.centres.iter().copied().zip(sizes).chain(labels).collect();
            for (index, (a, a_size)) in boxes.iter().enumerate() {
                assert!(
                    a.0 - a_size.0 / 2.0 > -0.01 && a.0 + a_size.0 / 2.0 < placed.size.0 + 0.01
                );
                for (b, b_size) in &boxes[..index] {
                    let apart = 2.0 * (a.0 - b.0).abs() >= a_size.0 + b_size.0
                        || 2.0 * (a.1 - b.1).abs() >= a_size.1 + b_size.1;
                    assert!(apart, "round {round}");
                }
            }
        }
    }
}
