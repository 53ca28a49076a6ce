//! A subject's inputs, and where their values stand in a point.
//!
//! A point has one column for a plain input. A sequence has one for its length, then one for each
//! element that it may have; unused ones are 0.

mod declared;
mod text;

use crate::Point;
use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::real;
use std::ops::Range;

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
            input.set(&mut point, input.typical());
        }
        point
    }

    pub fn is_valid(&self, point: &[i64]) -> bool {
        self.iter().all(|input| input.is_valid(point))
    }
}

impl Input {
    pub fn columns(&self) -> Range<usize> {
        self.column..self.column + 1 + self.length.map_or(0, |(_, most)| most)
    }

    /// A sequence's elements, or a plain input's one value.
    pub fn elements<'p>(&self, point: &'p [i64]) -> &'p [i64] {
        let own = &point[self.columns()];
        if self.length.is_some() { &own[1..=own[0] as usize] } else { own }
    }

    /// A plain input's nominal value, or a sequence's nominal length.
    pub fn typical(&self) -> i64 {
        self.length.map_or(self.nominal, |(least, most)| (least + most).div_ceil(2) as i64)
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
}

impl Values {
    pub fn holds(&self, value: i64) -> bool {
        match self {
            Self::Whole(low, high) => (low..=high).contains(&&value),
            Self::Real { low, high, .. } => (low..=high).contains(&&real(value)),
            Self::Listed(values) => values.iter().any(|listed| listed.1 == value),
        }
    }
}
