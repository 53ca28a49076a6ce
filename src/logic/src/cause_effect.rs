//! Cause-effect graphs: read from text, and evaluated under their constraints.

use crate::Expression;
use crate::expression::check_name;
use std::fmt;
use std::ops::Range;

const MAX_CAUSES: usize = 12;
const MAX_NODES: usize = 60;
const MAX_CONSTRAINTS: usize = 60;
/// The action of a rule under which no effect occurs.
pub const NO_EFFECT: &str = "none";

/// Nodes are in the order written, and each depends only on earlier ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub constraints: Vec<Constraint>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub name: String,
    pub role: Role,
    pub meaning: String,
    /// Causes have none.
    pub logic: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Cause,
    Intermediate,
    Effect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    pub kind: ConstraintKind,
    pub nodes: Vec<usize>,
}

/// Myers's five constraints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConstraintKind {
    /// At most one of the causes holds.
    Exclusive,
    /// At least one does.
    Inclusive,
    /// Exactly one does.
    One,
    /// The first cause holds only when the others do.
    Requires,
    /// The first effect suppresses the others.
    Masks,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GraphError {
    pub line: usize,
    pub bytes: Range<usize>,
    pub message: String,
}

impl Graph {
    pub fn parse(source: &str) -> Result<Self, GraphError> {
        let mut graph = Self::default();
        let mut start = 0;
        for (index, line) in source.split_inclusive('\n').enumerate() {
            let bytes = start..start + line.trim_end().len();
            start += line.len();
            let text = line.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() && !text.starts_with('#') {
                graph.read_line(text).map_err(|message| GraphError {
                    line: index + 1,
                    bytes,
                    message,
                })?;
            }
        }
        let whole =
            |message: &str| Err(GraphError { line: 1, bytes: 0..0, message: message.into() });
        if graph.with_role(Role::Cause).is_empty() {
            return whole(
                "the graph has no cause; write one as `cause funds: the balance is enough`",
            );
        }
        if graph.blank_table().combinations().iter().all(|case| graph.evaluate(case).is_none()) {
            return whole(
                "the constraints contradict each other: no combination of causes is left",
            );
        }
        Ok(graph)
    }

