//! Names and sequences of names, as they are typed and written.

use crate::Result;
use crate::error::refuse;

/// The sequence of no symbols.
pub const EMPTY: &str = "ε";

/// Reads symbols separated by spaces, commas or semicolons. A name of `alphabet` is recognised
/// whatever it holds, and in another case if that is unambiguous. One-letter names may be run
/// together, as in `baaa`. Anything else comes back as it was typed.
pub fn read<S: AsRef<str>>(text: &str, alphabet: &[S]) -> Vec<String> {
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';' | '→');
    let names = || alphabet.iter().map(AsRef::as_ref);
    let known = |word: &str| {
        let mut alike = names().filter(|name| name.eq_ignore_ascii_case(word));
        let only = alike.next().filter(|_| alike.next().is_none());
        names().find(|name| *name == word).or(only).map(str::to_owned)
    };
    let mut symbols = Vec::new();
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let word_length = rest.find(is_gap).unwrap_or(rest.len());
        let whole = |name: &&str| {
            let after = rest.strip_prefix(*name).filter(|_| !name.is_empty());
            after.is_some_and(|after| after.chars().next().is_none_or(is_gap))
        };
        let length = if let Some((name, length)) = quoted_prefix(rest) {
            symbols.push(name);
            length
        } else if let Some(name) = names().filter(whole).max_by_key(|name| name.len()) {
            symbols.push(name.to_owned());
            name.len()
        } else {
            let word = &rest[..word_length];
            let letters = || word.chars().map(|letter| known(&letter.to_string())).collect();
            match known(word).map(|name| vec![name]).or_else(letters) {
                Some(names) => symbols.extend(names),
                None if word == EMPTY => {}
                None => symbols.push(word.to_owned()),
            }
            word_length
        };
        rest = rest[length..].trim_start_matches(is_gap);
    }
    symbols
}

/// Reads a sequence in which every symbol has to be in `alphabet`, which holds `noun`s.
pub fn read_indices(text: &str, alphabet: &[String], noun: &str) -> Result<Vec<usize>> {
    read(text, alphabet).iter().map(|symbol| index_of(symbol, alphabet, noun)).collect()
}

pub fn index_of(symbol: &str, alphabet: &[String], noun: &str) -> Result<usize> {
    match alphabet.iter().position(|name| name == symbol) {
        Some(index) => Ok(index),
        None => refuse!("there is no {noun} `{symbol}`; the {noun}s are {}", list(alphabet)),
    }
}

/// Writes what [`read`] reads back.
pub fn write<'a>(symbols: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = symbols.into_iter().map(quote).collect();
    if names.is_empty() { EMPTY.to_owned() } else { names.join(" ") }
}

/// The first few names, for a message.
pub fn list<S: AsRef<str>>(names: &[S]) -> String {
    const SHOWN: usize = 12;
    let shown: Vec<_> = names.iter().take(SHOWN).map(AsRef::as_ref).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The name, in quotes if it could be taken for anything else.
pub fn quote(name: &str) -> String {
    let mut depth = 0_i32;
    let plain = name.chars().all(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        let inside = depth > 0 && matches!(letter, ',' | '=');
        depth >= 0 && (letter.is_alphanumeric() || "_-+.*'()".contains(letter) || inside)
    });
    let reserved = ["++", "--", ".history", ".deep-history"].iter().any(|part| name.contains(part));
    if plain && depth == 0 && !reserved && !["", EMPTY].contains(&name) {
        return name.to_owned();
    }
    quoted(name)
}

pub(crate) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The name that `text` spells, with or without quotes.
pub(crate) fn unquote(text: &str) -> String {
    let text = text.trim();
    match quoted_prefix(text) {
        Some((name, length)) if length == text.len() => name,
        _ => text.to_owned(),
    }
}

/// The quoted name that `text` starts with, and the bytes that it takes.
pub(crate) fn quoted_prefix(text: &str) -> Option<(String, usize)> {
    let mut letters = text.strip_prefix('"')?.char_indices();
    let mut name = String::new();
    loop {
        match letters.next()? {
            (index, '"') => return Some((name, index + 2)),
            (_, '\\') => name.push(letters.next()?.1),
            (_, letter) => name.push(letter),
        }
    }
}

/// Splits at the first `mark` that is outside quotes and brackets.
pub(crate) fn split_once<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let (mut depth, mut index) = (0_usize, 0);
    while let Some(letter) = text[index..].chars().next() {
        if depth == 0 && text[index..].starts_with(mark) {
            return Some((text[..index].trim(), text[index + mark.len()..].trim()));
        }
        match letter {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        index += quoted_prefix(&text[index..]).map_or(letter.len_utf8(), |(_, length)| length);
    }
    None
}

/// The parts between every such `mark`, without the empty ones.
pub(crate) fn split<'a>(mut text: &'a str, mark: &str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    while let Some((part, rest)) = split_once(text, mark) {
        parts.push(part);
        text = rest;
    }
    parts.push(text.trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// Names separated by commas.
pub fn read_list(text: &str) -> Vec<String> {
    split(text, ",").into_iter().map(unquote).collect()
}

pub fn write_list<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    names.into_iter().map(|name| quote(name.as_ref())).collect::<Vec<_>>().join(", ")
}

/// The lines that say something, numbered from 1, without comments and in plain spaces and arrows.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    text.trim_start_matches('\u{feff}').lines().zip(1..).filter_map(|(line, number)| {
        let line = format!(" {}", line.replace(char::is_whitespace, " "));
        let code = split_once(&line, " #").map_or(line.trim(), |(code, _)| code);
        (!code.is_empty()).then(|| (number, code.to_owned()))
    })
}

/// Splits `A -> B` at its arrow, however that is drawn.
pub(crate) fn split_arrow(text: &str) -> Option<(&str, &str)> {
    ["-->>", "->>", "-->", "->", "→"].iter().find_map(|arrow| split_once(text, arrow))
}
