//! Domain testing: a region of whole-number inputs within linear borders, and the shifted and
//! tilted borders that on and off points have to tell from the right ones.

mod faults;
mod reader;
mod scoring;

pub use faults::*;
pub use scoring::*;

use edgebook_engine::Point;
use std::ops::RangeInclusive;

#[derive(Clone, Debug, Default)]
pub struct Region {
    pub names: Vec<String>,
    pub ranges: Vec<RangeInclusive<i64>>,
    pub borders: Vec<Border>,
}

#[derive(Clone, Debug)]
pub struct Border {
    pub text: String,
    /// It is 0 on the border, and above 0 on the side that the border's own points belong to.
    pub form: Linear,
    /// Whether that side is the inside.
    pub closed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Linear {
    pub factors: Vec<i64>,
    pub constant: i64,
}

/// The inputs that differ from `point` only in the region's widest input.
struct Line<'a> {
    point: &'a [i64],
    axis: usize,
}

impl Region {
    pub fn contains(&self, point: &[i64]) -> bool {
        self.borders.iter().all(|border| border.admits(&border.form, point))
    }

    fn widest(&self) -> usize {
        (0..self.ranges.len())
            .max_by_key(|axis| self.ranges[*axis].end() - self.ranges[*axis].start())
            .unwrap_or(0)
    }

    /// Visits every line, with the part of it that all borders but one admit.
    fn each_line(&self, except: usize, mut visit: impl FnMut(&Line, RangeInclusive<i64>)) {
        let axis = self.widest();
        let mut point: Point = self.ranges.iter().map(|range| *range.start()).collect();
        loop {
            let line = Line { point: &point, axis };
            let others = self.borders.iter().enumerate().filter(|(index, _)| *index != except);
            let open = others.fold(self.ranges[axis].clone(), |open, (_, border)| {
                line.side(&border.form, border.closed, open)
            });
            visit(&line, open);
            let rising = (0..point.len())
                .rev()
                .find(|at| *at != axis && point[*at] < *self.ranges[*at].end());
            let Some(rising) = rising else { return };
            point[rising] += 1;
            (rising + 1..point.len()).for_each(|at| point[at] = *self.ranges[at].start());
        }
    }
}

impl Border {
    /// Whether a point is on the inner side, were the border to lie along `form`.
    pub fn admits(&self, form: &Linear, point: &[i64]) -> bool {
        (form.at(point) >= 0) == self.closed
    }

    /// The least change in the form that one step of an input makes.
    pub fn step(&self) -> i64 {
        self.form
            .factors
            .iter()
            .map(|factor| factor.abs())
            .filter(|size| *size > 0)
            .min()
            .unwrap_or(1)
    }
}

impl Linear {
    pub fn at(&self, point: &[i64]) -> i64 {
        self.constant
            + self.factors.iter().zip(point).map(|(factor, value)| factor * value).sum::<i64>()
    }

    fn times(&self, scale: i64) -> Self {
        Self {
            factors: self.factors.iter().map(|factor| factor * scale).collect(),
            constant: self.constant * scale,
        }
    }

    fn plus(&self, constant: i64) -> Self {
        Self { constant: self.constant + constant, ..self.clone() }
    }
}

impl Line<'_> {
    /// The part of a stretch where the form is at least 0, or where it is below.
    fn side(
        &self,
        form: &Linear,
        at_least: bool,
        stretch: RangeInclusive<i64>,
    ) -> RangeInclusive<i64> {
        let mut slope = form.factors[self.axis];
        let mut rest = form.at(self.point) - slope * self.point[self.axis];
        if !at_least {
            (slope, rest) = (-slope, -rest - 1);
        }
        let (low, high) = stretch.into_inner();
        match slope {
            0 => low..=if rest >= 0 { high } else { low - 1 },
            1.. => low.max(-rest.div_euclid(slope))..=high,
            _ => low..=high.min(rest.div_euclid(-slope)),
        }
    }

    fn at(&self, value: i64) -> Point {
        let mut point = self.point.to_vec();
        point[self.axis] = value;
        point
    }
}
