//! State diagrams, of machines and of statecharts.

use crate::widgets::table;
use edgebook_charts::{Click, Direction, Edge, Graph, Node, Shape};
use edgebook_machines::formats::Model;
use edgebook_machines::statechart::{Action, Chart, Entering};
use edgebook_machines::suite::Test;
use edgebook_machines::{Kind, Machine, SILENT};
use edgebook_panel::{Block, Button, Figure, Input, TableRow, Tone, Work};

/// The state whose neighbourhood is shown, by name.
const FOCUS: &str = "_state";
const LEVEL: &str = "_level";
const LEVELS: [&str; 2] = ["Statechart", "Flattened"];
/// With more transitions than this, labels don't fit, so one state at a time gets a close-up.
const CROWDED: usize = 90;
/// With more than this, only close-ups are drawn.
const MOST_DRAWN: usize = 3_000;

/// The tone of each state and each transition.
#[derive(Clone)]
pub struct Marks {
    pub states: Vec<Tone>,
    pub transitions: Vec<Tone>,
    pub legend: Vec<(Tone, String)>,
}

impl Marks {
    pub fn plain(machine: &Machine) -> Self {
        Self {
            states: vec![Tone::Plain; machine.states.len()],
            transitions: vec![Tone::Plain; machine.transitions.len()],
            legend: Vec::new(),
        }
    }

    pub fn key(&mut self, tone: Tone, meaning: &str) {
        self.legend.push((tone, meaning.to_owned()));
    }

    /// Marks the transitions that a test takes from one of its steps on, and where it ends.
    pub fn trace(&mut self, machine: &Machine, test: &Test, first: usize, tone: Tone) {
        let cells = machine.cells();
        for step in first..test.inputs.len() {
            for &index in
                &cells[test.before(machine, step) * machine.inputs.len() + test.inputs[step]]
            {
                if machine.transitions[index].to == test.states[step] {
                    self.transitions[index] = tone;
                }
            }
        }
        self.states[test.before(machine, test.inputs.len())] = tone;
    }
}

/// The model's diagrams. A statechart can be seen as written or flattened.
pub fn blocks(model: &Model, marks: &Marks, work: &Work) -> Vec<Block> {
    let Some((chart, places)) = &model.chart else { return flat(&model.machine, marks, work) };
    let is_active = |state: usize| {
        let mut inside = places.iter().zip(&marks.states);
        inside.any(|(&place, &tone)| tone == Tone::Accent && chart.lineage(place).contains(&state))
    };
    vec![Block::tabs(work, LEVEL, &LEVELS, |level| match level {
        "Flattened" => flat(&model.machine, marks, work),
        _ => {
            let outers = (0..chart.states.len()).filter(|&s| chart.states[s].initial.is_some());
            let levels = [None].into_iter().chain(outers.map(Some));
            levels.map(|outer| Block::Figure(level_of(chart, outer, &is_active))).collect()
        }
    })]
}

pub fn figure(machine: &Machine, title: &str) -> Figure {
    graph(machine, &Marks::plain(machine), title).figure()
}

fn flat(machine: &Machine, marks: &Marks, work: &Work) -> Vec<Block> {
    let mut whole = graph(machine, marks, "State diagram");
    if machine.transitions.len() <= CROWDED {
        return vec![Block::Figure(whole.figure())];
    }
    let chosen = work.text(FOCUS).and_then(|name| machine.state_named(name));
    let marked = marks.states.iter().position(|&tone| tone == Tone::Accent);
    let focus = chosen.or(marked).unwrap_or(machine.start);
    for (node, name) in whole.nodes.iter_mut().zip(&machine.states) {
        node.click = Some(Click::new(FOCUS, name));
    }
    whole.title = "State diagram: choose a state to read its transitions".to_owned();
    whole.nodes[focus].tone = Tone::Accent;
    whole.edges.retain(|edge| edge.from != edge.to);
    for edge in &mut whole.edges {
        let (from, to) = (&machine.states[edge.from], &machine.states[edge.to]);
        edge.tip = format!("{from} → {to}: {}", std::mem::take(&mut edge.label));
        edge.tone = if edge.from == focus { Tone::Accent } else { edge.tone };
    }
    let states = Input::Select(machine.states.clone());
    let mut tools = vec![Block::control(FOCUS, "Close-up of", &machine.states[focus], states)];
    if chosen.is_some() && marked.is_some() && chosen != marked {
        let name = marked.map_or("", |state| &machine.states[state]);
        tools.push(Block::Button(Button::set(format!("Go to {name}"), Work::of(FOCUS, name))));
    }
    let overview =
        (whole.edges.len() <= MOST_DRAWN).then(|| Figure { zoom: true, ..whole.figure() });
    let close = [Block::Toolbar(tools), close_up(machine, marks, focus)];
    overview.map(Block::Figure).into_iter().chain(close).collect()
}

/// Every transition that leaves one state. Choosing a row moves on to its target.
fn close_up(machine: &Machine, marks: &Marks, focus: usize) -> Block {
    let leaving =
        machine.transitions.iter().zip(&marks.transitions).filter(|(t, _)| t.from == focus);
    let rows = leaving.map(|(transition, &tone)| {
        let (next, output) =
            (&machine.states[transition.to], machine.output_name(transition.output));
        let mut row = TableRow::plain([&machine.inputs[transition.input], output, next]);
        row.cells[0].0 = tone;
        TableRow {
            action: Some(edgebook_panel::Action::Set(Work::of(FOCUS, next.as_str()))),
            ..row
        }
    });
    table(
        &format!("The transitions from {}", machine.states[focus]),
        ["Input", "Output", "Next"],
        rows,
    )
}

