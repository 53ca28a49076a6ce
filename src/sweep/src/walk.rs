//! Walks a region box by box, and reports where each root isn't zero.

use crate::graph::{Graph, Kind, NodeId};
use crate::kernels::Kernel;
use crate::lanes::{Lane, Lanes, with_lane};
use crate::region::{Point, Region};
use crate::split;
use crate::texts::{Pieces, Reader, Texts};
use rustc_hash::FxHashMap;

/// A box with at most this many inputs is computed outright.
const LEAF_LANES: u64 = 16_384;
/// How many listed points are computed together.
const POINT_LANES: usize = 2048;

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
    lanes: Lanes,
    texts: Texts,
    spare_graphs: Vec<Graph>,
}

/// A query, and its root in some graph.
type Query = (usize, NodeId);

impl<'a> Evaluator<'a> {
    pub fn new(graph: &'a Graph, pieces: &'a Pieces, reader: Reader<'a>) -> Self {
        Self {
            graph,
            pieces,
            reader,
            lanes: Lanes::default(),
            texts: Texts::default(),
            spare_graphs: Vec::new(),
        }
    }

    /// Evaluates `roots` on every input of a region, which lies within the graph's bounds.
    pub fn sweep(&mut self, roots: &[NodeId], region: &Region, sink: &mut dyn Sink) {
        let queries: Vec<Query> =
            roots.iter().copied().enumerate().filter(|&(query, _)| sink.wants(query)).collect();
        let readers = self.graph.readers(queries.iter().map(|query| query.1));
        self.walk(self.graph, &readers, &queries, region, sink);
    }

    /// Evaluates `roots` at points within the graph's bounds. `each` is given a query, the place of
    /// a first point, and the query's values from there on, cut down to `T`.
    pub fn at_points<P: AsRef<[i64]>, T: Lane>(
        &mut self,
        roots: &[NodeId],
        points: &[P],
        mut each: impl FnMut(usize, usize, &[T]),
    ) {
        let readers = self.graph.readers(roots.iter().copied());
        for (start, batch) in (0..).step_by(POINT_LANES).zip(points.chunks(POINT_LANES)) {
            let region = Region::of_points(batch);
            let (graph, renamed) = self.narrow(self.graph, &readers, &region);
            let queries = roots.iter().map(|&root| renamed[root as usize]).enumerate().collect();
            self.compute(&graph, queries, &region, |lanes, (query, root)| {
                each(query, start, &lanes.fetch(&graph, &region, root, 1))
            });
            self.spare_graphs.push(graph);
        }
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
            self.compute(&graph, open, region, |lanes, query| {
                report(&graph, region, lanes, query, sink)
            });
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

    /// Computes each query's root, hands it to `ready`, and frees each node after its last use.
    fn compute(
        &mut self,
        graph: &Graph,
        mut queries: Vec<Query>,
        region: &Region,
        mut ready: impl FnMut(&mut Lanes, Query),
    ) {
        let mut readers = graph.readers(queries.iter().map(|query| query.1));
        queries.sort_unstable_by_key(|&(query, root)| (root, query));
        let mut queries = queries.into_iter().peekable();
        self.lanes.prepare(graph);
        self.texts.make_room();
        for (node, content) in (0..).zip(&graph.nodes) {
            if readers[node as usize] == 0 {
                continue;
            }
            let mut used = |lanes: &mut Lanes, node: NodeId| {
                readers[node as usize] -= 1;
                if readers[node as usize] == 0 {
                    lanes.release(node);
                }
            };
            if !matches!(content.kind, Kind::Constant(_)) {
                let mut kernel = Kernel { graph, region, lanes: &mut self.lanes, node };
                let values = kernel.compute(&mut self.texts, self.pieces, self.reader);
                self.lanes.store(node, graph.facts[node as usize].axes, values);
            }
            if node > crate::TRUE {
                content.operands.iter().for_each(|&operand| used(&mut self.lanes, operand));
            }
            while let Some(query) = queries.next_if(|query| query.1 == node) {
                ready(&mut self.lanes, query);
                used(&mut self.lanes, node);
            }
        }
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
