//! A directed graph with numbered edges, and its shortest paths.

use crate::Machine;
use std::collections::VecDeque;

pub struct Graph {
    /// Each edge's two ends.
    pub edges: Vec<(usize, usize)>,
    /// The edges that leave each node.
    pub leaving: Vec<Vec<usize>>,
}

/// Shortest paths from a set of nodes.
pub struct Paths {
    /// The nodes that can be reached, nearest first.
    pub order: Vec<usize>,
    pub distance: Vec<Option<usize>>,
    /// The edge that enters each node, and the node that it comes from.
    entered_by: Vec<Option<(usize, usize)>>,
}

impl Graph {
    pub fn new(nodes: usize, edges: Vec<(usize, usize)>) -> Self {
        let mut leaving = vec![Vec::new(); nodes];
        for (index, &(from, _)) in edges.iter().enumerate() {
            leaving[from].push(index);
        }
        Self { edges, leaving }
    }

    /// The edges are the machine's transitions, in order.
    pub fn of(machine: &Machine) -> Self {
        let edges = machine.transitions.iter().map(|edge| (edge.from, edge.to));
        Self::new(machine.states.len(), edges.collect())
    }

    pub fn reversed(&self) -> Self {
        Self::new(self.leaving.len(), self.edges.iter().map(|&(from, to)| (to, from)).collect())
    }

    pub fn paths_from(&self, sources: &[usize]) -> Paths {
        let nodes = self.leaving.len();
        let mut paths =
            Paths { order: Vec::new(), distance: vec![None; nodes], entered_by: vec![None; nodes] };
        let mut queue: VecDeque<_> = sources.iter().copied().collect();
        for &source in sources {
            paths.distance[source] = Some(0);
        }
        while let Some(node) = queue.pop_front() {
            paths.order.push(node);
            for &edge in &self.leaving[node] {
                let next = self.edges[edge].1;
                if paths.distance[next].is_none() {
                    paths.distance[next] = paths.distance[node].map(|distance| distance + 1);
                    paths.entered_by[next] = Some((edge, node));
                    queue.push_back(next);
                }
            }
        }
        paths
    }
}

impl Paths {
    pub fn reaches(&self, node: usize) -> bool {
        self.distance[node].is_some()
    }

    /// The edges from a source to `node`.
    pub fn to(&self, node: usize) -> Vec<usize> {
        let mut path = self.back_from(node);
        path.reverse();
        path
    }

    /// The same edges from `node` to the source: a path of the graph that was reversed.
    pub fn back_from(&self, node: usize) -> Vec<usize> {
        let steps = std::iter::successors(self.entered_by[node], |step| self.entered_by[step.1]);
        steps.map(|(edge, _)| edge).collect()
    }
}
