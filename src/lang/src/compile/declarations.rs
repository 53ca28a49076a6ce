//! Compiles types, variables and their initialisers.

use super::emit::CELL_LIMIT;
use super::places::Place;
use super::scope::{Binding, Declared, Enumeration, Symbol};
use super::{Checked, Compiler, error};
use crate::syntax::tree::*;
use crate::{Access, Op, Scalar, Slot, Span, Type, Variable};
use std::rc::Rc;

/// The length of an array whose initialiser decides it.
const OPEN: usize = 0;

/// One cell's first value: its offset, its type, and what is written for it.
type Entry<'t, 'a> = (usize, Type, Source<'t, 'a>);

enum Source<'t, 'a> {
    Expression(&'t Expression<'a>),
    Character(u8),
}

impl<'a> Compiler<'a> {
    pub fn declaration(&mut self, declaration: &Declaration<'a>) -> Checked<()> {
        let specifiers = &declaration.specifiers;
        let base = self.base_type(specifiers)?;
        for declarator in &declaration.declarators {
            let declared = self.derived_type(&base, declarator).and_then(|declared| {
                if declarator.parameters.is_some() {
                    self.declare_function(declared, declarator).map(drop)
                } else if specifiers.is_typedef {
                    self.declare(declarator.name, Symbol::Type(declared))
                } else {
                    self.variable(declared, specifiers, declarator)
                }
            });
            self.report(declared);
        }
        Ok(())
    }

    pub fn full_type(
        &mut self,
        specifiers: &Specifiers<'a>,
        declarator: &Declarator<'a>,
    ) -> Checked<Declared> {
        let base = self.base_type(specifiers)?;
        self.derived_type(&base, declarator)
    }

    fn base_type(&mut self, specifiers: &Specifiers<'a>) -> Checked<Declared> {
        let plain = |ty| Ok(Declared { ty, enumeration: None });
        let index = match &specifiers.base {
            Base::Void => return plain(Type::Void),
            Base::Scalar(scalar) => return plain(Type::Scalar(*scalar)),
            Base::Named(name) => match self.lookup(name).map(|index| &self.scope[index].1) {
                Some(Symbol::Type(declared)) => return Ok(declared.clone()),
                _ => None,
            },
            Base::Enum { tag, constants } if constants.is_empty() => {
                self.enumerations.iter().rposition(|known| known.tag == *tag)
            }
            Base::Enum { tag, constants } => Some(self.enumeration(*tag, constants)?),
        };
        match index {
            Some(_) => Ok(Declared { ty: Type::INT, enumeration: index }),
            None => error(
                specifiers.span,
                "this type isn't known here",
                "define it above its first use",
            ),
        }
    }

    fn enumeration(
        &mut self,
        tag: Option<&'a str>,
        written: &[(Name<'a>, Option<Expression<'a>>)],
    ) -> Checked<usize> {
        let index = self.enumerations.len();
        self.enumerations.push(Enumeration { tag, constants: Vec::new() });
        let mut value = 0;
        for (name, expression) in written {
            if let Some(expression) = expression {
                value = self.whole_constant(expression)?;
            }
            if i32::try_from(value).is_err() {
                return error(
                    name.span,
                    "this constant doesn't fit an `int`",
                    "use a `long` variable",
                );
            }
            self.declare(*name, Symbol::Constant(value, index))?;
            self.enumerations[index].constants.push((name.text, value));
            value += 1;
        }
        Ok(index)
    }

    fn derived_type(&mut self, base: &Declared, declarator: &Declarator<'a>) -> Checked<Declared> {
        let mut ty = base.ty.clone();
        if ty == Type::Void && declarator.pointers + declarator.dimensions.len() > 0 {
            return error(
                declarator.name.span,
                "`void` can't be pointed to",
                "name the type, as in `int *`",
            );
        }
        for _ in 0..declarator.pointers {
            ty = Type::Pointer(Rc::new(ty));
        }
        for (position, dimension) in declarator.dimensions.iter().enumerate().rev() {
            let length = match dimension {
                None if position == 0 => OPEN,
                None => {
                    return error(
                        declarator.name.span,
                        "only the first size may be left out",
                        "write `a[][N]`",
                    );
                }
                Some(size) => match usize::try_from(self.whole_constant(size)?) {
                    Ok(length @ 1..=CELL_LIMIT) => length,
                    _ => {
                        return error(
                            size.span,
                            "this can't be an array's size",
                            format!("use 1 to {CELL_LIMIT}"),
                        );
                    }
                },
            };
            ty = Type::Array(Rc::new(ty), length);
        }
        Ok(Declared { ty, ..*base })
    }

    pub fn whole_constant(&mut self, expression: &Expression<'a>) -> Checked<i64> {
        let value = self.without_code(|compiler| compiler.value(expression))?;
        match (value.constant, value.ty.scalar()) {
            (Some(constant), Some(scalar)) if !scalar.is_real() => Ok(constant),
            _ => error(
                expression.span,
                "this must be a whole number that is fixed before the program runs",
                "write a number, or a `#define` name",
            ),
        }
    }

