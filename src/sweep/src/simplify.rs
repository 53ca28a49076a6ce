//! Builds operator nodes, in the simplest form that the bounds allow.

use crate::graph::{FALSE, Graph, Kind, Node, NodeId, TRUE};
use crate::interval::{self, Interval};
use edgebook_lang::Scalar;
use edgebook_lang::arithmetic::{Binary, Unary};

/// How far a comparison is pushed into what its two sides share.
const COMPARISON_DEPTH: u32 = 64;

impl Graph {
    pub fn binary(&mut self, op: Binary, scalar: Scalar, left: NodeId, right: NodeId) -> NodeId {
        use Binary::*;
        let (first, second) = (self.interval(left), self.interval(right));
        let whole = !scalar.is_real();
        match op {
            And | Or | Xor if first.is_boolean() && second.is_boolean() => {
                return self.logic(op, left, right);
            }
            _ if first.low == first.high && second.low == second.high => {
                return self.constant(op.apply(scalar, first.low, second.low).unwrap_or(0));
            }

            // Six comparisons become two, so that mutants share them.
            Equal | LessOrEqual => {
                let opposite =
                    self.binary(if op == Equal { NotEqual } else { Less }, scalar, right, left);
                return self.not(opposite);
            }
            NotEqual if whole => return self.differ(left, right, COMPARISON_DEPTH),
            Less | NotEqual if left == right => return FALSE,
            Add | Subtract if whole && right == FALSE => return left,
            Multiply | Divide if whole && right == TRUE => return left,
            Add if whole && left == FALSE => return right,
            Multiply if whole && left == TRUE => return right,
            Remainder if whole && first.low >= 0 && first.high < second.low => return left,
            _ => {}
        }
        let estimate = interval::binary(op, scalar, first, second);
        if let Some(regrouped) =
            (op == Add && whole && estimate.plain).then(|| self.regroup(left, right)).flatten()
        {
            return regrouped;
        }
        let commutes = matches!(op, Add | Multiply | And | Or | Xor | NotEqual);
        let operands =
            if commutes && left > right { [right, left, FALSE] } else { [left, right, FALSE] };
        self.add(Kind::Binary(op, scalar), operands, estimate.interval, estimate.plain)
    }

    pub(crate) fn binary_faults(
        &mut self,
        op: Binary,
        scalar: Scalar,
        left: NodeId,
        right: NodeId,
    ) -> NodeId {
        let (first, second) = (self.interval(left), self.interval(right));
        let divides = matches!(op, Binary::Divide | Binary::Remainder) && !scalar.is_real();
        match (self.value(left), self.value(right)) {
            _ if op.is_comparison() => FALSE,
            (Some(left), Some(right)) => op.apply(scalar, left, right).is_err().into(),
            _ if !interval::binary(op, scalar, first, second).may_fault => FALSE,
            _ if divides => {
                let by_zero = self.equal(right, FALSE);
                if scalar == Scalar::Size || !interval::may_overflow_dividing(scalar, first, second)
                {
                    return by_zero;
                }
                let [least, minus_one] = [scalar.bounds().0, -1].map(|value| self.constant(value));
                let (is_least, by_minus_one) =
                    (self.equal(left, least), self.equal(right, minus_one));
                let overflows = self.and(is_least, by_minus_one);
                self.or(by_zero, overflows)
            }
            _ => self.add(
                Kind::BinaryFaults(op, scalar),
                [left, right, FALSE],
                Interval::BOOLEAN,
                false,
            ),
        }
    }

    pub fn unary(&mut self, op: Unary, scalar: Scalar, operand: NodeId) -> NodeId {
        if let Some(value) = self.value(operand) {
            return self.constant(op.apply(scalar, value).unwrap_or(0));
        }
        let estimate = interval::unary(op, scalar, self.interval(operand));
        match op {
            _ if scalar.is_real() => {}
            Unary::Negate => return self.binary(Binary::Subtract, scalar, FALSE, operand),
            Unary::Absolute if self.interval(operand).low >= 0 => return operand,
            Unary::Convert(Scalar::Bool) => return self.truth(operand),
            Unary::Convert(target) if !target.is_real() && estimate.plain => return operand,
            _ => {}
        }
        self.add(
            Kind::Unary(op, scalar),
            [operand, FALSE, FALSE],
            estimate.interval,
            estimate.plain,
        )
    }

