//! The scoring rules.

use crate::support::*;
use edgebook_engine::*;

#[test]
fn only_right_rows_earn_credit() {
    let suite = rows(
        "3|4|5|scalene\n1|1|2|Isosceles\n2|2|2|\n|||\n2|x|2|Scalene\n2|2|3|round\n5|5|5|Equilateral\n5|5|5|Scalene\n3|4|5|Scalene",
    );
    let report = score(&problem("triangle"), &["weak-normal"], &suite);
    use Status::*;
    let statuses: Vec<Status> = report.rows.iter().map(|row| row.status).collect();
    assert_eq!(
        statuses,
        [
            Right,
            Wrong,
            Unanswered,
            Blank,
            Unreadable,
            Unreadable,
            Contradicted,
            Contradicted,
            Duplicate
        ]
    );
    assert_eq!(
        (report.tests, &report.wrong[..], report.criteria[0].covered),
        (8, &[2, 3, 5, 6, 7, 8][..], 1)
    );
    assert!(report.rows[1].note.contains("flat"));
    assert_eq!(report.rows[4].column, Some(1));
}

#[test]
fn a_misconception_is_named() {
    let report =
        score(&problem("nextdate"), &["bva"], &rows("2|28|1900|2/29/1900\n2|28|1901|5/5/1901"));
    assert_eq!(report.rows[0].misconception.as_deref(), Some("this treats 1900 as a leap year"));
    assert_eq!(report.rows[1].misconception, None);
}

#[test]
fn any_interior_value_is_nominal_but_a_second_boundary_is_not() {
    let subject = problem("triangle");
    let covered = |criterion, text| counts(&subject, criterion, &rows(text)).0;
    assert_eq!(covered("bva", "1|3|198|NotATriangle\n200|150|77|Scalene"), 2);
    assert_eq!(
        covered("bva", "1|2|100|NotATriangle\n1|199|100|NotATriangle\n1|0|100|OutOfRange"),
        0
    );
    assert_eq!(covered("weak-robust", "0|1|200|OutOfRange"), 1);
    assert_eq!(covered("weak-robust", "0|0|5|OutOfRange"), 0);
}

#[test]
fn order_and_duplicates_change_no_score() {
    let subject = problem("nextdate");
    let mut scorer =
        Scorer::with_criteria(subject.clone(), subject.all_criteria().unwrap(), &|_, _| {});
    let mut random = fastrand::Rng::with_seed(3);
    for seed in 0..20 {
        let mut suite: Vec<_> = subject
            .random(25, seed)
            .unwrap()
            .iter()
            .map(|point| subject.test(point).row())
            .collect();
        let mut covered = |suite: &[Vec<String>]| {
            scorer
                .score(suite)
                .unwrap()
                .criteria
                .iter()
                .map(|criterion| criterion.covered)
                .collect::<Vec<_>>()
        };
        let before = covered(&suite);
        suite.extend_from_within(..10);
        random.shuffle(&mut suite);
        assert_eq!(covered(&suite), before);
        let report = scorer.score(&suite).unwrap();
        let kept: Vec<_> =
            scorer.minimise(&report).into_iter().map(|row| suite[row].clone()).collect();
        assert_eq!(
            scorer
                .score(&kept)
                .unwrap()
                .criteria
                .iter()
                .map(|criterion| criterion.covered)
                .collect::<Vec<_>>(),
            before
        );
    }
}

#[test]
fn following_the_witnesses_reaches_full_marks() {
    let subject = problem("nextdate");
    for criterion in subject.all_criteria().unwrap() {
        let mut suite = rows("2|28|1904|2/29/1904\n12|31|1999|1/1/2000");
        let missed = score(&subject, &[&criterion.name], &suite).criteria.remove(0).missed;
        suite.extend(
            missed.iter().flat_map(|missed| &missed.points).map(|point| subject.test(point).row()),
        );
        assert_eq!(
            score(&subject, &[&criterion.name], &suite).criteria[0].share(),
            1.0,
            "{}",
            criterion.name
        );
    }
}

#[test]
fn tests_past_the_cap_earn_nothing() {
    let subject = problem("triangle");
    let mut scorer = Scorer::new(subject.clone(), &["bva"], &|_, _| {}).unwrap();
    scorer.cap = Some(10);
    let report = scorer.score(&generated(&subject, "bva")).unwrap();
    assert_eq!((report.criteria[0].covered, report.wrong), (10, vec![11, 12, 13]));
}

#[test]
fn a_test_moves_what_it_meets_into_the_denominator() {
    let subject = bare("int f(int a) { if (a == 5000) return 1; return 0; }", "a=1..9");
    assert_eq!(counts(&subject, "branch", &rows("3|0")), (1, 1, 2));
    assert_eq!(counts(&subject, "branch", &rows("5000|1")), (1, 2, 2));
}
