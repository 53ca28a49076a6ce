//! Compiles what can be assigned to: variables, elements, and what pointers point to.

use super::expressions::{Value, binary_operator};
use super::scope::{Binding, Symbol};
use super::{Checked, Compiler, error};
use crate::arithmetic::Fault;
use crate::syntax::tree::{Expression, ExpressionKind as Kind, Name};
use crate::{Access, Op, PointKind, Pointer, Scalar, SiteKind, Slot, Span, Type};
use std::rc::Rc;

pub enum Place {
    Variable(Binding),
    /// `array` is the variable that holds the array or the pointer.
    Element {
        ty: Type,
        pointer: Slot,
        index: Slot,
        array: Option<Binding>,
    },
}

impl Place {
    pub fn ty(&self) -> &Type {
        match self {
            Self::Variable(binding) => &binding.declared.ty,
            Self::Element { ty, .. } => ty,
        }
    }

    fn is_const(&self) -> bool {
        self.binding().is_some_and(|binding| binding.is_const)
    }

    fn binding(&self) -> Option<&Binding> {
        match self {
            Self::Variable(binding) => Some(binding),
            Self::Element { array, .. } => array.as_ref(),
        }
    }
}

impl<'a> Compiler<'a> {
    /// The place that an expression names, if it names one.
    pub fn place(&mut self, expression: &Expression<'a>) -> Checked<Option<Place>> {
        let (base, index) = match &expression.kind {
            Kind::Name(name) => {
                return Ok(match self.lookup(name).map(|index| &self.scope[index].1) {
                    Some(Symbol::Variable(binding)) => Some(Place::Variable(binding.clone())),
                    _ => None,
                });
            }
            Kind::Index(parts) => (&parts[0], Some(&parts[1])),
            Kind::Prefix("*", base) => (&**base, None),
            _ => return Ok(None),
        };
        let (pointer, array) = match self.place(base)? {
            Some(place) => (self.fetch(&place), place.binding().cloned()),
            None => (self.value(base)?, None),
        };
        let Some(ty) = pointer.ty.element().cloned() else {
            return error(
                base.span,
                format!("this is a plain `{}`", pointer.ty),
                "only an array or a pointer has elements",
            );
        };
        let index = match index {
            Some(index) => self.whole_value(index)?.slot,
            None => self.constant_slot(0),
        };
        self.body.span = expression.span;
        Ok(Some(Place::Element { ty, pointer: pointer.slot, index, array }))
    }

    /// A place that is about to be given a value.
    pub fn target(&mut self, expression: &Expression<'a>) -> Checked<Place> {
        let place = self.single_place(expression)?;
        if place.is_const() {
            let message = "this is `const`, so it can't change";
            return error(expression.span, message, "drop `const` where it is declared");
        }
        Ok(place)
    }

    /// A place that holds one value.
    fn single_place(&mut self, expression: &Expression<'a>) -> Checked<Place> {
        let span = expression.span;
        let place = match (self.place(expression)?, &expression.kind) {
            (Some(place), _) => place,
            (None, &Kind::Name(text)) if self.lookup(text).is_none() => {
                return self.unknown_name(Name { text, span });
            }
            _ => return error(span, "this can't be given a value", "to compare, write `==`"),
        };
        if matches!(place.ty(), Type::Array(..)) {
            return error(
                span,
                "a whole array can't be assigned",
                "set each element, or use `strcpy` for text",
            );
        }
        Ok(place)
    }

    /// Reads a place; an array gives a pointer to its elements.
    pub fn read(&mut self, place: &Place, span: Span) -> Value {
        if matches!(place.ty(), Type::Array(..)) {
            self.share(place);
        }
        self.body.span = span;
        self.access(place, Access::Use, span);
        self.fetch(place)
    }

    fn fetch(&mut self, place: &Place) -> Value {
        let ty = place.ty().clone();
        match *place {
            _ if let Type::Array(element, _) = &ty => {
                self.address(place, element.clone(), ty.cells())
            }
            Place::Variable(Binding { slot, checked, constant, .. }) => {
                if checked {
                    self.emit(Op::Check { slot, fault: Fault::Uninitialised });
                }
                Value { ty, slot, constant }
            }
            Place::Element { pointer, index, .. } => {
                let to = self.temporary();
                self.emit(Op::Load { to, pointer, index });
                Value::new(ty, to)
            }
        }
    }

