//! Compiles tests, `&&`, `||` and `?:` into jumps.

use super::emit::Label;
use super::expressions::Value;
use super::{Checked, Compiler, error};
use crate::syntax::tree::{Expression, ExpressionKind as Kind, Name};
use crate::{Form, Op, PointId, PointKind, SiteKind, Span, Type, Way};

/// How many conditions one decision may have.
const CONDITION_LIMIT: usize = 64;

/// A two-way decision whose true side is being compiled.
pub struct Fork {
    decision: PointId,
    span: Span,
    otherwise: Label,
    conditions: usize,
}

impl<'a> Compiler<'a> {
    /// Compiles a test. What is emitted next runs when it is true.
    pub fn fork(&mut self, test: &Expression<'a>, form: Form) -> Fork {
        let (owner, effects) = (self.body.owner, self.effects);
        self.begin(PointKind::Decision(form), test.span);
        let decision = self.body.owner;
        if form == Form::Value {
            self.body.owner = owner;
        }
        let mut fork = Fork { decision, span: test.span, otherwise: self.label(), conditions: 0 };
        let compiled = self.jump_if(test, false, fork.otherwise, &mut fork);
        self.report(compiled);
        self.site(test.span, test.exact && form != Form::Value, self.effects == effects, |_| {
            SiteKind::Test
        });
        self.mark(PointKind::Outcome { decision, way: Way::True }, test.span);
        self.body.owner = owner;
        fork
    }

    /// What is emitted next runs when the test is false.
    pub fn otherwise(&mut self, fork: Fork) {
        self.bind(fork.otherwise);
        self.mark(PointKind::Outcome { decision: fork.decision, way: Way::False }, fork.span);
    }

    fn jump_if(
        &mut self,
        test: &Expression<'a>,
        when: bool,
        target: Label,
        fork: &mut Fork,
    ) -> Checked<()> {
        match &test.kind {
            Kind::Prefix("!", inner) if is_compound(inner) => {
                self.jump_if(inner, !when, target, fork)
            }
            Kind::Binary(operator, sides) if is_compound(test) => {
                let (effects, skip) = (self.effects, self.label());
                // The value of the left side that settles the whole.
                let settles = operator.text == "||";
                self.jump_if(
                    &sides[0],
                    settles,
                    if settles == when { target } else { skip },
                    fork,
                )?;
                self.jump_if(&sides[1], when, target, fork)?;
                self.bind(skip);
                self.binary_site(test, *operator, sides, false, effects);
                Ok(())
            }
            _ => self.condition(test, when, target, fork),
        }
    }

    fn condition(
        &mut self,
        test: &Expression<'a>,
        when: bool,
        target: Label,
        fork: &mut Fork,
    ) -> Checked<()> {
        let (decision, index, top) = (fork.decision, fork.conditions, self.body.top);
        fork.conditions += 1;
        if fork.conditions > CONDITION_LIMIT {
            return error(
                fork.span,
                format!("this has more than {CONDITION_LIMIT} conditions"),
                "split it up",
            );
        }
        let truth = self.truth(test)?;
        if self.analyse {
            let skip = self.label();
            self.branch(truth.slot, !when, skip);
            self.release(top);
            self.mark(PointKind::Condition { decision, index, value: when }, test.span);
            self.jump(target);
            self.bind(skip);
            self.mark(PointKind::Condition { decision, index, value: !when }, test.span);
        } else {
            self.branch(truth.slot, when, target);
            self.release(top);
        }
        Ok(())
    }

    /// `&&` or `||` used as a value.
    pub fn logical(&mut self, expression: &Expression<'a>) -> Value {
        let (to, after) = (self.temporary(), self.label());
        let (one, zero) = (self.constant_slot(1), self.constant_slot(0));
        let fork = self.fork(expression, Form::Value);
        self.emit(Op::Copy { to, from: one });
        self.jump(after);
        self.otherwise(fork);
        self.emit(Op::Copy { to, from: zero });
        self.bind(after);
        Value::new(Type::INT, to)
    }

    pub fn ternary(&mut self, [test, then, otherwise]: &[Expression<'a>; 3]) -> Checked<Value> {
        let (to, after, converted) = (self.temporary(), self.label(), self.label());
        let (owner, fork) = (self.body.owner, self.fork(test, Form::Ternary));
        let first = self.arm(then)?;
        // The first side is converted once the second side's type is known.
        self.jump(converted);
        self.otherwise(fork);
        let second = self.arm(otherwise)?;
        self.body.owner = owner;
        let ty = match (first.ty.scalar(), second.ty.scalar()) {
            (Some(first), Some(second)) => Type::Scalar(first.common(second)),
            (Some(_), None) => second.ty.clone(),
            _ => first.ty.clone(),
        };
        for (value, span, label) in
            [(second, otherwise.span, None), (first, then.span, Some(converted))]
        {
            label.into_iter().for_each(|label| self.bind(label));
            if ty != Type::Void {
                let from = self.convert(value, &ty, span)?.slot;
                self.emit(Op::Copy { to, from });
            }
            self.jump(after);
        }
        self.release(to.0 as usize + 1);
        self.bind(after);
        Ok(Value::new(ty, to))
    }

    fn arm(&mut self, arm: &Expression<'a>) -> Checked<Value> {
        self.begin(PointKind::Arm, arm.span);
        self.expression(arm, true)
    }
}

pub fn is_compound(expression: &Expression) -> bool {
    match &expression.kind {
        Kind::Binary(Name { text, .. }, _) => matches!(*text, "&&" | "||"),
        Kind::Prefix("!", inner) => is_compound(inner),
        _ => false,
    }
}
