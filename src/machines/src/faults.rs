//! Faulty versions of a machine, which of them are equivalent, and which tests find the others.

use crate::error::refuse;
use crate::partition::Refinement;
use crate::suite::Test;
use crate::{Machine, OrderedSet, REFUSAL, Result, Table, Transition, Word};
use rustc_hash::FxHashMap;

/// The most faults of one kind.
pub const MAX_FAULTS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Output,
    Transfer,
    MissingState,
    ExtraState,
}

/// A cell is a state and an input; an answer is a next state and an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// A transition has a wrong output or a wrong target.
    Transition { cell: (usize, usize), answer: (usize, usize) },
    /// A state of a Moore machine has a wrong output.
    StateOutput { state: usize, output: usize },
    /// Whatever should enter `state` enters `instead`.
    MissingState { state: usize, instead: usize },
    /// A transition enters a copy of its target, which answers `input` wrongly.
    ExtraState { cell: (usize, usize), input: usize, answer: (usize, usize) },
}

/// Runs faulty versions of one machine.
pub struct Faults {
    table: Table,
    state_outputs: Vec<usize>,
    access: Vec<Option<Word>>,
    /// For each state, a cell that enters it, nearest to the start.
    entrances: Vec<Option<(usize, usize)>>,
    /// Each state's block of states that outputs can't tell from it.
    blocks: Vec<usize>,
    /// Whether no two reachable states share a block.
    is_reduced: bool,
    see_states: bool,
}

impl FaultKind {
    pub const ALL: [Self; 4] = [Self::Output, Self::Transfer, Self::MissingState, Self::ExtraState];

    pub fn name(self) -> &'static str {
        match self {
            Self::Output => "output",
            Self::Transfer => "transfer",
            Self::MissingState => "missing-state",
            Self::ExtraState => "extra-state",
        }
    }
}

impl Faults {
    pub fn new(machine: &Machine, see_states: bool) -> Result<Self> {
        let table = Table::of(machine, "scoring against faults")?;
        let access = table.access();
        let mut entering: Vec<_> = machine.transitions.iter().collect();
        entering.sort_by_key(|t| access[t.from].as_ref().map_or(usize::MAX, Vec::len));
        let mut entrances = vec![None; table.states];
        for transition in entering {
            entrances[transition.to].get_or_insert((transition.from, transition.input));
        }
        let blocks = Refinement::new(&table, &[]).last().to_vec();
        let reached = || (0..table.states).filter(|&state| access[state].is_some());
        let distinct: OrderedSet<_> = reached().map(|state| blocks[state]).collect();
        let (is_reduced, state_outputs) =
            (distinct.len() == reached().count(), machine.state_outputs.clone());
        Ok(Self { table, state_outputs, access, entrances, blocks, is_reduced, see_states })
    }

    pub fn list(&self, machine: &Machine, kind: FaultKind) -> Result<Vec<Fault>> {
        let (states, is_moore) = (self.table.states, !self.state_outputs.is_empty());
        let outputs = 0..machine.outputs.len();
        let wrong_outputs = |(to, right): (usize, usize)| {
            outputs.clone().filter(move |&other| other != right && !is_moore).map(move |o| (to, o))
        };
        let wrong_targets = |(right, output): (usize, usize)| {
            (0..states)
                .filter(move |&other| other != right)
                .map(move |to| self.entering(to, output))
        };
        let cells = machine.transitions.iter().map(|t| ((t.from, t.input), (t.to, t.output)));
        let faults: Box<dyn Iterator<Item = Fault>> = match kind {
            FaultKind::Output if is_moore => Box::new((0..states).flat_map(|state| {
                let others =
                    outputs.clone().filter(move |&other| other != self.state_outputs[state]);
                others.map(move |output| Fault::StateOutput { state, output })
            })),
            FaultKind::Output => Box::new(cells.flat_map(|(cell, right)| {
                wrong_outputs(right).map(move |answer| Fault::Transition { cell, answer })
            })),
            FaultKind::Transfer => Box::new(cells.flat_map(|(cell, right)| {
                wrong_targets(right).map(move |answer| Fault::Transition { cell, answer })
            })),
            FaultKind::MissingState => {
                Box::new((0..states).filter(|&state| state != self.table.start).flat_map(|state| {
                    let others = (0..states).filter(move |&other| other != state);
                    others.map(move |instead| Fault::MissingState { state, instead })
                }))
            }
            FaultKind::ExtraState => Box::new(cells.flat_map(|(cell, (target, _))| {
                let onward = (0..self.table.inputs).map(move |i| (i, self.table.step(target, i)));
                onward.filter(|(_, right)| right.1 != REFUSAL).flat_map(move |(input, right)| {
                    let wrong = wrong_outputs(right).chain(wrong_targets(right));
                    wrong.map(move |answer| Fault::ExtraState { cell, input, answer })
                })
            })),
        };
        let faults: Vec<_> = faults.take(MAX_FAULTS as usize + 1).collect();
        if faults.len() as u64 > MAX_FAULTS {
            refuse!("the machine has more than {MAX_FAULTS} {} faults", kind.name());
        }
        Ok(faults)
    }

