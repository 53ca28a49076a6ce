//! Both evaluators against gcc, gcov and each other.

use crate::support::gcc::{run_with_gcc, scratch};
use crate::support::random_program::Generator;
use crate::support::*;
use edgebook_engine::*;
use std::collections::BTreeMap;
use std::process::Command;

/// Makes gcc's build trap where C leaves the result undefined.
const TRAPPING: &[&str] =
    &["-O0", "-fsanitize=undefined,float-divide-by-zero", "-fsanitize-undefined-trap-on-error"];

fn valid_points(subject: &Subject) -> impl Iterator<Item = Point> {
    let region = subject.domain().valid.clone();
    (0..region.size()).map(move |index| region.point(index))
}

#[test]
fn sizes_of_the_shipped_mutants_and_faults_are_what_gcc_counts() {
    // The triangle is cut down to keep gcc's part short; the benchmark compares it whole.
    for (name, old, new) in [
        ("triangle", "MAX_SIDE = 200", "MAX_SIDE = 45"),
        ("nextdate", "", ""),
        ("commission", "MAX_BARRELS = 90", "MAX_BARRELS = 20"),
    ] {
        let mut files = files(name);
        files
            .entry(format!("problems/{name}/problem.toml"))
            .and_modify(|text| *text = text.replacen(old, new, 1));
        let subject = Subject::new(Problem::load(&files, name).unwrap()).unwrap();
        let mutants = subject.mutant_reports("mutation", &|_, _| {}).unwrap();
        let faults = subject.criterion("special-values").unwrap();
        let fault_sources = subject
            .problem
            .spec
            .fault
            .iter()
            .map(|fault| subject.problem.faulty_source(fault).unwrap());
        let sources: Vec<String> =
            mutants.iter().map(|mutant| mutant.source.clone()).chain(fault_sources).collect();
        let sizes = mutants
            .iter()
            .map(|mutant| mutant.size)
            .chain(subject.findings(&faults).iter().map(|finding| finding.size));
        for ((size, run), source) in
            sizes.zip(&run_with_gcc(name, &subject, &sources, TRAPPING)[1..]).zip(&sources)
        {
            assert_eq!(size, Some(run.differences), "{source}");
        }
        assert!(
            mutants.len() > 100
                && subject
                    .findings(&faults)
                    .iter()
                    .all(|finding| finding.verdict() == Verdict::Feasible)
        );
    }
}

#[test]
fn random_programs_answer_as_they_do_with_gcc() {
    let sources: Vec<String> = (0..120).map(|seed| Generator::program(seed, true)).collect();
    let subjects: Vec<_> =
        sources.iter().map(|source| bare(source, "a=-4..6 b=-3..7 c=-2..9")).collect();
    let runs = run_with_gcc("random", &subjects[0], &sources[1..], TRAPPING);
    let mut compared = 0;
    for (subject, run) in subjects.iter().zip(runs) {
        let answers: Option<Vec<Answer>> =
            valid_points(subject).map(|point| subject.program.outcome(&point).ok()).collect();
        // gcc narrows some sums, which hides an overflow; so only one direction holds for faults.
        assert!(run.traps == 0 || answers.is_none(), "{}", subject.source);
        if let Some(answers) = answers {
            let checksum = (1..).zip(answers).fold(0_i64, |sum, (place, answer)| {
                sum.wrapping_add(answer.code.wrapping_mul(place))
            });
            assert_eq!(checksum, run.checksum, "{}", subject.source);
            compared += 1;
        }
    }
    assert!(compared > 100);
}

