//! Charts of a whole suite: its scores, its growth, its kills, and how it compares.

mod comparison;

pub use comparison::techniques;

use super::Bench;
use crate::words::owned;
use edgebook_charts::*;
use edgebook_engine::techniques::{MUTATION, SEEDED_FAULTS};
use edgebook_engine::{CriterionReport, Error};
use edgebook_panel::{Block, Mode, Tone};

const SCORED: [&str; 11] = [
    "bva",
    "robust",
    "worst-case",
    "output-boundaries",
    "weak-robust",
    "strong-normal",
    "decision-table",
    "statement",
    "branch",
    SEEDED_FAULTS,
    MUTATION,
];
/// The most tests that the kill matrix has rows for.
const MATRIX_ROWS: usize = 400;

pub fn scores(bench: &Bench) -> Result<Vec<Block>, Error> {
    let mut names = bench.criteria.to_vec();
    names.extend(
        bench.cached.usable(&SCORED).into_iter().filter(|name| !bench.criteria.contains(name)),
    );
    let report = bench.score(&names)?;
    let bars = Bars {
        title: "Your suite, by the common criteria".into(),
        category_label: "Criterion".into(),
        categories: owned(report.criteria.iter().map(|criterion| &criterion.title)),
        axis: Axis::percent("Feasible obligations met"),
        series: vec![BarSeries::new("Your suite", report.criteria.iter().map(percent))],
        ..Bars::default()
    };
    Ok(vec![Block::Figure(bars.figure())])
}

pub fn progress(bench: &Bench) -> Result<Vec<Block>, Error> {
    let report = bench.score(&bench.cached.usable(&[SEEDED_FAULTS, MUTATION]))?;
    let line = |criterion: &CriterionReport| {
        let mut finders: Vec<usize> =
            criterion.met_by.iter().flatten().map(|row| row + 1).collect();
        finders.sort_unstable();
        let share = |tests: usize| {
            (
                tests as f64,
                100.0 * finders.partition_point(|&finder| finder <= tests) as f64
                    / criterion.feasible.max(1) as f64,
            )
        };
        let mut points: Vec<_> = [0]
            .iter()
            .chain(&finders)
            .chain([&report.rows.len()])
            .map(|&tests| share(tests))
            .collect();
        points.dedup();
        Line::new(&criterion.title, points).styled(LineStyle::Steps)
    };
    let x = Axis::new("Tests written").range(0.0, report.rows.len().max(5) as f64);
    let lines = Lines {
        title: "Faults found as the suite grows".into(),
        x,
        y: Axis::percent("Found"),
        lines: report.criteria.iter().map(line).collect(),
    };
    Ok(vec![Block::Figure(lines.figure())])
}

pub fn kill_matrix(bench: &Bench) -> Result<Vec<Block>, Error> {
    let name = super::mutants::criterion_name(bench);
    let criterion = bench.subject.usable_criterion(&name)?;
    // Choosing which tests to keep takes the kills of those past the cap too.
    let cap = bench.cap.filter(|_| bench.context.mode != Mode::Practice);
    let report = bench.cached.score(&[name], bench.rows, cap, bench.context.progress)?;
    let result = &report.criteria[0];
    let is_killable = |&index: &usize| {
        result.met_by[index].is_some()
            || result.missed.iter().any(|missed| missed.obligation == index)
    };
    let killable: Vec<usize> = (0..result.total).filter(is_killable).collect();
    let rows = &report.rows[..report.rows.len().min(MATRIX_ROWS)];
    if report.tests == 0 {
        return Ok(vec![Block::Text("Write a test, and its kills appear here.".into())]);
    }
    let level = |test: usize, mutant: usize| {
        u8::from(rows[test].meets(0).binary_search(&(mutant as u32)).is_ok())
            + u8::from(result.met_by[mutant] == Some(test))
    };
    let matrix = Matrix {
        title: "Which test kills which mutant".into(),
        row_label: "Test".into(),
        column_label: "Killable mutant".into(),
        rows: owned(1..=rows.len()),
        columns: owned(
            killable
                .iter()
                .map(|&index| &bench.subject.mutants()[criterion.obligations[index].index].id),
        ),
        levels: vec![
            Level::new("survives", Tone::Plain),
            Level::new("killed again", Tone::Muted),
            Level::new("first killed", Tone::Good),
        ],
        cells: (0..rows.len())
            .flat_map(|test| killable.iter().map(move |&mutant| (test, mutant)))
            .map(|(test, mutant)| level(test, mutant))
            .collect(),
        highlight_row: bench.selected_test().map(|(row, _)| row),
        click_field: Some(bench.selection_field()),
        ..Matrix::default()
    };
    let cut = (report.rows.len() > rows.len())
        .then(|| Block::Text(format!("The first {MATRIX_ROWS} tests are shown.")));
    Ok([Block::Figure(matrix.figure())].into_iter().chain(cut).collect())
}

/// To one decimal.
fn percent(criterion: &CriterionReport) -> f64 {
    (1000.0 * criterion.share()).round() / 10.0
}
