//! What names mean.

use super::{Checked, Compiler, error, library};
use crate::syntax::tree::Name;
use crate::{Slot, Type};

#[derive(Clone)]
pub enum Symbol {
    Variable(Binding),
    /// An enum's constant, with the enum's index.
    Constant(i64, usize),
    Type(Declared),
}

/// A type as it is declared: an enum is an `int` that remembers its constants.
#[derive(Clone, PartialEq)]
pub struct Declared {
    pub ty: Type,
    pub enumeration: Option<usize>,
}

#[derive(Clone)]
pub struct Binding {
    pub declared: Declared,
    pub slot: Slot,
    /// Its index among the program's variables, when they are recorded.
    pub id: Option<usize>,
    /// Whether it may be read before it has a value.
    pub checked: bool,
    /// Whether some code above gives it a value.
    pub assigned: bool,
    pub is_const: bool,
    /// The value of a `const` that is known now.
    pub constant: Option<i64>,
}

pub struct Enumeration<'a> {
    pub tag: Option<&'a str>,
    pub constants: Vec<(&'a str, i64)>,
}

impl<'a> Compiler<'a> {
    pub fn lookup(&self, name: &str) -> Option<usize> {
        self.scope.iter().rposition(|(known, _)| *known == name)
    }

    pub fn declare(&mut self, name: Name<'a>, symbol: Symbol) -> Checked<()> {
        if self.lookup(name.text).is_some_and(|index| index >= self.block_start) {
            let message = format!("`{}` is declared twice", name.text);
            return error(name.span, message, "rename one, or drop the type to assign to it");
        }
        self.scope.push((name.text, symbol));
        Ok(())
    }

    /// Compiles a block that ends at byte `end`. Its names and slots are freed afterwards.
    pub fn scoped<T>(&mut self, end: usize, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.block_start, self.scope.len());
        let top = self.body.top;
        let result = compile(self);
        for (_, symbol) in self.scope.drain(self.block_start..) {
            if let Symbol::Variable(Binding { id: Some(id), .. }) = symbol {
                self.program.variables[id].scope.end = end;
            }
        }
        self.block_start = outer;
        self.release(top);
        result
    }

    pub fn unknown_name<T>(&self, name: Name) -> Checked<T> {
        let is_function = self.program.functions.iter().any(|function| function.name == name.text);
        let alike = self.scope.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.text));
        let hint = match (name.text, alike) {
            ("cin" | "cout", _) => "this is C++; use `scanf` and `printf`".to_owned(),
            (_, Some((known, _))) => format!("capitals matter; did you mean `{known}`?"),
            _ if is_function => format!("to call the function, write `{}(…)`", name.text),
            _ => format!("declare it first, as in `int {};`", name.text),
        };
        error(name.span, format!("`{}` isn't declared", name.text), hint)
    }

    /// The names that could be written instead of `name`: visible variables of its type that
    /// have been given a value, or the neighbours of an enum's constant.
    pub fn stand_ins(&self, name: &str) -> Vec<String> {
        let Some(index) = self.lookup(name) else {
            return library::opposite(name).into_iter().map(str::to_owned).collect();
        };
        let fits = |other: &(&str, Symbol)| match (&self.scope[index].1, &other.1) {
            (Symbol::Variable(own), Symbol::Variable(other)) => {
                own.declared == other.declared && other.assigned
            }
            (Symbol::Constant(_, own), Symbol::Constant(_, group)) => {
                let constants = &self.enumerations[*own].constants;
                let neighbours = |pair: &[(&str, i64)]| {
                    [pair[0].0, pair[1].0] == [name, other.0]
                        || [pair[1].0, pair[0].0] == [name, other.0]
                };
                own == group && constants.windows(2).any(neighbours)
            }
            _ => false,
        };
        let others = self.scope.iter().enumerate().filter(|&(position, other)| {
            position != index && fits(other) && self.lookup(other.0) == Some(position)
        });
        others.map(|(_, (name, _))| (*name).to_owned()).collect()
    }
}
