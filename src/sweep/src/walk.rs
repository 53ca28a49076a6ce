//! Walks a region box by box, and reports where each root isn't zero.

use crate::compute::{Computer, Query};
use crate::graph::{Graph, NodeId};
use crate::lanes::{Lane, Lanes, with_lane};
use crate::region::{Point, Region};
use crate::split;
use crate::texts::{Pieces, Reader};
use rustc_hash::FxHashMap;

/// A box with at most this many inputs is computed outright.
const LEAF_LANES: u64 = 16_384;

/// Receives what a sweep finds. A query is a root's place in the list of roots.
pub trait Sink {
    /// Whether a query is still worth evaluating.
    fn wants(&self, query: usize) -> bool;
    /// `count` more inputs give a query this value, which isn't 0; `witness` makes one of them.
    fn found(&mut self, query: usize, value: i64, count: u64, witness: &dyn Fn() -> Point);
    /// Whether a query's inputs go to [`Sink::listed`] one by one, instead of being counted.
    fn lists(&self, _query: usize) -> bool {
        false
    }
    fn listed(&mut self, _query: usize, _point: &[i64]) {}
    /// `count` more inputs are done with.
    fn advance(&mut self, _count: u64) {}
}

/// Evaluates roots of one graph.
pub struct Evaluator<'a> {
    graph: &'a Graph,
    pieces: &'a Pieces,
    reader: Reader<'a>,
    computer: Computer,
    spare_graphs: Vec<Graph>,
}

impl<'a> Evaluator<'a> {
    pub fn new(graph: &'a Graph, pieces: &'a Pieces, reader: Reader<'a>) -> Self {
        Self { graph, pieces, reader, computer: Computer::default(), spare_graphs: Vec::new() }
    }

    /// Evaluates `roots` on every input of a region, which lies within the graph's bounds.
    pub fn sweep(&mut self, roots: &[NodeId], region: &Region, sink: &mut dyn Sink) {
        let queries: Vec<Query> =
            roots.iter().copied().enumerate().filter(|&(query, _)| sink.wants(query)).collect();
        let readers = self.graph.readers(queries.iter().map(|query| query.1));
        self.walk(self.graph, &readers, &queries, region, sink);
    }

    fn walk(
        &mut self,
        wider: &Graph,
        readers: &[u32],
        queries: &[Query],
        region: &Region,
        sink: &mut dyn Sink,
    ) {
        let (graph, renamed) = self.narrow(wider, readers, region);
        let (mut open, mut axes) = (Vec::with_capacity(queries.len()), 0);
        for &(query, root) in queries {
            let root = renamed[root as usize];
            match graph.value(root) {
                Some(0) => {}
                _ if !sink.wants(query) => {}
                Some(_) if sink.lists(query) => list(region, 0, &[1], query, sink),
                Some(value) => sink.found(query, value, region.size(), &|| region.point(0)),
                None => {
                    open.push((query, root));
                    axes |= graph.facts[root as usize].axes;
                }
            }
        }
        if region.lanes(axes) <= LEAF_LANES {
            self.computer.compute(
                &graph,
                open,
                region,
                (self.pieces, self.reader),
                &mut |lanes, query| report(&graph, region, lanes, query, sink),
            );
            sink.advance(region.size());
        } else {
            let readers = graph.readers(open.iter().map(|query| query.1));
            let (position, row) = split::choose(&graph, &readers, region, axes);
            for part in region.split(position, row) {
                self.walk(&graph, &readers, &open, &part, sink);
            }
        }
        self.spare_graphs.push(graph);
    }

    fn narrow(&mut self, wider: &Graph, readers: &[u32], region: &Region) -> (Graph, Vec<NodeId>) {
        let mut graph = self.spare_graphs.pop().unwrap_or_default();
        let bits = region
            .axes
            .iter()
            .enumerate()
            .flat_map(|(position, axis)| std::iter::repeat_n(1 << position, axis.width()));
        graph.reset(region.bounds().zip(bits));
        let renamed = graph.specialise(wider, readers);
        (graph, renamed)
    }
}

fn report(
    graph: &Graph,
    region: &Region,
    lanes: &mut Lanes,
    (query, root): Query,
    sink: &mut dyn Sink,
) {
    let crate::graph::Facts { interval, axes, .. } = graph.facts[root as usize];
    let copies = region.size() / region.lanes(axes);
    let point = |lane: usize| {
        let mut point = Vec::new();
        region.fill_point(axes, [lane as u64, 0], &mut point);
        point
    };
    if interval.is_boolean() {
        let values = lanes.fetch::<i8>(graph, region, root, axes);
        if sink.lists(query) {
            return list(region, axes, &values, query, sink);
        }
        // 128 truth values add up within a byte, so the sums stay in the narrowest lanes.
        let sum = |chunk: &[i8]| {
            u64::from(chunk.iter().fold(0_u8, |sum, &value| sum.wrapping_add(value as u8)))
        };
        let (chunks, rest) = values.as_chunks::<128>();
        let count = chunks.iter().map(|chunk| sum(chunk)).sum::<u64>() + sum(rest);
        if count > 0 {
            sink.found(query, 1, count * copies, &|| {
                point(values.iter().position(|&value| value != 0).unwrap_or(0))
            });
        }
        return;
    }
    let mut groups = with_lane!(interval, T => group(&lanes.fetch::<T>(graph, region, root, axes)));
    groups.sort_unstable();
    for (lane, value, count) in groups.into_iter().filter(|group| group.1 != 0) {
        sink.found(query, value, count * copies, &|| point(lane));
    }
}

/// Lists the inputs at which truth values that vary along `axes` hold, for as long as they are wanted.
fn list(region: &Region, axes: u32, values: &[i8], query: usize, sink: &mut dyn Sink) {
    let mut point = Vec::new();
    for (lane, _) in (0..).zip(values).filter(|(_, value)| **value != 0) {
        for copy in 0..region.lanes(!axes) {
            if !sink.wants(query) {
                return;
            }
            region.fill_point(axes, [lane, copy], &mut point);
            sink.listed(query, &point);
        }
    }
}

/// Each distinct value with its first lane before it and its count after it.
fn group<T: Lane>(values: &[T]) -> Vec<(usize, i64, u64)> {
    let mut groups = FxHashMap::<i64, (usize, u64)>::default();
    let mut lane = 0;
    for run in values.chunk_by(|one, next| one == next) {
        groups.entry(run[0].into()).or_insert((lane, 0)).1 += run.len() as u64;
        lane += run.len();
    }
    groups.into_iter().map(|(value, (lane, count))| (lane, value, count)).collect()
}
