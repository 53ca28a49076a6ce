//! Sequence diagrams: messages between participants, with `alt`, `opt` and `loop`.

use super::{BEGIN, END, Event, Flow, Link};
use crate::error::refuse;
use crate::symbols::{split_arrow, split_once, unquote};
use crate::{MachineError, Result};

const MAX_PARTICIPANTS: usize = 8;
const MAX_NESTING: usize = 6;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    pub participants: Vec<String>,
    /// The participant that the machine models: the first to receive a message, unless a
    /// `system:` line names it.
    pub system: Option<usize>,
    pub rows: Vec<Row>,
}

/// One line of the diagram. `link` is its link in the flow.
#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    Message { from: usize, to: usize, text: String, link: usize },
    Open { keyword: String, condition: String, link: usize },
    Else { condition: String, link: usize },
    Close,
}

/// A fragment that is still open.
struct Fragment {
    keyword: String,
    condition: String,
    before: usize,
    after: usize,
    has_else: bool,
    line: usize,
}

struct Parser<'a> {
    flow: &'a mut Flow,
    diagram: Diagram,
    open: Vec<Fragment>,
    here: usize,
    line: usize,
}

pub fn parse(flow: &mut Flow, lines: &[(usize, String)]) -> Result<()> {
    let mut parser =
        Parser { flow, diagram: Diagram::default(), open: Vec::new(), here: BEGIN, line: 0 };
    for (number, line) in lines {
        parser.line = *number;
        parser.statement(line).map_err(|error| error.at(*number))?;
    }
    if let Some(Fragment { keyword, line, .. }) = parser.open.last() {
        return Err(MachineError::new(format!("`{keyword}` has no `end`")).at(*line));
    }
    parser.link(END, String::new(), None);
    parser.flow.diagram = Some(parser.diagram);
    Ok(())
}

impl Parser<'_> {
    fn statement(&mut self, line: &str) -> Result<()> {
        let (head, text) = split_once(line, ":").unwrap_or((line, ""));
        if let Some((from, to)) = split_arrow(head) {
            return self.message(from, to, &unquote(text));
        }
        let (keyword, condition) = line.split_once(' ').unwrap_or((line, ""));
        let condition = condition.trim().to_owned();
        match keyword {
            _ if head == "system" => self.diagram.system = Some(self.participant(text)?),
            "participant" | "actor" => drop(self.participant(&condition)?),
            "sequenceDiagram" | "@startuml" | "@enduml" => {}
            "alt" | "opt" | "loop" => {
                if self.open.len() == MAX_NESTING {
                    refuse!("fragments can be nested at most {MAX_NESTING} deep");
                }
                // A node of its own keeps one fragment's way round from re-entering another.
                let (before, after) = (self.flow.node(), self.flow.node());
                self.link(before, String::new(), None);
                let (link, keyword) = (self.step(line, None), keyword.to_owned());
                let row =
                    Row::Open { keyword: keyword.clone(), condition: condition.clone(), link };
                self.diagram.rows.push(row);
                self.open.push(Fragment {
                    keyword,
                    condition,
                    before,
                    after,
                    has_else: false,
                    line: self.line,
                });
            }
            "else" => {
                let Some(fragment) = self.open.last_mut().filter(|open| open.keyword == "alt")
                else {
                    refuse!("`else` belongs inside `alt`");
                };
                fragment.has_else = true;
                let (before, after) = (fragment.before, fragment.after);
                self.link(after, String::new(), None);
                self.here = before;
                let link = self.step(line, None);
                self.diagram.rows.push(Row::Else { condition, link });
            }
            "end" => self.close()?,
            _ => refuse!(
                "write a message as `User -> Lift : call`, or begin the line with `alt`, `else`, \
                 `opt`, `loop`, `end`, `participant` or `system:`"
            ),
        }
        Ok(())
    }

    fn message(&mut self, from: &str, to: &str, text: &str) -> Result<()> {
        if text.is_empty() {
            refuse!("the message needs a name, as in `{from} -> {to} : call`");
        }
        let label = format!("{from} → {to}: {text}");
        let (from, to) = (self.participant(from)?, self.participant(to)?);
        let system = *self.diagram.system.get_or_insert(to);
        let event = match (from == system, to == system) {
            (false, true) => Some(Event::Input(text.to_owned())),
            (true, false) => Some(Event::Output(text.to_owned())),
            _ => None,
        };
        let link = self.step(&label, event);
        self.diagram.rows.push(Row::Message { from, to, text: text.to_owned(), link });
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        let Some(fragment) = self.open.pop() else { refuse!("this `end` closes nothing") };
        let is_loop = fragment.keyword == "loop";
        self.link(if is_loop { fragment.before } else { fragment.after }, String::new(), None);
        if !fragment.has_else {
            self.here = fragment.before;
            let verb = if is_loop { "leave" } else { "skip" };
            self.link(
                fragment.after,
                format!("{verb} {} {}", fragment.keyword, fragment.condition),
                None,
            );
        }
        self.diagram.rows.push(Row::Close);
        Ok(())
    }

    fn step(&mut self, label: &str, event: Option<Event>) -> usize {
        let node = self.flow.node();
        self.link(node, label.to_owned(), event);
        self.flow.links.len() - 1
    }

    fn link(&mut self, to: usize, label: String, event: Option<Event>) {
        let (from, events) = (std::mem::replace(&mut self.here, to), Vec::from_iter(event));
        self.flow.links.push(Link { from, to, label, events, line: self.line });
    }

    fn participant(&mut self, name: &str) -> Result<usize> {
        let (name, known) = (unquote(name), &mut self.diagram.participants);
        if let Some(index) = known.iter().position(|other| *other == name) {
            return Ok(index);
        }
        if name.is_empty() {
            refuse!("a participant's name is missing");
        }
        if known.len() == MAX_PARTICIPANTS {
            refuse!("a diagram can have at most {MAX_PARTICIPANTS} participants");
        }
        known.push(name);
        Ok(known.len() - 1)
    }
}
