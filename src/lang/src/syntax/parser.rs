//! The parser's cursor, and how it recovers from an error.

use super::lexer::{Token, TokenKind};
use super::preprocessor::preprocess;
use super::tree::{Item, Name};
use crate::{Diagnostic, Span};

/// How deep statements and expressions may nest.
const NESTING_LIMIT: usize = 200;

pub type Parsed<T> = Result<T, Box<Diagnostic>>;

pub struct Parser<'a, 'e> {
    tokens: Vec<Token<'a>>,
    pub position: usize,
    pub depth: usize,
    pub type_names: Vec<&'a str>,
    pub skips_declarations: bool,
    pub errors: &'e mut Vec<Diagnostic>,
}

/// Whatever can be read of `source`. What can't is added to `errors`.
pub fn parse<'a>(source: &'a str, errors: &mut Vec<Diagnostic>) -> Vec<Item<'a>> {
    let tokens = preprocess(source, errors);
    if !errors.is_empty() {
        return Vec::new();
    }
    let type_names = Vec::new();
    let mut parser =
        Parser { tokens, position: 0, depth: 0, type_names, skips_declarations: false, errors };
    let mut items = Vec::new();
    while !parser.at_end() {
        if !parser.eat(";") {
            items.extend(parser.recovering(Parser::item));
        }
    }
    items
}

pub fn is_keyword(word: &str) -> bool {
    super::declarations::is_specifier(word)
        || matches!(word, "if" | "else" | "while" | "do" | "for" | "switch" | "case" | "default")
        || matches!(word, "break" | "continue" | "return" | "goto" | "sizeof")
}

impl<'a> Parser<'a, '_> {
    pub fn ahead(&self, distance: usize) -> Token<'a> {
        self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[self.position]
    }

    pub fn at_end(&self) -> bool {
        self.peek().kind == TokenKind::End
    }

    pub fn advance(&mut self) -> Name<'a> {
        let Token { text, span, .. } = self.peek();
        self.position += usize::from(!self.at_end());
        Name { text, span }
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.position += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) {
            return Ok(());
        }
        let previous = self.tokens[self.position.saturating_sub(1)];
        let error = Diagnostic::new(
            previous.span,
            format!("`{text}` is missing after `{}`", previous.text),
        );
        // A forgotten semicolon at the end of a line is plain enough to carry on from.
        if text == ";" && self.peek().starts_line {
            self.errors.push(error);
            return Ok(());
        }
        Err(error.into())
    }

    pub fn at_name(&self) -> bool {
        self.peek().kind == TokenKind::Word && !is_keyword(self.peek().text)
    }

    pub fn name(&mut self) -> Parsed<Name<'a>> {
        if self.at_name() { Ok(self.advance()) } else { Err(self.unexpected("a name").into()) }
    }

    pub fn unexpected(&self, wanted: &str) -> Diagnostic {
        let message = match self.peek().text {
            "" => format!("the program ends where {wanted} should be"),
            found => format!("{wanted} should be here, not `{found}`"),
        };
        Diagnostic::new(self.peek().span, message)
    }

    /// The span of the tokens from `start` to here, and whether it holds nothing else.
    pub fn extent(&self, start: usize) -> (Span, bool) {
        let (first, last) = (self.tokens[start], self.tokens[self.position.max(start + 1) - 1]);
        (first.span.to(last.span), first.edges.0 && last.edges.1)
    }

    /// Goes one level deeper. The caller restores `depth`.
    pub fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > NESTING_LIMIT {
            let message = format!("this is nested more than {NESTING_LIMIT} deep");
            return Err(Diagnostic::new(self.peek().span, message).hint("split it up").into());
        }
        Ok(())
    }

    /// Parses one thing. On an error, records it and skips to the end of that statement or block.
    pub fn recovering<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Option<T> {
        let (start, depth) = (self.position, self.depth);
        let result = parse(self);
        self.depth = depth;
        let error = match result {
            Ok(parsed) => return Some(parsed),
            Err(error) => error,
        };
        self.errors.push(*error);
        let failed = std::mem::replace(&mut self.position, start);
        let mut braces = 0;
        while !self.at_end() && (braces > 0 || self.position == start || self.peek().text != "}") {
            let text = self.advance().text;
            braces += i32::from(text == "{") - i32::from(text == "}");
            let ends = text == "}" || text == ";" && self.peek().starts_line;
            if braces <= 0 && self.position > failed && ends && self.peek().text != "else" {
                break;
            }
        }
        None
    }
}
