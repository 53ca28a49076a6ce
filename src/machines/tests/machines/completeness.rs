//! The complete methods leave no faulty machine alive within their bound.

use crate::{random_machine, suite};
use edgebook_machines::compare::{Relation, compare};
use edgebook_machines::coverage::{Criterion, Obligations};
use edgebook_machines::faults::FaultKind;
use edgebook_machines::partition::minimise;
use edgebook_machines::suite::Test;
use edgebook_machines::{Kind, Machine, Table, Transition};
use fastrand::Rng;

/// Searches all machines of at most `bound` states for one that passes the suite and isn't
/// equivalent. It fills in a cell only when a test needs it, so it covers every machine without
/// listing them.
struct Adversary<'a> {
    machine: &'a Machine,
    bound: usize,
    /// Every step of every test, shallowest first: the step before it, its input and its output.
    steps: Vec<(usize, usize, usize)>,
    cells: Vec<Option<(usize, usize)>>,
}

fn survivor_exists(machine: &Machine, tests: &[Test], bound: usize) -> bool {
    let (mut steps, mut last) = (Vec::new(), vec![0; tests.len()]);
    let mut known = std::collections::HashMap::new();
    for depth in 0..tests.iter().map(|test| test.inputs.len()).max().unwrap_or(0) {
        for (test, last) in tests.iter().zip(&mut last).filter(|(t, _)| depth < t.inputs.len()) {
            let step = (*last, test.inputs[depth], test.outputs[depth]);
            *last = *known.entry(step).or_insert_with(|| {
                steps.push(step);
                steps.len()
            });
        }
    }
    let cells = vec![None; bound * machine.inputs.len()];
    Adversary { machine, bound, steps, cells }.search(1)
}

impl Adversary<'_> {
    fn search(&mut self, used: usize) -> bool {
        let inputs = self.machine.inputs.len();
        // The state after each step, as far as the cells say. Step i is at i + 1, after the start.
        let mut reached = vec![Some(0)];
        let mut wanted = None;
        for &(before, input, output) in &self.steps {
            let cell = reached[before].map(|state| state * inputs + input);
            let answer = cell.and_then(|cell| self.cells[cell]);
            match answer {
                Some((_, given)) if given != output => return false,
                Some(_) => {}
                None => wanted = wanted.or(cell.map(|cell| (cell, output))),
            }
            reached.push(answer.map(|(next, _)| next));
        }
        if let Some((cell, output)) = wanted {
            let found = (0..self.bound.min(used + 1)).any(|next| {
                self.cells[cell] = Some((next, output));
                self.search(used.max(next + 1))
            });
            self.cells[cell] = None;
            return found;
        }
        // A cell that no test used is left empty, which already makes a difference.
        let filled = self.cells.iter().enumerate().filter_map(|(cell, answer)| {
            answer.map(|(to, output)| Transition {
                from: cell / inputs,
                input: cell % inputs,
                output,
                to,
            })
        });
        let states = (0..used).map(|state| state.to_string()).collect();
        let (transitions, kind) = (filled.collect(), Kind::Mealy);
        let passing = Machine { states, transitions, kind, start: 0, ..self.machine.clone() };
        compare(&passing, self.machine, Relation::Equivalent).unwrap().is_some()
    }
}

#[test]
fn no_machine_within_the_bound_survives() {
    let mut random = Rng::with_seed(5);
    let (mut tours_fooled, mut fooled_past_bound) = (0, 0);
    for round in 0..450 {
        let (states, inputs, extra) = [
            (3, 2, 0),
            (5, 2, 0),
            (4, 3, 0),
            (3, 2, 1),
            (4, 2, 1),
            (3, 3, 1),
            (2, 2, 2),
            (3, 2, 2),
            (1, 2, 3),
        ][round % 9];
        let kind = if round % 5 == 0 { Kind::Moore } else { Kind::Mealy };
        let drawn = random_machine(&mut random, kind, states, inputs, 10);
        let machine = if round % 4 == 0 { drawn } else { minimise(&drawn).unwrap() };
        let bound = Table::of(&machine, "").unwrap().access().iter().flatten().count() + extra;
        // Redundant states count as extra ones, and with many of those the search takes minutes.
        if bound
            > minimise(&Machine { state_outputs: vec![], ..machine.clone() }).unwrap().states.len()
                + 5
                - inputs
        {
            continue;
        }
        for method in ["complete", "wp", "w"] {
            let tests = suite(&machine, method, extra);
            assert!(!survivor_exists(&machine, &tests, bound), "{method} in round {round}");
        }
        if bound <= 3 {
            let smallest = suite(&machine, "complete", extra);
            fooled_past_bound += usize::from(survivor_exists(&machine, &smallest, bound + 1));
            tours_fooled +=
                usize::from(survivor_exists(&machine, &suite(&machine, "tour", 0), bound));
        }
    }
    assert!(tours_fooled > 40 && fooled_past_bound > 40, "{tours_fooled}, {fooled_past_bound}");
}

fn assert_kills_every_single_fault(machine: &Machine, tests: &[Test]) {
    let tests: Vec<_> = tests.iter().collect();
    for kind in FaultKind::ALL {
        let faults = Obligations::of(machine, Criterion::Faults(kind)).unwrap();
        let killed: Vec<_> =
            faults.first_met_by(machine, &tests).iter().map(Option::is_some).collect();
        assert!(killed == faults.feasible, "{kind:?}");
    }
}

#[test]
fn larger_machines_lose_every_single_fault() {
    let mut random = Rng::with_seed(6);
    for states in 8..28 {
        let machine = minimise(&random_machine(&mut random, Kind::Mealy, states, 3, 10)).unwrap();
        assert_kills_every_single_fault(&machine, &suite(&machine, "complete", 1));
    }
}

/// Runs when the public protocol models are beside the project.
#[test]
fn protocol_models_need_under_half_of_aalpys_symbols() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/public/dot");
    for (name, aalpy) in [
        ("TCP_Linux_Client", 21_515),
        ("mosquitto__two_client_will_retain", 23_480),
        ("tcp_server_ubuntu_trans", 348_458),
    ] {
        let Ok(source) = std::fs::read_to_string(format!("{folder}/{name}.dot")) else { continue };
        let machine = crate::read(&source);
        let tests = suite(&machine, "complete", 1);
        assert!(tests.iter().map(|test| test.inputs.len()).sum::<usize>() < aalpy / 2, "{name}");
        assert_kills_every_single_fault(&machine, &tests);
    }
}
