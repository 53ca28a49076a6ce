//! The `domain` cell: on and off points against shifted and tilted borders.

use super::{Cache, Sheet};
use crate::{DomainPlan, DomainReport, FaultyBorder, Linear, Region};
use edgebook_charts::{Axis, Border, InputSpace, Regions, TestPoint};
use edgebook_panel::*;
use edgebook_tables::{Format, panel as files};
use serde::Deserialize;
use std::rc::Rc;

pub const KIND: CellKind = CellKind {
    name: "domain",
    summary: "On and off points for linear borders, against shifted and tilted ones",
    template: "region = \"\"\"\nx = 0..20\ny = 0..20\nx + y <= 20\n\"\"\"",
    run,
    command: Some(command),
    solve: Some(|context| {
        let plan = prepare(context)?.1;
        Ok(Work::of(FIELD, plan.tests.iter().map(|point| plan.row(point)).collect::<Rows>()))
    }),
    secrets: &[],
};

const FIELD: &str = "tests";
const SELECTED: &str = "_fault";
const MAX_ROWS: usize = 2_000;
const MAX_DRAWN_CELLS: i64 = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    region: String,
    max_tests: Option<usize>,
    #[serde(default)]
    starter: Rows,
}

fn prepare(context: &Context) -> Result<(Settings, Rc<DomainPlan>), CellError> {
    thread_local!(static CACHE: Cache<DomainPlan> = Cache::default());
    let settings: Settings = context.settings()?;
    let plan = CACHE.with(|cache| {
        cache.get(&settings.region, || Region::parse(&settings.region).map(DomainPlan::new))
    });
    let plan =
        plan.map_err(|(line, message)| CellError(format!("`region`, line {line}: {message}")))?;
    if plan.tests.is_empty() {
        return Err(CellError("no border of `region` passes through the inputs' ranges".into()));
    }
    Ok((settings, plan))
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let ((settings, plan), mode) = (prepare(context)?, context.mode);
    let n_by_one = (plan.region.names.len() + 1) * plan.region.borders.len();
    let usual = n_by_one.max(plan.tests.len()) + 1;
    let cap = settings.max_tests.or((mode != Mode::Practice).then_some(usual));
    let mut sheet = Sheet::new(context, FIELD, &settings.starter);
    let mut rows = sheet.filled();
    for row in rows.split_off(rows.len().min(cap.unwrap_or(MAX_ROWS))) {
        sheet.note(
            row,
            Tone::Warning,
            format!("not counted: the limit is {} tests", rows.len()),
            None,
        );
    }
    let report = plan.score(&rows.iter().map(|row| sheet.rows[*row].clone()).collect::<Vec<_>>());
    for ((test, row), judged) in
        rows.iter().enumerate().zip(&report.rows).filter(|_| mode != Mode::Exam)
    {
        let gain = report.exposed_by.iter().filter(|first| **first == Some(test)).count();
        let role = judged.point.as_ref().map_or(String::new(), |point| role(&plan.region, point));
        match &judged.fault {
            Some((column, reason)) => sheet.note(*row, Tone::Bad, reason, Some(*column)),
            None => sheet.note(
                *row,
                if gain > 0 { Tone::Good } else { Tone::Muted },
                format!("{role}; exposes {gain} more"),
                None,
            ),
        }
    }
    let borders: Vec<&str> =
        plan.region.borders.iter().map(|border| border.text.as_str()).collect();
    let mut blocks =
        vec![Block::Text(format!("A point is in the domain when {}.", borders.join(" and ")))];
    blocks.extend(cap.map(|cap| Block::Text(format!("At most {cap} tests count."))));
    let imports = files::blocks(&plan.shape(), context.work(), FIELD, &sheet.rows);
    let selected = sheet.selected(context);
    let range = |(name, range): (&String, &std::ops::RangeInclusive<i64>)| Column {
        detail: format!("{range:?}").replace('=', ""),
        ..Column::named(name)
    };
    let expected =
        Column { suggestions: vec!["in".into(), "out".into()], ..Column::named("expected") };
    let columns =
        plan.region.names.iter().zip(&plan.region.ranges).map(range).chain([expected]).collect();
    let grid =
        sheet.grid(cap.map_or("Points".into(), |cap| format!("Points (at most {cap})")), columns);
    blocks.push(Block::Grid(Grid { import_command: Some("import".into()), ..grid }));
    blocks.push(Block::Button(Button::command("Download as CSV", "download")));
    blocks.extend(imports);
    if mode == Mode::Exam {
        return Ok(Panel::new(blocks));
    }
    let missed = plan.missed(&report);
    let covered = report.exposed_by.iter().flatten().count();
    let feasible = covered + missed.len();
    let note = match plan.faults.len() - feasible {
        0 => String::new(),
        count => format!("{count} that change no answer, not counted"),
    };
    blocks.push(Block::Meters(vec![Meter {
        label: "Faulty borders exposed".into(),
        covered,
        feasible,
        note,
    }]));
    if mode == Mode::Practice {
        let shown = missed
            .iter()
            .find(|fault| context.work().text(SELECTED) == Some(&fault.label))
            .or(missed.first())
            .copied();
        blocks.extend(picture(&plan, &report, &rows, selected, shown).map(Block::Figure));
        blocks.extend(
            (!missed.is_empty()).then(|| {
                Block::Hints(missed.iter().map(|fault| hint(&plan, fault, shown)).collect())
            }),
        );
    }
    let right = report.rows.iter().filter(|row| row.fault.is_none()).count() as f64
        / rows.len().max(1) as f64;
    let share = covered as f64 / feasible as f64 * if mode == Mode::Graded { right } else { 1.0 };
    let score = Score::new(share, format!("{covered} of {feasible} faulty borders"));
    Ok(Panel {
        blocks,
        score: Some(Score {
            missed: missed.iter().map(|fault| fault.label.clone()).collect(),
            ..score
        }),
    })
}

