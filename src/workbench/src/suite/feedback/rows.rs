//! The note beside each row: what it adds to the suite, or why it doesn't count.

use crate::suite::Exercise;
use crate::views::Bench;
use crate::words::counted;
use edgebook_engine::{Criterion, Row, Status, techniques};
use edgebook_panel::{RowNote, Tone};
use std::collections::BTreeSet;
use std::rc::Rc;

// The grid shows only the start of a note, so the reason comes first.
const ONE_BOUNDARY: &str = "One boundary at a time: the test is right, but the single-fault assumption keeps the other inputs nominal.";
const ONE_STEP: &str = "One input, one step outside: the test is right, but it goes further, or another input isn't nominal (the single-fault assumption).";
const ONE_INVALID: &str = "One invalid value at a time: the test is right, but one could hide another (the single-fault assumption).";
/// The techniques that vary one input at a time, and why a test meets nothing of theirs: with its
/// inputs in range, and out of range.
const SINGLE_FAULT: [(&str, &str, &str); 3] = [
    (
        "bva",
        ONE_BOUNDARY,
        "Outside the ranges: the test is right, but only robust testing goes there.",
    ),
    ("robust", ONE_BOUNDARY, ONE_STEP),
    ("weak-robust", ONE_INVALID, ONE_INVALID),
];

pub(in crate::suite) fn notes(exercise: &Exercise, bench: &Bench) -> Vec<RowNote> {
    let criteria: Vec<_> =
        bench.criteria.iter().filter_map(|name| bench.subject.criterion(name).ok()).collect();
    let aims = match exercise.weights.len() {
        0 => &criteria[..],
        scored => &criteria[..scored],
    };
    let single_fault = aims.iter().enumerate().find_map(|(index, aim)| {
        let name = techniques::find(&aim.name)?.name;
        Some((index, SINGLE_FAULT.iter().find(|reasons| reasons.0 == name)?))
    });
    let refusal = |row: &Row| {
        let (_, &(_, valid, invalid)) =
            single_fault.filter(|&(criterion, _)| row.meets(criterion).is_empty())?;
        Some(if bench.subject.inputs().is_valid(row.point.as_ref()?) { valid } else { invalid })
    };
    // MC/DC credits a pair to its second test, and the first mustn't be called useless.
    let (paired, mut halves) =
        (aims.iter().position(|aim| aim.name == techniques::MCDC), BTreeSet::new());
    let note = |row: &Row| {
        let known = halves.len();
        halves.extend(paired.iter().flat_map(|&criterion| row.meets(criterion)).copied());
        let advances = row.adds.iter().any(|&(criterion, _)| criterion < aims.len());
        let (tone, text) = match row.status {
            Status::Right if criteria.is_empty() => (Tone::Good, "The program passes.".into()),
            Status::Right if advances => (Tone::Good, additions(row, &criteria)),
            Status::Right if halves.len() > known => (Tone::Good, "Can be half of a pair.".into()),
            Status::Right if row.adds.is_empty() => {
                (Tone::Muted, refusal(row).unwrap_or("Right, but it adds nothing new.").into())
            }
            Status::Right => {
                let reason = refusal(row).unwrap_or("No change to the score.");
                (Tone::Muted, format!("{reason} {}", additions(row, &criteria)))
            }
            Status::Failing => (Tone::Accent, row.note.clone()),
            Status::Wrong if bench.reveals && is_like_the_program(row) => {
                (Tone::Bad, format!("{} The program makes the same mistake.", row.note))
            }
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

fn additions(row: &Row, criteria: &[Rc<Criterion>]) -> String {
    if let [(criterion, obligation)] = row.adds[..] {
        return format!("Adds: {}", criteria[criterion].obligations[obligation].label);
    }
    let parts = row
        .adds
        .chunk_by(|one, next| criteria[one.0].unit == criteria[next.0].unit)
        .map(|part| counted(part.len(), criteria[part[0].0].unit));
    format!("Adds {}.", parts.collect::<Vec<_>>().join(", "))
}

/// Whether the row expects what the program under test gives.
fn is_like_the_program(row: &Row) -> bool {
    row.observed.as_ref().is_some_and(|seen| seen.actual.as_ref().ok() == row.expected.as_ref())
}
