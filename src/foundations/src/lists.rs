//! Short lists of numbers, and C functions that take one.

use crate::driven::{Driven, Printed};
use edgebook_panel::CellError;
use serde::Deserialize;

pub const LONGEST_TYPED: usize = 20;
/// The lists that are searched for witnesses.
const LONGEST_SURVEYED: usize = 3;
const SURVEYED_VALUES: [i64; 4] = [1, 2, 3, -1];
pub const SURVEYED: &str = "every list of up to three numbers from -1, 1, 2 and 3";

/// A C function, and what the learner knows it as.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub name: String,
    pub function: String,
}

/// What `int f(int list[], int n)` gives.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Output {
    /// The number that it returns.
    Number,
    /// The list as it leaves it. It returns the new length.
    List,
}

impl Named {
    pub fn program(&self, source: &str, output: Output) -> Result<Driven, CellError> {
        let print = match output {
            Output::Number => "printf(\"%d\", result);",
            Output::List => "for (int i = 0; i < result; i++) printf(\"%d \", a[i]);",
        };
        Driven::new(
            source,
            &format!("{} int result = {}(a, a_length); {print}", read("a"), self.function),
        )
    }

    /// `int f(int in[], int n, int out[], int m)`, which says whether the property holds.
    pub fn property(&self, source: &str) -> Result<Driven, CellError> {
        let call = format!("printf(\"%d\", {}(a, a_length, b, b_length) != 0);", self.function);
        Driven::new(source, &format!("{} {} {call}", read("a"), read("b")))
    }
}

/// Lists as a driver reads them: each one's length, then its items.
pub fn as_input(lists: &[&[i64]]) -> Vec<i64> {
    lists.iter().flat_map(|list| [&[list.len() as i64], *list].concat()).collect()
}

/// The surveyed lists, shortest first.
pub fn surveyed() -> Vec<Vec<i64>> {
    let mut lists = vec![Vec::new()];
    let mut next = 0;
    while lists[next].len() < LONGEST_SURVEYED {
        let start = lists[next].clone();
        lists.extend(SURVEYED_VALUES.map(|value| [&start[..], &[value]].concat()));
        next += 1;
    }
    lists
}

pub fn parse(text: &str) -> Option<Vec<i64>> {
    let text = text.replace('−', "-");
    let words = text
        .split(|c: char| c.is_whitespace() || ",;[]{}()".contains(c))
        .filter(|word| !word.is_empty());
    let list: Option<Vec<_>> = words.map(|word| word.parse::<i32>().ok().map(i64::from)).collect();
    list.filter(|list| list.len() <= LONGEST_TYPED)
}

pub fn written(list: &[i64]) -> String {
    format!("{list:?}")
}

pub fn shown(printed: &Printed, output: Output) -> String {
    match (printed, output) {
        (None, _) => "a crash".to_owned(),
        (Some(list), Output::List) => written(list),
        (Some(numbers), Output::Number) => numbers.iter().map(i64::to_string).collect(),
    }
}

fn read(name: &str) -> String {
    format!(
        "int {name}[{LONGEST_TYPED}], {name}_length; scanf(\"%d\", &{name}_length); \
         for (int i = 0; i < {name}_length; i++) scanf(\"%d\", &{name}[i]);"
    )
}
