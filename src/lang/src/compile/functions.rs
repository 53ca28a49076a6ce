//! Compiles function signatures and bodies.

use super::places::Place;
use super::scope::{Declared, Symbol};
use super::{Body, Checked, Compiler, error};
use crate::syntax::tree::{self, Declarator};
use crate::{Access, Diagnostic, Function, Op, PointKind, Slot, Span, Type, UNSET};

impl<'a> Compiler<'a> {
    pub fn define_function(&mut self, function: &tree::Function<'a>) -> Checked<usize> {
        let returns = self.full_type(&function.specifiers, &function.declarator)?;
        let index = self.declare_function(returns, &function.declarator)?;
        let known = &mut self.program.functions[index];
        if known.span != Span::default() {
            let message = format!("`{}` is defined twice", known.name);
            return error(function.declarator.name.span, message, "rename or remove one");
        }
        known.span = function.span;
        Ok(index)
    }

    pub fn declare_function(
        &mut self,
        returns: Declared,
        declarator: &Declarator<'a>,
    ) -> Checked<usize> {
        let name = declarator.name;
        let parameters = self.parameters(declarator)?;
        let constants =
            returns.enumeration.iter().flat_map(|&index| &self.enumerations[index].constants);
        let function = Function {
            name: name.text.to_owned(),
            span: Span::default(),
            parameters: parameters
                .into_iter()
                .map(|(name, declared)| (name.text.to_owned(), declared.ty))
                .collect(),
            labels: constants.map(|&(name, value)| (name.to_owned(), value)).collect(),
            returns: returns.ty,
            code: 0..0,
            frame: 0,
            hidden: self.hidden,
            pure: false,
        };
        let functions = &mut self.program.functions;
        let Some(index) = functions.iter().position(|known| known.name == name.text) else {
            functions.push(function);
            return Ok(functions.len() - 1);
        };
        let known = &mut functions[index];
        let types = |function: &Function| {
            function.parameters.iter().map(|(_, ty)| ty.clone()).collect::<Vec<_>>()
        };
        // An empty list in a prototype says nothing about the parameters.
        let unstated = |function: &Function| function.parameters.is_empty();
        if known.returns != function.returns
            || !unstated(known) && !unstated(&function) && types(known) != types(&function)
        {
            let message = format!("`{}` is declared above with other types", name.text);
            return error(name.span, message, "make the two agree");
        }
        if known.span == Span::default() {
            *known = function;
        }
        Ok(index)
    }

    fn parameters(
        &mut self,
        declarator: &Declarator<'a>,
    ) -> Checked<Vec<(tree::Name<'a>, Declared)>> {
        let mut parameters = Vec::new();
        for (specifiers, declarator) in declarator.parameters.iter().flatten() {
            let mut declared = self.full_type(specifiers, declarator)?;
            match declared.ty {
                Type::Array(element, _) => declared.ty = Type::Pointer(element),
                Type::Void => {
                    return error(specifiers.span, "a parameter can't be `void`", "give it a type");
                }
                _ => {}
            }
            parameters.push((declarator.name, declared));
        }
        Ok(parameters)
    }

    pub fn function_body(&mut self, index: usize, function: &tree::Function<'a>) {
        let start = self.program.code.len();
        let careful = function.skips_declarations;
        self.body = Body { function: Some(index), careful, ..Body::default() };
        let closing = Span::new(function.span.end.saturating_sub(1), function.span.end);
        self.begin(PointKind::Enter, function.declarator.name.span);
        self.body.leave = self.point(PointKind::Leave, closing);
        self.scoped(function.span.end, |compiler| {
            let declared = compiler.declare_parameters(&function.declarator);
            compiler.report(declared);
            function.body.iter().for_each(|statement| compiler.statement(statement));
        });
        let is_main = function.declarator.name.text == "main";
        let nothing = self.constant_slot(if is_main { 0 } else { UNSET });
        self.body.span = closing;
        self.leave(nothing);
        self.resolve_labels(start);
        let Body { frame, impure, .. } = std::mem::take(&mut self.body);
        if careful {
            self.program.live[start..].fill(frame as u32);
        }
        let end = self.program.code.len();
        let compiled = &mut self.program.functions[index];
        (compiled.code, compiled.frame, compiled.pure) = (start..end, frame, !impure);
    }

    fn declare_parameters(&mut self, declarator: &Declarator<'a>) -> Checked<()> {
        for (name, declared) in self.parameters(declarator)? {
            if name.text.is_empty() {
                return error(declarator.name.span, "a parameter has no name", "name each one");
            }
            let slot = self.temporary();
            let binding = self.binding(name, declared, slot);
            self.access(&Place::Variable(binding.clone()), Access::Define, name.span);
            self.declare(name, Symbol::Variable(binding))?;
        }
        Ok(())
    }

    pub fn leave(&mut self, from: Slot) {
        self.pass(self.body.leave);
        self.emit(Op::Return { from });
    }

    fn resolve_labels(&mut self, start: usize) {
        for (name, label) in &self.body.named_labels {
            if self.body.labels[label.0 as usize].is_none() {
                let message = format!("there is no label `{}` in this function", name.text);
                self.errors.push(Diagnostic::new(name.span, message));
            }
        }
        for op in &mut self.program.code[start..] {
            if let Op::Jump { target } | Op::Branch { target, .. } = op {
                *target = self.body.labels[*target as usize].unwrap_or(0);
            }
        }
    }

    pub fn report_undefined_functions(&mut self) {
        for (op, span) in self.program.code.iter().zip(&self.program.spans) {
            if let Op::Call { function, .. } = op
                && let called = &self.program.functions[*function as usize]
                && called.span == Span::default()
            {
                let message = format!("`{}` is declared, but has no body", called.name);
                self.errors.push(Diagnostic::new(*span, message).hint("paste its definition too"));
            }
        }
    }
}
