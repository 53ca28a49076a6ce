//! Runs a machine's tests on a C implementation of it.
//!
//! The program has a function that takes an input's number and returns an output's, each counted
//! from 0 in the order that the machine lists them. It returns -1 to refuse an input.

use edgebook_lang::{
    Diagnostic, Ending, Invocation, Options, Program, STEP_LIMIT, Scalar, Span, compile,
};
use edgebook_machines::generate::{Method, generate};
use edgebook_machines::suite::Test;
use edgebook_machines::{Machine, REFUSAL, REFUSED, Table};

const DRIVER: &str = "edgebook_driver";
/// Begins each line that the driver prints, among whatever the program does.
const TAG: &str = "edgebook-step ";

pub struct Implementation {
    program: Program,
    driver: usize,
}

/// What one test saw.
pub struct Run {
    /// The output's number and the state's, after each input that the program got through.
    pub steps: Vec<(i64, i64)>,
    /// Why it got no further.
    pub crash: Option<String>,
}

impl Implementation {
    /// Enough for a forgotten flag or two, and cheap on a small machine.
    pub const USUAL_EXTRA_STATES: usize = 2;

    /// `state` is a global variable that holds the number of the current state, if it is to be seen.
    pub fn compile(
        source: &str,
        entry: &str,
        state: Option<&str>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let problem = |message: String| vec![Diagnostic::new(Span::default(), message)];
        let alone = compile(source, Options { analyse: false, driver: "" })?;
        if alone.function(entry).is_none_or(|index| alone.functions[index].parameters.len() != 1) {
            return Err(problem(format!("the program needs a function `int {entry}(int input)`")));
        }
        let seen = state.unwrap_or("0");
        let driver = format!(
            "void {DRIVER}(void) {{ int edgebook_input; while (scanf(\"%d\", &edgebook_input) == 1) {{ \
             int edgebook_output = {entry}(edgebook_input); \
             printf(\"\\n{TAG}%d %d\\n\", edgebook_output, (int) {seen}); }} }}"
        );
        let unusable = || match state {
            Some(state) => problem(format!(
                "`{entry}` has to return a number, and `{state}` has to be a global `int`"
            )),
            None => problem(format!("`{entry}` has to take a number and return one")),
        };
        let program =
            compile(source, Options { analyse: false, driver: &driver }).map_err(|_| unusable())?;
        let driver = program.function(DRIVER).ok_or_else(unusable)?;
        Ok(Self { program, driver })
    }

    /// Each run starts the program afresh.
    pub fn run(&self, inputs: &[usize]) -> Run {
        let input: Vec<_> = inputs.iter().map(|&input| (Scalar::Long, input as i64)).collect();
        let invocation = Invocation {
            function: self.driver,
            arguments: &[],
            input: &input,
            step_limit: STEP_LIMIT,
        };
        let mut computer = edgebook_lang::Machine::default();
        let ending = computer.run(&self.program, invocation, &mut ());
        let step = |line: &str| {
            let (output, state) = line.strip_prefix(TAG)?.split_once(' ')?;
            output.parse().ok().zip(state.parse().ok())
        };
        let steps: Vec<_> =
            String::from_utf8_lossy(&computer.output).lines().filter_map(step).collect();
        let crash = (steps.len() < inputs.len()).then(|| match ending {
            Ending::Fault(fault) => format!("the program stops with {fault}"),
            _ => "the program exits".to_owned(),
        });
        Run { steps, crash }
    }

    /// The shortest test of a complete suite that the program fails, cut after the failure. With
    /// none, it is equivalent to the machine or has more states than that allows for.
    pub fn counterexample(
        &self,
        machine: &Machine,
        extra_states: usize,
    ) -> edgebook_machines::Result<Option<Test>> {
        let table = Table::of(machine, "testing a program")?;
        // Refusing is an answer like any other here, so empty cells are tested too.
        let refusing = Machine { state_outputs: Vec::new(), ..machine.clone() }.completed(REFUSED);
        let suite = generate(&refusing, Method::Complete, extra_states)?.tests;
        let failing = suite.iter().filter_map(|test| {
            let test = Test::expecting(&table, &test.inputs);
            let (step, _) = self.run(&test.inputs).failure(machine, &test, false)?;
            Some(Test::expecting(&table, &test.inputs[..=step]))
        });
        Ok(failing.min_by_key(|test| test.inputs.len()))
    }
}

impl Run {
    /// The first step that isn't as the test expects, and what happened there.
    pub fn failure(
        &self,
        machine: &Machine,
        test: &Test,
        see_states: bool,
    ) -> Option<(usize, String)> {
        (0..test.inputs.len()).find_map(|step| {
            let Some(&(output, state)) = self.steps.get(step) else {
                return Some((step, self.crash.clone().unwrap_or_default()));
            };
            let (output, state) = (output_name(machine, output), state_name(machine, state));
            let (expected, place) =
                (machine.output_name(test.outputs[step]), &machine.states[test.states[step]]);
            if output != expected && (!test.verdict_only || step + 1 == test.inputs.len()) {
                return Some((step, format!("the program gives {output}, not {expected}")));
            }
            let is_lost = see_states && test.checks_states && state != *place;
            is_lost.then(|| (step, format!("the program is in {state}, not {place}")))
        })
    }
}

pub fn output_name(machine: &Machine, code: i64) -> String {
    if code == -1 { machine.output_name(REFUSAL).to_owned() } else { name(&machine.outputs, code) }
}

pub fn state_name(machine: &Machine, code: i64) -> String {
    name(&machine.states, code)
}

fn name(names: &[String], code: i64) -> String {
    let known = usize::try_from(code).ok().and_then(|index| names.get(index));
    known.cloned().unwrap_or_else(|| format!("the unknown code {code}"))
}
