//! After a failure or an edit: which lines to suspect, and which tests to run again.

use super::Bench;
use crate::words::{counted, listing};
use edgebook_engine::{Error, Point};
use edgebook_panel::*;

const EDITED: &str = "edited";
const ROWS_SHOWN: usize = 100;

pub fn suspects(bench: &Bench) -> Result<Vec<Block>, Error> {
    let (source, suspects) = (&bench.subject.source, bench.subject.suspects(bench.report));
    let Some(top) = suspects.first().map(|suspect| suspect.suspicion) else {
        return Ok(vec![Block::Text("No test fails, so no line is under suspicion.".into())]);
    };
    let tone = |suspicion: f64| {
        if suspicion == top {
            Tone::Bad
        } else if suspicion > top / 2.0 {
            Tone::Warning
        } else {
            Tone::Plain
        }
    };
    let mark = |suspect: &edgebook_engine::flow::Suspect| {
        let tip = format!(
            "Run by {} and {}",
            counted(suspect.failing, "failing tests"),
            counted(suspect.passing, "passing tests")
        );
        LineMark {
            line: suspect.line,
            tone: tone(suspect.suspicion),
            badge: format!("{:.2}", suspect.suspicion),
            tip,
            action: None,
        }
    };
    let row = |suspect: &edgebook_engine::flow::Suspect| {
        TableRow::plain([
            suspect.line.to_string(),
            suspect.failing.to_string(),
            suspect.passing.to_string(),
            format!("{:.2}", suspect.suspicion),
        ])
    };
    let table = Table::new(
        "Lines by suspicion (Ochiai)",
        ["Line", "Failing", "Passing", "Suspicion"],
        suspects.iter().take(10).map(row),
    );
    let code = Code { lines: suspects.iter().map(mark).collect(), ..listing(source) };
    Ok(vec![Block::Columns(vec![vec![Block::Code(code)], vec![Block::Table(table)]])])
}

pub fn selection(bench: &Bench) -> Result<Vec<Block>, Error> {
    let subject = bench.subject;
    let text = bench.work().text(EDITED).unwrap_or(&subject.source);
    let mut editor = Editor {
        field: EDITED.into(),
        label: "The next version".into(),
        language: "c".into(),
        text: text.to_owned(),
        marks: Vec::new(),
    };
    let tests: Vec<(usize, &Point)> = bench
        .report
        .rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.status.earns_credit())
        .filter_map(|(index, row)| Some((index, row.point.as_ref()?)))
        .collect();
    let side = match subject.edited(text) {
        _ if text == subject.source => {
            vec![Block::Text("Edit the program, to see which tests have to be run again.".into())]
        }
        Err(error) => {
            editor.marks = crate::program::error_marks(&error);
            vec![Block::Text(if editor.marks.is_empty() {
                error.to_string()
            } else {
                "Mend the marked places to see which tests are affected.".into()
            })]
        }
        Ok(edited) => {
            let affected = subject.affected_by(
                &edited,
                &tests.iter().map(|(_, point)| point.as_slice()).collect::<Vec<_>>(),
            );
            let selected: Vec<_> = tests
                .iter()
                .zip(affected)
                .filter(|(_, affected)| *affected)
                .map(|(test, _)| test)
                .collect();
            let row = |&&(index, point): &&(usize, &Point)| {
                let (old, new) = (subject.program.outcome(point), edited.program.outcome(point));
                let change = if old == new {
                    (Tone::Good, "the same".to_owned())
                } else {
                    (
                        Tone::Warning,
                        format!("{} → {}", subject.written(&old), subject.written(&new)),
                    )
                };
                TableRow {
                    cells: vec![
                        (Tone::Plain, (index + 1).to_string()),
                        (Tone::Plain, subject.inputs().cells(point).join(", ")),
                        change,
                    ],
                    ..TableRow::default()
                }
            };
            let summary = format!(
                "{} of {} must be run again. The others never reach what changed.",
                selected.len(),
                counted(tests.len(), "tests")
            );
            vec![
                Block::Note(Tone::Accent, summary),
                Block::Table(Table::new(
                    "The selected tests",
                    ["Test", "Inputs", "Its answer now"],
                    selected.iter().take(ROWS_SHOWN).map(row),
                )),
            ]
        }
    };
    Ok(vec![Block::Columns(vec![vec![Block::Editor(editor)], side])])
}
