//! Turns a statechart into the plain machine of its reachable configurations.

use super::{Action, Arrow, Chart, Entering, Overrun};
use crate::error::refuse;
use crate::{Builder, Kind, MAX_STATES, Machine, MachineError, OrderedSet, Result, SILENT};

/// Joins the outputs of one step into one symbol.
pub const JOIN: &str = "+";

#[derive(Clone, Debug, PartialEq)]
pub struct Flattened {
    pub machine: Machine,
    /// The chart's innermost active state in each state of the machine.
    pub places: Vec<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Configuration {
    place: usize,
    values: Vec<i64>,
    /// Inactive states that will resume somewhere other than their start, and where. Sorted.
    history: Vec<(usize, usize)>,
}

/// A step being taken.
struct Step<'a> {
    chart: &'a Chart,
    now: Configuration,
    outputs: Vec<&'a str>,
    /// A variable that went past its assumed bounds.
    overrun: Option<usize>,
    /// Variables that were held at theirs.
    saturated: Vec<usize>,
}

impl Chart {
    pub fn flatten(&self) -> Result<Flattened> {
        let (mut builder, mut configurations) = (self.builder()?, self.first_configurations()?);
        let mut leaving = vec![Vec::new(); self.states.len()];
        for (index, arrow) in self.arrows.iter().enumerate() {
            leaving[arrow.from].push(index);
        }
        let mut fired = vec![false; self.arrows.len()];
        let (mut overruns, mut moves) = (OrderedSet::default(), Vec::new());
        for from in 0.. {
            let Some(now) = configurations.get_index(from).cloned() else { break };
            if configurations.len() > MAX_STATES {
                refuse!(
                    "flattening gives more than {MAX_STATES} states; use fewer variables or \
                     narrower ranges"
                );
            }
            let mut taken_inside: Vec<&str> = Vec::new();
            for state in self.lineage(now.place) {
                let inner = taken_inside.len();
                for &index in &leaving[state] {
                    let arrow = &self.arrows[index];
                    let place = |error| MachineError { line: arrow.line, ..error };
                    if taken_inside[..inner].contains(&arrow.event.as_str()) {
                        continue;
                    }
                    let Some(step) = Step::take(self, &now, arrow).map_err(place)? else {
                        continue;
                    };
                    taken_inside.push(&arrow.event);
                    fired[index] = true;
                    if let Some(variable) = step.overrun {
                        overruns.insert(variable);
                        continue;
                    }
                    overruns.extend(step.saturated);
                    let output = step.outputs.join(JOIN);
                    moves.push((
                        from,
                        &arrow.event,
                        output,
                        configurations.insert_full(step.now).0,
                    ));
                }
            }
        }
        for (index, configuration) in configurations.iter().enumerate() {
            let name = self.name(configuration);
            if builder.state(&name)? != index {
                refuse!("two states are both called `{name}`");
            }
            let around = self.lineage(configuration.place);
            if let Some(output) = around.iter().find_map(|&s| self.states[s].output.as_ref()) {
                builder.state_output(index, output)?;
            }
        }
        for (from, event, output, to) in moves {
            builder.transition(from, event, &output, to)?;
        }
        let mut machine = builder.finish(if self.is_flat() { self.start } else { 0 })?;
        let places: Vec<_> = configurations.iter().map(|now| now.place).collect();
        let entered: OrderedSet<_> = places.iter().flat_map(|&place| self.lineage(place)).collect();
        machine.finals = (0..places.len()).filter(|&s| self.states[places[s]].is_final).collect();
        let never_entered = (0..self.states.len()).filter(|state| !entered.contains(state));
        machine.never_entered = never_entered.map(|s| self.states[s].name.clone()).collect();
        for variable in overruns.iter().map(|&variable| &self.variables[variable]) {
            let (name, low, high) = (&variable.name, variable.low, variable.high);
            let assumption = match variable.overrun {
                Overrun::Saturates => format!("{high} stands for {high} or more"),
                _ => {
                    format!("it is kept within {low}..{high} by leaving out what takes it further")
                }
            };
            machine.notes.push(format!("`{name}` has no limit in the model, so {assumption}."));
        }
        for (arrow, _) in self.arrows.iter().zip(fired).filter(|(_, fired)| !fired) {
            let from = &self.states[arrow.from].name;
            machine.notes.push(format!("`{}` can never be taken from `{from}`.", arrow.label));
        }
        if let Some(output) = &self.otherwise {
            machine = machine.completed(output);
        }
        Ok(Flattened { machine, places })
    }

    fn builder(&self) -> Result<Builder> {
        let is_moore = self.states.iter().any(|state| state.output.is_some());
        let other = if is_moore { Kind::Moore } else { Kind::Mealy };
        let mut builder = Builder::new(if self.is_acceptor { Kind::Acceptor } else { other });
        for input in self.inputs.iter().chain(self.arrows.iter().map(|arrow| &arrow.event)) {
            builder.input(input)?;
        }
        for output in self.outputs.iter().filter(|_| !self.is_acceptor) {
            builder.output(output)?;
        }
        Ok(builder)
    }

