//! A suite's mutation score in the schema that Stryker's report viewer and dashboard read.

use edgebook_engine::{Error, Report, Subject, Verdict, techniques};
use edgebook_lang::Span;
use serde_json::{Value, json};

/// A mutant lists at most this many of the tests that kill it.
const MOST_KILLERS: usize = 100;

/// The report as JSON. `report` must have scored `mutation` or `weak-mutation`.
///
/// The schema has no status for an equivalent or undecided mutant, so those are `Ignored`.
pub fn stryker(subject: &Subject, report: &Report) -> Result<String, Error> {
    let position = |wanted: &str| {
        report.criteria.iter().position(|one| one.name.split(':').next() == Some(wanted))
    };
    let index = position(techniques::MUTATION).or(position(techniques::WEAK_MUTATION));
    let index = index.ok_or("a Stryker report needs the suite to be scored on mutation")?;
    let criterion = subject.criterion(&report.criteria[index].name)?;
    let source = &subject.source;

    let mut killers = vec![Vec::new(); criterion.obligations.len()];
    let mut reached = vec![false; subject.program.program.points.len()];
    let mut tests = Vec::new();
    for (number, row) in (1..).zip(&report.rows).filter(|(_, row)| row.status.earns_credit()) {
        let (Some(point), id) = (&row.point, usize::to_string(&number)) else { continue };
        for &mutant in row.meets(index) {
            let killers = &mut killers[mutant as usize];
            killers.extend((killers.len() < MOST_KILLERS).then(|| id.clone()));
        }
        subject.trace(point).into_iter().for_each(|passed| reached[passed as usize] = true);
        tests.push(json!({"id": id, "name": subject.inputs().describe(point)}));
    }

    let findings = criterion.obligations.iter().zip(subject.findings(&criterion));
    let mutants = findings.zip(killers).map(|((obligation, finding), killers)| {
        let mutant = &subject.mutants()[obligation.index];
        let is_reached = subject.enclosing_point(mutant.span).is_none_or(|at| reached[at as usize]);
        let witness = finding.witnesses.first().map(|point| subject.inputs().describe(point));
        let killable = format!("It is killed by {}.", witness.unwrap_or_default());
        let (status, reason) = match finding.verdict() {
            _ if !killers.is_empty() => ("Killed", format!("Test {} kills it.", killers[0])),
            Verdict::Infeasible => ("Ignored", "Equivalent: no input of the domain kills it.".into()),
            Verdict::Undecided => ("Ignored", "Undecided: no input that was tried kills it.".into()),
            Verdict::Feasible if is_reached => ("Survived", killable),
            Verdict::Feasible => ("NoCoverage", killable),
        };
        json!({
            "id": mutant.id,
            "mutatorName": mutant.operator.name(),
            "replacement": mutant.replacement,
            "location": {"start": place(source, mutant.span.start), "end": place(source, mutant.span.end)},
            "status": status,
            "statusReason": reason,
            "killedBy": killers,
        })
    });
    let file = format!("{}.c", subject.program.program.functions[subject.program.entry()].name);
    let document = json!({
        "schemaVersion": "2",
        // Only killable mutants count, so 100% can always be reached.
        "thresholds": {"high": 100, "low": 80},
        "framework": {"name": "Edgebook", "version": env!("CARGO_PKG_VERSION")},
        "files": {file: {"language": "c", "source": source, "mutants": mutants.collect::<Vec<_>>()}},
        "testFiles": {"suite": {"tests": tests}},
    });
    Ok(format!("{document:#}\n"))
}

fn place(source: &str, offset: usize) -> Value {
    let span = Span::new(offset, offset);
    json!({"line": span.line(source), "column": span.column(source)})
}
