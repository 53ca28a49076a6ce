//! C source with a driver that reads whole numbers and prints whole numbers.

use edgebook_lang::{Ending, Invocation, Machine, Options, Program, Scalar, compile};
use edgebook_panel::CellError;

const STEP_LIMIT: u32 = 10_000;

pub struct Driven(Program);

/// What was printed, or nothing if the run crashed or didn't end.
pub type Printed = Option<Vec<i64>>;

impl Driven {
    /// `main` is the body of the driver's `main`.
    pub fn new(source: &str, main: &str) -> Result<Self, CellError> {
        let driver = format!("int main() {{ {main} return 0; }}");
        compile(source, Options { driver: &driver, ..Options::default() }).map(Self).map_err(
            |errors| {
                let messages: Vec<_> = errors.into_iter().map(|error| error.message).collect();
                CellError(format!("the C code can't be used: {}", messages.join("; ")))
            },
        )
    }

    pub fn run(&self, numbers: &[i64]) -> Printed {
        let input: Vec<_> = numbers.iter().map(|number| (Scalar::Int, *number)).collect();
        let function = self.0.function("main")?;
        let mut machine = Machine::default();
        let invocation =
            Invocation { function, arguments: &[], input: &input, step_limit: STEP_LIMIT };
        let ended = machine.run(&self.0, invocation, &mut ()) == Ending::Returned(0);
        let printed = String::from_utf8(machine.output).ok().filter(|_| ended)?;
        printed.split_whitespace().map(|word| word.parse().ok()).collect()
    }
}
