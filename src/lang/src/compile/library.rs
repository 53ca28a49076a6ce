//! What the standard headers provide. Functions that can be written in C are in `library.c`, one
//! to a line, and are compiled when they are called.

use super::Compiler;
use crate::Scalar;
use crate::arithmetic::{Binary, Unary, bits};
use crate::syntax::{self, tree::Item};

pub enum Maths {
    Unary(Unary),
    Binary(Binary),
}

impl Compiler<'_> {
    pub fn library_function(&mut self, name: &str) -> Option<usize> {
        let defines = |line: &&str| {
            line.split('(').next().and_then(|head| head.rsplit([' ', '*']).next()) == Some(name)
        };
        let line = include_str!("library.c").lines().find(defines)?;
        let Item::Function(function) = syntax::parse(line, &mut Vec::new()).pop()? else {
            return None;
        };
        let index = self.define_function(&function).ok()?;
        let defined = &mut self.program.functions[index];
        (defined.hidden, defined.pure) = (true, defined.returns.scalar().is_some());
        self.wanted.push((index, *function));
        Some(index)
    }

    pub fn library_bodies(&mut self) {
        self.scope.clear();
        while let Some((index, function)) = self.wanted.pop() {
            self.function_body(index, &function);
        }
    }
}

pub fn constant(name: &str) -> Option<(Scalar, i64)> {
    Some(match name {
        "false" | "NULL" | "EXIT_SUCCESS" => (Scalar::Int, 0),
        "true" | "EXIT_FAILURE" => (Scalar::Int, 1),
        "EOF" => (Scalar::Int, -1),
        "INT_MIN" => (Scalar::Int, i32::MIN.into()),
        "INT_MAX" => (Scalar::Int, i32::MAX.into()),
        "UINT_MAX" => (Scalar::Unsigned, u32::MAX.into()),
        "LONG_MIN" | "LLONG_MIN" => (Scalar::Long, i64::MIN),
        "LONG_MAX" | "LLONG_MAX" => (Scalar::Long, i64::MAX),
        "M_PI" => (Scalar::Double, bits(std::f64::consts::PI)),
        "M_E" => (Scalar::Double, bits(std::f64::consts::E)),
        "DBL_MAX" => (Scalar::Double, bits(f64::MAX)),
        "DBL_EPSILON" => (Scalar::Double, bits(f64::EPSILON)),
        "FLT_MAX" => (Scalar::Float, bits(f32::MAX.into())),
        "FLT_EPSILON" => (Scalar::Float, bits(f32::EPSILON.into())),
        _ => return None,
    })
}

pub fn opposite(name: &str) -> Option<&'static str> {
    match name {
        "true" => Some("false"),
        "false" => Some("true"),
        _ => None,
    }
}

/// A maths function, and the type that it works in.
pub fn maths(name: &str) -> Option<(Maths, Scalar)> {
    let (stem, scalar) = match name {
        "abs" => ("fabs", Scalar::Int),
        "labs" | "llabs" => ("fabs", Scalar::Long),
        _ => name.strip_suffix('f').map_or((name, Scalar::Double), |stem| (stem, Scalar::Float)),
    };
    let op = match stem {
        "pow" => return Some((Maths::Binary(Binary::Power), scalar)),
        "fmod" => return Some((Maths::Binary(Binary::Remainder), scalar)),
        "atan2" => return Some((Maths::Binary(Binary::Atan2), scalar)),
        "fabs" => Unary::Absolute,
        "sqrt" => Unary::Sqrt,
        "floor" => Unary::Floor,
        "ceil" => Unary::Ceil,
        "round" => Unary::Round,
        "trunc" => Unary::Trunc,
        "exp" => Unary::Exp,
        "log" => Unary::Log,
        "log10" => Unary::Log10,
        "sin" => Unary::Sin,
        "cos" => Unary::Cos,
        "tan" => Unary::Tan,
        "asin" => Unary::Asin,
        "acos" => Unary::Acos,
        "atan" => Unary::Atan,
        _ => return None,
    };
    Some((Maths::Unary(op), scalar))
}

/// What to do about a call to a function that isn't there.
pub fn advice(name: &str) -> &'static str {
    match name {
        "malloc" | "calloc" | "realloc" | "free" => {
            "the heap isn't supported; use an array of fixed size"
        }
        "rand" | "srand" | "time" | "clock" => {
            "a test needs the same answer every time; make the value an input"
        }
        "fopen" | "fclose" | "fscanf" | "fprintf" | "gets" | "fgets" | "sscanf" => {
            "read with `scanf` and write with `printf`"
        }
        "sprintf" | "snprintf" => "print the answer with `printf` instead",
        "memset" | "memcpy" | "qsort" => "write a loop instead",
        _ => "check the spelling, or paste its definition too",
    }
}
