//! Computes one node for every input of a small box, in loops that the compiler vectorises.
//!
//! The fast loops apply only where the bounds rule out faults and wrapping. Everything else goes
//! through [`edgebook_lang::arithmetic`], one value at a time.

use crate::division::{Reciprocal, quotient, small_quotient};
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
            Kind::BinaryFaults(Binary::Add, Scalar::Int) => self.zip(|left: i32, right| {
                i8::from((left ^ left.plus(right)) & (right ^ left.plus(right)) < 0)
            }),
            Kind::BinaryFaults(Binary::Subtract, Scalar::Int) => self
                .zip(|left: i32, right| i8::from((left ^ right) & (left ^ left.minus(right)) < 0)),
            Kind::BinaryFaults(Binary::Multiply, Scalar::Int) => self.zip(|left: i32, right| {
                i8::from((f64::from(left) * f64::from(right) + 0.5).abs() > f64::from(1_u32 << 31))
            }),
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
                return self.divide(op == Binary::Remainder, scalar, left, right);
            }
            // Nothing looks at the result of an overflow, so an `int` may as well wrap.
            Binary::Add | Binary::Subtract | Binary::Multiply if scalar == Scalar::Int => {
                self.ring(op, result)
            }
            _ if !plain => return None,
            Binary::Less => {
                with_lane!(operands, T => self.zip(|left: T, right| i8::from(left < right)))
            }
            Binary::NotEqual => {
                with_lane!(operands, T => self.zip(|left: T, right| i8::from(left != right)))
            }
            Binary::Add | Binary::Subtract | Binary::Multiply => self.ring(op, result),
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

    /// The low bits of these results depend only on the low bits of the operands.
    fn ring(&mut self, op: Binary, result: Interval) -> Buffer {
        match op {
            Binary::Add => with_lane!(result, T => self.zip(T::plus)),
            Binary::Subtract => with_lane!(result, T => self.zip(T::minus)),
            _ => with_lane!(result, T => self.zip(T::times)),
        }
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

    fn divide(
        &mut self,
        remainder: bool,
        scalar: Scalar,
        left: Interval,
        right: Interval,
    ) -> Option<Buffer> {
        let both = left.hull(right);
        if !both.within(if scalar == Scalar::Size { 0 } else { i32::MIN.into() }, i32::MAX.into()) {
            return None;
        } else if right.low == right.high && right.low > 1 {
            return Some(self.divide_by_constant(remainder, left, right.low as i32));
        }
        // The one quotient that doesn't fit an `int` is right for a `long`.
        (left.low > i32::MIN.into() || scalar == Scalar::Int).then(|| {
            match both.within(-1 << 20, 1 << 20) {
                true => self.divide_through_reals(remainder, small_quotient),
                false => self.divide_through_reals(remainder, quotient),
            }
        })
    }

    fn divide_by_constant(&mut self, remainder: bool, dividend: Interval, divisor: i32) -> Buffer {
        if dividend.within(0, i16::MAX.into())
            && let Ok(divisor) = i16::try_from(divisor)
        {
            let reciprocal = Reciprocal::new(divisor as u32, 15);
            return self.quotient_or_remainder(remainder, divisor, move |left: i16| {
                reciprocal.short(left as u16) as i16
            });
        }
        let reciprocal = Reciprocal::new(divisor as u32, 31);
        let magnitude = move |left: i32| reciprocal.long(left as u32) as i32;
        match dividend.low >= 0 {
            true => self.quotient_or_remainder(remainder, divisor, magnitude),
            false => self.quotient_or_remainder(remainder, divisor, move |left: i32| {
                with_sign(magnitude(left.wrapping_abs()), left)
            }),
        }
    }

    fn quotient_or_remainder<T: Lane>(
        &mut self,
        remainder: bool,
        divisor: T,
        quotient: impl Fn(T) -> T,
    ) -> Buffer {
        match remainder {
            true => self.map(move |left: T| left.minus(quotient(left).times(divisor))),
            false => self.map(quotient),
        }
    }

    fn divide_through_reals(
        &mut self,
        remainder: bool,
        magnitude: impl Fn(i32, i32) -> i32,
    ) -> Buffer {
        let quotient = move |left: i32, right: i32| with_sign(magnitude(left, right), left ^ right);
        let unless_zero = |right: i32, result: i32| result & -i32::from(right != 0);
        match remainder {
            true => self.zip(move |left: i32, right| {
                unless_zero(right, left.minus(quotient(left, right).times(right)))
            }),
            false => self.zip(move |left, right| unless_zero(right, quotient(left, right))),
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

/// A magnitude with the sign of another number.
#[inline]
fn with_sign(magnitude: i32, signed: i32) -> i32 {
    (magnitude ^ signed >> 31).wrapping_sub(signed >> 31)
}
