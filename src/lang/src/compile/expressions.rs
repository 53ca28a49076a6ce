//! Compiles expressions, with C's conversions.

use super::decisions::is_compound;
use super::scope::Symbol;
use super::{Checked, Compiler, error, library};
use crate::arithmetic::{Binary, Unary};
use crate::syntax::tree::{Expression, ExpressionKind as Kind, Name};
use crate::{Op, Pointer, Scalar, SiteKind, Slot, Span, Type};
use std::rc::Rc;

/// A value in a slot.
#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    pub slot: Slot,
    pub constant: Option<i64>,
}

impl Value {
    pub fn new(ty: Type, slot: Slot) -> Self {
        Self { ty, slot, constant: None }
    }
}

impl<'a> Compiler<'a> {
    /// Compiles an expression whose value is dropped.
    pub fn effect(&mut self, expression: &Expression<'a>) -> Checked<()> {
        self.expression(expression, false).map(drop)
    }

    pub fn value(&mut self, expression: &Expression<'a>) -> Checked<Value> {
        let value = self.expression(expression, true)?;
        if value.ty == Type::Void {
            return error(
                expression.span,
                "this gives no value",
                "call it as a statement of its own",
            );
        }
        Ok(value)
    }

    pub fn value_as(&mut self, expression: &Expression<'a>, ty: &Type) -> Checked<Value> {
        let value = self.value(expression)?;
        self.convert(value, ty, expression.span)
    }

    pub fn whole_value(&mut self, expression: &Expression<'a>) -> Checked<Value> {
        let value = self.value(expression)?;
        if value.ty.scalar().is_none_or(Scalar::is_real) {
            return error(
                expression.span,
                format!("this is a `{}`", value.ty),
                "a whole number is needed here",
            );
        }
        Ok(value)
    }

    /// A value that is zero when the expression is false.
    pub fn truth(&mut self, expression: &Expression<'a>) -> Checked<Value> {
        let value = self.value(expression)?;
        Ok(match value.ty.scalar() {
            Some(scalar) if scalar.is_real() => {
                self.apply(Unary::Convert(Scalar::Bool), scalar, &value)
            }
            _ => value,
        })
    }

    pub fn expression(&mut self, expression: &Expression<'a>, used: bool) -> Checked<Value> {
        let Expression { span, exact, .. } = *expression;
        match &expression.kind {
            _ if is_compound(expression) => Ok(self.logical(expression)),
            &Kind::Number(scalar, value) => {
                self.site(span, exact, true, |_| SiteKind::Constant { scalar, value });
                Ok(self.constant(scalar, value))
            }
            Kind::String(bytes) => self.string(bytes, span),
            Kind::Name(_) | Kind::Index(_) | Kind::Prefix("*", _) => self.named_value(expression),
            Kind::Prefix("&", operand) => self.address_of(operand),
            Kind::Prefix(operator, operand) => self.prefix(operator, operand, span),
            Kind::Step { operator, before, target } => {
                self.update(expression, *operator, target, None, *before || !used)
            }
            Kind::Assign(operator, sides) => self.assignment(expression, *operator, sides),
            Kind::Binary(Name { text: ",", .. }, sides) => {
                self.effect(&sides[0])?;
                self.expression(&sides[1], used)
            }
            Kind::Binary(operator, sides) => {
                let effects = self.effects;
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                let scalars = left.ty.scalar().zip(right.ty.scalar());
                let value = self.operate(binary_operator(operator.text), left, right, span)?;
                if let Some((left, right)) = scalars {
                    self.binary_site(
                        expression,
                        *operator,
                        sides,
                        left.common(right).is_real(),
                        effects,
                    );
                }
                Ok(value)
            }
            Kind::Ternary(parts) => self.ternary(parts),
            Kind::Call(name, arguments) => self.call(*name, arguments, span, used),
            Kind::Cast(name, operand) => match self.full_type(&name.0, &name.1)?.ty {
                Type::Void => self.effect(operand).map(|()| self.nothing()),
                ty => self.value_as(operand, &ty),
            },
            Kind::SizeOfType(name) => {
                let bytes = self.full_type(&name.0, &name.1)?.ty.bytes();
                Ok(self.constant(Scalar::Size, bytes.min(i32::MAX as usize) as i64))
            }
            Kind::SizeOf(operand) => {
                let bytes = self.without_code(|compiler| compiler.size_of(operand))?;
                Ok(self.constant(Scalar::Size, bytes as i64))
            }
        }
    }

