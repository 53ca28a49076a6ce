//! What each operator and maths function means. Every evaluator defers to this file.

use crate::Scalar;
use edgebook_on_demand::{IS_STARTER, hand_over};
use serde::Serialize;
use std::fmt;

/// Something that C leaves undefined, or a run that doesn't end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    Overflow,
    DivisionByZero,
    NotANumber,
    BadShift,
    BadIndex,
    Uninitialised,
    NoReturnValue,
    EndlessLoop,
    DeepRecursion,
    TooMuchOutput,
    Aborted,
}

/// `>` and `>=` are `Less` and `LessOrEqual` with their operands swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `%`, and `fmod` on reals.
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    Power,
    Atan2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Absolute,
    /// To the given type.
    Convert(Scalar),
    Sqrt,
    Floor,
    Ceil,
    Round,
    Trunc,
    Exp,
    Log,
    Log10,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
}

#[inline]
pub fn real(bits: i64) -> f64 {
    f64::from_bits(bits as u64)
}

#[inline]
pub fn bits(real: f64) -> i64 {
    real.to_bits() as i64
}

impl Binary {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::LessOrEqual | Self::Equal | Self::NotEqual)
    }

    /// The result for operands of type `scalar`.
    #[inline(always)]
    pub fn apply(self, scalar: Scalar, left: i64, right: i64) -> Result<i64, Fault> {
        if scalar.is_real() {
            return self.apply_to_reals(scalar, real(left), real(right));
        }
        if scalar == Scalar::Size
            && let Some(result) = self.apply_to_sizes(left as u64, right as u64)
        {
            return Ok(result as i64);
        }
        let exact = match self {
            Self::Less => return Ok((left < right).into()),
            Self::LessOrEqual => return Ok((left <= right).into()),
            Self::Equal => return Ok((left == right).into()),
            Self::NotEqual => return Ok((left != right).into()),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply if scalar == Scalar::Unsigned => Some(left.wrapping_mul(right)),
            Self::Multiply => left.checked_mul(right),
            Self::Divide | Self::Remainder if right == 0 => return Err(Fault::DivisionByZero),
            Self::Divide => left.checked_div(right),
            Self::Remainder if right == -1 && left == scalar.bounds().0 => None,
            Self::Remainder => left.checked_rem(right),
            Self::ShiftLeft | Self::ShiftRight
                if !(0..scalar.bytes() as i64 * 8).contains(&right) =>
            {
                return Err(Fault::BadShift);
            }
            Self::ShiftLeft => i64::try_from(i128::from(left) << right).ok(),
            Self::ShiftRight => Some(left >> right),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
            Self::Power | Self::Atan2 => return Err(Fault::NotANumber),
        };
        fit(scalar, exact)
    }

    /// The cases in which `unsigned long` differs from `long`.
    fn apply_to_sizes(self, left: u64, right: u64) -> Option<u64> {
        match self {
            Self::Less => Some((left < right).into()),
            Self::LessOrEqual => Some((left <= right).into()),
            Self::Add => Some(left.wrapping_add(right)),
            Self::Subtract => Some(left.wrapping_sub(right)),
            Self::Multiply => Some(left.wrapping_mul(right)),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::ShiftLeft => (right < 64).then(|| left << right),
            Self::ShiftRight => (right < 64).then(|| left >> right),
            _ => None,
        }
    }

    fn apply_to_reals(self, scalar: Scalar, left: f64, right: f64) -> Result<i64, Fault> {
        let exact = match self {
            Self::Less => return Ok((left < right).into()),
            Self::LessOrEqual => return Ok((left <= right).into()),
            Self::Equal => return Ok((left == right).into()),
            Self::NotEqual => return Ok((left != right).into()),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide | Self::Remainder if right == 0.0 => return Err(Fault::DivisionByZero),
            Self::Divide => left / right,
            Self::Remainder => libm::fmod(left, right),
            _ if IS_STARTER => hand_over(),
            Self::Power => libm::pow(left, right),
            Self::Atan2 => libm::atan2(left, right),
            _ => f64::NAN,
        };
        fit_real(scalar, exact)
    }
}