    pub fn with_role(&self, role: Role) -> Vec<usize> {
        (0..self.nodes.len()).filter(|node| self.nodes[*node].role == role).collect()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name.to_lowercase() == name.to_lowercase())
    }

    /// Every node's value, unless the constraints rule this combination of causes out.
    pub fn evaluate(&self, causes: &[usize]) -> Option<Vec<bool>> {
        let values = self.values(causes);
        self.constraints.iter().all(|constraint| constraint.allows(&values)).then_some(values)
    }

    /// Every node's value for one entry of each cause, where entry 0 is true. An effect that is
    /// masked can still mask another.
    pub(crate) fn values(&self, causes: &[usize]) -> Vec<bool> {
        let mut causes = causes.iter();
        let mut values: Vec<bool> = Vec::new();
        for node in &self.nodes {
            let value = match &node.logic {
                Some(logic) => logic.holds(&|earlier| values[earlier]),
                None => causes.next() == Some(&0),
            };
            values.push(value);
        }
        let mut masked = values.clone();
        for Constraint { kind, nodes } in &self.constraints {
            if *kind == ConstraintKind::Masks && values[nodes[0]] {
                nodes[1..].iter().for_each(|node| masked[*node] = false);
            }
        }
        masked
    }

    /// The names of the effects that occur, with commas between, or `None` if the causes can't.
    pub fn effects(&self, causes: &[usize]) -> Option<String> {
        let values = self.evaluate(causes)?;
        let effects = self
            .nodes
            .iter()
            .zip(values)
            .filter(|(node, value)| *value && node.role == Role::Effect);
        let names: Vec<&str> = effects.map(|(node, _)| node.name.as_str()).collect();
        Some(if names.is_empty() { NO_EFFECT.into() } else { names.join(", ") })
    }

    fn read_line(&mut self, text: &str) -> Result<(), String> {
        let (head, meaning) = text.split_once(':').unwrap_or((text, ""));
        let words: Vec<&str> =
            head.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        let word =
            |index: usize| words.get(index).map_or(String::new(), |word| word.to_lowercase());
        let rest = head.trim_start_matches(|c: char| !c.is_whitespace());
        match (word(0).as_str(), word(1).as_str()) {
            ("cause", _) => self.add_node(Role::Cause, rest, meaning),
            ("node", _) => self.add_node(Role::Intermediate, rest, meaning),
            ("effect", _) => self.add_node(Role::Effect, rest, meaning),
            ("exclusive", _) => self.add_constraint(ConstraintKind::Exclusive, &words[1..]),
            ("inclusive", _) => self.add_constraint(ConstraintKind::Inclusive, &words[1..]),
            ("one", _) => self.add_constraint(ConstraintKind::One, &words[1..]),
            (_, "requires") => {
                self.add_constraint(ConstraintKind::Requires, &[&words[..1], &words[2..]].concat())
            }
            (_, "masks") => {
                self.add_constraint(ConstraintKind::Masks, &[&words[..1], &words[2..]].concat())
            }
            _ if head.contains('=') => Err("start this line with `effect` or `node`".into()),
            _ => Err(
                "a line starts with cause, node, effect, exclusive, inclusive or one, or reads \
                      `a requires b` or `a masks b`"
                    .into(),
            ),
        }
    }

    fn add_node(&mut self, role: Role, definition: &str, meaning: &str) -> Result<(), String> {
        let (name, logic) =
            definition.split_once('=').map_or((definition, None), |(a, b)| (a, Some(b)));
        let name = name.trim();
        check_name(name)?;
        if self.find(name).is_some() {
            return Err(format!("`{name}` is defined twice"));
        }
        if self.nodes.len() == MAX_NODES
            || (role == Role::Cause && self.with_role(role).len() == MAX_CAUSES)
        {
            return Err(format!(
                "a graph may have {MAX_CAUSES} causes and {MAX_NODES} nodes in all; split it"
            ));
        }
        let names: Vec<String> = self.nodes.iter().map(|node| node.name.clone()).collect();
        let logic = match (role, logic) {
            (Role::Cause, None) => None,
            (Role::Cause, Some(_)) => {
                return Err("a cause has no `=`; use `node` for what follows from causes".into());
            }
            (_, None) => {
                return Err(format!("say when `{name}` holds, as in `{name} = a and not b`"));
            }
            (_, Some(logic)) => Some(Expression::parse(logic, &names)?),
        };
        self.nodes.push(Node {
            name: name.to_owned(),
            role,
            meaning: meaning.trim().to_owned(),
            logic,
        });
        Ok(())
    }

    fn add_constraint(&mut self, kind: ConstraintKind, names: &[&str]) -> Result<(), String> {
        let (role, noun) = if kind == ConstraintKind::Masks {
            (Role::Effect, "effect")
        } else {
            (Role::Cause, "cause")
        };
        let mut nodes = Vec::new();
        for name in names {
            let node = self.find(name).filter(|node| self.nodes[*node].role == role);
            let node = node.ok_or(format!("no {noun} `{name}` is defined above"))?;
            if nodes.contains(&node) {
                return Err(format!("the constraint names `{name}` twice"));
            }
            nodes.push(node);
        }
        if nodes.len() < 2 {
            return Err(format!("this constraint needs at least two {noun}s"));
        }
        if self.constraints.len() == MAX_CONSTRAINTS {
            return Err(format!("a graph may have at most {MAX_CONSTRAINTS} constraints"));
        }
        self.constraints.push(Constraint { kind, nodes });
        Ok(())
    }
}

impl Constraint {
    fn allows(&self, values: &[bool]) -> bool {
        let count = self.nodes.iter().filter(|node| values[**node]).count();
        match self.kind {
            ConstraintKind::Exclusive => count <= 1,
            ConstraintKind::Inclusive => count >= 1,
            ConstraintKind::One => count == 1,
            ConstraintKind::Requires => !values[self.nodes[0]] || count == self.nodes.len(),
            ConstraintKind::Masks => true,
        }
    }
}

impl fmt::Display for GraphError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for GraphError {}
