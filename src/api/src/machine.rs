//! State machines: DOT, GraphWalker JSON and the text notation.

use crate::{CriterionScore, Error, Options, Report, Scores, Subject, Suite, aligned};
use edgebook_machines::analysis::Analysis;
use edgebook_machines::coverage::{Criterion, Obligations};
use edgebook_machines::faults::{FaultKind, Faults};
use edgebook_machines::formats::{self, dot, suite_table};
use edgebook_machines::generate::{Method, generate};
use edgebook_machines::partition::Refinement;
use edgebook_machines::suite::{Test, Written, judge};
use edgebook_machines::{Kind, Machine, MachineError, REFUSED, Table, regex};
use serde_json::{Value, json};

pub const EXTENSIONS: &[&str] = &["dot", "gv", "json", "machine"];

/// The most missed obligations named for one criterion.
const MOST_MISSED: usize = 1_000;
/// The most faults of one kind that `mutants` lists.
const MOST_MUTANTS: usize = 50_000;
/// Mutants have their `source` while the sources together stay under this many bytes.
const MOST_SOURCE_BYTES: usize = 50_000_000;

struct MachineSubject(Machine);

pub fn open(name: &str, text: &str, options: &Options) -> Result<Box<dyn Subject>, Error> {
    let model = formats::read(text).map_err(|error| match error.line {
        Some(line) => Error::new(error.message).at_line(name, text, line),
        None => Error::new(format!("{name}: {error}")),
    })?;
    let machine = model.machine;
    Ok(Box::new(MachineSubject(if options.ignore_unspecified {
        machine.completed(REFUSED)
    } else {
        machine
    })))
}

impl From<MachineError> for Error {
    fn from(error: MachineError) -> Self {
        Self::new(error)
    }
}

impl MachineSubject {
    fn states(&self, states: &[usize]) -> Vec<&str> {
        states.iter().map(|&state| self.0.states[state].as_str()).collect()
    }

    fn inputs(&self, word: &[usize]) -> Vec<&str> {
        word.iter().map(|&input| self.0.inputs[input].as_str()).collect()
    }
}

impl Subject for MachineSubject {
    fn techniques(&self) -> Vec<String> {
        let faults = FaultKind::ALL.map(|kind| Criterion::Faults(kind).name());
        Method::NAMES
            .into_iter()
            .map(str::to_owned)
            .chain(["3-switch".to_owned()])
            .chain(faults)
            .collect()
    }

    fn generate(&self, technique: &str, options: &Options) -> Result<Suite, Error> {
        let machine = &self.0;
        let unknown = || Error::unknown("technique", technique, &self.techniques());
        let method = Method::named(technique).ok_or_else(unknown)?;
        let extra_states = options.extra_states.unwrap_or(0);
        let suite = generate(machine, method, extra_states).map_err(|error| {
            let is_partial = error.message.contains("completely specified");
            Error::from(error).hint(if is_partial {
                "with --ignore-unspecified, such an input leaves the state as it is"
            } else {
                ""
            })
        })?;
        let mut notes = [machine.notes.clone(), suite.notes].concat();
        if options.extra_states.is_some() && !method.is_complete() {
            notes.push(format!("`{technique}` takes no account of --extra-states."));
        }
        let test = |test: &Test| {
            let expected: Vec<_> = test.outputs.iter().map(|&o| machine.output_name(o)).collect();
            json!({"inputs": self.inputs(&test.inputs), "expected": expected})
        };
        let row =
            |test: &Test| vec![machine.spell(&test.inputs), machine.spell_outputs(&test.outputs)];
        Ok(Suite {
            header: suite_table::HEADER[..2].iter().map(|&name| name.to_owned()).collect(),
            rows: suite.tests.iter().map(row).collect(),
            json: json!({"tests": suite.tests.iter().map(test).collect::<Vec<_>>()}),
            notes,
        })
    }

