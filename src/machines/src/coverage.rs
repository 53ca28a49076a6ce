//! What a criterion demands of a suite, and which demands each test meets.

use crate::error::refuse;
use crate::faults::{Fault, FaultKind, Faults};
use crate::graph::Paths;
use crate::suite::Test;
use crate::{Graph, Machine, OrderedSet, REFUSAL, Result, Transition};

/// The most sequences of transitions that n-switch coverage lists.
const MAX_SWITCH_SEQUENCES: usize = 200_000;
const MAX_SWITCH: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    States,
    /// Every sequence of n + 1 transitions.
    Switch(usize),
    Invalid,
    RoundTrips,
    Faults(FaultKind),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Obligation {
    State(usize),
    /// Transitions, one after another.
    Path(Vec<usize>),
    /// A state and an input that it has no transition on.
    EmptyCell(usize, usize),
    Fault(Fault),
}

/// One criterion applied to one machine.
pub struct Obligations {
    pub criterion: Criterion,
    pub all: OrderedSet<Obligation>,
    /// Whether any test can meet each. A fault that none can find is equivalent.
    pub feasible: Vec<bool>,
    transitions: OrderedSet<Transition>,
    onward: Paths,
    homeward: Paths,
    faults: Option<Faults>,
}

impl Criterion {
    pub const TRANSITIONS: Self = Self::Switch(0);
    pub const USUAL: [Self; 9] = [
        Self::States,
        Self::TRANSITIONS,
        Self::Switch(1),
        Self::Invalid,
        Self::RoundTrips,
        Self::Faults(FaultKind::Output),
        Self::Faults(FaultKind::Transfer),
        Self::Faults(FaultKind::MissingState),
        Self::Faults(FaultKind::ExtraState),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let switch = name.strip_suffix("-switch").and_then(|n| n.parse().ok());
        let usual = Self::USUAL.into_iter().find(|criterion| criterion.name() == name);
        usual.or(switch.filter(|&n| n <= MAX_SWITCH).map(Self::Switch))
    }

    pub fn name(self) -> String {
        match self {
            Self::States => "states".into(),
            Self::Switch(0) => "transitions".into(),
            Self::Switch(n) => format!("{n}-switch"),
            Self::Invalid => "invalid".into(),
            Self::RoundTrips => "round-trips".into(),
            Self::Faults(kind) => format!("{}-faults", kind.name()),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::States => "States".into(),
            Self::Switch(0) => "Transitions".into(),
            Self::Switch(1) => "Transition pairs (1-switch)".into(),
            Self::Switch(n) => format!("Runs of {} transitions ({n}-switch)", n + 1),
            Self::Invalid => "Invalid transitions".into(),
            Self::RoundTrips => "Round trips".into(),
            Self::Faults(kind) => {
                let (first, rest) = kind.name().split_at(1);
                format!("{}{rest} faults", first.to_uppercase())
            }
        }
    }

    /// What it asks for, as a sentence.
    pub fn demand(self) -> String {
        match self {
            Self::States => "Every state has to be visited.".into(),
            Self::Switch(0) => "Every transition has to be taken.".into(),
            Self::Switch(n) => format!("Every run of {} transitions has to be taken.", n + 1),
            Self::Invalid => "Every input has to be tried in each state that refuses it.".into(),
            Self::RoundTrips => {
                "Every transition has to be taken by a test that then returns to the start.".into()
            }
            Self::Faults(_) => "Every such fault has to change what some test sees.".into(),
        }
    }

    /// Whether it is about where tests go, and not about what they find.
    pub fn is_path(self) -> bool {
        !matches!(self, Self::Faults(_))
    }
}

impl Obligations {
    pub fn of(machine: &Machine, criterion: Criterion) -> Result<Self> {
        Self::observing(machine, criterion, false)
    }

    /// With `see_states`, the implementation shows its state, so a test that says which states it
    /// expects finds a wrong one at once.
    pub fn observing(machine: &Machine, criterion: Criterion, see_states: bool) -> Result<Self> {
        let graph = Graph::of(machine);
        let onward = graph.paths_from(&[machine.start]);
        let homeward = graph.reversed().paths_from(&[machine.start]);
        let mut faults = None;
        let all: OrderedSet<_> = match criterion {
            Criterion::States => (0..machine.states.len()).map(Obligation::State).collect(),
            Criterion::Switch(n) => runs(&graph, n)?.into_iter().map(Obligation::Path).collect(),
            Criterion::RoundTrips => runs(&graph, 0)?.into_iter().map(Obligation::Path).collect(),
            Criterion::Invalid => {
                let (cells, inputs) = (machine.cells(), machine.inputs.len());
                let empty = (0..cells.len()).filter(|&cell| cells[cell].is_empty());
                empty.map(|cell| Obligation::EmptyCell(cell / inputs, cell % inputs)).collect()
            }
            Criterion::Faults(kind) => {
                let faults = faults.insert(Faults::new(machine, see_states)?);
                faults.list(machine, kind)?.into_iter().map(Obligation::Fault).collect()
            }
        };
        let is_feasible = |obligation: &Obligation| match (obligation, &faults) {
            (Obligation::Fault(fault), Some(faults)) => faults.is_killable(*fault),
            (Obligation::Path(path), _) if criterion == Criterion::RoundTrips => {
                let (from, to) = graph.edges[path[0]];
                onward.reaches(from) && homeward.reaches(to)
            }
            // A test has at least one input, so even the start needs a transition to be visited.
            (Obligation::State(_), _) if graph.leaving[machine.start].is_empty() => false,
            _ => onward.reaches(obligation.origin(machine)),
        };
        let feasible = all.iter().map(is_feasible).collect();
        let transitions = machine.transitions.iter().copied().collect();
        Ok(Self { criterion, all, feasible, transitions, onward, homeward, faults })
    }

