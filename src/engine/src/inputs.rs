//! A subject's inputs: their values, and how they are typed and shown.
//!
//! A point has one column for a plain input. A sequence has one for its length, then one for each
//! element that it may have; unused ones are 0.

use crate::error::listed;
use crate::{InputSpec, Point, ProblemSpec, Quantity};
use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::{bits, real};
use edgebook_meaning::{DecimalMark, read_number};
use serde_json::Value;
use std::ops::Range;

const INPUT_LIMIT: usize = 20;
const LENGTH_LIMIT: usize = 64;
/// Limits stay far enough from the ends of a `long` for probes to fit around them.
const MAGNITUDE_LIMIT: i64 = 1 << 60;

#[derive(Clone, Debug, Default)]
pub struct Inputs(pub Vec<Input>);

#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub spellings: Vec<String>,
    /// Of the input, or of each element of a sequence.
    pub values: Values,
    pub length: Option<(usize, usize)>,
    /// Whether the sequence is a string.
    pub is_text: bool,
    pub counted: bool,
    /// A typical value.
    pub nominal: i64,
    /// Its first column in a point.
    pub column: usize,
    /// The C type that holds it.
    pub scalar: Scalar,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    Whole(i64, i64),
    Real { low: f64, high: f64, step: f64 },
    Listed(Vec<(String, i64)>),
}