impl Unary {
    /// The type of the result for an operand of type `scalar`.
    pub fn result(self, scalar: Scalar) -> Scalar {
        if let Self::Convert(target) = self { target } else { scalar }
    }

    /// The result for an operand of type `scalar`.
    #[inline]
    pub fn apply(self, scalar: Scalar, value: i64) -> Result<i64, Fault> {
        let function = match self {
            Self::Convert(target) => return convert(scalar, target, value),
            Self::Negate if !scalar.is_real() => return fit(scalar, value.checked_neg()),
            Self::Absolute if !scalar.is_real() => return fit(scalar, value.checked_abs()),
            Self::Negate => |real: f64| -real,
            Self::Absolute => f64::abs,
            Self::Sqrt => f64::sqrt,
            Self::Floor => libm::floor,
            Self::Ceil => libm::ceil,
            Self::Round => libm::round,
            Self::Trunc => libm::trunc,
            _ if IS_STARTER => hand_over(),
            Self::Exp => libm::exp,
            Self::Log => libm::log,
            Self::Log10 => libm::log10,
            Self::Sin => libm::sin,
            Self::Cos => libm::cos,
            Self::Tan => libm::tan,
            Self::Asin => libm::asin,
            Self::Acos => libm::acos,
            Self::Atan => libm::atan,
        };
        fit_real(scalar, function(real(value)))
    }
}

fn convert(from: Scalar, to: Scalar, value: i64) -> Result<i64, Fault> {
    match (from.is_real(), to) {
        (true, Scalar::Bool) => Ok((real(value) != 0.0).into()),
        (true, Scalar::Float | Scalar::Double) => fit_real(to, real(value)),
        (true, _) => {
            let (whole, (low, high)) = (real(value) as i64, to.bounds());
            let fits = real(value).abs() < i64::MAX as f64 && (low..=high).contains(&whole);
            fits.then_some(whole).ok_or(Fault::Overflow)
        }
        (false, Scalar::Bool) => Ok((value != 0).into()),
        (false, Scalar::Char) => Ok((value as i8).into()),
        (false, Scalar::UnsignedChar) => Ok((value as u8).into()),
        (false, Scalar::Short) => Ok((value as i16).into()),
        (false, Scalar::UnsignedShort) => Ok((value as u16).into()),
        (false, Scalar::Int) => Ok((value as i32).into()),
        (false, Scalar::Unsigned | Scalar::Long | Scalar::Size) => fit(to, Some(value)),
        (false, Scalar::Float) if from == Scalar::Size => Ok(bits((value as u64 as f32).into())),
        (false, Scalar::Double) if from == Scalar::Size => Ok(bits(value as u64 as f64)),
        (false, Scalar::Float) => Ok(bits((value as f32).into())),
        (false, Scalar::Double) => Ok(bits(value as f64)),
    }
}

#[inline(always)]
fn fit(scalar: Scalar, exact: Option<i64>) -> Result<i64, Fault> {
    match (scalar, exact) {
        (Scalar::Int, Some(value)) if i32::try_from(value).is_ok() => Ok(value),
        (Scalar::Unsigned, Some(value)) => Ok((value as u32).into()),
        (Scalar::Long | Scalar::Size, Some(value)) => Ok(value),
        _ => Err(Fault::Overflow),
    }
}

#[inline]
fn fit_real(scalar: Scalar, exact: f64) -> Result<i64, Fault> {
    let rounded = if scalar == Scalar::Float { (exact as f32).into() } else { exact };
    rounded.is_finite().then_some(bits(rounded)).ok_or(Fault::NotANumber)
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Overflow => "an overflow",
            Self::DivisionByZero => "a division by zero",
            Self::NotANumber => "a result that is infinite or not a number",
            Self::BadShift => "a shift by too many bits",
            Self::BadIndex => "an index outside its array",
            Self::Uninitialised => "a read of a variable that has no value yet",
            Self::NoReturnValue => "a function that ends without returning a value",
            Self::EndlessLoop => "a loop that doesn't end",
            Self::DeepRecursion => "recursion that goes too deep",
            Self::TooMuchOutput => "too much output",
            Self::Aborted => "a failed assertion or an abort",
        })
    }
}
