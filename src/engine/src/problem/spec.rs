//! The format of `problem.toml`. `docs/problems.md` describes each field.

use crate::AnswerPart;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// The newest format that this version reads.
pub const PROBLEM_FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ProblemSpec {
    pub format: Option<u32>,
    pub title: String,
    /// The function to test, if the program defines several and no `main`.
    pub entry: Option<String>,
    /// The inputs that make a date: its month, day and year.
    pub date: Option<[String; 3]>,
    /// What a `main` is given to read after the inputs, such as a sentinel.
    pub then: Vec<i64>,
    /// C functions that predicates may call.
    pub helpers: String,
    /// Each replaces the reference's `#define` of that name.
    pub settings: BTreeMap<String, Quantity>,
    pub input: Vec<InputSpec>,
    pub output: OutputSpec,
    pub boundary: Vec<BoundarySpec>,
    pub partition: Vec<PartitionSpec>,
    pub rule: Vec<ClassSpec>,
    /// A checklist. An input meets every one that it fits.
    pub requirement: Vec<ClassSpec>,
    pub fault: Vec<FaultSpec>,
}

/// A number, or a setting's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Quantity {
    Whole(i64),
    Real(f64),
    Named(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct InputSpec {
    pub name: String,
    pub spellings: Vec<String>,
    pub range: Option<[Quantity; 2]>,
    pub nominal: Option<Quantity>,
    /// For a real: how close counts as just inside or outside a limit.
    pub step: Option<f64>,
    /// Numbers, characters as `'y'`, or names, which count from 0 unless written `NAME=3`.
    pub values: Vec<Quantity>,
    /// Makes the input a sequence of that many elements.
    pub length: Option<[usize; 2]>,
    /// Makes the input a string of these characters.
    pub characters: String,
    /// Whether a `main` reads a sequence without first reading its length.
    pub uncounted: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct OutputSpec {
    /// Worked out from the program if it is left out.
    pub kind: Option<OutputKind>,
    /// How many decimals of a real count.
    pub decimals: Option<u8>,
    pub answer: AnswerPart,
    /// Other headings for the column of expected outputs.
    pub spellings: Vec<String>,
    pub nouns: Vec<String>,
    pub label: Vec<LabelSpec>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OutputKind {
    Label,
    /// Returned as `yyyymmdd`.
    Date,
    Money,
    Number,
    Text,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct LabelSpec {
    pub name: String,
    /// What the reference returns for it.
    pub code: Option<i64>,
    pub spellings: Vec<String>,
}

/// A place where the output changes: where `measure` equals `at`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct BoundarySpec {
    pub name: String,
    pub measure: String,
    pub at: Quantity,
    /// A C expression for the inputs that it applies to, if not to all.
    pub when: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PartitionSpec {
    pub name: String,
    /// Classes of single inputs, by the input's name. An input with no valid class gets its range
    /// as one, and one with no invalid class gets "below" and "above".
    pub inputs: BTreeMap<String, Vec<ClassSpec>>,
    /// Classes of the valid inputs taken together, such as the classes of the output.
    pub classes: Vec<ClassSpec>,
}

/// A class or a rule. An input belongs to the first one that it fits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ClassSpec {
    pub name: String,
    /// A C expression over the inputs.
    pub when: Option<String>,
    /// A label that the right answer must have.
    pub output: Option<String>,
    pub invalid: bool,
    /// A member that generated suites prefer.
    pub example: Vec<i64>,
}

/// The reference with a mistake in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct FaultSpec {
    pub name: String,
    /// Said of a wrong expectation that agrees with the faulty program.
    pub misconception: Option<String>,
    /// Where to look, as a first hint.
    pub hint: Option<String>,
    /// Pairs of a text that stands once in the reference and the text to put there.
    pub edits: Vec<[String; 2]>,
    pub held_back: bool,
}

impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(value) => write!(formatter, "{value}"),
            Self::Real(value) => write!(formatter, "{value:?}"),
            Self::Named(name) => formatter.write_str(name),
        }
    }
}
