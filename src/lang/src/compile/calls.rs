//! Compiles calls to the program's functions and to the standard library.

use super::expressions::Value;
use super::library::{self, Maths};
use super::{Checked, Compiler, error};
use crate::arithmetic::Fault;
use crate::syntax::tree::{Expression, Name};
use crate::{Op, Span, Type};

impl<'a> Compiler<'a> {
    pub fn call(
        &mut self,
        name: Name<'a>,
        arguments: &[Expression<'a>],
        span: Span,
        used: bool,
    ) -> Checked<Value> {
        let defined =
            |known: &crate::Function| known.name == name.text && known.span != Span::default();
        if !self.program.functions.iter().any(defined)
            && let Some(value) = self.built_in(name, arguments, span, used)?
        {
            return Ok(value);
        }
        let Some(function) = self.find_function(name.text) else {
            return error(
                name.span,
                format!("there is no function `{}`", name.text),
                library::advice(name.text),
            );
        };
        let types: Vec<Type> =
            self.program.functions[function].parameters.iter().map(|(_, ty)| ty.clone()).collect();
        let values = self.arguments(name, arguments, &types)?;
        Ok(self.invoke(function, &values, span, used))
    }

    /// A function of the program's, or else one that the library writes in C.
    pub fn find_function(&mut self, name: &str) -> Option<usize> {
        let known = self.program.functions.iter().position(|known| known.name == name);
        if known.is_some_and(|index| self.program.functions[index].span != Span::default()) {
            return known;
        }
        self.library_function(name).or(known)
    }

    /// Evaluates arguments from right to left, as gcc does.
    pub fn arguments(
        &mut self,
        name: Name,
        arguments: &[Expression<'a>],
        types: &[Type],
    ) -> Checked<Vec<Value>> {
        if arguments.len() != types.len() {
            let message =
                format!("`{}` takes {} arguments, not {}", name.text, types.len(), arguments.len());
            return error(name.span, message, "give one for each parameter");
        }
        let values =
            arguments.iter().zip(types).rev().map(|(argument, ty)| self.value_as(argument, ty));
        let mut values = values.collect::<Checked<Vec<_>>>()?;
        values.reverse();
        Ok(values)
    }

    pub fn invoke(&mut self, function: usize, values: &[Value], span: Span, used: bool) -> Value {
        let (to, arguments) = (self.temporary(), self.frame_slots(values.len()));
        for (index, value) in values.iter().enumerate() {
            self.emit(Op::Copy { to: arguments.plus(index), from: value.slot });
        }
        let callee = &self.program.functions[function];
        let (returns, op) =
            (callee.returns.clone(), Op::Call { function: function as u32, to, arguments });
        self.body.span = span;
        if callee.pure {
            self.emit(op)
        } else {
            self.emit_effect(op)
        }
        if used && returns != Type::Void {
            self.emit(Op::Check { slot: to, fault: Fault::NoReturnValue });
        }
        Value::new(returns, to)
    }

    fn built_in(
        &mut self,
        name: Name<'a>,
        arguments: &[Expression<'a>],
        span: Span,
        used: bool,
    ) -> Checked<Option<Value>> {
        if let Some((maths, scalar)) = library::maths(name.text) {
            let arity = if matches!(maths, Maths::Unary(_)) { 1 } else { 2 };
            let values = self.arguments(name, arguments, &vec![Type::Scalar(scalar); arity])?;
            self.body.span = span;
            return Ok(Some(match maths {
                Maths::Unary(op) => self.apply(op, scalar, &values[0]),
                Maths::Binary(op) => self.arithmetic(op, scalar, &values[0], &values[1]),
            }));
        }
        match name.text {
            "exit" => {
                let status = self.arguments(name, arguments, &[Type::INT])?[0].slot;
                self.pass(self.body.leave);
                self.emit_effect(Op::Exit { status });
            }
            "abort" => self.emit_effect(Op::Fail(Fault::Aborted)),
            _ => return self.console(name, arguments, span, used),
        }
        Ok(Some(self.nothing()))
    }
}
