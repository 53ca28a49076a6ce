//! A program's reports, for people.

use crate::aligned;
use edgebook_engine::flow::{Analysis, FunctionAnalysis};
use edgebook_engine::{Finding, MutantReport, Report, Subject};

const MOST_FAILURES_LISTED: usize = 20;
const WIDEST_CODE: usize = 28;

pub fn failures_and_domain(report: &Report) -> String {
    let mut text = String::new();
    if !report.failing.is_empty() {
        text += &format!("\nTests that the program fails: {}.\n", report.failing.len());
    }
    for &test in report.failing.iter().take(MOST_FAILURES_LISTED) {
        text += &format!("  test {test}: {}\n", report.rows[test - 1].note);
    }
    text + &surveyed(&report.domain)
}

pub fn mutants(mutants: &[MutantReport], domain: &str) -> String {
    let row = |mutant: &MutantReport| {
        let witness = mutant.witness.iter().flatten().map(ToString::to_string);
        let bound = if mutant.at_least { "≥" } else { "" };
        vec![
            format!("{}:{}", mutant.line, mutant.column),
            mutant.operator.name().to_owned(),
            format!("{} → {}", one_line(&mutant.original), one_line(&mutant.replacement)),
            mutant.verdict.to_owned(),
            mutant.size.map(|size| format!("{bound}{size}")).unwrap_or_default(),
            witness.collect::<Vec<_>>().join(", "),
        ]
    };
    let header = ["line", "operator", "change", "verdict", "size", "witness"];
    let count = |verdict| {
        format!("{} {verdict}", mutants.iter().filter(|mutant| mutant.verdict == verdict).count())
    };
    let counts = ["killable", "equivalent", "undecided"].map(count).join(", ");
    let table = aligned(&header, mutants.iter().map(row));
    format!(
        "{table}\nMutants: {counts}. A size counts the valid inputs that kill it.\n{}",
        surveyed(domain)
    )
}

pub fn analysis(analysis: &Analysis) -> String {
    let row = |function: &FunctionAnalysis| {
        let paths = function.paths.as_ref().map_or(["-".to_owned(), "-".to_owned()], |paths| {
            let bound = if paths.at_least { "≥" } else { "" };
            [paths.total.to_string(), format!("{bound}{}", paths.feasible)]
        });
        let counts = [function.nodes, function.edges, function.cyclomatic].map(|n| n.to_string());
        let volume = format!("{:.0}", function.halstead.volume);
        [&[function.name.clone()][..], &counts, &paths, &[volume]].concat()
    };
    let header =
        ["function", "nodes", "edges", "cyclomatic", "paths", "feasible", "Halstead volume"];
    let mut text = aligned(&header, analysis.functions.iter().map(row));
    if analysis.functions.iter().any(|function| function.paths.is_none()) {
        text += "\nPaths aren't counted in a function with a loop.\n";
    }
    let anomalies =
        analysis.anomalies.iter().map(|one| format!("Line {}: {}", one.line, one.message));
    for (title, lines) in
        [("Data-flow anomalies", anomalies.collect()), ("Crashes", analysis.crashes.clone())]
    {
        if !lines.is_empty() {
            text += &format!("\n{title}:\n  {}\n", lines.join("\n  "));
        }
    }
    text + &surveyed(&analysis.domain)
}

/// How a program differs from its problem's reference.
pub fn comparison(subject: &Subject, finding: &Finding) -> String {
    let Some(point) = finding.witnesses.first() else {
        let inputs = if finding.partial { "that was tried" } else { "of the surveyed domain" };
        return format!("The program agrees with the reference on every input {inputs}.\n\n");
    };
    let bound = if finding.partial { "at least " } else { "" };
    let extent = match finding.size {
        None => String::new(),
        Some(0) if !finding.partial => ", but only outside the valid ranges".to_owned(),
        Some(size) => format!(" on {bound}{size} valid inputs"),
    };
    let [own, right] =
        [&subject.program, subject.standard()].map(|one| subject.written(&one.outcome(point)));
    let input = subject.inputs().describe(point);
    format!(
        "The program differs from the reference{extent}.\nFor {input}: {own}, instead of {right}.\n\n"
    )
}

fn surveyed(domain: &str) -> String {
    format!("\nSurveyed: {}.\n", domain.trim_end_matches('.'))
}

fn one_line(code: &str) -> String {
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(WIDEST_CODE) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}
