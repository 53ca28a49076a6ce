//! Whether two machines behave alike, and a shortest sequence on which they don't.

use crate::error::refuse;
use crate::{Kind, Machine, OrderedSet, REFUSED, Result, VERDICTS};

/// The most pairs of sets of states that one comparison visits.
const MAX_PAIRS: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// Each does whatever the other does. An input with no transition is refused.
    Equivalent,
    /// The first does what the second does, and is free where the second has no transition.
    Satisfies,
}

/// The two machines agree on every output until the last input.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub inputs: Vec<String>,
    /// What each machine answers to the last input; an acceptor's verdict on them all.
    pub first: String,
    pub second: String,
}

/// Inputs and outputs are matched by name. Either machine may be nondeterministic. Two acceptors
/// are compared by their languages.
pub fn compare(
    first: &Machine,
    second: &Machine,
    relation: Relation,
) -> Result<Option<Difference>> {
    let by_language = first.kind == Kind::Acceptor && second.kind == Kind::Acceptor;
    let inputs: OrderedSet<_> = second.inputs.iter().chain(&first.inputs).collect();
    let sides = [first, second].map(|machine| Side {
        machine,
        cells: machine.cells(),
        inputs: inputs.iter().map(|name| machine.input_named(name)).collect(),
    });
    let mut pairs = OrderedSet::from_iter([[vec![first.start], vec![second.start]]]);
    let mut reached_by: Vec<Option<(usize, usize)>> = vec![None];
    for index in 0.. {
        let Some(pair) = pairs.get_index(index).cloned() else { break };
        if index > MAX_PAIRS {
            refuse!("the machines are too large to compare: over {MAX_PAIRS} pairs of states");
        }
        let difference = |reached_by: &[Option<(usize, usize)>], last, answers: [String; 2]| {
            let steps = std::iter::successors(reached_by[index], |step| reached_by[step.0]);
            let mut word: Vec<usize> = steps.map(|(_, input)| input).collect();
            word.reverse();
            word.extend::<Option<usize>>(last);
            let [first, second] = answers;
            let inputs = word.into_iter().map(|input| inputs[input].clone()).collect();
            Ok(Some(Difference { inputs, first, second }))
        };
        if by_language || (index == 0 && first.kind != Kind::Mealy && second.kind != Kind::Mealy) {
            let own = [0, 1].map(|side| sides[side].own_output(&pair[side]));
            if own[0] != own[1] {
                return difference(&reached_by, None, own);
            }
        }
        for input in 0..inputs.len() {
            let moves = [0, 1].map(|side| sides[side].moves(&pair[side], input, by_language));
            if !by_language && relation == Relation::Satisfies && moves[1].is_empty() {
                continue;
            }
            let mut outputs =
                [0, 1].map(|side| moves[side].iter().map(|m| m.0).collect::<Vec<_>>());
            outputs.iter_mut().for_each(Vec::dedup);
            if by_language {
                outputs = [vec![""], vec![""]];
            } else if outputs[0] != outputs[1] {
                let spell = |names: Vec<&str>| match names[..] {
                    [] => REFUSED.to_owned(),
                    _ => names.join(" or "),
                };
                return difference(&reached_by, Some(input), outputs.map(spell));
            }
            for output in &outputs[0] {
                let next = [0, 1].map(|side| {
                    moves[side].iter().filter(|m| m.0 == *output).map(|m| m.1).collect::<Vec<_>>()
                });
                if pairs.insert(next) {
                    reached_by.push(Some((index, input)));
                }
            }
        }
    }
    Ok(None)
}

struct Side<'a> {
    machine: &'a Machine,
    cells: Vec<Vec<usize>>,
    /// The machine's own index for each input of the two.
    inputs: Vec<Option<usize>>,
}

impl Side<'_> {
    /// Every output and next state, sorted.
    fn moves(&self, states: &[usize], input: usize, ignore_outputs: bool) -> Vec<(&str, usize)> {
        let Some(input) = self.inputs[input] else { return Vec::new() };
        let machine = self.machine;
        let cells =
            states.iter().flat_map(|state| &self.cells[state * machine.inputs.len() + input]);
        let mut moves: Vec<_> = cells
            .map(|&index| machine.transitions[index])
            .map(|t| (if ignore_outputs { "" } else { machine.output_name(t.output) }, t.to))
            .collect();
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    fn own_output(&self, states: &[usize]) -> String {
        let machine = self.machine;
        match machine.kind {
            Kind::Acceptor => VERDICTS[usize::from(states.iter().any(|&s| machine.accepts_in(s)))],
            _ => machine.output_name(machine.state_outputs[states[0]]),
        }
        .to_owned()
    }
}
