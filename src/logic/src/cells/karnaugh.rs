//! The `karnaugh-chart` cell, to play with, and the `karnaugh` exercise of finding a minimal sum.

use crate::expression::check_name;
use crate::{Cells, Expression, Function, MAX_VARIABLES, Term, cost, spell_sum};
use edgebook_charts::{Click, Karnaugh, KarnaughCell, Loop};
use edgebook_meaning::counted;
use edgebook_panel::*;
use serde::Deserialize;

const TEMPLATE: &str = "variables = [\"A\", \"B\", \"C\"]\nfunction = \"A'BC + AB'C + ABC' + ABC\"";

pub const CHART: CellKind = CellKind {
    name: "karnaugh-chart",
    summary: "A Karnaugh-Veitch chart to click on, with its minimal expression",
    template: TEMPLATE,
    run: run_chart,
    command: None,
    solve: None,
    secrets: &[],
};

pub const SIMPLIFY: CellKind = CellKind {
    name: "karnaugh",
    summary: "Read a minimal expression off a Karnaugh-Veitch chart",
    template: TEMPLATE,
    run: run_exercise,
    command: None,
    solve: Some(|context| {
        let (names, function) = given(context)?;
        Ok(Work::of(FIELD, spell_sum(&function.minimal_sum(), &names)))
    }),
    secrets: &[],
};

const FIELD: &str = "expression";
/// What a right expression earns before it is minimal.
const SHARE_FOR_RIGHT: f64 = 0.6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    variables: Vec<String>,
    function: CellSet,
    dont_care: Option<CellSet>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an expression in quotes, or a list of cell numbers")]
enum CellSet {
    Expression(String),
    Numbers(Vec<usize>),
}

fn given(context: &Context) -> Result<(Vec<String>, Function), CellError> {
    let Settings { variables: names, function, dont_care } = context.settings()?;
    if !(2..=MAX_VARIABLES).contains(&names.len()) {
        return Err(CellError(format!("a chart has from 2 to {MAX_VARIABLES} variables")));
    }
    for (index, name) in names.iter().enumerate() {
        check_name(name).map_err(CellError)?;
        if names[..index].iter().any(|earlier| earlier.to_lowercase() == name.to_lowercase()) {
            return Err(CellError(format!("`variables` lists `{name}` twice")));
        }
    }
    let blank = Function { variables: names.len(), ones: 0, free: 0 };
    let cells = |set: CellSet| match set {
        CellSet::Expression(text) => {
            Expression::parse(&text, &names).map(|read| blank.cells_of(&read))
        }
        CellSet::Numbers(numbers) => match numbers.iter().find(|cell| **cell >> names.len() != 0) {
            Some(cell) => Err(format!("there is no cell {cell} among {} variables", names.len())),
            None => Ok(blank.cells_where(|cell| numbers.contains(&cell))),
        },
    };
    let free = dont_care.map_or(Ok(0), cells).map_err(CellError)?;
    let ones = cells(function).map_err(CellError)? & !free;
    Ok((names, Function { ones, free, ..blank }))
}

fn run_chart(context: &Context) -> Result<Panel, CellError> {
    let (names, mut function) = given(context)?;
    if let Some(signs) =
        context.work().text("cells").filter(|signs| signs.len() == 1 << names.len())
    {
        let marked = |sign| function.cells_where(|cell| signs.as_bytes()[cell] == sign);
        (function.ones, function.free) = (marked(b'1'), marked(b'X'));
    }
    let solved = context.mode == Mode::Practice;
    let sum = if solved { function.minimal_sum() } else { Vec::new() };
    let mut chart =
        chart("Click a cell to change it: 0, 1, X for don't care", &names, &function, &sum);
    let signs: Vec<String> = chart.cells.iter().map(|cell| cell.text.clone()).collect();
    for (index, cell) in chart.cells.iter_mut().enumerate() {
        let next = match cell.text.as_str() {
            "0" => "1",
            "1" => "X",
            _ => "0",
        };
        cell.click = Some(Click::new(
            "cells",
            signs[..index].concat() + next + &signs[index + 1..].concat(),
        ));
    }
    let mut blocks = vec![Block::Figure(chart.figure())];
    blocks.extend(solved.then(|| {
        Block::Facts(vec![
            ("Minimal expression".into(), spell_sum(&sum, &names)),
            ("Literals".into(), cost(&sum).1.to_string()),
            ("Prime implicants".into(), function.prime_implicants().len().to_string()),
        ])
    }));
    Ok(Panel::new(blocks))
}

