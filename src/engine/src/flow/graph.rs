//! Each function's basic blocks and the edges between them, and a run's way through them.

use super::is_branch;
use edgebook_lang::{Op, PointId, PointKind, Program};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

pub struct Flow {
    /// One for each of the program's own functions.
    pub graphs: Vec<FlowGraph>,
    /// For each point, those that can be passed next in the same call.
    pub(crate) next: Vec<Vec<PointId>>,
    roles: Vec<Role>,
    /// The edge for a block's last point, the outcome after it, and the next block's first point.
    edges: FxHashMap<Step, usize>,
}

/// Block 0 is the start, and the last is the end.
pub struct FlowGraph {
    pub name: String,
    pub function: usize,
    /// Each block's statements and decisions.
    pub blocks: Vec<Vec<PointId>>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub outcome: Option<PointId>,
}

/// One call's way through a graph.
pub struct Walk {
    pub graph: usize,
    pub edges: Vec<usize>,
    /// Whether it got to the end.
    pub complete: bool,
}

/// A node, the outcome passed after it, and the next node.
pub(super) type Step = (PointId, Option<PointId>, PointId);

#[derive(Clone, Copy)]
enum Role {
    Enter(usize),
    Node,
    Leave,
    Branch,
    Other,
}

impl Flow {
    pub fn new(program: &Program) -> Self {
        let role = |(id, point): (PointId, &edgebook_lang::Point)| match point.kind {
            PointKind::Enter => Role::Enter(
                program.own_functions().position(|(index, _)| index == point.function).unwrap_or(0),
            ),
            PointKind::Leave => Role::Leave,
            _ if point.kind.is_node() => Role::Node,
            _ if is_branch(program, id) => Role::Branch,
            _ => Role::Other,
        };
        let roles = (0..).zip(&program.points).map(role).collect();
        let mut flow = Self {
            graphs: Vec::new(),
            next: next_points(program),
            roles,
            edges: FxHashMap::default(),
        };
        for (function, _) in program.own_functions() {
            let graph = flow.graph(program, function);
            flow.graphs.push(graph);
        }
        flow
    }

    pub fn graph_of(&self, function: usize) -> usize {
        self.graphs.iter().position(|graph| graph.function == function).unwrap_or(0)
    }

    /// The calls in a trace, in the order in which they end.
    pub fn walks(&self, trace: &[PointId]) -> Vec<Walk> {
        let (mut open, mut walks) = (Vec::<(Walk, PointId, Option<PointId>)>::new(), Vec::new());
        for &point in trace {
            match (self.roles[point as usize], open.last_mut()) {
                (Role::Enter(graph), _) => {
                    open.push((Walk { graph, edges: Vec::new(), complete: false }, point, None))
                }
                (Role::Branch, Some((_, _, outcome))) => *outcome = Some(point),
                (role @ (Role::Node | Role::Leave), Some((walk, last, outcome))) => {
                    walk.edges.extend(self.edges.get(&(
                        std::mem::replace(last, point),
                        outcome.take(),
                        point,
                    )));
                    walks.extend(
                        open.pop_if(|_| matches!(role, Role::Leave))
                            .map(|(walk, ..)| Walk { complete: true, ..walk }),
                    );
                }
                _ => {}
            }
        }
        walks.extend(open.into_iter().rev().map(|(walk, ..)| walk));
        walks
    }

    /// The ways from a node to the nodes that can follow it.
    pub(super) fn steps_from(&self, node: PointId) -> BTreeSet<Step> {
        let (mut steps, mut seen) = (BTreeSet::new(), BTreeSet::new());
        let mut open = vec![(node, None)];
        while let Some((point, outcome)) = open.pop() {
            for &next in
                self.next[point as usize].iter().filter(|&&next| seen.insert((next, outcome)))
            {
                match self.roles[next as usize] {
                    Role::Branch => open.push((next, Some(next))),
                    Role::Other => open.push((next, outcome)),
                    _ => drop(steps.insert((node, outcome, next))),
                }
            }
        }
        steps
    }

