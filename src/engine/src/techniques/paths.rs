//! Criteria over paths through each function's flow graph.

use super::numbering::Numbering;
use super::{OBLIGATION_LIMIT, too_many};
use crate::criterion::{Rule, Tally};
use crate::flow::FlowGraph;
use crate::{Criterion, Error, Obligation, Subject};
use edgebook_lang::PointId;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Ranks are worked out modulo this prime, in which no entry can grow.
const PRIME: u128 = (1 << 61) - 1;

/// Every path from start to end that takes no edge twice: with no loops, every path.
pub fn paths(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let (mut obligations, mut numbers) = (Vec::new(), FxHashMap::default());
    for (index, graph) in subject.flow().graphs.iter().enumerate() {
        let Some(paths) = graph.paths(OBLIGATION_LIMIT) else { return Ok(too_many("paths")) };
        for edges in paths {
            obligations.push(obligation(subject, index, &graph.blocks_along(&edges), &edges));
            numbers.insert((index, edges), obligations.len() as u32 - 1);
        }
    }
    let flow = subject.flow().clone();
    let meet = move |trace: &[PointId], met: &mut Vec<u32>| {
        met.extend(
            flow.walks(trace).into_iter().filter_map(|walk| numbers.get(&(walk.graph, walk.edges))),
        );
    };
    Ok(Criterion::new(obligations, Rule::Trace(Box::new(meet), None)))
}

/// Every simple path that is no part of a longer one. A test has to follow it without a detour.
pub fn prime_paths(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let mut obligations = Vec::new();
    // A tree of the paths' beginnings, whose first nodes are the graphs.
    let mut children = FxHashMap::<(usize, usize), usize>::default();
    let mut ends: Vec<Option<u32>> = vec![None; subject.flow().graphs.len()];
    for (index, graph) in subject.flow().graphs.iter().enumerate() {
        let Some(paths) = graph.prime_paths(OBLIGATION_LIMIT) else {
            return Ok(too_many("prime paths"));
        };
        for blocks in paths {
            let end = blocks.iter().fold(index, |node, &block| {
                *children.entry((node, block)).or_insert_with(|| {
                    ends.push(None);
                    ends.len() - 1
                })
            });
            ends[end] = Some(obligations.len() as u32);
            let edge =
                |pair: &[usize]| graph.edges.iter().position(|edge| [edge.from, edge.to] == pair);
            obligations.push(obligation(
                subject,
                index,
                &blocks,
                &blocks.windows(2).filter_map(edge).collect::<Vec<_>>(),
            ));
        }
    }
    let flow = subject.flow().clone();
    let meet = move |trace: &[PointId], met: &mut Vec<u32>| {
        for walk in flow.walks(trace) {
            let blocks = flow.graphs[walk.graph].blocks_along(&walk.edges);
            for start in 0..blocks.len() {
                let step = |node: &mut usize, &block: &usize| {
                    children.get(&(*node, block)).map(|&child| *node = child).map(|()| ends[*node])
                };
                met.extend(blocks[start..].iter().scan(walk.graph, step).flatten());
            }
        }
    };
    Ok(Criterion::new(obligations, Rule::Trace(Box::new(meet), None)))
}

/// As many linearly independent paths as the cyclomatic complexity. Any such set will do.
pub fn basis_paths(subject: &Subject, _: Option<&str>) -> Result<Criterion, Error> {
    let (mut obligations, mut ranges) = (Vec::new(), Vec::new());
    for graph in &subject.flow().graphs {
        let area = "Take a path that you already have, and flip one decision that no test has flipped there.";
        ranges.push(obligations.len() as u32..(obligations.len() + graph.cyclomatic()) as u32);
        obligations.extend((1..=graph.cyclomatic()).map(|number| {
            Obligation::new(format!("independent path {number} through {}", graph.name), area)
        }));
    }
    let (flow, vectors) =
        (subject.flow().clone(), Rc::new(Numbering::<(usize, Vec<u64>)>::default()));
    let known = vectors.clone();
    let meet = move |trace: &[PointId], facts: &mut Vec<u32>| {
        for walk in flow.walks(trace).into_iter().filter(|walk| walk.complete) {
            let mut counts = vec![0; flow.graphs[walk.graph].edges.len()];
            walk.edges.iter().for_each(|&edge| counts[edge] += 1);
            facts.push(known.number((walk.graph, counts)));
        }
    };
    let tally = move || {
        Box::new(Rank {
            vectors: vectors.clone(),
            bases: ranges.iter().map(|open| (open.clone(), Vec::new())).collect(),
        }) as Box<dyn Tally>
    };
    Ok(Criterion::new(obligations, Rule::Trace(Box::new(meet), Some(Box::new(tally)))))
}

/// A path's edge counts, with the place of the first that isn't zero.
type Pivoted = (usize, Vec<u64>);

struct Rank {
    vectors: Rc<Numbering<(usize, Vec<u64>)>>,
    /// For each graph, its unmet obligations and its independent paths in echelon form.
    bases: Vec<(std::ops::Range<u32>, Vec<Pivoted>)>,
}

impl Tally for Rank {
    fn add(&mut self, fact: u32, met: &mut dyn FnMut(u32, Option<u32>)) {
        let (graph, mut vector) = self.vectors.get(fact);
        let (open, basis) = &mut self.bases[graph];
        for (pivot, row) in basis.iter().filter(|_| open.start < open.end) {
            let (scale, excess) = (u128::from(row[*pivot]), PRIME - u128::from(vector[*pivot]));
            if excess != PRIME {
                vector.iter_mut().zip(row).for_each(|(own, &other)| {
                    *own = ((u128::from(*own) * scale + u128::from(other) * excess) % PRIME) as u64
                });
            }
        }
        if let Some(pivot) = vector.iter().position(|&count| count != 0)
            && let Some(obligation) = open.next()
        {
            basis.push((pivot, vector));
            met(obligation, None);
        }
    }
}

fn obligation(subject: &Subject, index: usize, blocks: &[usize], edges: &[usize]) -> Obligation {
    let graph: &FlowGraph = &subject.flow().graphs[index];
    let route = blocks.iter().map(|&block| graph.block_name(block)).collect::<Vec<_>>().join(" ");
    let label =
        if subject.flow().graphs.len() > 1 { format!("{}: {route}", graph.name) } else { route };
    let turns: Vec<String> = edges
        .iter()
        .filter_map(|&edge| graph.edges[edge].outcome)
        .map(|outcome| subject.outcome_in_words(outcome))
        .collect();
    let area = match (blocks[0], turns.join("; ")) {
        (_, turns) if turns.is_empty() => "Any input that gets here takes it.".to_owned(),
        (0, turns) => format!("In this order: {turns}."),
        (first, turns) => format!("First get to block {first}. Then, in this order: {turns}."),
    };
    let spans = blocks
        .iter()
        .flat_map(|&block| &graph.blocks[block])
        .map(|&point| subject.span_of(point))
        .collect();
    Obligation { spans, index, ..Obligation::new(label, area) }
}
