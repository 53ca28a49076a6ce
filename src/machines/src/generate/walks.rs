//! Suites that meet a coverage criterion.

use super::{Generated, Step};
use crate::coverage::{Criterion, Obligations};
use crate::suite::Test;
use crate::{Graph, Machine};
use edgebook_meaning::counted;

/// Meets each feasible obligation in turn. A walk goes on to the nearest one that is left, unless
/// starting again is shorter.
pub fn cover(machine: &Machine, obligations: &Obligations) -> Generated {
    let graph = Graph::of(machine);
    let from_start = graph.paths_from(&[machine.start]);
    let mut is_met: Vec<_> = obligations.feasible.iter().map(|feasible| !feasible).collect();
    let mut waiting = vec![Vec::new(); machine.states.len()];
    for (index, obligation) in obligations.all.iter().enumerate().rev() {
        waiting[obligation.origin(machine)].push(index);
    }
    let is_chained = matches!(obligations.criterion, Criterion::States | Criterion::Switch(_));
    let (mut tests, mut log): (Vec<Test>, _) = (Vec::new(), Vec::new());
    loop {
        for list in &mut waiting {
            while list.pop_if(|index| is_met[*index]).is_some() {}
        }
        let nearest = |order: &[usize]| order.iter().find_map(|&s| Some((s, *waiting[s].last()?)));
        let Some((origin, mut index)) = nearest(&from_start.order) else { break };
        let mut more = None;
        if let Some(&here) = tests.last().filter(|_| is_chained).and_then(|test| test.states.last())
        {
            let onward = graph.paths_from(&[here]);
            let is_near =
                |&(state, _): &(usize, _)| onward.distance[state] <= from_start.distance[origin];
            if let Some((state, nearer)) = nearest(&onward.order).filter(is_near) {
                index = nearer;
                more = Some([&onward.to(state)[..], obligations.all[index].transitions()].concat());
            }
        }
        let added = match &more {
            Some(walk) => Test::along(machine, walk),
            None => obligations.witness(machine, index),
        };
        let inputs = machine.spell(&added.inputs);
        // Only the last few steps of what came before can be part of a new obligation.
        let mut from = 0;
        match tests.last_mut().filter(|_| more.is_some()) {
            Some(test) => {
                from = test.inputs.len().saturating_sub(obligations.all[index].transitions().len());
                test.extend(added);
            }
            None => tests.push(added),
        }
        is_met[index] = true;
        for met in obligations.met_from(machine, &tests[tests.len() - 1], from) {
            is_met[met] = true;
        }
        log.push((index, tests.len(), inputs));
    }
    Generated { tests, steps: steps(machine, obligations, log), notes: Vec::new() }
}

fn steps(
    machine: &Machine,
    obligations: &Obligations,
    log: Vec<(usize, usize, String)>,
) -> Vec<Step> {
    let describe = |index: usize| obligations.all[index].describe(machine);
    let feasible = obligations.feasible.iter().filter(|&&feasible| feasible).count();
    let listed = obligations.feasible.iter().enumerate();
    vec![
        Step::new(
            "List what has to be covered",
            format!(
                "{} That makes {}, of which {feasible} can be met.",
                obligations.criterion.demand(),
                counted(obligations.all.len(), "obligations")
            ),
            ["Obligation", "Can be met"],
            listed
                .map(|(index, &can)| [describe(index), if can { "yes" } else { "no" }.to_owned()]),
        ),
        Step::new(
            "Walk to each in turn",
            "Take the shortest way to the nearest obligation that is left. Whatever is met on the \
             way is crossed off too.",
            ["Aim", "Test", "Inputs added"],
            log.into_iter()
                .map(|(index, test, inputs)| [describe(index), test.to_string(), inputs]),
        ),
    ]
}
