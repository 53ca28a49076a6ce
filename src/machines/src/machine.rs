//! A state machine as it was drawn, defects included.

use crate::error::refuse;
use crate::{Result, symbols};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub const MAX_STATES: usize = 1_000;
pub const MAX_INPUTS: usize = 200;
pub const MAX_TRANSITIONS: usize = 50_000;

/// The output of a transition that says nothing.
pub const SILENT: &str = "-";
/// What a test expects from an input that has no transition. The state doesn't change.
pub const REFUSED: &str = "refused";
/// Stands for [`REFUSED`] among indices of outputs.
pub const REFUSAL: usize = usize::MAX;
/// An acceptor's outputs. The second has the index [`ACCEPT`].
pub const VERDICTS: [&str; 2] = ["reject", "accept"];
pub const ACCEPT: usize = 1;

/// A sequence of inputs, as indices.
pub type Word = Vec<usize>;

/// States, inputs and outputs are indices into their lists of names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Machine {
    pub kind: Kind,
    pub states: Vec<String>,
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub start: usize,
    /// In a Moore machine or an acceptor, each carries the output of the state that it enters.
    pub transitions: Vec<Transition>,
    /// Each state's own output. Empty for a Mealy machine.
    pub state_outputs: Vec<usize>,
    /// States that are meant to be ends, so that being dead is no defect in them.
    pub finals: Vec<usize>,
    /// Whether the tester picks among transitions with one name, as GraphWalker does.
    pub tester_chooses: bool,
    /// States of a statechart that flattening never reached.
    pub never_entered: Vec<String>,
    /// What was assumed while reading it.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Mealy,
    Moore,
    Acceptor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    pub from: usize,
    pub input: usize,
    pub output: usize,
    pub to: usize,
}

impl Machine {
    pub fn state_named(&self, name: &str) -> Option<usize> {
        self.states.iter().position(|state| state == name)
    }

    pub fn input_named(&self, name: &str) -> Option<usize> {
        self.inputs.iter().position(|input| input == name)
    }

    pub fn output_name(&self, output: usize) -> &str {
        self.outputs.get(output).map_or(REFUSED, String::as_str)
    }

    pub fn accepts_in(&self, state: usize) -> bool {
        self.kind == Kind::Acceptor && self.state_outputs[state] == ACCEPT
    }

    /// Inputs as a learner would type them, and `ε` for none.
    pub fn spell(&self, word: &[usize]) -> String {
        symbols::write(word.iter().map(|&input| self.inputs[input].as_str()))
    }

    pub fn spell_outputs(&self, outputs: &[usize]) -> String {
        symbols::write(outputs.iter().map(|&output| self.output_name(output)))
    }

    /// Such as `{q1, q2}`.
    pub fn spell_states(&self, states: &[usize]) -> String {
        let names: Vec<_> = states.iter().map(|&state| self.states[state].as_str()).collect();
        format!("{{{}}}", names.join(", "))
    }

    /// Such as `q1 –b→ q4`.
    pub fn describe(&self, transition: &Transition) -> String {
        let (from, to) = (&self.states[transition.from], &self.states[transition.to]);
        format!("{from} –{}→ {to}", self.inputs[transition.input])
    }

    /// The transitions of each cell of the state table, at `state * inputs + input`.
    pub fn cells(&self) -> Vec<Vec<usize>> {
        let mut cells = vec![Vec::new(); self.states.len() * self.inputs.len()];
        for (index, transition) in self.transitions.iter().enumerate() {
            cells[transition.from * self.inputs.len() + transition.input].push(index);
        }
        cells
    }

    /// The machine with every empty cell filled by a transition that stays put. A Mealy machine
    /// gives `output` there.
    pub fn completed(&self, output: &str) -> Self {
        let mut machine = self.clone();
        let known = self.outputs.iter().position(|name| name == output);
        for (cell, _) in self.cells().iter().enumerate().filter(|(_, cell)| cell.is_empty()) {
            let (from, input) = (cell / self.inputs.len(), cell % self.inputs.len());
            let own = self.state_outputs.get(from).copied();
            let index = own.or(known).unwrap_or(self.outputs.len());
            if index == machine.outputs.len() {
                machine.outputs.push(output.to_owned());
            }
            machine.transitions.push(Transition { from, input, output: index, to: from });
        }
        machine
    }
}

pub(crate) type OrderedSet<T> = IndexSet<T, FxBuildHasher>;

/// Collects names and transitions in the order that they are met, and enforces the limits.
#[derive(Default)]
pub struct Builder {
    kind: Kind,
    states: OrderedSet<String>,
    inputs: OrderedSet<String>,
    outputs: OrderedSet<String>,
    transitions: OrderedSet<Transition>,
    state_outputs: Vec<Option<usize>>,
}

impl Builder {
    pub fn new(kind: Kind) -> Self {
        let verdicts = VERDICTS.iter().filter(|_| kind == Kind::Acceptor);
        Self { kind, outputs: verdicts.map(|&name| name.to_owned()).collect(), ..Self::default() }
    }

    pub fn state(&mut self, name: &str) -> Result<usize> {
        let state = intern(&mut self.states, name, MAX_STATES, "states")?;
        self.state_outputs.resize(self.states.len(), None);
        Ok(state)
    }

    pub fn input(&mut self, name: &str) -> Result<usize> {
        intern(&mut self.inputs, name, MAX_INPUTS, "inputs")
    }

    pub fn output(&mut self, name: &str) -> Result<usize> {
        let name = if name.trim().is_empty() { SILENT } else { name };
        intern(&mut self.outputs, name, MAX_TRANSITIONS, "outputs")
    }

    pub fn state_output(&mut self, state: usize, name: &str) -> Result<()> {
        self.state_outputs[state] = Some(self.output(name)?);
        Ok(())
    }

    /// Only a Mealy machine uses `output`. A transition that is given twice counts once.
    pub fn transition(&mut self, from: usize, input: &str, output: &str, to: usize) -> Result<()> {
        let input = self.input(input)?;
        let output = if self.kind == Kind::Mealy { self.output(output)? } else { 0 };
        self.transitions.insert(Transition { from, input, output, to });
        if self.transitions.len() > MAX_TRANSITIONS {
            refuse!("a machine can have at most {MAX_TRANSITIONS} transitions");
        }
        Ok(())
    }

    pub fn finish(mut self, start: usize) -> Result<Machine> {
        if self.states.is_empty() {
            refuse!("the machine has no states yet");
        }
        let mut transitions: Vec<_> = std::mem::take(&mut self.transitions).into_iter().collect();
        let mut state_outputs = Vec::new();
        if self.kind != Kind::Mealy {
            let default = if self.kind == Kind::Moore { SILENT } else { VERDICTS[0] };
            for output in std::mem::take(&mut self.state_outputs) {
                state_outputs.push(output.map_or_else(|| self.output(default), Ok)?);
            }
            for transition in &mut transitions {
                transition.output = state_outputs[transition.to];
            }
        }
        Ok(Machine {
            kind: self.kind,
            states: self.states.into_iter().collect(),
            inputs: self.inputs.into_iter().collect(),
            outputs: self.outputs.into_iter().collect(),
            start,
            transitions,
            state_outputs,
            ..Machine::default()
        })
    }
}

fn intern(names: &mut OrderedSet<String>, name: &str, limit: usize, noun: &str) -> Result<usize> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() {
        refuse!("one of the {noun} has no name");
    }
    let (index, _) = names.insert_full(name);
    if index >= limit {
        refuse!("a machine can have at most {limit} {noun}");
    }
    Ok(index)
}
