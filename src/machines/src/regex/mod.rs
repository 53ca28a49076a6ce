//! Regular expressions, to acceptors and back.

mod eliminate;
mod parse;

pub use eliminate::{Elimination, from_acceptor};

use crate::error::refuse;
use crate::partition::minimise;
use crate::symbols::{EMPTY, quote, quoted};
use crate::{ACCEPT, Builder, Kind, MAX_STATES, Machine, OrderedSet, Result, VERDICTS};
use std::collections::BTreeSet;

/// The most symbols and operators in an expression, once counted repeats are written out.
pub const MAX_SIZE: usize = 2_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Regex {
    Symbol(String),
    /// With no parts, the empty string.
    Sequence(Vec<Regex>),
    /// With no parts, nothing at all.
    Choice(Vec<Regex>),
    Star(Box<Regex>),
}

/// Glushkov's automaton: a state for each occurrence of a symbol, and state 0 for the start.
struct Positions<'a> {
    symbols: Vec<&'a str>,
    follow: Vec<BTreeSet<usize>>,
}

/// Whether a part can be empty, and the positions that it can begin and end with.
type Ends = (bool, Vec<usize>, Vec<usize>);

impl Regex {
    /// The minimal deterministic acceptor, completely specified over `alphabet` and the symbols
    /// of the expression.
    pub fn acceptor(&self, alphabet: &[String]) -> Result<Machine> {
        let mut positions = Positions { symbols: vec![""], follow: vec![BTreeSet::new()] };
        let (can_be_empty, first, mut last) = positions.add(self);
        positions.follow[0].extend(first);
        last.extend(can_be_empty.then_some(0));
        let named = alphabet.iter().map(String::as_str);
        let inputs: OrderedSet<_> = named.chain(positions.symbols[1..].iter().copied()).collect();
        let mut builder = Builder::new(Kind::Acceptor);
        let mut subsets = OrderedSet::from_iter([vec![0]]);
        for from in 0.. {
            let Some(subset) = subsets.get_index(from) else { break };
            if subsets.len() > MAX_STATES {
                refuse!("the expression's acceptor would have more than {MAX_STATES} states");
            }
            builder.state(&format!("q{from}"))?;
            if subset.iter().any(|position| last.contains(position)) {
                builder.state_output(from, VERDICTS[ACCEPT])?;
            }
            let next: BTreeSet<_> = subset.iter().flat_map(|&p| &positions.follow[p]).collect();
            for &input in &inputs {
                let matching = next.iter().map(|&&p| p).filter(|&p| positions.symbols[p] == input);
                builder.transition(from, input, "", subsets.insert_full(matching.collect()).0)?;
            }
        }
        let mut machine = minimise(&builder.finish(0)?)?;
        machine.states = (0..machine.states.len()).map(|state| format!("q{state}")).collect();
        Ok(machine)
    }

    /// Text that [`Regex::parse`] reads back.
    pub fn spell(&self) -> String {
        self.spell_within(0, if self.has_long_symbols() { " " } else { "" })
    }

    /// `binding` is 0 inside a choice, 1 inside a sequence and 2 under a postfix operator.
    fn spell_within(&self, binding: u8, gap: &str) -> String {
        let bracket =
            |text: String, own: u8| if binding > own { format!("({text})") } else { text };
        match self {
            Self::Symbol(name) if name.chars().all(char::is_alphanumeric) => quote(name),
            Self::Symbol(name) => quoted(name),
            Self::Star(inner) => inner.spell_within(2, gap) + "*",
            Self::Sequence(parts) if parts.is_empty() => EMPTY.to_owned(),
            Self::Choice(parts) if parts.is_empty() => "∅".to_owned(),
            Self::Sequence(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| part.spell_within(1, gap)).collect();
                bracket(parts.join(gap), 1)
            }
            Self::Choice(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| part.spell_within(0, gap)).collect();
                bracket(parts.join(&format!("{gap}|{gap}")), 0)
            }
        }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Symbol(_) => &[],
            Self::Sequence(parts) | Self::Choice(parts) => parts,
            Self::Star(inner) => std::slice::from_ref(inner),
        }
    }

    fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    fn has_long_symbols(&self) -> bool {
        matches!(self, Self::Symbol(name) if name.chars().count() > 1)
            || self.parts().iter().any(Self::has_long_symbols)
    }
}

/// A sequence or a choice of one part is that part.
fn only_or(mut parts: Vec<Regex>, several: fn(Vec<Regex>) -> Regex) -> Regex {
    if parts.len() == 1 { parts.remove(0) } else { several(parts) }
}

impl<'a> Positions<'a> {
    fn add(&mut self, regex: &'a Regex) -> Ends {
        match regex {
            Regex::Symbol(name) => {
                self.symbols.push(name);
                self.follow.push(BTreeSet::new());
                (false, vec![self.symbols.len() - 1], vec![self.symbols.len() - 1])
            }
            Regex::Choice(parts) => parts.iter().fold(Ends::default(), |all, part| {
                let (empty, first, last) = self.add(part);
                (all.0 || empty, [all.1, first].concat(), [all.2, last].concat())
            }),
            Regex::Sequence(parts) => parts.iter().fold((true, vec![], vec![]), |mut all, part| {
                let (empty, first, mut last) = self.add(part);
                self.link(&all.2, &first);
                all.1.extend(first.iter().filter(|_| all.0));
                last.extend(all.2.iter().filter(|_| empty));
                (all.0 && empty, all.1, last)
            }),
            Regex::Star(inner) => {
                let (_, first, last) = self.add(inner);
                self.link(&last, &first);
                (true, first, last)
            }
        }
    }

    fn link(&mut self, from: &[usize], to: &[usize]) {
        from.iter().for_each(|&position| self.follow[position].extend(to));
    }
}
