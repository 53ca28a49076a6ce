//! Machines in DOT, by the conventions of AALpy and LearnLib.

use super::dot_syntax::{self, Attributes, DotGraph, Edge};
use crate::error::refuse;
use crate::{ACCEPT, Builder, Kind, Machine, MachineError, OrderedSet, Result, VERDICTS};

pub fn read(source: &str) -> Result<Machine> {
    let graph = dot_syntax::parse(source)?;
    let is_marker = start_markers(&graph);
    let (starts, edges): (Vec<_>, Vec<_>) = graph.edges.iter().partition(|e| is_marker[e.from]);
    if let Some(other) = starts.iter().find(|edge| edge.to != starts[0].to) {
        return Err(MachineError::new("the machine has more than one start").at(other.line));
    }
    let nodes: Vec<_> = (0..graph.nodes.len()).filter(|&node| !is_marker[node]).collect();
    let labels: Vec<_> = nodes.iter().map(|&node| node_label(&graph, node)).collect();
    let accepts = |&node: &usize| {
        graph.nodes[node].shape == "doublecircle" || graph.nodes[node].peripheries == "2"
    };
    let has_output = |edge: &&Edge| entries(&edge.attributes, true).iter().any(|e| e.1.is_some());
    let (any_output, all_outputs) = (edges.iter().any(has_output), edges.iter().all(has_output));
    let kind = if !all_outputs && labels.iter().any(|label| label.1.is_some()) {
        Kind::Moore
    } else if !(any_output && all_outputs) && nodes.iter().any(accepts) {
        Kind::Acceptor
    } else {
        Kind::Mealy
    };

    let mut builder = Builder::new(kind);
    let distinct: OrderedSet<_> = labels.iter().map(|label| &label.0).collect();
    let mut states = vec![None; graph.nodes.len()];
    let mut names = Vec::new();
    for (&node, (label, output)) in nodes.iter().zip(&labels) {
        let name = if distinct.len() == nodes.len() { label.clone() } else { id(&graph, node) };
        let state = builder.state(&name)?;
        if state != names.len() {
            refuse!("two states are both called `{name}`");
        }
        match (kind, output) {
            (Kind::Moore, Some(output)) => builder.state_output(state, output)?,
            (Kind::Acceptor, _) if accepts(&node) => {
                builder.state_output(state, VERDICTS[ACCEPT])?
            }
            _ => {}
        }
        states[node] = Some(state);
        names.push(name);
    }
    let state =
        |node: usize| states[node].ok_or(MachineError::new("an edge enters the start marker"));
    for edge in &edges {
        let mut add = || {
            let (from, to) = (state(edge.from)?, state(edge.to)?);
            let entries = entries(&edge.attributes, kind == Kind::Mealy);
            let place = format!("the edge from `{}` to `{}`", names[from], names[to]);
            if entries.is_empty() {
                refuse!("{place} has no label; give it one such as [label=\"input/output\"]");
            }
            for (input, output) in entries {
                if kind == Kind::Mealy && any_output && output.is_none() {
                    refuse!("{place} has no output, though others do; write \"{input}/output\"");
                }
                builder.transition(from, &input, output.as_ref().unwrap_or(&names[to]), to)?;
            }
            Ok(())
        };
        add().map_err(|error| error.at(edge.line))?;
    }
    let start = starts.first().map(|edge| edge.to).or(edges.first().map(|edge| edge.from));
    let mut machine = builder.finish(start.map_or(Ok(0), state)?)?;
    if kind == Kind::Mealy && !any_output && !edges.is_empty() {
        let note = "The graph has no outputs, so each step's output is the state that it enters.";
        machine.notes.push(note.to_owned());
    }
    Ok(machine)
}

pub fn write(machine: &Machine) -> String {
    let escape = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"");
    let field = |text: &str| {
        "{}|<>".chars().fold(escape(text), |text, mark| text.replace(mark, &format!("\\{mark}")))
    };
    let mut lines = vec!["digraph machine {".to_owned()];
    for (state, name) in machine.states.iter().enumerate() {
        let (shape, label) = match machine.kind {
            Kind::Moore => {
                let output = machine.output_name(machine.state_outputs[state]);
                ("record", format!("{}|{}", field(name), field(output)))
            }
            _ if machine.accepts_in(state) => ("doublecircle", field(name)),
            _ => ("circle", field(name)),
        };
        lines.push(format!("s{state} [label=\"{label}\", shape={shape}];"));
    }
    for transition in &machine.transitions {
        let mut label = escape(&machine.inputs[transition.input]).replace('/', "\\/");
        if machine.kind == Kind::Mealy {
            label += "/";
            label += &escape(machine.output_name(transition.output)).replace('/', "\\/");
        }
        lines.push(format!("s{} -> s{} [label=\"{label}\"];", transition.from, transition.to));
    }
    lines.push("__start0 [label=\"\", shape=none];".to_owned());
    lines.push(format!("__start0 -> s{} [label=\"\"];", machine.start));
    lines.join("\n") + "\n}\n"
}

