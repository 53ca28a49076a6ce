//! What a suite covers and finds, as meters, hints and marks on the diagram.

use crate::diagram::Marks;
use crate::widgets::{meter, share};
use edgebook_machines::Machine;
use edgebook_machines::coverage::{Criterion, Obligation, Obligations};
use edgebook_machines::suite::Test;
use edgebook_panel::{Action, Hint, Meter, Tone, Work};
use std::rc::Rc;

/// The missed obligation that is selected, as a criterion's name and an index.
const SELECTED: &str = "_missed";
const HINTS_PER_CRITERION: usize = 4;

/// One criterion, measured.
pub struct Tally {
    pub obligations: Rc<Obligations>,
    /// The first test to meet each obligation.
    pub first: Vec<Option<usize>>,
}

impl Tally {
    pub fn new(machine: &Machine, obligations: Rc<Obligations>, tests: &[&Test]) -> Self {
        Self { first: obligations.first_met_by(machine, tests), obligations }
    }

    pub fn covered(&self) -> usize {
        self.first.iter().flatten().count()
    }

    pub fn feasible(&self) -> usize {
        self.obligations.feasible.iter().filter(|&&feasible| feasible).count()
    }

    pub fn share(&self) -> f64 {
        share(self.covered(), self.feasible())
    }

    pub fn missed(&self) -> impl Iterator<Item = usize> {
        (0..self.first.len()).filter(|&i| self.obligations.feasible[i] && self.first[i].is_none())
    }

    pub fn meter(&self, is_scored: bool) -> Meter {
        let criterion = self.obligations.criterion;
        let kind = if criterion.is_path() { "infeasible" } else { "equivalent" };
        let left_out = Some(self.first.len() - self.feasible()).filter(|&count| count > 0);
        let left_out = left_out.map(|count| format!("{count} {kind}, not counted"));
        let notes: Vec<_> =
            left_out.into_iter().chain((!is_scored).then(|| "not scored".into())).collect();
        meter(&criterion.label(), self.covered(), self.feasible(), notes.join("; "))
    }

    /// A few missed obligations, spread over the list. Each says where, then how, then a test.
    pub fn hints(&self, machine: &Machine, work: &Work) -> Vec<Hint> {
        let missed: Vec<_> = self.missed().collect();
        let stride = (missed.len() / HINTS_PER_CRITERION).max(1);
        let hint = |&index: &usize| {
            let (obligation, key) = (&self.obligations.all[index], self.key(index));
            let witness = self.obligations.witness(machine, index);
            let [inputs, outputs, _] = witness.spell(machine);
            let origin = &machine.states[obligation.origin(machine)];
            let how = match (obligation, self.obligations.criterion) {
                (Obligation::Fault(_), _) => format!(
                    "Go through the faulty place, then carry on until the right machine and the \
                     faulty one give different outputs. It can be done in {} in all.",
                    edgebook_meaning::counted(witness.inputs.len(), "inputs")
                ),
                (_, Criterion::RoundTrips) => format!(
                    "Get to {origin}, take the transition, and carry on until you are back in {}.",
                    machine.states[machine.start]
                ),
                (Obligation::State(_), _) => {
                    format!("Follow the arrows from the start to {origin}.")
                }
                (_, Criterion::Switch(1..)) => format!(
                    "Get to {origin} first, and take these transitions with nothing in between."
                ),
                _ => format!("Get to {origin} first, and apply the input there."),
            };
            let selected = work.text(SELECTED) == Some(&key);
            Hint {
                label: self.describe(machine, index),
                steps: vec![how, format!("Try {inputs}."), format!("Expect {outputs}.")],
                selected,
                action: Some(Action::Set(Work::of(SELECTED, if selected { "" } else { &key }))),
            }
        };
        missed.iter().step_by(stride).take(HINTS_PER_CRITERION).map(hint).collect()
    }

    pub fn describe(&self, machine: &Machine, index: usize) -> String {
        let verb = match (&self.obligations.all[index], self.obligations.criterion) {
            (_, Criterion::RoundTrips) => "Come back after",
            (Obligation::State(_), _) => "Visit",
            (Obligation::Path(_), _) => "Take",
            (Obligation::EmptyCell(..), _) => "Try",
            (Obligation::Fault(_), _) => "Find:",
        };
        format!("{verb} {}", self.obligations.all[index].describe(machine))
    }

    /// Shows where the selected obligation lives, if it is one of these and is still missed.
    pub fn mark_selected(&self, machine: &Machine, work: &Work, marks: &mut Marks) {
        let index = work.text(SELECTED).and_then(|key| key.rsplit(' ').next()?.parse().ok());
        let is_ours = |&index: &usize| {
            work.text(SELECTED) == Some(&self.key(index)) && self.first.get(index) == Some(&None)
        };
        let Some(obligation) = index.filter(is_ours).map(|index| &self.obligations.all[index])
        else {
            return;
        };
        let faulty = if let Obligation::Fault(fault) = obligation {
            fault.transition(machine)
        } else {
            None
        };
        for &transition in obligation.transitions().iter().chain(&faulty) {
            marks.transitions[transition] = Tone::Warning;
        }
        marks.states[obligation.origin(machine)] = Tone::Warning;
        marks.key(Tone::Warning, "the selected gap");
    }

    fn key(&self, index: usize) -> String {
        format!("{} {index}", self.obligations.criterion.name())
    }
}
