//! The `random-testing` cell: seeded random tests, their outputs against the exact shares, and
//! the saturation of the faults that they find.

use super::profile_grid::Run;
use super::{percent, subject, test_counts};
use crate::{ActionSpec, Actions, Profile, chance_of_failure};
use edgebook_charts::{Axis, BarSeries, Bars, Line, LineStyle, Lines};
use edgebook_engine::{Point, Scorer, Subject, techniques::MUTATION};
use edgebook_panel::*;
use serde::Deserialize;
use std::rc::Rc;

pub const KIND: CellKind = CellKind {
    name: "random-testing",
    summary: "Random tests, uniform or by a profile, with output shares and saturation",
    template: r#"inputs = ["mark = 0..100"]
reference = """
enum grade { FAIL, PASS, MERIT };
enum grade grade(int mark) { return mark < 40 ? FAIL : mark < 90 ? PASS : MERIT; }
"""
tests = 100
profile = [["anything", "1"]]"#,
    run,
    command: None,
    solve: None,
    secrets: &[],
};

const MAX_SHOWN_TESTS: usize = 30;
const NEARLY_CERTAIN: f64 = 0.999;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    #[serde(default)]
    actions: Vec<ActionSpec>,
    profile: Option<Rows>,
    /// A goal for the profile: the percentage of tests that every output should have.
    least_share: Option<f64>,
    tests: usize,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = super::own_settings(context)?;
    if context.mode == Mode::Exam {
        return Ok(Panel::new(vec![Block::Note(
            Tone::Muted,
            "Random tests aren't run in an exam.".into(),
        )]));
    }
    let (subject, key) = subject(context)?;
    let actions = Actions::new(&subject, &settings.actions).map_err(CellError)?;
    let Run { profile, tests, seed, grid, controls } =
        Run::new(context, &subject, settings.profile.as_ref(), settings.tests)?;
    let exact = |profile: &Profile| {
        thread_local!(static CACHE: Cache<Vec<f64>> = Cache::default());
        let shares = || exact_shares(context, &subject, &actions, profile);
        CACHE.with(|cache| cache.get((&key, &settings.actions, profile), shares)).map_err(CellError)
    };
    let mut blocks = Vec::from_iter(grid);
    if let Some(least) = settings.least_share {
        blocks.push(goal(&actions, least, &exact(&profile)?, &exact(&Profile::default())?));
    }
    blocks.push(Block::Toolbar(controls));
    let points = profile.draw(&subject, tests, seed);
    let tabs =
        &["Outputs", "Saturation", "Tests"][..if context.mode == Mode::Practice { 3 } else { 2 }];
    let mut failure = Ok(());
    blocks.push(Block::tabs(context.work(), "_view", tabs, |tab| {
        let content = match tab {
            "Outputs" => exact(&profile).map(|exact| outputs(&subject, &actions, &points, &exact)),
            "Saturation" => saturation(context, &subject, &points, profile.uses.is_empty()),
            _ => Ok(vec![Block::Table(first_tests(&subject, &points))]),
        };
        content.map_err(|error| failure = Err(error)).unwrap_or_default()
    }));
    failure.map(|()| Panel::new(blocks))
}

/// For each action, the chance that it is the first to fit a test.
fn exact_shares(
    context: &Context,
    subject: &Subject,
    actions: &Actions,
    profile: &Profile,
) -> Result<Vec<f64>, String> {
    let mut shares = vec![0.0; actions.names.len()];
    for kind in actions.kinds(subject, &profile.predicates(subject)?, context.progress)? {
        shares[kind.actions.trailing_zeros() as usize] +=
            profile.chance(subject, kind.truths.into_iter(), kind.count);
    }
    Ok(shares)
}

/// How many of the outputs that any valid input gives have the `least` percentage of the tests.
fn goal(actions: &Actions, least: f64, shares: &[f64], uniform: &[f64]) -> Block {
    // Sums of shares round, and a share that is exactly the goal has to meet it.
    const ROUNDING: f64 = 1e-9;
    let possible = || (0..shares.len()).filter(|action| uniform[*action] > 0.0);
    let rare = possible().filter(|action| 100.0 * shares[*action] < least - ROUNDING);
    let rare: Vec<&str> = rare.map(|action| actions.names[action].as_str()).collect();
    Block::Meters(vec![Meter {
        label: format!("Outputs with an exact share of {least}% or more"),
        covered: possible().count() - rare.len(),
        feasible: possible().count(),
        note: if rare.is_empty() {
            String::new()
        } else {
            format!("Too rare: {}", rare.join(", "))
        },
    }])
}