#[test]
fn the_survey_counts_what_running_each_input_counts() {
    let wide = "int f(int a, int b, int c) { int s = a * 70000000 + b; if (c > 9) s = s / (c - 12) - b % 7; return (s % 100 + c + 200 + a) % 9; }";
    let sums = "int f(int a, int b, int c) { return (a + 9 + b * 3 + c / 4 + (b + 3) % 5 + c * b + 99) % 7; }";
    let random = (0..10).map(|seed| Generator::program(1000 + seed, seed % 2 == 0));
    for source in [wide, sums].map(str::to_owned).into_iter().chain(random) {
        // Enough inputs that the domain is cut into several boxes.
        let subject = bare(&source, "a=-9..26 b=-3..25 c=0..19");
        let points: Vec<Point> = valid_points(&subject).collect();
        let answers: Vec<Outcome> =
            points.iter().map(|point| subject.program.outcome(point)).collect();
        let (mutation, branch) = (
            subject.criterion(if source.len() < 200 { "mutation" } else { "mutation:5%" }).unwrap(),
            subject.criterion("branch").unwrap(),
        );
        for (index, finding) in
            subject.findings(&mutation).iter().enumerate().filter(|(_, finding)| !finding.partial)
        {
            let mutant = mutation.variant(index).unwrap();
            let size = points
                .iter()
                .zip(&answers)
                .filter(|(point, answer)| answer.is_ok() && mutant.outcome(point) != **answer)
                .count();
            assert_eq!(
                finding.size,
                Some(size as u64),
                "{}\n{}",
                mutation.obligations[index].label,
                subject.source
            );
            assert!(
                finding
                    .witnesses
                    .iter()
                    .all(|point| mutant.outcome(point) != subject.program.outcome(point))
            );
        }
        let traces: Vec<_> = points.iter().map(|point| subject.trace(point)).collect();
        for (obligation, finding) in branch.obligations.iter().zip(subject.findings(&branch)) {
            let size =
                traces.iter().filter(|trace| trace.contains(&(obligation.index as u32))).count();
            assert_eq!(finding.size, Some(size as u64), "{}\n{}", obligation.label, subject.source);
        }
    }
}

#[test]
fn loops_that_are_cut_short_give_the_sizes_of_running_each_input() {
    let bodies = [
        "while (b != 0) { int r = a % b; a = b; b = r; } return a;",
        "int s = 0; while (a > 0) { s = s + a % 3; a = a / 3; } return s + b;",
        "int n = 0; do { a = a % 2 ? a + 1 : a / 2; if (a == b) continue; n++; } while (a > 1); return n;",
        "int n = 0; for (int i = a; i > 1; i /= 3) for (int j = b; j > i; j /= 2) n += j; return n;",
        "int n = 0; top: if (a > b) { a -= 4; n++; goto top; } if (b > 9) { b -= 5; goto top; } return n;",
        "int t[2] = {a, b}; while (t[0] > 3) t[0] = t[0] / 2 + t[1] % 2; return t[0];",
        "int late = 9, n = 0; while (late > 0 && n < 30) { late = b; b = a; a = a / 4; n += late; } return n;",
        "return b == 0 ? a : f(b, a % b);",
    ];
    for body in bodies {
        let subject = bare(&format!("int f(int a, int b) {{ {body} }}"), "a=1..24 b=0..11");
        let (points, mutation) =
            (valid_points(&subject).collect::<Vec<_>>(), subject.criterion("mutation").unwrap());
        let findings = subject.findings(&mutation);
        for (index, finding) in findings.iter().enumerate() {
            let differs = |point: &&Point| {
                mutation.variant(index).unwrap().differs_from(&subject.program, point)
            };
            let (size, label) =
                (points.iter().filter(differs).count() as u64, &mutation.obligations[index].label);
            let found = finding.size.unwrap();
            assert!(
                found == size || finding.partial && found < size,
                "{label} in {body}: {found}, not {size}"
            );
            assert!(finding.witnesses.iter().all(|point| differs(&point)), "{label} in {body}");
            assert!(size == 0 || !finding.witnesses.is_empty(), "{label} in {body}");
        }
        assert!(
            findings.iter().filter(|finding| finding.partial).count() * 4 < findings.len(),
            "{body}"
        );
    }
}

