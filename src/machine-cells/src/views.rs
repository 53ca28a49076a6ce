//! The ways of examining a machine: stepping, its table, its defects, its partitions, and more.

use crate::diagram::{self, Marks};
use crate::widgets::{self, facts, note, sentence, table};
use edgebook_machines::analysis::{Analysis, Defect, Finding};
use edgebook_machines::compare::{Difference, Relation, compare};
use edgebook_machines::formats::{self, state_table};
use edgebook_machines::partition::{Refinement, minimise, v_equivalence};
use edgebook_machines::suite::Test;
use edgebook_machines::symbols;
use edgebook_machines::{Kind, Machine, REFUSED, Result, Table, Word, regex};
use edgebook_meaning::counted;
use edgebook_panel::{Block, Button, Input, TableRow, Tone, Work};
use serde::Deserialize;

pub const SEQUENCE: &str = "_sequence";
const MOST_BUTTONS: usize = 24;
const MOST_FINDINGS: usize = 30;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum View {
    Step,
    Table,
    Defects,
    Partitions,
    Minimal,
    Compare,
    Expression,
}

impl View {
    pub fn all_for(machine: &Machine) -> Vec<Self> {
        let usual = [
            Self::Step,
            Self::Table,
            Self::Defects,
            Self::Partitions,
            Self::Minimal,
            Self::Compare,
        ];
        usual
            .into_iter()
            .chain((machine.kind == Kind::Acceptor).then_some(Self::Expression))
            .collect()
    }

    fn label(self) -> &'static str {
        match self {
            Self::Step => "Step through",
            Self::Table => "Table",
            Self::Defects => "Defects",
            Self::Partitions => "Partitions",
            Self::Minimal => "Minimal",
            Self::Compare => "Compare",
            Self::Expression => "Expression",
        }
    }
}

/// The open view, which may also mark the diagram.
pub fn tabs(views: &[View], machine: &Machine, work: &Work, marks: &mut Marks) -> Option<Block> {
    let labels: Vec<_> = views.iter().map(|view| view.label()).collect();
    let first = *views.first()?;
    Some(Block::tabs(work, "_view", &labels, |label| {
        let view = views.iter().copied().find(|view| view.label() == label).unwrap_or(first);
        let blocks = match view {
            View::Step => step(machine, work, marks),
            View::Table => Ok(vec![states_table(machine)]),
            View::Defects => defects(machine, marks),
            View::Partitions => partitions(machine, work),
            View::Minimal => minimal(machine),
            View::Compare => Ok(comparison(machine, work)),
            View::Expression => expression(machine),
        };
        blocks.unwrap_or_else(|error| vec![note(Tone::Warning, sentence(&error))])
    }))
}

fn step(machine: &Machine, work: &Work, marks: &mut Marks) -> Result<Vec<Block>> {
    let typed =
        symbols::read_indices(work.text(SEQUENCE).unwrap_or_default(), &machine.inputs, "input");
    let word = typed.clone().unwrap_or_default();
    let cells = machine.cells();
    let options = |state: usize, input: usize| &cells[state * machine.inputs.len() + input];
    let (mut test, mut doubt) = (Test::default(), None);
    for &input in &word {
        let here = test.before(machine, test.inputs.len());
        doubt = doubt.or((options(here, input).len() > 1).then_some((here, input)));
        match options(here, input).first().map(|&index| machine.transitions[index]) {
            Some(transition) => test.push(input, transition.output, transition.to),
            None => test.push(input, edgebook_machines::REFUSAL, here),
        }
    }
    marks.trace(machine, &test, word.len().saturating_sub(1), Tone::Accent);
    let here = test.before(machine, word.len());
    let go = |label: &str, word: &[usize]| {
        let text = if word.is_empty() { String::new() } else { machine.spell(word) };
        Block::Button(Button::set(label, Work::of(SEQUENCE, text)))
    };
    let is_offered = |&input: &usize| {
        machine.inputs.len() <= MOST_BUTTONS / 2 || !options(here, input).is_empty()
    };
    let offered = (0..machine.inputs.len()).filter(is_offered).take(MOST_BUTTONS);
    let mut blocks = vec![
        Block::Toolbar(
            offered.map(|i| go(&machine.inputs[i], &[&word[..], &[i]].concat())).collect(),
        ),
        Block::Toolbar(vec![
            widgets::line(SEQUENCE, "Inputs so far", "", typed.as_ref().err()),
            go("Step back", &word[..word.len().saturating_sub(1)]),
            go("Start again", &[]),
        ]),
    ];
    let latest = test.outputs.last().or(machine.state_outputs.get(here));
    let output = latest.map_or("none yet", |&output| machine.output_name(output));
    blocks.push(facts([("State", machine.states[here].clone()), ("Output", output.to_owned())]));
    if let Some((state, input)) = doubt {
        let (state, input) = (&machine.states[state], &machine.inputs[input]);
        let text = format!("{state} has several transitions on {input}. This follows the first.");
        blocks.push(note(Tone::Warning, text));
    }
    blocks.extend((!word.is_empty()).then(|| steps_table(machine, &test, "Steps")));
    Ok(blocks)
}