    /// Whether there is a [`Self::witness`], mostly without searching for it. A changed answer that
    /// can be reached is harmless just when it keeps the output and leads to an equivalent state.
    pub fn is_killable(&self, fault: Fault) -> bool {
        let is_reached = |state: usize| self.access[state].is_some();
        let (right, wrong) = match fault {
            _ if !is_reached(fault.origin()) => return false,
            Fault::Transition { cell, answer } => (self.table.step(cell.0, cell.1), answer),
            Fault::ExtraState { cell, input, answer } => {
                (self.table.step(self.table.step(cell.0, cell.1).0, input), answer)
            }
            Fault::MissingState { instead, .. } if self.is_reduced && is_reached(instead) => {
                return true;
            }
            _ => return self.witness(fault).is_some(),
        };
        self.see_states || right.1 != wrong.1 || self.blocks[right.0] != self.blocks[wrong.0]
    }

    /// Inputs that show the fault, or nothing if it is equivalent.
    ///
    /// The two machines run in step until the fault's cell, and always part there into the same
    /// pair of states. So it is enough to search from that pair, and a search that brings them
    /// back into step can stop.
    pub fn witness(&self, fault: Fault) -> Option<Word> {
        let (state, input) = match fault {
            Fault::Transition { cell, .. } | Fault::ExtraState { cell, .. } => cell,
            Fault::StateOutput { state, .. } | Fault::MissingState { state, .. } => {
                self.entrances[state]?
            }
        };
        let access = self.access[state].as_ref()?;
        let mut pairs = OrderedSet::from_iter([(state, state)]);
        let mut reached_by = vec![None];
        for index in 0.. {
            let &(right, faulty) = pairs.get_index(index)?;
            let inputs = if index == 0 { input..input + 1 } else { 0..self.table.inputs };
            for input in inputs {
                let steps = (self.table.step(right, input), self.step(fault, faulty, input));
                if steps.0.1 != steps.1.1
                    || (self.see_states && steps.0.0 != self.shown(fault, steps.1.0))
                {
                    let steps = std::iter::successors(Some((index, input)), |s| reached_by[s.0]);
                    let mut word: Word = steps.map(|(_, input)| input).collect();
                    word.extend(access.iter().rev());
                    word.reverse();
                    return Some(word);
                }
                if steps.0.0 != steps.1.0 && pairs.insert((steps.0.0, steps.1.0)) {
                    reached_by.push(Some((index, input)));
                }
            }
        }
        None
    }

    pub fn test_for(&self, fault: Fault) -> Test {
        let word = self.witness(fault).unwrap_or_default();
        Test { checks_states: self.see_states, ..Test::expecting(&self.table, &word) }
    }

    pub fn kills(&self, test: &Test, fault: Fault) -> bool {
        let mut state = self.table.start;
        let sees_states = self.see_states && test.checks_states;
        test.inputs.iter().enumerate().any(|(step, &input)| {
            let (next, output) = self.step(fault, state, input);
            state = next;
            let is_checked = !test.verdict_only || step + 1 == test.inputs.len();
            (is_checked && output != test.outputs[step])
                || (sees_states && self.shown(fault, next) != test.states[step])
        })
    }

    /// The first test that finds each fault. Only tests that reach a fault are run on it.
    pub fn first_killers(
        &self,
        faults: impl Iterator<Item = Option<Fault>>,
        tests: &[&Test],
    ) -> Vec<Option<usize>> {
        let mut reaching = FxHashMap::<[Option<usize>; 3], Vec<usize>>::default();
        for (index, test) in tests.iter().enumerate() {
            let mut state = self.table.start;
            for (step, &input) in test.inputs.iter().enumerate() {
                // A refused input leaves the machine where it is, so it doesn't come between.
                let is_taken = |&step: &usize| test.outputs[step] != REFUSAL;
                if !is_taken(&step) {
                    continue;
                }
                let following = (step + 1..test.inputs.len()).find(is_taken);
                let (following, next) = (following.map(|s| test.inputs[s]), test.states[step]);
                let (from, input) = (Some(state), Some(input));
                for key in [[Some(next), None, None], [from, input, None], [from, input, following]]
                {
                    let tests = reaching.entry(key).or_default();
                    if tests.last() != Some(&index) {
                        tests.push(index);
                    }
                }
                state = next;
            }
        }
        let first_killer = |fault: Fault| {
            let key = match fault {
                Fault::Transition { cell, .. } => [Some(cell.0), Some(cell.1), None],
                Fault::ExtraState { cell, input, .. } => [Some(cell.0), Some(cell.1), Some(input)],
                _ => [Some(fault.origin()), None, None],
            };
            reaching.get(&key)?.iter().copied().find(|&index| self.kills(tests[index], fault))
        };
        faults.map(|fault| fault.and_then(first_killer)).collect()
    }

