//! `#include` of standard headers, `#define` and `#ifdef`.

use super::lexer::{self, Token, TokenKind};
use crate::{Diagnostic, Span};

/// How many tokens macros may add, in all.
const EXPANSION_LIMIT: usize = 200_000;
/// How deep one macro may use others.
const MACRO_DEPTH_LIMIT: usize = 50;

const HEADERS: &[&str] = &[
    "assert", "conio", "ctype", "float", "limits", "math", "process", "stdbool", "stddef",
    "stdint", "stdio", "stdlib", "string", "time",
];

struct Macro<'a> {
    name: &'a str,
    parameters: Option<Vec<&'a str>>,
    body: Vec<Token<'a>>,
}

struct Preprocessor<'a> {
    macros: Vec<Macro<'a>>,
    /// For each open `#if`, whether its lines are kept.
    conditions: Vec<bool>,
    expanded: usize,
}

/// The tokens of `source` with directives obeyed, closed by an end token.
pub fn preprocess<'a>(source: &'a str, errors: &mut Vec<Diagnostic>) -> Vec<Token<'a>> {
    let mut unreadable = Vec::new();
    let tokens = lexer::tokens(source, &mut unreadable);
    let mut unreadable = unreadable.into_iter().peekable();
    let mut output = Vec::with_capacity(tokens.len() + 1);
    let mut preprocessor = Preprocessor { macros: Vec::new(), conditions: Vec::new(), expanded: 0 };
    let is_directive = |token: &Token| token.starts_line && token.text == "#";
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        let ends = |token: &Token| is_directive(token) || is_directive(first) && token.starts_line;
        let length = 1 + rest[1..].iter().take_while(|token| !ends(token)).count();
        let (part, after) = rest.split_at(length);
        let is_skipped = preprocessor.conditions.contains(&false);
        // Skipped lines needn't be C.
        let end = part[length - 1].span.end;
        while let Some(error) = unreadable.next_if(|error| error.span.start < end) {
            errors.extend((!is_skipped).then_some(error));
        }
        let result = if is_directive(first) {
            preprocessor.directive(part, source)
        } else if is_skipped {
            Ok(())
        } else {
            preprocessor.expand(part, &mut Vec::new(), 0, &mut output)
        };
        errors.extend(result.err());
        rest = after;
    }
    errors.extend(unreadable);
    let span = tokens.last().map(|token| token.span).unwrap_or_default();
    if !preprocessor.conditions.is_empty() {
        errors.push(Diagnostic::new(span, "an `#if` is never closed").hint("add `#endif`"));
    }
    output.push(Token {
        kind: TokenKind::End,
        text: "",
        span,
        starts_line: true,
        edges: (true, true),
    });
    output
}