    fn size_of(&mut self, operand: &Expression<'a>) -> Checked<usize> {
        Ok(match (self.place(operand)?, &operand.kind) {
            (Some(place), _) => place.ty().bytes(),
            (None, Kind::String(bytes)) => bytes.len() + 1,
            _ => self.value(operand)?.ty.bytes(),
        })
    }

    fn named_value(&mut self, expression: &Expression<'a>) -> Checked<Value> {
        let Expression { span, exact, .. } = *expression;
        let text = if let Kind::Name(text) = expression.kind { text } else { "" };
        let place = self.place(expression)?;
        let value = match (&place, self.lookup(text).map(|index| &self.scope[index].1)) {
            (Some(place), _) => self.read(place, span),
            (None, Some(&Symbol::Constant(value, _))) => self.constant(Scalar::Int, value),
            _ => match library::constant(text) {
                Some((scalar, value)) => self.constant(scalar, value),
                None => return self.unknown_name(Name { text, span }),
            },
        };
        self.site(
            span,
            exact && !text.is_empty() && value.ty.scalar().is_some(),
            true,
            |compiler| SiteKind::Name {
                constant: place.is_none(),
                others: compiler.stand_ins(text),
            },
        );
        Ok(value)
    }

    fn prefix(&mut self, operator: &str, operand: &Expression<'a>, span: Span) -> Checked<Value> {
        let value = self.value(operand)?;
        let (symbol, other) = match operator {
            "!" => ("==", 0),
            "~" => ("^", -1),
            "+" => ("*", 1),
            _ => {
                let scalar = value.ty.scalar().unwrap_or(Scalar::Int).promoted();
                let value = self.convert(value, &Type::Scalar(scalar), span)?;
                return Ok(self.apply(Unary::Negate, scalar, &value));
            }
        };
        let other = self.constant(Scalar::Int, other);
        self.operate(binary_operator(symbol), value, other, span)
    }

    pub fn binary_site(
        &mut self,
        whole: &Expression,
        operator: Name,
        [left, right]: &[Expression; 2],
        real: bool,
        effects: usize,
    ) {
        let written =
            left.outer.end <= operator.span.start && operator.span.end <= right.outer.start;
        let kind = SiteKind::Binary {
            operator: operator.span,
            left: left.outer,
            right: right.outer,
            real,
        };
        self.site(whole.span, whole.exact && written, self.effects == effects, |_| kind);
    }

    /// Applies a binary operator after the usual conversions.
    pub fn operate(
        &mut self,
        (op, swapped): (Binary, bool),
        left: Value,
        right: Value,
        span: Span,
    ) -> Checked<Value> {
        use Binary::*;
        let (left, right) = if swapped { (right, left) } else { (left, right) };
        let (Some(first), Some(second)) = (left.ty.scalar(), right.ty.scalar()) else {
            return match (op, left.constant == Some(0) || right.constant == Some(0)) {
                (Equal | NotEqual, true) => Ok(self.arithmetic(op, Scalar::Long, &left, &right)),
                _ if op.is_comparison() => error(
                    span,
                    "strings and arrays can't be compared like this",
                    "use `strcmp`, or single quotes for one character",
                ),
                _ => error(
                    span,
                    "arithmetic on pointers isn't supported",
                    "use an index, as in `p[i]`",
                ),
            };
        };
        if first.common(second).is_real()
            && matches!(op, Remainder | ShiftLeft | ShiftRight | And | Or | Xor)
        {
            return error(
                span,
                "this operator needs whole numbers",
                "use `fmod` for a remainder and `pow` for a power, or cast to `int`",
            );
        }
        let shifts = matches!(op, ShiftLeft | ShiftRight);
        let scalar = if shifts { first.promoted() } else { first.common(second) };
        let left = self.convert(left, &Type::Scalar(scalar), span)?;
        let right = if shifts { right } else { self.convert(right, &Type::Scalar(scalar), span)? };
        self.body.span = span;
        Ok(self.arithmetic(op, scalar, &left, &right))
    }

