//! Reads BNF.
//!
//! A grammar without any quoted text is classic BNF, in which every sign but `|` stands for
//! itself. Otherwise terminals are quoted, and brackets and `? * +` are the extended operators.

use crate::{Diagnostic, Grammar, Production, Rule, Symbol};
use std::ops::Range;

const MAX_SOURCE_BYTES: usize = 20_000;
const MAX_SYMBOLS: usize = 600;
const MAX_NESTING: usize = 30;

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Name(String),
    Text(String),
    Defines,
    Range,
    Sign(char),
}

type Read<T> = Result<T, Diagnostic>;
type Alternative = (Vec<Symbol>, Range<usize>);

impl Grammar {
    pub fn parse(source: &str) -> Result<Self, Diagnostic> {
        if source.len() > MAX_SOURCE_BYTES {
            let message = format!("a grammar may be at most {MAX_SOURCE_BYTES} bytes long");
            return Err(Diagnostic::new(source, 0..0, message));
        }
        let tokens = tokens(source)?;
        let mut reader = Reader { source, tokens, next: 0, grammar: Self::default(), owner: 0 };
        for at in 0..reader.tokens.len() {
            if let Some(name) = reader.head(at).filter(|name| reader.rule(name).is_none()) {
                let (owner, place) = (reader.grammar.rules.len(), reader.tokens[at].1.clone());
                reader.grammar.rules.push(Rule { name, owner, repeats: false, place });
            }
        }
        while reader.next == 0 || reader.next < reader.tokens.len() {
            reader.definition()?;
        }
        if reader.grammar.productions.iter().map(|p| p.symbols.len().max(1)).sum::<usize>()
            > MAX_SYMBOLS
        {
            let message = format!("a grammar may have at most {MAX_SYMBOLS} symbols in its rules");
            return Err(Diagnostic::new(source, 0..0, message));
        }
        Ok(reader.grammar)
    }
}

fn tokens(source: &str) -> Read<Vec<(Token, Range<usize>)>> {
    let is_comment = |line: &str| line.trim_start_matches(is_blank).starts_with('#');
    let has_quoted = |line: &str| ['"', '\''].iter().any(|quote| line.matches(*quote).count() > 1);
    let extended = source.lines().any(|line| !is_comment(line) && has_quoted(line));
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let line = rest.lines().next().unwrap_or("");
        let own_line = || source[..start].rsplit('\n').next().unwrap_or("").chars().all(is_blank);
        let in_name = |c: char| c.is_alphanumeric() || "_-".contains(c);
        let name =
            line.strip_prefix('<').and_then(|inner| inner.split_once('>')).map(|parts| parts.0);
        let name = name.filter(|name| name.starts_with(in_name) && !name.contains(['<', '|']));
        let defines = ["::=", "→", ":=", "->", "="][..if extended { 5 } else { 2 }]
            .iter()
            .find(|sign| rest.starts_with(**sign));
        let (token, length) = if is_blank(first) {
            (None, first.len_utf8())
        } else if first == '#' && (extended || own_line()) {
            (None, line.len())
        } else if let Some(sign) = defines {
            (Some(Token::Defines), sign.len())
        } else if let Some(name) = name {
            (Some(Token::Name(format!("<{}>", name.trim()))), name.len() + 2)
        } else if first == 'ε' {
            (Some(Token::Text(String::new())), first.len_utf8())
        } else if "“”‘’".contains(first) {
            let bytes = start..start + first.len_utf8();
            return Err(Diagnostic::new(source, bytes, "use straight quotes, as in \"a\""));
        } else if first == '|' || (extended && "()[]{}?*+;,".contains(first)) {
            (Some(Token::Sign(first)), 1)
        } else if !extended {
            let after = &line[first.len_utf8()..];
            let length = first.len_utf8()
                + after.find(|c| is_blank(c) || "<|".contains(c)).unwrap_or(after.len());
            (Some(Token::Text(line[..length].to_owned())), length)
        } else if first == '"' || first == '\'' {
            let unclosed =
                || Diagnostic::new(source, start..start + line.len(), "the quote is never closed");
            let (text, length) = quoted(line, first).ok_or_else(unclosed)?;
            (Some(Token::Text(text)), length)
        } else if rest.starts_with("..") {
            (Some(Token::Range), 2)
        } else if first.is_alphabetic() {
            let length = line.find(|c| !in_name(c)).unwrap_or(line.len());
            (Some(Token::Name(format!("<{}>", &line[..length]))), length)
        } else {
            let message = format!("put `{first}` in quotes, as this grammar's other text is");
            return Err(Diagnostic::new(source, start..start + first.len_utf8(), message));
        };
        tokens.extend(token.map(|token| (token, start..start + length)));
        start += length;
    }
    Ok(tokens)
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// The text within the quotes that open the line, and the bytes that it takes with them.
fn quoted(line: &str, quote: char) -> Option<(String, usize)> {
    let mut text = String::new();
    let mut characters = line.char_indices().skip(1);
    loop {
        text.push(match characters.next()? {
            (offset, found) if found == quote => return Some((text, offset + 1)),
            (_, '\\') => match characters.next()?.1 {
                'n' => '\n',
                't' => '\t',
                other => other,
            },
            (_, other) => other,
        });
    }
}

struct Reader<'a> {
    source: &'a str,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    grammar: Grammar,
    owner: usize,
}