impl<'a> Preprocessor<'a> {
    fn directive(&mut self, line: &[Token<'a>], source: &str) -> Result<(), Diagnostic> {
        let span = line[0].span.to(line[line.len() - 1].span);
        let words: Vec<&str> = line[1..].iter().map(|token| token.text).collect();
        let defined = |name: &str| self.macros.iter().any(|known| known.name == name);
        match words[..] {
            ["ifdef", name] => self.conditions.push(defined(name)),
            ["ifndef", name] => self.conditions.push(!defined(name)),
            ["if", value @ ("0" | "1")] => self.conditions.push(value == "1"),
            ["else"] | ["endif"] => match self.conditions.pop() {
                Some(kept) => self.conditions.extend((words[0] == "else").then_some(!kept)),
                None => return Err(Diagnostic::new(span, "there is no `#if` before this")),
            },
            ["if" | "elif", ..] => {
                self.conditions.extend((words[0] == "if").then_some(true));
                let hint = "use `#ifdef NAME`, or an ordinary `if`";
                return Err(
                    Diagnostic::new(span, "`#if` with an expression isn't supported").hint(hint)
                );
            }
            _ if self.conditions.contains(&false) => {}
            [] | ["pragma", ..] => {}
            ["include", _, ..] => include(line[2].span.to(span), source)?,
            ["undef", name] => self.macros.retain(|known| known.name != name),
            ["define", name, ..] if line[2].kind == TokenKind::Word => {
                self.macros.retain(|known| known.name != name);
                self.macros.push(definition(&line[2..])?);
            }
            _ => {
                let hint = "use `#include <stdio.h>` or `#define NAME value`";
                return Err(Diagnostic::new(span, "this directive isn't supported").hint(hint));
            }
        }
        Ok(())
    }

    /// Appends `tokens` with macros replaced, except the `active` ones that are being replaced.
    fn expand(
        &mut self,
        mut tokens: &[Token<'a>],
        active: &mut Vec<&'a str>,
        depth: usize,
        output: &mut Vec<Token<'a>>,
    ) -> Result<(), Diagnostic> {
        while let Some(&token) = tokens.split_off_first() {
            let is_called = tokens.first().is_some_and(|next| next.text == "(");
            let Some(index) = self.macros.iter().position(|known| {
                known.name == token.text
                    && (known.parameters.is_none() || is_called)
                    && !active.contains(&known.name)
            }) else {
                output.push(token);
                continue;
            };
            let mut span = token.span;
            let mut arguments = Vec::new();
            if self.macros[index].parameters.is_some() {
                for written in take_arguments(&mut tokens, &mut span)? {
                    let mut argument = Vec::new();
                    self.spend(written.len(), depth, span)?;
                    self.expand(written, active, depth + 1, &mut argument)?;
                    arguments.push(argument);
                }
            }
            let body = self.macros[index].substitute(&arguments, span)?;
            self.spend(body.len() + 1, depth, span)?;
            let start = output.len();
            active.push(token.text);
            self.expand(&body, active, depth + 1, output)?;
            active.pop();
            let count = output.len() - start;
            for (position, token) in output[start..].iter_mut().enumerate() {
                (token.span, token.edges) = (span, (position == 0, position + 1 == count));
            }
        }
        Ok(())
    }

    fn spend(&mut self, tokens: usize, depth: usize, span: Span) -> Result<(), Diagnostic> {
        self.expanded += tokens;
        if self.expanded > EXPANSION_LIMIT || depth > MACRO_DEPTH_LIMIT {
            return Err(too_large(span));
        }
        Ok(())
    }
}

impl<'a> Macro<'a> {
    fn substitute(
        &self,
        arguments: &[Vec<Token<'a>>],
        span: Span,
    ) -> Result<Vec<Token<'a>>, Diagnostic> {
        let parameters = self.parameters.as_deref().unwrap_or_default();
        if parameters.len() != arguments.len() {
            let message = format!("`{}` takes {} arguments", self.name, parameters.len());
            return Err(Diagnostic::new(span, message));
        }
        let mut body = Vec::new();
        for token in &self.body {
            match parameters.iter().position(|parameter| *parameter == token.text) {
                Some(_) if body.len() > EXPANSION_LIMIT => return Err(too_large(span)),
                Some(index) => body.extend(&arguments[index]),
                None => body.push(Token { span, ..*token }),
            }
        }
        Ok(body)
    }
}

fn too_large(span: Span) -> Diagnostic {
    Diagnostic::new(span, "this macro expands too far").hint("write a function instead")
}

fn include(span: Span, source: &str) -> Result<(), Diagnostic> {
    let header = span.text(source).trim_matches(['<', '>', '"', ' ']);
    if header.strip_suffix(".h").is_some_and(|name| HEADERS.contains(&name)) {
        return Ok(());
    }
    let hint = match header {
        "iostream" | "iostream.h" => "this is C++; use `<stdio.h>` with `scanf` and `printf`",
        _ => "only standard headers can be included; paste your own header's text here instead",
    };
    Err(Diagnostic::new(span, format!("`{header}` isn't available")).hint(hint))
}

fn definition<'a>(line: &[Token<'a>]) -> Result<Macro<'a>, Diagnostic> {
    let (name, mut body) = (line[0], &line[1..]);
    let mut parameters = None;
    if body.first().is_some_and(|open| open.text == "(" && open.span.start == name.span.end) {
        let written = take_arguments(&mut body, &mut name.span.clone())?;
        parameters = Some(written.concat().iter().map(|token| token.text).collect());
    }
    if let Some(hash) = body.iter().find(|token| token.text == "#") {
        let message = "`#` and `##` in macros aren't supported";
        return Err(Diagnostic::new(hash.span, message).hint("write the name or string out"));
    }
    Ok(Macro { name: name.text, parameters, body: body.to_vec() })
}

/// Takes a bracketed list from the front of `tokens`, and stretches `span` over it.
fn take_arguments<'t, 'a>(
    tokens: &mut &'t [Token<'a>],
    span: &mut Span,
) -> Result<Vec<&'t [Token<'a>]>, Diagnostic> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 1, 0);
    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        if depth == 0 && index > 1 || depth == 1 && token.text == "," {
            arguments.push(&tokens[start..index]);
            start = index + 1;
        }
        if depth == 0 {
            *span = span.to(token.span);
            *tokens = &tokens[index + 1..];
            return Ok(arguments);
        }
    }
    Err(Diagnostic::new(*span, "this macro's `(` is never closed").hint("add `)`"))
}
