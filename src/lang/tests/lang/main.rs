//! The C subset, checked against gcc and against the mistakes that beginners make.

use edgebook_lang::arithmetic::{Fault, bits};
use edgebook_lang::*;
use std::io::Write;
use std::process::{Command, Stdio};

const TOUR: &str = include_str!("programs/tour.c");

fn run(source: &str, analyse: bool, input: &[(Scalar, i64)]) -> (Ending, String) {
    let program = compile(source, Options { analyse, driver: "" }).unwrap();
    let function = program.function("main").unwrap();
    let mut machine = Machine::default();
    let invocation = Invocation { function, arguments: &[], input, step_limit: STEP_LIMIT };
    let ending = machine.run(&program, invocation, &mut ());
    (ending, String::from_utf8(machine.output).unwrap())
}

#[test]
fn the_tour_prints_what_gcc_prints() {
    let binary = format!("{}/tour", env!("CARGO_TARGET_TMPDIR"));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lang/programs/tour.c");
    assert!(
        Command::new("gcc").args(["-w", source, "-o", &binary, "-lm"]).status().unwrap().success()
    );
    let mut random = fastrand::Rng::with_seed(1);
    for turn in 0..40 {
        let (a, b, x) =
            (random.i64(-20..20), random.i64(-20..20), f64::from(random.i32(-999..999)) / 8.0);
        let mut child =
            Command::new(&binary).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        write!(child.stdin.take().unwrap(), "{a}\n{b}\n{x}\ny\n").unwrap();
        let expected = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        let input =
            [(Scalar::Long, a), (Scalar::Long, b), (Scalar::Double, bits(x)), (Scalar::Long, 121)];
        assert_eq!(run(TOUR, turn % 2 == 0, &input), (Ending::Returned(0), expected));
    }
}

#[test]
fn what_c_leaves_undefined_is_an_outcome() {
    let cases = [
        ("int main() { int a = 2147483647; return a + 1; }", Fault::Overflow),
        ("int main() { int a = 0; return 1 % a; }", Fault::DivisionByZero),
        ("int main() { int a[2] = {1}; return a[2]; }", Fault::BadIndex),
        ("int main() { int a[2][2] = {1}; return a[0][2]; }", Fault::BadIndex),
        ("int main() { int a; return a; }", Fault::Uninitialised),
        ("int main() { int a = a + 1; return a; }", Fault::Uninitialised),
        ("int main() { goto on; int a = 1; on: return a; }", Fault::Uninitialised),
        ("int f() { } int main() { return f(); }", Fault::NoReturnValue),
        ("int main() { while (1); }", Fault::EndlessLoop),
        ("int main() { long a = 0; for (;;) a++; }", Fault::EndlessLoop),
        ("int main() { return main(); }", Fault::DeepRecursion),
        ("int main() { return sqrt(-1); }", Fault::NotANumber),
        ("int main() { int a = 32; return 1 << a; }", Fault::BadShift),
        ("void main() { for (int a = 0;; a++) printf(\"%9d\", a); }", Fault::TooMuchOutput),
    ];
    for (source, fault) in cases {
        assert_eq!(run(source, false, &[]).0, Ending::Fault(fault), "{source}");
    }
    let asks_again =
        "void main() { int a; do { printf(\"?\"); scanf(\"%d\", &a); } while (a < 1); }";
    assert_eq!(run(asks_again, false, &[(Scalar::Int, 0)]), (Ending::EndOfInput, "??".into()));
}

#[test]
fn errors_name_the_spot_and_the_fix() {
    let cases = [
        ("int main() { int a; scanf(\"%d\", a); }", "a", "put `&`"),
        ("int main() { double a; scanf(\"%f\", &a); }", "&a", "%lf"),
        ("int main() { printf(\"%d\", 1.5); }", "1.5", "%f"),
        ("int main() { int a = 1\n return a; }", "1", "`;` is missing"),
        ("int main() { int Total; return total; }", "total", "`Total`"),
        ("struct date { int day; };", "struct", "separate variable"),
        ("#include <iostream>\n", "<iostream>", "C++"),
        ("int main() { int *p = malloc(4); }", "malloc", "array"),
        ("int main() { return 2 – 1; }", "–", "minus"),
        ("int f(int n) { int a[n]; }", "n", "#define"),
        ("int f(int a) { if (a); a++; else a--; }", "else", "no `if`"),
        ("int main() { string s; }", "string", "known type"),
        ("int main() { const int a = 1; a++; }", "a", "`const`"),
        ("int main() {", "{", "never closed"),
    ];
    for (source, spot, words) in cases {
        let errors = compile(source, Options::default()).unwrap_err();
        assert_eq!(errors[0].span.text(source), spot, "{source}");
        assert!(errors[0].to_string().contains(words), "{source}: {}", errors[0]);
    }
    let several = "int f(int a) {\n a = ;\n if (a > ) { a++; } else a--;\n return a;\n}";
    let errors = compile(several, Options::default()).unwrap_err();
    assert_eq!(errors.iter().map(|error| error.span.line(several)).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_file_saved_on_windows_runs_the_same() {
    let saved = format!("\u{feff}{}", TOUR.replace('\n', "\r\n").replace("    ", "\t"));
    let input = [3, 4, 5, 121].map(|value| (Scalar::Long, value));
    assert_eq!(run(&saved, false, &input), run(TOUR, false, &input));
}

#[test]
fn sources_past_a_limit_are_refused() {
    let doubling: String = (0..40).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
    for source in [
        format!("int a = {}1;", "(".repeat(9000)),
        format!("int a = 1{};", "+1".repeat(9000)),
        format!("void f() {}", "{".repeat(9000)),
        format!("{doubling} M40"),
        "int a[99999][99999];".to_owned(),
        " ".repeat(SOURCE_LIMIT + 1),
    ] {
        assert!(compile(&source, Options::default()).is_err());
    }
}

#[test]
fn damaged_sources_never_panic() {
    let tokens = lexemes(TOUR);
    let mut random = fastrand::Rng::with_seed(2);
    let mut compiled = 0;
    for _ in 0..4000 {
        let mut source = TOUR.to_owned();
        let (gone, other) =
            (random.choice(&tokens).unwrap().span, random.choice(&tokens).unwrap().span);
        let end = if random.u8(..10) == 0 { source.len() } else { gone.end };
        source.replace_range(
            gone.start..end,
            if random.u8(..4) == 0 { "" } else { other.text(TOUR) },
        );
        let Ok(program) = compile(&source, Options { analyse: true, driver: "" }) else { continue };
        let Some(function) = program.function("main") else { continue };
        let input = &[3, 4, 5, 121].map(|value| (Scalar::Long, value));
        let invocation = Invocation { function, arguments: &[], input, step_limit: 1000 };
        Machine::default().run(&program, invocation, &mut ());
        compiled += 1;
    }
    assert!(compiled > 100);
}
