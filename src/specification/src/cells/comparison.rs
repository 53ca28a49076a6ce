//! The `random-or-partition` cell: the exact chance that each finds a fault within some tests.

use super::chosen_fault::{ChosenFault, select};
use super::{percent, subject, test_counts};
use crate::{ClassRate, chance_in_classes, check_countable, class_rates, tests_needed};
use edgebook_charts::{Axis, Line, LineStyle, Lines, number};

use edgebook_panel::*;
use serde::Deserialize;

pub const KIND: CellKind = CellKind {
    name: "random-or-partition",
    summary: "Random against partition testing, on a fault of known size",
    template: r#"inputs = ["mark = 0..100"]
reference = """
enum grade { FAIL, PASS, MERIT };
enum grade grade(int mark) { return mark < 40 ? FAIL : mark < 90 ? PASS : MERIT; }
"""
faults = [{ name = "90 is only a pass", edits = [["< 90", "<= 90"]] }]
classes = [{ name = "merit", when = "mark >= 90" }, { name = "no merit", when = "mark < 90" }]
tests = 12"#,
    run,
    command: None,
    solve: None,
    secrets: &[],
};

const MAX_TESTS: u64 = 200;
const LONGEST_CHARTED: u64 = 1_000_000;
const MAX_LISTED_CLASSES: usize = 60;
const ASSURANCE: f64 = 0.95;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    fault: Option<String>,
    partition: Option<String>,
    tests: u64,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    thread_local!(static CACHE: Cache<Vec<ClassRate>> = Cache::default());
    let settings: Settings = super::own_settings(context)?;
    if context.mode == Mode::Exam {
        return Ok(Panel::new(vec![Block::Note(
            Tone::Muted,
            "Faults aren't measured in an exam.".into(),
        )]));
    }
    let (subject, key) = subject(context)?;
    check_countable(&subject).map_err(CellError)?;
    let fault = ChosenFault::new(context, &subject, settings.fault.as_deref())?;
    let mut partitions: Vec<String> =
        subject.problem.spec.partition.iter().map(|partition| partition.name.clone()).collect();
    partitions.extend(partitions.is_empty().then(|| "ranges".into()));
    let (place, choose_partition) = select(
        context,
        "partition",
        "Partition",
        partitions.clone(),
        settings.partition.as_deref(),
    )?;
    let measure = || class_rates(&subject, &partitions[place], &fault.program, context.progress);
    let classes = CACHE.with(|cache| cache.get((key, &fault.name, place), measure))?;

    let tests = context.work().parsed("tests").unwrap_or(settings.tests).clamp(1, MAX_TESTS);
    let (failing, size) =
        classes.iter().fold((0, 0), |sum, class| (sum.0 + class.failing, sum.1 + class.size));
    let (whole, rates) =
        ([failing as f64 / size as f64], classes.iter().map(ClassRate::rate).collect::<Vec<_>>());
    let methods =
        [("Random", &whole[..], LineStyle::Dashed), ("Partition", &rates[..], LineStyle::Straight)];
    let needed = methods.map(|(_, rates, _)| tests_needed(rates, ASSURANCE));
    let summary = methods.iter().zip(needed).map(|((name, rates, _), needed)| {
        TableRow::plain([
            (*name).to_owned(),
            percent(chance_in_classes(rates, tests)),
            needed.map_or("never".into(), |tests| number(tests as f64)),
        ])
    });
    let header = [
        "Method".to_owned(),
        format!("Chance within {tests} tests"),
        format!("Tests for a {} chance", percent(ASSURANCE)),
    ];
    let blocks = vec![
        Block::Toolbar(vec![
            fault.control,
            choose_partition,
            Block::control(
                "tests",
                "Tests",
                tests.to_string(),
                Input::Slider { min: 1.0, max: MAX_TESTS as f64, step: 1.0 },
            ),
        ]),
        Block::Facts(vec![
            (
                "Size of the fault".into(),
                format!("{} of {} inputs", number(failing as f64), number(size as f64)),
            ),
            ("Failure rate".into(), percent(whole[0])),
            ("Classes".into(), classes.len().to_string()),
        ]),
        Block::Table(Table::new("Finding the fault", header, summary)),
        Block::tabs(context.work(), "_view", &["Chance", "Classes"], |tab| match tab {
            "Chance" => vec![Block::Figure(chart(methods, needed))],
            _ => vec![Block::Table(class_table(&classes))],
        }),
    ];
    Ok(Panel::new(blocks))
}

/// Each method has a name, its classes' failure rates and a style, and `needed` tests to be sure.
fn chart(methods: [(&str, &[f64], LineStyle); 2], needed: [Option<u64>; 2]) -> Figure {
    let slowest = needed.into_iter().flatten().max().unwrap_or(0);
    let longest = slowest.saturating_mul(2).clamp(MAX_TESTS, LONGEST_CHARTED);
    let lines = methods.map(|(name, rates, style)| {
        let point = |tests| (tests as f64, 100.0 * chance_in_classes(rates, tests));
        Line::new(name, test_counts(longest).into_iter().map(point)).styled(style)
    });
    let (x, y) = (Axis::new("Tests").log().range(1.0, longest as f64), Axis::percent("Chance"));
    Lines { title: "The chance of finding the fault".into(), x, y, lines: lines.into() }.figure()
}

fn class_table(classes: &[ClassRate]) -> Table {
    let row = |class: &ClassRate| TableRow {
        selected: class.failing > 0,
        ..TableRow::plain([
            class.name.clone(),
            number(class.size as f64),
            number(class.failing as f64),
            percent(class.rate()),
        ])
    };
    Table::new(
        "The classes, in the order in which tests take them",
        ["Class", "Inputs", "Failing", "Failure rate"],
        classes.iter().take(MAX_LISTED_CLASSES).map(row),
    )
}
