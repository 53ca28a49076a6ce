//! The `scenario` cell: a use case or sequence diagram, drawn and turned into tests of a machine.

use crate::sheet::{self, Layout, Sheet};
use crate::source;
use crate::widgets::{self, marked_later, meter, note, sentence, share};
use edgebook_charts::{Edge, Graph, Node, Sequence, SequenceRow, Shape};
use edgebook_machines::scenario::{BEGIN, END, Event, Flow, Played, Row};
use edgebook_machines::suite::Test;
use edgebook_machines::{Machine, MachineError};
use edgebook_meaning::counted;
use edgebook_panel::{
    Block, Button, CellError, CellKind, Command, Context, Effect, Figure, Hint, Mode, Panel, Rows,
    Tone, Work,
};
use serde::Deserialize;

const TEXT: &str = "scenario";
const GENERATE: &str = "generate";

pub const KIND: CellKind = CellKind {
    name: "scenario",
    summary: "A use case or sequence diagram, turned into tests of a state machine",
    template: r#"machine = """
Locked -> Open : coin / unlock
Locked -> Locked : push / alarm
Open -> Locked : push / lock
"""
scenario = """
1. The traveller pays: coin / unlock
2. The traveller goes through: push / lock
1a. The traveller pushes first: push / alarm
resume 1
""""#,
    run,
    command: Some(command),
    solve: Some(|context| {
        let machine = source::current(context)??.machine;
        let tests = covering(context, &context.settings()?, &machine)?;
        Ok(Work::of(sheet::FIELD, sheet::spelt(&machine, &tests, 2)))
    }),
    secrets: &[],
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    machine: Option<String>,
    file: Option<String>,
    scenario: String,
    editable: bool,
    starter: Rows,
    max_tests: Option<usize>,
    oracle: bool,
}

impl Settings {
    fn text<'a>(&'a self, work: &'a Work) -> &'a str {
        work.text(TEXT).filter(|_| self.editable).unwrap_or(&self.scenario)
    }

    fn layout(&self) -> Layout<'_> {
        Layout { starter: &self.starter, max_tests: self.max_tests, ..Layout::default() }
    }
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let text = settings.text(context.work());
    source::with_model(context, |model| {
        let machine = &model.machine;
        let editor = |errors: &[MachineError]| {
            widgets::editor(TEXT, "Use case or sequence diagram", text, errors)
        };
        let (flow, played) = match Flow::parse(text)
            .and_then(|flow| flow.play(machine).map(|played| (flow, played)))
        {
            Ok(both) => both,
            Err(error) if settings.editable => {
                return Ok(Panel::new(vec![Block::Columns(vec![vec![editor(&[error])]])]));
            }
            Err(error) => {
                return source::unusable(
                    context,
                    MachineError::new(format!("in `scenario`, {error}")),
                );
            }
        };
        let mut layout = settings.layout();
        let counted_links =
            (0..flow.links.len()).filter(|&link| !flow.links[link].label.is_empty());
        let counted_links: Vec<_> = counted_links.collect();
        layout.max_tests = layout
            .max_tests
            .or((context.mode != Mode::Practice).then_some(counted_links.len() + 2));
        let mut sheet = Sheet::read(context, machine, &layout);
        let mut tones = vec![Tone::Plain; flow.links.len()];
        let (results, score) = match context.mode {
            Mode::Exam => (vec![marked_later()], None),
            _ => {
                take_links(&flow, machine, &mut sheet, &mut tones);
                let (results, score) =
                    results(context, machine, &flow, &played, &counted_links, &tones, &sheet);
                (results, Some(score))
            }
        };
        let mut left = Vec::from_iter(settings.editable.then(|| editor(&played.disagreements)));
        if !settings.editable && context.mode != Mode::Exam {
            left.extend(
                played.disagreements.iter().map(|error| note(Tone::Warning, sentence(error))),
            );
        }
        let can_generate = settings.oracle && context.mode == Mode::Practice;
        let button =
            can_generate.then(|| Block::Button(Button::command("Generate the tests", GENERATE)));
        left.extend(sheet.blocks(machine, settings.oracle, Vec::from_iter(button)));
        left.extend(results);
        let blocks = vec![Block::Columns(vec![left, vec![Block::Figure(figure(&flow, &tones))]])];
        // A learner who can rewrite the scenario can make it as easy as they like.
        Ok(Panel { blocks, score: score.filter(|_| !settings.editable) })
    })
}

/// Gives each link that a test takes its tone, and each right row its note.
fn take_links(flow: &Flow, machine: &Machine, sheet: &mut Sheet, tones: &mut [Tone]) {
    let selected = sheet.selected().and_then(|test| flow.links_taken(machine, test));
    for (row, test) in sheet.right.clone() {
        let Some(links) = flow.links_taken(machine, &test) else {
            let text = "Not a whole story. The outputs are right, but a test has to follow the \
                        diagram from its beginning to its end.";
            sheet.annotate(row, Tone::Warning, text.to_owned());
            continue;
        };
        let mut is_new = |&link: &usize| {
            std::mem::replace(&mut tones[link], Tone::Good) == Tone::Plain
                && !flow.links[link].label.is_empty()
        };
        match links.iter().filter(|link| is_new(link)).count() {
            0 => sheet.annotate(row, Tone::Muted, "Right, but adds nothing.".to_owned()),
            new => {
                sheet.annotate(row, Tone::Good, format!("Takes {}.", counted(new, "more steps")))
            }
        }
    }
    selected.into_iter().flatten().for_each(|link| tones[link] = Tone::Accent);
}

fn results(
    context: &Context,
    machine: &Machine,
    flow: &Flow,
    played: &Played,
    links: &[usize],
    tones: &[Tone],
    sheet: &Sheet,
) -> (Vec<Block>, edgebook_panel::Score) {
    let feasible: Vec<_> =
        links.iter().filter_map(|&link| Some((link, played.witnesses[link].as_ref()?))).collect();
    let missed: Vec<_> = feasible.iter().filter(|(link, _)| tones[*link] == Tone::Plain).collect();
    let (covered, all) = (feasible.len() - missed.len(), feasible.len());
    let left_out = Some(links.len() - all).filter(|&count| count > 0);
    let left_out =
        left_out.map(|count| format!("{count} that the machine doesn't allow, not counted"));
    let steps = meter("Steps of the flow", covered, all, left_out.unwrap_or_default());
    // With no step to cover, a full meter would look like success.
    let mut blocks = if all > 0 { vec![Block::Meters(vec![steps])] } else { Vec::new() };
    let hint = |(link, witness): &&(usize, &Test)| {
        let [inputs, outputs, _] = witness.spell(machine);
        let how = "Go from the beginning to this step, and on to the end.".to_owned();
        let steps = vec![how, format!("Try {inputs}."), format!("Expect {outputs}.")];
        Hint { label: flow.links[*link].label.clone(), steps, ..Hint::default() }
    };
    if context.mode == Mode::Practice && !missed.is_empty() {
        blocks.push(Block::Hints(missed.iter().take(4).map(hint).collect()));
    }
    let missed = missed.iter().map(|(link, _)| flow.links[*link].label.clone()).collect();
    (
        blocks,
        sheet.score(share(covered, all), format!("{covered} of {all} steps of the flow"), missed),
    )
}

fn figure(flow: &Flow, tones: &[Tone]) -> Figure {
    let keys = [(Tone::Good, "taken"), (Tone::Accent, "the selected test")];
    let legend = keys
        .iter()
        .filter(|key| tones.contains(&key.0))
        .map(|key| (key.0, key.1.to_owned()))
        .collect();
    let title = if flow.title.is_empty() { "Scenario" } else { &flow.title }.to_owned();
    let Some(diagram) = &flow.diagram else {
        // Each step is a box, and an edge joins it to each step that can follow.
        let mut nodes =
            vec![Node::new("Begin", Shape::Round), Node::new("End", Shape::DoubleRound)];
        let mut edges = Vec::new();
        for (index, link) in flow.links.iter().enumerate() {
            let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
            for event in &link.events {
                match event {
                    Event::Input(name) => inputs.push(name.as_str()),
                    Event::Output(name) => outputs.push(name.as_str()),
                }
            }
            let exchange = format!("{} / {}", inputs.concat(), outputs.join("+"));
            let label = format!("{}\n{}", link.label, exchange.trim_end_matches([' ', '/']));
            nodes.push(Node { tone: tones[index], ..Node::new(label.trim_end(), Shape::Box) });
            let following = flow.links.iter().enumerate().filter(|(_, next)| next.from == link.to);
            edges.extend((link.from == BEGIN).then(|| Edge::new(BEGIN, index + 2, "")));
            edges.extend(following.map(|(next, _)| Edge::new(index + 2, next + 2, "")));
            edges.extend((link.to == END).then(|| Edge::new(index + 2, END, "")));
        }
        return Graph { title, nodes, edges, start: Some(BEGIN), legend, ..Graph::default() }
            .figure();
    };
    let row = |row: &Row| match row {
        Row::Message { from, to, text, link } => {
            (SequenceRow::Message(*from, *to), tones[*link], text.clone())
        }
        Row::Open { keyword, condition, link } => {
            (SequenceRow::Open, tones[*link], format!("{keyword} {condition}"))
        }
        Row::Else { condition, link } => {
            (SequenceRow::Divide, tones[*link], format!("else {condition}"))
        }
        Row::Close => (SequenceRow::Close, Tone::Plain, String::new()),
    };
    let rows = diagram.rows.iter().map(row).collect();
    Sequence { title, participants: diagram.participants.clone(), rows, legend }.figure()
}

/// Scenarios that between them take every link that the machine allows, longest first.
fn covering(
    context: &Context,
    settings: &Settings,
    machine: &Machine,
) -> Result<Vec<Test>, CellError> {
    let flow = Flow::parse(settings.text(context.work()))?;
    let mut tests: Vec<_> = flow.play(machine)?.witnesses.into_iter().flatten().collect();
    tests.sort_by_key(|test| std::cmp::Reverse(test.inputs.len()));
    let mut is_taken = vec![false; flow.links.len()];
    tests.retain(|test| {
        let links = flow.links_taken(machine, test).unwrap_or_default();
        links.into_iter().filter(|&link| !std::mem::replace(&mut is_taken[link], true)).count() > 0
    });
    Ok(tests)
}

fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let settings: Settings = context.settings()?;
    let (machine, layout) = (source::current(context)??.machine, settings.layout());
    if command.name == GENERATE && settings.oracle && context.mode == Mode::Practice {
        return sheet::append(
            context,
            &layout,
            sheet::spelt(&machine, &covering(context, &settings, &machine)?, 2),
        );
    }
    sheet::command(context, &machine, &layout, settings.oracle, command)
}
