//! Parses expressions.

use super::lexer::TokenKind;
use super::literal;
use super::parser::{Parsed, Parser};
use super::tree::{Expression, ExpressionKind as Kind, Name};
use crate::{Diagnostic, Scalar};

const COMMA: u8 = 1;
const ASSIGNMENT: u8 = 2;
const TERNARY: u8 = 3;

/// How tightly an infix operator binds; higher is tighter.
pub fn binary_precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "," => COMMA,
        "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=" => ASSIGNMENT,
        "?" => TERNARY,
        "||" => 4,
        "&&" => 5,
        "|" => 6,
        "^" => 7,
        "&" => 8,
        "==" | "!=" => 9,
        "<" | "<=" | ">" | ">=" => 10,
        "<<" | ">>" => 11,
        "+" | "-" => 12,
        "*" | "/" | "%" => 13,
        _ => return None,
    })
}

impl<'a> Parser<'a, '_> {
    pub fn expression(&mut self) -> Parsed<Expression<'a>> {
        self.infix(COMMA)
    }

    /// An expression with no comma at its top.
    pub fn assignment(&mut self) -> Parsed<Expression<'a>> {
        self.infix(ASSIGNMENT)
    }

    fn infix(&mut self, loosest: u8) -> Parsed<Expression<'a>> {
        let (start, depth) = (self.position, self.depth);
        let mut left = self.prefix()?;
        while let Some(level) =
            binary_precedence(self.peek().text).filter(|&level| level >= loosest)
        {
            self.descend()?;
            let operator = self.advance();
            let kind = match level {
                ASSIGNMENT => Kind::Assign(operator, Box::new([left, self.infix(ASSIGNMENT)?])),
                TERNARY => {
                    let then = self.expression()?;
                    self.expect(":")?;
                    Kind::Ternary(Box::new([left, then, self.infix(TERNARY)?]))
                }
                _ => Kind::Binary(operator, Box::new([left, self.infix(level + 1)?])),
            };
            left = self.finish(start, kind);
        }
        self.depth = depth;
        Ok(left)
    }

    fn prefix(&mut self) -> Parsed<Expression<'a>> {
        let (start, depth) = (self.position, self.depth);
        self.descend()?;
        let expression = match self.peek().text {
            "-" | "+" | "!" | "~" | "*" | "&" | "++" | "--" | "sizeof" => {
                let operator = self.advance();
                let kind = self.prefixed(operator)?;
                self.finish(start, kind)
            }
            "(" if self.is_type(1) => {
                let kind = Kind::Cast(self.bracketed_type()?, Box::new(self.prefix()?));
                self.finish(start, kind)
            }
            _ => self.postfix()?,
        };
        self.depth = depth;
        Ok(expression)
    }

    fn prefixed(&mut self, operator: Name<'a>) -> Parsed<Kind<'a>> {
        if operator.text == "sizeof" && self.peek().text == "(" && self.is_type(1) {
            return self.bracketed_type().map(Kind::SizeOfType);
        }
        let operand = Box::new(self.prefix()?);
        Ok(match operator.text {
            "sizeof" => Kind::SizeOf(operand),
            "++" | "--" => Kind::Step { operator, before: true, target: operand },
            text => Kind::Prefix(text, operand),
        })
    }

    fn bracketed_type(
        &mut self,
    ) -> Parsed<Box<(super::tree::Specifiers<'a>, super::tree::Declarator<'a>)>> {
        self.expect("(")?;
        let name = self.type_name()?;
        self.expect(")")?;
        Ok(Box::new(name))
    }

    fn postfix(&mut self) -> Parsed<Expression<'a>> {
        let start = self.position;
        let mut operand = self.primary()?;
        loop {
            let kind = match self.peek().text {
                "++" | "--" => Kind::Step {
                    operator: self.advance(),
                    before: false,
                    target: Box::new(operand),
                },
                "[" => {
                    self.advance();
                    let index = self.expression()?;
                    self.expect("]")?;
                    Kind::Index(Box::new([operand, index]))
                }
                "." | "->" => {
                    let error = Diagnostic::new(self.peek().span, "structs aren't supported");
                    return Err(error.hint("use a separate variable for each member").into());
                }
                _ => return Ok(operand),
            };
            self.descend()?;
            operand = self.finish(start, kind);
        }
    }

    fn primary(&mut self) -> Parsed<Expression<'a>> {
        let (start, token) = (self.position, self.peek());
        let unreadable =
            |what: &str, hint| Diagnostic::new(token.span, format!("this isn't {what}")).hint(hint);
        let kind = match token.kind {
            TokenKind::Number => {
                let hint = "it may be too large, or start with a 0, which means octal";
                let value = literal::number(self.advance().text);
                let (scalar, value) =
                    value.ok_or_else(|| unreadable("a number that C can read", hint))?;
                Kind::Number(scalar, value)
            }
            TokenKind::Character => match literal::unquote(self.advance().text)[..] {
                [byte] => Kind::Number(Scalar::Int, (byte as i8).into()),
                _ => return Err(unreadable("one character", "put text in double quotes").into()),
            },
            TokenKind::String => {
                let mut bytes = Vec::new();
                while self.peek().kind == TokenKind::String {
                    bytes.extend(literal::unquote(self.advance().text));
                }
                Kind::String(bytes)
            }
            TokenKind::Word if self.at_name() => {
                let name = self.advance();
                match self.eat("(") {
                    true => Kind::Call(name, self.list(")", Self::assignment)?),
                    false => Kind::Name(name.text),
                }
            }
            _ if self.eat("(") => {
                let inner = self.expression()?;
                self.expect(")")?;
                return Ok(Expression { outer: self.extent(start).0, ..inner });
            }
            _ => return Err(self.unexpected("a value").into()),
        };
        Ok(self.finish(start, kind))
    }

    fn finish(&self, start: usize, kind: Kind<'a>) -> Expression<'a> {
        let (span, exact) = self.extent(start);
        Expression { kind, span, outer: span, exact }
    }
}
