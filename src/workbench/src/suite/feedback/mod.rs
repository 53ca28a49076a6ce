//! What the learner is told on each edit: the column of meters, findings and hints beside the grid.

mod hints;
mod rows;

pub(super) use rows::notes;

use super::{CHOSEN, Exercise, marks};
use crate::views::Bench;
use crate::words::{diff, share_of_domain, title};
use edgebook_engine::{CriterionReport, techniques};
use edgebook_panel::*;

/// Up to this many missed obligations all get a hint, and the page folds the list.
const HINTS_FOLDED: usize = 25;
/// Of a longer list, only as many as the page shows unfolded.
const HINTS_SHOWN: usize = 5;

pub(super) fn column(exercise: &Exercise, bench: &Bench) -> Vec<Block> {
    let (report, settings) = (bench.report, &exercise.settings);
    let mut blocks = Vec::new();
    if settings.choose {
        let titles = |names: &[String]| names.iter().map(|name| title(name)).collect::<Vec<_>>();
        let choice = Block::control(
            CHOSEN,
            "Score the suite on",
            titles(bench.criteria).join("\n"),
            Input::Checks(titles(&bench.cached.choices())),
        );
        blocks.push(Block::Details {
            summary: "Choose the criteria".into(),
            open: false,
            blocks: vec![choice],
        });
    }
    let tests = match bench.cap {
        Some(cap) if report.tests > cap => format!("{} (limit {cap})", report.tests),
        Some(cap) => format!("{} of {cap}", report.tests),
        None => report.tests.to_string(),
    };
    let mut facts = vec![
        ("Tests".to_owned(), tests),
        ("Not counted".to_owned(), report.wrong.len().to_string()),
    ];
    facts.extend(
        (!bench.subject.tests_reference())
            .then(|| ("Failing".to_owned(), report.failing.len().to_string())),
    );
    blocks.push(Block::Facts(facts));
    let meter = |(index, criterion): (usize, &CriterionReport)| {
        meter(
            criterion,
            index >= exercise.weights.len() && !settings.choose && !exercise.weights.is_empty(),
        )
    };
    blocks.extend(
        (!report.criteria.is_empty())
            .then(|| Block::Meters(report.criteria.iter().enumerate().map(meter).collect())),
    );
    let steps = settings.hint_steps(exercise.context.mode);
    blocks.extend(failures(exercise, bench, steps));
    let scored = if settings.choose { report.criteria.len() } else { exercise.weights.len() };
    let missed: Vec<_> = report.criteria[..scored]
        .iter()
        .flat_map(|criterion| criterion.missed.iter().map(move |missed| (criterion, missed)))
        .collect();
    if missed.is_empty() && scored > 0 && settings.catch && report.failing.is_empty() {
        let text = "Everything that can be met is met, and the bug is still there.";
        blocks.push(Block::Note(Tone::Warning, text.into()));
    } else if missed.is_empty() && scored > 0 {
        blocks.push(Block::Note(Tone::Good, "Everything that can be met is met.".into()));
    } else if steps > 0 && scored > 0 {
        let listed = if missed.len() > HINTS_FOLDED { HINTS_SHOWN } else { missed.len() };
        blocks.push(Block::Heading("Still missing".into()));
        blocks.push(Block::Hints(
            missed
                .iter()
                .take(listed)
                .map(|(criterion, missed)| hints::hint(bench, criterion, missed, steps))
                .collect(),
        ));
        blocks.extend(
            (missed.len() > listed)
                .then(|| Block::Text(format!("… and {} more.", missed.len() - listed))),
        );
    }
    if report.criteria.iter().any(|criterion| criterion.feasible < criterion.total) {
        let text = format!(
            "Only what some input can meet is counted. That was decided by running {}.",
            report.domain
        );
        blocks.push(Block::Details {
            summary: "Why the totals leave some out".into(),
            open: false,
            blocks: vec![Block::Text(text)],
        });
    }
    blocks
}

fn meter(criterion: &CriterionReport, is_extra: bool) -> Meter {
    let impossible =
        if criterion.name.contains(techniques::MUTATION) { "equivalent" } else { "infeasible" };
    let left_out = [(criterion.infeasible, impossible), (criterion.undecided, "undecided")];
    let mut notes: Vec<String> = left_out
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, word)| format!("{count} {word}"))
        .collect();
    notes.extend(is_extra.then(|| "not scored here".to_owned()));
    Meter {
        label: criterion.title.clone(),
        covered: criterion.covered,
        feasible: criterion.feasible,
        note: notes.join(", "),
    }
}

fn failures(exercise: &Exercise, bench: &Bench, steps: usize) -> Vec<Block> {
    let subject = bench.subject;
    let comparison = || bench.cached.comparison(bench.context.progress);
    match (bench.report.failing.first(), &subject.problem.reference) {
        (Some(test), Some(reference)) if exercise.settings.catch => {
            let extent = share_of_domain(subject, &comparison())
                .map(|share| format!(" It shows on {share}."))
                .unwrap_or_default();
            let mut blocks = vec![Block::Note(
                Tone::Good,
                format!("Caught! Test {test} is right, and the program fails it.{extent}"),
            )];
            if exercise
                .context
                .settings::<crate::recipe::Written>()
                .is_ok_and(|written| written.fault.is_some())
                && bench.reveals
            {
                blocks.extend([
                    Block::Text("This was the fault, and here is how to mend it:".into()),
                    diff(&subject.source, reference),
                ]);
            }
            blocks
        }
        (Some(test), Some(_)) => vec![Block::Note(
            Tone::Accent,
            format!("Test {test} has found a bug: it is right, and the program fails it."),
        )],
        (Some(test), None) => vec![Block::Note(
            Tone::Warning,
            format!(
                "Test {test} fails. There is no reference here, so only you can say whether the test or the program is wrong."
            ),
        )],
        (None, _) if exercise.settings.catch && steps > 0 => {
            let fault = subject.problem.spec.fault.iter().find(|fault| {
                subject.problem.faulty_source(fault).is_ok_and(|source| source == subject.source)
            });
            let area = fault
                .and_then(|fault| fault.hint.clone())
                .unwrap_or("Try what the statement mentions and your tests don't.".into());
            vec![Block::Hints(vec![Hint {
                label: marks::CATCH.into(),
                steps: hints::hint_steps(bench, area, &comparison().witnesses, steps),
                ..Hint::default()
            }])]
        }
        (None, _) => Vec::new(),
    }
}
