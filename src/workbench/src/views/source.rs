//! The source with what the suite runs of it, and one test's run step by step.

use super::Bench;
use crate::words::{listing, owned, span_mark};
use edgebook_engine::Error;
use edgebook_engine::flow::STEPS_SHOWN;
use edgebook_lang::{PointKind, Span};
use edgebook_panel::*;
use std::collections::BTreeMap;

const STEP: &str = "_step";

pub fn view(bench: &Bench) -> Result<Vec<Block>, Error> {
    let key = "✓ run, ◐ run but with a branch not taken, ✗ never run. The selected test's statements are underlined.";
    let key = (!bench.rows.is_empty()).then(|| Block::Text(key.into()));
    Ok([Block::Code(covered(bench)?)].into_iter().chain(key).collect())
}

/// The source with a mark on each line, and the selected obligation or else test underlined.
pub fn covered(bench: &Bench) -> Result<Code, Error> {
    let source = &bench.subject.source;
    let report = bench.score(&owned(["statement", "branch"]))?;
    // For each line: whether any of it runs, and what is missing on it.
    let mut lines = BTreeMap::<usize, (bool, Vec<&str>)>::new();
    for result in report.criteria.iter().filter(|_| !bench.rows.is_empty()) {
        let criterion = bench.subject.criterion(&result.name)?;
        let line = |index: usize| criterion.obligations[index].spans[0].line(source);
        (0..result.total)
            .filter(|&index| result.met_by[index].is_some())
            .for_each(|index| lines.entry(line(index)).or_default().0 = true);
        result.missed.iter().for_each(|missed| {
            lines.entry(line(missed.obligation)).or_default().1.push(&missed.label)
        });
    }
    let mark = |(line, (runs, missing)): (usize, (bool, Vec<&str>))| {
        let (tone, badge, tip) = match (runs, missing.is_empty()) {
            (true, true) => (Tone::Good, "✓", "Run, with every feasible branch".to_owned()),
            (true, false) => (Tone::Warning, "◐", format!("Missing: {}", missing.join("; "))),
            (false, _) => (Tone::Bad, "✗", "No test runs this line".to_owned()),
        };
        LineMark { line, tone, badge: badge.into(), tip, action: None }
    };
    Ok(Code {
        lines: lines.into_iter().map(mark).collect(),
        spans: underlined(selection(bench), "Selected"),
        ..listing(source)
    })
}

/// Where the selected obligation lives, or else what the selected test runs, in order.
pub fn selection(bench: &Bench) -> Vec<Span> {
    let of_obligation =
        bench.picked().map(|(criterion, index)| criterion.obligations[index].spans.clone());
    of_obligation.filter(|spans| !spans.is_empty()).unwrap_or_else(|| {
        let points = &bench.subject.program.program.points;
        let trace =
            bench.selected_test().map(|(_, point)| bench.subject.trace(point)).unwrap_or_default();
        trace
            .into_iter()
            .map(|point| &points[point as usize])
            .filter(|point| {
                point.kind.is_node() && !matches!(point.kind, PointKind::Enter | PointKind::Leave)
            })
            .map(|point| point.span)
            .collect()
    })
}

/// Marks for spans; where they overlap, the outer one stays.
pub fn underlined(mut spans: Vec<Span>, tip: &str) -> Vec<SpanMark> {
    spans.sort_unstable_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    spans.dedup_by(|next, kept| next.start < kept.end);
    spans.into_iter().map(|span| span_mark(span, Tone::Accent, tip.into())).collect()
}

pub fn steps(bench: &Bench) -> Result<Vec<Block>, Error> {
    let subject = bench.subject;
    let usual = bench.report.failing.first().map_or(0, |number| number - 1);
    let first = || Some((usual, bench.report.rows.get(usual)?.point.as_ref()?));
    let Some((row, point)) = bench.selected_test().or_else(first) else {
        return Ok(vec![Block::Text(
            "Write or select a test in the grid, to step through its run.".into(),
        )]);
    };
    let steps = subject.steps(point);
    let number = bench.work().parsed::<usize>(STEP).unwrap_or(1).clamp(1, steps.len().max(1));
    let step = steps.get(number - 1).ok_or("This run has no steps.")?;
    let go = |label: &str, to: usize| {
        Block::Button(Button::set(label, Work::of(STEP, to.clamp(1, steps.len()).to_string())))
    };
    let slider = Block::control(
        STEP,
        &format!("Test {}, step {number} of {}", row + 1, steps.len()),
        number.to_string(),
        Input::Slider { min: 1.0, max: steps.len() as f64, step: 1.0 },
    );
    let before = number.checked_sub(2).map(|earlier| &steps[earlier].variables);
    let variable = |variable: &(String, String)| {
        let tone = if before.is_some_and(|before| !before.contains(variable)) {
            Tone::Accent
        } else {
            Tone::Plain
        };
        TableRow {
            cells: vec![(Tone::Plain, variable.0.clone()), (tone, variable.1.clone())],
            ..TableRow::default()
        }
    };
    let span = subject.span_of(step.point);
    let line = LineMark {
        line: span.line(&subject.source),
        tone: Tone::Accent,
        badge: "▶".into(),
        tip: "About to run".into(),
        action: None,
    };
    let mut side = vec![Block::Table(Table::new(
        format!("Before line {} runs", line.line),
        ["Variable", "Value"],
        step.variables.iter().map(variable),
    ))];
    side.extend((number == steps.len()).then(|| match steps.len() {
        STEPS_SHOWN => Block::Text(format!("Only the first {STEPS_SHOWN} steps are shown.")),
        _ => Block::Text(format!(
            "After this, the run ends: {}.",
            subject.written(&subject.program.outcome(point))
        )),
    }));
    let code = Code {
        lines: vec![line],
        spans: underlined(vec![span], "About to run"),
        ..listing(&subject.source)
    };
    Ok(vec![
        Block::Toolbar(vec![go("Back", number - 1), go("Next", number + 1), slider]),
        Block::Columns(vec![vec![Block::Code(code)], side]),
    ])
}