pub fn steps_table(machine: &Machine, test: &Test, caption: &str) -> Block {
    let rows = test.inputs.iter().enumerate().map(|(step, &input)| {
        let (from, to) =
            (&machine.states[test.before(machine, step)], &machine.states[test.states[step]]);
        TableRow::plain([from, &machine.inputs[input], machine.output_name(test.outputs[step]), to])
    });
    table(caption, ["State", "Input", "Output", "Next"], rows)
}

pub fn states_table(machine: &Machine) -> Block {
    let caption = match machine.kind {
        Kind::Mealy => "Next state / output",
        _ => "Next state",
    };
    let caption = format!("{caption}, starting in {}", machine.states[machine.start]);
    let rows = state_table::write(machine).into_iter().map(TableRow::plain);
    table(&caption, state_table::header(machine.kind, &machine.inputs), rows)
}

fn defects(machine: &Machine, marks: &mut Marks) -> Result<Vec<Block>> {
    let analysis = Analysis::of(machine)?;
    let answer = |holds: bool| if holds { "yes" } else { "no" }.to_owned();
    let mut blocks = vec![facts([
        ("States", machine.states.len().to_string()),
        ("Transitions", machine.transitions.len().to_string()),
        ("Completely specified", answer(analysis.is_complete())),
        ("Deterministic", answer(analysis.is_deterministic())),
        ("Strongly connected", answer(analysis.is_strongly_connected())),
        ("Minimal", answer(analysis.is_minimal())),
    ])];
    blocks.push(findings(&analysis.findings(machine), marks));
    if !analysis.no_return.is_empty() {
        let names: Vec<_> =
            analysis.no_return.iter().map(|&state| &machine.states[state]).collect();
        blocks.push(note(
            Tone::Muted,
            format!("Nothing leads back to the start from {}.", symbols::list(&names)),
        ));
    }
    Ok(blocks)
}

/// Lists defects, and marks their states.
pub fn findings(findings: &[Finding], marks: &mut Marks) -> Block {
    if findings.is_empty() {
        return note(Tone::Good, "The graph has none of the defects looked for.");
    }
    marks.key(Tone::Bad, "has a defect");
    for &state in findings.iter().flat_map(|finding| &finding.states) {
        marks.states[state] = Tone::Bad;
    }
    let of_kind = |defect: Defect| {
        let mut found = findings.iter().filter(move |finding| finding.defect == defect);
        let mut texts: Vec<_> =
            found.by_ref().take(MOST_FINDINGS).map(|f| f.text.clone()).collect();
        texts.extend(
            Some(found.count()).filter(|&more| more > 0).map(|more| format!("And {more} more.")),
        );
        let row = move |text| vec![(Tone::Bad, defect.label().to_owned()), (Tone::Plain, text)];
        texts.into_iter().map(move |text| TableRow { cells: row(text), ..TableRow::default() })
    };
    table("Defects", ["Kind", "Where"], Defect::ALL.into_iter().flat_map(of_kind))
}

