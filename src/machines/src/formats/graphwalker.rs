//! GraphWalker's JSON models, read as a statechart.
//!
//! An edge's name is the input. There are no outputs, so a step's output is the name of the vertex
//! that it enters, which is what GraphWalker verifies.

use crate::error::refuse;
use crate::expression::Expression;
use crate::statechart::{Action, Arrow, Chart, Entering, Overrun, State, Variable};
use crate::{MAX_STATES, MachineError, OrderedSet, Result};
use rustc_hash::FxHashMap;
use serde::Deserialize;

/// How far a variable may go beyond the largest number that it is set to or compared with.
const COUNTER_MARGIN: i64 = 2;
const MAX_VARIABLES: usize = 200;

#[derive(Deserialize)]
struct File {
    models: Vec<Model>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Model {
    name: Option<String>,
    start_element_id: Option<String>,
    actions: Option<Vec<String>>,
    vertices: Option<Vec<Element>>,
    edges: Option<Vec<Element>>,
}

/// A vertex or an edge.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Element {
    id: Option<String>,
    name: Option<String>,
    shared_state: Option<String>,
    source_vertex_id: Option<String>,
    target_vertex_id: Option<String>,
    guard: Option<String>,
    actions: Option<Vec<String>>,
}

#[derive(Default)]
struct Reader {
    chart: Chart,
    /// Each variable's model, or none if it is global, and its name.
    variables: OrderedSet<(Option<usize>, String)>,
    /// The first guard or action that mentions each variable.
    first_use: Vec<String>,
    shared: FxHashMap<String, usize>,
    start: Option<usize>,
}

