//! Chooses where to cut a box so that the conditions that matter most get settled.

use crate::graph::{Graph, Kind};
use crate::region::{Axis, Region};
use crate::state::input_comparison;
use edgebook_lang::arithmetic::Binary;

/// A cut at a constant settles a comparison for good; halving only may. This is the ratio.
const SETTLING_WEIGHT: u64 = 4;

/// An axis among `axes`, and the row before which to cut it.
pub fn choose(graph: &Graph, readers: &[u32], region: &Region, axes: u32) -> (usize, usize) {
    let halve = |axes: u32| {
        let chosen =
            region.axes.iter().enumerate().filter(|(position, _)| axes >> position & 1 == 1);
        let longest = chosen.rev().max_by_key(|(_, axis)| axis.length());
        longest.map_or((0, 0), |(position, axis)| (position, axis.length() / 2))
    };
    let mut votes = vec![(halve(axes), 0)];
    // How many selections and results each truth value decides.
    let mut weights = vec![0; graph.nodes.len()];
    for (index, &node) in
        graph.nodes.iter().enumerate().rev().filter(|&(index, _)| readers[index] > 0)
    {
        let (weight, [first, second, _]) =
            (weights[index].clamp(1, 1 << 20), node.operands.map(|id| id as usize));
        match node.kind {
            Kind::Select => weights[first] += 2,
            Kind::Binary(Binary::And | Binary::Or | Binary::Xor, _) => {
                weights[first] += weight;
                weights[second] += weight;
            }
            Kind::Binary(Binary::Less | Binary::NotEqual, _) if graph.facts[index].axes != 0 => {
                let at_constant = input_comparison(graph, node)
                    .and_then(|comparison| settling_cut(region, comparison));
                let (cut, weight) = at_constant.map_or_else(
                    || (halve(graph.facts[index].axes), weight),
                    |cut| (cut, weight * SETTLING_WEIGHT),
                );
                match votes.iter_mut().find(|(known, _)| *known == cut) {
                    Some((_, total)) => *total += weight,
                    None => votes.push((cut, weight)),
                }
            }
            _ => {}
        }
    }
    votes.into_iter().max_by_key(|&(_, total)| total).map_or((0, 0), |(cut, _)| cut)
}

fn settling_cut(
    region: &Region,
    (column, op, constant, input_first): (usize, Binary, i64, bool),
) -> Option<(usize, usize)> {
    let (position, _) = region.locate(column);
    let axis = &region.axes[position];
    let first_from = |value: i64| match axis {
        Axis::Run(run) => usize::try_from(value.saturating_sub(run.start)).ok(),
        Axis::Table { columns, rows } if columns.len() == 1 => {
            columns[0][rows.clone()].iter().position(|&own| own >= value)
        }
        Axis::Table { .. } => None,
    };
    let inside = |row: &usize| (1..axis.length()).contains(row);
    let before =
        first_from(constant).filter(|row| inside(row) && (input_first || op != Binary::Less));
    before
        .or_else(|| first_from(constant.saturating_add(1)).filter(inside))
        .map(|row| (position, row))
}
