//! A parser written in C, with seeded faults, for a suite of strings to be run against.

use crate::{MAX_LENGTH, Plan};
use edgebook_lang::{Ending, Invocation, Machine, Options, Program, STEP_LIMIT, Scalar, compile};
use serde::Deserialize;

/// Strings on which the parser is checked against the grammar, and its faults are looked for.
const SAMPLES: usize = 1_500;
const DRIVER_NAME: &str = "edgebook_drive_parser";

/// One change to the parser's source.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct SeededFault {
    pub name: String,
    pub find: String,
    pub replace: String,
}

pub struct FaultyParser {
    pub name: String,
    /// The shortest sample that exposes it.
    pub witness: Option<String>,
    program: Program,
}

impl FaultyParser {
    /// The source defines `int accepts(char text[])`, which has to agree with the grammar.
    pub fn seed(plan: &Plan, source: &str, faults: &[SeededFault]) -> Result<Vec<Self>, String> {
        let samples = plan.samples(SAMPLES);
        let samples: Vec<(&String, bool)> =
            samples.iter().map(|text| (text, plan.grammar.accepts(text))).collect();
        let build = |name: &str, source: &str| {
            let driver = format!(
                "int {DRIVER_NAME}(void) {{ char text[{}]; int at = 0, code;\n\
                 do {{ scanf(\"%d\", &code); text[at++] = code; }} while (code != 0);\n\
                 return accepts(text) != 0; }}",
                4 * MAX_LENGTH + 1
            );
            let program = compile(source, Options { driver: &driver, ..Options::default() })
                .map_err(|errors| {
                    format!(
                        "{name}, which must define `int accepts(char text[])`: {}",
                        errors[0].message
                    )
                })?;
            let mut parser = Self { name: name.to_owned(), witness: None, program };
            parser.witness = samples
                .iter()
                .find(|(text, valid)| parser.fails(text, *valid))
                .map(|s| s.0.clone());
            Ok::<_, String>(parser)
        };
        if let Some(text) = build("the parser", source)?.witness {
            return Err(format!("the parser and the grammar disagree about {text:?}"));
        }
        let seed = |fault: &SeededFault| match source.matches(&fault.find).count() {
            1 => build(&fault.name, &source.replacen(&fault.find, &fault.replace, 1)),
            count => Err(format!(
                "`find` of the fault \"{}\" occurs {count} times in the parser, not once",
                fault.name
            )),
        };
        faults.iter().map(seed).collect()
    }

    /// Whether it gives the wrong answer, or none.
    pub fn fails(&self, text: &str, valid: bool) -> bool {
        let input: Vec<_> =
            text.bytes().chain([0]).map(|byte| (Scalar::Int, i64::from(byte))).collect();
        let Some(function) = self.program.function(DRIVER_NAME) else { return true };
        let invocation =
            Invocation { function, arguments: &[], input: &input, step_limit: STEP_LIMIT };
        Machine::default().run(&self.program, invocation, &mut ())
            != Ending::Returned(i64::from(valid))
    }
}
