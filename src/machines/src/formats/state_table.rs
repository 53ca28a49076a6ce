//! A machine as a state table: a row for each state, a column for each input.

use crate::error::refuse;
use crate::symbols::{self, quote, split, split_once, unquote};
use crate::{ACCEPT, Builder, Kind, Machine, Result, SILENT, VERDICTS};

/// The state, its own output if states have them, then the inputs.
pub fn header(kind: Kind, inputs: &[String]) -> Vec<String> {
    let own: &[&str] = match kind {
        Kind::Mealy => &["State"],
        Kind::Moore => &["State", "Output"],
        Kind::Acceptor => &["State", "Accepts"],
    };
    own.iter().map(|&name| name.to_owned()).chain(inputs.iter().cloned()).collect()
}

/// A cell is `next / output`, or only `next`. Contradictory entries are parted by `|`.
pub fn write(machine: &Machine) -> Vec<Vec<String>> {
    let (cells, inputs) = (machine.cells(), machine.inputs.len());
    let entry = |&index: &usize| {
        let transition = machine.transitions[index];
        let next = quote(&machine.states[transition.to]);
        match machine.output_name(transition.output) {
            output if machine.kind != Kind::Mealy || output == SILENT => next,
            output => format!("{next} / {}", quote(output)),
        }
    };
    let row = |(state, name): (usize, &String)| {
        let mut row = vec![quote(name)];
        match machine.kind {
            Kind::Mealy => {}
            Kind::Moore => row.push(quote(machine.output_name(machine.state_outputs[state]))),
            Kind::Acceptor => row.push(if machine.accepts_in(state) { "yes" } else { "no" }.into()),
        }
        let cells = &cells[state * inputs..][..inputs];
        row.extend(cells.iter().map(|cell| cell.iter().map(entry).collect::<Vec<_>>().join(" | ")));
        row
    };
    machine.states.iter().enumerate().map(row).collect()
}

/// An error's line is its row. With no `start`, the first row is the start.
pub fn read(kind: Kind, inputs: &[String], start: &str, rows: &[Vec<String>]) -> Result<Machine> {
    let mut builder = Builder::new(kind);
    for (index, input) in inputs.iter().enumerate() {
        if builder.input(input)? != index {
            refuse!("the input `{input}` is listed twice");
        }
    }
    let is_used = |(row, _): &(&Vec<String>, usize)| row.iter().any(|c| !c.trim().is_empty());
    let rows: Vec<_> = rows.iter().zip(1..).filter(is_used).collect();
    let mut states = Vec::new();
    for &(row, number) in &rows {
        states.push(builder.state(&unquote(&row[0])).map_err(|error| error.at(number))?);
    }
    for (&(row, number), state) in rows.iter().zip(states) {
        read_row(&mut builder, kind, inputs, state, &row[1..]).map_err(|error| error.at(number))?;
    }
    let mut machine = builder.finish(0)?;
    if !start.trim().is_empty() {
        machine.start = symbols::index_of(&unquote(start), &machine.states, "state")?;
    }
    Ok(machine)
}

fn read_row(
    builder: &mut Builder,
    kind: Kind,
    inputs: &[String],
    state: usize,
    mut cells: &[String],
) -> Result<()> {
    if kind != Kind::Mealy {
        let own = cells.split_off_first().map(|cell| unquote(cell)).unwrap_or_default();
        match (kind, own.to_lowercase().as_str()) {
            (Kind::Moore, _) => builder.state_output(state, &own)?,
            (_, "yes" | "y" | "accept") => builder.state_output(state, VERDICTS[ACCEPT])?,
            (_, "no" | "n" | "reject" | "") => {}
            _ => refuse!("write `yes` or `no` under Accepts, not `{own}`"),
        }
    }
    for (input, cell) in inputs.iter().zip(cells) {
        for entry in split(cell, "|") {
            let (next, output) = split_once(entry, "/").unwrap_or((entry, ""));
            if kind != Kind::Mealy && !output.is_empty() {
                refuse!("the states give the outputs here, so write only the next state");
            }
            let next = builder.state(&unquote(next))?;
            builder.transition(state, input, &unquote(output), next)?;
        }
    }
    Ok(())
}
