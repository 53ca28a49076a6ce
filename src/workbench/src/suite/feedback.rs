//! What the learner is told on each edit: a note for each row, meters, and hints in steps.

use super::{CHOSEN, Exercise, marks};
use crate::views::{Bench, pick};
use crate::words::{counted, diff, share_of_domain, title};
use edgebook_engine::{CriterionReport, Missed, Point, Row, Status, Values, techniques};
use edgebook_panel::*;

/// Up to this many missed obligations all get a hint, and the page folds the list.
const HINTS_FOLDED: usize = 25;
/// Of a longer list, only as many as the page shows unfolded.
const HINTS_SHOWN: usize = 5;

pub(super) fn notes(bench: &Bench) -> Vec<RowNote> {
    let criteria: Vec<_> =
        bench.criteria.iter().filter_map(|name| bench.subject.criterion(name).ok()).collect();
    let adds = |row: &Row| match row.adds[..] {
        [] if criteria.is_empty() => "The program passes.".to_owned(),
        [] => "Right, but it adds nothing new.".to_owned(),
        [(criterion, obligation)] => {
            format!("Adds: {}", criteria[criterion].obligations[obligation].label)
        }
        _ => {
            let parts = row
                .adds
                .chunk_by(|one, next| criteria[one.0].unit == criteria[next.0].unit)
                .map(|part| counted(part.len(), criteria[part[0].0].unit));
            format!("Adds {}.", parts.collect::<Vec<_>>().join(", "))
        }
    };
    let note = |row: &Row| {
        let (tone, text) = match row.status {
            Status::Right if row.adds.is_empty() && !criteria.is_empty() => {
                (Tone::Muted, adds(row))
            }
            Status::Right => (Tone::Good, adds(row)),
            Status::Failing => (Tone::Accent, row.note.clone()),
            Status::Wrong | Status::Contradicted => (Tone::Bad, row.note.clone()),
            Status::Unreadable | Status::OverCap | Status::OutsideDomain => {
                (Tone::Warning, row.note.clone())
            }
            Status::Duplicate | Status::Unanswered => (Tone::Muted, row.note.clone()),
            Status::Blank => (Tone::Plain, String::new()),
        };
        RowNote { tone, text, column: row.column }
    };
    bench.report.rows.iter().map(note).collect()
}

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
    let tests =
        bench.cap.map_or(report.tests.to_string(), |cap| format!("{} of {cap}", report.tests));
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
                .map(|(criterion, missed)| hint(bench, criterion, missed, steps))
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
    let comparison = || {
        bench
            .cached
            .remember("comparison", || subject.compare(&subject.program, bench.context.progress))
    };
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
                steps: hint_steps(bench, area, &comparison().witnesses, steps),
                ..Hint::default()
            }])]
        }
        (None, _) => Vec::new(),
    }
}

fn hint(bench: &Bench, criterion: &CriterionReport, missed: &Missed, steps: usize) -> Hint {
    let area = bench
        .subject
        .criterion(&criterion.name)
        .map(|own| own.obligations[missed.obligation].area.clone())
        .unwrap_or_default();
    let (action, selected) = pick(bench, &criterion.name, missed.obligation);
    Hint {
        label: missed.label.clone(),
        steps: hint_steps(bench, area, &missed.points, steps),
        selected,
        action: Some(action),
    }
}

/// Where, what kind of input, and then the input itself.
fn hint_steps(bench: &Bench, area: String, points: &[Point], steps: usize) -> Vec<String> {
    let each = |describe: &dyn Fn(&Point) -> String| {
        points.iter().map(describe).collect::<Vec<_>>().join("; and then ")
    };
    let kind = || format!("One way is a test with {}.", each(&|point| kind_of_input(bench, point)));
    let witness = || format!("Try {}.", each(&|point| bench.subject.inputs().describe(point)));
    let later: [&dyn Fn() -> String; 2] = [&kind, &witness];
    [area]
        .into_iter()
        .chain(later.into_iter().take(steps - 1).filter(|_| !points.is_empty()).map(|step| step()))
        .collect()
}

/// An input's place in each range, and its classes in the problem's first partition.
fn kind_of_input(bench: &Bench, point: &[i64]) -> String {
    let subject = bench.subject;
    let place = |input: &edgebook_engine::Input| {
        let value = input.coordinate(point);
        let (low, high) = match input.values {
            _ if input.length.is_some() => {
                return format!("{} in {}", counted(value as usize, "elements"), input.name);
            }
            Values::Whole(low, high) => (low as f64, high as f64),
            Values::Real { low, high, .. } => (low, high),
            Values::Listed(_) => return format!("{} = {}", input.name, input.show(point)),
        };
        let places = [
            (value < low, "below its range"),
            (value > high, "above its range"),
            (value == low, "at its minimum"),
            (value == high, "at its maximum"),
        ];
        let thirds = ["low", "in the middle", "high"]
            [(((value - low) / (high - low) * 3.0) as usize).min(2)];
        format!(
            "{} {}",
            input.name,
            places.iter().find(|place| place.0).map_or(thirds, |place| place.1)
        )
    };
    let dimensions = bench
        .cached
        .remember("partition", || techniques::partition(subject, None).unwrap_or_default());
    let telling = dimensions.iter().filter(|dimension| dimension.valid > 1);
    let class = |dimension: &techniques::Dimension| {
        let place =
            subject.evaluate(std::slice::from_ref(&dimension.expression), point)[0] as usize;
        Some(dimension.classes[..dimension.valid].get(place.checked_sub(1)?)?.name.clone())
    };
    let (places, classes): (Vec<_>, Vec<_>) =
        (subject.inputs().iter().map(place).collect(), telling.filter_map(class).collect());
    if classes.is_empty() {
        places.join(", ")
    } else {
        format!("{} ({})", places.join(", "), classes.join(", "))
    }
}
