//! Context-free grammars over characters, and what is wrong with them.

use crate::earley::{Chart, Tree};
use crate::sentences::shortest_lengths;
use std::fmt;
use std::ops::Range;

/// The longest string that is parsed or generated, in characters.
pub const MAX_LENGTH: usize = 200;

/// The first rule is the start. Options, repeats and groups are rules of their own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grammar {
    pub rules: Vec<Rule>,
    pub productions: Vec<Production>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// `<name>`, or the source text of an option, repeat or group.
    pub name: String,
    /// The named rule that holds it, which for a named rule is itself.
    pub owner: usize,
    pub repeats: bool,
    pub place: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Production {
    pub rule: usize,
    pub symbols: Vec<Symbol>,
    pub label: String,
    /// Bytes of the source.
    pub place: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Rule(usize),
    /// Never empty.
    Text(String),
    /// One character from an inclusive range.
    Between(char, char),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub line: usize,
    pub bytes: Range<usize>,
    pub message: String,
}

impl Grammar {
    /// A string that is too long to parse is not accepted.
    pub fn accepts(&self, text: &str) -> bool {
        Chart::new(self, 0, text).is_some_and(|chart| chart.accepts())
    }

    /// One derivation of the string.
    pub fn tree(&self, text: &str) -> Option<Tree> {
        Chart::new(self, 0, text)?.tree()
    }

    /// Rules that no string can use, each with the reason.
    pub fn useless_rules(&self) -> Vec<(usize, String)> {
        let lengths = shortest_lengths(self);
        let usable = self.usable_productions();
        let finding = |(index, rule): (usize, &Rule)| {
            let used = self.productions_of(index).any(|production| usable[production]);
            let reason = match lengths[index] {
                None => "is unproductive: none of its alternatives ever comes to an end",
                Some(_) if !used && lengths[0].is_some() => "can't be reached from the first rule",
                Some(_) => return None,
            };
            (rule.owner == index).then(|| (index, format!("{} {reason}", rule.name)))
        };
        self.rules.iter().enumerate().filter_map(finding).collect()
    }

    /// Rules that can begin with themselves, on which a recursive-descent parser would loop.
    pub fn left_recursive_rules(&self) -> Vec<usize> {
        let lengths = shortest_lengths(self);
        let mut leading = vec![Vec::new(); self.rules.len()];
        for production in &self.productions {
            for symbol in &production.symbols {
                let Symbol::Rule(rule) = symbol else { break };
                leading[production.rule].push(*rule);
                if lengths[*rule] != Some(0) {
                    break;
                }
            }
        }
        let recursive = |rule: &usize| reach(leading[*rule].clone(), &leading)[*rule];
        (0..self.rules.len())
            .filter(|rule| self.rules[*rule].owner == *rule)
            .filter(recursive)
            .collect()
    }

    /// For each production, whether some string of the language uses it.
    pub fn usable_productions(&self) -> Vec<bool> {
        let lengths = shortest_lengths(self);
        let ends = |production: &Production| production.rules().all(|rule| lengths[rule].is_some());
        let mut children = vec![Vec::new(); self.rules.len()];
        for production in self.productions.iter().filter(|production| ends(production)) {
            children[production.rule].extend(production.rules());
        }
        let reached = reach(vec![0], &children);
        self.productions
            .iter()
            .map(|production| reached[production.rule] && ends(production))
            .collect()
    }

    pub fn productions_of(&self, rule: usize) -> impl Iterator<Item = usize> {
        (0..self.productions.len()).filter(move |index| self.productions[*index].rule == rule)
    }

    pub fn spell(&self, symbol: &Symbol) -> String {
        match symbol {
            Symbol::Rule(rule) => self.rules[*rule].name.clone(),
            Symbol::Text(text) => format!("{text:?}"),
            Symbol::Between(low, high) => format!("\"{low}\"..\"{high}\""),
        }
    }
}

impl Production {
    pub(crate) fn rules(&self) -> impl Iterator<Item = usize> {
        self.symbols.iter().filter_map(|symbol| match symbol {
            Symbol::Rule(rule) => Some(*rule),
            _ => None,
        })
    }
}

fn reach(mut pending: Vec<usize>, edges: &[Vec<usize>]) -> Vec<bool> {
    let mut reached = vec![false; edges.len()];
    while let Some(rule) = pending.pop() {
        if !std::mem::replace(&mut reached[rule], true) {
            pending.extend(&edges[rule]);
        }
    }
    reached
}

impl Diagnostic {
    pub(crate) fn new(source: &str, bytes: Range<usize>, message: impl Into<String>) -> Self {
        let line = source[..bytes.start].matches('\n').count() + 1;
        Self { line, bytes, message: message.into() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for Diagnostic {}
