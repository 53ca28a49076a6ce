//! Oracles that are properties: a learner's check, run on every short sequence against a right
//! program and faulty ones.

use edgebook_lang::{
    Diagnostic, Ending, Invocation, Machine, Options, Program, Scalar, Span, compile,
};

const MAX_SEQUENCES: usize = 5_000;
const MAX_LENGTH: usize = 8;
/// Loop turns and calls for one short sequence.
const STEP_LIMIT: u32 = 5_000;
const DRIVER: &str = "edgebook_drive";

/// A function of an array and its length, which either returns a number or rearranges the array.
pub struct SequenceSubject {
    pub entry: String,
    pub in_place: bool,
    /// Shortest first.
    pub sequences: Vec<Vec<i64>>,
}

/// A learner's `int holds(int a[], int n, int result)`, or `int result[]` for work in place.
pub struct Property(Program);

impl SequenceSubject {
    pub fn new(
        source: &str,
        entry: &str,
        values: [i32; 2],
        lengths: [usize; 2],
    ) -> Result<Self, String> {
        let program =
            compile(source, Options::default()).map_err(|errors| describe(source, &errors))?;
        let function =
            program.function(entry).ok_or(format!("the program has no function `{entry}`"))?;
        let in_place = program.functions[function].returns.scalar().is_none();
        let count = (i64::from(values[1]) - i64::from(values[0]) + 1).max(0) as u64;
        if lengths[1] > MAX_LENGTH || count.saturating_pow(lengths[1] as u32) > MAX_SEQUENCES as u64
        {
            return Err(format!(
                "there may be {MAX_SEQUENCES} sequences of one length, of at most {MAX_LENGTH} values"
            ));
        }
        let (mut sequences, mut longest) = (Vec::new(), vec![Vec::new()]);
        for length in 0..=lengths[1] {
            if length > 0 {
                let extend = |head: Vec<i64>| {
                    (values[0]..=values[1]).map(move |v| [&head[..], &[v.into()]].concat())
                };
                longest = longest.into_iter().flat_map(extend).collect();
            }
            sequences.extend(longest.iter().filter(|_| length >= lengths[0]).cloned());
        }
        if sequences.is_empty() {
            return Err("`values` and `lengths` each run from low to high".into());
        }
        Ok(Self { entry: entry.to_owned(), in_place, sequences })
    }

    /// What this version of the program gives for each sequence; nothing where it crashes.
    pub fn results(&self, source: &str) -> Result<Vec<Option<Vec<i64>>>, String> {
        let call = match self.in_place {
            true => {
                format!("{}(a, n); for (int i = 0; i < n; i++) printf(\" %d\", a[i]);", self.entry)
            }
            false => format!("int result = {}(a, n); printf(\" %d\", result);", self.entry),
        };
        let program = driven(source, &call).map_err(|errors| describe(source, &errors))?;
        let mut machine = Machine::default();
        let result = |sequence: &Vec<i64>| {
            matches!(drive(&mut machine, &program, sequence, &[]), Ending::Returned(_))
                .then_some(())?;
            String::from_utf8_lossy(&machine.output)
                .split_whitespace()
                .map(|word| word.parse().ok())
                .collect()
        };
        Ok(self.sequences.iter().map(result).collect())
    }

    pub fn signature(&self) -> String {
        format!("int holds(int a[], int n, int result{})", if self.in_place { "[]" } else { "" })
    }

    pub fn property(&self, source: &str) -> Result<Property, Vec<Diagnostic>> {
        compile(source, Options::default())?;
        let call = match self.in_place {
            true => {
                format!("int r[{MAX_LENGTH}]; for (int i = 0; i < n; i++) scanf(\"%d\", &r[i]);")
            }
            false => "int r; scanf(\"%d\", &r);".to_owned(),
        };
        let unfit =
            |_| vec![Diagnostic::new(Span::default(), format!("define `{}`", self.signature()))];
        driven(source, &format!("{call} return holds(a, n, r) != 0;")).map(Property).map_err(unfit)
    }
}

impl Property {
    /// Whether the property accepts this result, or how it ended instead.
    pub fn holds(
        &self,
        machine: &mut Machine,
        sequence: &[i64],
        result: &[i64],
    ) -> Result<bool, Ending> {
        match drive(machine, &self.0, sequence, result) {
            Ending::Returned(verdict) => Ok(verdict == 1),
            other => Err(other),
        }
    }
}

/// Cells past the sequence's end stay unset, so reading one is a fault.
fn driven(source: &str, call: &str) -> Result<Program, Vec<Diagnostic>> {
    let driver = format!(
        "int {DRIVER}(void) {{ int n, a[{MAX_LENGTH}]; scanf(\"%d\", &n);\n\
         for (int i = 0; i < n; i++) scanf(\"%d\", &a[i]);\n{call} return 0; }}"
    );
    compile(source, Options { driver: &driver, ..Options::default() })
}

fn drive(machine: &mut Machine, program: &Program, sequence: &[i64], result: &[i64]) -> Ending {
    let values = [&[sequence.len() as i64], sequence, result].concat();
    let input: Vec<_> = values.into_iter().map(|value| (Scalar::Int, value)).collect();
    let Some(function) = program.function(DRIVER) else { return Ending::EndOfInput };
    machine.run(
        program,
        Invocation { function, arguments: &[], input: &input, step_limit: STEP_LIMIT },
        &mut (),
    )
}

fn describe(source: &str, errors: &[Diagnostic]) -> String {
    errors.first().map_or(String::new(), |error| {
        format!("line {}: {}", error.span.line(source), error.message)
    })
}