fn role(region: &Region, point: &[i64]) -> String {
    let role = |border: &crate::Border| match border.form.at(point).div_euclid(border.step()) {
        0 => Some(format!("on point of {}", border.text)),
        -1 => Some(format!("off point of {}", border.text)),
        _ => None,
    };
    region.borders.iter().find_map(role).unwrap_or("away from the borders".into())
}

fn hint(plan: &DomainPlan, fault: &FaultyBorder, shown: Option<&FaultyBorder>) -> Hint {
    let point =
        plan.tests.iter().find(|point| plan.exposes(fault, point)).or(fault.witness.as_ref());
    let values = plan
        .region
        .names
        .iter()
        .zip(point.into_iter().flatten())
        .map(|(name, value)| format!("{name} = {value}"));
    Hint {
        label: fault.label.clone(),
        steps: vec![
            format!(
                "It gets {} wrong: those between it and the right border.",
                edgebook_meaning::counted(fault.size, "points")
            ),
            format!("Try {}.", values.collect::<Vec<_>>().join(", ")),
        ],
        selected: shown.is_some_and(|shown| shown.label == fault.label),
        action: Some(Action::Set(Work::of(SELECTED, fault.label.clone()))),
    }
}

/// The first two inputs. Any others are as in the selected test, or else mid-range.
fn picture(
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
    let tone = |point: &[i64], right, row| match () {
        () if Some(row) == selected => Tone::Accent,
        () if point[2..] != slice[2..] => Tone::Muted,
        () => {
            if right {
                Tone::Good
            } else {
                Tone::Bad
            }
        }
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
        click_field: Some(Grid::selection_field(FIELD)),
    };
    Some(space.figure())
}

fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let (settings, plan) = prepare(context)?;
    match command.name.as_str() {
        "import" => files::import(context.work(), command, FIELD),
        "download" => files::export(
            &plan.shape(),
            &Sheet::new(context, FIELD, &settings.starter).rows,
            &context.cell.id,
            Format::Csv,
        ),
        name => Err(CellError(format!("`{name}` isn't available here"))),
    }
}
