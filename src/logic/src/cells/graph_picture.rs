//! Draws a cause-effect graph, with the values that one combination of causes gives its nodes.

use crate::{ConstraintKind, Expression, Graph, Role};
use edgebook_charts::{self as charts, Click, Direction, Edge, Node, Shape};
use edgebook_panel::{Figure, Tone};

/// The view state that holds the causes' values, as `T` and `F`.
pub const CAUSES_FIELD: &str = "_causes";

/// `causes` has entry 0 for true. A click on a cause turns it over.
pub fn picture(graph: &Graph, causes: &[usize]) -> Figure {
    let values = graph.values(causes);
    let cause_nodes = graph.with_role(Role::Cause);
    let mut drawing = Drawing { nodes: Vec::new(), edges: Vec::new(), values };
    for (index, node) in graph.nodes.iter().enumerate() {
        let turned = |cause: usize| {
            (0..causes.len())
                .map(|c| ["T", "F"][causes[c] ^ usize::from(c == cause)])
                .collect::<String>()
        };
        let value = drawing.values[index];
        let gate = node
            .logic
            .as_ref()
            .and_then(gate)
            .map_or(String::new(), |(sign, _)| format!("{sign} "));
        drawing.nodes.push(Node {
            tone: tone(value),
            tip: format!("{} is {value}. {}", node.name, node.meaning),
            click: cause_nodes
                .iter()
                .position(|cause| *cause == index)
                .map(|cause| Click::new(CAUSES_FIELD, turned(cause))),
            ..Node::new(
                gate + &node.name,
                if node.role == Role::Effect { Shape::Box } else { Shape::Round },
            )
        });
    }
    for (index, node) in graph.nodes.iter().enumerate() {
        node.logic.iter().for_each(|logic| drawing.feed(logic, index));
    }
    for constraint in &graph.constraints {
        let (first, rest) = (constraint.nodes[0], &constraint.nodes[1..]);
        let (letter, tip) = match constraint.kind {
            ConstraintKind::Exclusive => ("E", "At most one of these causes holds"),
            ConstraintKind::Inclusive => ("I", "At least one of these causes holds"),
            ConstraintKind::One => ("O", "Exactly one of these causes holds"),
            ConstraintKind::Requires => ("R", "The first cause requires the others"),
            ConstraintKind::Masks => ("M", "The first effect masks the others"),
        };
        let hub = drawing.nodes.len();
        drawing.nodes.push(Node {
            tone: Tone::Muted,
            tip: tip.into(),
            ..Node::new(letter, Shape::Decision)
        });
        let mut link = |from, to, label| {
            drawing.edges.push(Edge { tone: Tone::Muted, ..Edge::new(from, to, label) })
        };
        match constraint.kind {
            ConstraintKind::Masks => {
                link(first, hub, "");
                rest.iter().for_each(|node| link(hub, *node, "masks"));
            }
            ConstraintKind::Requires => {
                link(hub, first, "if");
                rest.iter().for_each(|node| link(hub, *node, "then"));
            }
            _ => constraint.nodes.iter().for_each(|node| link(hub, *node, "")),
        }
    }
    charts::Graph {
        title: "Click a cause to change it. ∧ is and, ∨ is or".into(),
        direction: Direction::TopDown,
        nodes: drawing.nodes,
        edges: drawing.edges,
        start: None,
        legend: vec![(Tone::Good, "True".into()), (Tone::Plain, "False".into())],
    }
    .figure()
}

struct Drawing {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    values: Vec<bool>,
}

impl Drawing {
    /// Draws the inputs of the node that computes `logic`.
    fn feed(&mut self, logic: &Expression, node: usize) {
        for mut input in gate(logic).map_or(std::slice::from_ref(logic), |(_, inputs)| inputs) {
            let mut negated = false;
            while let Expression::Not(inner) = input {
                (input, negated) = (inner, !negated);
            }
            let value = input.holds(&|node| self.values[node]);
            let mut source = self.nodes.len();
            if let Expression::Variable(named) = input {
                source = *named;
            } else {
                let label = gate(input).map_or(if value { "1" } else { "0" }, |(sign, _)| sign);
                self.nodes.push(Node { tone: tone(value), ..Node::new(label, Shape::Round) });
                gate(input).into_iter().for_each(|_| self.feed(input, source));
            }
            self.edges.push(Edge {
                tone: tone(value != negated),
                ..Edge::new(source, node, if negated { "not" } else { "" })
            });
        }
    }
}

fn gate(logic: &Expression) -> Option<(&'static str, &[Expression])> {
    match logic {
        Expression::And(inputs) => Some(("∧", inputs)),
        Expression::Or(inputs) => Some(("∨", inputs)),
        _ => None,
    }
}

fn tone(value: bool) -> Tone {
    if value { Tone::Good } else { Tone::Plain }
}
