//! Tests for Rust's own harness.

use super::{joined, opening, unreserved};
use crate::plan::{Check, Plan, Value};
use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::real;

const KEYWORDS: &str = "abstract as async await become box crate dyn final fn gen impl in let loop \
    macro match mod move mut override priv pub ref self super trait try type typeof unsafe use \
    virtual where yield";

const RUN: &str = r#"
use std::io::{Read, Write};
use std::process::{Command, Stdio};

/// What the program prints for an input, with each run of white space as one space.
fn printed(input: &str) -> String {
    let mut command = Command::new(std::env::var("PROGRAM").unwrap_or("./program".to_owned()));
    let mut program = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    program.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let mut output = Vec::new();
    program.stdout.take().unwrap().take(1 << 16).read_to_end(&mut output).unwrap();
    program.kill().and_then(|()| program.wait()).unwrap();
    String::from_utf8_lossy(&output).split_whitespace().collect::<Vec<_>>().join(" ")
}
"#;

pub fn write(plan: &Plan) -> (String, String) {
    let name = unreserved(&plan.name, KEYWORDS);
    let beside =
        if plan.runs_program { String::new() } else { format!("Put it beside {name}.rs.") };
    let how = format!("{beside}\nRun: rustc --edition 2021 --test test_{name}.rs && ./test_{name}");
    let mut code = opening(plan, "//", &how);
    code += &if plan.runs_program {
        RUN.to_owned()
    } else {
        format!("\nmod {name};\n\nuse {name}::{name};\n")
    };
    let call = |arguments: &[Value]| format!("{name}({})", joined(arguments.iter().map(literal)));
    for case in &plan.cases {
        let body = match &case.check {
            Check::Returns(arguments, value) => {
                format!("assert_eq!({}, {});", call(arguments), literal(value))
            }
            Check::ReturnsAbout(arguments, value, tolerance) => {
                format!("assert!(({} - {value:?}).abs() <= {tolerance:?});", call(arguments))
            }
            Check::Prints { input, text } => format!("assert_eq!(printed({input:?}), {text:?});"),
            Check::Corrects { input, wrong, answer } => format!(
                "let text = printed({input:?});\n    assert_ne!(text, {wrong:?});\n    \
                 assert!(text.to_lowercase().replace(' ', \"\").contains({answer:?}), \"{{text}}\");"
            ),
        };
        code += &format!(
            "\n#[test] // {}\nfn test_{}() {{\n    {body}\n}}\n",
            case.summary, case.number
        );
    }
    (format!("test_{name}.rs"), code)
}

fn literal(value: &Value) -> String {
    match value {
        Value::Number(Scalar::Bool, value) => (*value != 0).to_string(),
        Value::Number(Scalar::Char, code) => format!("{:?}", char::from(*code as u8)),
        Value::Number(scalar, value) if scalar.is_real() => format!("{:?}", real(*value)),
        Value::Number(_, value) => value.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::List(scalar, values) => {
            format!(
                "&[{}]",
                joined(values.iter().map(|&value| literal(&Value::Number(*scalar, value))))
            )
        }
    }
}
