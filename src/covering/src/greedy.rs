//! Adds rows one at a time, each covering as much as a single pass over its columns can.

use crate::generate::Layer;
use crate::solver::Solver;
use crate::{Choice, Row, below};
use fastrand::Rng;
use std::cmp::Reverse;

/// Extends allowed rows until they cover the layer, or the solver gives up.
pub(crate) fn finish(
    layer: &Layer,
    mut rows: Vec<Row>,
    solver: &mut Solver,
    random: &mut Rng,
) -> Vec<Row> {
    let groups = &layer.tuples.groups;
    let mut open = layer.needed.clone();
    for row in &rows {
        groups.iter().for_each(|group| open[group.tuple_in(row)] = false);
    }
    let mut open_in_group = vec![0u32; groups.len()];
    let size = |domain: &Vec<usize>| domain.last().map_or(0, |last| last + 1);
    let mut open_with: Vec<Vec<u32>> = layer.domains.iter().map(|d| vec![0; size(d)]).collect();
    for (index, group) in groups.iter().enumerate() {
        for tuple in group.tuples().filter(|tuple| open[*tuple]) {
            open_in_group[index] += 1;
            group.choices(tuple).for_each(|(column, value)| open_with[column][value] += 1);
        }
    }
    while let Some(index) =
        (0..groups.len()).filter(|g| open_in_group[*g] > 0).max_by_key(|g| open_in_group[*g])
    {
        let range = groups[index].tuples();
        let start = range.start + below(random, range.len());
        let Some(seed) = (start..range.end).chain(range).find(|tuple| open[*tuple]) else { break };
        let seed = groups[index].choices(seed).collect();
        let Some(row) = build_row(layer, seed, &open, &open_with, solver, random) else { break };
        for (index, group) in groups.iter().enumerate() {
            if std::mem::take(&mut open[group.tuple_in(&row)]) {
                open_in_group[index] -= 1;
                group.columns().for_each(|column| open_with[column][row[column]] -= 1);
            }
        }
        rows.push(row);
    }
    rows
}

/// The row is an allowed one throughout, so most choices are checked without the solver.
fn build_row(
    layer: &Layer,
    mut fixed: Vec<Choice>,
    open: &[bool],
    open_with: &[Vec<u32>],
    solver: &mut Solver,
    random: &mut Rng,
) -> Option<Row> {
    let tuples = layer.tuples;
    let mut row: Row = layer.domains.iter().map(|domain| domain[0]).collect();
    solver.complete(&mut row, &fixed).then_some(())?;
    let mut unsettled: Vec<usize> = tuples.groups.iter().map(|g| g.columns().len()).collect();
    for (column, _) in &fixed {
        tuples.touching[*column].iter().for_each(|(group, _)| unsettled[*group as usize] -= 1);
    }
    let mut order: Vec<usize> =
        (0..row.len()).filter(|c| fixed.iter().all(|f| f.0 != *c)).collect();
    order.sort_by_cached_key(|column| (Reverse(layer.domains[*column].len()), random.u32(..)));
    for column in order {
        let mut gains: Vec<(u32, usize)> = layer.domains[column].iter().map(|v| (0, *v)).collect();
        for (group, stride) in &tuples.touching[column] {
            let (group, stride) = (*group as usize, *stride as usize);
            unsettled[group] -= 1;
            if unsettled[group] == 0 {
                let base = tuples.groups[group].tuple_in(&row) - row[column] * stride;
                gains.iter_mut().for_each(|(gain, v)| *gain += u32::from(open[base + *v * stride]));
            }
        }
        gains.sort_by_cached_key(|(gain, v)| {
            Reverse((*gain, open_with[column][*v], random.u32(..)))
        });
        let allowed = row[column];
        for (_, value) in gains {
            row[column] = value;
            fixed.push((column, value));
            if solver.allows_change(&row, column) || solver.complete(&mut row, &fixed) {
                break;
            }
            fixed.pop();
            row[column] = allowed;
        }
    }
    Some(row)
}
