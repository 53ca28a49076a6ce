//! The shortest transition tour: the directed Chinese postman problem.

use super::{Generated, Step};
use crate::suite::Test;
use crate::{Graph, Machine};
use edgebook_meaning::counted;
use std::collections::VecDeque;

/// What a transition costs, when a reset costs 1: so inputs are saved first, and then resets.
const INPUT_COST: i64 = 1 << 20;

/// One test that takes every reachable transition and returns to the start. If some state can't
/// return, the suite with the fewest inputs.
pub fn tour(machine: &Machine) -> Generated {
    let (states, transitions) = (machine.states.len(), machine.transitions.len());
    let graph = Graph::of(machine);
    let reached = graph.paths_from(&[machine.start]);
    let homeward = graph.reversed().paths_from(&[machine.start]);
    let needs_resets = reached.order.iter().any(|&state| !homeward.reaches(state));
    let mut edges = graph.edges;
    if needs_resets {
        edges.extend(reached.order[1..].iter().map(|&state| (state, machine.start)));
    }
    let graph = Graph::new(states, edges);
    let is_required = |edge: usize| edge < transitions && reached.reaches(graph.edges[edge].0);
    let mut surplus = vec![0_i64; states];
    for edge in (0..transitions).filter(|&edge| is_required(edge)) {
        surplus[graph.edges[edge].0] -= 1;
        surplus[graph.edges[edge].1] += 1;
    }
    let repeats = balance(&graph, transitions, surplus.clone());
    let uses = repeats.iter().enumerate().map(|(edge, more)| more + i64::from(is_required(edge)));
    let mut circuit = euler_circuit(&graph, machine.start, uses.collect());
    if let Some(last_reset) = circuit.iter().rposition(|&edge| edge >= transitions) {
        circuit.rotate_left(last_reset + 1);
    }
    let walks = circuit.split(|&edge| edge >= transitions).filter(|walk| !walk.is_empty());
    let tests = walks.map(|walk| Test::along(machine, walk)).collect();

    let unbalanced = machine.states.iter().zip(surplus).filter(|(_, surplus)| *surplus != 0);
    let describe = |edge: usize| match machine.transitions.get(edge) {
        Some(transition) => machine.describe(transition),
        None => format!("reset from {}", machine.states[graph.edges[edge].0]),
    };
    let repeated = repeats.iter().enumerate().filter(|(_, times)| **times > 0);
    let repeated_inputs = repeats[..transitions].iter().sum::<i64>() as usize;
    let steps = vec![
        Step::new(
            "Count ways in and out",
            "A tour leaves each state as often as it enters it. Where the transitions in and out \
             differ in number, some have to be taken more than once.",
            ["State", "In minus out"],
            unbalanced.map(|(name, surplus)| [name.clone(), format!("{surplus:+}")]),
        ),
        Step::new(
            "Repeat as little as possible",
            format!(
                "The cheapest paths from states with more ways in to states with more ways out \
                 add {}.",
                counted(repeated_inputs, "inputs")
            ),
            ["Step", "Extra times"],
            repeated.map(|(edge, times)| [describe(edge), times.to_string()]),
        ),
        Step::new(
            "Walk it",
            "Every state is now balanced, so one walk can use up every step.",
            ["Step"],
            circuit.iter().map(|&edge| [describe(edge)]),
        ),
    ];
    let note = "Some states can't return to the start, so the tour is split into tests by resets.";
    Generated { tests, steps, notes: Vec::from_iter(needs_resets.then(|| note.to_owned())) }
}

/// How often to repeat each edge: a minimum-cost flow, by successive shortest paths.
fn balance(graph: &Graph, transitions: usize, mut surplus: Vec<i64>) -> Vec<i64> {
    let entering = graph.reversed().leaving;
    let cost = |edge: usize| if edge < transitions { INPUT_COST } else { 1 };
    let mut flow = vec![0_i64; graph.edges.len()];
    while let Some(source) = surplus.iter().position(|&surplus| surplus > 0) {
        let mut distance = vec![i64::MAX; surplus.len()];
        // The edge into each node, whether it is followed (1) or undone (-1), and the node before.
        let mut arrival: Vec<Option<(usize, i64, usize)>> = vec![None; surplus.len()];
        let mut queue = VecDeque::from([source]);
        distance[source] = 0;
        while let Some(node) = queue.pop_front() {
            let forward = graph.leaving[node].iter().map(|&edge| (edge, 1, graph.edges[edge].1));
            let used = entering[node].iter().filter(|&&edge| flow[edge] > 0);
            for (edge, sign, next) in forward.chain(used.map(|&e| (e, -1, graph.edges[e].0))) {
                if distance[node] + sign * cost(edge) < distance[next] {
                    distance[next] = distance[node] + sign * cost(edge);
                    arrival[next] = Some((edge, sign, node));
                    queue.push_back(next);
                }
            }
        }
        let sinks = (0..surplus.len()).filter(|&node| surplus[node] < 0);
        let sink = sinks.min_by_key(|&node| distance[node]).expect("surpluses add up to zero");
        let path: Vec<_> = std::iter::successors(arrival[sink], |step| arrival[step.2]).collect();
        let undone = path.iter().filter(|step| step.1 < 0).map(|step| flow[step.0]);
        let amount = undone.fold(surplus[source].min(-surplus[sink]), i64::min);
        for (edge, sign, _) in path {
            flow[edge] += sign * amount;
        }
        surplus[source] -= amount;
        surplus[sink] += amount;
    }
    flow
}

/// Hierholzer's algorithm, for edges that are each to be used a given number of times.
fn euler_circuit(graph: &Graph, start: usize, mut uses: Vec<i64>) -> Vec<usize> {
    let (mut circuit, mut trail) = (Vec::new(), Vec::new());
    loop {
        let here = trail.last().map_or(start, |&edge: &usize| graph.edges[edge].1);
        if let Some(&edge) = graph.leaving[here].iter().find(|&&edge| uses[edge] > 0) {
            uses[edge] -= 1;
            trail.push(edge);
        } else if let Some(edge) = trail.pop() {
            circuit.push(edge);
        } else {
            circuit.reverse();
            return circuit;
        }
    }
}
