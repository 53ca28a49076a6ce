//! Division of whole numbers in forms that processors can do several at a time.
//!
//! Each form gives the quotient of two magnitudes, rounded down.

/// Divides by a constant with a multiplication and a shift (Granlund and Montgomery).
#[derive(Clone, Copy)]
pub struct Reciprocal {
    multiplier: u32,
    shift: u32,
}

impl Reciprocal {
    /// For dividends up to 2 to the power `bits`, and a divisor of at least 2 that is below that.
    pub fn new(divisor: u32, bits: u32) -> Self {
        let log = (divisor - 1).ilog2() + 1;
        Self { multiplier: (1_u64 << (bits + log)).div_ceil(divisor.into()) as u32, shift: log - 1 }
    }

    /// Made with 15 bits.
    #[inline]
    pub fn short(self, dividend: u16) -> u16 {
        ((u32::from(dividend) * u32::from(self.multiplier as u16)) >> 16) as u16 >> self.shift
    }

    /// Made with 31 bits.
    #[inline]
    pub fn long(self, dividend: u32) -> u32 {
        ((u64::from(dividend) * u64::from(self.multiplier)) >> 32) as u32 >> self.shift
    }
}

/// With a half added to `left`, the true quotient is never within rounding error of a whole number.
/// Adding 1.5 times the power of two at which reals are one apart then leaves the nearest whole
/// number in the low bits.
#[inline]
pub fn quotient(left: i32, right: i32) -> i32 {
    ((f64::from(left).abs() + 0.5) / f64::from(right).abs() - 0.5 + (3_u64 << 51) as f64).to_bits()
        as i32
}

/// The same in single precision, for numbers up to 2²⁰.
#[inline]
pub fn small_quotient(left: i32, right: i32) -> i32 {
    (((left as f32).abs() + 0.5) / (right as f32).abs() - 0.5 + (3 << 22) as f32).to_bits() as i32
        & 0x3F_FFFF
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_exact_on_both_sides_of_a_step() {
        for right in (2..2000).chain([32_767, 65_535, (1 << 20) - 1, 1 << 20, i32::MAX]) {
            let (short, long) =
                (Reciprocal::new(right as u32, 15), Reciprocal::new(right as u32, 31));
            let forms: [(i32, &dyn Fn(i32) -> i32); 4] = [
                (i16::MAX.into(), &|left| short.short(left as u16).into()),
                (1 << 20, &|left| small_quotient(left, right)),
                (i32::MAX, &|left| quotient(-left, right)),
                (i32::MAX, &|left| long.long(left as u32) as i32),
            ];
            for (limit, divide) in forms.into_iter().filter(|(limit, _)| right <= *limit) {
                let top = limit / right * right;
                for left in [0, right - 1, right, top - 1, top, limit] {
                    assert_eq!(divide(left), left / right, "{left} / {right}");
                }
            }
            assert_eq!(long.long(1 << 31), (1 << 31) / right as u32);
        }
    }
}
