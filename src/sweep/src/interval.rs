//! Bounds on a value, and how operators carry them.

use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::{Binary, Unary, bits, real};

/// Bounds on a cell's content read as a whole number, and on the same bits read as a real.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
    real_low: f64,
    real_high: f64,
}

/// What is known of an operator's result.
pub(crate) struct Estimate {
    pub interval: Interval,
    pub may_fault: bool,
    /// Whether the result is always the plain mathematical one, with no fault or wrapping.
    pub plain: bool,
}

impl Interval {
    pub(crate) const BOOLEAN: Self = Self::whole(0, 1);
    pub(crate) const ANY: Self = Self::whole(i64::MIN, i64::MAX);

    pub const fn whole(low: i64, high: i64) -> Self {
        Self { low, high, real_low: f64::MIN, real_high: f64::MAX }
    }

    pub fn exactly(value: i64) -> Self {
        let whole = Self::whole(value, value);
        let number = real(value);
        if number.is_finite() {
            Self { real_low: number, real_high: number, ..whole }
        } else {
            whole
        }
    }

    pub fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            real_low: self.real_low.min(other.real_low),
            real_high: self.real_high.max(other.real_high),
        }
    }

    pub fn holds(self, value: i64) -> bool {
        self.hull(Self::exactly(value)) == self
    }

    pub(crate) fn is_boolean(self) -> bool {
        self.low >= 0 && self.high <= 1
    }

    pub(crate) fn within(self, low: i64, high: i64) -> bool {
        self.low >= low && self.high <= high
    }

    pub(crate) fn may_be_zero(self) -> bool {
        self.low <= 0 && self.high >= 0
    }

    fn reals(real_low: f64, real_high: f64) -> Self {
        Self { real_low, real_high, ..Self::ANY }
    }

    fn magnitude(self) -> i128 {
        i128::from(self.low).abs().max(i128::from(self.high).abs())
    }
}

pub(crate) fn binary(op: Binary, scalar: Scalar, left: Interval, right: Interval) -> Estimate {
    if scalar.is_real() {
        return real_binary(op, scalar, left, right);
    }
    if scalar == Scalar::Size && (left.low < 0 || right.low < 0) {
        return unknown(if op.is_comparison() { Interval::BOOLEAN } else { Interval::ANY });
    }
    if op.is_comparison() {
        return comparison(op, (left.low, left.high), (right.low, right.high));
    }
    let [a, b, c, d] = [left.low, left.high, right.low, right.high].map(i128::from);
    let span = |corners: [i128; 4]| {
        corners.iter().fold((i128::MAX, i128::MIN), |(low, high), &corner| {
            (low.min(corner), high.max(corner))
        })
    };
    let divides = matches!(op, Binary::Divide | Binary::Remainder);
    let shifts_badly = matches!(op, Binary::ShiftLeft | Binary::ShiftRight)
        && !right.within(0, scalar.bytes() as i64 * 8 - 1);
    let (low, high) = match op {
        _ if shifts_badly || divides && may_overflow_dividing(scalar, left, right) => {
            (i128::MIN, i128::MAX)
        }
        Binary::Add => (a + c, b + d),
        Binary::Subtract => (a - d, b - c),
        Binary::Multiply => span([a * c, a * d, b * c, b * d]),
        Binary::Divide if right.may_be_zero() => {
            (if a < 0 || c < 0 { -left.magnitude() } else { 0 }, left.magnitude())
        }
        Binary::Divide => span(
            [
                left.low / right.low,
                left.low / right.high,
                left.high / right.low,
                left.high / right.high,
            ]
            .map(i128::from),
        ),
        Binary::Remainder
            if c == d && c > 0 && a >= 0 && left.low / right.low == left.high / right.low =>
        {
            ((left.low % right.low).into(), (left.high % right.low).into())
        }
        Binary::Remainder => {
            let most = (right.magnitude() - 1).max(0);
            (a.min(0).max(-most), b.max(0).min(most))
        }
        Binary::ShiftLeft => span([a << c, a << d, b << c, b << d]),
        Binary::ShiftRight => span([a >> c, a >> d, b >> c, b >> d]),
        Binary::And if a >= 0 || c >= 0 => {
            (0, (if a < 0 { d } else { b }).min(if c < 0 { b } else { d }))
        }
        _ => {
            let ones =
                ((b | d).max(b).max(d).max(!a).max(!c) as u128 + 1).next_power_of_two() as i128 - 1;
            let least = if op == Binary::Or { a.max(c) } else { 0 };
            (if a < 0 || c < 0 { !ones } else { least }, ones)
        }
    };
    fitted(scalar, low, high, divides && right.may_be_zero())
}

