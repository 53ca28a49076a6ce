//! What `--against` sets beside a machine: another machine, or a C implementation of it.

use crate::Error;
use edgebook_machine_cells::implementation::Implementation;
use edgebook_machines::Machine;
use edgebook_machines::compare::{Relation, compare};
use edgebook_machines::suite::Test;
use serde_json::{Value, json};

pub enum Rival {
    Machine(Machine),
    Program(Implementation),
}

impl Rival {
    pub fn program(name: &str, text: &str, entry: Option<&str>) -> Result<Self, Error> {
        let compiled = Implementation::compile(text, entry.unwrap_or("step"), None);
        compiled.map(Self::Program).map_err(|errors| {
            let first = &errors[0];
            Error::new(first).at(name, text, first.span.start..first.span.end)
        })
    }

    /// Inputs on which it differs from `machine`, or null; and the same in words.
    pub fn difference(&self, machine: &Machine) -> Result<(Value, String), Error> {
        let (found, otherwise) = match self {
            Self::Machine(other) => {
                let found = compare(machine, other, Relation::Equivalent)?.map(|found| {
                    let what = format!("one answers {}, the other {}", found.first, found.second);
                    (found.inputs, what)
                });
                (found, "The two machines are equivalent.".to_owned())
            }
            Self::Program(program) => {
                let extra = Implementation::USUAL_EXTRA_STATES;
                let found = program.counterexample(machine, extra)?.and_then(|test| {
                    let inputs = test.inputs.iter().map(|&input| machine.inputs[input].clone());
                    Some((inputs.collect::<Vec<_>>(), self.failure(machine, &test)?))
                });
                (found, format!("The program passes a complete suite for {extra} extra states."))
            }
        };
        Ok(match found {
            None => (Value::Null, otherwise),
            Some((inputs, what)) => {
                let text = format!("They differ on {}: {what}.", inputs.join(" "));
                (json!({"inputs": inputs, "reason": what}), text)
            }
        })
    }

    /// How a program fails a test, if it does.
    pub fn failure(&self, machine: &Machine, test: &Test) -> Option<String> {
        let Self::Program(program) = self else { return None };
        let (step, what) = program.run(&test.inputs).failure(machine, test, false)?;
        Some(format!("at step {} {what}", step + 1))
    }
}
