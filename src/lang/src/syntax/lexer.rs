//! Splits source into tokens.

use crate::{Diagnostic, Span};

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// For a token from a macro, the place where the macro is used.
    pub span: Span,
    pub starts_line: bool,
    /// Whether the span starts with this token, and whether it ends with it. Inside a macro's
    /// expansion it doesn't.
    pub edges: (bool, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    Character,
    String,
    Punctuation,
    End,
}

pub fn tokens<'a>(source: &'a str, errors: &mut Vec<Diagnostic>) -> Vec<Token<'a>> {
    let mut tokens = Vec::with_capacity(source.len() / 3);
    let (mut start, mut starts_line) = (0, true);
    while start < source.len() {
        let rest = &source[start..];
        let (kind, length) = next(rest).unwrap_or_else(|(length, message, hint)| {
            errors.push(Diagnostic::new(Span::new(start, start + length), message).hint(hint));
            (None, length)
        });
        if let Some(kind) = kind {
            let span = Span::new(start, start + length);
            tokens.push(Token {
                kind,
                text: &rest[..length],
                span,
                starts_line,
                edges: (true, true),
            });
        }
        starts_line = kind.is_none() && (starts_line || rest.starts_with('\n'));
        start += length;
    }
    tokens
}

/// The kind and length of what `text` starts with; space and comments have no kind.
fn next(text: &str) -> Result<(Option<TokenKind>, usize), (usize, String, &'static str)> {
    let bytes = text.as_bytes();
    let run = |part: fn(u8) -> bool| bytes.iter().take_while(|&&byte| part(byte)).count();
    let punctuation = |length| (Some(TokenKind::Punctuation), length);
    Ok(match bytes {
        [b' ', ..] => (None, run(|byte| byte == b' ')),
        [b'\n' | b'\t' | b'\r', ..] => (None, 1),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            (Some(TokenKind::Word), run(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Some(TokenKind::Number), number(bytes)),
        [b'\\', b'\n', ..] => (None, 2),
        [b'\\', b'\r', b'\n', ..] => (None, 3),
        [b'/', b'/', ..] => (None, run(|byte| byte != b'\n')),
        [b'/', b'*', ..] => match text[2..].find("*/") {
            Some(inside) => (None, inside + 4),
            None => {
                return Err((text.len(), "this comment never ends".into(), "close it with `*/`"));
            }
        },
        [quote @ (b'"' | b'\''), ..] => {
            let kind = if *quote == b'"' { TokenKind::String } else { TokenKind::Character };
            let hint = "add the closing quote on the same line";
            let unclosed =
                || (run(|byte| byte != b'\n'), "this quote is never closed".into(), hint);
            (Some(kind), quoted(bytes).ok_or_else(unclosed)?)
        }
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'.', b'.', b'.', ..] => punctuation(3),
        [b'-', b'>', ..] => punctuation(2),
        [first, b'=', ..] if b"+-*/%&|^<>=!".contains(first) => punctuation(2),
        [first, second, ..] if first == second && b"+-&|<>".contains(first) => punctuation(2),
        [first, ..] if b"(){}[];,+-*/%&|^<>=!~?:.#".contains(first) => punctuation(1),
        _ => {
            let character = text.chars().next().unwrap_or_default();
            let hint = match character {
                // Code copied from a page or saved on Windows carries these.
                _ if character.is_whitespace() || "\u{feff}\u{200b}\u{1a}".contains(character) => {
                    return Ok((None, character.len_utf8()));
                }
                '“' | '”' | '‘' | '’' => {
                    "use a straight quote; a word processor has curled this one"
                }
                '–' | '—' | '−' => "use the plain minus sign `-`",
                _ => "remove it, or put it in a comment or a string",
            };
            return Err((character.len_utf8(), format!("`{character}` is not part of C"), hint));
        }
    })
}

fn number(bytes: &[u8]) -> usize {
    let continues = |pair: &&[u8]| match **pair {
        [b'e' | b'E', b'+' | b'-'] => !matches!(bytes[1], b'x' | b'X'),
        [_, byte] => byte.is_ascii_alphanumeric() || byte == b'.',
        _ => false,
    };
    1 + bytes.windows(2).take_while(continues).count()
}

fn quoted(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match *bytes.get(at)? {
            b'\n' => return None,
            b'\\' if bytes[at + 1..].starts_with(b"\r\n") => at += 3,
            b'\\' => at += 2,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}