    fn variable(
        &mut self,
        mut declared: Declared,
        specifiers: &Specifiers<'a>,
        declarator: &Declarator<'a>,
    ) -> Checked<()> {
        let name = declarator.name;
        let mut entries = Vec::new();
        if let Some(initialiser) = &declarator.initialiser {
            let cells = spread(&declared.ty, initialiser, 0, &mut entries)?;
            if let Type::Array(element, length @ OPEN) = &mut declared.ty {
                *length = cells.div_ceil(element.cells().max(1));
            }
        }
        let cells = declared.ty.cells();
        if declared.ty == Type::Void || cells == 0 {
            return error(
                name.span,
                format!("`{}` has no size", name.text),
                "give it a type, and an array a length",
            );
        }
        let is_static = specifiers.is_static || self.body.function.is_none();
        let slot = self.storage(cells, is_static, name.span)?;
        let has_value = declarator.initialiser.is_some();
        let is_array = matches!(declared.ty, Type::Array(..));
        let mut binding = self.binding(name, declared, slot);
        binding.is_const = specifiers.is_const && declarator.pointers == 0;
        // It has no value while its own initialiser runs.
        (binding.checked, binding.assigned) = (!is_static, false);
        self.declare(name, Symbol::Variable(binding.clone()))?;
        let position = self.scope.len() - 1;
        if !is_static {
            self.emit(Op::Clear {
                first: slot,
                cells: cells as u32,
                zero: has_value && (is_array || entries.is_empty()),
            });
        }
        let mut constant = None;
        for (offset, ty, source) in entries {
            constant = self.initialise(slot.plus(offset), &ty, source)?;
        }
        if !is_static {
            let access = if has_value { Access::Define } else { Access::Declare };
            self.access(&Place::Variable(binding.clone()), access, name.span);
        }
        binding.checked = !is_static && (!has_value || self.body.careful);
        binding.assigned = has_value || is_static;
        binding.constant = constant.filter(|_| binding.is_const && !is_array);
        self.scope[position].1 = Symbol::Variable(binding);
        Ok(())
    }

    /// A variable that has a value.
    pub fn binding(&mut self, name: Name<'a>, declared: Declared, slot: Slot) -> Binding {
        let id = self.analyse.then(|| {
            self.program.variables.push(Variable {
                name: name.text.to_owned(),
                ty: declared.ty.clone(),
                slot,
                function: self.body.function,
                scope: Span::new(name.span.start, usize::MAX),
                shared: false,
            });
            self.program.variables.len() - 1
        });
        Binding {
            declared,
            slot,
            id,
            checked: false,
            assigned: true,
            is_const: false,
            constant: None,
        }
    }

    /// Gives one cell its first value, and returns that if it is a constant.
    fn initialise(&mut self, to: Slot, ty: &Type, source: Source<'_, 'a>) -> Checked<Option<i64>> {
        let top = self.body.top;
        let (value, span) = match source {
            Source::Expression(expression) => (self.value_as(expression, ty)?, expression.span),
            Source::Character(byte) => {
                (self.constant(Scalar::Char, (byte as i8).into()), self.body.span)
            }
        };
        match value.constant {
            _ if to.0 >= 0 => self.emit(Op::Copy { to, from: value.slot }),
            Some(constant) => self.program.statics[to.address(0)] = constant,
            None => {
                return error(
                    span,
                    "a global or static variable must start with a constant",
                    "assign the value inside a function",
                );
            }
        }
        self.release(top);
        Ok(value.constant)
    }
}

/// Lists the cells that an initialiser sets, from offset `start`, and returns how many it spans.
fn spread<'t, 'a>(
    ty: &Type,
    initialiser: &'t Initialiser<'a>,
    start: usize,
    entries: &mut Vec<Entry<'t, 'a>>,
) -> Checked<usize> {
    let (cells, span) = match (ty, initialiser) {
        (
            Type::Array(..),
            Initialiser::Value(Expression { kind: ExpressionKind::String(bytes), span, .. }),
        ) if ty.is_string() => {
            let entry = |(index, &byte)| {
                (start + index, Type::Scalar(Scalar::Char), Source::Character(byte))
            };
            entries.extend(bytes.iter().enumerate().map(entry));
            (bytes.len() + usize::from(ty.cells() == OPEN), *span)
        }
        (Type::Array(..), Initialiser::Value(value)) => {
            return error(value.span, "an array needs a list of values", "write `{1, 2, 3}`");
        }
        (_, Initialiser::Value(value)) => {
            entries.push((start, ty.clone(), Source::Expression(value)));
            (1, value.span)
        }
        (_, Initialiser::List(items, span)) => {
            let mut cells = 0;
            for item in items {
                let part = part_for(ty, item, cells);
                spread(part, item, start.saturating_add(cells), entries)?;
                cells = cells.saturating_add(part.cells());
                if cells > CELL_LIMIT {
                    return error(*span, "this needs too much memory", "use a smaller array");
                }
            }
            (cells, *span)
        }
    };
    if ty.cells() != OPEN && cells > ty.cells() {
        return error(
            span,
            "there are more values than there is room for",
            "make the array longer",
        );
    }
    Ok(cells)
}

/// The part of `ty` that a list's item fills at `offset`. Inner braces may be left out.
fn part_for<'t>(ty: &'t Type, item: &Initialiser, offset: usize) -> &'t Type {
    let Type::Array(element, _) = ty else { return ty };
    let fills = match item {
        Initialiser::List(..) => offset.is_multiple_of(element.cells()),
        Initialiser::Value(value) => {
            element.is_string() && matches!(value.kind, ExpressionKind::String(_))
        }
    };
    if fills { element } else { part_for(element, item, offset) }
}
