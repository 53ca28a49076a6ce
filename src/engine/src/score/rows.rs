//! Decides which rows earn credit.

use super::{Row, Scorer, Status};
use crate::criterion::Rule;
use crate::{Answer, Subject};
use edgebook_meaning::Unreadable;
use rustc_hash::FxHashMap;

impl Scorer {
    pub(super) fn judge<S: AsRef<str>>(&mut self, typed: &[Vec<S>]) -> Vec<Row> {
        let subject = self.subject.clone();
        let (mut rows, mut tests) = (Vec::with_capacity(typed.len()), 0);
        for cells in typed {
            let row = read(&subject, cells);
            tests += usize::from(row.status != Status::Blank);
            rows.push(match self.cap {
                Some(cap) if tests > cap && row.status != Status::Blank => {
                    Row::of(Status::OverCap, format!("Only the first {cap} tests count."))
                }
                _ => row,
            });
        }
        let points: Vec<&[i64]> = rows.iter().filter_map(|row| row.point.as_deref()).collect();
        let observed = self.observe(&points);
        rows.iter_mut()
            .filter(|row| row.point.is_some())
            .zip(observed)
            .for_each(|(row, observed)| row.observed = Some(observed));
        let twins = twins(&rows);
        for (row, twin) in rows.iter_mut().zip(twins).filter(|(row, _)| row.status == Status::Right)
        {
            compare(&subject, row, twin);
        }
        rows
    }
}

fn read<S: AsRef<str>>(subject: &Subject, cells: &[S]) -> Row {
    if cells.iter().all(|cell| cell.as_ref().trim().is_empty()) {
        return Row::of(Status::Blank, String::new());
    }
    let point = match subject.inputs().parse(cells) {
        Ok(point) => point,
        Err((column, message)) => {
            return Row {
                column: Some(column),
                ..Row::of(Status::Unreadable, format!("{message}."))
            };
        }
    };
    let column = subject.inputs().0.len();
    let text = cells.get(column).map_or("", AsRef::as_ref);
    let row = match subject.outputs.read(text) {
        Ok(expected) => Row { expected: Some(expected), ..Row::of(Status::Right, String::new()) },
        Err(Unreadable::Blank) => Row::of(Status::Unanswered, "What should the output be?".into()),
        Err(Unreadable::Unknown) => {
            Row::of(Status::Unreadable, format!("Write {}.", subject.outputs.reader.choices()))
        }
        Err(Unreadable::Ambiguous(readings)) => Row::of(
            Status::Unreadable,
            format!("This could mean {}: write one of those.", readings.join(" or ")),
        ),
    };
    Row { point: Some(point), column: row.expected.is_none().then_some(column), ..row }
}

/// Another row with the same input.
#[derive(Clone, Copy)]
enum Twin {
    Agrees(usize),
    Disagrees(usize),
}

fn twins(rows: &[Row]) -> Vec<Option<Twin>> {
    // For each input, its first row, and the first that expects something else.
    let mut firsts = FxHashMap::<&[i64], (usize, Option<usize>)>::default();
    fn key(row: &Row) -> Option<&[i64]> {
        row.point.as_deref().filter(|_| row.expected.is_some())
    }
    for (index, row) in rows.iter().enumerate() {
        if let Some(point) = key(row) {
            let (first, other) = firsts.entry(point).or_insert((index, None));
            *other = other.or((rows[*first].expected != row.expected).then_some(index));
        }
    }
    let twin = |(index, row): (usize, &Row)| match firsts[key(row)?] {
        (first, Some(other)) => {
            Some(Twin::Disagrees(if rows[first].expected == row.expected { other } else { first }))
        }
        (first, None) => (first != index).then_some(Twin::Agrees(first)),
    };
    rows.iter().enumerate().map(twin).collect()
}

/// Sets the status of a row that could be read.
fn compare(subject: &Subject, row: &mut Row, twin: Option<Twin>) {
    let (Some(expected), Some(observed), Some(point)) = (&row.expected, &row.observed, &row.point)
    else {
        return;
    };
    (row.status, row.note) = match (&observed.right, twin) {
        (Some(Err(fault)), _) => (
            Status::OutsideDomain,
            format!("The problem has no answer here: the reference meets {fault}."),
        ),
        // Said alike of both rows, so that contradicting oneself is no way to ask the oracle.
        (_, Some(Twin::Disagrees(other))) => (
            Status::Contradicted,
            format!(
                "Test {} expects something else for the same input, so neither counts.",
                other + 1
            ),
        ),
        (Some(Ok(right)), _) if right != expected => {
            row.misconception = misconception(subject, point, expected);
            let reason = row.misconception.as_ref().map(|reason| format!(": {reason}"));
            (Status::Wrong, format!("That isn't the right output{}.", reason.unwrap_or_default()))
        }
        (_, Some(Twin::Agrees(first))) => {
            (Status::Duplicate, format!("The same as test {}.", first + 1))
        }
        _ => match &observed.actual {
            Ok(actual) if actual == expected => return,
            Ok(actual) => (
                Status::Failing,
                format!(
                    "The program fails this test: it gives {}.",
                    subject.outputs.written(actual)
                ),
            ),
            Err(fault) => {
                (Status::Failing, format!("The program crashes on this test, with {fault}."))
            }
        },
    };
    row.column = matches!(row.status, Status::Wrong | Status::Contradicted)
        .then_some(subject.inputs().0.len());
}

/// The first seeded fault that gives the same wrong answer.
fn misconception(subject: &Subject, point: &[i64], expected: &Answer) -> Option<String> {
    let criterion = subject.criterion(crate::techniques::SEEDED_FAULTS).ok()?;
    let Rule::Variants(variants) = &criterion.rule else { return None };
    let explains = |(index, fault): (usize, &crate::FaultSpec)| {
        let text = fault.misconception.as_ref()?;
        (variants.executable(index).outcome(point).as_ref() == Ok(expected))
            .then(|| subject.problem.spec.fill(text))
    };
    subject.problem.spec.fault.iter().enumerate().find_map(explains)
}
