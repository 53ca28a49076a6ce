//! Writes a machine in the notation that [`crate::statechart::Chart::parse`] reads.

use crate::symbols::{quote, write_list};
use crate::{Kind, Machine, SILENT};

pub fn write(machine: &Machine) -> String {
    let state = |state: usize| quote(&machine.states[state]);
    let names = |states: &[usize]| write_list(states.iter().map(|&s| &machine.states[s]));
    let all: Vec<_> = (0..machine.states.len()).collect();
    let mut lines = vec![format!("inputs: {}", write_list(&machine.inputs))];
    if machine.kind == Kind::Moore {
        let output = |s: usize| quote(machine.output_name(machine.state_outputs[s]));
        lines.extend(all.iter().map(|&s| format!("state {} / {}", state(s), output(s))));
    } else {
        lines.push(format!("states: {}", names(&all)));
    }
    lines.push(format!("start: {}", state(machine.start)));
    if machine.kind == Kind::Acceptor {
        let accepting: Vec<_> = all.iter().copied().filter(|&s| machine.accepts_in(s)).collect();
        lines.push(format!("accept: {}", names(&accepting)));
    }
    if !machine.finals.is_empty() {
        lines.push(format!("final: {}", names(&machine.finals)));
    }
    lines.push(String::new());
    for transition in &machine.transitions {
        let (from, to) = (state(transition.from), state(transition.to));
        let mut line = format!("{from} -> {to} : {}", quote(&machine.inputs[transition.input]));
        let output = machine.output_name(transition.output);
        if machine.kind == Kind::Mealy && output != SILENT {
            line += &format!(" / {}", quote(output));
        }
        lines.push(line);
    }
    lines.join("\n") + "\n"
}