/// Whether the least number of a type may be divided by −1.
pub(crate) fn may_overflow_dividing(scalar: Scalar, left: Interval, right: Interval) -> bool {
    left.low < 0 && left.low <= scalar.bounds().0 && right.low <= -1 && right.high >= -1
}

fn fitted(scalar: Scalar, low: i128, high: i128, may_fault: bool) -> Estimate {
    let (least, most) = scalar.bounds();
    if low >= least.into() && high <= most.into() {
        let interval = Interval::whole(low as i64, high as i64);
        // A result that faults counts as 0.
        let interval = if may_fault { interval.hull(Interval::whole(0, 0)) } else { interval };
        return Estimate { interval, may_fault, plain: !may_fault };
    }
    unknown(if scalar == Scalar::Size { Interval::ANY } else { Interval::whole(least, most) })
}

fn unknown(interval: Interval) -> Estimate {
    Estimate { interval, may_fault: true, plain: false }
}

fn certain(interval: Interval) -> Estimate {
    Estimate { interval, may_fault: false, plain: true }
}

fn comparison<T: PartialOrd>(op: Binary, (a, b): (T, T), (c, d): (T, T)) -> Estimate {
    let (always, never) = match op {
        Binary::Less => (b < c, a >= d),
        _ => (b < c || d < a, a == b && c == d && a == c),
    };
    certain(Interval::whole(always.into(), (!never).into()))
}

/// Rounding never reverses an order, so these operators reach their extremes at the corners.
fn real_binary(op: Binary, scalar: Scalar, left: Interval, right: Interval) -> Estimate {
    let (a, b, c, d) = (left.real_low, left.real_high, right.real_low, right.real_high);
    match op {
        _ if op.is_comparison() => comparison(op, (a, b), (c, d)),
        Binary::Divide if c <= 0.0 && d >= 0.0 => unknown(Interval::ANY),
        Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => real_hull(
            [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| op.apply(scalar, bits(x), bits(y)).ok()),
        ),
        _ => unknown(Interval::ANY),
    }
}

fn real_hull<const N: usize>(corners: [Option<i64>; N]) -> Estimate {
    let hull = corners.iter().try_fold((f64::MAX, f64::MIN), |(low, high), &corner| {
        corner.map(|corner| (low.min(real(corner)), high.max(real(corner))))
    });
    hull.map_or(unknown(Interval::ANY), |(low, high)| certain(Interval::reals(low, high)))
}

pub(crate) fn unary(op: Unary, scalar: Scalar, operand: Interval) -> Estimate {
    let ends = match scalar.is_real() {
        true => [operand.real_low, operand.real_high].map(bits),
        false => [operand.low, operand.high],
    };
    let results = ends.map(|end| op.apply(scalar, end).ok());
    let target = op.result(scalar);
    match op {
        Unary::Convert(Scalar::Bool) => certain(Interval::BOOLEAN),
        _ if scalar == Scalar::Size && operand.low < 0 => unknown(Interval::ANY),
        Unary::Convert(_) if !target.is_real() => match results {
            [Some(low), Some(high)] if scalar.is_real() => certain(Interval::whole(low, high)),
            _ if scalar.is_real() => fitted(target, i128::MIN, i128::MAX, true),
            _ => Estimate {
                may_fault: false,
                ..fitted(target, operand.low.into(), operand.high.into(), false)
            },
        },
        Unary::Convert(_)
        | Unary::Negate
        | Unary::Sqrt
        | Unary::Floor
        | Unary::Ceil
        | Unary::Round
        | Unary::Trunc
            if target.is_real() =>
        {
            real_hull(results)
        }
        Unary::Absolute if scalar.is_real() => real_hull([results[0], results[1], Some(0)]),
        Unary::Absolute => fitted(scalar, 0, operand.magnitude(), false),
        _ => unknown(Interval::ANY),
    }
}
