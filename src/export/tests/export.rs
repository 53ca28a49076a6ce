//! Exported tests are compiled and run: they pass on a right program and fail on a wrong one.

use edgebook_engine::{Pasted, Problem, Scorer, Subject, parse_input};
use edgebook_export::{Language, tests};
use std::path::Path;
use std::process::Command;
use std::rc::Rc;

/// In each source, `BUG` is 0 in the right program and 1 in the wrong one.
const FUNCTION: [&str; 4] = [
    "class Price { static double price(int[] xs, int n, String s, char c, double r) {
        double t = BUG; for (int x : xs) t += x; return t * r + s.length() + (c == 'y' ? 1 : 0); } }",
    "def price(xs, n, s, c, r):\n    return (BUG + sum(xs)) * r + len(s) + (c == 'y')\n",
    "pub fn price(xs: &[i32], _n: i32, s: &str, c: char, r: f64) -> f64 {
        f64::from(BUG + xs.iter().sum::<i32>()) * r + s.len() as f64 + f64::from(c == 'y') }",
    "#include <string.h>\ndouble price(int xs[], int n, char s[], char c, double r) {
        double t = BUG; for (int i = 0; i < n; i++) t += xs[i]; return t * r + strlen(s) + (c == 'y'); }",
];
const PRINTER: &str = r#"#include <stdio.h>
int main(void) {
    int a, b; char c;
    scanf("%d/%d", &a, &b);
    scanf(" %c", &c);
    if (a + BUG > b) printf("Größer: \"%c\" \\u000a */ ?\?/\n", c); else printf("not  more\n");
    return 0;
}"#;

fn exported(
    source: &str,
    inputs: &[&str],
    rows: &[&[&str]],
    language: Language,
) -> (String, String) {
    let problem = Problem::bare(inputs.iter().map(|line| parse_input(line).unwrap()).collect());
    let pasted = Pasted { source: source.to_owned(), ..Pasted::default() };
    let subject = Rc::new(Subject::with_program(problem.unwrap(), &pasted).unwrap());
    let rows: Vec<Vec<&str>> = rows.iter().map(|row| row.to_vec()).collect();
    let report =
        Scorer::with_criteria(subject.clone(), Vec::new(), &|_, _| {}).score(&rows).unwrap();
    assert_eq!(report.wrong, [0; 0]);
    tests(&subject, &report, language).unwrap()
}

fn shell(folder: &Path, script: &str) -> (bool, String) {
    let output = Command::new("sh").args(["-c", script]).current_dir(folder).output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (output.status.success(), text)
}

/// Whether the tests pass. They must compile.
fn passes(folder: &Path, language: Language, file: &str) -> bool {
    let jars = "junit-jupiter-api junit-jupiter-engine junit-platform-commons junit-platform-console \
        junit-platform-engine junit-platform-launcher junit-platform-reporting opentest4j \
        apiguardian-api picocli opentest4j-reporting-events opentest4j-reporting-schema";
    let jars: String =
        jars.split_whitespace().map(|jar| format!(":/usr/share/java/{jar}.jar")).collect();
    let (compile, run) = match language {
        Language::JUnit => (
            format!("javac -J-XX:TieredStopAtLevel=1 -cp .{jars} *.java"),
            format!(
                "java -XX:TieredStopAtLevel=1 -cp .{jars} org.junit.platform.console.ConsoleLauncher \
                 --fail-if-no-tests -c {}",
                file.trim_end_matches(".java")
            ),
        ),
        Language::Pytest => (
            format!("python3 -m py_compile {file}"),
            format!("rm -r __pycache__; $(command -v pytest || command -v pytest-3) -q {file}"),
        ),
        Language::Rust => {
            (format!("rustc --edition 2021 -D warnings --test {file} -o tests"), "./tests".into())
        }
        Language::C => (format!("cc -std=c11 -Wall -Werror {file} -lm -o tests"), "./tests".into()),
    };
    let (compiled, messages) = shell(folder, &compile);
    assert!(compiled, "{messages}\n{}", std::fs::read_to_string(folder.join(file)).unwrap());
    let (passed, output) = shell(folder, &run);
    println!("{output}");
    passed
}

fn check(language: Language) {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let inputs = ["xs[0..2]=0..3", "s[0..3]=\"a\\\"\"", "c='y','n'", "r=0.5..2.0"];
    let rows: [&[&str]; 2] = [&["1 2", "\\\"a", "y", "1.5", "8.5"], &["[]", "a", "n", "2", "1"]];
    let (file, code) = exported(&FUNCTION[3].replace("BUG", "0"), &inputs, &rows, language);
    write(&file, &code);
    for (bug, should_pass) in [("0", true), ("1", false)] {
        let name = ["Price.java", "price.py", "price.rs", "price.c"][language as usize];
        write(name, &FUNCTION[language as usize].replace("BUG", bug));
        assert_eq!(passes(folder.path(), language, &file), should_pass, "{code}");
    }

    // These are exported from the wrong program, which fails the second.
    let rows: [&[&str]; 2] =
        [&["5", "1", "y", r#"Größer: "y" \u000a */ ??/"#], &["2", "2", "n", "not more"]];
    let (file, code) =
        exported(&PRINTER.replace("BUG", "1"), &["a=1..9", "b=1..9", "c='y','n'"], &rows, language);
    write(&file, &code);
    for (bug, should_pass) in [("0", true), ("1", false)] {
        write("program.c", &PRINTER.replace("BUG", bug));
        assert!(shell(folder.path(), "cc program.c -o program").0);
        assert_eq!(passes(folder.path(), language, &file), should_pass, "{code}");
    }
}

#[test]
fn junit() {
    check(Language::JUnit);
}

#[test]
fn pytest() {
    check(Language::Pytest);
}

#[test]
fn rust() {
    check(Language::Rust);
}

#[test]
fn c() {
    check(Language::C);
}
