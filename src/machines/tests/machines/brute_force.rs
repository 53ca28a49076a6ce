//! Analysis, coverage and faults against plain enumeration, on seeded random machines.

use crate::{answers, random_machine, read, suite, words};
use edgebook_machines::analysis::Analysis;
use edgebook_machines::compare::{Relation, compare};
use edgebook_machines::coverage::{Criterion, Obligations};
use edgebook_machines::faults::{FaultKind, Faults};
use edgebook_machines::generate::{Method, generate};
use edgebook_machines::partition::{Refinement, minimise};
use edgebook_machines::suite::{Test, Written, judge};
use edgebook_machines::{Kind, Machine, Table};
use fastrand::Rng;
use std::collections::{HashSet, VecDeque};

fn machines(count: usize, states: usize) -> impl Iterator<Item = Machine> {
    let mut random = Rng::with_seed(count as u64);
    (0..count).map(move |round| {
        let kind = [Kind::Mealy, Kind::Mealy, Kind::Moore][round % 3];
        random_machine(&mut random, kind, 1 + round % states, 2, [10, 8][round / 7 % 2])
    })
}

#[test]
fn separating_sequences_are_the_shortest() {
    let all = words(2, 5);
    for machine in machines(200, 5) {
        let table = Table::of(&machine, "").unwrap();
        let refinement = Refinement::new(&table, &machine.state_outputs);
        for (first, second) in (0..table.states).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let own = |state| machine.state_outputs.get(state);
            let shortest = all.iter().find(|word| {
                own(first) != own(second)
                    || answers(&machine, first, word) != answers(&machine, second, word)
            });
            assert_eq!(refinement.separate(&table, first, second).as_ref(), shortest);
        }
        let minimal = minimise(&machine).unwrap();
        assert!(Analysis::of(&minimal).unwrap().is_minimal());
        assert!(all.iter().all(|w| answers(&machine, 0, w) == answers(&minimal, minimal.start, w)));
    }
}

#[test]
fn equivalent_faults_and_kills_are_exact() {
    let all = words(2, 7);
    let mut equivalent = 0;
    for machine in machines(60, 4) {
        let (faults, table) =
            (Faults::new(&machine, false).unwrap(), Table::of(&machine, "").unwrap());
        let tests: Vec<_> =
            all[1..].iter().step_by(23).map(|w| Test::expecting(&table, w)).collect();
        let seeing = Faults::new(&machine, true).unwrap();
        for fault in FaultKind::ALL.iter().flat_map(|&kind| faults.list(&machine, kind).unwrap()) {
            let faulty = faults.apply(&machine, fault);
            let differs = |word: &[usize]| answers(&machine, 0, word) != answers(&faulty, 0, word);
            let shortest = all.iter().find(|word| differs(word));
            let witness = faults.witness(fault);
            assert_eq!(faults.is_killable(fault), shortest.is_some(), "{fault:?}");
            assert_eq!(seeing.is_killable(fault), seeing.witness(fault).is_some(), "{fault:?}");
            assert_eq!(witness.as_ref().map(Vec::len), shortest.map(Vec::len), "{fault:?}");
            assert!(witness.as_ref().is_none_or(|word| differs(word)));
            let killer = faults.first_killers([Some(fault)].into_iter(), &Vec::from_iter(&tests));
            assert_eq!(killer, [tests.iter().position(|test| differs(&test.inputs))]);
            if machine.kind == Kind::Mealy {
                let difference = compare(&faulty, &machine, Relation::Equivalent).unwrap();
                assert_eq!(difference.map(|d| d.inputs.len()), shortest.map(Vec::len));
            }
            equivalent += usize::from(shortest.is_none());
        }
    }
    assert!(equivalent > 100);
}

#[test]
fn seeing_states_finds_every_transfer_fault_in_one_tour() {
    let machine = crate::course("tape");
    let mut tour = suite(&machine, "tour", 0);
    tour.iter_mut().for_each(|test| test.checks_states = true);
    let counts = [false, true].map(|see_states| {
        let criterion = Criterion::Faults(FaultKind::Transfer);
        let faults = Obligations::observing(&machine, criterion, see_states).unwrap();
        let killed =
            faults.first_met_by(&machine, &Vec::from_iter(&tour)).into_iter().flatten().count();
        (killed, faults.feasible.iter().filter(|&&feasible| feasible).count())
    });
    // Six transitions enter 1 or 3, which only their names tell apart.
    assert!(counts[0].0 < 66 && counts[0].1 == 66, "{counts:?}");
    assert_eq!(counts[1], (72, 72));
}

