//! Use cases and sequence diagrams as transaction flows, and their tests on a machine.

mod sequence;
mod use_case;

pub use sequence::{Diagram, Row};

use crate::error::refuse;
use crate::statechart::JOIN;
use crate::suite::Test;
use crate::{Graph, Machine, MachineError, OrderedSet, Result, SILENT, Table, symbols};

pub const MAX_LINES: usize = 200;
/// The most combinations of a place in the flow and a state of the machine that are explored.
const MAX_SITUATIONS: usize = 200_000;

/// A graph whose paths from [`BEGIN`] to [`END`] are the scenarios.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flow {
    pub title: String,
    /// The highest number that a node has.
    last_node: usize,
    pub links: Vec<Link>,
    /// The picture, if it was written as a sequence diagram.
    pub diagram: Option<Diagram>,
}

pub const BEGIN: usize = 0;
pub const END: usize = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// Empty for a link that only joins others, which isn't counted in coverage.
    pub label: String,
    pub events: Vec<Event>,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Input(String),
    Output(String),
}

/// What a machine makes of a flow.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    /// For each link, a shortest whole scenario that takes it and that the machine agrees with.
    pub witnesses: Vec<Option<Test>>,
    /// For links that no such scenario takes, what the machine does there instead.
    pub disagreements: Vec<MachineError>,
}

/// A node, where the other party is, and the outputs that the last input still owes.
type Situation<'a> = (usize, usize, Vec<&'a str>);

/// Gives the next position and the output for an input, or nothing if it can't be applied.
type Responder<'a> = &'a dyn Fn(usize, usize) -> Option<(usize, usize)>;

/// Every way of playing the flow against a responder.
struct Exploration {
    graph: Graph,
    /// Each edge's link, and the inputs that it applies.
    moves: Vec<(usize, Vec<usize>)>,
    /// The situations in which a scenario is over.
    ends: Vec<usize>,
    /// For each link, the first reason met for not being able to take it.
    obstacles: Vec<Option<String>>,
}