    fn score(&self, suite: &[u8], options: &Options) -> Result<Report, Error> {
        let machine = &self.0;
        if !machine.tester_chooses {
            Table::of(machine, "scoring")?;
        }
        let rows = edgebook_machine_cells::read_suite(machine, suite).map_err(Error::new)?;
        let read = |[inputs, outputs, states]: &[String; 3]| {
            Written::read(machine, inputs, outputs, states)
        };
        let written: Vec<_> = rows.iter().map(read).collect();
        let verdicts = judge(machine, &written);
        let right: Vec<_> = verdicts.iter().flatten().collect();
        let wrong = verdicts
            .iter()
            .zip(1..)
            .filter_map(|(v, n)| Some((n, v.as_ref().err()?.detail.clone())));
        let mut scores =
            Scores { tests: written.len(), wrong: wrong.collect(), ..Scores::default() };
        scores.notes.clone_from(&machine.notes);
        let known = Criterion::USUAL.map(Criterion::name);
        let named = |name: &String| {
            Criterion::named(name).ok_or_else(|| Error::unknown("criterion", name, &known))
        };
        let is_asked = !options.criteria.is_empty();
        let criteria = if is_asked {
            options.criteria.iter().map(named).collect::<Result<_, _>>()?
        } else {
            Vec::from(Criterion::USUAL)
        };
        for (done, &criterion) in criteria.iter().enumerate() {
            options.progress(&criterion.label(), done as f64 / criteria.len() as f64);
            let obligations = match Obligations::of(machine, criterion) {
                Ok(obligations) => obligations,
                Err(error) if is_asked => return Err(error.into()),
                Err(error) => {
                    scores.notes.push(format!("`{}` is left out: {error}.", criterion.name()));
                    continue;
                }
            };
            let met = obligations.first_met_by(machine, &right);
            let missed = (0..met.len()).filter(|&i| obligations.feasible[i] && met[i].is_none());
            scores.criteria.push(CriterionScore {
                name: criterion.name(),
                covered: met.iter().flatten().count(),
                feasible: obligations.feasible.iter().filter(|&&feasible| feasible).count(),
                total: met.len(),
                missed: missed
                    .take(MOST_MISSED)
                    .map(|i| obligations.all[i].describe(machine))
                    .collect(),
            });
        }
        scores.report(options)
    }

    fn mutants(&self, _: &Options) -> Result<Report, Error> {
        let machine = &self.0;
        let faults = Faults::new(machine, false)?;
        let (mut listed, mut notes) = (Vec::new(), machine.notes.clone());
        for kind in FaultKind::ALL {
            match faults.list(machine, kind).ok().filter(|list| list.len() <= MOST_MUTANTS) {
                Some(list) => {
                    listed.extend(list.into_iter().zip(1..).map(|(fault, n)| (kind, n, fault)))
                }
                None => notes.push(format!(
                    "There are over {MOST_MUTANTS} {} faults, so they aren't listed.",
                    kind.name()
                )),
            }
        }
        let has_sources =
            listed.len().saturating_mul(dot::write(machine).len()) <= MOST_SOURCE_BYTES;
        notes.extend(
            (!has_sources)
                .then(|| "There are too many mutants to give each one's source.".to_owned()),
        );
        let (mut mutants, mut rows) = (Vec::new(), Vec::new());
        for (kind, number, fault) in listed {
            let (id, change) = (format!("{}-{number}", kind.name()), fault.describe(machine));
            let witness = faults.witness(fault);
            let verdict = if witness.is_some() { "killable" } else { "equivalent" };
            mutants.push(json!({
                "id": id, "operator": kind.name(), "line": null, "description": change,
                "verdict": verdict, "witness": witness.as_ref().map(|word| self.inputs(word)),
                "size": null, "source": has_sources.then(|| dot::write(&faults.apply(machine, fault))),
            }));
            let witness = witness.map(|word| machine.spell(&word)).unwrap_or_default();
            rows.push(vec![id, verdict.to_owned(), change, witness]);
        }
        let text = aligned(&["id", "verdict", "fault", "witness"], rows);
        Ok(Report { json: json!({"mutants": mutants}), text, notes })
    }

    fn analyze(&self, _: &Options) -> Result<Report, Error> {
        let machine = &self.0;
        let analysis = Analysis::of(machine)?;
        let groups =
            |groups: &[Vec<usize>]| groups.iter().map(|g| self.states(g)).collect::<Vec<_>>();
        let cells = |cells: &[(usize, usize)]| -> Vec<_> {
            cells.iter().map(|&(s, i)| [&machine.states[s], &machine.inputs[i]]).collect()
        };
        let mut unreachable = self.states(&analysis.unreachable);
        unreachable.extend(machine.never_entered.iter().map(String::as_str));
        let refinement =
            Table::of(machine, "").map(|t| Refinement::new(&t, &machine.state_outputs));
        let rounds = refinement
            .ok()
            .map(|r| (1..r.rounds.len().max(2)).map(|k| groups(&r.blocks(k))).collect::<Vec<_>>());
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
            "partitions": rounds, "expression": expression,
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
