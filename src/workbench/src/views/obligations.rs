//! Every obligation of a criterion, with its state: the suite's gaps and its redundancy.

use super::{Bench, pick};
use crate::words::{owned, size};
use edgebook_engine::{Criterion, CriterionReport, Error, Verdict};
use edgebook_panel::*;
use std::rc::Rc;

const ROWS_SHOWN: usize = 200;

pub fn view(bench: &Bench) -> Result<Vec<Block>, Error> {
    let (control, chosen) = bench.choice(
        "_criterion",
        "Criterion",
        owned(bench.report.criteria.iter().map(|criterion| &criterion.title)),
        0,
    );
    let result = bench.report.criteria.get(chosen).ok_or("No criterion is chosen.")?;
    let criterion = bench.subject.criterion(&result.name)?;
    let ratio = |top: usize, bottom: usize| {
        if bottom == 0 { "–".to_owned() } else { format!("{:.2}", top as f64 / bottom as f64) }
    };
    let tests = bench.credited().count();
    let facts = [
        ("Coverage: met ÷ feasible", ratio(result.covered, result.feasible)),
        ("Redundancy: tests ÷ feasible", ratio(tests, result.feasible)),
        ("Net redundancy: tests ÷ met", ratio(tests, result.covered)),
    ];
    let mut blocks: Vec<Block> =
        (bench.criteria.len() > 1).then_some(control).into_iter().collect();
    blocks.push(Block::Facts(facts.map(|(name, value)| (name.to_owned(), value)).into()));
    blocks.extend(explanation(bench));
    blocks.push(table(bench, &criterion, result, 0..result.total));
    Ok(blocks)
}

pub fn table(
    bench: &Bench,
    criterion: &Rc<Criterion>,
    result: &CriterionReport,
    indices: impl Iterator<Item = usize>,
) -> Block {
    let findings = bench.subject.findings(criterion);
    let mut indices: Vec<usize> = indices.collect();
    // What can't be met goes last, since there may be far more of it.
    indices.sort_by_key(|&index| {
        result.met_by[index].is_none() && findings[index].verdict() != Verdict::Feasible
    });
    let row = |&index: &usize| {
        let state = match (result.met_by[index], findings[index].verdict()) {
            (Some(test), _) => (Tone::Good, format!("met by test {}", test + 1)),
            (_, Verdict::Feasible) if bench.rows.is_empty() => (Tone::Plain, "feasible".to_owned()),
            (_, Verdict::Feasible) => (Tone::Warning, "missing".to_owned()),
            (_, Verdict::Infeasible) => (Tone::Muted, "infeasible".to_owned()),
            (_, Verdict::Undecided) => (Tone::Muted, "undecided".to_owned()),
        };
        let (action, selected) = pick(bench, &criterion.name, index);
        let cells = vec![
            (Tone::Plain, criterion.obligations[index].label.clone()),
            state,
            (Tone::Plain, size(&findings[index])),
        ];
        TableRow { cells, selected, action: Some(action) }
    };
    let cut = if indices.len() > ROWS_SHOWN {
        format!(": the first {ROWS_SHOWN} of {}", indices.len())
    } else {
        String::new()
    };
    Block::Table(Table::new(
        format!("{}{cut}", criterion.title),
        ["What is asked", "State", "Valid inputs that meet it"],
        indices.iter().take(ROWS_SHOWN).map(row),
    ))
}

/// What the selected obligation takes: an input for it, or that there is none.
pub fn explanation(bench: &Bench) -> Option<Block> {
    let (criterion, index) = bench.picked()?;
    let (obligation, finding) =
        (&criterion.obligations[index], &bench.subject.findings(&criterion)[index]);
    let (label, domain) = (&obligation.label, &bench.report.domain);
    let inputs =
        owned(finding.witnesses.iter().map(|point| bench.subject.inputs().describe(point)))
            .join("; and ");
    let (tone, verdict) = match finding.verdict() {
        // The hints give this input, a step at a time.
        Verdict::Feasible if bench.is_missing(&criterion.name, index) => {
            (Tone::Accent, "No test meets it yet.".to_owned())
        }
        Verdict::Feasible if bench.reveals => (Tone::Accent, format!("It is met by {inputs}.")),
        Verdict::Feasible => (Tone::Accent, "Some input meets it.".to_owned()),
        Verdict::Infeasible => {
            (Tone::Warning, format!("That is infeasible: it happens on none of {domain}."))
        }
        Verdict::Undecided => {
            (Tone::Warning, format!("That is undecided: it didn't happen on {domain}."))
        }
    };
    Some(Block::Note(tone, format!("{label}. {} {verdict}", obligation.area)))
}
