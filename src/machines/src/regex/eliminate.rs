//! The regular expression of an acceptor, by removing its states one at a time.

use super::{MAX_SIZE, Regex, only_or};
use crate::error::refuse;
use crate::{Graph, Kind, Machine, Result};
use std::collections::BTreeMap;

const MAX_STATES_ELIMINATED: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Elimination {
    pub regex: Regex,
    /// Each state removed, with the ends and the new label of every edge that this changed.
    pub steps: Vec<(String, Vec<[String; 3]>)>,
}

pub fn from_acceptor(machine: &Machine) -> Result<Elimination> {
    if machine.kind != Kind::Acceptor {
        refuse!("only an acceptor has a regular expression; name its states with `accept:`");
    }
    let (begin, end) = (machine.states.len(), machine.states.len() + 1);
    if begin > MAX_STATES_ELIMINATED {
        refuse!("an expression is worked out for at most {MAX_STATES_ELIMINATED} states");
    }
    let accepting: Vec<_> = (0..begin).filter(|&state| machine.accepts_in(state)).collect();
    let graph = Graph::of(machine);
    let (onward, back) =
        (graph.paths_from(&[machine.start]), graph.reversed().paths_from(&accepting));
    let mut left: Vec<_> = (0..begin).filter(|&s| onward.reaches(s) && back.reaches(s)).collect();
    let mut edges = BTreeMap::from([((begin, machine.start), Regex::Sequence(Vec::new()))]);
    edges.extend(accepting.iter().map(|&state| ((state, end), Regex::Sequence(Vec::new()))));
    for t in machine.transitions.iter().filter(|t| left.contains(&t.from) && left.contains(&t.to)) {
        add(&mut edges, (t.from, t.to), Regex::Symbol(machine.inputs[t.input].clone()));
    }
    let name = |state: usize| match machine.states.get(state) {
        Some(name) => name.clone(),
        None => if state == begin { "(begin)" } else { "(end)" }.to_owned(),
    };
    let mut steps = Vec::new();
    // Removing the state with the least passing through it keeps the expression short.
    while let Some(state) = left.iter().copied().min_by_key(|&state| traffic(&edges, state)) {
        left.retain(|&other| other != state);
        let looping = edges.remove(&(state, state)).map(star);
        let entering: Vec<_> = edges.extract_if(.., |ends, _| ends.1 == state).collect();
        let leaving: Vec<_> = edges.extract_if(.., |ends, _| ends.0 == state).collect();
        let mut changed = Vec::new();
        for ((from, _), before) in &entering {
            for ((_, to), after) in &leaving {
                let through = sequence([before].into_iter().chain(&looping).chain([after]));
                let label = add(&mut edges, (*from, *to), through);
                if label.size() > MAX_SIZE {
                    refuse!("the acceptor's expression would have more than {MAX_SIZE} parts");
                }
                changed.push([name(*from), name(*to), label.spell()]);
            }
        }
        steps.push((name(state), changed));
    }
    let regex = edges.remove(&(begin, end)).unwrap_or(Regex::Choice(Vec::new()));
    Ok(Elimination { regex, steps })
}

fn traffic(edges: &BTreeMap<(usize, usize), Regex>, state: usize) -> usize {
    let sizes = |is_kept: &dyn Fn(usize, usize) -> bool| -> (usize, usize) {
        let kept = edges.iter().filter(|(ends, _)| is_kept(ends.0, ends.1));
        kept.fold((0, 0), |(count, size), (_, label)| (count + 1, size + label.size()))
    };
    let entering = sizes(&|from, to| to == state && from != state);
    let leaving = sizes(&|from, to| from == state && to != state);
    let looping = sizes(&|from, to| from == state && to == state);
    entering.1 * leaving.0 + leaving.1 * entering.0 + looping.1 * entering.0 * leaving.0
}

fn add(edges: &mut BTreeMap<(usize, usize), Regex>, ends: (usize, usize), label: Regex) -> &Regex {
    let mut options = Vec::new();
    for regex in edges.remove(&ends).into_iter().chain([label]) {
        for option in if let Regex::Choice(parts) = regex { parts } else { vec![regex] } {
            if !options.contains(&option) {
                options.push(option);
            }
        }
    }
    edges.entry(ends).or_insert(only_or(options, Regex::Choice))
}

fn sequence<'a>(parts: impl Iterator<Item = &'a Regex>) -> Regex {
    let flat = parts.flat_map(|part| match part {
        Regex::Sequence(inner) => inner.as_slice(),
        _ => std::slice::from_ref(part),
    });
    only_or(flat.cloned().collect(), Regex::Sequence)
}

fn star(regex: Regex) -> Regex {
    if matches!(regex, Regex::Star(_)) { regex } else { Regex::Star(Box::new(regex)) }
}
