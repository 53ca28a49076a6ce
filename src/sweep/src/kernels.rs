//! Computes one node for every input of a small box, in loops that the compiler vectorises.
//!
//! The fast loops apply only where the bounds rule out faults and wrapping. Everything else goes
//! through [`edgebook_lang::arithmetic`], one value at a time.

use crate::graph::{Graph, Kind, NodeId};
use crate::interval::Interval;
use crate::lanes::{Buffer, Lane, Lanes, with_lane};
use crate::region::Region;
use crate::texts::{Pieces, Reader, Texts};
use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::{Binary, Unary, bits, real};
use std::rc::Rc;

pub struct Kernel<'a> {
    pub graph: &'a Graph,
    pub region: &'a Region,
    pub lanes: &'a mut Lanes,
    pub node: NodeId,
}

impl Kernel<'_> {
    pub fn compute(&mut self, texts: &mut Texts, pieces: &Pieces, reader: Reader) -> Buffer {
        let facts = self.graph.facts[self.node as usize];
        match self.graph.node(self.node).kind {
            Kind::Constant(value) => i64::wrap(self.lanes.pool.collect([value].into_iter())),
            Kind::Input(column) => {
                let (position, column) = self.region.locate(column as usize);
                let axis = &self.region.axes[position];
                let values = (0..axis.length()).map(|row| axis.value(column, row));
                with_lane!(facts.interval, T => T::wrap(self.lanes.pool.collect(values.map(T::cut))))
            }
            Kind::Binary(op, scalar) => {
                self.fast_binary(op, scalar, facts.plain).unwrap_or_else(|| {
                    self.zip(|left, right| op.apply(scalar, left, right).unwrap_or(0))
                })
            }
            Kind::BinaryFaults(op, scalar) => {
                self.zip(|left, right| i8::from(op.apply(scalar, left, right).is_err()))
            }
            Kind::Unary(Unary::Absolute, Scalar::Int) if facts.plain => self.map(i32::wrapping_abs),
            Kind::Unary(Unary::Convert(Scalar::Double), Scalar::Int) => {
                self.map(|value: i32| bits(value.into()))
            }
            Kind::Unary(op, scalar) => self.map(|value| op.apply(scalar, value).unwrap_or(0)),
            Kind::UnaryFaults(op, scalar) => {
                self.map(|value| i8::from(op.apply(scalar, value).is_err()))
            }
            Kind::Select => with_lane!(facts.interval, T => self.select::<T>()),
            Kind::Append(piece) => {
                let mut last = (-1, 0, 0);
                self.zip(|text: i64, value| {
                    if (text, value) != (last.0, last.1) {
                        last = (text, value, texts.append(text as i32, piece, value));
                    }
                    last.2
                })
            }
            Kind::Answer(index) => {
                self.map(|text| texts.answer(text, index as usize, pieces, reader))
            }
        }
    }

    fn fast_binary(&mut self, op: Binary, scalar: Scalar, plain: bool) -> Option<Buffer> {
        let [left, right, _] =
            self.graph.node(self.node).operands.map(|operand| self.graph.interval(operand));
        let (operands, result) = (left.hull(right), self.graph.interval(self.node));
        Some(match op {
            _ if scalar.is_real() => return plain.then(|| self.fast_real(op, scalar)).flatten(),
            Binary::Divide | Binary::Remainder => {
                return self.divide(op == Binary::Remainder, scalar, operands);
            }
            _ if !plain => return None,
            Binary::Less => {
                with_lane!(operands, T => self.zip(|left: T, right| i8::from(left < right)))
            }
            Binary::NotEqual => {
                with_lane!(operands, T => self.zip(|left: T, right| i8::from(left != right)))
            }
            // The low bits of these results depend only on the low bits of the operands.
            Binary::Add => with_lane!(result, T => self.zip(T::plus)),
            Binary::Subtract => with_lane!(result, T => self.zip(T::minus)),
            Binary::Multiply => with_lane!(result, T => self.zip(T::times)),
            Binary::And => with_lane!(result, T => self.zip(|left: T, right| left & right)),
            Binary::Or => with_lane!(result, T => self.zip(|left: T, right| left | right)),
            Binary::Xor => with_lane!(result, T => self.zip(|left: T, right| left ^ right)),
            Binary::ShiftLeft if scalar == Scalar::Int && right.low == right.high => {
                self.map(|left: i32| left << right.low)
            }
            Binary::ShiftRight if scalar == Scalar::Int && right.low == right.high => {
                self.map(|left: i32| left >> right.low)
            }
            _ => return None,
        })
    }

    fn fast_real(&mut self, op: Binary, scalar: Scalar) -> Option<Buffer> {
        Some(match op {
            Binary::Less => self.zip(|left, right| i8::from(real(left) < real(right))),
            Binary::NotEqual => self.zip(|left, right| i8::from(real(left) != real(right))),
            Binary::Add => self.reals(scalar, |left, right| left + right),
            Binary::Subtract => self.reals(scalar, |left, right| left - right),
            Binary::Multiply => self.reals(scalar, |left, right| left * right),
            Binary::Divide => self.reals(scalar, |left, right| left / right),
            _ => return None,
        })
    }

    fn reals(&mut self, scalar: Scalar, op: impl Fn(f64, f64) -> f64) -> Buffer {
        match scalar {
            Scalar::Float => {
                self.zip(|left, right| bits((op(real(left), real(right)) as f32).into()))
            }
            _ => self.zip(|left, right| bits(op(real(left), real(right)))),
        }
    }

    /// Processors divide reals several at a time, but whole numbers only one by one.
    fn divide(&mut self, remainder: bool, scalar: Scalar, operands: Interval) -> Option<Buffer> {
        let limit = if scalar == Scalar::Size { 0 } else { -1 };
        if operands.within(limit << 20, 1 << 20) {
            Some(self.divide_by(remainder, small_quotient))
        } else if operands.within(limit * i64::from(i32::MAX), i32::MAX.into()) {
            Some(self.divide_by(remainder, quotient))
        } else {
            None
        }
    }

    fn divide_by(&mut self, remainder: bool, quotient: impl Fn(i32, i32) -> i32) -> Buffer {
        let signed = move |left: i32, right: i32| {
            let sign = (left ^ right) >> 31;
            (quotient(left.wrapping_abs(), right.wrapping_abs()) ^ sign).wrapping_sub(sign)
        };
        let unless_zero = |right: i32, result: i32| result & -i32::from(right != 0);
        match remainder {
            true => self.zip(|left: i32, right| {
                unless_zero(right, left.minus(signed(left, right).times(right)))
            }),
            false => self.zip(|left, right| unless_zero(right, signed(left, right))),
        }
    }

    fn select<T: Lane>(&mut self) -> Buffer {
        let (conditions, then, otherwise) =
            (self.operand::<i8>(0), self.operand::<T>(1), self.operand::<T>(2));
        let choose = |((&condition, &then), &otherwise): ((&i8, &T), &T)| {
            otherwise ^ ((then ^ otherwise) & T::cut(condition.wrapping_neg().into()))
        };
        T::wrap(
            self.lanes
                .pool
                .collect(conditions.iter().zip(then.iter()).zip(otherwise.iter()).map(choose)),
        )
    }

    #[inline]
    fn map<T: Lane, R: Lane>(&mut self, op: impl FnMut(T) -> R) -> Buffer {
        let values = self.operand::<T>(0);
        R::wrap(self.lanes.pool.collect(values.iter().copied().map(op)))
    }

    #[inline]
    fn zip<T: Lane, R: Lane>(&mut self, mut op: impl FnMut(T, T) -> R) -> Buffer {
        let (left, right) = (self.operand::<T>(0), self.operand::<T>(1));
        R::wrap(
            self.lanes
                .pool
                .collect(left.iter().zip(right.iter()).map(|(&left, &right)| op(left, right))),
        )
    }

    fn operand<T: Lane>(&mut self, index: usize) -> Rc<Vec<T>> {
        let (operand, axes) =
            (self.graph.node(self.node).operands[index], self.graph.facts[self.node as usize].axes);
        self.lanes.fetch(self.graph, self.region, operand, axes)
    }
}

