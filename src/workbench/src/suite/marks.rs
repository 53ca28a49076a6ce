//! Turns a report into the cell's score.

use super::Exercise;
use edgebook_engine::{Error, Report, Status};
use edgebook_panel::{Mode, Score};
use std::collections::BTreeSet;

pub(super) const CATCH: &str = "A test that the program fails";
/// How many missed obligations a score lists for each criterion.
const MISSED_LISTED: usize = 40;

pub(super) fn score(exercise: &Exercise, report: &Report) -> Result<Option<Score>, Error> {
    let (mut earned, mut possible, mut summaries, mut missed) = (0.0, 0.0, Vec::new(), Vec::new());
    for (criterion, weight) in report.criteria.iter().zip(&exercise.weights) {
        (earned, possible) = (earned + weight * criterion.share(), possible + weight);
        summaries.push(format!(
            "{} of {} {}",
            criterion.covered,
            criterion.feasible,
            exercise.cached.subject.criterion(&criterion.name)?.unit
        ));
        missed
            .extend(criterion.missed.iter().take(MISSED_LISTED).map(|missed| missed.label.clone()));
    }
    if exercise.settings.catch {
        let caught = !report.failing.is_empty();
        (earned, possible) = (earned + f64::from(caught), possible + 1.0);
        summaries.push(
            if caught { "the bug is caught" } else { "the bug is not caught yet" }.to_owned(),
        );
        missed.extend((!caught).then(|| CATCH.to_owned()));
    }
    if possible == 0.0 {
        return Ok(None);
    }
    let mut share = earned / possible;
    let wrong = report
        .rows
        .iter()
        .filter(|row| matches!(row.status, Status::Wrong | Status::Contradicted))
        .count();
    if exercise.context.mode == Mode::Graded && wrong > 0 {
        // A wrong row costs what a right one earns, so guessing loses.
        share = (share - wrong as f64 / exercise.own_size()?.max(1) as f64).max(0.0);
        summaries.push(format!("marks off for {}", crate::words::counted(wrong, "wrong rows")));
    }
    let misconceptions: BTreeSet<String> =
        report.rows.iter().filter_map(|row| row.misconception.clone()).collect();
    Ok(Some(Score {
        share,
        summary: summaries.join(", "),
        missed,
        misconceptions: misconceptions.into_iter().collect(),
    }))
}
