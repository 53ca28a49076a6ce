//! Counting states as combinations of factors, some of them impossible.

use crate::error::refuse;
use crate::expression::Expression;
use crate::{MachineError, OrderedSet, Result, symbols};

pub const MAX_COMBINATIONS: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Factors {
    /// Each factor's name and values.
    pub factors: Vec<(String, Vec<String>)>,
}

impl Factors {
    /// One factor to a line: `gear: reverse, neutral, first`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut factors: Vec<(String, Vec<String>)> = Vec::new();
        let mut combinations = 1_usize;
        for (number, line) in symbols::lines(text) {
            let error = |message: String| Err(MachineError::new(message).at(number));
            let (name, values) = symbols::split_once(&line, ":").unwrap_or_default();
            let values: OrderedSet<_> = symbols::read_list(values).into_iter().collect();
            if name.is_empty() || values.is_empty() {
                return error("write a factor as `name: value, value`".into());
            }
            if factors.iter().any(|(other, _)| other == name) {
                return error(format!("there is already a factor called `{name}`"));
            }
            combinations = combinations.saturating_mul(values.len());
            if combinations > MAX_COMBINATIONS {
                return error(format!("at most {MAX_COMBINATIONS} combinations can be listed"));
            }
            factors.push((name.to_owned(), values.into_iter().collect()));
        }
        if factors.is_empty() {
            refuse!("there are no factors yet; write one as `name: value, value`");
        }
        Ok(Self { factors })
    }

    /// Every combination of values, with the last factor changing fastest.
    pub fn combinations(&self) -> Vec<Vec<&str>> {
        self.factors.iter().fold(vec![Vec::new()], |heads, (_, values)| {
            let extend = |head: &Vec<_>| -> Vec<Vec<_>> {
                values.iter().map(|value| [&head[..], &[value.as_str()]].concat()).collect()
            };
            heads.iter().flat_map(extend).collect()
        })
    }

    /// For each combination, the line of the first rule that makes it impossible. A rule is a
    /// condition such as `engine == off and gear != neutral`.
    pub fn impossible(&self, rules: &str) -> Result<Vec<Option<usize>>> {
        // Words are numbered from far below any number that a factor is likely to hold.
        const FIRST_WORD: i64 = i64::MIN / 2;
        let words: OrderedSet<_> =
            self.factors.iter().flat_map(|(_, values)| values).map(String::as_str).collect();
        let code = |value: &str| {
            let word = || words.get_index_of(value).map(|index| FIRST_WORD + index as i64);
            let truth = value.parse::<bool>().ok().map(i64::from);
            value.parse().ok().or(truth).or_else(word)
        };
        let mut resolve = |name: &str| {
            let factor = self.factors.iter().position(|(factor, _)| factor == name);
            match factor.map(Expression::Variable).or_else(|| code(name).map(Expression::Number)) {
                Some(expression) => Ok(expression),
                None => refuse!("`{name}` is neither a factor nor one of their values"),
            }
        };
        let mut conditions = Vec::new();
        for (number, line) in symbols::lines(rules) {
            let condition = Expression::parse(&line, &mut resolve).map_err(|e| e.at(number))?;
            conditions.push((number, condition));
        }
        let first_rule = |combination: Vec<&str>| {
            let values: Vec<_> = combination.into_iter().filter_map(code).collect();
            let holds = |condition: &Expression| condition.evaluate(&values).unwrap_or(0) != 0;
            conditions.iter().find(|(_, condition)| holds(condition)).map(|(line, _)| *line)
        };
        Ok(self.combinations().into_iter().map(first_rule).collect())
    }
}