    /// `&`. Whoever gets the pointer may give the place a value, unless it is `const`.
    pub fn address_of(&mut self, operand: &Expression<'a>) -> Checked<Value> {
        let place = self.single_place(operand)?;
        self.share(&place);
        self.note_assigned(operand);
        let access = if place.is_const() { Access::Use } else { Access::Define };
        self.access(&place, access, operand.span);
        let cells = usize::from(matches!(place, Place::Variable(_)));
        Ok(self.address(&place, Rc::new(place.ty().clone()), cells))
    }

    fn address(&mut self, place: &Place, element: Rc<Type>, cells: usize) -> Value {
        let ty = Type::Pointer(element);
        match *place {
            Place::Variable(Binding { slot: first, .. }) if first.0 < 0 => {
                self.constant_of(ty, Pointer { first: first.address(0), cells }.pack())
            }
            _ => {
                let (to, cells) = (self.temporary(), cells as u32);
                self.emit(match *place {
                    Place::Variable(Binding { slot: first, .. }) => {
                        Op::Address { to, first, cells }
                    }
                    Place::Element { pointer, index, .. } => {
                        Op::Offset { to, pointer, index, cells }
                    }
                });
                Value::new(ty, to)
            }
        }
    }

    /// Stores a value that has the place's type.
    pub fn write(&mut self, place: &Place, from: Slot, written: &Expression<'a>) {
        self.body.span = written.span;
        match *place {
            Place::Variable(Binding { slot: to, .. }) if to.0 >= 0 => {
                self.effects += 1;
                self.emit(Op::Copy { to, from });
            }
            Place::Variable(Binding { slot: to, .. }) => self.emit_effect(Op::Copy { to, from }),
            Place::Element { pointer, index, .. } => {
                self.emit_effect(Op::Store { pointer, index, from })
            }
        }
        self.note_assigned(written);
        self.access(place, Access::Define, written.span);
    }

    pub fn assignment(
        &mut self,
        whole: &Expression<'a>,
        operator: Name<'a>,
        [target, source]: &[Expression<'a>; 2],
    ) -> Checked<Value> {
        if operator.text != "=" {
            return self.update(whole, operator, target, Some(source), true);
        }
        let value = self.value(source)?;
        let place = self.target(target)?;
        let value = self.convert(value, place.ty(), source.span)?;
        self.write(&place, value.slot, target);
        Ok(Value { constant: None, ..value })
    }

    /// `+=` and its like, or with no `source`, `++` and `--`. Gives the new value or the old.
    pub fn update(
        &mut self,
        whole: &Expression<'a>,
        operator: Name<'a>,
        target: &Expression<'a>,
        source: Option<&Expression<'a>>,
        give_new: bool,
    ) -> Checked<Value> {
        let effects = self.effects;
        let change = match source {
            Some(source) => self.value(source)?,
            None => self.constant(Scalar::Int, 1),
        };
        let place = self.target(target)?;
        let mut old = self.read(&place, target.span);
        if !give_new {
            let to = self.temporary();
            self.emit(Op::Copy { to, from: std::mem::replace(&mut old.slot, to) });
        }
        let symbol = &operator.text[..operator.text.len() - 1];
        let new = self.operate(binary_operator(symbol), old.clone(), change, whole.span)?;
        let real = new.ty.scalar().is_some_and(Scalar::is_real);
        let exact = whole.exact
            && target.exact
            && source.is_none_or(|source| source.exact)
            && operator.span != target.span;
        let kind = SiteKind::Update {
            operator: operator.span,
            target: target.outer,
            value: source.map(|source| source.outer),
            real,
        };
        self.site(whole.span, exact, self.effects == effects, |_| kind);
        let new = self.convert(new, place.ty(), whole.span)?;
        self.write(&place, new.slot, target);
        Ok(if give_new { new } else { old })
    }

    pub fn access(&mut self, place: &Place, access: Access, span: Span) {
        if let Some(variable) = place.binding().and_then(|binding| binding.id) {
            self.mark(PointKind::Access { variable, access, owner: self.body.owner }, span);
        }
    }

    fn share(&mut self, place: &Place) {
        if let Some(variable) = place.binding().and_then(|binding| binding.id) {
            self.program.variables[variable].shared = true;
        }
    }

    fn note_assigned(&mut self, written: &Expression<'a>) {
        if let Kind::Name(name) = written.kind
            && let Some(index) = self.lookup(name)
            && let Symbol::Variable(binding) = &mut self.scope[index].1
        {
            binding.assigned = true;
        }
    }
}