    /// For each obligation, the first test that meets it.
    pub fn first_met_by(&self, machine: &Machine, tests: &[&Test]) -> Vec<Option<usize>> {
        if let Some(faults) = &self.faults {
            let listed = self.all.iter().zip(&self.feasible).map(|pair| match pair {
                (Obligation::Fault(fault), true) => Some(*fault),
                _ => None,
            });
            return faults.first_killers(listed, tests);
        }
        let mut first = vec![None; self.all.len()];
        for (index, test) in tests.iter().enumerate() {
            for met in self.met_from(machine, test, 0) {
                first[met] = first[met].or(self.feasible[met].then_some(index));
            }
        }
        first
    }

    /// The obligations of a path criterion that a test meets from one of its steps on.
    pub(crate) fn met_from(&self, machine: &Machine, test: &Test, first: usize) -> Vec<usize> {
        let steps = first..test.inputs.len();
        let taken = |step: usize| {
            let (from, input) = (test.before(machine, step), test.inputs[step]);
            let (output, to) = (test.outputs[step], test.states[step]);
            self.transitions.get_index_of(&Transition { from, input, output, to })
        };
        let met: Vec<_> = match self.criterion {
            Criterion::States => {
                let visited = test.states[first..].iter().chain([&machine.start]);
                visited.map(|&state| Obligation::State(state)).collect()
            }
            Criterion::Switch(n) => {
                let taken: Vec<_> = steps.map(taken).collect();
                let runs = taken.windows(n + 1).filter_map(|run| run.iter().copied().collect());
                runs.map(Obligation::Path).collect()
            }
            Criterion::RoundTrips => {
                let home = test.states.iter().rposition(|&state| state == machine.start);
                let before_home = steps.filter(|&step| Some(step) <= home).filter_map(taken);
                before_home.map(|transition| Obligation::Path(vec![transition])).collect()
            }
            Criterion::Invalid => (steps.filter(|&step| test.outputs[step] == REFUSAL))
                .map(|step| Obligation::EmptyCell(test.states[step], test.inputs[step]))
                .collect(),
            Criterion::Faults(_) => Vec::new(),
        };
        met.iter().filter_map(|obligation| self.all.get_index_of(obligation)).collect()
    }

    /// A short test that meets a feasible obligation.
    pub fn witness(&self, machine: &Machine, index: usize) -> Test {
        let obligation = &self.all[index];
        if let (Obligation::Fault(fault), Some(faults)) = (obligation, &self.faults) {
            return faults.test_for(*fault);
        }
        let mut walk = self.onward.to(obligation.origin(machine));
        walk.extend(obligation.transitions());
        if let (Criterion::RoundTrips, Some(&last)) = (self.criterion, walk.last()) {
            walk.extend(self.homeward.back_from(machine.transitions[last].to));
        }
        if walk.is_empty() && self.criterion == Criterion::States {
            walk.extend(machine.transitions.iter().position(|t| t.from == machine.start));
        }
        let mut test = Test::along(machine, &walk);
        if let Obligation::EmptyCell(state, input) = *obligation {
            test.push(input, REFUSAL, state);
        }
        test
    }
}

impl Obligation {
    /// The state in which it begins.
    pub fn origin(&self, machine: &Machine) -> usize {
        match self {
            Self::State(state) | Self::EmptyCell(state, _) => *state,
            Self::Path(path) => machine.transitions[path[0]].from,
            Self::Fault(fault) => fault.origin(),
        }
    }

    pub fn transitions(&self) -> &[usize] {
        if let Self::Path(path) = self { path } else { &[] }
    }

    pub fn describe(&self, machine: &Machine) -> String {
        match self {
            Self::State(state) => machine.states[*state].clone(),
            Self::EmptyCell(state, input) => {
                format!("{} in {}", machine.inputs[*input], machine.states[*state])
            }
            Self::Path(path) => path
                .iter()
                .map(|&index| machine.transitions[index])
                .fold(machine.states[self.origin(machine)].clone(), |text, t| {
                    format!("{text} –{}→ {}", machine.inputs[t.input], machine.states[t.to])
                }),
            Self::Fault(fault) => fault.describe(machine),
        }
    }
}

/// Every sequence of n + 1 edges.
fn runs(graph: &Graph, n: usize) -> Result<Vec<Vec<usize>>> {
    let mut runs: Vec<_> = (0..graph.edges.len()).map(|edge| vec![edge]).collect();
    for length in 0..n {
        let onward = |run: &Vec<usize>| &graph.leaving[graph.edges[run[length]].1];
        if runs.iter().map(|run| onward(run).len() as u64).sum::<u64>()
            > MAX_SWITCH_SEQUENCES as u64
        {
            refuse!("{n}-switch coverage would list over {MAX_SWITCH_SEQUENCES} sequences");
        }
        let longer = |run| onward(run).iter().map(move |&edge| [&run[..], &[edge]].concat());
        runs = runs.iter().flat_map(longer).collect();
    }
    Ok(runs)
}