/// `left / right` rounded down, for numbers that aren't negative. With a half added to `left`, the
/// true quotient is never within rounding error of a whole number. Adding 1.5 times the power of
/// two at which reals are one apart then leaves the nearest whole number in the low bits.
#[inline]
fn quotient(left: i32, right: i32) -> i32 {
    ((f64::from(left) + 0.5) / f64::from(right) - 0.5 + (3_u64 << 51) as f64).to_bits() as i32
}

/// The same in single precision, for numbers up to 2²⁰.
#[inline]
fn small_quotient(left: i32, right: i32) -> i32 {
    ((left as f32 + 0.5) / right as f32 - 0.5 + (3 << 22) as f32).to_bits() as i32 & 0x3F_FFFF
}

#[cfg(test)]
mod tests {
    #[test]
    fn division_through_reals_is_exact_at_every_step() {
        for right in (1..2000).chain([65_535, (1 << 20) - 1, 1 << 20]) {
            for (limit, quotient) in [
                (1 << 20, super::small_quotient as fn(i32, i32) -> i32),
                (i32::MAX, super::quotient),
            ] {
                let top = limit / right * right;
                for left in [0, right - 1, right, top - 1, top, limit] {
                    assert_eq!(quotient(left, right), left / right, "{left} / {right}");
                }
            }
        }
    }
}