impl Flow {
    /// Numbered steps are a use case, and anything else a sequence diagram.
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines: Vec<_> = symbols::lines(text).take(MAX_LINES + 1).collect();
        if lines.len() > MAX_LINES {
            refuse!("a scenario can have at most {MAX_LINES} lines");
        }
        let mut flow = Self { last_node: END, ..Self::default() };
        if let Some(title) = lines.first().and_then(|(_, line)| line.strip_prefix("title:")) {
            flow.title = title.trim().to_owned();
            lines.remove(0);
        }
        match lines.first() {
            None => refuse!("write numbered steps, or messages such as `User -> Lift : call`"),
            Some((_, line)) if line.starts_with("1.") => use_case::parse(&mut flow, &lines)?,
            Some(_) => sequence::parse(&mut flow, &lines)?,
        }
        Ok(flow)
    }

    pub fn play(&self, machine: &Machine) -> Result<Played> {
        let table = Table::of(machine, "playing a scenario")?;
        for link in &self.links {
            for event in &link.events {
                if let Event::Input(name) = event {
                    symbols::index_of(name, &machine.inputs, "input")
                        .map_err(|e| e.at(link.line))?;
                }
            }
        }
        let respond = |state, input| Some(table.step(state, input));
        let Exploration { graph, moves, ends, obstacles } =
            self.explore(machine, table.start, &respond)?;
        let (onward, back) = (graph.paths_from(&[0]), graph.reversed().paths_from(&ends));
        let mut shortest = vec![None; self.links.len()];
        for (edge, &(from, to)) in graph.edges.iter().enumerate() {
            let length = onward.distance[from].zip(back.distance[to]).map(|(a, b)| (a + b, edge));
            let best = &mut shortest[moves[edge].0];
            *best = best.iter().chain(&length).min().copied();
        }
        let witness = |best: Option<(usize, usize)>| {
            let (edge, (from, to)) = best.map(|(_, edge)| (edge, graph.edges[edge]))?;
            let path = [onward.to(from), vec![edge], back.back_from(to)].concat();
            let word: Vec<_> = path.iter().flat_map(|&edge| moves[edge].1.clone()).collect();
            (!word.is_empty()).then(|| Test::expecting(&table, &word))
        };
        let is_taken = |link: usize| moves.iter().any(|(taken, _)| *taken == link);
        let blocked = obstacles.into_iter().enumerate().filter(|(link, _)| !is_taken(*link));
        let disagreements = blocked
            .filter_map(|(link, why)| Some(MachineError::new(why?).at(self.links[link].line)))
            .collect();
        Ok(Played { witnesses: shortest.into_iter().map(witness).collect(), disagreements })
    }

    /// The links that a test takes, if it is one whole scenario.
    pub fn links_taken(&self, machine: &Machine, test: &Test) -> Option<Vec<usize>> {
        let respond = |step: usize, input| {
            (test.inputs.get(step) == Some(&input)).then(|| (step + 1, test.outputs[step]))
        };
        let Exploration { graph, moves, ends, .. } = self.explore(machine, 0, &respond).ok()?;
        let onward = graph.paths_from(&[0]);
        let length = |&end: &usize| onward.to(end).iter().map(|&e| moves[e].1.len()).sum::<usize>();
        let ends: Vec<_> =
            ends.into_iter().filter(|end| length(end) == test.inputs.len()).collect();
        let back = graph.reversed().paths_from(&ends);
        let on_way = graph.edges.iter().zip(&moves).filter(|(edge, _)| back.reaches(edge.1));
        (!ends.is_empty()).then(|| on_way.map(|(_, (link, _))| *link).collect())
    }

    fn explore<'a>(
        &self,
        machine: &'a Machine,
        start: usize,
        respond: Responder,
    ) -> Result<Exploration> {
        let mut situations = OrderedSet::<Situation<'a>>::from_iter([(BEGIN, start, Vec::new())]);
        let (mut edges, mut moves, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        let mut obstacles = vec![None; self.links.len()];
        for index in 0.. {
            let Some(here) = situations.get_index(index).cloned() else { break };
            if index > MAX_SITUATIONS {
                refuse!("the scenario and the machine are too large to play together");
            }
            ends.extend((here.0 == END).then_some(index));
            for (number, link) in self.links.iter().enumerate().filter(|(_, l)| l.from == here.0) {
                match link.follow(machine, here.clone(), respond) {
                    Ok((next, inputs)) => {
                        edges.push((index, situations.insert_full(next).0));
                        moves.push((number, inputs));
                    }
                    Err(why) => drop(obstacles[number].get_or_insert(why.message)),
                }
            }
        }
        Ok(Exploration { graph: Graph::new(situations.len(), edges), moves, ends, obstacles })
    }

    fn node(&mut self) -> usize {
        self.last_node += 1;
        self.last_node
    }
}

impl Link {
    fn follow<'a>(
        &self,
        machine: &'a Machine,
        (_, mut position, mut owed): Situation<'a>,
        respond: Responder,
    ) -> Result<(Situation<'a>, Vec<usize>)> {
        let mut inputs = Vec::new();
        let left_out = |owed: &[&str]| match owed {
            [] => Ok(()),
            _ => refuse!(
                "before this the machine answers `{}`, which the scenario leaves out",
                owed.join(JOIN)
            ),
        };
        for event in &self.events {
            match event {
                Event::Input(name) => {
                    left_out(&owed)?;
                    let input = symbols::index_of(name, &machine.inputs, "input")?;
                    let Some((next, output)) = respond(position, input) else {
                        refuse!("`{name}` isn't applied here");
                    };
                    (position, owed) = (next, parts(machine.output_name(output)).collect());
                    inputs.push(input);
                }
                Event::Output(name) => {
                    let expected: Vec<_> = parts(name).collect();
                    if !owed.starts_with(&expected) {
                        let actual = if owed.is_empty() {
                            "nothing".into()
                        } else {
                            format!("`{}`", owed.join(JOIN))
                        };
                        refuse!("the scenario expects `{name}`, but the machine answers {actual}");
                    }
                    owed.drain(..expected.len());
                }
            }
        }
        if self.to == END {
            left_out(&owed)?;
        }
        Ok(((self.to, position, owed), inputs))
    }
}

/// The outputs that one step joined.
fn parts(output: &str) -> impl Iterator<Item = &str> {
    output.split(JOIN).filter(|part| *part != SILENT)
}