/// Which nodes only point at the start: `__start0`, or a shapeless one with an unlabelled edge.
fn start_markers(graph: &DotGraph) -> Vec<bool> {
    let mut in_machine = vec![false; graph.nodes.len()];
    for edge in &graph.edges {
        in_machine[edge.to] = true;
        in_machine[edge.from] |= !entries(&edge.attributes, false).is_empty();
    }
    let is_marker = |((id, node), in_machine): ((&String, &Attributes), bool)| {
        let shapeless = ["none", "point", "plaintext", "plain"].contains(&node.shape.as_str());
        id.starts_with("__start")
            || (!in_machine && (shapeless || node.label.as_deref() == Some("")))
    };
    graph.nodes.iter().zip(in_machine).map(is_marker).collect()
}

fn id(graph: &DotGraph, node: usize) -> String {
    graph.nodes.get_index(node).map(|(id, _)| unescape(id)).unwrap_or_default()
}

/// A node's name, and its output if the label is a record such as `{ A | beep }`.
fn node_label(graph: &DotGraph, node: usize) -> (String, Option<String>) {
    let attributes = &graph.nodes[node];
    let label = attributes.label.as_deref().unwrap_or_default().trim();
    let record = label.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(label);
    let (name, output) = match split_unescaped(record, "|") {
        _ if attributes.is_html => (strip_tags(label), None),
        Some((name, output)) => (unescape(name), Some(unescape(output))),
        None => (unescape(label), None),
    };
    (if name.is_empty() || label == "\\N" { id(graph, node) } else { name }, output)
}

/// The inputs and outputs on an edge. A label has one to a line; LearnLib's HTML labels have the
/// inputs on one line, parted by `|`, and their output on the next.
fn entries(edge: &Attributes, with_outputs: bool) -> Vec<(String, Option<String>)> {
    let mut label = edge.label.clone().unwrap_or_default();
    if edge.is_html {
        if let Some(index) = label.to_ascii_lowercase().find("<br") {
            let output = Some(strip_tags(&label[index..]));
            let inputs = label[..index].split('|').map(strip_tags);
            return inputs.map(|input| (input, output.clone())).collect();
        }
        label = strip_tags(&label);
    }
    let (mut rest, mut lines) = (label.as_str(), Vec::new());
    while let Some((line, more)) = ["\\n", "\\l"].iter().find_map(|end| split_unescaped(rest, end))
    {
        lines.push(line);
        rest = more;
    }
    lines.push(rest);
    let entry = |line: &str| match split_unescaped(line, " / ").or(split_unescaped(line, "/")) {
        Some((input, output)) if with_outputs => (unescape(input), Some(unescape(output))),
        _ => (unescape(line), None),
    };
    lines.into_iter().filter(|line| !line.trim().is_empty()).map(entry).collect()
}

fn split_unescaped<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let escapes = |index: usize| text[..index].bytes().rev().take_while(|&b| b == b'\\').count();
    let (index, _) = text.match_indices(mark).find(|(index, _)| escapes(*index) % 2 == 0)?;
    Some((&text[..index], &text[index + mark.len()..]))
}

fn unescape(text: &str) -> String {
    let (mut letters, mut plain) = (text.chars(), String::new());
    while let Some(letter) = letters.next() {
        plain.push(match (letter == '\\').then(|| letters.next()).flatten() {
            Some('n' | 'l' | 'r') => ' ',
            escaped => escaped.unwrap_or(letter),
        });
    }
    plain.trim().to_owned()
}

fn strip_tags(html: &str) -> String {
    let text: String =
        html.split('<').map(|part| part.rsplit('>').next().unwrap_or(part)).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    entities.iter().fold(text.trim().to_owned(), |text, (name, sign)| text.replace(name, sign))
}
