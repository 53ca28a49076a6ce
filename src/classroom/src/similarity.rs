//! Suites that are nearly identical in the choices that the technique leaves free.
//!
//! Two students who apply boundary values correctly hand in the same table, so sameness alone
//! shows nothing. A value is a free choice if the exercise's starter and solution don't use it
//! and it isn't popular in the class.

use crate::{Exercise, Gradebook, Row};
use edgebook_notebook::LessonWork;
use edgebook_panel::{Field, Work};
use std::collections::{BTreeMap, BTreeSet};

/// Two suites must share this many freely chosen values. A nominal value for each of three
/// inputs can coincide.
const FEWEST_SHARED_VALUES: usize = 4;
/// And this share of all their tests that hold such a value.
const LEAST_OVERLAP: f64 = 0.8;
/// A value is popular once over a quarter of the class use it, and over this many students.
const LARGEST_RING: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct SimilarGroup {
    pub exercise: usize,
    /// Indexes of the gradebook's rows.
    pub rows: Vec<usize>,
    /// The freely chosen values that the first two share.
    pub values: Vec<String>,
}

/// Each test's inputs.
type Suite = BTreeSet<Vec<String>>;

pub fn similar_groups(book: &Gradebook) -> Vec<SimilarGroup> {
    let mut groups = Vec::new();
    for (index, exercise) in book.grader.exercises.iter().enumerate() {
        let suites = free_parts(book, exercise);
        // Numbered tests make the comparison of every pair cheap.
        let mut numbers = BTreeMap::new();
        for test in suites.iter().flat_map(|(tests, _)| tests) {
            let next = numbers.len();
            numbers.entry(test).or_insert(next);
        }
        let mut holders = vec![Vec::new(); numbers.len()];
        let mut leaders: Vec<usize> = (0..suites.len()).collect();
        let mut found: BTreeMap<usize, SimilarGroup> = BTreeMap::new();
        for (row, (tests, values)) in suites.iter().enumerate() {
            let mut shared = vec![0; row];
            for test in tests {
                holders[numbers[test]].iter().for_each(|earlier: &usize| shared[*earlier] += 1);
                holders[numbers[test]].push(row);
            }
            let twin = (0..row).find_map(|earlier| {
                let union = tests.len() + suites[earlier].0.len() - shared[earlier];
                let close =
                    shared[earlier] > 0 && shared[earlier] as f64 >= LEAST_OVERLAP * union as f64;
                let both: Vec<_> =
                    close.then(|| values.intersection(&suites[earlier].1).cloned().collect())?;
                (both.len() >= FEWEST_SHARED_VALUES).then_some((leaders[earlier], both))
            });
            if let Some((leader, values)) = twin {
                leaders[row] = leader;
                let group = SimilarGroup { exercise: index, rows: vec![leader], values };
                found.entry(leader).or_insert(group).rows.push(row);
            }
        }
        groups.extend(found.into_values());
    }
    groups
}

/// For each student, the tests that hold a freely chosen value, and those values.
fn free_parts(book: &Gradebook, exercise: &Exercise) -> Vec<(Suite, BTreeSet<String>)> {
    let lesson = &book.grader.lesson(exercise).id;
    let mut dictated = BTreeSet::new();
    let mut inputs = usize::MAX;
    for variant in 0..book.grader.course.variants.len().max(1) {
        let runner = book.grader.runner(exercise, Some(variant));
        let solution = runner.solve(&exercise.cell, &LessonWork::new()).unwrap_or_default();
        // The last column is the expected output, which follows from the others.
        inputs = suite(&solution, usize::MAX).first().map_or(inputs, |test| test.len().max(2) - 1);
        dictated.extend(suite(&solution, inputs).into_iter().flatten());
    }
    let starter =
        exercise.cell.settings.get("starter").map(ToString::to_string).unwrap_or_default();
    dictated.extend(
        starter.split(|c: char| !c.is_alphanumeric() && !"-.".contains(c)).map(str::to_lowercase),
    );

    let suite_of = |row: &Row| {
        let answer = row.attempt.submission.answer(lesson, &exercise.cell.id);
        answer.map(|answer| suite(&answer.work, inputs)).unwrap_or_default()
    };
    let suites: Vec<_> = book.rows.iter().map(suite_of).collect();
    let mut users: BTreeMap<&String, usize> = BTreeMap::new();
    for value in suites.iter().flat_map(|suite| suite.iter().flatten().collect::<BTreeSet<_>>()) {
        *users.entry(value).or_default() += 1;
    }
    let is_free = |value: &&String| {
        !dictated.contains(*value) && users[value] <= LARGEST_RING.max(suites.len() / 4)
    };
    let free_part = |suite: &Suite| {
        let tests = suite.iter().filter(|test| test.iter().any(|value| is_free(&value)));
        (tests.cloned().collect(), suite.iter().flatten().filter(is_free).cloned().collect())
    };
    suites.iter().map(free_part).collect()
}

fn suite(work: &Work, inputs: usize) -> Suite {
    let grids = work.0.values().filter_map(|field| match field {
        Field::Rows(rows) => Some(rows),
        Field::Text(_) => None,
    });
    let test = |row: &Vec<String>| {
        row.iter().take(inputs).map(|cell| cell.trim().to_lowercase()).collect()
    };
    grids.flatten().map(test).collect()
}
