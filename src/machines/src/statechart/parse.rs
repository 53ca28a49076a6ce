//! The text notation for machines and statecharts.

use super::{Action, Arrow, Chart, Entering, Overrun, State, Variable};
use crate::error::refuse;
use crate::expression::Expression;
use crate::symbols::{self, read_list, split, split_arrow, split_once, unquote};
use crate::{ACCEPT, MAX_STATES, MAX_TRANSITIONS, MachineError, Result, SILENT, VERDICTS};
use rustc_hash::FxHashMap;

const MAX_NESTING: usize = 16;
const MAX_VARIABLES: usize = 32;

/// How firmly a line places a state in the block that the line is in. The firmest wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Claim {
    Mentioned,
    Left,
    StartsBlock,
    Declared,
}

#[derive(Default)]
struct Parser {
    chart: Chart,
    claims: Vec<Claim>,
    indices: FxHashMap<String, usize>,
    /// The blocks that are open, with the lines that opened them.
    open: Vec<(usize, usize)>,
    start: Option<usize>,
    line: usize,
}

impl Chart {
    pub fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser::default();
        let (variables, others): (Vec<_>, Vec<_>) = symbols::lines(text)
            .partition(|(_, line)| line.starts_with("var ") && split_arrow(line).is_none());
        for (number, line) in variables {
            parser.variable(&line["var ".len()..]).map_err(|error| error.at(number))?;
        }
        for (number, line) in others {
            parser.line = number;
            parser.statement(&line).map_err(|error| error.at(number))?;
        }
        parser.finish()
    }
}

impl Parser {
    fn statement(&mut self, line: &str) -> Result<()> {
        let (head, tail) = split_once(line, ":").unwrap_or((line, ""));
        if let Some((from, to)) = split_arrow(head) {
            let from = self.state(&unquote(from), Claim::Left)?;
            let (to, entering) =
                [(".history", Entering::History), (".deep-history", Entering::DeepHistory)]
                    .into_iter()
                    .find_map(|(suffix, entering)| Some((to.strip_suffix(suffix)?, entering)))
                    .unwrap_or((to, Entering::Afresh));
            let to = self.state(&unquote(to), Claim::Mentioned)?;
            return self.arrows(from, to, entering, tail);
        }
        if line == "}" {
            return self.open.pop().map(drop).ok_or(MachineError::new("this `}` closes nothing"));
        }
        if let Some(declaration) = line.strip_prefix("state ") {
            return self.declare(declaration);
        }
        if let Some(label) = line.strip_prefix("on ") {
            let state = self.inside("on")?;
            return self.arrows(state, state, Entering::Internal, label);
        }
        if let Some((word @ ("entry" | "exit"), actions)) = split_once(line, "/") {
            let (state, actions) = (self.inside(word)?, self.actions(actions)?);
            let state = &mut self.chart.states[state];
            if word == "entry" { &mut state.entry } else { &mut state.exit }.extend(actions);
            return Ok(());
        }
        self.setting(&head.to_lowercase(), tail)
    }

