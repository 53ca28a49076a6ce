//! Tests for JUnit 5.

use super::{character, joined, opening, quoted, unreserved};
use crate::plan::{Check, Plan, Value};
use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::real;

const KEYWORDS: &str = "abstract assert boolean byte catch class extends final finally implements \
    import instanceof interface native new null package private protected public super \
    synchronized this throw throws transient try";

const RUN: &str = r#"
    /** What the program prints for an input, with each run of white space as one space. */
    private static String printed(String input) throws Exception {
        Process program = new ProcessBuilder(System.getenv().getOrDefault("PROGRAM", "./program")).start();
        try (java.io.OutputStream typed = program.getOutputStream()) {
            typed.write(input.getBytes("UTF-8"));
        }
        byte[] output = program.getInputStream().readNBytes(1 << 16);
        program.destroy();
        return new String(output, "UTF-8").trim().replaceAll("\\s+", " ");
    }
"#;

pub fn write(plan: &Plan) -> (String, String) {
    let name = unreserved(&plan.name, KEYWORDS);
    let class = name[..1].to_uppercase() + &name[1..];
    let needs = if plan.runs_program {
        String::new()
    } else {
        format!("They call the static method {class}.{name}.")
    };
    let mut code = opening(plan, "//", &needs);
    code += "\nimport static org.junit.jupiter.api.Assertions.*;\n\nimport org.junit.jupiter.api.Test;\n\n";
    code += &format!("class {class}Test {{{}", if plan.runs_program { RUN } else { "" });
    let call =
        |arguments: &[Value]| format!("{class}.{name}({})", joined(arguments.iter().map(literal)));
    for case in &plan.cases {
        let body = match &case.check {
            Check::Returns(arguments, value) => {
                format!("assertEquals({}, {});", literal(value), call(arguments))
            }
            Check::ReturnsAbout(arguments, value, tolerance) => {
                format!("assertEquals({value:?}, {}, {tolerance:?});", call(arguments))
            }
            Check::Prints { input, text } => {
                format!("assertEquals({}, printed({}));", string(text), string(input))
            }
            Check::Corrects { input, wrong, answer } => format!(
                "String text = printed({});\n        assertNotEquals({}, text);\n        \
                 assertTrue(text.toLowerCase().replace(\" \", \"\").contains({}), text);",
                string(input),
                string(wrong),
                string(answer)
            ),
        };
        let (number, throws) =
            (case.number, if plan.runs_program { " throws Exception" } else { "" });
        // Older compilers read a source in the platform's encoding.
        let summary = case.summary.replace(|c: char| !c.is_ascii(), "?");
        code += &format!(
            "\n    @Test // {summary}\n    void test{number}(){throws} {{\n        {body}\n    }}\n"
        );
    }
    (format!("{class}Test.java"), code + "}\n")
}

fn literal(value: &Value) -> String {
    match value {
        Value::Number(scalar, value) => number(*scalar, *value),
        Value::Text(text) => string(text),
        Value::List(scalar, values) => {
            let values = joined(values.iter().map(|&value| number(*scalar, value)));
            format!("new {}[] {{{values}}}", type_name(*scalar))
        }
    }
}

fn type_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "boolean",
        Scalar::Char => "char",
        Scalar::Unsigned | Scalar::Long | Scalar::Size => "long",
        Scalar::Float => "float",
        Scalar::Double => "double",
        _ => "int",
    }
}

fn number(scalar: Scalar, value: i64) -> String {
    match type_name(scalar) {
        "boolean" => (value != 0).to_string(),
        "char" => quoted(&character(value), '\'', escape),
        "long" => format!("{value}L"),
        "float" => format!("{:?}f", real(value) as f32),
        "double" => format!("{:?}", real(value)),
        _ => value.to_string(),
    }
}

fn string(text: &str) -> String {
    quoted(text, '"', escape)
}

fn escape(character: char) -> String {
    character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
}
