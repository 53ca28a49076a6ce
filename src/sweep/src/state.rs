//! A program's state on some of its paths, as expressions, and how two such states join.

use crate::graph::{FALSE, Graph, Kind, Node, NodeId, TRUE};
use edgebook_lang::arithmetic::Binary;

/// The whole of a fork's inputs, in the fixed point of [`Turn::share`].
const WHOLE: u64 = 1 << 63;

#[derive(Clone)]
pub struct State {
    /// The inputs that come this way: those for which every turn's condition holds.
    pub turns: Vec<Turn>,
    /// What the turns say about each input column.
    pub bounds: Vec<(i64, i64)>,
    pub memory: Vec<Cell>,
    pub result: Cell,
    pub text: NodeId,
    /// How many inputs have been read.
    pub cursor: NodeId,
    pub faulted: NodeId,
    pub stopped: NodeId,
    pub unfinished: NodeId,
    /// A 1, then a bit for each fork.
    pub path: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub value: NodeId,
    pub unset: NodeId,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Turn {
    condition: NodeId,
    id: u32,
    /// Each side of a fork gets half. When joined shares add up to the whole, nothing has left by
    /// another way, and the turn can be forgotten.
    share: u64,
}

impl Cell {
    pub const UNSET: Self = Self { value: FALSE, unset: TRUE };

    pub fn of(value: NodeId) -> Self {
        Self { value, unset: FALSE }
    }

    pub fn select(graph: &mut Graph, condition: NodeId, then: Self, otherwise: Self) -> Self {
        let value = match (then.unset, otherwise.unset) {
            (TRUE, _) => otherwise.value,
            (_, TRUE) => then.value,
            _ => graph.select(condition, then.value, otherwise.value),
        };
        Self { value, unset: graph.select(condition, then.unset, otherwise.unset) }
    }
}

impl State {
    /// Whether an input that comes this way can make `condition` true.
    pub fn allows(&self, graph: &Graph, condition: NodeId) -> bool {
        condition != FALSE
            && self.narrowed(graph, condition).is_none_or(|(_, low, high)| low <= high)
    }

    pub fn turn(&mut self, graph: &Graph, condition: NodeId, id: u32) {
        self.turns.push(Turn { condition, id, share: WHOLE / 2 });
        if let Some((column, low, high)) = self.narrowed(graph, condition) {
            self.bounds[column] = (low, high);
        }
    }

    /// A column's bounds once `condition` holds, if it compares that column with a constant.
    fn narrowed(&self, graph: &Graph, condition: NodeId) -> Option<(usize, i64, i64)> {
        let (inner, holds) =
            graph.negated(condition).map_or((condition, true), |inner| (inner, false));
        let (column, op, constant, input_first) = input_comparison(graph, graph.node(inner))?;
        let (low, high) = self.bounds[column];
        let (least, most) = match (op, input_first, holds) {
            (Binary::Less, true, true) => (low, constant.saturating_sub(1)),
            (Binary::Less, true, false) => (constant, high),
            (Binary::Less, false, true) => (constant.saturating_add(1), high),
            (Binary::Less, false, false) => (low, constant),
            (_, _, true) => (
                low.saturating_add((low == constant).into()),
                high.saturating_sub((high == constant).into()),
            ),
            (_, _, false) => (constant, constant),
        };
        Some((column, low.max(least), high.min(most)))
    }

    /// One state for the inputs of both. They have the same number of cells.
    pub fn join(self, other: Self, graph: &mut Graph, id: u32) -> Self {
        let (mut near, far) =
            if self.turns.len() <= other.turns.len() { (self, other) } else { (other, self) };
        let shared =
            near.turns.iter().zip(&far.turns).take_while(|(one, other)| one == other).count();
        let (condition, share) = conjoin(graph, &near.turns[shared..]);
        let far_share =
            far.turns[shared..].iter().fold(WHOLE, |share, turn| scale(share, turn.share));
        near.turns.truncate(shared);
        if share + far_share < WHOLE {
            let (other, _) = conjoin(graph, &far.turns[shared..]);
            near.turns.push(Turn {
                condition: graph.or(condition, other),
                id,
                share: share + far_share,
            });
        }
        for (own, other) in near.bounds.iter_mut().zip(&far.bounds) {
            *own = (own.0.min(other.0), own.1.max(other.1));
        }
        for (own, other) in
            near.memory.iter_mut().zip(&far.memory).filter(|(own, other)| own != other)
        {
            *own = Cell::select(graph, condition, *own, *other);
        }
        near.result = Cell::select(graph, condition, near.result, far.result);
        near.text = graph.select(condition, near.text, far.text);
        near.cursor = graph.select(condition, near.cursor, far.cursor);
        near.faulted = graph.select(condition, near.faulted, far.faulted);
        near.stopped = graph.select(condition, near.stopped, far.stopped);
        near.unfinished = graph.select(condition, near.unfinished, far.unfinished);
        near.path = near.path.zip(far.path).map(|(own, other)| graph.select(condition, own, other));
        near
    }
}

/// For a comparison of a whole-number input with a constant: the column, the operator, the
/// constant, and whether the input stands first.
pub fn input_comparison(graph: &Graph, node: Node) -> Option<(usize, Binary, i64, bool)> {
    let Node { kind: Kind::Binary(op, scalar), operands: [left, right, _] } = node else {
        return None;
    };
    match (graph.node(left).kind, graph.node(right).kind) {
        _ if !op.is_comparison() || scalar > edgebook_lang::Scalar::Long => None,
        (Kind::Input(column), Kind::Constant(constant)) => {
            Some((column as usize, op, constant, true))
        }
        (Kind::Constant(constant), Kind::Input(column)) => {
            Some((column as usize, op, constant, false))
        }
        _ => None,
    }
}

fn conjoin(graph: &mut Graph, turns: &[Turn]) -> (NodeId, u64) {
    turns.iter().fold((TRUE, WHOLE), |(condition, share), turn| {
        (graph.and(condition, turn.condition), scale(share, turn.share))
    })
}

/// Rounds down, so that shares never add up to the whole by mistake.
fn scale(share: u64, by: u64) -> u64 {
    ((u128::from(share) * u128::from(by)) >> 63) as u64
}