    pub(crate) fn unary_faults(&mut self, op: Unary, scalar: Scalar, operand: NodeId) -> NodeId {
        match self.value(operand) {
            Some(value) => op.apply(scalar, value).is_err().into(),
            _ if op == Unary::Negate && !scalar.is_real() => {
                self.binary_faults(Binary::Subtract, scalar, FALSE, operand)
            }
            _ if !interval::unary(op, scalar, self.interval(operand)).may_fault => FALSE,
            _ => self.add(
                Kind::UnaryFaults(op, scalar),
                [operand, FALSE, FALSE],
                Interval::BOOLEAN,
                false,
            ),
        }
    }

    /// `condition` is 0 or 1.
    pub fn select(&mut self, condition: NodeId, then: NodeId, otherwise: NodeId) -> NodeId {
        if condition == TRUE || then == otherwise {
            return then;
        } else if condition == FALSE {
            return otherwise;
        }
        let interval = self.interval(then).hull(self.interval(otherwise));
        match (then, otherwise) {
            (_, FALSE) if interval.is_boolean() => self.and(condition, then),
            (TRUE, _) if interval.is_boolean() => self.or(condition, otherwise),
            (FALSE, _) | (_, TRUE) if interval.is_boolean() => {
                let opposite = self.not(condition);
                self.select(opposite, otherwise, then)
            }
            _ if let Some(opposite) = self.negated(condition) => {
                self.select(opposite, otherwise, then)
            }
            _ => self.add(Kind::Select, [condition, then, otherwise], interval, true),
        }
    }

    pub fn and(&mut self, left: NodeId, right: NodeId) -> NodeId {
        self.logic(Binary::And, left, right)
    }

    pub fn or(&mut self, left: NodeId, right: NodeId) -> NodeId {
        self.logic(Binary::Or, left, right)
    }

    pub fn not(&mut self, operand: NodeId) -> NodeId {
        self.logic(Binary::Xor, TRUE, operand)
    }

    /// Whether a whole number isn't 0.
    pub fn truth(&mut self, operand: NodeId) -> NodeId {
        self.unequal(operand, FALSE)
    }

    pub fn equal(&mut self, left: NodeId, right: NodeId) -> NodeId {
        self.binary(Binary::Equal, Scalar::Long, left, right)
    }

    pub fn unequal(&mut self, left: NodeId, right: NodeId) -> NodeId {
        self.differ(left, right, COMPARISON_DEPTH)
    }

    /// `code * radix + digit`, if that can't overflow.
    pub fn push_digit(&mut self, code: NodeId, radix: i64, digit: NodeId) -> Option<NodeId> {
        self.interval(code).high.checked_add(1)?.checked_mul(radix)?;
        let radix = self.constant(radix);
        let shifted = self.binary(Binary::Multiply, Scalar::Long, code, radix);
        Some(self.binary(Binary::Add, Scalar::Long, shifted, digit))
    }

    /// `(x + y) + z` as `x + (y + z)`, where `y + z` varies along fewer axes than `x + y`.
    fn regroup(&mut self, left: NodeId, right: NodeId) -> Option<NodeId> {
        let axes = |node: NodeId| self.facts[node as usize].axes;
        let mut choices = [(left, right), (right, left)].into_iter().flat_map(|(sum, z)| {
            let [x, y] = self.plain_sum(sum).unwrap_or([sum; 2]);
            [(sum, x, y, z), (sum, y, x, z)]
        });
        let (_, x, y, z) = choices.find(|&(sum, x, y, z)| {
            let is_small =
                [x, y, z].iter().all(|&part| self.interval(part).within(-1 << 60, 1 << 60));
            y != sum && (axes(y) | axes(z)).count_ones() < axes(sum).count_ones() && is_small
        })?;
        let inner = self.binary(Binary::Add, Scalar::Long, y, z);
        let interval =
            interval::binary(Binary::Add, Scalar::Long, self.interval(x), self.interval(inner))
                .interval;
        Some(self.add(
            Kind::Binary(Binary::Add, Scalar::Long),
            [x.min(inner), x.max(inner), FALSE],
            interval,
            true,
        ))
    }

    /// The terms of a sum of whole numbers that neither faults nor wraps.
    fn plain_sum(&self, node: NodeId) -> Option<[NodeId; 2]> {
        let Node { kind: Kind::Binary(Binary::Add, scalar), operands: [x, y, _] } = self.node(node)
        else {
            return None;
        };
        (!scalar.is_real() && self.facts[node as usize].plain).then_some([x, y])
    }

    /// Two sums without the terms that they share.
    fn cancel(&self, mut left: NodeId, mut right: NodeId) -> (NodeId, NodeId) {
        while let Some(([a, b], [x, y])) = self.plain_sum(left).zip(self.plain_sum(right))
            && let Some(&(_, _, one, other)) =
                [(a, x, b, y), (a, y, b, x), (b, x, a, y), (b, y, a, x)]
                    .iter()
                    .find(|parts| parts.0 == parts.1)
        {
            (left, right) = (one, other);
        }
        (left, right)
    }

