//! What each exported test does, in no language yet.

use edgebook_engine::{Answer, Error, Input, Report, Subject};
use edgebook_lang::arithmetic::real;
use edgebook_lang::{Function, Scalar, Type, lexemes};

pub struct Plan {
    /// A C identifier.
    pub name: String,
    /// Whether the tests run an executable instead of calling `name`.
    pub runs_program: bool,
    /// Lines for the opening comment.
    pub remarks: Vec<String>,
    pub cases: Vec<Case>,
}

pub struct Case {
    /// The test's row, from 1.
    pub number: usize,
    /// The row as the learner sees it, safe to put in a comment.
    pub summary: String,
    pub check: Check,
}

pub enum Check {
    Returns(Vec<Value>, Value),
    /// Within a tolerance.
    ReturnsAbout(Vec<Value>, f64, f64),
    /// Given this input, the program prints this text, spacing aside.
    Prints {
        input: String,
        text: String,
    },
    /// A test that the program fails now, so the right wording isn't known: the text changes, and
    /// holds `answer` when it is in lower case without spaces.
    Corrects {
        input: String,
        wrong: String,
        answer: String,
    },
}

#[derive(Clone)]
pub enum Value {
    /// A real is held as its bits.
    Number(Scalar, i64),
    Text(String),
    List(Scalar, Vec<i64>),
}

impl Plan {
    pub fn new(subject: &Subject, report: &Report) -> Result<Self, Error> {
        let function = &subject.program.program.functions[subject.program.entry()];
        let reads = function.name == "main" || function.parameters.is_empty();
        let returns = subject.program.returns().is_some() || function.returns.is_string();
        let takes_numbers = function.parameters.iter().all(|(_, ty)| ty.scalar().is_some());
        let runs_program = reads || !returns;
        if reads && returns || !reads && !returns && !takes_numbers {
            return Err(format!(
                "tests of `{}` can't be exported: it must return its answer from its parameters, or print it",
                function.name
            )
            .into());
        }
        let name = if function.name == "main" { "program" } else { &function.name }.to_owned();
        let mut plan = Self {
            name,
            runs_program,
            remarks: remarks(subject, function, runs_program),
            cases: Vec::new(),
        };
        let separators = if reads { separators(&subject.source) } else { Vec::new() };
        for (number, row) in (1..).zip(&report.rows) {
            let (Some(point), Some(expected)) = (&row.point, &row.expected) else { continue };
            let written = subject.outputs.written(expected);
            let is_right = subject.program.outcome(point).as_ref() == Ok(expected);
            let printed =
                || subject.program.printed(point).split_whitespace().collect::<Vec<_>>().join(" ");
            let check = if !row.status.earns_credit() {
                None
            } else if runs_program {
                let input = standard_input(subject, point, &separators);
                let answer = written.to_lowercase().replace(' ', "");
                Some(match is_right {
                    true => Check::Prints { input, text: printed() },
                    false => Check::Corrects { input, wrong: printed(), answer },
                })
            } else if function.returns.is_string() {
                let text = if is_right { subject.program.printed(point) } else { written.clone() };
                let text = text.strip_suffix(' ').unwrap_or(&text).to_owned();
                Some(Check::Returns(arguments(subject, function, point), Value::Text(text)))
            } else {
                returned(subject, expected, arguments(subject, function, point))
            };
            let summary = commentable(&format!("{}: {written}", subject.inputs().describe(point)));
            plan.cases.extend(check.map(|check| Case { number, summary, check }));
        }
        if plan.cases.is_empty() {
            return Err(
                "there is no test to export yet: only tests that earn credit are exported".into()
            );
        }
        if plan.cases.len() < report.tests {
            let count = report.tests - plan.cases.len();
            plan.remarks.push(format!(
                "Rows left out, as they add nothing or expect no returned value: {count}."
            ));
        }
        Ok(plan)
    }
}

fn remarks(subject: &Subject, function: &Function, runs_program: bool) -> Vec<String> {
    let (name, outputs) = (&function.name, &subject.outputs);
    let mut remarks = Vec::new();
    if runs_program {
        remarks.push("The tests run ./program, or the executable that $PROGRAM names.".to_owned());
        if name != "main" {
            let read = if function.parameters.is_empty() { "" } else { "reads the arguments and " };
            remarks.push(format!("Give it a main that {read}calls {name}."));
        }
        return remarks;
    }
    for label in outputs.labels() {
        let value =
            outputs.read(&label.name).ok().and_then(|answer| subject.program.value_for(&answer));
        remarks.extend(
            value.map(|(_, value)| {
                commentable(&format!("{name} returns {value} for {}.", label.name))
            }),
        );
    }
    if outputs.kind == edgebook_engine::OutputKind::Date && !function.returns.is_string() {
        remarks.push("A date is returned as yyyymmdd.".to_owned());
    }
    remarks
}