    /// A plain machine keeps even its unreachable states, so that they can be seen and mended.
    fn first_configurations(&self) -> Result<OrderedSet<Configuration>> {
        let values: Vec<_> = self.variables.iter().map(|variable| variable.initial).collect();
        let at = |place| Configuration { place, values: values.clone(), history: Vec::new() };
        if self.is_flat() {
            return Ok((0..self.states.len()).map(at).collect());
        }
        let mut step = Step::new(self, at(self.start));
        step.perform(&self.setup)?;
        step.enter(self.start, &[])?;
        Ok(OrderedSet::from_iter([step.now]))
    }

    /// Such as `Halted(floor=1,Running=Moving)`.
    fn name(&self, configuration: &Configuration) -> String {
        let name = |state: usize| &self.states[state].name;
        let values = self.variables.iter().zip(&configuration.values);
        let values = values.map(|(variable, value)| format!("{}={value}", variable.name));
        let history =
            configuration.history.iter().map(|&(s, last)| format!("{}={}", name(s), name(last)));
        match values.chain(history).collect::<Vec<_>>().join(",") {
            details if details.is_empty() => name(configuration.place).clone(),
            details => format!("{}({details})", name(configuration.place)),
        }
    }

    /// The innermost state that entering `state` leads to.
    fn innermost(&self, state: usize) -> usize {
        let inward = std::iter::successors(Some(state), |&state| self.states[state].initial);
        inward.last().unwrap_or(state)
    }

    /// The state just inside `outer` that holds `place`.
    fn child_holding(&self, outer: usize, place: usize) -> usize {
        let is_child = |state: &usize| self.states[*state].parent == Some(outer);
        self.lineage(place).into_iter().find(is_child).unwrap_or(place)
    }
}

impl<'a> Step<'a> {
    fn new(chart: &'a Chart, now: Configuration) -> Self {
        Self { chart, now, outputs: Vec::new(), overrun: None, saturated: Vec::new() }
    }

    /// Exit actions from the inside out, the arrow's own, then entry actions from the outside in.
    /// Nothing if the guard is false.
    fn take(chart: &'a Chart, now: &Configuration, arrow: &'a Arrow) -> Result<Option<Self>> {
        if let Some(guard) = &arrow.guard
            && computed(guard.evaluate(&now.values))? == 0
        {
            return Ok(None);
        }
        let mut step = Self::new(chart, now.clone());
        if arrow.entering == Entering::Internal {
            step.perform(&arrow.actions)?;
            return Ok(Some(step));
        }
        let around_target = chart.lineage(arrow.to);
        let mut staying = chart.lineage(arrow.from).split_off(1);
        staying.retain(|state| around_target[1..].contains(state));
        for state in chart.lineage(now.place).into_iter().filter(|s| !staying.contains(s)) {
            step.perform(&chart.states[state].exit)?;
            step.remember(state);
        }
        step.perform(&arrow.actions)?;
        let remembered = step.now.history.iter().find(|(state, _)| *state == arrow.to);
        let target = match (arrow.entering, remembered) {
            (Entering::History, Some(&(_, last))) => chart.child_holding(arrow.to, last),
            (Entering::DeepHistory, Some(&(_, last))) => last,
            _ => arrow.to,
        };
        step.enter(target, &staying)?;
        Ok(Some(step))
    }

    /// Notes where `state` was left, if an arrow asks for that and it will make a difference.
    fn remember(&mut self, state: usize) {
        let chart = self.chart;
        let asked = |entering| chart.arrows.iter().any(|a| a.to == state && a.entering == entering);
        let last = match chart.states[state].initial {
            Some(_) if asked(Entering::DeepHistory) => self.now.place,
            Some(_) if asked(Entering::History) => chart.child_holding(state, self.now.place),
            _ => return,
        };
        let usual = chart.innermost(state);
        if chart.innermost(last) != usual
            || chart.innermost(chart.child_holding(state, last)) != usual
        {
            self.now.history.push((state, last));
            self.now.history.sort_unstable();
        }
    }

    fn enter(&mut self, target: usize, already_in: &[usize]) -> Result<()> {
        let chart = self.chart;
        self.now.place = chart.innermost(target);
        for state in chart.lineage(self.now.place).into_iter().rev() {
            if !already_in.contains(&state) {
                self.now.history.retain(|(owner, _)| *owner != state);
                self.perform(&chart.states[state].entry)?;
            }
        }
        Ok(())
    }

    fn perform(&mut self, actions: &'a [Action]) -> Result<()> {
        for action in actions {
            match action {
                Action::Emit(output) if output == SILENT => {}
                Action::Emit(output) => self.outputs.push(output),
                Action::Assign(index, value) => {
                    let mut value = computed(value.evaluate(&self.now.values))?;
                    let variable = &self.chart.variables[*index];
                    let (name, low, high) = (&variable.name, variable.low, variable.high);
                    if value > high && variable.overrun == Overrun::Saturates {
                        value = high;
                        self.saturated.push(*index);
                    } else if !(low..=high).contains(&value) {
                        if variable.overrun == Overrun::Error {
                            refuse!(
                                "`{name}` can become {value}, outside {low}..{high}; add a guard \
                                 or widen its range"
                            );
                        }
                        self.overrun = Some(*index);
                    }
                    self.now.values[*index] = value;
                }
            }
        }
        Ok(())
    }
}

fn computed(value: Option<i64>) -> Result<i64> {
    value.ok_or(MachineError::new("a guard or action overflows, or takes a remainder by zero"))
}