    /// Applies a binary operator to operands that already have the type `scalar`.
    pub fn arithmetic(&mut self, op: Binary, scalar: Scalar, left: &Value, right: &Value) -> Value {
        let result = if op.is_comparison() { Scalar::Int } else { scalar };
        if let Some((left, right)) = left.constant.zip(right.constant)
            && let Ok(folded) = op.apply(scalar, left, right)
        {
            return self.constant(result, folded);
        }
        let to = self.temporary();
        self.emit(Op::Binary { op, scalar, to, left: left.slot, right: right.slot });
        Value::new(Type::Scalar(result), to)
    }

    pub fn apply(&mut self, op: Unary, scalar: Scalar, value: &Value) -> Value {
        if let Some(Ok(folded)) = value.constant.map(|constant| op.apply(scalar, constant)) {
            return self.constant(op.result(scalar), folded);
        }
        let to = self.temporary();
        self.emit(Op::Unary { op, scalar, to, from: value.slot });
        Value::new(Type::Scalar(op.result(scalar)), to)
    }

    pub fn convert(&mut self, value: Value, ty: &Type, span: Span) -> Checked<Value> {
        let holds = |wide: Scalar, narrow: Scalar| {
            let (wide_bounds, (low, high)) = (wide.bounds(), narrow.bounds());
            wide.is_real() == narrow.is_real()
                && wide > narrow
                && wide_bounds.0 <= low
                && high <= wide_bounds.1
        };
        self.body.span = span;
        match (&value.ty, ty) {
            (from, to) if from == to => Ok(value),
            (&Type::Scalar(from), &Type::Scalar(to)) if !holds(to, from) => {
                Ok(self.apply(Unary::Convert(to), from, &value))
            }
            (Type::Scalar(_), Type::Scalar(_)) => Ok(Value { ty: ty.clone(), ..value }),
            (Type::Scalar(_), Type::Pointer(_)) if value.constant == Some(0) => {
                Ok(Value { ty: ty.clone(), ..value })
            }
            (from, to) => {
                let hint = match to {
                    Type::Scalar(Scalar::Char) => "put one character in single quotes",
                    Type::Pointer(element) if **element == *from => "put `&` before the variable",
                    _ => "change one of the two types",
                };
                error(span, format!("this is `{from}`, where `{to}` is needed"), hint)
            }
        }
    }

    fn string(&mut self, bytes: &[u8], span: Span) -> Checked<Value> {
        let first = self.storage(bytes.len() + 1, true, span)?.address(0);
        for (cell, &byte) in self.program.statics[first..].iter_mut().zip(bytes) {
            *cell = (byte as i8).into();
        }
        let pointer = Pointer { first, cells: bytes.len() + 1 };
        Ok(self.constant_of(Type::Pointer(Rc::new(Type::Scalar(Scalar::Char))), pointer.pack()))
    }

    pub fn constant(&mut self, scalar: Scalar, value: i64) -> Value {
        self.constant_of(Type::Scalar(scalar), value)
    }

    pub fn constant_of(&mut self, ty: Type, value: i64) -> Value {
        Value { ty, slot: self.constant_slot(value), constant: Some(value) }
    }

    pub fn nothing(&mut self) -> Value {
        Value::new(Type::Void, self.constant_slot(0))
    }
}

/// The operator, and whether its operands change places.
pub fn binary_operator(symbol: &str) -> (Binary, bool) {
    let op = match symbol {
        "+" => Binary::Add,
        "-" => Binary::Subtract,
        "*" => Binary::Multiply,
        "/" => Binary::Divide,
        "%" => Binary::Remainder,
        "<<" => Binary::ShiftLeft,
        ">>" => Binary::ShiftRight,
        "&" => Binary::And,
        "|" => Binary::Or,
        "^" => Binary::Xor,
        "<" | ">" => Binary::Less,
        "<=" | ">=" => Binary::LessOrEqual,
        "==" => Binary::Equal,
        _ => Binary::NotEqual,
    };
    (op, matches!(symbol, ">" | ">="))
}
