//! Statecharts: nested states, entry and exit actions, guards over bounded variables, and history.
//! A flat machine is a statechart that uses none of them.

mod flatten;
mod parse;

pub use flatten::{Flattened, JOIN};

use crate::expression::Expression;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub states: Vec<State>,
    pub start: usize,
    pub variables: Vec<Variable>,
    /// Assignments made before the start is entered.
    pub setup: Vec<Action>,
    pub arrows: Vec<Arrow>,
    /// Declared inputs and outputs, which fixes their order.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub is_acceptor: bool,
    /// The output of an input that has no transition, if such inputs are to be ignored.
    pub otherwise: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub name: String,
    pub parent: Option<usize>,
    /// Where a state with states inside it starts.
    pub initial: Option<usize>,
    pub entry: Vec<Action>,
    pub exit: Vec<Action>,
    /// A Moore output, or an acceptor's verdict.
    pub output: Option<String>,
    pub is_final: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variable {
    pub name: String,
    pub low: i64,
    pub high: i64,
    pub initial: i64,
    pub overrun: Overrun,
}

/// What happens when a variable would pass its bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overrun {
    /// The author chose them, so it is a mistake.
    #[default]
    Error,
    /// The transition is left out.
    LeftOut,
    /// The variable stays at its upper bound, which stands for every higher value too.
    Saturates,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub entering: Entering,
    pub event: String,
    pub guard: Option<Expression>,
    pub actions: Vec<Action>,
    /// The event, guard and actions as they were written.
    pub label: String,
    pub line: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entering {
    /// At the target's own start.
    Afresh,
    /// At the state just inside the target that was active last.
    History,
    /// At the innermost state that was active last.
    DeepHistory,
    /// No state is left or entered.
    Internal,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Emit(String),
    Assign(usize, Expression),
}

impl Chart {
    /// Whether it is a plain machine, whose states and transitions are its own.
    pub fn is_flat(&self) -> bool {
        let plain = |s: &State| s.parent.is_none() && s.entry.is_empty() && s.exit.is_empty();
        self.variables.is_empty()
            && self.states.iter().all(plain)
            && self.arrows.iter().all(|arrow| arrow.guard.is_none())
    }

    /// The state and those around it, innermost first.
    pub fn lineage(&self, state: usize) -> Vec<usize> {
        std::iter::successors(Some(state), |&state| self.states[state].parent).collect()
    }
}