fn run_exercise(context: &Context) -> Result<Panel, CellError> {
    let (names, function) = given(context)?;
    let text = context.work().text(FIELD).unwrap_or_default();
    let read = (!text.trim().is_empty()).then(|| Expression::parse(text, &names));
    let error = read.clone().and_then(Result::err);
    let label = format!("The shortest expression over {}", names.join(", "));
    let control = Block::Control(Control {
        field: FIELD.into(),
        label,
        value: String::new(),
        input: Input::Line,
        error,
    });
    let expression = read.and_then(Result::ok);
    let products =
        expression.as_ref().map_or(Vec::new(), |expression| products(&function, expression));
    let title = if function.free == 0 { "Ones to cover" } else { "Ones to cover; X may be either" };
    let mut chart = chart(title, &names, &function, &products);
    if context.mode == Mode::Exam {
        return Ok(Panel::new(vec![Block::Figure(chart.figure()), control]));
    }
    let held = expression.as_ref().map_or(0, |expression| function.cells_of(expression));
    let (missed, extra) = (function.ones & !held, held & !(function.ones | function.free));
    for (index, cell) in chart.cells.iter_mut().enumerate().filter(|_| expression.is_some()) {
        let has = |cells: Cells| cells >> index & 1 == 1;
        cell.tone = if has(extra) {
            Tone::Bad
        } else if has(missed) {
            Tone::Warning
        } else {
            cell.tone
        };
    }
    let minimal = function.minimal_sum();
    let mut blocks = vec![Block::Figure(chart.figure()), control];
    let mut score = match expression {
        None if text.trim().is_empty() => Score::new(0.0, "No expression yet"),
        None => Score::new(0.0, "The expression can't be read"),
        Some(expression) => {
            let (score, note) = match missed | extra {
                0 => judge_length(expression.literals(), cost(&minimal).1),
                _ => judge_cover(function.ones, missed, extra),
            };
            let tone = if score.share < 1.0 { Tone::Warning } else { Tone::Good };
            blocks.push(Block::Note(tone, note));
            score
        }
    };
    if score.share < 1.0 {
        score.missed.push("A minimal expression".into());
        if context.mode == Mode::Practice {
            blocks.push(Block::Hints(hints(&names, &function, &minimal, &products)));
        }
    }
    Ok(Panel { blocks, score: Some(score) })
}

/// The score of an expression that is right, and what to tell its author.
fn judge_length(literals: usize, least: usize) -> (Score, String) {
    let length = counted(literals, "literals");
    if literals <= least {
        return (Score::new(1.0, "Right and minimal"), format!("Right and minimal, in {length}."));
    }
    let note = format!(
        "Right, in {length}, but it can be done in {least}. Enlarge a loop, or drop one that the others cover."
    );
    (Score::new(SHARE_FOR_RIGHT, "Right, but not minimal"), note)
}

/// The same for one that leaves out ones, or takes in zeros.
fn judge_cover(ones: Cells, missed: Cells, extra: Cells) -> (Score, String) {
    let [ones, missed, extra] = [ones, missed, extra].map(Cells::count_ones);
    let share =
        SHARE_FOR_RIGHT * f64::from(ones.saturating_sub(missed + extra)) / f64::from(ones.max(1));
    let mut summary = format!("{} of {} covered", ones - missed, counted(ones, "ones"));
    let mut faults = Vec::new();
    if missed > 0 {
        faults.push(format!("leaves out {} (marked !)", counted(missed, "ones")));
    }
    if extra > 0 {
        summary += &format!(", and {}", counted(extra, "zeros"));
        faults.push(format!("takes in {} (marked ✗)", counted(extra, "zeros")));
    }
    (Score::new(share, summary), format!("The expression {}.", faults.join(", and ")))
}

/// Those of the expression's alternatives that are plain products, and so can be drawn as loops.
fn products(function: &Function, expression: &Expression) -> Vec<Term> {
    let parts = match expression {
        Expression::Or(parts) => parts.as_slice(),
        other => std::slice::from_ref(other),
    };
    let product = |cells| {
        Some(function.enclosing_term(cells)).filter(|term| function.cells_of_term(*term) == cells)
    };
    parts.iter().map(|part| function.cells_of(part)).filter_map(product).take(32).collect()
}

fn hints(names: &[String], function: &Function, minimal: &[Term], written: &[Term]) -> Vec<Hint> {
    let hint = |term: &Term| {
        let cells = function.cells_of_term(*term);
        let first = Term {
            mask: (1 << names.len()) - 1,
            value: (cells & function.ones).trailing_zeros() as usize,
        };
        let steps = vec![
            format!(
                "It holds the cell {}. Loops may wrap around the edges, and may overlap.",
                first.spell(names)
            ),
            format!("It is {}.", term.spell(names)),
        ];
        let label = format!("A loop of {}", counted(cells.count_ones(), "cells"));
        Hint { label, steps, ..Hint::default() }
    };
    minimal.iter().filter(|term| !written.contains(term)).map(hint).collect()
}

fn chart(title: &str, names: &[String], function: &Function, loops: &[Term]) -> Karnaugh {
    let cell = |index: usize| {
        let (text, tone) = match (function.ones >> index & 1, function.free >> index & 1) {
            (1, _) => ("1", Tone::Plain),
            (_, 1) => ("X", Tone::Muted),
            _ => ("0", Tone::Muted),
        };
        KarnaughCell { text: text.into(), tone, click: None }
    };
    Karnaugh {
        title: title.into(),
        variables: names.to_vec(),
        cells: (0..1 << names.len()).map(cell).collect(),
        loops: loops
            .iter()
            .map(|term| Loop { name: term.spell(names), mask: term.mask, value: term.value })
            .collect(),
    }
}
