//! Computes a graph's nodes in order, for all the inputs of a small box or a list.

use crate::graph::{Graph, Kind, NodeId};
use crate::kernels::Kernel;
use crate::lanes::{Lane, Lanes};
use crate::region::Region;
use crate::texts::{Pieces, Reader, Texts};

/// How many listed points are computed together.
const POINT_LANES: usize = 2048;

/// A query, and its root in some graph.
pub(crate) type Query = (usize, NodeId);

/// Memory that is used again from one computation to the next.
#[derive(Default)]
pub(crate) struct Computer {
    lanes: Lanes,
    texts: Texts,
}

/// Some roots of a graph, made ready for any list of points within its bounds.
pub struct Batch {
    graph: Graph,
    queries: Vec<Query>,
    computer: Computer,
}

impl Batch {
    pub fn new(wider: &Graph, roots: &[NodeId]) -> Self {
        let mut graph = Graph::default();
        graph.reset(wider.columns.iter().map(|&(interval, _)| (interval, 1)));
        let renamed = graph.specialise(wider, &wider.readers(roots.iter().copied()));
        let mut queries: Vec<Query> =
            roots.iter().map(|&root| renamed[root as usize]).enumerate().collect();
        queries.sort_unstable_by_key(in_graph_order);
        Self { graph, queries, computer: Computer::default() }
    }

    pub fn covers(&self, point: &[i64]) -> bool {
        self.graph.covers(point)
    }

    /// `each` is given a root's place in the list, the place of a first point, and the root's
    /// values from there on, cut down to `T`.
    pub fn at_points<P: AsRef<[i64]>, T: Lane>(
        &mut self,
        texts: (&Pieces, Reader),
        points: &[P],
        mut each: impl FnMut(usize, usize, &[T]),
    ) {
        let Self { graph, queries, computer } = self;
        for (start, batch) in (0..).step_by(POINT_LANES).zip(points.chunks(POINT_LANES)) {
            let region = Region::of_points(batch);
            computer.compute(
                graph,
                queries.clone(),
                &region,
                texts,
                &mut |lanes, (query, root)| {
                    each(query, start, &lanes.fetch(graph, &region, root, 1))
                },
            );
        }
    }
}

fn in_graph_order(&(query, root): &Query) -> (NodeId, usize) {
    (root, query)
}

impl Computer {
    /// Computes each query's root, hands it to `ready`, and frees each node after its last use.
    pub fn compute(
        &mut self,
        graph: &Graph,
        mut queries: Vec<Query>,
        region: &Region,
        (pieces, reader): (&Pieces, Reader),
        ready: &mut dyn FnMut(&mut Lanes, Query),
    ) {
        let mut readers = graph.readers(queries.iter().map(|query| query.1));
        queries.sort_unstable_by_key(in_graph_order);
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
                let values = kernel.compute(&mut self.texts, pieces, reader);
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
