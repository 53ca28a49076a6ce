//! From text to a syntax tree.

mod declarations;
mod expressions;
mod lexer;
mod literal;
mod parser;
mod preprocessor;
mod statements;
pub(crate) mod tree;

pub use expressions::binary_precedence;
pub(crate) use parser::parse;

use crate::Span;
use lexer::TokenKind;

/// The longest source, in bytes.
pub const SOURCE_LIMIT: usize = 100_000;

/// A token as it is written, for measures of the text.
#[derive(Clone, Copy, Debug)]
pub struct Lexeme {
    pub class: LexemeClass,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LexemeClass {
    Keyword,
    Name,
    Literal,
    Punctuation,
}

pub fn lexemes(source: &str) -> Vec<Lexeme> {
    let classify = |token: lexer::Token| {
        let class = match token.kind {
            TokenKind::Word if parser::is_keyword(token.text) => LexemeClass::Keyword,
            TokenKind::Word => LexemeClass::Name,
            TokenKind::Punctuation => LexemeClass::Punctuation,
            _ => LexemeClass::Literal,
        };
        Lexeme { class, span: token.span }
    };
    lexer::tokens(source, &mut Vec::new()).into_iter().map(classify).collect()
}
