//! Subjects and suites for tests.

pub mod gcc;
pub mod random_program;
mod subjects;

use edgebook_engine::*;
use std::rc::Rc;
pub use subjects::*;

pub fn generated(subject: &Subject, technique: &str) -> Vec<Vec<String>> {
    subject
        .generate(&[technique], &|_, _| {})
        .unwrap()
        .iter()
        .map(|point| subject.test(point).row())
        .collect()
}

/// One test to a line, with `|` between the cells.
pub fn rows(text: &str) -> Vec<Vec<String>> {
    text.lines().map(|line| line.split('|').map(str::to_owned).collect()).collect()
}

pub fn score(subject: &Rc<Subject>, criteria: &[&str], rows: &[Vec<String>]) -> Report {
    Scorer::new(subject.clone(), criteria, &|_, _| {}).unwrap().score(rows).unwrap()
}

/// Covered, feasible and total.
pub fn counts(
    subject: &Rc<Subject>,
    criterion: &str,
    rows: &[Vec<String>],
) -> (usize, usize, usize) {
    let report = score(subject, &[criterion], rows);
    (report.criteria[0].covered, report.criteria[0].feasible, report.criteria[0].total)
}

pub fn shipped(name: &str) -> String {
    std::fs::read_to_string(format!("{EXERCISES}/programs/{name}")).unwrap()
}
