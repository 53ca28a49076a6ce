//! Draws a region with its tests, and one faulty border that they let pass.

use crate::{DomainPlan, DomainReport, FaultyBorder, Linear};
use edgebook_charts::{Axis, Border, InputSpace, Regions, TestPoint};
use edgebook_panel::{Figure, Grid, Tone};

const MAX_DRAWN_CELLS: i64 = 100;

/// The first two inputs. Any others are as in the selected test, or else mid-range.
pub fn picture(
    plan: &DomainPlan,
    report: &DomainReport,
    rows: &[usize],
    selected: Option<usize>,
    fault: Option<&FaultyBorder>,
) -> Option<Figure> {
    let region = &plan.region;
    let [x, y] =
        region.ranges.first_chunk::<2>()?.clone().map(|range| (*range.start(), *range.end()));
    let tests = || {
        report.rows.iter().zip(rows).filter_map(|(judged, row)| {
            Some((judged.point.as_ref()?, judged.fault.is_none(), *row))
        })
    };
    let middle = || region.ranges.iter().map(|range| (range.start() + range.end()) / 2).collect();
    let slice: Vec<i64> =
        tests().find(|test| Some(test.2) == selected).map_or_else(middle, |test| test.0.clone());
    let samples = |(low, high): (i64, i64)| {
        let count = (high - low + 1).min(MAX_DRAWN_CELLS);
        (0..count).map(move |step| low + (2 * step + 1) * (high - low + 1) / (2 * count))
    };
    let at = |across: i64, up: i64| [&[across, up], &slice[2..]].concat();
    let cells = samples(y).flat_map(|up| samples(x).map(move |across| (across, up)));
    let line = |name: &str, form: &Linear, tone, dashed| {
        let (a, b, c) = (form.factors[0] as f64, form.factors[1] as f64, form.at(&at(0, 0)) as f64);
        let [across, up] = [x, y].map(|(low, high)| [low as f64 - 0.5, high as f64 + 0.5]);
        let crossings = [across.map(|x| (x, -(a * x + c) / b)), up.map(|y| (-(b * y + c) / a, y))];
        let mut points = crossings.concat();
        points.retain(|(x, y)| (across[0]..=across[1]).contains(x) && (up[0]..=up[1]).contains(y));
        (points.len() > 1).then(|| Border { name: name.into(), points, tone, dashed })
    };
    let right = region
        .borders
        .iter()
        .filter_map(|border| line(&border.text, &border.form, Tone::Plain, false));
    let tone = |point: &[i64], right, row| match right {
        _ if Some(row) == selected => Tone::Accent,
        _ if point[2..] != slice[2..] => Tone::Muted,
        true => Tone::Good,
        false => Tone::Bad,
    };
    let fixed: String = region
        .names
        .iter()
        .zip(&slice)
        .skip(2)
        .map(|(name, value)| format!(", where {name} = {value}"))
        .collect();
    let axis = |index: usize, (low, high): (i64, i64)| {
        Axis::new(&region.names[index]).range(low as f64 - 0.5, high as f64 + 0.5)
    };
    let names = [
        (Tone::Good, "Test"),
        (Tone::Bad, "Wrong test"),
        (Tone::Accent, "Selected"),
        (Tone::Muted, "In another slice"),
    ];
    let used =
        |name: &(Tone, &str)| tests().any(|(point, right, row)| tone(point, right, row) == name.0);
    let space = InputSpace {
        title: format!("The domain{fixed}"),
        x: axis(0, x),
        y: axis(1, y),
        regions: Regions {
            names: vec!["in".into()],
            columns: samples(x).count(),
            cells: cells.map(|(x, y)| u8::from(!region.contains(&at(x, y)))).collect(),
        },
        borders: right
            .chain(fault.and_then(|fault| {
                line("A faulty border that passes", &fault.form, Tone::Bad, true)
            }))
            .collect(),
        points: tests()
            .map(|(point, right, index)| TestPoint {
                x: point[0] as f64,
                y: point[1] as f64,
                tone: tone(point, right, index),
                index,
            })
            .collect(),
        point_names: names
            .into_iter()
            .filter(used)
            .map(|(tone, name)| (tone, name.to_owned()))
            .collect(),
        highlight: None,
        click_field: Some(Grid::selection_field(super::domain::FIELD)),
    };
    Some(space.figure())
}
