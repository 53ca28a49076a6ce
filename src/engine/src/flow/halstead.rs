//! Halstead's measures of a text.

use edgebook_lang::{LexemeClass, lexemes};
use serde::Serialize;
use std::collections::BTreeSet;

/// Keywords and punctuation are operators, with a pair of brackets as one; names and literals are
/// operands.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Halstead {
    pub distinct_operators: usize,
    pub distinct_operands: usize,
    pub operators: usize,
    pub operands: usize,
    pub volume: f64,
    pub difficulty: f64,
    pub effort: f64,
}

impl Halstead {
    pub fn of(source: &str) -> Self {
        let counted = lexemes(source)
            .into_iter()
            .filter(|lexeme| ![")", "]", "}"].contains(&lexeme.span.text(source)));
        let (operators, operands): (Vec<_>, Vec<_>) = counted.partition(|lexeme| {
            matches!(lexeme.class, LexemeClass::Keyword | LexemeClass::Punctuation)
        });
        let [distinct_operators, distinct_operands] = [&operators, &operands].map(|list| {
            list.iter().map(|lexeme| lexeme.span.text(source)).collect::<BTreeSet<_>>().len()
        });
        let (operators, operands) = (operators.len(), operands.len());
        let volume = (operators + operands) as f64
            * libm::log2((distinct_operators + distinct_operands).max(1) as f64);
        let difficulty =
            distinct_operators as f64 / 2.0 * operands as f64 / distinct_operands.max(1) as f64;
        Self {
            distinct_operators,
            distinct_operands,
            operators,
            operands,
            volume,
            difficulty,
            effort: volume * difficulty,
        }
    }
}