impl Inputs {
    pub fn new(spec: &ProblemSpec) -> Result<Self, String> {
        if !(1..=INPUT_LIMIT).contains(&spec.input.len()) {
            return Err(format!(
                "state the range of each `input`: there must be 1 to {INPUT_LIMIT}"
            ));
        }
        let mut inputs = Self::default();
        for written in &spec.input {
            let name = &written.name;
            if inputs.find(name).is_some() {
                return Err(format!("two inputs are called `{name}`: rename one"));
            }
            let input = Input::new(written, spec, inputs.width());
            inputs.0.push(input.map_err(|cause| format!("the input `{name}` {cause}"))?);
        }
        Ok(inputs)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Input> {
        self.0.iter()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.iter().position(|input| input.name == name)
    }

    pub fn width(&self) -> usize {
        self.0.last().map_or(0, |input| input.columns().end)
    }

    pub fn nominal(&self) -> Point {
        let mut point = vec![0; self.width()];
        for input in self.iter() {
            input.set(
                &mut point,
                input
                    .length
                    .map_or(input.nominal, |(least, most)| (least + most).div_ceil(2) as i64),
            );
        }
        point
    }

    pub fn is_valid(&self, point: &[i64]) -> bool {
        self.iter().all(|input| input.is_valid(point))
    }

    /// Reads a row's first cells, or says which can't be read and why.
    pub fn parse<S: AsRef<str>>(&self, cells: &[S]) -> Result<Point, (usize, String)> {
        let mut point = Vec::with_capacity(self.width());
        for (index, input) in self.iter().enumerate() {
            let text = cells.get(index).map_or("", |cell| cell.as_ref().trim());
            input.parse(text, &mut point).map_err(|message| (index, message))?;
        }
        Ok(point)
    }

    /// One cell for each input. They read back as the same point.
    pub fn cells(&self, point: &[i64]) -> Vec<String> {
        self.iter().map(|input| input.show(point)).collect()
    }

    /// "a = 1, b = 2".
    pub fn describe(&self, point: &[i64]) -> String {
        self.iter()
            .map(|input| format!("{} = {}", input.name, input.show(point)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Numbers as numbers, sequences as lists, and the rest as strings.
    pub fn json(&self, point: &[i64]) -> Vec<Value> {
        let value = |input: &Input| {
            let text = input.show(point);
            serde_json::from_str(&text)
                .ok()
                .filter(|_| !input.is_text)
                .unwrap_or(Value::String(text))
        };
        self.iter().map(value).collect()
    }
}

impl Input {
    fn new(spec: &InputSpec, problem: &ProblemSpec, column: usize) -> Result<Self, String> {
        let name = &spec.name;
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_word || !name.starts_with(|first: char| !first.is_ascii_digit()) {
            return Err("needs a name of letters, digits and `_`".into());
        }
        let resolve = |quantity: &Quantity| match quantity {
            Quantity::Named(name) => problem
                .settings
                .get(name)
                .cloned()
                .ok_or(format!("uses {name}, which isn't in `[settings]`")),
            number => Ok(number.clone()),
        };
        let values = match &spec.range {
            Some([low, high]) => range(resolve(low)?, resolve(high)?, spec.step)?,
            None => listed_values(spec)?,
        };
        let is_text = !spec.characters.is_empty();
        let length = spec.length.map(|[least, most]| (least, most));
        if length.map_or(is_text, |(least, most)| least > most || most == 0 || most > LENGTH_LIMIT)
        {
            return Err(format!("needs a length such as 0..4, and at most {LENGTH_LIMIT}"));
        }
        let stated = spec
            .nominal
            .as_ref()
            .map(resolve)
            .transpose()?
            .and_then(|nominal| nominal.to_string().parse::<f64>().ok());
        let (scalar, middle, stated) = match &values {
            &Values::Real { low, high, .. } => {
                (Scalar::Double, bits(low.midpoint(high)), stated.map(bits))
            }
            &Values::Whole(low, high) => {
                let is_small = low.abs().max(high.abs()) <= 1 << 31 && high < 1 << 31;
                (
                    if is_small { Scalar::Int } else { Scalar::Long },
                    low.midpoint(high),
                    stated.map(|value| value as i64),
                )
            }
            Values::Listed(values) => (
                if is_text { Scalar::Char } else { Scalar::Int },
                values[0].1,
                stated.map(|value| value as i64),
            ),
        };
        // A variant may move the range away from the stated nominal value.
        let nominal = stated.filter(|&value| values.holds_inside(value)).unwrap_or(middle);
        let (name, spellings) = (name.clone(), spec.spellings.clone());
        Ok(Self {
            name,
            spellings,
            values,
            length,
            is_text,
            counted: is_text || !spec.uncounted,
            nominal,
            column,
            scalar,
        })
    }

    pub fn columns(&self) -> Range<usize> {
        self.column..self.column + 1 + self.length.map_or(0, |(_, most)| most)
    }

    /// A sequence's elements, or a plain input's one value.
    pub fn elements<'p>(&self, point: &'p [i64]) -> &'p [i64] {
        let own = &point[self.columns()];
        if self.length.is_some() { &own[1..=own[0] as usize] } else { own }
    }

    /// Sets a plain input's value, or makes a sequence that many nominal elements.
    pub fn set(&self, point: &mut [i64], value: i64) {
        for (position, cell) in (0..).zip(&mut point[self.columns()]) {
            *cell = if position == 0 { value } else { self.nominal * i64::from(position <= value) };
        }
    }

    /// Where a point lies along this input, for a chart: its value, or a sequence's length.
    pub fn coordinate(&self, point: &[i64]) -> f64 {
        let value = point[self.column];
        if self.scalar.is_real() && self.length.is_none() { real(value) } else { value as f64 }
    }

    pub fn is_valid(&self, point: &[i64]) -> bool {
        let elements = self.elements(point);
        self.length.is_none_or(|(least, _)| elements.len() >= least)
            && elements.iter().all(|&value| self.values.holds(value))
    }

    /// "1..200", or the like.
    pub fn range(&self) -> String {
        let values = match &self.values {
            Values::Whole(low, high) => format!("{low}..{high}"),
            Values::Real { low, high, .. } => format!("{low:?}..{high:?}"),
            Values::Listed(values) => values
                .iter()
                .map(|value| value.0.as_str())
                .collect::<Vec<_>>()
                .join(if self.is_text { "" } else { ", " }),
        };
        match self.length {
            Some((least, most)) if least == most => format!("{most} of {values}"),
            Some((least, most)) => format!("{least} to {most} of {values}"),
            None => values,
        }
    }

    pub fn show(&self, point: &[i64]) -> String {
        let elements = self.elements(point).iter();
        match self.length {
            Some(_) if self.is_text => {
                format!("\"{}\"", elements.map(|&code| char::from(code as u8)).collect::<String>())
            }
            Some(_) => format!(
                "[{}]",
                elements.map(|&value| self.values.show(value)).collect::<Vec<_>>().join(", ")
            ),
            None => self.values.show(point[self.column]),
        }
    }

    fn parse(&self, text: &str, point: &mut Point) -> Result<(), String> {
        let name = &self.name;
        if text.is_empty() {
            return Err(format!(
                "{name} is blank{}",
                if self.length.is_some() { "; write [] for an empty one" } else { "" }
            ));
        }
        let Some((_, most)) = self.length else {
            point.push(self.parse_value(text)?);
            return Ok(());
        };
        let elements: Vec<i64> = if self.is_text && text != "[]" {
            let bare =
                text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
            let code = |byte: u8| {
                byte.is_ascii().then_some(byte.into()).ok_or(format!("{name} must be ASCII"))
            };
            bare.bytes().map(code).collect::<Result<_, _>>()?
        } else {
            let words = text
                .split(|character| " ,;[]{}()".contains(character))
                .filter(|word| !word.is_empty());
            words.map(|word| self.parse_value(word)).collect::<Result<_, _>>()?
        };
        if elements.len() > most {
            return Err(format!("{name} can have at most {most} elements"));
        }
        point.push(elements.len() as i64);
        point.extend(elements);
        point.resize(self.columns().end, 0);
        Ok(())
    }

    fn parse_value(&self, text: &str) -> Result<i64, String> {
        let name = &self.name;
        let number = || read_number(text, DecimalMark::Point);
        let whole = || {
            text.parse()
                .ok()
                .or_else(|| number().filter(|value| value.fract() == 0.0).map(|value| value as i64))
        };
        let value = match &self.values {
            Values::Real { .. } => {
                let fits = |value: &f64| value.abs() <= f32::MAX.into();
                return number()
                    .filter(fits)
                    .map(|value| bits(value + 0.0))
                    .ok_or(format!("{name} must be a number"));
            }
            Values::Whole(..) => whole().ok_or_else(|| format!("{name} must be a whole number"))?,
            Values::Listed(values) => {
                let bare = text.trim_matches('\'');
                let named = values
                    .iter()
                    .find(|value| value.0 == bare)
                    .or_else(|| values.iter().find(|value| value.0.eq_ignore_ascii_case(bare)));
                let numeric = values[0].0.parse::<i64>().is_ok_and(|value| value == values[0].1);
                let found = named.map(|value| value.1).or_else(|| whole().filter(|_| numeric));
                found.ok_or_else(|| {
                    format!("{name} must be one of {}", listed(values.iter().map(|value| &value.0)))
                })?
            }
        };
        let (least, most) = self.scalar.bounds();
        (least..=most)
            .contains(&value)
            .then_some(value)
            .ok_or_else(|| format!("{name} doesn't fit in a C `{}`", self.scalar.name()))
    }
}

impl Values {
    pub fn holds(&self, value: i64) -> bool {
        match self {
            Self::Whole(low, high) => (low..=high).contains(&&value),
            Self::Real { low, high, .. } => (low..=high).contains(&&real(value)),
            Self::Listed(values) => values.iter().any(|listed| listed.1 == value),
        }
    }

    /// Whether a value is valid and clear of the boundary values.
    fn holds_inside(&self, value: i64) -> bool {
        match *self {
            Self::Whole(low, high) => value > low + 1 && value < high - 1,
            Self::Real { low, high, step } => real(value) > low + step && real(value) < high - step,
            Self::Listed(_) => self.holds(value),
        }
    }

    pub fn show(&self, value: i64) -> String {
        match self {
            Self::Real { .. } => real(value).to_string(),
            Self::Listed(values)
                if let Some(listed) = values.iter().find(|listed| listed.1 == value) =>
            {
                listed.0.clone()
            }
            _ => value.to_string(),
        }
    }
}

fn range(low: Quantity, high: Quantity, step: Option<f64>) -> Result<Values, String> {
    let [least, most] =
        [&low, &high].map(|limit| limit.to_string().parse::<f64>().unwrap_or(f64::NAN));
    if least > most {
        return Err(format!("has the empty range {low}..{high}: put the smaller limit first"));
    } else if ![least, most].iter().all(|limit| limit.abs() <= MAGNITUDE_LIMIT as f64) {
        return Err(format!("needs limits that are numbers no larger than {MAGNITUDE_LIMIT}"));
    }
    Ok(match (low, high) {
        (Quantity::Whole(low), Quantity::Whole(high)) => Values::Whole(low, high),
        _ => {
            let decade = libm::floor(libm::log10((most - least).max(1e-9))) as i32;
            let usual = format!("1e{}", (decade - 2).min(-2)).parse().unwrap_or(0.01);
            Values::Real {
                low: least,
                high: most,
                step: step.filter(|&step| step > 0.0).unwrap_or(usual),
            }
        }
    })
}

fn listed_values(spec: &InputSpec) -> Result<Values, String> {
    let character = |byte: u8| (char::from(byte).to_string(), i64::from(byte));
    let mut values: Vec<_> = spec.characters.bytes().map(character).collect();
    for (position, value) in (0..).zip(&spec.values) {
        values.push(match value {
            Quantity::Whole(number) if i32::try_from(*number).is_ok() => {
                (number.to_string(), *number)
            }
            Quantity::Named(name) => match (name.as_bytes(), name.split_once('=')) {
                ([b'\'', byte, b'\''], _) => character(*byte),
                (_, Some((name, code))) => (
                    name.trim().to_owned(),
                    code.trim()
                        .parse::<i32>()
                        .map_err(|_| "has a value whose code isn't a number")?
                        .into(),
                ),
                _ => (name.clone(), position),
            },
            _ => return Err("can list only `int` values, characters and names".into()),
        });
    }
    let repeats = values
        .iter()
        .enumerate()
        .any(|(index, value)| values[..index].iter().any(|earlier| earlier.1 == value.1));
    if values.is_empty() || repeats || !spec.characters.is_ascii() {
        return Err("needs a `range`, or `values` that all differ, or ASCII `characters`".into());
    }
    Ok(Values::Listed(values))
}
