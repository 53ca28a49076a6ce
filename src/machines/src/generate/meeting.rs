//! A small suite that meets several criteria at once.

use super::{Method, generate, walks};
use crate::Machine;
use crate::coverage::{Criterion, Obligations};
use crate::faults::FaultKind;
use crate::suite::Test;

/// Starts from nothing, from a tour and from a complete suite; adds what each lacks, drops what
/// adds nothing, and keeps the one with the fewest inputs.
pub fn meeting(machine: &Machine, criteria: &[&Obligations]) -> Vec<Test> {
    let asks = |wanted: &dyn Fn(Criterion) -> bool| criteria.iter().any(|c| wanted(c.criterion));
    let extra_states = usize::from(asks(&|c| c == Criterion::Faults(FaultKind::ExtraState)));
    let complete = asks(&|criterion| !criterion.is_path()).then_some(Method::Complete);
    let methods = [Method::Tour].into_iter().chain(complete);
    let bases = methods.filter_map(|method| generate(machine, method, extra_states).ok());
    let suites = bases.map(|base| base.tests).chain([Vec::new()]);
    let suites = suites.map(|base| pruned(machine, criteria, filled(machine, criteria, base)));
    let size = |suite: &Vec<Test>| suite.iter().map(|test| test.inputs.len()).sum::<usize>();
    suites.min_by_key(size).unwrap_or_default()
}

fn filled(machine: &Machine, criteria: &[&Obligations], mut tests: Vec<Test>) -> Vec<Test> {
    tests.iter_mut().for_each(|test| test.checks_states = true);
    for obligations in criteria {
        let met = obligations.first_met_by(machine, &Vec::from_iter(&tests));
        let missed = (0..met.len()).filter(|&i| obligations.feasible[i] && met[i].is_none());
        let mut more: Vec<_> = missed.map(|index| obligations.witness(machine, index)).collect();
        if obligations.criterion.is_path() && more.len() > 1 {
            more = walks::cover(machine, obligations).tests;
        }
        more.sort_by(|first, second| first.inputs.cmp(&second.inputs));
        more.dedup();
        tests.extend(more.into_iter().map(|test| Test { checks_states: true, ..test }));
    }
    tests
}

/// Keeps the tests that are first to meet something, longest first.
fn pruned(machine: &Machine, criteria: &[&Obligations], mut tests: Vec<Test>) -> Vec<Test> {
    tests.sort_by_key(|test| std::cmp::Reverse(test.inputs.len()));
    let mut is_needed = vec![false; tests.len()];
    for obligations in criteria {
        for first in obligations.first_met_by(machine, &Vec::from_iter(&tests)) {
            first.into_iter().for_each(|test| is_needed[test] = true);
        }
    }
    tests
        .into_iter()
        .zip(is_needed)
        .filter(|(_, is_needed)| *is_needed)
        .map(|(test, _)| test)
        .collect()
}
