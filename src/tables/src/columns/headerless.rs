//! Columns without headings: ids are skipped, and the inputs come in the problem's order.

use super::Columns;
use crate::shape::Role;
use crate::{InputKind, Mapping, Question, ValueKind};
use edgebook_meaning::{DateOrder, DateText, DecimalMark, month_number, read_number};

pub fn assign(columns: &mut Columns, mapping: &Mapping) {
    let shape = columns.shape;
    let count = shape.inputs.len();
    if (0..count).any(|input| columns.has_input(input)) {
        return;
    }
    let mut used: Vec<usize> = (0..columns.headings.len()).collect();
    used.retain(|&column| columns.is_free(column) && columns.values(column).next().is_some());
    let numeric_answer = matches!(shape.value_kind(), ValueKind::Money | ValueKind::Number);
    let needed = count + usize::from(numeric_answer || shape.value_kind() == ValueKind::Text);
    let fits = |column: usize, input: usize| match &shape.inputs[input].kind {
        InputKind::Number => columns.mostly(column, |value| number(value).is_some()),
        InputKind::Choice(values) => columns
            .mostly(column, |value| values.iter().any(|known| known.eq_ignore_ascii_case(value))),
        InputKind::Text => true,
    };
    let all_fit =
        |run: &[usize]| run.iter().enumerate().all(|(input, &column)| fits(column, input));
    let mut runs = used.windows(count.max(1)).filter(|run| count > 0 && all_fit(run));
    let run = match (runs.next(), runs.next()) {
        (Some(first), Some(second)) if used.len() > needed && is_id(columns, first[0]) => {
            Some(second)
        }
        (first, _) => first,
    };
    let Some(run) = run else {
        let is_dates =
            |&column: &usize| shape.date_inputs.is_some() && columns.mostly(column, is_date);
        let is_tuples = |&column: &usize| columns.mostly(column, |value| columns.is_tuple(value));
        if let Some(column) = used.iter().copied().find(is_dates) {
            columns.claim(Role::Date, column);
        } else if let Some(column) = used.iter().copied().find(is_tuples) {
            columns.claim(Role::Inputs, column);
        }
        return;
    };
    let mut inputs = run.to_vec();
    if let Some(parts) = shape.date_inputs.filter(|_| count == 3) {
        let places = date_places(columns, run, mapping);
        let rest: Vec<usize> = used.iter().copied().filter(|&column| column > run[2]).collect();
        let is_numbers = |&column: &usize| columns.mostly(column, |value| number(value).is_some());
        let answer = rest.first_chunk::<3>().filter(|three| three.iter().all(is_numbers));
        for (part, place) in places.into_iter().enumerate() {
            inputs[parts[part]] = run[place];
            if let Some(three) = answer.filter(|_| shape.value_kind() == ValueKind::Date) {
                columns.claim(Role::ExpectedPart(part), three[place]);
            }
        }
    }
    let placed =
        inputs.iter().zip(&shape.inputs).map(|(at, input)| format!("{} is {}", at + 1, input.name));
    let placed = placed.collect::<Vec<_>>().join(", ");
    columns.notes.push(format!("There is no header, so column {placed}."));
    for (input, column) in inputs.into_iter().enumerate() {
        columns.claim(Role::Input(input), column);
    }
}

pub fn is_date(text: &str) -> bool {
    DateText::parse(text).is_some()
}

fn number(text: &str) -> Option<f64> {
    read_number(text, DecimalMark::Point).or(month_number(text).map(f64::from))
}

/// Whether a column counts up, as row numbers do. Gaps are allowed if the next column is an input.
fn is_id(columns: &Columns, column: usize) -> bool {
    let values: Vec<f64> = columns.values(column).filter_map(number).collect();
    let rising = values.windows(2).all(|pair| pair[1] > pair[0]);
    let span = values.last().zip(values.first()).map_or(0.0, |(last, first)| last - first);
    let differs = values.len() == 1 || !columns.values(column).eq(columns.values(column + 1));
    rising && differs && span < 2.0 * values.len() as f64
}

/// Where in a run of three columns the month, day and year are.
fn date_places(columns: &mut Columns, run: &[usize], mapping: &Mapping) -> [usize; 3] {
    let years = |place: usize| columns.mostly(run[place], |v| number(v).is_some_and(|n| n > 99.0));
    // A test may well have a month of 13.
    let days =
        |place: usize| columns.values(run[place]).filter_map(number).any(|value| value > 13.0);
    if years(0) {
        return if days(1) && !days(2) { [2, 1, 0] } else { [1, 2, 0] };
    }
    match (mapping.date_order, days(0), days(1)) {
        (Some(DateOrder::MonthFirst), ..) | (None, false, true) => [0, 1, 2],
        (Some(DateOrder::DayFirst), ..) | (None, true, false) => [1, 0, 2],
        (None, ..) => {
            let first = run.iter().filter_map(|&column| columns.values(column).next());
            let text = first.collect::<Vec<_>>().join(", ");
            columns.order_question =
                Some(Question::DateOrder { line: columns.sheet.lines[0], text });
            [0, 1, 2]
        }
    }
}
