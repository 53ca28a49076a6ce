//! Compiles `printf`, `scanf` and their relatives.

use super::expressions::Value;
use super::{Checked, Compiler, error};
use crate::arithmetic::Binary;
use crate::format::{self, Conversion};
use crate::syntax::tree::{Expression, ExpressionKind as Kind, Name};
use crate::{Access, Op, Piece, Scalar, Slot, Span, Type};
use std::rc::Rc;

impl<'a> Compiler<'a> {
    pub fn console(
        &mut self,
        name: Name<'a>,
        arguments: &[Expression<'a>],
        span: Span,
        used: bool,
    ) -> Checked<Option<Value>> {
        let text = Type::Pointer(Rc::new(Type::Scalar(Scalar::Char)));
        match (name.text, arguments) {
            ("scanf" | "scanf_s", _) => return self.scanf(arguments, span, used).map(Some),
            ("getchar", []) => return Ok(Some(self.getchar(used))),
            ("printf", _) => self.printf(arguments, span)?,
            ("fprintf", [Expression { kind: Kind::Name("stdout"), .. }, rest @ ..]) => {
                self.printf(rest, span)?
            }
            ("puts", _) => {
                let pointer = self.arguments(name, arguments, &[text])?[0].slot;
                self.print(Piece::plain(b's'), pointer);
                self.print(Piece::Text(vec![b'\n']), pointer);
            }
            ("putchar", _) => {
                let character = self.arguments(name, arguments, &[Type::INT])?[0].slot;
                self.print(Piece::plain(b'c'), character);
            }
            // Pausing, clearing the screen and writing to the error stream change no answer.
            ("getch" | "clrscr" | "system" | "fflush" | "setbuf" | "setvbuf", _)
            | ("fprintf", [Expression { kind: Kind::Name("stderr"), .. }, ..]) => {}
            _ => return Ok(None),
        }
        Ok(Some(self.nothing()))
    }

    fn printf(&mut self, arguments: &[Expression<'a>], span: Span) -> Checked<()> {
        let (pieces, arguments) = split_format(arguments, span)?;
        let mut slots = Vec::new();
        for (conversion, argument) in
            conversions(&pieces).zip(arguments).collect::<Vec<_>>().into_iter().rev()
        {
            slots.push(self.printed(conversion, argument)?);
        }
        self.body.span = span;
        for piece in pieces {
            let from = if matches!(piece, Piece::Text(_)) { None } else { slots.pop() };
            let from = from.unwrap_or_else(|| self.constant_slot(0));
            self.print(piece, from);
        }
        Ok(())
    }

    fn printed(&mut self, conversion: Conversion, argument: &Expression<'a>) -> Checked<Slot> {
        let value = self.value(argument)?;
        let (fits, right) = match value.ty.scalar() {
            Some(scalar) if scalar.is_real() => (conversion.is_real(), "use `%f`"),
            Some(_) => (
                !conversion.is_real() && conversion.letter != b's',
                "use `%d`, or `%c` for a character",
            ),
            None if value.ty.is_string() => (conversion.letter == b's', "use `%s`"),
            None => (false, "drop the `&`, or print one element at a time"),
        };
        if !fits {
            let message =
                format!("`%{}` can't print this `{}`", char::from(conversion.letter), value.ty);
            return error(argument.span, message, right);
        }
        let narrows = b"di".contains(&conversion.letter) && !conversion.long;
        Ok(if narrows { self.convert(value, &Type::INT, argument.span)? } else { value }.slot)
    }

    fn print(&mut self, piece: Piece, from: Slot) {
        let is_string = matches!(piece, Piece::Conversion(Conversion { letter: b's', .. }));
        let piece = self.piece(piece);
        self.emit_effect(if is_string {
            Op::PrintString { piece, pointer: from }
        } else {
            Op::Print { piece, from }
        });
    }

    /// A program that looks at the result is told when the input has run out; any other stops there.
    fn scanf(&mut self, arguments: &[Expression<'a>], span: Span, used: bool) -> Checked<Value> {
        let (pieces, arguments) = split_format(arguments, span)?;
        let (count, after, newline) = (self.temporary(), self.label(), self.newline_flag());
        self.set(count, -1);
        let mut arguments = (1..).zip(arguments);
        for piece in pieces {
            let Piece::Conversion(conversion) = piece else {
                // Space in a format skips the line's end, and a separator stands in its place.
                self.set(newline, 0);
                continue;
            };
            let Some((read, argument)) = arguments.next() else { break };
            if used {
                let more = self.has_input(conversion.letter == b'c');
                self.branch(more, false, after);
            }
            self.scan(conversion, argument)?;
            self.set(count, read);
        }
        self.bind(after);
        Ok(Value::new(Type::INT, count))
    }

    fn scan(&mut self, conversion: Conversion, argument: &Expression<'a>) -> Checked<()> {
        if conversion.letter == b's' {
            return self.scan_string(argument);
        }
        let (place, written) = match &argument.kind {
            Kind::Prefix("&", operand) => (self.target(operand)?, &**operand),
            _ => {
                let pointer = self.value(argument)?;
                let Some(ty) = pointer.ty.element().cloned() else {
                    return error(
                        argument.span,
                        "`scanf` needs to know where to put the value",
                        "put `&` before the variable",
                    );
                };
                let (pointer, index) = (pointer.slot, self.constant_slot(0));
                (super::places::Place::Element { ty, pointer, index, array: None }, argument)
            }
        };
        let scalar = place.ty().scalar().unwrap_or(Scalar::Bool);
        let (fits, right) = match scalar {
            Scalar::Float => (conversion.is_real() && !conversion.long, "use `%f`"),
            Scalar::Double => (conversion.is_real() && conversion.long, "use `%lf`"),
            Scalar::Char | Scalar::UnsignedChar => (conversion.letter == b'c', "use `%c`"),
            Scalar::Bool => (false, "read an `int`"),
            Scalar::Long | Scalar::Size => {
                (b"diu".contains(&conversion.letter) && conversion.long, "use `%ld`")
            }
            _ => (b"diu".contains(&conversion.letter) && !conversion.long, "use `%d`"),
        };
        if !fits {
            return error(
                argument.span,
                format!("the format doesn't match this `{}`", place.ty()),
                right,
            );
        }
        let value =
            if conversion.letter == b'c' { self.input_character(true) } else { self.input(scalar) };
        self.write(&place, value, written);
        Ok(())
    }

    fn scan_string(&mut self, argument: &Expression<'a>) -> Checked<()> {
        let operand =
            if let Kind::Prefix("&", operand) = &argument.kind { operand } else { argument };
        let Some(place) = self.place(operand)?.filter(|place| place.ty().is_string()) else {
            return error(
                argument.span,
                "`%s` needs an array of `char`",
                "declare it as `char text[80];`",
            );
        };
        let pointer = self.without_marks(|compiler| compiler.read(&place, argument.span));
        if let Some(function) = self.find_function("__scan_string") {
            self.invoke(function, &[pointer], argument.span, false);
        }
        self.access(&place, Access::Define, argument.span);
        Ok(())
    }

    fn without_marks<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let analyse = std::mem::take(&mut self.analyse);
        let result = compile(self);
        self.analyse = analyse;
        result
    }

    /// One whose result is dropped only pauses, or swallows the end of a line.
    fn getchar(&mut self, used: bool) -> Value {
        let (to, after) = (self.temporary(), self.label());
        self.set(to, -1);
        let more = self.has_input(true);
        self.branch(more, false, after);
        let from = self.input_character(used);
        self.emit(Op::Copy { to, from });
        self.bind(after);
        Value::new(Type::INT, to)
    }

    /// The unread end of the last line or else, if `takes`, the next input.
    fn input_character(&mut self, takes: bool) -> Slot {
        let (to, after, newline) = (self.temporary(), self.label(), self.newline_flag());
        let pending = self.temporary();
        self.emit(Op::Copy { to: pending, from: newline });
        self.set(to, b'\n'.into());
        self.set(newline, 0);
        self.branch(pending, true, after);
        if takes {
            let from = self.input(Scalar::Char);
            self.emit(Op::Copy { to, from });
        }
        self.bind(after);
        to
    }

    fn input(&mut self, scalar: Scalar) -> Slot {
        let (to, newline) = (self.temporary(), self.newline_flag());
        self.emit_effect(Op::Input { scalar, to });
        self.set(newline, 1);
        to
    }

    fn has_input(&mut self, or_newline: bool) -> Slot {
        let (to, right) = (self.temporary(), self.newline_flag());
        self.emit_effect(Op::HasInput { to });
        if or_newline {
            self.emit(Op::Binary { op: Binary::Or, scalar: Scalar::Int, to, left: to, right });
        }
        to
    }

    fn newline_flag(&mut self) -> Slot {
        let slot = self.pending_newline.unwrap_or_else(|| self.static_slots(1));
        *self.pending_newline.insert(slot)
    }

    fn set(&mut self, to: Slot, value: i64) {
        let from = self.constant_slot(value);
        self.emit(Op::Copy { to, from });
    }
}

/// The pieces of the format that starts `arguments`, and the arguments after it.
fn split_format<'t, 'a>(
    arguments: &'t [Expression<'a>],
    span: Span,
) -> Checked<(Vec<Piece>, &'t [Expression<'a>])> {
    let [Expression { kind: Kind::String(bytes), span: place, .. }, rest @ ..] = arguments else {
        return error(
            span,
            "the format must be written out in double quotes",
            "as in `printf(\"%s\", text)`",
        );
    };
    let pieces = match format::parse(bytes) {
        Ok(pieces) => pieces,
        Err(item) => {
            return error(
                *place,
                format!("`{item}` isn't supported in a format"),
                "use `%d`, `%ld`, `%f`, `%c` or `%s`, and `%%` for a per cent sign",
            );
        }
    };
    let wanted = conversions(&pieces).count();
    if wanted > rest.len() {
        return error(
            span,
            format!("the format has {wanted} `%` items, but {} values follow", rest.len()),
            "give one for each",
        );
    }
    Ok((pieces, rest))
}

fn conversions(pieces: &[Piece]) -> impl Iterator<Item = Conversion> {
    pieces.iter().filter_map(|piece| match piece {
        Piece::Conversion(conversion) => Some(*conversion),
        Piece::Text(_) => None,
    })
}
