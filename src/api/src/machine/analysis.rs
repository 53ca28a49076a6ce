//! What `analyze` says about a machine.

use super::MachineSubject;
use crate::{Error, Report};
use edgebook_machines::analysis::Analysis;
use edgebook_machines::formats::dot;
use edgebook_machines::partition::{Refinement, minimise};
use edgebook_machines::{Kind, Table, regex};
use serde_json::{Value, json};

/// `analyze` gives a distinguishing sequence for each pair of up to this many states.
const MOST_STATES_PAIRED: usize = 100;

impl MachineSubject {
    pub(super) fn analysis(&self) -> Result<Report, Error> {
        let machine = &self.machine;
        let analysis = Analysis::of(machine)?;
        let groups =
            |groups: &[Vec<usize>]| groups.iter().map(|g| self.states(g)).collect::<Vec<_>>();
        let cells = |cells: &[(usize, usize)]| -> Vec<_> {
            cells.iter().map(|&(s, i)| [&machine.states[s], &machine.inputs[i]]).collect()
        };
        let mut unreachable = self.states(&analysis.unreachable);
        unreachable.extend(machine.never_entered.iter().map(String::as_str));
        let table = Table::of(machine, "").ok();
        let refinement = table.as_ref().map(|table| Refinement::new(table, &machine.state_outputs));
        let rounds = refinement.as_ref().map(|found| {
            (1..found.rounds.len().max(2)).map(|k| groups(&found.blocks(k))).collect::<Vec<_>>()
        });
        let small = table.filter(|table| table.states <= MOST_STATES_PAIRED);
        let distinguishing = small.zip(refinement).map(|(table, refinement)| {
            let pairs = (0..table.states).flat_map(|a| (a + 1..table.states).map(move |b| [a, b]));
            let entry = |pair: [usize; 2]| {
                let word = refinement.separate(&table, pair[0], pair[1])?;
                Some(json!({"states": self.states(&pair), "inputs": self.inputs(&word)}))
            };
            pairs.filter_map(entry).collect::<Vec<_>>()
        });
        let minimal = minimise(machine).ok().map(|minimal| dot::write(&minimal));
        let expression = regex::from_acceptor(machine).ok().map(|found| found.regex.spell());
        let kind = match machine.kind {
            Kind::Mealy => "mealy",
            Kind::Moore => "moore",
            Kind::Acceptor => "acceptor",
        };
        let json = json!({
            "kind": kind, "states": machine.states.len(), "transitions": machine.transitions.len(),
            "start": machine.states[machine.start], "inputs": machine.inputs, "outputs": machine.outputs,
            "complete": analysis.is_complete(), "deterministic": analysis.is_deterministic(),
            "strongly_connected": analysis.is_strongly_connected(), "minimal": analysis.is_minimal(),
            "equivalent": groups(&analysis.equivalent), "unreachable": unreachable,
            "dead": self.states(&analysis.dead), "no_return": self.states(&analysis.no_return),
            "unspecified": cells(&analysis.unspecified), "contradictory": cells(&analysis.contradictory),
            "partitions": rounds, "distinguishing": distinguishing, "expression": expression,
            "dot": dot::write(machine), "minimal_dot": minimal,
        });
        let fact = |name: &str| match &json[name] {
            Value::Bool(holds) => Some(if *holds { "yes" } else { "no" }.to_owned()),
            Value::String(text) => Some(text.clone()),
            Value::Null => None,
            other => Some(other.to_string()),
        };
        let shown = [
            "kind",
            "states",
            "transitions",
            "start",
            "complete",
            "deterministic",
            "strongly_connected",
            "minimal",
            "expression",
        ];
        let mut text: String = shown
            .iter()
            .filter_map(|name| Some(format!("{:20}{}\n", name.replace('_', " "), fact(name)?)))
            .collect();
        for of_kind in analysis.findings(machine).chunk_by(|a, b| a.defect == b.defect) {
            const MOST_SHOWN: usize = 20;
            text += &format!("\n{} ({}):\n", of_kind[0].defect.label(), of_kind.len());
            text.extend(
                of_kind.iter().take(MOST_SHOWN).map(|finding| format!("  {}\n", finding.text)),
            );
            text += if of_kind.len() > MOST_SHOWN { "  Add --json for the rest.\n" } else { "" };
        }
        Ok(Report { json, text, notes: machine.notes.clone() })
    }
}
