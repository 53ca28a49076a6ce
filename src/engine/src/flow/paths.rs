//! Lists and counts the paths of a flow graph.

use super::FlowGraph;

/// A search gives up after this many steps for each path that it may return.
const STEPS_PER_PATH: usize = 50;

impl FlowGraph {
    /// The edges of each path from start to end that takes no edge twice; none past the limit.
    pub fn paths(&self, limit: usize) -> Option<Vec<Vec<usize>>> {
        let (mut paths, mut open) = (Vec::new(), vec![Vec::<usize>::new()]);
        for _ in 0..limit * STEPS_PER_PATH {
            let Some(path) = open.pop() else { return Some(paths) };
            let block = path.last().map_or(0, |&edge| self.edges[edge].to);
            let onward: Vec<usize> = self
                .leaving(block)
                .map(|(edge, _)| edge)
                .filter(|edge| !path.contains(edge))
                .collect();
            open.extend(onward.into_iter().rev().map(|edge| [&path[..], &[edge]].concat()));
            paths.extend((block == self.end()).then_some(path));
            if paths.len() > limit {
                break;
            }
        }
        None
    }

    /// The blocks of each prime path; none past the limit.
    pub fn prime_paths(&self, limit: usize) -> Option<Vec<Vec<usize>>> {
        let mut paths = Vec::new();
        let mut open: Vec<Vec<usize>> =
            (0..self.blocks.len()).rev().map(|block| vec![block]).collect();
        for _ in 0..limit * STEPS_PER_PATH {
            let Some(path) = open.pop() else { return Some(paths) };
            let (first, last) = (path[0], path[path.len() - 1]);
            let is_cycle = path.len() > 1 && first == last;
            let mut onward: Vec<usize> = self
                .leaving(last)
                .map(|(_, edge)| edge.to)
                .filter(|to| !is_cycle && !path[1..].contains(to))
                .collect();
            onward.sort_unstable();
            onward.dedup();
            let grows_backward = || {
                self.edges
                    .iter()
                    .any(|edge| edge.to == first && !path[..path.len() - 1].contains(&edge.from))
            };
            open.extend(onward.iter().rev().map(|&block| [&path[..], &[block]].concat()));
            paths.extend((is_cycle || onward.is_empty() && !grows_backward()).then_some(path));
            if paths.len() > limit {
                break;
            }
        }
        None
    }

    /// How many paths lead from start to end; none if a loop makes them endless.
    pub fn path_count(&self) -> Option<u64> {
        let mut waiting = vec![0; self.blocks.len()];
        self.edges.iter().for_each(|edge| waiting[edge.to] += 1);
        let mut counts = vec![0_u64; self.blocks.len()];
        let mut ready = vec![0];
        counts[0] = 1;
        while let Some(block) = ready.pop() {
            for (_, edge) in self.leaving(block) {
                counts[edge.to] = counts[edge.to].saturating_add(counts[block]);
                waiting[edge.to] -= 1;
                ready.extend((waiting[edge.to] == 0).then_some(edge.to));
            }
        }
        waiting.iter().all(|&edges| edges == 0).then_some(counts[self.end()])
    }

    /// The graph matrix to a power: how many paths of that many edges join each two blocks.
    pub fn matrix_power(&self, power: usize) -> Vec<Vec<u64>> {
        let size = self.blocks.len();
        let row = |from: usize| {
            (0..power).fold(
                (0..size).map(|block| u64::from(block == from)).collect(),
                |counts: Vec<u64>, _| {
                    let mut next = vec![0_u64; size];
                    self.edges.iter().for_each(|edge| {
                        next[edge.to] = next[edge.to].saturating_add(counts[edge.from])
                    });
                    next
                },
            )
        };
        (0..size).map(row).collect()
    }
}
