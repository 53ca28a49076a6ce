//! The `reliability` cell: a faulty program under a profile, exactly and as tests estimate it.

use super::chosen_fault::ChosenFault;
use super::profile_grid::Run;
use super::{percent, subject, test_counts};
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

const CONFIDENCES: [(&str, f64); 3] = [("80%", 0.8), USUAL_CONFIDENCE, ("99%", 0.99)];
const USUAL_CONFIDENCE: (&str, f64) = ("95%", 0.95);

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
    let Run { profile, tests, seed, grid, mut controls } =
        Run::new(context, &subject, settings.profile.as_ref(), settings.tests)?;
    let fault = ChosenFault::new(context, &subject, settings.fault.as_deref())?;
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
        .unwrap_or(USUAL_CONFIDENCE);
    let (least, most) = failure_rate_interval(failures[tests], tests as u64, confidence);
    let levels = Input::Select(CONFIDENCES.map(|level| level.0.to_owned()).into());
    controls.push(Block::control("confidence", "Confidence", level, levels));
    let mut blocks = vec![fault.control];
    blocks.extend(grid);
    blocks.push(Block::Toolbar(controls));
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
    blocks.push(Block::Figure(chart(&failures, exact, (level, confidence))));
    Ok(Panel::new(blocks))
}

/// `failures` holds how many there were after each number of tests, from none.
fn chart(failures: &[u64], exact: f64, (level, confidence): (&str, f64)) -> Figure {
    let tests = failures.len() - 1;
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
    let x = Axis::new("Tests").log().range(counts[0] as f64, tests as f64);
    Lines { title: "The estimate as tests are added".into(), x, y, lines }.figure()
}