fn returned(subject: &Subject, expected: &Answer, arguments: Vec<Value>) -> Option<Check> {
    let (whole, value) = subject.program.value_for(expected)?;
    let scalar = subject.program.returns()?;
    Some(match subject.outputs.decimals {
        Some(decimals) if scalar.is_real() => {
            Check::ReturnsAbout(arguments, value, 0.501 / 10_u64.pow(decimals.into()) as f64)
        }
        _ if scalar.is_real() => Check::ReturnsAbout(arguments, value, 0.999),
        _ => Check::Returns(
            arguments,
            Value::Number(if whole as i32 as i64 == whole { scalar } else { Scalar::Long }, whole),
        ),
    })
}

/// A parameter beyond the inputs that follows an array is its length.
fn arguments(subject: &Subject, function: &Function, point: &[i64]) -> Vec<Value> {
    let mut inputs = subject.program.order().iter().map(|&index| &subject.inputs().0[index]);
    let mut spare = function.parameters.len() - inputs.len();
    let mut length = None;
    let argument = |(name, ty): &(String, Type)| {
        let scalar = ty.element().unwrap_or(ty).scalar()?;
        let is_length = spare > 0 && ty.scalar().is_some() && subject.inputs().find(name).is_none();
        if let Some(length) = length.take().filter(|_| is_length) {
            spare -= 1;
            return Some(Value::Number(scalar, length));
        }
        let input = inputs.next()?;
        let held = |&value: &i64| match scalar.is_real() && !input.scalar.is_real() {
            true => edgebook_lang::arithmetic::bits(value as f64),
            false => value,
        };
        let elements: Vec<i64> = input.elements(point).iter().map(held).collect();
        length = input.length.map(|_| elements.len() as i64);
        Some(match input.length {
            None => Value::Number(scalar, elements[0]),
            Some(_) if input.is_text => Value::Text(characters(&elements)),
            Some(_) => Value::List(scalar, elements),
        })
    };
    function.parameters.iter().filter_map(argument).collect()
}

fn standard_input(subject: &Subject, point: &[i64], separators: &[String]) -> String {
    let word = |input: &Input, &value: &i64| match input.scalar {
        scalar if scalar.is_real() => real(value).to_string(),
        _ if is_character(input, value) => characters(&[value]),
        _ => value.to_string(),
    };
    let mut words = Vec::new();
    for input in subject.program.order().iter().map(|&index| &subject.inputs().0[index]) {
        let elements = input.elements(point);
        if input.is_text {
            words.push(characters(elements));
            continue;
        }
        words.extend((input.length.is_some() && input.counted).then(|| elements.len().to_string()));
        words.extend(elements.iter().map(|value| word(input, value)));
    }
    words.extend(subject.problem.spec.then.iter().map(i64::to_string));
    let separators = separators.iter().map(String::as_str).chain(std::iter::repeat("\n"));
    words.iter().zip(separators).flat_map(|(word, separator)| [word.as_str(), separator]).collect()
}

/// Whether a listed value is named by the very character that it is.
fn is_character(input: &Input, value: i64) -> bool {
    input.values.show(value).trim_matches('\'') == characters(&[value])
}

/// What has to be typed after each value, as the source's `scanf` formats have it: the slashes of
/// `"%d/%d/%d"`, or else a new line.
fn separators(source: &str) -> Vec<String> {
    let tokens: Vec<&str> = lexemes(source).iter().map(|lexeme| lexeme.span.text(source)).collect();
    let formats = tokens.windows(3).filter(|call| call[..2] == ["scanf", "("]);
    let conversions = formats.flat_map(|call| call[2].trim_matches('"').split('%').skip(1));
    let literal =
        |conversion: &str| match conversion.trim_start_matches(char::is_alphanumeric).trim() {
            literal if literal.is_empty() || literal.contains(['\\', '[', '*']) => "\n".to_owned(),
            literal => literal.to_owned(),
        };
    conversions.map(literal).collect()
}

fn characters(codes: &[i64]) -> String {
    codes.iter().map(|&code| char::from(code as u8)).collect()
}

/// One line that ends no comment. Java reads `\u` even there, and C joins lines at a backslash,
/// which `??/` also spells.
fn commentable(text: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || c.is_ascii_graphic() && c != '\\';
    text.replace(|character| !is_safe(character), " ").replace("??", "? ?").trim_end().to_owned()
}
