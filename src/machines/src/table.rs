//! A deterministic machine as a lookup table.

use crate::error::refuse;
use crate::{Machine, REFUSAL, Result};

/// One answer to each input in each state. An empty cell answers [`REFUSAL`] and stays put.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub states: usize,
    pub inputs: usize,
    pub start: usize,
    /// The next state and the output, at `state * inputs + input`.
    pub cells: Vec<(usize, usize)>,
}

impl Table {
    /// Fails on a contradiction, with a message that says that `purpose` needs there to be none.
    pub fn of(machine: &Machine, purpose: &str) -> Result<Self> {
        let (states, inputs) = (machine.states.len(), machine.inputs.len());
        let mut cells: Vec<_> = (0..states * inputs).map(|cell| (cell / inputs, REFUSAL)).collect();
        for transition in &machine.transitions {
            let cell = &mut cells[transition.from * inputs + transition.input];
            if cell.1 != REFUSAL {
                refuse!(
                    "{purpose} needs a deterministic machine, but state `{}` has more than one \
                     transition on `{}`: keep one, or give them different inputs",
                    machine.states[transition.from],
                    machine.inputs[transition.input]
                );
            }
            *cell = (transition.to, transition.output);
        }
        Ok(Self { states, inputs, start: machine.start, cells })
    }

    pub fn step(&self, state: usize, input: usize) -> (usize, usize) {
        self.cells[state * self.inputs + input]
    }

    pub fn after(&self, state: usize, word: &[usize]) -> usize {
        word.iter().fold(state, |state, &input| self.step(state, input).0)
    }

    /// The state and output after each input.
    pub fn run(&self, state: usize, word: &[usize]) -> impl Iterator<Item = (usize, usize)> {
        word.iter().scan(state, |state, &input| {
            let step = self.step(*state, input);
            *state = step.0;
            Some(step)
        })
    }

    pub fn outputs(&self, state: usize, word: &[usize]) -> Vec<usize> {
        self.run(state, word).map(|(_, output)| output).collect()
    }

    /// How many inputs of `word` it takes for the two states to give different outputs.
    pub fn separates(&self, first: usize, second: usize, word: &[usize]) -> Option<usize> {
        let mut steps = self.run(first, word).zip(self.run(second, word));
        steps.position(|(first, second)| first.1 != second.1).map(|index| index + 1)
    }

    /// A shortest word to each state that can be reached, first in the order of the inputs. The
    /// words are closed under prefixes.
    pub fn access(&self) -> Vec<Option<Vec<usize>>> {
        let mut access = vec![None; self.states];
        access[self.start] = Some(Vec::new());
        let mut queue = std::collections::VecDeque::from([(self.start, Vec::new())]);
        while let Some((state, word)) = queue.pop_front() {
            for input in 0..self.inputs {
                let (next, _) = self.step(state, input);
                if access[next].is_none() {
                    let longer = [&word[..], &[input]].concat();
                    access[next] = Some(longer.clone());
                    queue.push_back((next, longer));
                }
            }
        }
        access
    }
}