impl Reader<'_> {
    fn definition(&mut self) -> Read<()> {
        let rule = self.head(self.next).and_then(|name| self.rule(&name));
        self.owner =
            rule.ok_or_else(|| self.error("expected a rule, such as `<bit> ::= \"0\" | \"1\"`"))?;
        self.next += 2;
        for (symbols, place) in self.alternatives(0)? {
            let body = if symbols.is_empty() { "ε".to_owned() } else { self.text(&place) };
            let label = format!("{} ::= {body}", self.grammar.rules[self.owner].name);
            self.grammar.productions.push(Production { rule: self.owner, symbols, label, place });
        }
        self.accept(&Token::Sign(';'));
        Ok(())
    }

    fn alternatives(&mut self, depth: usize) -> Read<Vec<Alternative>> {
        if depth > MAX_NESTING {
            return Err(self.error(format!("brackets nest more than {MAX_NESTING} deep")));
        }
        let mut alternatives = Vec::new();
        loop {
            let first = self.next;
            let mut symbols = Vec::new();
            while self.head(self.next).is_none() && self.element(depth, &mut symbols)? {
                self.accept(&Token::Sign(','));
            }
            alternatives.push((symbols, self.since(first)));
            if !self.accept(&Token::Sign('|')) {
                return Ok(alternatives);
            }
        }
    }

    /// Adds the next element to `symbols`, and says whether there was one.
    fn element(&mut self, depth: usize, symbols: &mut Vec<Symbol>) -> Read<bool> {
        let first = self.next;
        let mut symbol = match self.tokens.get(first).map(|token| token.0.clone()) {
            Some(Token::Name(name)) => {
                let undefined = || {
                    self.error(format!("{name} has no rule; define it, or quote it if it is text"))
                };
                let rule = self.rule(&name).ok_or_else(undefined)?;
                self.next += 1;
                Symbol::Rule(rule)
            }
            Some(Token::Text(text)) => {
                self.next += 1;
                if text.is_empty() {
                    return Ok(true);
                }
                if self.accept(&Token::Range) { self.range(&text)? } else { Symbol::Text(text) }
            }
            Some(Token::Sign(open @ ('(' | '[' | '{'))) => {
                self.next += 1;
                let inner = self.alternatives(depth + 1)?;
                let (close, operator) = match open {
                    '(' => (')', ' '),
                    '[' => (']', '?'),
                    _ => ('}', '*'),
                };
                if !self.accept(&Token::Sign(close)) {
                    return Err(self.error(format!("expected `{close}`")));
                }
                self.helper(first, operator, inner)
            }
            _ => return Ok(false),
        };
        if let Some(operator) = "?*+".chars().find(|sign| self.accept(&Token::Sign(*sign))) {
            symbol = self.helper(first, operator, vec![(vec![symbol], self.since(first))]);
        }
        symbols.push(symbol);
        Ok(true)
    }

    fn range(&mut self, low: &str) -> Read<Symbol> {
        let high = match self.tokens.get(self.next) {
            Some((Token::Text(high), _)) => high.parse::<char>().ok(),
            _ => None,
        };
        let ends = low.parse::<char>().ok().zip(high).filter(|(low, high)| low <= high);
        let (low, high) = ends.ok_or_else(|| {
            self.error("a range runs up between two single characters, as in \"0\"..\"9\"")
        })?;
        self.next += 1;
        Ok(Symbol::Between(low, high))
    }

    /// A rule of its own for a group, an option (`?`) or a repeat (`*`, `+`).
    fn helper(&mut self, first: usize, operator: char, inner: Vec<Alternative>) -> Symbol {
        let (rule, place) = (self.grammar.rules.len(), self.since(first));
        let (name, several) = (self.text(&place), inner.len() > 1);
        let mut cases = Vec::new();
        if "?*".contains(operator) {
            cases.push((Vec::new(), "left out".to_owned(), place.clone()));
        }
        for (symbols, own) in inner {
            let choice = if several { format!(" as {}", self.text(&own)) } else { String::new() };
            if operator != '*' {
                let how = if operator == '+' { "once" } else { "present" };
                cases.push((symbols.clone(), format!("{how}{choice}"), own.clone()));
            }
            if "*+".contains(operator) {
                let how = if operator == '+' { "repeated" } else { "present" };
                cases.push((
                    [symbols, vec![Symbol::Rule(rule)]].concat(),
                    format!("{how}{choice}"),
                    own,
                ));
            }
        }
        for (symbols, how, place) in cases {
            let label = format!("{} with {name} {how}", self.grammar.rules[self.owner].name);
            self.grammar.productions.push(Production { rule, symbols, label, place });
        }
        let repeats = "*+".contains(operator);
        self.grammar.rules.push(Rule { name, owner: self.owner, repeats, place });
        Symbol::Rule(rule)
    }

    /// The name of the rule whose definition starts at this token.
    fn head(&self, at: usize) -> Option<String> {
        match self.tokens.get(at..at + 2)? {
            [(Token::Name(name), _), (Token::Defines, _)] => Some(name.clone()),
            _ => None,
        }
    }

    fn rule(&self, name: &str) -> Option<usize> {
        self.grammar.rules.iter().position(|rule| rule.name == name)
    }

    fn accept(&mut self, token: &Token) -> bool {
        let found = self.tokens.get(self.next).is_some_and(|next| next.0 == *token);
        self.next += usize::from(found);
        found
    }

    /// The bytes from this token to the last one read, or of the last one alone if there are none.
    fn since(&self, first: usize) -> Range<usize> {
        self.tokens[first.min(self.next - 1)].1.start..self.tokens[self.next - 1].1.end
    }

    fn text(&self, place: &Range<usize>) -> String {
        self.source[place.clone()].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        let token = self.tokens.get(self.next).or(self.tokens.last());
        Diagnostic::new(self.source, token.map_or(0..0, |token| token.1.clone()), message)
    }
}
