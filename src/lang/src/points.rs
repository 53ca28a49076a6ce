//! The places in a program that a run reports passing. A trace is a list of them.

use crate::{Slot, Span, Type};

pub type PointId = u32;

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub kind: PointKind,
    pub span: Span,
    pub function: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PointKind {
    Enter,
    Leave,
    Statement,
    /// One side of a `?:`.
    Arm,
    /// A loop is reached.
    Loop,
    /// The body of that loop starts.
    Turn(PointId),
    Decision(Form),
    /// The way that a decision went. The span is the decision's, or its case labels'.
    Outcome {
        decision: PointId,
        way: Way,
    },
    /// The value of the `index`th operand of a decision's `&&` and `||`.
    Condition {
        decision: PointId,
        index: usize,
        value: bool,
    },
    /// `owner` is the statement, decision or entry in which it happens.
    Access {
        variable: usize,
        access: Access,
        owner: PointId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    If,
    Loop,
    Switch,
    Ternary,
    /// A value made with `&&` or `||`. It has conditions, but is no fork in the flow graph.
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    True,
    False,
    Case,
    /// No case matches, and there is no `default`.
    NoCase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// The variable comes into being without a value.
    Declare,
    Define,
    Use,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub slot: Slot,
    /// The function that declares it, if any.
    pub function: Option<usize>,
    /// From its name to the end of its block.
    pub scope: Span,
    /// Whether a pointer to it is made, so that it may be read and written elsewhere.
    pub shared: bool,
}

impl PointKind {
    /// Whether this is a node of the flow graph.
    pub fn is_node(&self) -> bool {
        match self {
            Self::Enter | Self::Leave | Self::Statement | Self::Arm => true,
            Self::Decision(form) => *form != Form::Value,
            _ => false,
        }
    }
}