pub fn read(source: &str) -> Result<Chart> {
    let file: File = serde_json::from_str(source)
        .map_err(|error| MachineError::new(format!("this isn't a GraphWalker model: {error}")))?;
    let mut reader = Reader::default();
    for (index, model) in file.models.iter().enumerate() {
        reader.model(index, model)?;
    }
    reader.finish()
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

impl Element {
    fn name(&self) -> &str {
        given(&self.name).or(given(&self.id)).unwrap_or("unnamed")
    }
}

impl Reader {
    fn model(&mut self, scope: usize, model: &Model) -> Result<()> {
        let setup =
            self.actions(scope, &model.actions, given(&model.name).unwrap_or("the model"))?;
        self.chart.setup.extend(setup);
        let (vertices, edges) = (model.vertices.iter().flatten(), model.edges.iter().flatten());
        let mut places = FxHashMap::default();
        for vertex in vertices {
            let state = match given(&vertex.shared_state).and_then(|name| self.shared.get(name)) {
                Some(&state) => state,
                None => self.state(vertex.name())?,
            };
            if let Some(shared) = given(&vertex.shared_state) {
                self.shared.insert(shared.to_owned(), state);
            }
            let mut arrival = self.actions(scope, &vertex.actions, vertex.name())?;
            arrival.push(Action::Emit(vertex.name().to_owned()));
            places.insert(given(&vertex.id).unwrap_or_default(), (state, arrival));
        }
        let start = given(&model.start_element_id).filter(|_| self.start.is_none());
        if let Some((state, arrival)) = start.and_then(|id| places.get(id)) {
            self.start = Some(*state);
            self.chart.setup.extend(arrival.iter().cloned());
        }
        for edge in edges.clone() {
            let name = edge.name();
            let place = |id: &str| {
                let missing =
                    format!("the edge `{name}` names the vertex `{id}`, which isn't there");
                places.get(id).ok_or(MachineError::new(missing))
            };
            let Some(target) = given(&edge.target_vertex_id) else {
                refuse!("the edge `{name}` has no target");
            };
            let (to, arrival) = place(target)?;
            let source = given(&edge.source_vertex_id);
            let mut sources = Vec::from_iter(source.map(place).transpose()?.map(|place| place.0));
            let is_start = match start {
                Some(id) => given(&edge.id) == Some(id),
                None => source.is_none(),
            };
            if is_start && self.start.is_none() {
                // The walk has to begin with this edge, so it can't begin at a vertex with others.
                let leaving = edges.clone().filter(|e| given(&e.source_vertex_id) == source);
                let is_shared = self.shared.values().any(|state| sources.contains(state));
                if source.is_none() || is_shared || leaving.count() > 1 {
                    sources.push(self.state("Start")?);
                }
                self.start = sources.last().copied();
            }
            let guard = given(&edge.guard).map(|text| self.guard(scope, text, name)).transpose()?;
            let actions = [self.actions(scope, &edge.actions, name)?, arrival.clone()].concat();
            let label =
                given(&edge.guard).map_or(name.to_owned(), |text| format!("{name} [{text}]"));
            self.chart.arrows.extend(sources.into_iter().map(|from| Arrow {
                from,
                to: *to,
                entering: Entering::Afresh,
                event: name.to_owned(),
                guard: guard.clone(),
                actions: actions.clone(),
                label: label.clone(),
                line: None,
            }));
        }
        if let (Some(id), None) = (start, self.start) {
            refuse!("`startElementId` is `{id}`, but no vertex or edge has that id");
        }
        Ok(())
    }

    /// Vertices may share a name, and states may not.
    fn state(&mut self, name: &str) -> Result<usize> {
        if self.chart.states.len() == MAX_STATES {
            refuse!("a machine can have at most {MAX_STATES} states");
        }
        let is_taken = self.chart.states.iter().any(|state| state.name == name);
        let index = self.chart.states.len();
        let name = if is_taken { format!("{name}.{index}") } else { name.to_owned() };
        self.chart.states.push(State { name, ..State::default() });
        Ok(index)
    }

    fn guard(&mut self, scope: usize, text: &str, owner: &str) -> Result<Expression> {
        let place = format!("the guard `{text}` of `{owner}`");
        Expression::parse(text.trim_end_matches(';'), &mut |name| {
            self.variable(scope, name, &place)
        })
        .map_err(|error| MachineError::new(format!("{place} can't be used: {error}")))
    }

    fn actions(
        &mut self,
        scope: usize,
        scripts: &Option<Vec<String>>,
        owner: &str,
    ) -> Result<Vec<Action>> {
        let statements = scripts.iter().flatten().flat_map(|script| script.split([';', '\n']));
        let action = |text: &str| {
            let place = format!("the action `{text}` of `{owner}`");
            Expression::parse_assignment(text, &mut |name| self.variable(scope, name, &place))
                .map(|(variable, value)| Action::Assign(variable, value))
                .map_err(|error| MachineError::new(format!("{place} can't be used: {error}")))
        };
        statements.map(str::trim).filter(|text| !text.is_empty()).map(action).collect()
    }

    fn variable(&mut self, scope: usize, name: &str, place: &str) -> Result<Expression> {
        let global = name.strip_prefix("global.");
        if global.unwrap_or(name).contains('.') {
            refuse!("`{name}` is a property, and only plain variables are understood");
        }
        let key = (global.is_none().then_some(scope), name.to_owned());
        let (index, is_new) = self.variables.insert_full(key);
        if index == MAX_VARIABLES {
            refuse!("a model can have at most {MAX_VARIABLES} variables");
        }
        if is_new {
            self.first_use.push(place.to_owned());
        }
        Ok(Expression::Variable(index))
    }

    fn finish(mut self) -> Result<Chart> {
        let Some(start) = self.start else {
            refuse!("no model says where to start; give one a `startElementId`");
        };
        let chart = &self.chart;
        let actions = chart.setup.iter().chain(chart.arrows.iter().flat_map(|a| &a.actions));
        let mut is_set = vec![false; self.variables.len()];
        let guards = chart.arrows.iter().filter_map(|arrow| arrow.guard.as_ref());
        let mut relations: Vec<_> = guards.map(|guard| (None, guard.leaves())).collect();
        for action in actions {
            if let Action::Assign(variable, value) = action {
                is_set[*variable] |= !value.leaves().contains(&&Expression::Variable(*variable));
                relations.push((Some(*variable), value.leaves()));
            }
        }
        if let Some(unset) = is_set.iter().position(|is_set| !is_set) {
            let (place, name) = (&self.first_use[unset], &self.variables[unset].1);
            refuse!("{place} can't be used: no action gives `{name}` its first value");
        }
        let largest = largest_numbers(self.variables.len(), &relations);
        let variable = |((scope, name), largest): (&(Option<usize>, String), i64)| {
            let is_ambiguous = self.variables.iter().filter(|other| other.1 == *name).count() > 1;
            let model = scope.filter(|_| is_ambiguous).map(|model| format!("model{}.", model + 1));
            let high = largest.saturating_add(COUNTER_MARGIN);
            let name = model.unwrap_or_default() + name;
            Variable { name, low: -high, high, initial: 0, overrun: Overrun::LeftOut }
        };
        self.chart.variables = self.variables.iter().zip(largest).map(variable).collect();
        for index in 0..self.chart.variables.len() {
            if only_counts_up(&self.chart, index) {
                self.chart.variables[index].overrun = Overrun::Saturates;
            }
        }
        self.chart.start = start;
        Ok(self.chart)
    }
}

/// For each variable, the largest number that it meets in a guard or an assignment, directly or
/// through other variables. Numbers in one expression add up, so that `n < max + 5` can turn false.
fn largest_numbers(variables: usize, relations: &[(Option<usize>, Vec<&Expression>)]) -> Vec<i64> {
    let mut largest = vec![0_i64; variables];
    let mut widened = largest.clone();
    for round in 0..=variables {
        for (assigned, leaves) in relations {
            let (mut members, mut sum) = (Vec::from_iter(*assigned), 0_i64);
            for leaf in leaves {
                match leaf {
                    Expression::Variable(variable) => members.push(*variable),
                    Expression::Number(number) => sum = sum.saturating_add(*number),
                    _ => {}
                }
            }
            for &member in &members {
                let others = members.iter().filter(|&&other| other != member);
                let other = others.map(|&other| largest[other]).max().unwrap_or(0);
                largest[member] = largest[member].max(other).max(sum);
                if round == variables {
                    widened[member] = widened[member].max(other.saturating_add(sum));
                }
            }
        }
    }
    widened
}

/// Whether all high values of a variable behave alike: it is only set to numbers, raised by
/// numbers and compared with numbers.
fn only_counts_up(chart: &Chart, index: usize) -> bool {
    use Expression::{Binary, Not, Number, Variable};
    fn is_plain(guard: &Expression, counter: &Expression) -> bool {
        match guard {
            Not(inner) => is_plain(inner, counter),
            Binary("&&" | "||", left, right) => is_plain(left, counter) && is_plain(right, counter),
            Binary("==" | "!=" | "<" | "<=" | ">" | ">=", left, right)
                if matches!(
                    (&**left, &**right),
                    (Variable(_), Number(_)) | (Number(_), Variable(_))
                ) =>
            {
                true
            }
            _ => guard == counter || !guard.leaves().contains(&counter),
        }
    }
    let counter = Variable(index);
    let is_harmless = |action: &Action| match action {
        Action::Emit(_) | Action::Assign(_, Number(_)) => true,
        Action::Assign(other, value) if *other != index => !value.leaves().contains(&&counter),
        Action::Assign(_, Binary("+", left, right)) => {
            **left == counter && matches!(**right, Number(_))
        }
        Action::Assign(..) => false,
    };
    let mut guards = chart.arrows.iter().filter_map(|arrow| arrow.guard.as_ref());
    let mut actions =
        chart.setup.iter().chain(chart.arrows.iter().flat_map(|arrow| &arrow.actions));
    guards.all(|guard| is_plain(guard, &counter)) && actions.all(is_harmless)
}
