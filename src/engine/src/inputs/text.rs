//! Inputs as text: how they are typed in a grid's cells, and shown.

use super::{Input, Inputs, Values};
use crate::Point;
use crate::error::listed;
use edgebook_lang::arithmetic::{bits, real};
use edgebook_meaning::{DecimalMark, read_number};
use serde_json::Value;

impl Inputs {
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
        let name = || match self.length {
            Some(_) => format!("each element of {}", self.name),
            None => self.name.clone(),
        };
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
                    .ok_or_else(|| format!("{} must be a number", name()));
            }
            Values::Whole(..) => {
                whole().ok_or_else(|| format!("{} must be a whole number", name()))?
            }
            Values::Listed(values) => {
                let bare = text.trim_matches('\'');
                let named = values
                    .iter()
                    .find(|value| value.0 == bare)
                    .or_else(|| values.iter().find(|value| value.0.eq_ignore_ascii_case(bare)));
                let numeric = values[0].0.parse::<i64>().is_ok_and(|value| value == values[0].1);
                let found = named.map(|value| value.1).or_else(|| whole().filter(|_| numeric));
                found.ok_or_else(|| {
                    format!(
                        "{} must be one of {}",
                        name(),
                        listed(values.iter().map(|value| &value.0))
                    )
                })?
            }
        };
        let (least, most) = self.scalar.bounds();
        (least..=most)
            .contains(&value)
            .then_some(value)
            .ok_or_else(|| format!("{} doesn't fit in a C `{}`", name(), self.scalar.name()))
    }
}

impl Values {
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