    fn setting(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "inputs" => self.chart.inputs.extend(read_list(value)),
            "outputs" => self.chart.outputs.extend(read_list(value)),
            "otherwise" => {
                let (verb, output) = split_once(value, "/").unwrap_or((value, SILENT));
                if verb != "stay" {
                    refuse!("write `otherwise: stay` or `otherwise: stay / output`");
                }
                self.chart.otherwise = Some(unquote(output));
            }
            "start" => {
                let block = self.open.last().map(|&(state, _)| state);
                let claim = if block.is_some() { Claim::StartsBlock } else { Claim::Mentioned };
                let state = self.state(&unquote(value), claim)?;
                let slot = block.map_or(&mut self.start, |b| &mut self.chart.states[b].initial);
                if slot.replace(state).is_some() {
                    refuse!("the start has already been given");
                }
            }
            "states" | "final" | "accept" => {
                self.chart.is_acceptor |= name == "accept";
                let claim = if name == "states" { Claim::Declared } else { Claim::Mentioned };
                for state in read_list(value) {
                    let state = self.state(&state, claim)?;
                    self.chart.states[state].is_final |= name == "final";
                    if name == "accept" {
                        self.chart.states[state].output = Some(VERDICTS[ACCEPT].to_owned());
                    }
                }
            }
            _ => refuse!(
                "write a transition as `A -> B : input / output`, or begin the line with `start:`, \
                 `states:`, `inputs:`, `outputs:`, `accept:`, `final:`, `otherwise:`, `state` or `var`"
            ),
        }
        Ok(())
    }

    /// `Name`, `Name / output` or `Name {`.
    fn declare(&mut self, text: &str) -> Result<()> {
        let opens = text.ends_with('{');
        let text = text.trim_end_matches('{');
        if split_once(text, "{").is_some() {
            refuse!("end the line after `{{`, and put `}}` on a line of its own");
        }
        let (name, output) = split_once(text, "/").map_or((text, None), |(n, o)| (n, Some(o)));
        let state = self.state(&unquote(name), Claim::Declared)?;
        if let Some(output) = output {
            self.chart.states[state].output = Some(unquote(output));
        }
        if opens {
            if self.open.len() == MAX_NESTING {
                refuse!("states can be nested at most {MAX_NESTING} deep");
            }
            self.open.push((state, self.line));
        }
        Ok(())
    }

    /// `floor: 0..2 = 0` or `locked = false`.
    fn variable(&mut self, text: &str) -> Result<()> {
        let (head, initial) = split_once(text, "=").map_or((text, None), |(h, i)| (h, Some(i)));
        let truth = initial.and_then(|initial| initial.parse::<bool>().ok()).map(i64::from);
        let (name, range) = split_once(head, ":").unwrap_or((head, truth.map_or("", |_| "0..1")));
        let number = |text: &str| text.trim().parse::<i64>().ok();
        let bounds = range.split_once("..").and_then(|(low, high)| number(low).zip(number(high)));
        let Some((low, high)) = bounds else {
            refuse!("a variable needs bounds: write `var floor: 0..2 = 0` or `var locked = false`");
        };
        let initial = truth.or(initial.map_or(Some(low), number));
        let Some(initial) = initial.filter(|value| (low..=high).contains(value)) else {
            refuse!("`{name}` has to start with a value in {low}..{high}");
        };
        if self.chart.variables.iter().any(|variable| variable.name == name) {
            refuse!("there is already a variable called `{name}`");
        }
        if self.chart.variables.len() == MAX_VARIABLES {
            refuse!("a statechart can have at most {MAX_VARIABLES} variables");
        }
        let name = name.to_owned();
        self.chart.variables.push(Variable { name, low, high, initial, overrun: Overrun::Error });
        Ok(())
    }

    /// `event, event [guard] / action, action`.
    fn arrows(&mut self, from: usize, to: usize, entering: Entering, label: &str) -> Result<()> {
        let (trigger, effects) = split_once(label, "/").unwrap_or((label, ""));
        let (events, guard) = match split_once(trigger, "[") {
            None => (trigger, None),
            Some((events, guard)) => match guard.strip_suffix(']') {
                Some(guard) => (events, Some(Expression::parse(guard, &mut |n| self.resolve(n))?)),
                None => refuse!("the guard has no closing `]`"),
            },
        };
        let (actions, rest) = (self.actions(effects)?, &label[events.len()..]);
        let events = read_list(events);
        if events.is_empty() {
            refuse!("the transition needs an input, as in `A -> B : input / output`");
        }
        for event in events {
            if !self.chart.inputs.is_empty() {
                symbols::index_of(&event, &self.chart.inputs, "input")?;
            }
            if self.chart.arrows.len() == MAX_TRANSITIONS {
                refuse!("a machine can have at most {MAX_TRANSITIONS} transitions");
            }
            let (guard, actions, label) =
                (guard.clone(), actions.clone(), format!("{event}{rest}"));
            let line = Some(self.line);
            self.chart.arrows.push(Arrow {
                from,
                to,
                entering,
                event,
                guard,
                actions,
                label,
                line,
            });
        }
        Ok(())
    }

    fn actions(&self, text: &str) -> Result<Vec<Action>> {
        let action = |text: &str| {
            if ["=", "++", "--"].iter().all(|sign| split_once(text, sign).is_none()) {
                return Ok(Action::Emit(unquote(text)));
            }
            let (variable, value) = Expression::parse_assignment(text, &mut |n| self.resolve(n))?;
            Ok(Action::Assign(variable, value))
        };
        split(text, ";").into_iter().flat_map(|part| split(part, ",")).map(action).collect()
    }

    fn resolve(&self, name: &str) -> Result<Expression> {
        match self.chart.variables.iter().position(|variable| variable.name == name) {
            Some(variable) => Ok(Expression::Variable(variable)),
            None => refuse!("`{name}` isn't declared; add a line such as `var {name}: 0..3 = 0`"),
        }
    }

    fn inside(&self, word: &str) -> Result<usize> {
        match self.open.last() {
            Some(&(state, _)) => Ok(state),
            None => refuse!("`{word}` belongs between `state Name {{` and `}}`"),
        }
    }

    fn state(&mut self, name: &str, claim: Claim) -> Result<usize> {
        if name.trim().is_empty() {
            refuse!("a state's name is missing");
        }
        let parent = self.open.last().map(|&(state, _)| state);
        let Some(&state) = self.indices.get(name) else {
            if self.claims.len() == MAX_STATES {
                refuse!("a machine can have at most {MAX_STATES} states");
            }
            self.indices.insert(name.to_owned(), self.claims.len());
            self.chart.states.push(State { name: name.to_owned(), parent, ..State::default() });
            self.claims.push(claim);
            return Ok(self.claims.len() - 1);
        };
        if claim > self.claims[state] {
            (self.claims[state], self.chart.states[state].parent) = (claim, parent);
        } else if claim == Claim::Declared && self.chart.states[state].parent != parent {
            refuse!("`{name}` is already declared somewhere else; each state needs its own name");
        }
        Ok(state)
    }

    fn finish(mut self) -> Result<Chart> {
        if let Some(&(state, line)) = self.open.last() {
            let name = &self.chart.states[state].name;
            return Err(MachineError::new(format!("`state {name} {{` has no `}}`")).at(line));
        }
        let Some(top) = self.chart.states.iter().position(|state| state.parent.is_none()) else {
            refuse!(
                "the machine has no states yet; write a line such as `Off -> On : press / click`"
            );
        };
        let chart = &mut self.chart;
        chart.start = self.start.unwrap_or(top);
        for index in 0..chart.states.len() {
            if let Some(parent) = chart.states[index].parent {
                chart.states[parent].initial.get_or_insert(index);
            }
        }
        for (index, state) in chart.states.iter().enumerate() {
            if state.initial.is_some_and(|inner| !chart.lineage(inner)[1..].contains(&index)) {
                refuse!("the start of `{}` has to be a state inside it", state.name);
            }
        }
        let has_state_outputs =
            chart.is_acceptor || chart.states.iter().any(|s| s.output.is_some());
        let emits = |actions: &[Action]| actions.iter().any(|a| matches!(a, Action::Emit(_)));
        for arrow in &chart.arrows {
            let target = &chart.states[arrow.to];
            let remembers = matches!(arrow.entering, Entering::History | Entering::DeepHistory);
            let message = if remembers && target.initial.is_none() {
                format!("`{}` has no states inside it, so it has no history", target.name)
            } else if has_state_outputs && emits(&arrow.actions) {
                "in a Moore machine or an acceptor the states give the outputs, not the transitions"
                    .to_owned()
            } else {
                continue;
            };
            return Err(MachineError { line: arrow.line, message });
        }
        for state in &chart.states {
            if has_state_outputs && (emits(&state.entry) || emits(&state.exit)) {
                refuse!(
                    "`{}` has outputs on entry or exit, so no state can have its own",
                    state.name
                );
            }
            if chart.is_acceptor && state.output.as_ref().is_some_and(|o| o != VERDICTS[ACCEPT]) {
                refuse!("`{}` has an output, but an acceptor only accepts or rejects", state.name);
            }
        }
        Ok(self.chart)
    }
}
