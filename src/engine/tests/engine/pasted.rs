//! Programs as learners paste them, with a reference and without.

use crate::support::*;
use edgebook_engine::*;
use std::rc::Rc;

fn against(name: &str, source: &str) -> Rc<Subject> {
    let pasted = Pasted { file: "lab.c".into(), source: source.into(), ..Pasted::default() };
    Rc::new(Subject::with_program(Problem::load(&files(name), name).unwrap(), &pasted).unwrap())
}

#[test]
fn a_lab_nextdate_is_wrong_only_in_1900() {
    let source = include_str!("programs/lab-nextdate.c");
    let subject = against("nextdate", source);
    let finding = subject.compare(&subject.program, &|_, _| {});
    assert_eq!((finding.size, finding.witnesses), (Some(2), vec![vec![2, 28, 1900]]));
    let report = score(&subject, &["statement"], &rows("2|28|1900|3/1/1900"));
    assert!(report.failing == [1] && report.wrong.is_empty() && report.criteria[0].covered > 0);
    let mended = against("nextdate", &source.replace("yy % 4 == 0", "yy % 4 == 0 && yy != 1900"));
    assert_eq!(mended.compare(&mended.program, &|_, _| {}).verdict(), Verdict::Infeasible);
}

#[test]
fn inputs_are_given_in_the_order_in_which_calls_read_them() {
    let source = "int b; void last() { scanf(\"%d\", &b); } int main() { int a; scanf(\"%d\", &a); last(); printf(\"%d\", a - b); }";
    assert_eq!(bare(source, "b=1..9 a=1..9").test(&[2, 7]).expected, "5");
}

#[test]
fn what_is_printed_before_a_sentinel_is_part_of_the_answer() {
    let source = "int main() { int l, s, b; while (puts(\"Locks, or -1 to end:\"), scanf(\"%d\", &l), l != -1) { printf(\"More? \"); scanf(\"%d%d\", &s, &b);
        if (s > 80) puts(\"not in range\"); else printf(\"%f\", 4.5 * l + 3 * s + 2.5 * b); } }";
    let subject = against("commission", source);
    let report = score(&subject, &["bva"], &rows("1|81|1|OutOfRange\n1|1|1|10\n14|14|14|160"));
    assert_eq!(report.failing, [3]);
    assert_eq!(subject.compare(&subject.program, &|_, _| {}).size, Some(504_000 - 4_266));
}

#[test]
fn a_program_is_not_its_own_oracle() {
    let subject = bare("int f(int a) { return 12 / a; }", "a=0..6");
    let report = score(&subject, &["statement"], &rows("3|4\n4|4\n0|0"));
    assert_eq!((report.failing, report.wrong.len()), (vec![2, 3], 0));
    assert_eq!(
        subject.analysis(&|_, _| {}).crashes,
        ["Line 1 meets a division by zero for a = 0."]
    );
}

#[test]
fn arrays_strings_and_pointers_are_inputs_and_answers() {
    let cases = [
        (
            "int f(int a[], int n) { int s = 0; while (n--) s += a[n]; return s; }",
            "a[0..3]=1..4",
            "1 2 4",
            "7",
        ),
        ("void f(int a[], int n) { if (n > 1) a[0] = a[1]; }", "a[0..3]=1..4", "[1, 2]", "[2, 2]"),
        ("bool f(char *s) { return strlen(s) == 2; }", "s[0..3]=\"ab\"", "ba", "true"),
        ("const char *f(int a) { return a > 2 ? \"big\" : \"small\"; }", "a=1..4", "3", "big"),
        ("void f(int a, int *q, int *r) { *q = a / 3; *r = a % 3; }", "a=1..9", "7", "2 1"),
        (
            "int main() { char c; printf(\"? \"); scanf(\"%c\", &c); puts(c == 'y' ? \"yes\" : \"no\"); }",
            "c='y','n'",
            "y",
            "yes",
        ),
        ("float f(float x) { return x / 4; }", "x=0..10", "0.5", "0.125"),
    ];
    for (source, input, typed, expected) in cases {
        let subject = bare(source, input);
        assert_eq!(subject.test(&subject.inputs().parse(&[typed]).unwrap()).expected, expected);
        let report = score(&subject, &["mutation"], &generated(&subject, "mutation"));
        assert!(
            report.criteria[0].share() == 1.0
                && report.failing.is_empty()
                && report.wrong.is_empty(),
            "{source}"
        );
    }
}

#[test]
fn a_list_of_numbers_is_the_same_however_it_is_typed() {
    let subject = bare("void f(int a[], int n) { a[0] = 7; }", "a[1..3]=1..4");
    assert_eq!(
        score(&subject, &["statement"], &rows("1 2|7 2\n1 3|[7,3]\n1 4|[4, 7]")).failing,
        [3]
    );
}

#[test]
fn a_large_domain_is_sampled_and_says_so() {
    let subject = bare(
        "int f(int a, int b) { if (a == 70001 && b == a) return 1; return a * 7L == b + 12345678; }",
        "a=1..9000000 b=1..9000000",
    );
    let report = score(&subject, &["branch", "mutation"], &[]);
    assert!(report.domain.starts_with("a sample"));
    assert_eq!(report.criteria[0].feasible, 2);
    assert!(report.criteria[1].undecided > 0);
}

#[test]
fn endless_mutants_end_as_lower_bounds() {
    let subject = bare(
        "int gcd(int a, int b) { while (a != b) { if (a > b) a -= b; else b -= a; } return a; }",
        "a=1..60 b=1..60",
    );
    let mutants = subject.mutant_reports("mutation", &|_, _| {}).unwrap();
    assert!(mutants.iter().any(|mutant| mutant.at_least && mutant.verdict == "killable"));
    assert!(
        mutants
            .iter()
            .any(|mutant| mutant.replacement == "a >= b" && mutant.verdict == "equivalent")
    );
}

#[test]
fn the_faulty_line_is_most_suspicious() {
    let source = problem("commission").source.replace("0.15 * (sales", "0.16 * (sales");
    let subject = against("commission", &source);
    let suspects = subject.suspects(&score(
        &subject,
        &["statement"],
        &generated(&subject, "weak-robust:bands"),
    ));
    assert!(source.lines().nth(suspects[0].line - 1).unwrap().contains("0.16"));
}
