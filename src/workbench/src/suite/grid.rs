//! A problem's statement, its grid, and the shape of its tests in a file.

use super::tests_field;
use edgebook_engine::{OutputKind, Outputs, Problem, Subject, Values};
use edgebook_panel::*;
use edgebook_tables::{InputKind, Shape};

pub fn statement(problem: &Problem, open: bool) -> Option<Block> {
    let summary = if problem.spec.title.is_empty() {
        "The problem".to_owned()
    } else {
        problem.spec.title.clone()
    };
    (!problem.statement.is_empty()).then(|| Block::Details {
        summary,
        open,
        blocks: vec![Block::Prose(prose(&problem.statement))],
    })
}

pub fn grid(
    context: &Context,
    problem: &Problem,
    outputs: &Outputs,
    rows: &Rows,
    notes: Vec<RowNote>,
) -> Block {
    let column = |input: &edgebook_engine::Input| {
        let weight = if input.length.is_some() { 2 } else { 1 };
        Column {
            name: input.name.clone(),
            detail: input.range(),
            suggestions: choices(input).unwrap_or_default(),
            weight,
        }
    };
    let detail = match outputs.kind {
        OutputKind::Label => "output",
        OutputKind::Date => "month/day/year",
        OutputKind::Money => "dollars",
        OutputKind::Number => "number",
        OutputKind::Text => "text",
    };
    let suggestions = outputs.labels().iter().map(|label| label.name.clone()).collect();
    let expected =
        Column { name: "expected".into(), detail: detail.into(), suggestions, weight: 2 };
    Block::Grid(Grid {
        field: tests_field(context),
        label: "Tests".into(),
        columns: problem.inputs.iter().map(column).chain([expected]).collect(),
        starter: if context.work().rows(&tests_field(context)).is_some() {
            Rows::new()
        } else {
            rows.clone()
        },
        notes,
        import_command: Some(super::commands::IMPORT.into()),
        ..Grid::default()
    })
}

/// Notes that say only what can't be read.
pub fn legibility(problem: &Problem, outputs: &Outputs, rows: &Rows) -> Vec<RowNote> {
    let note = |row: &Vec<String>| {
        let expected = row
            .get(problem.inputs.0.len())
            .filter(|text| !text.trim().is_empty() && outputs.read(text).is_err());
        let unread = problem.inputs.parse(row).err().or(expected
            .map(|_| (problem.inputs.0.len(), format!("Write {}", outputs.reader.choices()))));
        let unread = unread.filter(|_| row.iter().any(|cell| !cell.trim().is_empty()));
        unread
            .map(|(column, text)| RowNote {
                tone: Tone::Warning,
                text: format!("{text}."),
                column: Some(column),
            })
            .unwrap_or_default()
    };
    rows.iter().map(note).collect()
}

/// What a file of tests for this subject holds.
pub fn shape(subject: &Subject) -> Shape {
    shape_of(&subject.problem, &subject.outputs)
}

pub fn shape_of(problem: &Problem, outputs: &Outputs) -> Shape {
    let input = |input: &edgebook_engine::Input| {
        let kind = if input.length.is_some() {
            InputKind::Text
        } else {
            choices(input).map_or(InputKind::Number, InputKind::Choice)
        };
        edgebook_tables::Input {
            name: input.name.clone(),
            spellings: input.spellings.clone(),
            kind,
        }
    };
    let date = problem
        .spec
        .date
        .as_ref()
        .map(|names| names.each_ref().map(|name| problem.inputs.find(name)));
    Shape {
        inputs: problem.inputs.iter().map(input).collect(),
        date_inputs: date.and_then(|[month, day, year]| Some([month?, day?, year?])),
        outputs: Some(outputs.reader.outputs().clone()),
        output_spellings: problem.spec.output.spellings.clone(),
    }
}

fn choices(input: &edgebook_engine::Input) -> Option<Vec<String>> {
    let Values::Listed(values) = &input.values else { return None };
    input.length.is_none().then(|| values.iter().map(|(name, _)| name.clone()).collect())
}