fn partitions(machine: &Machine, work: &Work) -> Result<Vec<Block>> {
    let lookup = Table::of(machine, "k-equivalence")?;
    let refinement = Refinement::new(&lookup, &machine.state_outputs);
    let rounds = (0..refinement.rounds.len())
        .map(|k| TableRow::plain([k.to_string(), spell_blocks(machine, &refinement.blocks(k))]));
    let mut blocks = vec![table("States that no k inputs tell apart", ["k", "Blocks"], rounds)];

    let chosen = |field, default: usize| {
        let state = work.text(field).and_then(|name| machine.state_named(name));
        state.unwrap_or(default.min(lookup.states - 1))
    };
    let pair =
        [("_first", "One state", 0), ("_second", "Another", 1)].map(|(field, label, default)| {
            let (state, options) = (chosen(field, default), Input::Select(machine.states.clone()));
            (state, Block::control(field, label, &machine.states[state], options))
        });
    let [(first, one), (second, other)] = pair;
    blocks.push(Block::Toolbar(vec![one, other]));
    blocks.push(Block::Text(match refinement.separate(&lookup, first, second) {
        None => "No sequence tells them apart: they are equivalent.".to_owned(),
        Some(word) if word.is_empty() => "Their own outputs differ, before any input.".to_owned(),
        Some(word) => format!(
            "A shortest sequence that tells them apart is {}: {}.",
            machine.spell(&word),
            answers(machine, &lookup, [first, second], &word)
        ),
    }));

    let strings = read_words(machine, work.text("_strings").unwrap_or_default());
    blocks.push(widgets::line(
        "_strings",
        "A set V, with | between its sequences",
        "",
        strings.as_ref().err(),
    ));
    if let Some(words) = strings.ok().filter(|words| !words.is_empty()) {
        let found = spell_blocks(machine, &v_equivalence(&lookup, &machine.state_outputs, &words));
        blocks.push(Block::Text(format!("The V-equivalent states are {found}.")));
    }
    Ok(blocks)
}

/// Sequences parted by `|`.
pub fn read_words(machine: &Machine, text: &str) -> Result<Vec<Word>> {
    let parts = text.split('|').filter(|part| !part.trim().is_empty());
    parts.map(|part| symbols::read_indices(part, &machine.inputs, "input")).collect()
}

/// Such as "q1 gives 1 1, and q2 gives 1 0".
pub fn answers(machine: &Machine, lookup: &Table, states: [usize; 2], word: &[usize]) -> String {
    let answer = |state: usize| {
        format!(
            "{} gives {}",
            machine.states[state],
            machine.spell_outputs(&lookup.outputs(state, word))
        )
    };
    states.map(answer).join(", and ")
}

pub fn spell_blocks(machine: &Machine, blocks: &[Vec<usize>]) -> String {
    blocks.iter().map(|block| machine.spell_states(block)).collect::<Vec<_>>().join(" ")
}

fn minimal(machine: &Machine) -> Result<Vec<Block>> {
    let minimal = minimise(machine)?;
    if minimal.states.len() == machine.states.len() {
        return Ok(vec![note(Tone::Good, "The machine is minimal already.")]);
    }
    let title = format!("The same behaviour with {}", counted(minimal.states.len(), "states"));
    Ok(vec![Block::Figure(diagram::figure(&minimal, &title)), states_table(&minimal)])
}

fn comparison(machine: &Machine, work: &Work) -> Vec<Block> {
    let text = work.text("other").unwrap_or_default();
    let other = (!text.trim().is_empty()).then(|| formats::read(text));
    let verdict = other.map(|other| compare(machine, &other?.machine, Relation::Equivalent));
    let errors = Vec::from_iter(verdict.clone().and_then(Result::err));
    let mut blocks = vec![widgets::editor("other", "Another machine", text, &errors)];
    blocks.extend(verdict.and_then(Result::ok).map(|difference| match difference {
        None => note(Tone::Good, "The two machines are equivalent."),
        Some(difference) => note(Tone::Warning, contrast(&difference, "this machine", "the other")),
    }));
    blocks
}

/// Such as "At the end of “a b”, this machine answers “1”, but the other answers “0”."
pub fn contrast(difference: &Difference, first: &str, second: &str) -> String {
    let when = match &difference.inputs[..] {
        [] => "Before any input".to_owned(),
        inputs => format!("At the end of “{}”", symbols::write(inputs.iter().map(String::as_str))),
    };
    let [one, other] =
        [&difference.first, &difference.second].map(|answer| match answer.as_str() {
            REFUSED => "has no transition to take".to_owned(),
            answer => format!("answers “{answer}”"),
        });
    format!("{when}, {first} {one}, but {second} {other}.")
}

fn expression(machine: &Machine) -> Result<Vec<Block>> {
    let elimination = regex::from_acceptor(machine)?;
    let rows = elimination.steps.iter().flat_map(|(state, edges)| {
        edges.iter().map(move |[from, to, label]| TableRow::plain([state, from, to, label]))
    });
    Ok(vec![
        Block::Text(format!("The acceptor's language is {}", elimination.regex.spell())),
        table("Removing one state at a time", ["Remove", "From", "To", "New label"], rows),
    ])
}