#[test]
fn a_program_that_echoes_its_inputs_is_compared_as_running_it_would_be() {
    let mut files = files("triangle");
    files
        .entry("problems/triangle/problem.toml".into())
        .and_modify(|text| *text = text.replacen("MAX_SIDE = 200", "MAX_SIDE = 12", 1));
    for last in ["Not a triangle: %d %d", "%d%d", "No idea: %d %d"] {
        let source = format!(
            r#"int main() {{ int a, b, c; scanf("%d %d %d", &a, &b, &c); printf("%d, %d: ", a, b);
            if (a == b) printf("Isosceles"); else if (a + b > c) printf("Scalene"); else printf("{last}", c, a); }}"#
        );
        let pasted = Pasted { file: "program.c".into(), source, ..Pasted::default() };
        let subject =
            Subject::with_program(Problem::load(&files, "triangle").unwrap(), &pasted).unwrap();
        let mutation = subject.criterion("mutation").unwrap();
        for (index, finding) in subject.findings(&mutation).iter().enumerate() {
            let differs = |point: &Point| {
                mutation.variant(index).unwrap().differs_from(&subject.program, point)
            };
            assert_eq!(
                finding.size,
                Some(valid_points(&subject).filter(differs).count() as u64),
                "{last}"
            );
        }
    }
}

/// For each line that gcov counts: whether it ran, and how many of its branches were taken.
fn gcov(subject: &Subject, tests: &[Vec<String>]) -> BTreeMap<usize, (bool, usize)> {
    let folder = scratch("gcov");
    let name = &subject.program.program.functions[subject.program.entry()].name;
    let calls: String =
        tests.iter().map(|row| format!("{name}({});", row[..row.len() - 1].join(","))).collect();
    std::fs::write(folder.join("p.c"), format!("{}int main() {{ {calls} }}\n", subject.source))
        .unwrap();
    let script = "gcc --coverage -c p.c && gcc --coverage p.o && ./a.out; gcov -b -c -t p.c";
    let output =
        Command::new("sh").args(["-c", script]).current_dir(&folder).output().unwrap().stdout;
    std::fs::remove_dir_all(&folder).unwrap();
    let (mut lines, mut line) = (BTreeMap::new(), 0);
    for text in String::from_utf8(output).unwrap().lines() {
        if text.starts_with("branch")
            && text.contains("taken")
            && text.split_whitespace().nth(3) != Some("0")
        {
            lines.entry(line).and_modify(|found: &mut (bool, usize)| found.1 += 1);
        } else if let [count, number, _] =
            text.splitn(3, ':').map(str::trim).collect::<Vec<_>>()[..]
        {
            line = number.parse().unwrap();
            lines.extend((count != "-").then_some((line, (count != "#####", 0))));
        }
    }
    lines
}

#[test]
fn lines_and_branches_agree_with_gcov() {
    let programs = [
        bare(&shipped("traditional-triangle.c"), "a=1..9 b=1..9 c=1..9"),
        bare(&shipped("power.c"), "x=1..9 y=-5..5"),
    ];
    for subject in ["triangle", "nextdate", "commission"].map(problem).into_iter().chain(programs) {
        for technique in ["bva", "weak-robust", "branch"] {
            let tests = generated(&subject, technique);
            let (theirs, report) =
                (gcov(&subject, &tests), score(&subject, &["statement", "condition"], &tests));
            let mut ours = BTreeMap::<usize, (bool, usize)>::new();
            for covered in &report.criteria {
                for (obligation, met) in subject
                    .criterion(&covered.name)
                    .unwrap()
                    .obligations
                    .iter()
                    .zip(&covered.met_by)
                {
                    let line = ours.entry(obligation.spans[0].line(&subject.source)).or_default();
                    *line = (
                        line.0 || met.is_some(),
                        line.1 + usize::from(met.is_some() && covered.name == "condition"),
                    );
                }
            }
            assert!(ours.len() > 5);
            for (line, found) in ours {
                assert_eq!(
                    theirs.get(&line),
                    Some(&found),
                    "line {line} of {} with {technique}",
                    subject.source
                );
            }
        }
    }
}
