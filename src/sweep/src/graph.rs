//! Expressions over the inputs, in which equal parts are one node.

use crate::interval::Interval;
use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::{Binary, Unary};
use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};

pub type NodeId = u32;

/// The constants 0 and 1.
pub const FALSE: NodeId = 0;
pub const TRUE: NodeId = 1;

/// A node's operands come before it. An operator that faults gives some value within its bounds.
#[derive(Clone, Default)]
pub struct Graph {
    pub(crate) nodes: Vec<Node>,
    pub(crate) facts: Vec<Facts>,
    known: FxHashMap<Node, NodeId>,
    /// Each column's bounds, and the bit of the axis along which it varies.
    pub(crate) columns: Vec<(Interval, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub kind: Kind,
    /// [`FALSE`] where there is none.
    pub operands: [NodeId; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Constant(i64),
    Input(u32),
    Binary(Binary, Scalar),
    BinaryFaults(Binary, Scalar),
    Unary(Unary, Scalar),
    UnaryFaults(Unary, Scalar),
    /// Condition, then, otherwise.
    Select,
    /// A text, with a piece printed after it from a value. The empty text is 0.
    Append(u32),
    /// What a reader makes of a text.
    Answer(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub interval: Interval,
    /// A bit for each axis along which the value may vary.
    pub axes: u32,
    /// See [`crate::interval::Estimate::plain`].
    pub plain: bool,
}

impl Graph {
    /// A graph over columns with these bounds.
    pub fn new(columns: impl IntoIterator<Item = Interval>) -> Self {
        let mut graph = Self::default();
        graph.reset(columns.into_iter().map(|interval| (interval, 0)));
        graph
    }

    pub(crate) fn reset(&mut self, columns: impl Iterator<Item = (Interval, u32)>) {
        self.nodes.clear();
        self.facts.clear();
        self.known.clear();
        self.columns.clear();
        self.columns.extend(columns);
        for value in [0, 1] {
            self.nodes.push(Node { kind: Kind::Constant(value), operands: [FALSE; 3] });
            self.facts.push(Facts { interval: Interval::exactly(value), axes: 0, plain: true });
        }
    }

    /// Whether a point lies within the bounds that the graph was built for.
    pub fn covers(&self, point: &[i64]) -> bool {
        self.columns.iter().zip(point).all(|((interval, _), &value)| interval.holds(value))
    }

    pub(crate) fn bounds(&self) -> Vec<(i64, i64)> {
        self.columns.iter().map(|(interval, _)| (interval.low, interval.high)).collect()
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn constant(&mut self, value: i64) -> NodeId {
        if let 0 | 1 = value {
            return value as NodeId;
        }
        let facts = Facts { interval: Interval::exactly(value), axes: 0, plain: true };
        self.intern(Node { kind: Kind::Constant(value), operands: [FALSE; 3] }, facts)
    }

    pub fn input(&mut self, column: usize) -> NodeId {
        let (interval, axes) = self.columns[column];
        if interval.low == interval.high {
            return self.constant(interval.low);
        }
        let node = Node { kind: Kind::Input(column as u32), operands: [FALSE; 3] };
        self.intern(node, Facts { interval, axes, plain: true })
    }

    pub fn interval(&self, node: NodeId) -> Interval {
        self.facts[node as usize].interval
    }

    pub(crate) fn node(&self, node: NodeId) -> Node {
        self.nodes[node as usize]
    }

    pub(crate) fn value(&self, node: NodeId) -> Option<i64> {
        let Interval { low, high, .. } = self.interval(node);
        (low == high).then_some(low)
    }

    pub(crate) fn add(
        &mut self,
        kind: Kind,
        operands: [NodeId; 3],
        interval: Interval,
        plain: bool,
    ) -> NodeId {
        if interval.low == interval.high {
            return self.constant(interval.low);
        }
        let axes =
            operands.iter().fold(0, |axes, &operand| axes | self.facts[operand as usize].axes);
        self.intern(Node { kind, operands }, Facts { interval, axes, plain })
    }

    #[inline]
    fn intern(&mut self, node: Node, facts: Facts) -> NodeId {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.facts.push(facts);
            self.nodes.len() as NodeId - 1
        })
    }

    /// For each node, how many roots and needed nodes read it. 0 means that it isn't needed.
    pub(crate) fn readers(&self, roots: impl Iterator<Item = NodeId>) -> Vec<u32> {
        let mut readers = vec![0; self.nodes.len()];
        roots.for_each(|root| readers[root as usize] += 1);
        for (index, node) in self.nodes.iter().enumerate().skip(2).rev() {
            if readers[index] > 0 {
                node.operands.iter().for_each(|&operand| readers[operand as usize] += 1);
            }
        }
        readers
    }

    /// Rebuilds `wider`'s needed nodes under this graph's tighter bounds, and gives their new ids.
    pub(crate) fn specialise(&mut self, wider: &Self, readers: &[u32]) -> Vec<NodeId> {
        let mut renamed = vec![FALSE; wider.nodes.len()];
        renamed[TRUE as usize] = TRUE;
        for (index, node) in wider.nodes.iter().enumerate().skip(2) {
            if readers[index] == 0 {
                continue;
            }
            let [a, b, c] = node.operands.map(|operand| renamed[operand as usize]);
            renamed[index] = match node.kind {
                Kind::Constant(value) => self.constant(value),
                Kind::Input(column) => self.input(column as usize),
                Kind::Binary(op, scalar) => self.binary(op, scalar, a, b),
                Kind::BinaryFaults(op, scalar) => self.binary_faults(op, scalar, a, b),
                Kind::Unary(op, scalar) => self.unary(op, scalar, a),
                Kind::UnaryFaults(op, scalar) => self.unary_faults(op, scalar, a),
                Kind::Select => self.select(a, b, c),
                Kind::Append(piece) => self.append(a, piece, b),
                Kind::Answer(_) => self.add(node.kind, [a, b, c], Interval::ANY, false),
            };
        }
        renamed
    }

    pub(crate) fn append(&mut self, text: NodeId, piece: u32, value: NodeId) -> NodeId {
        self.add(
            Kind::Append(piece),
            [text, value, FALSE],
            Interval::whole(0, i32::MAX.into()),
            false,
        )
    }

    /// What the reader with this index makes of a text. Each alternative is read on its own.
    pub fn answer(&mut self, reader: usize, text: NodeId) -> NodeId {
        self.map_alternatives(text, |graph, text| {
            Some(graph.add(Kind::Answer(reader as u32), [text, FALSE, FALSE], Interval::ANY, false))
        })
        .unwrap_or(FALSE)
    }

    /// Applies `map` to each value that `node` selects among, and selects among the results.
    pub(crate) fn map_alternatives(
        &mut self,
        node: NodeId,
        mut map: impl FnMut(&mut Self, NodeId) -> Option<NodeId>,
    ) -> Option<NodeId> {
        let mut mapped = FxHashMap::<NodeId, NodeId>::default();
        let mut open = vec![node];
        while let Some(&next) = open.last() {
            let Node { kind, operands: [condition, then, otherwise] } = self.node(next);
            let result = match (mapped.get(&then), mapped.get(&otherwise)) {
                _ if kind != Kind::Select => map(self, next)?,
                (Some(&then), Some(&otherwise)) => self.select(condition, then, otherwise),
                (done, _) => {
                    open.push(if done.is_some() { otherwise } else { then });
                    continue;
                }
            };
            mapped.insert(next, result);
            open.pop();
        }
        mapped.get(&node).copied()
    }
}

impl Hash for Node {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [a, b, c] = self.operands.map(u64::from);
        let detail = match self.kind {
            Kind::Constant(value) => value as u64,
            Kind::Input(index) | Kind::Append(index) | Kind::Answer(index) => u64::from(index) << 8,
            Kind::Binary(op, _) => op as u64,
            _ => 99,
        };
        hasher.write_u64(a << 42 ^ b << 21 ^ c);
        hasher.write_u64(detail);
    }
}