    /// What a node is the `!` of.
    pub(crate) fn negated(&self, node: NodeId) -> Option<NodeId> {
        match self.node(node) {
            Node { kind: Kind::Binary(Binary::Xor, Scalar::Bool), operands: [TRUE, inner, _] } => {
                Some(inner)
            }
            _ => None,
        }
    }

    fn logic(&mut self, op: Binary, left: NodeId, right: NodeId) -> NodeId {
        let (first, second) = (left.min(right), left.max(right));
        match (op, first) {
            (Binary::Xor, _) if first == second => FALSE,
            (Binary::And, FALSE) | (Binary::Or, TRUE) => first,
            (Binary::And, TRUE) | (_, FALSE) => second,
            _ if first == second => first,
            (Binary::Xor, TRUE) if let Some(inner) = self.negated(second) => inner,
            _ if self.negated(second) == Some(first) => (op != Binary::And).into(),
            _ => self.add(
                Kind::Binary(op, Scalar::Bool),
                [first, second, FALSE],
                Interval::BOOLEAN,
                true,
            ),
        }
    }

    /// Whether two whole numbers differ. A mutant's result is mostly built like the original's,
    /// so the comparison is moved down to the part that isn't.
    fn differ(&mut self, left: NodeId, right: NodeId, depth: u32) -> NodeId {
        let (left, right) = (left.min(right), left.max(right));
        let (first, second) = (self.interval(left), self.interval(right));
        if left == right {
            return FALSE;
        } else if first.high < second.low || second.high < first.low {
            return TRUE;
        } else if first.is_boolean() && second.is_boolean() {
            return self.logic(Binary::Xor, left, right);
        } else if let Some(simpler) =
            depth.checked_sub(1).and_then(|depth| self.differ_inside(left, right, depth))
        {
            return simpler;
        }
        self.add(
            Kind::Binary(Binary::NotEqual, Scalar::Long),
            [left, right, FALSE],
            Interval::BOOLEAN,
            true,
        )
    }

    fn differ_inside(&mut self, left: NodeId, right: NodeId, depth: u32) -> Option<NodeId> {
        let (Node { kind, operands: [a, b, c] }, Node { kind: other, operands: [x, y, z] }) =
            (self.node(left), self.node(right));
        let plain = self.facts[left as usize].plain && self.facts[right as usize].plain;
        // They differ when `when` holds and these two parts differ.
        let (when, one, another) = match (kind, other) {
            (Kind::Select, Kind::Select) if a == x && c == z => (a, b, y),
            (Kind::Select, Kind::Select) if a == x && b == y => (self.not(a), c, z),
            (Kind::Select, Kind::Select) if (b, c) == (y, z) => {
                (self.logic(Binary::Xor, a, x), b, c)
            }
            (Kind::Binary(Binary::Remainder, scalar), _)
                if kind == other && b == y && plain && !scalar.is_real() =>
            {
                // Of numbers that aren't negative, the remainders differ unless the divisor divides their difference.
                let (one, other) = self.cancel(a, x);
                let is_small = |node| self.interval(node).within(-1 << 60, 1 << 60);
                if one == a
                    || self.interval(a).low < 0
                    || self.interval(x).low < 0
                    || !is_small(one)
                    || !is_small(other)
                {
                    return None;
                }
                let difference = self.binary(Binary::Subtract, Scalar::Long, one, other);
                (TRUE, self.binary(Binary::Remainder, Scalar::Long, difference, b), FALSE)
            }
            _ if let (one, other) = self.cancel(left, right)
                && one != left =>
            {
                (TRUE, one, other)
            }
            (_, Kind::Select) if left == z => (x, y, z),
            (_, Kind::Select) if left == y => (self.not(x), y, z),
            (Kind::Binary(op @ (Binary::Subtract | Binary::Multiply), scalar), _)
                if kind == other && plain && !scalar.is_real() =>
            {
                let crosswise = op != Binary::Subtract;
                let (shared, one, another) = match () {
                    () if a == x => (a, b, y),
                    () if b == y => (b, a, x),
                    () if a == y && crosswise => (a, b, x),
                    () if b == x && crosswise => (b, a, y),
                    () => return None,
                };
                (
                    if op == Binary::Multiply { self.differ(shared, FALSE, 0) } else { TRUE },
                    one,
                    another,
                )
            }
            _ => return None,
        };
        let parts_differ = self.differ(one, another, depth);
        Some(self.and(when, parts_differ))
    }
}