fn outputs(subject: &Subject, actions: &Actions, points: &[Point], exact: &[f64]) -> Vec<Block> {
    let mut seen = vec![0u32; exact.len()];
    for point in points {
        seen.get_mut(actions.at(subject, point).trailing_zeros() as usize)
            .into_iter()
            .for_each(|count| *count += 1);
    }
    let possible: Vec<usize> = (0..exact.len()).filter(|action| exact[*action] > 0.0).collect();
    let tests = points.len();
    let chart = Bars {
        title: format!("Outputs of {tests} random tests"),
        category_label: "Output".into(),
        categories: possible.iter().map(|action| actions.names[*action].clone()).collect(),
        axis: Axis::percent("Share of tests"),
        series: vec![
            BarSeries::new(
                "Observed",
                possible.iter().map(|action| 100.0 * f64::from(seen[*action]) / tests as f64),
            ),
            BarSeries::new("Exact", possible.iter().map(|action| 100.0 * exact[*action])),
        ],
        ..Bars::default()
    };
    let row = |index: usize| {
        let chance = chance_of_failure(exact[index].min(1.0), tests as u64);
        TableRow::plain([
            actions.names[index].clone(),
            seen[index].to_string(),
            percent(exact[index]),
            if chance > NEARLY_CERTAIN && exact[index] < 1.0 {
                format!("over {}", percent(NEARLY_CERTAIN))
            } else {
                percent(chance)
            },
        ])
    };
    let table = Table::new(
        "Observed and exact",
        ["Output", "Tests", "Exact share", "Chance of at least one"],
        possible.into_iter().map(row),
    );
    vec![Block::Figure(chart.figure()), Block::Table(table)]
}

fn saturation(
    context: &Context,
    subject: &Rc<Subject>,
    points: &[Point],
    uniform: bool,
) -> Result<Vec<Block>, CellError> {
    let mut scorer = Scorer::new(Rc::clone(subject), &[MUTATION], context.progress)?;
    let criterion = Rc::clone(&scorer.criteria[0]);
    let findings = subject.findings(&criterion);
    let killable =
        findings.iter().filter(|finding| !finding.witnesses.is_empty()).count().max(1) as f64;
    let rates: Vec<f64> = findings
        .iter()
        .map(|finding| finding.size.unwrap_or(0) as f64 / subject.domain().valid.size() as f64)
        .collect();
    let (mut killed, mut totals) = (vec![false; findings.len()], vec![0]);
    for observed in scorer.observe(&points.iter().map(Vec::as_slice).collect::<Vec<_>>()) {
        let fresh = observed.facts[0]
            .iter()
            .filter(|mutant| !std::mem::replace(&mut killed[**mutant as usize], true))
            .count();
        totals.push(totals[totals.len() - 1] + fresh);
    }
    let counts = test_counts(points.len() as u64);
    let line = |name: &str, found: &dyn Fn(u64) -> f64| {
        Line::new(
            name,
            counts.iter().map(|tests| (*tests as f64, 100.0 * found(*tests) / killable)),
        )
    };
    let reachable = rates.iter().filter(|rate| **rate > 0.0).count();
    let mut lines =
        vec![line("This run", &|tests| totals[tests as usize] as f64).styled(LineStyle::Steps)];
    let expected = |tests| rates.iter().map(|rate| chance_of_failure(*rate, tests)).sum();
    lines.push(
        line(if uniform { "Exact mean" } else { "Exact mean of uniform tests" }, &expected)
            .styled(LineStyle::Dashed),
    );
    lines.push(
        line("All that valid inputs can find", &|_| reachable as f64).styled(LineStyle::Guide),
    );
    let chart = Lines {
        title: "Faults found as tests are added".into(),
        x: Axis::new("Tests").log().range(1.0, points.len() as f64),
        y: Axis::percent("Killable mutants killed"),
        lines,
    };
    let last = totals.iter().position(|total| Some(total) == totals.last()).unwrap_or(0);
    let facts = vec![
        ("Mutants killed".into(), format!("{} of {killable}", totals[last])),
        ("Last new kill, at test".into(), last.to_string()),
    ];
    Ok(vec![Block::Facts(facts), Block::Figure(chart.figure())])
}

fn first_tests(subject: &Subject, points: &[Point]) -> Table {
    let header = subject.inputs().iter().map(|input| input.name.as_str()).chain(["output"]);
    let rows =
        points.iter().take(MAX_SHOWN_TESTS).map(|point| TableRow::plain(subject.test(point).row()));
    Table::new(format!("The first {} tests", rows.len()), header, rows)
}
