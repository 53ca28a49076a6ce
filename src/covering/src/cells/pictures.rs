//! Charts of what a suite covers.

use crate::{Choice, Coverage, Design};
use edgebook_charts::{Axis, BarSeries, Bars, Level, Line, LineStyle, Lines, Matrix};
use edgebook_panel::{Figure, Tone};

/// Past this many values, a cell for each pair is too small to see.
const MAX_MAPPED_VALUES: usize = 150;
const MAX_BARS: usize = 20;

/// Every pair as a cell. At other strengths and for large models, what each parameter misses.
pub fn coverage_map(design: &Design, coverage: &Coverage) -> Figure {
    let parameters = &design.model.parameters;
    let choices = |range: std::ops::Range<usize>| -> Vec<Choice> {
        design.model.choices().filter(|choice| range.contains(&choice.0)).collect()
    };
    let (rows, columns) = (choices(1..parameters.len()), choices(0..parameters.len() - 1));
    if design.noun() != "pairs" || rows.len().max(columns.len()) > MAX_MAPPED_VALUES {
        return missed_by_parameter(design, coverage);
    }
    let level = |row: Choice, column: Choice| match coverage.hits(&[column, row]) {
        _ if column.0 >= row.0 => u8::MAX,
        None => 0,
        Some(0) => 2,
        Some(_) => 1,
    };
    let label = |choice: &Choice| {
        format!("{}: {}", parameters[choice.0].name, design.model.value(*choice).spelling(0))
    };
    let levels = [("Not required", Tone::Muted), ("Covered", Tone::Good), ("Missed", Tone::Bad)];
    Matrix {
        title: "Pairs of values".into(),
        row_label: "Value".into(),
        cells: rows
            .iter()
            .flat_map(|row| columns.iter().map(|column| level(*row, *column)))
            .collect(),
        rows: rows.iter().map(label).collect(),
        columns: columns.iter().map(label).collect(),
        levels: levels.map(|(name, tone)| Level::new(name, tone)).into(),
        ..Matrix::default()
    }
    .figure()
}

fn missed_by_parameter(design: &Design, coverage: &Coverage) -> Figure {
    let mut missed: Vec<(String, usize)> =
        design.model.names().into_iter().map(|name| (name, 0)).collect();
    coverage.missed().flatten().for_each(|(parameter, _)| missed[parameter].1 += 1);
    missed.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    missed.truncate(MAX_BARS);
    Bars {
        title: format!("Missed {}, by the parameters in them", design.noun()),
        category_label: "Parameter".into(),
        axis: Axis::new("Missed"),
        series: vec![BarSeries::new("Missed", missed.iter().map(|(_, count)| *count as f64))],
        categories: missed.into_iter().map(|(name, _)| name).collect(),
        ..Bars::default()
    }
    .figure()
}

pub(super) fn growth(design: &Design, suites: &[(&str, &Coverage)]) -> Figure {
    let feasible = design.feasible() as f64;
    let line = |(name, coverage): &(&str, &Coverage)| {
        let mut points = vec![(0.0, 0.0)];
        let mut covered = 0;
        for row in &coverage.rows {
            covered += row.as_ref().unwrap_or(&0);
            points.push((points.len() as f64, 100.0 * covered as f64 / feasible));
        }
        Line::new(*name, points).styled(LineStyle::Steps)
    };
    Lines {
        title: "Coverage as tests are added".into(),
        x: Axis::new("Tests"),
        y: Axis::percent(format!("Feasible {} covered", design.noun())),
        lines: suites.iter().map(line).collect(),
    }
    .figure()
}