    fn graph(&mut self, program: &Program, function: usize) -> FlowGraph {
        // A function's first two points are its way in and its way out.
        let enter = program.points.iter().position(|point| point.function == function).unwrap_or(0)
            as PointId;
        let leave = enter + 1;
        let (mut leaving, mut arriving) =
            (BTreeMap::<PointId, BTreeSet<Step>>::new(), BTreeMap::<PointId, Vec<Step>>::new());
        let mut open = vec![leave, enter];
        while let Some(node) = open.pop() {
            leaving.entry(node).or_insert_with(|| {
                let steps = self.steps_from(node);
                steps.iter().for_each(|&step| arriving.entry(step.2).or_default().push(step));
                open.extend(steps.iter().map(|step| step.2));
                steps
            });
        }
        let continues = |node: PointId| match arriving.get(&node).map(Vec::as_slice) {
            Some(&[(from, None, _)]) => node != leave && from != enter && leaving[&from].len() == 1,
            _ => false,
        };
        let follower = |node: &PointId| {
            leaving[node].first().map(|step| step.2).filter(|&next| continues(next))
        };
        let leaders = leaving
            .keys()
            .copied()
            .filter(|&node| node != leave && !continues(node))
            .chain([leave]);
        let blocks: Vec<Vec<PointId>> =
            leaders.map(|leader| std::iter::successors(Some(leader), follower).collect()).collect();
        let mut edges = Vec::new();
        for (from, block) in blocks.iter().enumerate() {
            for &step in &leaving[&block[block.len() - 1]] {
                self.edges.insert(step, edges.len());
                edges.push(Edge {
                    from,
                    to: blocks.iter().position(|block| block[0] == step.2).unwrap_or(0),
                    outcome: step.1,
                });
            }
        }
        FlowGraph { name: program.functions[function].name.clone(), function, blocks, edges }
    }
}

impl FlowGraph {
    pub fn end(&self) -> usize {
        self.blocks.len() - 1
    }

    pub fn block_name(&self, block: usize) -> String {
        match block {
            0 => "Start".into(),
            _ if block == self.end() => "End".into(),
            _ => block.to_string(),
        }
    }

    /// The edges out of a block, with their indices.
    pub fn leaving(&self, block: usize) -> impl Iterator<Item = (usize, &Edge)> {
        let first = self.edges.partition_point(|edge| edge.from < block);
        self.edges.iter().enumerate().skip(first).take_while(move |(_, edge)| edge.from == block)
    }

    /// V(G): one, and one for each further way out of a block. That is edges − nodes + 2.
    pub fn cyclomatic(&self) -> usize {
        1 + (0..self.blocks.len())
            .map(|block| self.leaving(block).count().saturating_sub(1))
            .sum::<usize>()
    }

    /// The blocks of a path from the start.
    pub fn blocks_along(&self, edges: &[usize]) -> Vec<usize> {
        [0].into_iter().chain(edges.iter().map(|&edge| self.edges[edge].to)).collect()
    }
}

fn next_points(program: &Program) -> Vec<Vec<PointId>> {
    let mut next = vec![Vec::new(); program.points.len()];
    for (start, op) in program.code.iter().enumerate() {
        let Op::Mark(point) = *op else { continue };
        let (mut open, mut seen) = (vec![start + 1], BTreeSet::new());
        while let Some(place) = open.pop() {
            match program.code[place] {
                _ if !seen.insert(place) => {}
                Op::Mark(reached) => next[point as usize].push(reached),
                Op::Jump { target } => open.push(target as usize),
                Op::Branch { target, .. } => open.extend([target as usize, place + 1]),
                Op::Return { .. } | Op::Exit { .. } | Op::Fail(_) => {}
                _ => open.push(place + 1),
            }
        }
    }
    next
}
