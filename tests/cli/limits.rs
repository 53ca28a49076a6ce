//! Past a limit, the refusal is quick and clear, within a cap on memory and time.

use crate::Folder;
use std::process::Command;

/// The exit status and all that is printed, with 1 GB of memory and 30 s of processor time.
pub fn capped(folder: &Folder, arguments: &str) -> (Option<i32>, String) {
    let script = format!(r#"ulimit -v 1000000; ulimit -t 30; exec "$0" {arguments} 2>&1"#);
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", &script])
        .arg(crate::binary())
        .current_dir(folder.path())
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stdout).into_owned())
}

fn machine(states: usize, inputs: usize) -> String {
    let edge = |number: usize| {
        let (state, input) = (number / inputs, number % inputs);
        format!(
            "s{state} -> s{} [label=\"i{input}/{}\"];\n",
            (state + input + 1) % states,
            u8::from(state == 0)
        )
    };
    format!("digraph g {{\n{}}}", (0..states * inputs).map(edge).collect::<String>())
}

#[test]
fn nesting_states_and_generated_suites_are_limited() {
    let folder = Folder::default();
    let values = (0..30).map(|value| value.to_string()).collect::<Vec<_>>().join(", ");
    folder
        .write(
            "deep.c",
            format!("int f(int a) {{ return {}a{}; }}", "(".repeat(9000), ")".repeat(9000)),
        )
        .write("large.dot", machine(30_000, 1))
        .write("small.dot", machine(5, 8))
        .write(
            "wide.pict",
            (0..60).map(|index| format!("p{index}: {values}\n")).collect::<String>(),
        );
    for (arguments, cause) in [
        ("analyze deep.c --input a=1..9", "nested more than"),
        ("analyze large.dot", "at most 1000 states"),
        ("generate small.dot w --extra-states 9", "too large"),
        ("generate wide.pict pairwise --strength 6", "too many combinations"),
        ("generate triangle random --count 999999999", "at most 50000 tests"),
    ] {
        let (status, message) = capped(&folder, arguments);
        assert!(status == Some(2) && message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn an_endless_program_runs_out_of_steps() {
    let folder = Folder::default();
    folder.write("loop.c", "int f(int a) { long n = 0; for (;;) n += a; }");
    let (status, report) = capped(&folder, "analyze loop.c --input a=1..9");
    assert!(status == Some(0) && report.contains("a loop that doesn't end"), "{report}");
}

#[test]
fn no_stated_range_makes_the_command_panic() {
    let programs = [
        "long f(long a) { return a / 2 > 3 ? a : -a; }",
        "unsigned long f(unsigned a) { return a - 1; }",
        "int f(int a[], int n) { return n ? a[0] : 0; }",
        "int f(char *a) { return a[0]; }",
        r#"int main() { double a; scanf("%lf", &a); printf("%f", a / 2); }"#,
    ];
    let words = [
        "0",
        "5",
        "-1",
        "-2147483648",
        "4294967295",
        "1e9",
        "0.5",
        "9223372036854775807",
        "x",
        "'y'",
        "",
    ];
    let (folder, mut random, mut accepted) = (Folder::default(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..120 {
        folder.write("f.c", random.choice(programs).unwrap());
        let [low, high] = [(); 2].map(|()| random.choice(words).unwrap());
        let forms = [
            format!("a={low}..{high}"),
            format!("a={low},{high}"),
            format!("a[{low}..{high}]=1..3"),
            format!("a[0..2]=\"{low}\""),
        ];
        let input = random.choice(&forms).unwrap();
        let outcome = folder.run(&format!("generate f.c robust --input {input}"));
        assert!([0, 2].contains(&outcome.status), "{input}: {}", outcome.stderr);
        accepted += usize::from(outcome.status == 0);
    }
    assert!(accepted > 10);
}
