//! Tests in plain C, with a `main` of their own.

use super::{joined, opening, quoted};
use crate::plan::{Check, Plan, Value};
use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::real;

const CHECK: &str = r#"
static int tests_failed;

static void test_that(int number, int holds) {
    if (!holds) printf("test %d failed\n", number);
    tests_failed += !holds;
}
"#;

const RUN: &str = r#"
/* What the program prints for an input, with each run of white space as one space. */
static char *printed(const char *input) {
    static char text[1 << 16];
    size_t length = 0;
    setenv("TEST_INPUT", input, 1);
    FILE *output = popen("printf %s \"$TEST_INPUT\" | \"${PROGRAM:-./program}\"", "r");
    for (int next; output && length + 1 < sizeof text && (next = fgetc(output)) != EOF;) {
        if (!isspace(next)) text[length++] = (char)next;
        else if (length > 0 && text[length - 1] != ' ') text[length++] = ' ';
    }
    if (output) pclose(output);
    text[length - (length > 0 && text[length - 1] == ' ')] = 0;
    return text;
}

/* Whether the wrong text is gone, and the answer is there in any case and spacing. */
int corrects(char *text, const char *wrong, const char *answer) {
    if (strcmp(text, wrong) == 0) return 0;
    char *end = text;
    for (char *next = text; *next; next++) {
        if (*next != ' ') *end++ = (char)tolower((unsigned char)*next);
    }
    *end = 0;
    return strstr(text, answer) != NULL;
}
"#;

pub fn write(plan: &Plan) -> (String, String) {
    let name = &plan.name;
    let beside = if plan.runs_program { String::new() } else { format!("Put it beside {name}.c.") };
    let mut code =
        opening(plan, "//", &format!("{beside}\nRun: cc test_{name}.c -lm -o tests && ./tests"));
    code += "\n#define _POSIX_C_SOURCE 200809L\n";
    for header in ["ctype", "math", "stdbool", "stdio", "stdlib", "string"] {
        code += &format!("#include <{header}.h>\n");
    }
    code += &match plan.runs_program {
        true => RUN.to_owned(),
        false => format!("\n#define main main_of_{name}\n#include \"{name}.c\"\n#undef main\n"),
    };
    code += CHECK;
    code += "\nint main(void) {\n";
    let call = |arguments: &[Value]| format!("{name}({})", joined(arguments.iter().map(argument)));
    for case in &plan.cases {
        let holds = match &case.check {
            Check::Returns(arguments, Value::Text(text)) => {
                format!("strcmp({}, {}) == 0", call(arguments), string(text))
            }
            Check::Returns(arguments, value) => {
                format!("{} == {}", call(arguments), argument(value))
            }
            Check::ReturnsAbout(arguments, value, tolerance) => {
                format!("fabs({} - {value:?}) <= {tolerance:?}", call(arguments))
            }
            Check::Prints { input, text } => {
                format!("strcmp(printed({}), {}) == 0", string(input), string(text))
            }
            Check::Corrects { input, wrong, answer } => {
                format!(
                    "corrects(printed({}), {}, {})",
                    string(input),
                    string(wrong),
                    string(answer)
                )
            }
        };
        code += &format!("    test_that({}, {holds}); // {}\n", case.number, case.summary);
    }
    code += &format!("    printf(\"%d of {} tests failed\\n\", tests_failed);\n", plan.cases.len());
    (format!("test_{name}.c"), code + "    return tests_failed != 0;\n}\n")
}

fn argument(value: &Value) -> String {
    let number = |scalar: Scalar, value: i64| match scalar.is_real() {
        true => format!("{:?}", real(value)),
        false => value.to_string(),
    };
    match value {
        Value::Number(scalar, value) => number(*scalar, *value),
        // An array, since the function may write to it.
        Value::Text(text) => format!("(char[]){{{}}}", string(text)),
        Value::List(scalar, values) if values.is_empty() => format!("({}[]){{0}}", scalar.name()),
        Value::List(scalar, values) => {
            let values = joined(values.iter().map(|&value| number(*scalar, value)));
            format!("({}[]){{{values}}}", scalar.name())
        }
    }
}

fn string(text: &str) -> String {
    let octal = |c: char| c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect();
    // Two question marks could start a trigraph.
    quoted(text, '"', octal).replace("??", "\\?\\?")
}
