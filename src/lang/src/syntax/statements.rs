//! Parses statements.

use super::parser::{Parsed, Parser};
use super::tree::*;
use crate::Diagnostic;

impl<'a> Parser<'a, '_> {
    pub fn block(&mut self) -> Parsed<Vec<Statement<'a>>> {
        let open = self.peek().span;
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.at_end() {
                return Err(Diagnostic::new(open, "this `{` is never closed")
                    .hint("add `}`")
                    .into());
            }
            statements.extend(self.recovering(Self::statement));
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Parsed<Statement<'a>> {
        let start = self.position;
        self.descend()?;
        let kind = self.statement_kind()?;
        self.depth -= 1;
        let (span, exact) = self.extent(start);
        Ok(Statement { kind, span, exact })
    }

    /// The statement that an `if` or a loop governs. A label belongs with what follows it.
    fn body(&mut self) -> Parsed<Box<Statement<'a>>> {
        let start = self.position;
        let mut parts = vec![self.statement()?];
        while matches!(parts[parts.len() - 1].kind, StatementKind::Label(_)) {
            parts.push(self.statement()?);
        }
        let (span, exact) = self.extent(start);
        Ok(Box::new(match parts.len() {
            1 => parts.remove(0),
            _ => Statement { kind: StatementKind::Block(parts), span, exact },
        }))
    }

    fn statement_kind(&mut self) -> Parsed<StatementKind<'a>> {
        let start = self.position;
        let first = self.advance();
        let kind = match first.text {
            ";" => return Ok(StatementKind::Block(Vec::new())),
            "if" => {
                let (test, then) = (self.bracketed()?, self.body()?);
                let otherwise = self.eat("else").then(|| self.body()).transpose()?;
                return Ok(StatementKind::If(test, then, otherwise));
            }
            "while" => {
                let (test, body) = (Some(self.bracketed()?), self.body()?);
                return Ok(StatementKind::Loop { start: None, test, step: None, body });
            }
            "for" => return self.for_loop(),
            "switch" => {
                let (value, body) = (self.bracketed()?, self.block()?);
                let declares =
                    |statement: &Statement| matches!(statement.kind, StatementKind::Declaration(_));
                self.skips_declarations |= body.iter().any(declares);
                return Ok(StatementKind::Switch(value, body));
            }
            "case" | "default" => {
                let value = (first.text == "case").then(|| self.assignment()).transpose()?;
                self.expect(":")?;
                return Ok(StatementKind::Case(value));
            }
            "else" => {
                let hint = "look for a `;` straight after the `if (…)`, or for missing braces";
                return Err(Diagnostic::new(first.span, "this `else` has no `if`")
                    .hint(hint)
                    .into());
            }
            "do" => {
                let body = self.body()?;
                self.expect("while")?;
                StatementKind::DoLoop(body, self.bracketed()?)
            }
            "goto" => {
                self.skips_declarations = true;
                StatementKind::Goto(self.name()?)
            }
            "break" => StatementKind::Break,
            "continue" => StatementKind::Continue,
            "return" => StatementKind::Return(self.expression_before(";")?),
            _ => {
                self.position = start;
                return self.plain_statement();
            }
        };
        self.expect(";")?;
        Ok(kind)
    }

    /// A statement that doesn't start with its own keyword.
    fn plain_statement(&mut self) -> Parsed<StatementKind<'a>> {
        if self.peek().text == "{" {
            return self.block().map(StatementKind::Block);
        }
        if self.is_type(0) {
            let specifiers = self.specifiers()?;
            return self.declaration(specifiers).map(StatementKind::Declaration);
        }
        if self.at_name() && self.ahead(1).text == ":" {
            let label = self.advance();
            self.advance();
            return Ok(StatementKind::Label(label));
        }
        let start = self.position;
        let expression = self.expression()?;
        if self.position == start + 1 && self.at_name() && !self.peek().starts_line {
            let hint = "use `int`, `long`, `char`, `bool`, `float` or `double`";
            return Err(Diagnostic::new(expression.span, "this isn't a known type")
                .hint(hint)
                .into());
        }
        self.expect(";")?;
        Ok(StatementKind::Expression(expression))
    }

    fn for_loop(&mut self) -> Parsed<StatementKind<'a>> {
        self.expect("(")?;
        let first = self.position;
        let kind = (!self.eat(";")).then(|| self.plain_statement()).transpose()?;
        let (span, exact) = self.extent(first);
        let start = kind.map(|kind| Box::new(Statement { kind, span, exact }));
        let test = self.expression_before(";")?;
        self.expect(";")?;
        let step = self.expression_before(")")?.map(Box::new);
        self.expect(")")?;
        Ok(StatementKind::Loop { start, test, step, body: self.body()? })
    }

    fn expression_before(&mut self, end: &str) -> Parsed<Option<Expression<'a>>> {
        (self.peek().text != end).then(|| self.expression()).transpose()
    }

    fn bracketed(&mut self) -> Parsed<Expression<'a>> {
        self.expect("(")?;
        let expression = self.expression()?;
        self.expect(")")?;
        Ok(expression)
    }
}
