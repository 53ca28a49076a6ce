//! The syntax of regular expressions.

use super::{MAX_SIZE, Regex, only_or};
use crate::error::refuse;
use crate::{MachineError, Result, symbols};

const MAX_NESTING: usize = 50;
const NOTHING_MORE: Regex = Regex::Sequence(Vec::new());

struct Parser<'a> {
    rest: &'a str,
    alphabet: &'a [String],
}

impl Regex {
    /// Reads `|`, `*`, `+`, `?`, `{m,n}`, brackets, `[a-z]`, `.`, `ε` and `∅`; spaces are ignored.
    /// Symbols are the names in `alphabet`, longest first, or single letters if that is empty.
    pub fn parse(text: &str, alphabet: &[String]) -> Result<Self> {
        let mut parser = Parser { rest: text, alphabet };
        let regex = parser.choice(0)?;
        if !parser.rest.is_empty() {
            refuse!("a `)` closes nothing");
        }
        Ok(regex)
    }
}

impl Parser<'_> {
    fn take(&mut self, marks: &[char]) -> Option<char> {
        self.rest = self.rest.trim_start();
        let mark = self.rest.chars().next().filter(|first| marks.contains(first))?;
        self.rest = &self.rest[mark.len_utf8()..];
        Some(mark)
    }

    fn choice(&mut self, depth: usize) -> Result<Regex> {
        let (mut options, mut size) = (Vec::new(), 0);
        loop {
            let mut parts = Vec::new();
            self.rest = self.rest.trim_start();
            while !self.rest.is_empty() && !self.rest.starts_with(['|', '∪', ')']) {
                let part = self.repeated(depth)?;
                size = check_size(size + part.size())?;
                parts.push(part);
            }
            size = check_size(size + usize::from(parts.is_empty()))?;
            options.push(only_or(parts, Regex::Sequence));
            if self.take(&['|', '∪']).is_none() {
                return Ok(only_or(options, Regex::Choice));
            }
        }
    }

    fn repeated(&mut self, mut depth: usize) -> Result<Regex> {
        let mut regex = self.atom(depth)?;
        while let Some(mark) = self.take(&['*', '+', '?', '{']) {
            depth = check_depth(depth + 1)?;
            let (least, most) = match mark {
                '*' => (0, None),
                '+' => (1, None),
                '?' => (0, Some(1)),
                _ => self.counts()?,
            };
            check_size(regex.size().saturating_mul(most.unwrap_or(least)))?;
            let mut parts = vec![regex.clone(); least];
            match most {
                None => parts.push(Regex::Star(Box::new(regex))),
                Some(most) => parts.resize(most, Regex::Choice(vec![regex, NOTHING_MORE])),
            }
            regex = only_or(parts, Regex::Sequence);
        }
        Ok(regex)
    }

    /// The rest of `{2}`, `{2,}` or `{2,5}`.
    fn counts(&mut self) -> Result<(usize, Option<usize>)> {
        let number = |text: &str| text.trim().parse::<u16>().ok().map(usize::from);
        let counts = self.rest.split_once('}').and_then(|(inside, rest)| {
            self.rest = rest;
            let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
            let least = number(least)?;
            match most.trim() {
                "" => Some((least, None)),
                most => Some((least, Some(number(most).filter(|&most| most >= least)?))),
            }
        });
        counts.ok_or(MachineError::new("write a count as `{3}`, `{3,}` or `{3,5}`"))
    }

    fn atom(&mut self, depth: usize) -> Result<Regex> {
        match self.take(&['(', '[', '.', 'ε', 'λ', '∅', '*', '+', '?', '{']) {
            None => self.symbol().map(Regex::Symbol),
            Some('(') => {
                let inner = self.choice(check_depth(depth + 1)?)?;
                self.take(&[')']).map(|_| inner).ok_or(MachineError::new("a `(` isn't closed"))
            }
            Some('[') => self.class(),
            Some('.') => self.all_but(&[]),
            Some('ε' | 'λ') => Ok(NOTHING_MORE),
            Some('∅') => Ok(Regex::Choice(Vec::new())),
            Some(mark) => refuse!("`{mark}` repeats what comes before it, and nothing does"),
        }
    }

    fn class(&mut self) -> Result<Regex> {
        let is_negated = self.take(&['^']).is_some();
        let mut members = Vec::new();
        while self.take(&[']']).is_none() {
            if self.rest.is_empty() {
                refuse!("a `[` isn't closed");
            }
            let mut letters = self.rest.chars();
            match [letters.next(), letters.next(), letters.next()] {
                [Some(low), Some('-'), Some(high)] if high != ']' && !"\\\"".contains(low) => {
                    self.rest = letters.as_str();
                    let range = (low..=high).take(MAX_SIZE + 1).map(String::from);
                    members.extend(
                        range.filter(|m| self.alphabet.is_empty() || self.alphabet.contains(m)),
                    );
                }
                _ => members.push(self.symbol()?),
            }
            check_size(members.len())?;
        }
        if is_negated {
            return self.all_but(&members);
        }
        Ok(only_or(members.into_iter().map(Regex::Symbol).collect(), Regex::Choice))
    }

    fn all_but(&self, excluded: &[String]) -> Result<Regex> {
        if self.alphabet.is_empty() {
            refuse!("`.` and `[^…]` need an alphabet; list the symbols instead, as in `(a|b)`");
        }
        let others = self.alphabet.iter().filter(|name| !excluded.contains(name));
        Ok(only_or(others.cloned().map(Regex::Symbol).collect(), Regex::Choice))
    }

    fn symbol(&mut self) -> Result<String> {
        let rest = self.rest.strip_prefix('\\').unwrap_or(self.rest);
        let known = self.alphabet.iter().filter(|name| !name.is_empty() && rest.starts_with(*name));
        let known = known.max_by_key(|name| name.len()).map(|name| (name.clone(), name.len()));
        let letter = rest.chars().next().map(|letter| (letter.to_string(), letter.len_utf8()));
        let quoted = symbols::quoted_prefix(self.rest);
        let Some((name, length)) = quoted.or(known).or(letter) else {
            refuse!("`\\` needs a symbol after it");
        };
        self.rest = &rest[length..];
        if !self.alphabet.is_empty() {
            symbols::index_of(&name, self.alphabet, "symbol")?;
        }
        Ok(name)
    }
}

fn check_size(size: usize) -> Result<usize> {
    if size > MAX_SIZE {
        refuse!("an expression can have at most {MAX_SIZE} parts, with its repeats written out");
    }
    Ok(size)
}

fn check_depth(depth: usize) -> Result<usize> {
    if depth > MAX_NESTING {
        refuse!("an expression can be nested at most {MAX_NESTING} deep");
    }
    Ok(depth)
}
