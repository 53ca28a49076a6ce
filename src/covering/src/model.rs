//! Parameters, values and constraints.

use std::fmt;
use std::ops::Range;

/// One value's index for each parameter.
pub type Row = Vec<usize>;

/// A parameter's index and one of its values' indices.
pub type Choice = (usize, usize);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub parameters: Vec<Parameter>,
    pub sub_models: Vec<SubModel>,
    pub constraints: Vec<Constraint>,
    /// What was odd in the source, but didn't stop it from being read.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// The value's name, then its aliases.
    pub names: Vec<String>,
    /// A row holds at most one invalid value.
    pub invalid: bool,
    pub weight: u32,
}

/// Parameters that are combined at a strength of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct SubModel {
    pub parameters: Vec<usize>,
    pub strength: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    pub formula: Formula,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    /// The parameter has one of the values that are marked true.
    Among(usize, Vec<bool>),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

/// Where something stands in a model's source. Line 0 is the model as a whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    pub line: usize,
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub place: Place,
    pub message: String,
}

impl Model {
    /// Unconstrained parameters `P1`, `P2`, … with these numbers of values.
    pub fn of_sizes(sizes: &[usize]) -> Self {
        let parameter = |(index, size): (usize, &usize)| Parameter {
            name: format!("P{}", index + 1),
            values: (0..*size).map(|value| Value::named(value.to_string())).collect(),
        };
        Self { parameters: sizes.iter().enumerate().map(parameter).collect(), ..Self::default() }
    }

    pub fn names(&self) -> Vec<String> {
        self.parameters.iter().map(|parameter| parameter.name.clone()).collect()
    }

    pub fn parameter(&self, name: &str) -> Option<usize> {
        let name = key(name);
        self.parameters.iter().position(|parameter| key(&parameter.name) == name)
    }

    pub fn value(&self, (parameter, value): Choice) -> &Value {
        &self.parameters[parameter].values[value]
    }

    /// Every value of every parameter, in order.
    pub(crate) fn choices(&self) -> impl Iterator<Item = Choice> {
        let parameters = self.parameters.iter().enumerate();
        parameters.flat_map(|(index, p)| (0..p.values.len()).map(move |value| (index, value)))
    }

    /// The rows as text. A value's aliases take turns.
    pub fn spell(&self, rows: &[Row]) -> Vec<Vec<String>> {
        let mut uses: Vec<_> = self.parameters.iter().map(|p| vec![0; p.values.len()]).collect();
        let mut spell = |(parameter, &index): (usize, &usize)| {
            let value = self.value((parameter, index));
            uses[parameter][index] += 1;
            value.spelling((uses[parameter][index] - 1) % value.names.len())
        };
        rows.iter().map(|row| row.iter().enumerate().map(&mut spell).collect()).collect()
    }

    /// Such as "Billing = Collect, Access = PBX".
    pub fn describe(&self, choices: &[Choice]) -> String {
        let describe = |choice: &Choice| {
            format!("{} = {}", self.parameters[choice.0].name, self.value(*choice).spelling(0))
        };
        choices.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    /// How many rows there would be without constraints, rounded once it passes 2^53.
    pub fn exhaustive_size(&self) -> f64 {
        self.parameters.iter().map(|parameter| parameter.values.len() as f64).product()
    }
}

impl Parameter {
    /// The value that a suite's cell names: by any alias, in any case, with or without its `~`,
    /// and for numbers in any spelling, since spreadsheets turn `4.0` into `4`.
    pub fn find(&self, text: &str) -> Option<usize> {
        let text = text.trim();
        let marked = text.starts_with('~');
        let as_written = |value: &Value| !value.invalid && value.names[0] == text;
        if let Some(index) = self.values.iter().position(as_written) {
            return Some(index);
        }
        let bare = key(text.trim_start_matches('~'));
        let search = |same: &dyn Fn(&String) -> bool| {
            let named = |index: &usize| self.values[*index].names.iter().any(same);
            (0..self.values.len()).filter(named).min_by_key(|i| self.values[*i].invalid != marked)
        };
        search(&|name| key(name) == bare)
            .or_else(|| search(&|name| number(name).is_some() && number(name) == number(&bare)))
    }

    pub fn is_numeric(&self) -> bool {
        self.values.iter().all(|value| number(&value.names[0]).is_some())
    }
}

impl Value {
    pub fn named(name: impl Into<String>) -> Self {
        Self { names: vec![name.into()], invalid: false, weight: 1 }
    }

    pub fn spelling(&self, alias: usize) -> String {
        format!("{}{}", if self.invalid { "~" } else { "" }, self.names[alias])
    }
}

impl Formula {
    pub fn holds(&self, row: &[usize]) -> bool {
        match self {
            Self::Among(parameter, values) => values[row[*parameter]],
            Self::Not(inner) => !inner.holds(row),
            Self::All(parts) => parts.iter().all(|part| part.holds(row)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(row)),
        }
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// The parameter has exactly this value.
    pub fn is(model: &Model, (parameter, value): Choice) -> Self {
        let size = model.parameters[parameter].values.len();
        Self::Among(parameter, (0..size).map(|index| index == value).collect())
    }

    pub(crate) fn visit_parameters(&self, visit: &mut impl FnMut(usize)) {
        match self {
            Self::Among(parameter, _) => visit(*parameter),
            Self::Not(inner) => inner.visit_parameters(visit),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().for_each(|part| part.visit_parameters(visit));
            }
        }
    }
}

impl Diagnostic {
    pub(crate) fn at(place: Place, message: impl Into<String>) -> Self {
        Self { place, message: message.into() }
    }

    pub(crate) fn general(message: impl Into<String>) -> Self {
        Self::at(Place::default(), message)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.place.line {
            0 => formatter.write_str(&self.message),
            line => write!(formatter, "line {line}: {}", self.message),
        }
    }
}

impl std::error::Error for Diagnostic {}

/// What is compared of a name: neither its case nor its kind of spacing.
pub(crate) fn key(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

pub(crate) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
