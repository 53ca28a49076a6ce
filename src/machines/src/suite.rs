//! Tests, and whether their expectations are right.

use crate::symbols;
use crate::{Kind, Machine, REFUSAL, REFUSED, Table, Word};
use edgebook_meaning::counted;
use rustc_hash::FxHashMap;

/// A test whose expectations agree with the machine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Test {
    pub inputs: Word,
    pub outputs: Vec<usize>,
    /// The state after each input.
    pub states: Vec<usize>,
    /// Whether only the last output is checked, as an acceptor's verdict is.
    pub verdict_only: bool,
    /// Whether it also says which states it expects.
    pub checks_states: bool,
}

/// A test as it was written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    /// Empty if it doesn't say. It may begin with the start state.
    pub states: Vec<String>,
}

/// Why a written test earns nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub part: Part,
    /// Whether it can be seen without running the machine.
    pub is_form: bool,
    /// Gives no part of the answer away.
    pub message: String,
    /// Where it first goes wrong, and what the machine does there.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Inputs,
    Outputs,
    States,
}

impl Test {
    pub fn expecting(table: &Table, word: &[usize]) -> Self {
        let (states, outputs) = table.run(table.start, word).unzip();
        Self { inputs: word.to_vec(), outputs, states, ..Self::default() }
    }

    /// The test that takes these transitions.
    pub fn along(machine: &Machine, walk: &[usize]) -> Self {
        let mut test = Self::default();
        for transition in walk.iter().map(|&index| machine.transitions[index]) {
            test.push(transition.input, transition.output, transition.to);
        }
        test
    }

    pub fn push(&mut self, input: usize, output: usize, state: usize) {
        self.inputs.push(input);
        self.outputs.push(output);
        self.states.push(state);
    }

    pub fn extend(&mut self, more: Self) {
        self.inputs.extend(more.inputs);
        self.outputs.extend(more.outputs);
        self.states.extend(more.states);
    }

    /// The state in which the input at `step` is applied.
    pub fn before(&self, machine: &Machine, step: usize) -> usize {
        step.checked_sub(1).map_or(machine.start, |earlier| self.states[earlier])
    }

    /// Its inputs, outputs and states, as [`Written::read`] reads them.
    pub fn spell(&self, machine: &Machine) -> [String; 3] {
        let states = symbols::write(self.states.iter().map(|&s| machine.states[s].as_str()));
        [machine.spell(&self.inputs), machine.spell_outputs(&self.outputs), states]
    }
}

impl Written {
    pub fn read(machine: &Machine, inputs: &str, outputs: &str, states: &str) -> Self {
        let known: Vec<_> = machine.outputs.iter().map(String::as_str).chain([REFUSED]).collect();
        Self {
            inputs: symbols::read(inputs, &machine.inputs),
            outputs: symbols::read(outputs, &known),
            states: symbols::read(states, &machine.states),
        }
    }
}

/// Judges each test. Tests with the same inputs and different expectations all earn nothing.
pub fn judge(machine: &Machine, suite: &[Written]) -> Vec<Result<Test, Mistake>> {
    let cells = machine.cells();
    let mut verdicts: Vec<_> = suite.iter().map(|test| judge_one(machine, &cells, test)).collect();
    let mut disputed = FxHashMap::default();
    for (index, (test, verdict)) in suite.iter().zip(&verdicts).enumerate() {
        if verdict.as_ref().is_err_and(|mistake| !mistake.is_form) {
            disputed.entry(&test.inputs).or_insert(index + 1);
        }
    }
    for (test, verdict) in suite.iter().zip(&mut verdicts) {
        if let Some(other) = disputed.get(&test.inputs).filter(|_| verdict.is_ok()) {
            let message = format!("Test {other} expects something else from the same inputs.");
            *verdict = Err(Mistake { is_form: false, ..Mistake::of_form(Part::Outputs, message) });
        }
    }
    verdicts
}

fn judge_one(machine: &Machine, cells: &[Vec<usize>], written: &Written) -> Result<Test, Mistake> {
    let index = |name: &String| symbols::index_of(name, &machine.inputs, "input");
    let inputs: Word = (written.inputs.iter().map(index).collect::<Result<_, _>>())
        .map_err(|error| Mistake::of_form(Part::Inputs, format!("T{}.", &error.message[1..])))?;
    let length = inputs.len();
    let verdict_only = machine.kind == Kind::Acceptor && written.outputs.len() == 1;
    let with_start = written.states.len() == length + 1;
    let unequal = |part, count: usize, noun: &str| {
        let (inputs, given) = (counted(length, "inputs"), counted(count, noun));
        Err(Mistake::of_form(part, format!("{inputs} but {given}: give one for each input.")))
    };
    if length == 0 {
        return Err(Mistake::of_form(Part::Inputs, "Give at least one input.".into()));
    } else if written.outputs.is_empty() {
        return Err(Mistake::of_form(Part::Outputs, "Say which outputs you expect.".into()));
    } else if written.outputs.len() != length && !verdict_only {
        return unequal(Part::Outputs, written.outputs.len(), "outputs");
    } else if ![0, length].contains(&written.states.len()) && !with_start {
        return unequal(Part::States, written.states.len(), "states");
    }
    let checks_states = !written.states.is_empty();
    let mut test = Test { verdict_only, checks_states, ..Test::default() };
    let states = &written.states[usize::from(with_start)..];
    if with_start && !is_named(machine, machine.start, &written.states[0]) {
        let detail = format!("The machine starts in {}.", machine.states[machine.start]);
        return Err(Mistake::wrong(Part::States, detail));
    }
    for (step, &input) in inputs.iter().enumerate() {
        let here = test.before(machine, step);
        let expected = match verdict_only {
            true => written.outputs.first().filter(|_| step + 1 == length),
            false => written.outputs.get(step),
        };
        let fits = |output: usize| expected.is_none_or(|name| machine.output_name(output) == name);
        let options = cells[here * machine.inputs.len() + input].iter();
        let options = options.map(|&index| machine.transitions[index]).map(|t| (t.to, t.output));
        let (next, output) =
            options.min_by_key(|option| !fits(option.1)).unwrap_or((here, REFUSAL));
        let place =
            || format!("Step {}: in {}, {}", step + 1, machine.states[here], machine.inputs[input]);
        if !fits(output) {
            let detail = format!("{} gives {}.", place(), machine.output_name(output));
            return Err(Mistake::wrong(Part::Outputs, detail));
        }
        if states.get(step).is_some_and(|name| !is_named(machine, next, name)) {
            let detail = format!("{} leads to {}.", place(), machine.states[next]);
            return Err(Mistake::wrong(Part::States, detail));
        }
        test.push(input, output, next);
    }
    Ok(test)
}

/// A flattened state such as `Idle(floor=1)` may be called `Idle`.
fn is_named(machine: &Machine, state: usize, name: &str) -> bool {
    let rest = machine.states[state].strip_prefix(name);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('('))
}

impl Mistake {
    fn of_form(part: Part, message: String) -> Self {
        Self { part, is_form: true, detail: message.clone(), message }
    }

    fn wrong(part: Part, detail: String) -> Self {
        let noun = if part == Part::States { "states" } else { "outputs" };
        Self { part, is_form: false, message: format!("The machine gives other {noun}."), detail }
    }
}
