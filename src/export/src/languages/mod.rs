//! A plan as source code, one module to a language.

pub mod c;
pub mod java;
pub mod python;
pub mod rust;

use crate::plan::Plan;

/// The comment that opens a file.
fn opening(plan: &Plan, marker: &str, how_to_run: &str) -> String {
    let first = format!("Tests of {}, exported from Edgebook. {how_to_run}", plan.name);
    let lines = first.lines().chain(plan.remarks.iter().map(String::as_str));
    lines.map(|line| format!("{marker} {}\n", line.trim_end())).collect()
}

/// A quoted literal in printable ASCII. `escape` writes any other character.
fn quoted(text: &str, quote: char, escape: impl Fn(char) -> String) -> String {
    let mut literal = String::from(quote);
    for character in text.chars() {
        match character {
            '\n' => literal.push_str("\\n"),
            '\r' => literal.push_str("\\r"),
            _ if character == quote || character == '\\' => literal.extend(['\\', character]),
            ' '..='~' => literal.push(character),
            _ => literal.push_str(&escape(character)),
        }
    }
    literal + quote.encode_utf8(&mut [0; 4])
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn character(code: i64) -> String {
    char::from(code as u8).to_string()
}

/// A C name that is a keyword of another language gets an underscore.
fn unreserved(name: &str, keywords: &str) -> String {
    if keywords.split(' ').any(|keyword| keyword == name) {
        format!("{name}_")
    } else {
        name.to_owned()
    }
}
