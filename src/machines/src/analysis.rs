//! The defects of a state graph.

use crate::error::refuse;
use crate::partition::{Refinement, blocks};
use crate::{Graph, Machine, OrderedSet, REFUSAL, Result, Table};
use serde::Deserialize;

/// The most cells in the deterministic table that stands in for a nondeterministic machine.
const MAX_SUBSET_CELLS: usize = 500_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub unreachable: Vec<usize>,
    /// States that can't be left, final ones included.
    pub dead: Vec<usize>,
    /// Reachable states from which no sequence leads back to the start.
    pub no_return: Vec<usize>,
    /// Groups of two or more states with the same behaviour.
    pub equivalent: Vec<Vec<usize>>,
    /// Cells of the state table, as state and input, with no transition.
    pub unspecified: Vec<(usize, usize)>,
    /// Cells with several.
    pub contradictory: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Defect {
    Unreachable,
    Dead,
    Equivalent,
    Unspecified,
    Contradictory,
}

/// One defect in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub defect: Defect,
    pub states: Vec<usize>,
    pub text: String,
}

impl Analysis {
    pub fn of(machine: &Machine) -> Result<Self> {
        let graph = Graph::of(machine);
        let onward = graph.paths_from(&[machine.start]);
        let homeward = graph.reversed().paths_from(&[machine.start]);
        let states = |keep: &dyn Fn(usize) -> bool| -> Vec<usize> {
            (0..machine.states.len()).filter(|&state| keep(state)).collect()
        };
        let (cells, inputs) = (machine.cells(), machine.inputs.len());
        let cells_with = |keep: fn(usize) -> bool| -> Vec<(usize, usize)> {
            let kept = (0..cells.len()).filter(|&cell| keep(cells[cell].len()));
            kept.map(|cell| (cell / inputs, cell % inputs)).collect()
        };
        let mut equivalent = blocks(&behaviours(machine)?);
        equivalent.retain(|block| block.len() > 1);
        Ok(Self {
            unreachable: states(&|state| !onward.reaches(state)),
            dead: states(&|state| graph.leaving[state].iter().all(|&e| graph.edges[e].1 == state)),
            no_return: states(&|state| onward.reaches(state) && !homeward.reaches(state)),
            equivalent,
            unspecified: cells_with(|count| count == 0),
            contradictory: cells_with(|count| count > 1),
        })
    }

    pub fn is_complete(&self) -> bool {
        self.unspecified.is_empty()
    }

    pub fn is_deterministic(&self) -> bool {
        self.contradictory.is_empty()
    }

    pub fn is_strongly_connected(&self) -> bool {
        self.unreachable.is_empty() && self.no_return.is_empty()
    }

    pub fn is_minimal(&self) -> bool {
        self.unreachable.is_empty() && self.equivalent.is_empty()
    }

    /// Every defect, in words. A state that is declared final may be dead.
    pub fn findings(&self, machine: &Machine) -> Vec<Finding> {
        let name = |state: usize| &machine.states[state];
        let mut findings = Vec::new();
        let mut add = |defect, states: &[usize], text| {
            findings.push(Finding { defect, states: states.to_vec(), text });
        };
        for &state in &self.unreachable {
            add(Defect::Unreachable, &[state], format!("No sequence reaches {}.", name(state)));
        }
        for state in &machine.never_entered {
            add(Defect::Unreachable, &[], format!("No sequence reaches {state}."));
        }
        for &state in self.dead.iter().filter(|state| !machine.finals.contains(state)) {
            add(Defect::Dead, &[state], format!("Nothing leads out of {}.", name(state)));
        }
        for block in &self.equivalent {
            let text = format!("No sequence tells {} apart.", machine.spell_states(block));
            add(Defect::Equivalent, block, text);
        }
        for (defect, cells, count) in [
            (Defect::Unspecified, &self.unspecified, "no transition"),
            (Defect::Contradictory, &self.contradictory, "more than one transition"),
        ] {
            for &(state, input) in cells {
                let text = format!("{} has {count} on {}.", name(state), machine.inputs[input]);
                add(defect, &[state], text);
            }
        }
        findings
    }
}

impl Defect {
    pub const ALL: [Self; 5] =
        [Self::Unreachable, Self::Dead, Self::Equivalent, Self::Unspecified, Self::Contradictory];

    pub fn label(self) -> &'static str {
        match self {
            Self::Unreachable => "Unreachable states",
            Self::Dead => "Dead states",
            Self::Equivalent => "Equivalent states",
            Self::Unspecified => "Unspecified transitions",
            Self::Contradictory => "Contradictory transitions",
        }
    }
}

/// A number for each state, the same for states that allow the same sequences of inputs and
/// outputs. A nondeterministic machine is first made deterministic over pairs of the two.
fn behaviours(machine: &Machine) -> Result<Vec<usize>> {
    if let Ok(table) = Table::of(machine, "") {
        return Ok(Refinement::new(&table, &machine.state_outputs).last().to_vec());
    }
    let labels: OrderedSet<_> = machine.transitions.iter().map(|t| (t.input, t.output)).collect();
    let graph = Graph::of(machine);
    let mut subsets: OrderedSet<_> = (0..machine.states.len()).map(|state| vec![state]).collect();
    let (mut cells, mut own_outputs) = (Vec::new(), Vec::new());
    while let Some(subset) = subsets.get_index(own_outputs.len()) {
        if subsets.len() * labels.len() > MAX_SUBSET_CELLS {
            refuse!("the machine has too many contradictory transitions to compare its states");
        }
        let mut targets = vec![Vec::new(); labels.len()];
        for &edge in subset.iter().flat_map(|&state| &graph.leaving[state]) {
            let transition = machine.transitions[edge];
            let label = labels.get_index_of(&(transition.input, transition.output));
            targets[label.unwrap_or(0)].push(transition.to);
        }
        let here = own_outputs.len();
        own_outputs.push(machine.state_outputs.get(subset[0]).copied().unwrap_or(0));
        for mut target in targets {
            target.sort_unstable();
            target.dedup();
            let is_refused = target.is_empty();
            cells.push(if is_refused {
                (here, REFUSAL)
            } else {
                (subsets.insert_full(target).0, 0)
            });
        }
    }
    let table = Table { states: subsets.len(), inputs: labels.len(), start: 0, cells };
    Ok(Refinement::new(&table, &own_outputs).last()[..machine.states.len()].to_vec())
}
