//! What can be read from the code alone: measures of its size, and anomalies in its data flow.

use super::Bench;
use crate::words::{grouped, listing, span_mark};
use edgebook_engine::Error;
use edgebook_engine::flow::{Anomaly, AnomalyKind, FunctionAnalysis};
use edgebook_panel::*;

type Measure = (&'static str, fn(&FunctionAnalysis) -> String);

const MEASURES: [Measure; 13] = [
    ("Nodes", |function| function.nodes.to_string()),
    ("Edges", |function| function.edges.to_string()),
    ("V(G) = edges − nodes + 2", |function| function.cyclomatic.to_string()),
    ("V(G), counting each && and ||", |function| function.cyclomatic_with_conditions.to_string()),
    ("Paths", |function| {
        function.paths.as_ref().map_or("endless: it loops".into(), |paths| grouped(paths.total))
    }),
    ("Feasible paths", |function| {
        function.paths.as_ref().map_or("–".into(), |paths| {
            format!("{}{}", if paths.at_least { "at least " } else { "" }, paths.feasible)
        })
    }),
    ("Distinct operators, n1", |function| function.halstead.distinct_operators.to_string()),
    ("Distinct operands, n2", |function| function.halstead.distinct_operands.to_string()),
    ("Operators, N1", |function| function.halstead.operators.to_string()),
    ("Operands, N2", |function| function.halstead.operands.to_string()),
    ("Volume = (N1 + N2) × log₂(n1 + n2)", |function| {
        format!("{:.0}", function.halstead.volume)
    }),
    ("Difficulty = n1 ÷ 2 × N2 ÷ n2", |function| format!("{:.1}", function.halstead.difficulty)),
    ("Effort = volume × difficulty", |function| grouped(function.halstead.effort.round() as u64)),
];

pub fn measures(bench: &Bench) -> Result<Vec<Block>, Error> {
    let analysis =
        bench.cached.remember("analysis", || bench.subject.analysis(bench.context.progress));
    let row = |(name, measure): &Measure| {
        TableRow::plain(
            [(*name).to_owned()].into_iter().chain(analysis.functions.iter().map(measure)),
        )
    };
    let header = ["Measure"]
        .into_iter()
        .chain(analysis.functions.iter().map(|function| function.name.as_str()));
    let table = Table::new(
        "Cyclomatic complexity and Halstead's measures",
        header,
        MEASURES.iter().map(row),
    );
    Ok(vec![Block::Columns(vec![
        vec![Block::Code(listing(&bench.subject.source))],
        vec![Block::Table(table)],
    ])])
}

pub fn anomalies(bench: &Bench) -> Result<Vec<Block>, Error> {
    let anomalies = bench.subject.anomalies();
    let tone = |anomaly: &Anomaly| if anomaly.certain { Tone::Bad } else { Tone::Warning };
    let pattern = |anomaly: &Anomaly| match anomaly.kind {
        AnomalyKind::UseBeforeDefine => "use first",
        AnomalyKind::DefineTwice => "define, define",
        AnomalyKind::DefineKill => "define, kill",
        AnomalyKind::NeverUsed => "kill only",
    };
    let row = |anomaly: &Anomaly| {
        let cells = vec![
            (Tone::Plain, anomaly.line.to_string()),
            (tone(anomaly), pattern(anomaly).to_owned()),
            (Tone::Plain, anomaly.message.clone()),
        ];
        TableRow { cells, ..TableRow::default() }
    };
    let mark = |anomaly: &Anomaly| span_mark(anomaly.span, tone(anomaly), anomaly.message.clone());
    let found = match anomalies.is_empty() {
        true => Block::Note(
            Tone::Good,
            "No local variable is defined, used or killed in a suspicious order.".into(),
        ),
        false => Block::Table(Table::new(
            "Data-flow anomalies",
            ["Line", "Pattern", "What happens"],
            anomalies.iter().map(row),
        )),
    };
    let code =
        Code { spans: anomalies.iter().map(mark).collect(), ..listing(&bench.subject.source) };
    Ok(vec![Block::Columns(vec![vec![Block::Code(code)], vec![found]])])
}
