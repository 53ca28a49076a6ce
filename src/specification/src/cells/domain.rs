//! The `domain` cell: on and off points against shifted and tilted borders.

use super::domain_picture::picture;
use crate::{Border, DomainPlan, FaultyBorder, Region};
use edgebook_meaning::counted;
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

pub(super) const FIELD: &str = "tests";
const SELECTED: &str = "_fault";
const MAX_ROWS: usize = 2_000;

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
    let rows = sheet.capped(cap.unwrap_or(MAX_ROWS));
    let report = plan.score(&sheet.picked(&rows));
    for ((test, row), judged) in
        rows.iter().enumerate().zip(&report.rows).filter(|_| mode != Mode::Exam)
    {
        let gain = report.exposed_by.iter().filter(|first| **first == Some(test)).count();
        let role = judged.point.as_ref().map_or(String::new(), |point| role(&plan.region, point));
        match &judged.fault {
            Some((column, reason)) => sheet.note(*row, Tone::Bad, reason, Some(*column)),
            None if gain == 0 => {
                sheet.note(*row, Tone::Muted, format!("{role}; exposes nothing new"), None)
            }
            None => {
                let text = format!("{role}; exposes {}", counted(gain, "faulty borders"));
                sheet.note(*row, Tone::Good, text, None);
            }
        }
    }
    let borders: Vec<String> =
        plan.region.borders.iter().map(|border| format!("`{}`", border.text)).collect();
    let mut blocks = vec![Block::Prose(prose(&format!(
        "A point is in the domain when {}.",
        borders.join(" and ")
    )))];
    blocks.extend(cap.map(|cap| Block::Text(format!("At most {cap} tests count."))));
    let imports = files::blocks(&plan.shape(), context.work(), FIELD, &sheet.rows);
    let selected = sheet.selected(context);
    let range = |(name, range): (&String, &std::ops::RangeInclusive<i64>)| Column {
        detail: format!("{range:?}").replace('=', ""),
        ..Column::named(name)
    };
    let expected = Column {
        detail: "in or out".into(),
        suggestions: vec!["in".into(), "out".into()],
        ..Column::named("expected")
    };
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

/// What the point is to each border that it lies at.
fn role(region: &Region, point: &[i64]) -> String {
    let role = |border: &Border| match border.form.at(point).div_euclid(border.step()) {
        0 => Some(format!("on point of {}", border.text)),
        -1 => Some(format!("off point of {}", border.text)),
        _ => None,
    };
    let roles: Vec<String> = region.borders.iter().filter_map(role).collect();
    if roles.is_empty() { "away from the borders".into() } else { roles.join(", ") }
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
                counted(fault.size, "points")
            ),
            format!("Try {}.", values.collect::<Vec<_>>().join(", ")),
        ],
        selected: shown.is_some_and(|shown| shown.label == fault.label),
        action: Some(Action::Set(Work::of(SELECTED, fault.label.clone()))),
    }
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