#[test]
fn generated_suites_are_right_and_meet_all_that_can_be_met() {
    for machine in machines(150, 4) {
        let table = Table::of(&machine, "").unwrap();
        let everything: Vec<_> =
            words(2, 7)[127..].iter().map(|w| Test::expecting(&table, w)).collect();
        for name in ["states", "transitions", "1-switch", "2-switch", "invalid", "round-trips"] {
            let obligations = Obligations::of(&machine, Criterion::named(name).unwrap()).unwrap();
            let written: Vec<_> = (suite(&machine, name, 0)
                .iter()
                .map(|test| test.spell(&machine)))
            .map(|[inputs, outputs, states]| Written::read(&machine, &inputs, &outputs, &states))
            .collect();
            let generated: Vec<_> =
                judge(&machine, &written).into_iter().map(Result::unwrap).collect();
            for tests in [&generated, &everything] {
                let met = obligations.first_met_by(&machine, &Vec::from_iter(tests));
                assert_eq!(
                    Vec::from_iter(met.iter().map(Option::is_some)),
                    obligations.feasible,
                    "{name}"
                );
            }
        }
    }
}

/// The fewest inputs that take every reachable transition, by a search over sets of transitions.
fn shortest_tour(machine: &Machine) -> usize {
    let analysis = Analysis::of(machine).unwrap();
    let numbered = || machine.transitions.iter().enumerate();
    let reachable = numbered().filter(|(_, t)| !analysis.unreachable.contains(&t.from));
    let goal: u32 = reachable.map(|(index, _)| 1 << index).sum();
    let (mut queue, mut seen) = (VecDeque::from([(0, 0, 0)]), HashSet::new());
    loop {
        let (state, taken, length) = queue.pop_front().unwrap();
        if (state, taken) == (0, goal) {
            return length;
        }
        if seen.insert((state, taken)) {
            if !analysis.no_return.is_empty() {
                queue.push_front((0, taken, length));
            }
            let onward = numbered().filter(|(_, t)| t.from == state);
            queue.extend(onward.map(|(index, t)| (t.to, taken | 1 << index, length + 1)));
        }
    }
}

#[test]
fn tours_are_the_shortest() {
    for machine in machines(400, 6) {
        let tour = generate(&machine, Method::Tour, 0).unwrap();
        assert_eq!(tour.symbols(), shortest_tour(&machine));
        let transitions = Obligations::of(&machine, Criterion::TRANSITIONS).unwrap();
        let met = transitions.first_met_by(&machine, &Vec::from_iter(&tour.tests));
        assert_eq!(Vec::from_iter(met.iter().map(Option::is_some)), transitions.feasible);
    }
}

#[test]
fn nondeterministic_machines_are_analysed_and_not_tested() {
    let machine = read(
        "A -> B : x / 0\nA -> C : x / 0\nB -> A : y / 1\nC -> A : z / 1\nD -> E : x / 0\nE -> D : y, z / 1",
    );
    let analysis = Analysis::of(&machine).unwrap();
    assert_eq!((analysis.contradictory, analysis.equivalent), (vec![(0, 0)], vec![vec![0, 3]]));
    for name in Method::NAMES {
        let refusal = generate(&machine, Method::named(name).unwrap(), 0).unwrap_err().message;
        assert!(refusal.contains("deterministic machine, but state `A`"), "{refusal}");
    }
}

#[test]
fn a_requirement_leaves_its_empty_cells_free() {
    let (required, fuller) = (read("A -> B : x / 1"), read("P -> Q : x / 1\nQ -> P : x / 2"));
    assert_eq!(compare(&fuller, &required, Relation::Satisfies).unwrap(), None);
    let difference = compare(&required, &fuller, Relation::Satisfies).unwrap().unwrap();
    assert_eq!(
        (difference.inputs.len(), &*difference.first, &*difference.second),
        (2, "refused", "2")
    );
}

#[test]
fn a_suite_past_the_limits_is_refused() {
    for (method, extra) in [(Method::W, 40), (Method::Wp, usize::MAX), (Method::Complete, 13)] {
        let refusal = generate(&crate::course("mathur"), method, extra).unwrap_err().message;
        assert!(refusal.contains("allow fewer extra states"), "{refusal}");
    }
}