    /// The faulty machine in full.
    pub fn apply(&self, machine: &Machine, fault: Fault) -> Machine {
        let mut faulty = machine.clone();
        match fault {
            Fault::StateOutput { state, output } => faulty.state_outputs[state] = output,
            Fault::ExtraState { .. } => {
                let original = self.shown(fault, self.table.states);
                let mut name = machine.states[original].clone();
                while machine.states.contains(&name) {
                    name.push('\'');
                }
                faulty.states.push(name);
                faulty.state_outputs.extend(machine.state_outputs.get(original));
                let leaving = machine.transitions.iter().filter(|t| t.from == original);
                faulty
                    .transitions
                    .extend(leaving.map(|t| Transition { from: self.table.states, ..*t }));
            }
            _ => {}
        }
        for transition in &mut faulty.transitions {
            (transition.to, transition.output) =
                self.step(fault, transition.from, transition.input);
        }
        faulty
    }

    /// One step of the faulty machine. An extra state is numbered after the others.
    fn step(&self, fault: Fault, state: usize, input: usize) -> (usize, usize) {
        let right = self.table.step(self.shown(fault, state), input);
        match fault {
            _ if right.1 == REFUSAL => (state, REFUSAL),
            Fault::Transition { cell, answer } if cell == (state, input) => answer,
            Fault::StateOutput { state, output } if right.0 == state => (state, output),
            Fault::MissingState { state, instead } if right.0 == state => {
                self.entering(instead, right.1)
            }
            Fault::ExtraState { cell, .. } if cell == (state, input) => {
                (self.table.states, right.1)
            }
            Fault::ExtraState { input: wrong, answer, .. }
                if (state, input) == (self.table.states, wrong) =>
            {
                answer
            }
            _ => right,
        }
    }

    /// An extra state passes for the one that it copies.
    fn shown(&self, fault: Fault, state: usize) -> usize {
        match fault {
            Fault::ExtraState { cell, .. } if state == self.table.states => {
                self.table.step(cell.0, cell.1).0
            }
            _ => state,
        }
    }

    /// In a Moore machine the output goes with the target.
    fn entering(&self, state: usize, output: usize) -> (usize, usize) {
        (state, self.state_outputs.get(state).copied().unwrap_or(output))
    }
}

impl Fault {
    /// The state that it is in, or that its transition leaves.
    pub fn origin(self) -> usize {
        match self {
            Self::Transition { cell, .. } | Self::ExtraState { cell, .. } => cell.0,
            Self::StateOutput { state, .. } | Self::MissingState { state, .. } => state,
        }
    }

    /// The index of the transition that it is on.
    pub fn transition(self, machine: &Machine) -> Option<usize> {
        let (Self::Transition { cell, .. } | Self::ExtraState { cell, .. }) = self else {
            return None;
        };
        machine.transitions.iter().position(|t| (t.from, t.input) == cell)
    }

    pub fn describe(self, machine: &Machine) -> String {
        let name = |state: usize| &machine.states[state];
        let at = |cell| machine.transitions.iter().find(|t| (t.from, t.input) == cell);
        let change = |cell, (to, output): (usize, usize)| match at(cell) {
            Some(right) if right.to == to => format!("gives {}", machine.output_name(output)),
            _ => format!("goes to {}", name(to)),
        };
        let transition = |cell| at(cell).map(|t| machine.describe(t)).unwrap_or_default();
        match self {
            Self::Transition { cell, answer } => {
                format!("{} {} instead", transition(cell), change(cell, answer))
            }
            Self::StateOutput { state, output } => {
                format!("{} gives {} instead", name(state), machine.output_name(output))
            }
            Self::MissingState { state, instead } => {
                format!("{} is missing, and {} takes its place", name(state), name(instead))
            }
            Self::ExtraState { cell, input, answer } => {
                let target = at(cell).map_or(0, |t| t.to);
                format!(
                    "{} goes to a copy of {}, in which {} {}",
                    transition(cell),
                    name(target),
                    machine.inputs[input],
                    change((target, input), answer)
                )
            }
        }
    }
}
