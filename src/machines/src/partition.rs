//! Which states can be told apart, and by what: k-equivalence, V-equivalence and minimisation.

use crate::{Machine, OrderedSet, Result, Table, Transition, Word};
use std::hash::Hash;

/// The k-equivalence partitions of a machine.
pub struct Refinement {
    /// `rounds[k][state]` is the state's block under k-equivalence. The last round is the first
    /// that a further one wouldn't change.
    pub rounds: Vec<Vec<usize>>,
}

impl Refinement {
    /// `own_outputs` are those of a Moore machine's states, which part them before any input.
    pub fn new(table: &Table, own_outputs: &[usize]) -> Self {
        let mut rounds = vec![number((0..table.states).map(|state| own_outputs.get(state)))];
        loop {
            let last = &rounds[rounds.len() - 1];
            let next = number((0..table.states).map(|state| {
                let row = (0..table.inputs).map(|input| table.step(state, input));
                (last[state], row.map(|(next, output)| (last[next], output)).collect::<Vec<_>>())
            }));
            if next == *last {
                return Self { rounds };
            }
            rounds.push(next);
        }
    }

    /// Each state's block of equivalent states.
    pub fn last(&self) -> &[usize] {
        &self.rounds[self.rounds.len() - 1]
    }

    /// The blocks under k-equivalence, for any k.
    pub fn blocks(&self, k: usize) -> Vec<Vec<usize>> {
        blocks(&self.rounds[k.min(self.rounds.len() - 1)])
    }

    /// The length of a shortest sequence that tells two states apart.
    pub fn distance(&self, first: usize, second: usize) -> Option<usize> {
        let round = self.rounds.partition_point(|round| round[first] == round[second]);
        (round < self.rounds.len()).then_some(round)
    }

    /// The first of the shortest sequences that tell two states apart.
    pub fn separate(&self, table: &Table, mut first: usize, mut second: usize) -> Option<Word> {
        let mut word = Vec::new();
        for round in self.rounds[..self.distance(first, second)?].iter().rev() {
            let input = (0..table.inputs).find(|&input| {
                let (one, other) = (table.step(first, input), table.step(second, input));
                one.1 != other.1 || round[one.0] != round[other.0]
            })?;
            word.push(input);
            (first, second) = (table.step(first, input).0, table.step(second, input).0);
        }
        Some(word)
    }
}

/// The blocks of states that answer every one of `words` alike.
pub fn v_equivalence(table: &Table, own_outputs: &[usize], words: &[Word]) -> Vec<Vec<usize>> {
    blocks(&number((0..table.states).map(|state| {
        let answers: Vec<_> = words.iter().map(|word| table.outputs(state, word)).collect();
        (own_outputs.get(state), answers)
    })))
}

/// The smallest machine that behaves alike. Each state keeps the name of the first one merged
/// into it.
pub fn minimise(machine: &Machine) -> Result<Machine> {
    let table = Table::of(machine, "minimising")?;
    Ok(merge(machine, &table, &Refinement::new(&table, &machine.state_outputs)))
}

/// Keeps the first reachable state of each block.
pub(crate) fn merge(machine: &Machine, table: &Table, refinement: &Refinement) -> Machine {
    let (block, access) = (refinement.last(), table.access());
    let mut index_of_block = vec![None; table.states];
    let mut kept = Vec::new();
    for state in (0..table.states).filter(|&state| access[state].is_some()) {
        index_of_block[block[state]].get_or_insert_with(|| {
            kept.push(state);
            kept.len() - 1
        });
    }
    let index = |state: usize| index_of_block[block[state]];
    let transitions = machine.transitions.iter().filter_map(|transition| {
        let from = index(transition.from).filter(|&from| kept[from] == transition.from)?;
        Some(Transition { from, to: index(transition.to)?, ..*transition })
    });
    let finals: OrderedSet<_> = machine.finals.iter().filter_map(|&state| index(state)).collect();
    Machine {
        states: kept.iter().map(|&state| machine.states[state].clone()).collect(),
        start: index(machine.start).unwrap_or(0),
        transitions: transitions.collect(),
        state_outputs: kept.iter().filter_map(|&s| machine.state_outputs.get(s).copied()).collect(),
        finals: finals.into_iter().collect(),
        never_entered: Vec::new(),
        ..machine.clone()
    }
}

/// Gives equal keys equal numbers, counting in order of first appearance.
fn number<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut seen = OrderedSet::default();
    keys.map(|key| seen.insert_full(key).0).collect()
}

pub(crate) fn blocks(numbers: &[usize]) -> Vec<Vec<usize>> {
    let mut blocks = vec![Vec::new(); numbers.iter().max().map_or(0, |last| last + 1)];
    for (state, &block) in numbers.iter().enumerate() {
        blocks[block].push(state);
    }
    blocks.retain(|block| !block.is_empty());
    blocks
}
