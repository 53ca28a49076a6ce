//! Directed graphs in layers: flow graphs and state diagrams.
//!
//! The layout is our own. The `dagre` crate is 17,000 lines over string-keyed maps, too heavy for
//! the first download, and `layout-rs` places edges with platform trigonometry.

mod draw;
mod layers;
mod layout;
mod ranks;

use crate::svg::Click;
use edgebook_panel::{Figure, Table, TableRow, Tone};

/// Tones and clicks never move anything, so a graph stays still while its coverage changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub title: String,
    pub direction: Direction,
    pub nodes: Vec<Node>,
    /// Edges with the same ends share a line and stack their labels. In a dense graph, labels
    /// move into tips, except on `Accent` edges.
    pub edges: Vec<Edge>,
    /// The node that comes first, marked by an arrow from nowhere.
    pub start: Option<usize>,
    /// What each tone means.
    pub legend: Vec<(Tone, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// For flow graphs: only the edges that close loops point back.
    #[default]
    TopDown,
    /// For state diagrams: nodes near the start come first.
    LeftRight,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// May have several lines.
    pub label: String,
    pub shape: Shape,
    pub tone: Tone,
    /// The label, if empty.
    pub tip: String,
    pub click: Option<Click>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// A circle, or a pill around a longer label.
    #[default]
    Round,
    /// An accepting or final state.
    DoubleRound,
    Box,
    /// Pointed at both sides.
    Decision,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edge {
    /// Indexes into the nodes. An edge to a node that isn't there is left out.
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub tone: Tone,
    /// The ends and the label, if empty.
    pub tip: String,
    pub click: Option<Click>,
}

impl Node {
    pub fn new(label: impl Into<String>, shape: Shape) -> Self {
        Self { label: label.into(), shape, ..Self::default() }
    }
}

impl Edge {
    pub fn new(from: usize, to: usize, label: impl Into<String>) -> Self {
        Self { from, to, label: label.into(), ..Self::default() }
    }
}

impl Graph {
    pub fn figure(&self) -> Figure {
        draw::draw(self).finish(self.table())
    }

    fn drawable_edges(&self) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(|edge| edge.from.max(edge.to) < self.nodes.len())
    }

    fn table(&self) -> Table {
        let meaning = |tone| self.legend.iter().find(|key| key.0 == tone).map_or("", |key| &key.1);
        let named = |node: &Node| match meaning(node.tone) {
            "" => node.label.replace('\n', " "),
            meaning => format!("{} ({meaning})", node.label.replace('\n', " ")),
        };
        let names: Vec<String> = self.nodes.iter().map(named).collect();
        let mut alone = vec![true; names.len()];
        let mut rows = Vec::new();
        for edge in self.drawable_edges() {
            (alone[edge.from], alone[edge.to]) = (false, false);
            let cells = [&names[edge.from], &names[edge.to], &edge.label, meaning(edge.tone)];
            rows.push(TableRow::plain(cells));
        }
        let alone = names.iter().zip(alone).filter(|(_, alone)| *alone);
        rows.extend(alone.map(|(name, _)| TableRow::plain([name, "", "", ""])));
        Table::new(&self.title, ["From", "To", "Label", "Status"], rows)
    }
}