fn graph(machine: &Machine, marks: &Marks, title: &str) -> Graph {
    let node = |(state, name): (usize, &String)| {
        let is_end = machine.accepts_in(state)
            || (machine.kind != Kind::Acceptor && machine.finals.contains(&state));
        let mut label = match name.strip_suffix(')').and_then(|name| name.split_once('(')) {
            Some((place, details)) => format!("{place}\n{}", details.replace(',', "\n")),
            None => name.clone(),
        };
        if machine.kind == Kind::Moore {
            label += &format!("\n/ {}", machine.output_name(machine.state_outputs[state]));
        }
        let shape = if is_end { Shape::DoubleRound } else { Shape::Round };
        Node { tone: marks.states[state], ..Node::new(label, shape) }
    };
    let edges = machine.transitions.iter().zip(&marks.transitions).map(|(transition, &tone)| {
        let (input, output) =
            (&machine.inputs[transition.input], machine.output_name(transition.output));
        let is_silent = machine.kind != Kind::Mealy || machine.tester_chooses || output == SILENT;
        let label = if is_silent { input.clone() } else { format!("{input} / {output}") };
        Edge { tone, ..Edge::new(transition.from, transition.to, label) }
    });
    let nodes = machine.states.iter().enumerate().map(node).collect();
    laid_out(title.to_owned(), nodes, edges.collect(), Some(machine.start), marks.legend.clone())
}

/// Left to right while the labels are short and the graph is shallow, and otherwise downwards.
fn laid_out(
    title: String,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    start: Option<usize>,
    legend: Vec<(Tone, String)>,
) -> Graph {
    const WIDEST_IN_LETTERS: usize = 60;
    let ends = edges.iter().map(|edge| (edge.from, edge.to)).collect();
    let paths = edgebook_machines::Graph::new(nodes.len(), ends).paths_from(&Vec::from_iter(start));
    let depth = paths.distance.iter().flatten().max().map_or(1, |deepest| deepest + 1);
    let longest = |labels: &mut dyn Iterator<Item = &String>| {
        labels.flat_map(|label| label.lines()).map(|line| line.chars().count()).max().unwrap_or(0)
    };
    let layer = longest(&mut nodes.iter().map(|n| &n.label))
        + longest(&mut edges.iter().map(|e| &e.label))
        + 6;
    let direction =
        if depth * layer <= WIDEST_IN_LETTERS { Direction::LeftRight } else { Direction::TopDown };
    Graph { title, direction, nodes, edges, start, legend }
}

/// The states directly inside `outer`, or at the top. A transition is drawn at the innermost level
/// that holds both its ends.
fn level_of(chart: &Chart, outer: Option<usize>, is_active: &dyn Fn(usize) -> bool) -> Figure {
    let members: Vec<_> =
        (0..chart.states.len()).filter(|&s| chart.states[s].parent == outer).collect();
    let holder = |state: usize| {
        let lineage = chart.lineage(state);
        members.iter().position(|member| lineage.contains(member))
    };
    let node = |&index: &usize| {
        let state = &chart.states[index];
        let mut lines = vec![state.name.clone()];
        lines.extend(state.initial.map(|_| "(states inside)".to_owned()));
        lines.extend(state.output.as_ref().map(|output| format!("/ {output}")));
        for (word, actions) in [("entry", &state.entry), ("exit", &state.exit)] {
            let spell = |action: &Action| match action {
                Action::Emit(output) => output.clone(),
                Action::Assign(variable, _) => format!("set {}", chart.variables[*variable].name),
            };
            let actions: Vec<_> = actions.iter().map(spell).collect();
            lines.extend((!actions.is_empty()).then(|| format!("{word} / {}", actions.join(", "))));
        }
        let internal =
            chart.arrows.iter().filter(|a| a.from == index && a.entering == Entering::Internal);
        lines.extend(internal.map(|arrow| arrow.label.clone()));
        let tone = if is_active(index) { Tone::Accent } else { Tone::Plain };
        let shape = if state.is_final { Shape::DoubleRound } else { Shape::Box };
        Node { tone, ..Node::new(lines.join("\n"), shape) }
    };
    let edges = chart.arrows.iter().filter_map(|arrow| {
        let (from, to) = (holder(arrow.from)?, holder(arrow.to)?);
        let is_deeper = [arrow.from != members[from], arrow.to != members[to]];
        let mut label = arrow.label.clone();
        for (word, state, is_deeper) in
            [("from", arrow.from, is_deeper[0]), ("to", arrow.to, is_deeper[1])]
        {
            label += &if is_deeper {
                format!(" ({word} {})", chart.states[state].name)
            } else {
                String::new()
            };
        }
        label += match arrow.entering {
            Entering::Internal => return None,
            Entering::Afresh => "",
            Entering::History => " (history)",
            Entering::DeepHistory => " (deep history)",
        };
        (from != to || is_deeper != [true; 2]).then(|| Edge::new(from, to, label))
    });
    let title =
        outer.map_or("Statechart".to_owned(), |s| format!("Inside {}", chart.states[s].name));
    let start =
        outer.map_or(Some(chart.start), |state| chart.states[state].initial).and_then(holder);
    laid_out(title, members.iter().map(node).collect(), edges.collect(), start, Vec::new()).figure()
}
