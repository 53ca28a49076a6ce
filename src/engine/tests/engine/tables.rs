//! The published facts about the three problems.

use crate::support::*;
use edgebook_engine::*;

fn tally(suite: &[Vec<String>], expected: &str) -> usize {
    suite.iter().filter(|row| row[3] == expected).count()
}

fn sizes(subject: &Subject, criterion: &str) -> Vec<u64> {
    subject
        .findings(&subject.criterion(criterion).unwrap())
        .iter()
        .map(|finding| finding.size.unwrap())
        .collect()
}

#[test]
fn suites_have_their_textbook_sizes_and_earn_full_marks() {
    let boundary = [("bva", 13), ("robust", 19), ("worst-case", 125), ("robust-worst-case", 343)];
    let triangle =
        [("weak-normal", 4), ("weak-robust", 10), ("weak-normal:sides", 11), ("decision-table", 8)];
    let nextdate = [
        ("weak-normal:ranges", 1),
        ("weak-robust:ranges", 7),
        ("weak-normal", 4),
        ("strong-normal", 36),
        ("strong-robust", 150),
        ("decision-table", 13),
    ];
    for (name, own) in [
        ("triangle", &triangle[..]),
        ("nextdate", &nextdate),
        ("commission", &[("weak-normal", 1), ("weak-robust", 8)]),
    ] {
        let subject = problem(name);
        for &(technique, size) in boundary.iter().chain(own) {
            assert_eq!(generated(&subject, technique).len(), size, "{name} {technique}");
        }
        for criterion in subject.all_criteria().unwrap() {
            let report = score(&subject, &[&criterion.name], &generated(&subject, &criterion.name));
            assert_eq!(
                (report.criteria[0].share(), report.wrong.len()),
                (1.0, 0),
                "{name} {}",
                criterion.name
            );
        }
    }
}

#[test]
fn the_triangle() {
    let subject = problem("triangle");
    let kinds = |technique| {
        ["NotATriangle", "Isosceles", "Scalene", "Equilateral"]
            .map(|kind| tally(&generated(&subject, technique), kind))
    };
    assert_eq!((kinds("bva"), kinds("worst-case")), ([3, 9, 0, 1], [72, 36, 12, 5]));
    assert_eq!(sizes(&subject, "weak-normal"), [200, 89_400, 3_910_500, 3_999_900]);
    assert_eq!(
        generated(&subject, "weak-normal"),
        rows("5|5|5|Equilateral\n2|2|3|Isosceles\n3|4|5|Scalene\n4|1|2|NotATriangle")
    );
    assert_eq!(counts(&subject, "decision-table", &[]), (0, 8, 11));
}

#[test]
fn nextdate() {
    let subject = problem("nextdate");
    let invalid: Vec<_> =
        generated(&subject, "bva").into_iter().filter(|row| row[3] == "InvalidDate").collect();
    assert_eq!(invalid, rows("6|31|1912|InvalidDate"));
    assert_eq!(tally(&generated(&subject, "worst-case"), "InvalidDate"), 20);
    assert_eq!(subject.test(&[12, 31, 2012]).expected, "1/1/2013");
    let report = score(&subject, &["special-values"], &generated(&subject, "decision-table"));
    assert!(report.criteria[0].missed.iter().any(|missed| missed.points == [[2, 28, 1900]]));
}

#[test]
fn commission() {
    let subject = problem("commission");
    let table = "1|1|1|10.00\n10|10|9|97.50\n10|10|10|100.00\n10|11|9|100.75\n14|14|14|160.00\n\
                 18|17|19|219.25\n18|18|18|220.00\n18|19|17|221.00\n35|40|45|640.00\n70|80|90|1420.00\n-1|0|999|End";
    assert_eq!(score(&subject, &["bva"], &rows(table)).wrong, [0; 0]);
    assert_eq!(counts(&subject, "output-boundaries", &rows(table)), (6, 6, 6));
    assert_eq!(counts(&subject, "weak-normal:bands", &generated(&subject, "bva")), (1, 3, 3));
    assert_eq!(sizes(&subject, "weak-normal:bands"), [4_266, 22_304, 477_430]);
    assert_eq!([1, 4].map(|on| sizes(&subject, "output-boundaries")[on]), [71, 221]);
    let mutants = subject.mutant_reports("mutation", &|_, _| {}).unwrap();
    let strict: Vec<_> = mutants
        .iter()
        .filter(|mutant| mutant.replacement.starts_with("sales < "))
        .map(|mutant| mutant.verdict)
        .collect();
    assert_eq!(strict, ["equivalent"; 2]);
}

#[test]
fn a_key_is_used_only_while_it_fits() {
    let mut files = files("nextdate");
    files.insert("problems/nextdate/key.json".into(), make_key(&files, "nextdate").unwrap());
    let is_keyed = |files: &Files| {
        let subject = Subject::new(Problem::load(files, "nextdate").unwrap()).unwrap();
        let criterion = subject.criterion("mutation").unwrap();
        subject.is_surveyed(&criterion).then(|| subject.findings(&criterion).to_vec())
    };
    let fresh = problem("nextdate");
    assert_eq!(is_keyed(&files).unwrap(), fresh.findings(&fresh.criterion("mutation").unwrap()));
    files
        .entry("problems/nextdate/problem.toml".into())
        .and_modify(|text| *text = text.replace("2012", "2020"));
    assert_eq!(is_keyed(&files), None);
}

#[test]
fn mistakes_in_a_problem_name_their_line() {
    for (old, new, message) in [
        ("range = [1, 12]", "range = [12, 1]", "empty range"),
        ("range = [1, 12]", "rnage = 1", "rnage"),
        ("format = 1", "format = 2", "newer"),
    ] {
        let mut files = files("nextdate");
        files
            .entry("problems/nextdate/problem.toml".into())
            .and_modify(|text| *text = text.replace(old, new));
        let error = Problem::load(&files, "nextdate").unwrap_err().to_string();
        assert!(
            error.starts_with("problems/nextdate/problem.toml:") && error.contains(message),
            "{error}"
        );
    }
}
