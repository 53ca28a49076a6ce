//! Tests for pytest.

use super::{character, joined, opening, quoted, unreserved};
use crate::plan::{Check, Plan, Value};
use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::real;

const KEYWORDS: &str = "and as assert async await class def del elif except finally from global \
    import in is lambda nonlocal not or pass raise try with yield";

const RUN: &str = r#"
import os
import subprocess


def printed(typed):
    """What the program prints for an input, with each run of white space as one space."""
    program = os.environ.get("PROGRAM", "./program")
    run = subprocess.run([program], input=typed.encode(), capture_output=True, timeout=10)
    return " ".join(run.stdout.decode(errors="replace").split())
"#;

pub fn write(plan: &Plan) -> (String, String) {
    let name = unreserved(&plan.name, KEYWORDS);
    let beside =
        if plan.runs_program { String::new() } else { format!("Put it beside {name}.py.") };
    let mut code = opening(plan, "#", &format!("{beside}\nRun: pytest test_{name}.py"));
    if plan.cases.iter().any(|case| matches!(case.check, Check::ReturnsAbout(..))) {
        code += "\nimport pytest\n";
    }
    code +=
        &if plan.runs_program { RUN.to_owned() } else { format!("\nfrom {name} import {name}\n") };
    let call = |arguments: &[Value]| format!("{name}({})", joined(arguments.iter().map(literal)));
    for case in &plan.cases {
        let body = match &case.check {
            Check::Returns(arguments, value) => {
                format!("assert {} == {}", call(arguments), literal(value))
            }
            Check::ReturnsAbout(arguments, value, tolerance) => {
                format!("assert {} == pytest.approx({value:?}, abs={tolerance:?})", call(arguments))
            }
            Check::Prints { input, text } => {
                format!("assert printed({}) == {}", string(input), string(text))
            }
            Check::Corrects { input, wrong, answer } => format!(
                "text = printed({})\n    assert text != {}\n    assert {} in text.lower().replace(\" \", \"\")",
                string(input),
                string(wrong),
                string(answer)
            ),
        };
        code += &format!("\n\ndef test_{}():  # {}\n    {body}\n", case.number, case.summary);
    }
    (format!("test_{name}.py"), code)
}

fn literal(value: &Value) -> String {
    match value {
        Value::Number(Scalar::Bool, value) => if *value == 0 { "False" } else { "True" }.to_owned(),
        Value::Number(Scalar::Char, code) => string(&character(*code)),
        Value::Number(scalar, value) if scalar.is_real() => format!("{:?}", real(*value)),
        Value::Number(_, value) => value.to_string(),
        Value::Text(text) => string(text),
        Value::List(scalar, values) => {
            format!(
                "[{}]",
                joined(values.iter().map(|&value| literal(&Value::Number(*scalar, value))))
            )
        }
    }
}

fn string(text: &str) -> String {
    quoted(text, '"', |character| format!("\\U{:08x}", u32::from(character)))
}
