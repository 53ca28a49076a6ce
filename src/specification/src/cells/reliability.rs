//! The `reliability` cell: a faulty program under a profile, exactly and as tests estimate it.

use super::comparison::ChosenFault;
use super::profile_grid::Run;
use super::{Cache, percent, subject, test_counts};
use crate::failure_rate_interval;
use edgebook_charts::{Axis, Line, LineStyle, Lines};
use edgebook_panel::*;
use serde::Deserialize;

pub const KIND: CellKind = CellKind {
    name: "reliability",
    summary: "A faulty program's reliability under a profile, exact and estimated",
    template: r#"inputs = ["mark = 0..100"]
reference = """
enum grade { FAIL, PASS, MERIT };
enum grade grade(int mark) { return mark < 40 ? FAIL : mark < 90 ? PASS : MERIT; }
"""
faults = [{ name = "90 is only a pass", edits = [["< 90", "<= 90"]] }]
tests = 1000
profile = [["a strong class", "1", "70..100"]]"#,
    run,
    command: None,
    solve: None,
    secrets: &[],
};

const CONFIDENCES: [(&str, f64); 3] = [("95%", 0.95), ("99%", 0.99), ("80%", 0.8)];

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    fault: Option<String>,
    profile: Option<Rows>,
    tests: usize,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    thread_local!(static CACHE: Cache<f64> = Cache::default());
    let settings: Settings = super::own_settings(context)?;
    if context.mode == Mode::Exam {
        return Ok(Panel::new(vec![Block::Note(
            Tone::Muted,
            "Reliability isn't measured in an exam.".into(),
        )]));
    }
    let (subject, key) = subject(context)?;
    let Run { profile, tests, seed, controls } =
        Run::new(context, &subject, settings.profile.as_ref(), settings.tests)?;
    let fault = ChosenFault::new(context, &subject, settings.fault.as_deref())?;
    let mut blocks = [vec![fault.control.clone()], controls].concat();
    let Some(profile) = profile else { return Ok(Panel::new(blocks)) };
    let exact = CACHE.with(|cache| {
        cache.get((key, &fault.name, &profile), || {
            profile.failure_rate(&subject, &fault.program, context.progress)
        })
    });
    let exact = *exact.map_err(CellError)?;

    let mut failures = vec![0];
    for point in profile.draw(&subject, tests, seed) {
        let fails = subject
            .standard()
            .outcome(&point)
            .is_ok_and(|right| fault.program.outcome(&point) != Ok(right));
        failures.push(failures[failures.len() - 1] + u64::from(fails));
    }
    let (level, confidence) = CONFIDENCES
        .into_iter()
        .find(|level| context.work().text("confidence") == Some(level.0))
        .unwrap_or(CONFIDENCES[0]);
    let (least, most) = failure_rate_interval(failures[tests], tests as u64, confidence);
    blocks.push(Block::control(
        "confidence",
        "Confidence",
        level,
        Input::Select(CONFIDENCES.map(|level| level.0.to_owned()).into()),
    ));
    blocks.push(Block::Facts(vec![
        ("Exact reliability".into(), percent(1.0 - exact)),
        ("Failures".into(), format!("{} in {tests} tests", failures[tests])),
        ("Estimate".into(), percent(1.0 - failures[tests] as f64 / tests as f64)),
        (
            format!("{level} interval"),
            format!("{} to {}", percent(1.0 - most), percent(1.0 - least)),
        ),
    ]));
    if !(least..=most).contains(&exact) {
        blocks.push(Block::Note(
            Tone::Warning,
            "This run's interval misses the exact value, as now and then one must.".into(),
        ));
    }
    // The first few tests say so little that their interval would flatten the rest of the chart.
    let counts: Vec<u64> =
        test_counts(tests as u64).into_iter().filter(|count| *count >= tests as u64 / 30).collect();
    let reliability = |rate: f64| 100.0 * (1.0 - rate);
    let band = counts.iter().map(|count| {
        let (least, most) = failure_rate_interval(failures[*count as usize], *count, confidence);
        (*count as f64, reliability(most), reliability(least))
    });
    let estimates = counts.iter().map(|count| {
        (*count as f64, reliability(failures[*count as usize] as f64 / *count as f64))
    });
    let lowest = band.clone().map(|range| range.1).fold(reliability(exact), f64::min);
    let lines = vec![
        Line {
            band: band.collect(),
            ..Line::new(format!("Estimate, with its {level} interval"), estimates)
        },
        Line::new("Exact", counts.iter().map(|count| (*count as f64, reliability(exact))))
            .styled(LineStyle::Dashed),
    ];
    let y = Axis { unit: "%".into(), ..Axis::new("Reliability").range(lowest, 100.0) };
    blocks.push(Block::Figure(
        Lines {
            title: "The estimate as tests are added".into(),
            x: Axis::new("Tests").log(),
            y,
            lines,
        }
        .figure(),
    ));
    Ok(Panel::new(blocks))
}
