//! The note beside each row: what it adds to the suite, or why it doesn't count.

use crate::recipe::own_settings;
use crate::suite::Settings;
use crate::views::Bench;
use crate::words::counted;
use edgebook_engine::{Criterion, Row, Status, techniques};
use edgebook_panel::{RowNote, Tone};
use std::collections::BTreeSet;
use std::rc::Rc;

pub fn notes(bench: &Bench) -> Vec<RowNote> {
    let criteria: Vec<_> =
        bench.criteria.iter().filter_map(|name| bench.subject.criterion(name).ok()).collect();
    let aims = &criteria[..scored(bench).unwrap_or(criteria.len())];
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
                (Tone::Muted, "Right, but it adds nothing new.".into())
            }
            Status::Right => {
                (Tone::Muted, format!("No change to the score. {}", additions(row, &criteria)))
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

/// How many of the criteria are scored, if any are.
fn scored(bench: &Bench) -> Option<usize> {
    let settings: Settings = own_settings(bench.context.cell).ok()?;
    Some(settings.weights().ok()?.len()).filter(|&count| count > 0 && !settings.choose)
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
