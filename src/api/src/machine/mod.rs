//! State machines: DOT, GraphWalker JSON and the text notation.

mod analysis;
mod rival;

use crate::{CriterionScore, Error, Options, Report, Scores, Source, Subject, Suite, aligned};
use edgebook_machines::coverage::{Criterion, Obligations};
use edgebook_machines::faults::{FaultKind, Faults};
use edgebook_machines::formats::{self, dot, suite_table};
use edgebook_machines::generate::{Method, generate};
use edgebook_machines::suite::{Test, Written, judge};
use edgebook_machines::{Machine, MachineError, REFUSED, Table};
use rival::Rival;
use serde_json::json;

pub const EXTENSIONS: &[&str] = &["dot", "gv", "json", "machine"];

/// The most missed obligations named for one criterion.
const MOST_MISSED: usize = 1_000;
/// The most faults of one kind that `mutants` lists.
const MOST_MUTANTS: usize = 50_000;
/// Mutants have their `source` while the sources together stay under this many bytes.
const MOST_SOURCE_BYTES: usize = 50_000_000;

struct MachineSubject {
    machine: Machine,
    rival: Option<Rival>,
}

pub fn open(name: &str, text: &str, options: &Options) -> Result<Box<dyn Subject>, Error> {
    let rival = match &options.binding.against {
        None => None,
        Some(Source::File { name, text }) if is_machine(name) => {
            Some(Rival::Machine(read(name, text, options)?))
        }
        Some(_) => {
            let hint = "to test a program, write `program.c --against MACHINE`";
            return Err(Error::new("a machine is compared with another machine").hint(hint));
        }
    };
    Ok(Box::new(MachineSubject { machine: read(name, text, options)?, rival }))
}

/// A C file, if it is to be tested against a machine.
pub fn open_program(
    name: &str,
    text: &str,
    options: &Options,
) -> Result<Option<Box<dyn Subject>>, Error> {
    let machine = match &options.binding.against {
        Some(Source::File { name, text }) if is_machine(name) => read(name, text, options)?,
        _ => return Ok(None),
    };
    let rival = Some(Rival::program(name, text, options.binding.entry.as_deref())?);
    Ok(Some(Box::new(MachineSubject { machine, rival })))
}

fn is_machine(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| EXTENSIONS.contains(&&*end.to_ascii_lowercase()))
}

fn read(name: &str, text: &str, options: &Options) -> Result<Machine, Error> {
    let model = formats::read(text).map_err(|error| match error.line {
        Some(line) => Error::new(error.message).at_line(name, text, line),
        None => Error::new(format!("{name}: {error}")),
    })?;
    Ok(if options.ignore_unspecified { model.machine.completed(REFUSED) } else { model.machine })
}

impl From<MachineError> for Error {
    fn from(error: MachineError) -> Self {
        Self::new(error)
    }
}

impl MachineSubject {
    fn states(&self, states: &[usize]) -> Vec<&str> {
        states.iter().map(|&state| self.machine.states[state].as_str()).collect()
    }

    fn inputs(&self, word: &[usize]) -> Vec<&str> {
        word.iter().map(|&input| self.machine.inputs[input].as_str()).collect()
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
        let machine = &self.machine;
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
        let machine = &self.machine;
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
        let mut report = scores.report(options)?;
        if let Some(program @ Rival::Program(_)) = &self.rival {
            let failure = |(verdict, n): (&Result<Test, _>, usize)| {
                Some((n, program.failure(machine, verdict.as_ref().ok()?)?))
            };
            let failing: Vec<_> = verdicts.iter().zip(1..).filter_map(failure).collect();
            report.text += &format!("\nRight tests that the program fails: {}.\n", failing.len());
            report.text.extend(failing.iter().map(|(n, what)| format!("  test {n}: {what}\n")));
            report.json["failing"] = failing.iter().map(|(number, _)| *number).collect();
        }
        Ok(report)
    }

    fn mutants(&self, _: &Options) -> Result<Report, Error> {
        let machine = &self.machine;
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
        let mut report = self.analysis()?;
        if let Some(rival) = &self.rival {
            let (difference, text) = rival.difference(&self.machine)?;
            report.json["difference"] = difference;
            report.text += &format!("\n{text}\n");
        }
        Ok(report)
    }
}
