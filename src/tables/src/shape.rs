//! What a subject's tests look like, and the parts that a file's columns can play.

use edgebook_meaning::{Outputs, ValueKind};

pub const EXPECTED: &str = "expected";
pub(crate) const DATE_PARTS: [&str; 3] = ["month", "day", "year"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub inputs: Vec<Input>,
    /// The indexes of the month, day and year, if the inputs form a date.
    pub date_inputs: Option<[usize; 3]>,
    /// `None` if tests are inputs alone, as a parameter model's are.
    pub outputs: Option<Outputs>,
    /// Other headings for the expected output.
    pub output_spellings: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    pub name: String,
    pub spellings: Vec<String>,
    pub kind: InputKind,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum InputKind {
    #[default]
    Number,
    /// One of these values, in any case.
    Choice(Vec<String>),
    /// Kept as it is written.
    Text,
}

impl Input {
    pub fn new(name: impl Into<String>, kind: InputKind) -> Self {
        Self { name: name.into(), spellings: Vec::new(), kind }
    }
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Input(usize),
    /// The three date inputs as one date.
    Date,
    /// Every input in one cell: `(3, 4, 5)` or `a=3, b=4, c=5`.
    Inputs,
    Expected,
    /// The expected month, day or year.
    ExpectedPart(usize),
}

impl Shape {
    /// The header of an exported suite.
    pub fn header(&self) -> Vec<String> {
        let inputs = self.inputs.iter().map(|input| input.name.clone());
        inputs.chain(self.outputs.is_some().then(|| EXPECTED.to_owned())).collect()
    }

    pub(crate) fn value_kind(&self) -> ValueKind {
        self.outputs.as_ref().map_or(ValueKind::None, |outputs| outputs.value)
    }

    pub(crate) fn roles(&self) -> Vec<Role> {
        let mut roles: Vec<Role> = (0..self.inputs.len()).map(Role::Input).collect();
        roles.extend(self.date_inputs.map(|_| Role::Date));
        roles.extend((self.inputs.len() > 1).then_some(Role::Inputs));
        roles.extend(self.outputs.as_ref().map(|_| Role::Expected));
        if self.value_kind() == ValueKind::Date {
            roles.extend((0..3).map(Role::ExpectedPart));
        }
        roles
    }

    /// How a mapping names a role.
    pub(crate) fn role_name(&self, role: Role) -> String {
        match role {
            Role::Input(index) => self.inputs[index].name.clone(),
            Role::Date => "date".to_owned(),
            Role::Inputs => "inputs".to_owned(),
            Role::Expected => EXPECTED.to_owned(),
            Role::ExpectedPart(part) => format!("{EXPECTED}-{}", DATE_PARTS[part]),
        }
    }
}
