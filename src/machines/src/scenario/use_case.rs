//! Use cases: numbered steps, and extensions that take the place of one.

use super::{BEGIN, END, Event, Flow, Link};
use crate::error::refuse;
use crate::symbols::{read_list, split_once, unquote};
use crate::{MachineError, Result};

/// An extension whose `resume` or `end` is still to come.
struct Open {
    name: String,
    /// Its latest link.
    link: usize,
}

/// Reads `1. Words: input / output`, `2a. …`, `2a2. …`, `resume 2` and `end`.
pub fn parse(flow: &mut Flow, lines: &[(usize, String)]) -> Result<()> {
    let is_main = |line: &str| line.split_once('.').is_some_and(|(n, _)| n.parse::<u16>().is_ok());
    let count = lines.iter().filter(|(_, line)| is_main(line)).count();
    // The node before each main step, and the end after the last.
    let mut before = vec![BEGIN];
    before.extend((2..=count).map(|_| flow.node()));
    before.push(END);
    let (mut steps, mut open) = (0, None);
    for (number, line) in lines {
        statement(flow, &before, &mut steps, &mut open, line, *number)
            .map_err(|e| e.at(*number))?;
    }
    unfinished(flow, &open)
}

fn statement(
    flow: &mut Flow,
    before: &[usize],
    steps: &mut usize,
    open: &mut Option<Open>,
    line: &str,
    number: usize,
) -> Result<()> {
    let node_before = |step: &str| {
        let step = step.trim().parse::<usize>().ok().filter(|s| (1..before.len()).contains(s));
        step.map(|step| before[step - 1]).ok_or(MachineError::new("there is no such main step"))
    };
    let lower = line.trim_end_matches([':', '.']).to_lowercase();
    if lower == "extensions" {
        return Ok(());
    }
    if lower == "end" || lower.starts_with("resume ") {
        let Some(Open { link, .. }) = open.take() else {
            refuse!("`{line}` closes an extension, such as `2a.`, and none is open");
        };
        flow.links[link].to = lower.strip_prefix("resume ").map_or(Ok(END), node_before)?;
        return Ok(());
    }
    let is_name =
        |name: &&str| name.starts_with(|c: char| c.is_ascii_digit()) && !name.contains(' ');
    let Some(name) = line.split_once('.').map(|(name, _)| name).filter(is_name) else {
        refuse!("write a step as `2. What happens: input / output`, or `resume 2`, or `end`");
    };
    let (words, events) = exchange(&line[name.len() + 1..]);
    let extension = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (from, to) = match open {
        Some(open) if open.name == extension => {
            let node = flow.node();
            flow.links[open.link].to = node;
            open.link = flow.links.len();
            (node, END)
        }
        _ if extension.is_empty() => {
            unfinished(flow, open)?;
            *steps += 1;
            if name != steps.to_string() {
                refuse!("step {steps} was expected here");
            }
            (before[*steps - 1], before[*steps])
        }
        _ => {
            unfinished(flow, open)?;
            *open = Some(Open { name: extension.to_owned(), link: flow.links.len() });
            (node_before(extension.trim_end_matches(char::is_alphabetic))?, END)
        }
    };
    flow.links.push(Link { from, to, label: format!("{name}. {words}"), events, line: number });
    Ok(())
}

/// The words before the last colon, and the input and outputs after it.
fn exchange(text: &str) -> (&str, Vec<Event>) {
    let (words, signals) = text.rsplit_once(':').unwrap_or((text, ""));
    let (input, outputs) = split_once(signals, "/").unwrap_or((signals.trim(), ""));
    let input = (!input.is_empty()).then(|| Event::Input(unquote(input)));
    (
        words.trim(),
        input.into_iter().chain(read_list(outputs).into_iter().map(Event::Output)).collect(),
    )
}

fn unfinished(flow: &Flow, open: &Option<Open>) -> Result<()> {
    let Some(Open { name, link }) = open else { return Ok(()) };
    let message = format!("after extension {name}, add a line `resume N` or `end`");
    Err(MachineError::new(message).at(flow.links[*link].line))
}
