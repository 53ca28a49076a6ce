//! Derives strings from a grammar: the shortest, or random ones, through a chosen production.

use crate::{Grammar, MAX_LENGTH, Symbol};
use fastrand::Rng;

/// What stands in for a wrong character. The first are tried first.
const STRANGERS: &str = "?x0-.,a9Z#/";
/// The range that matches any character at all.
pub(crate) const ANY_CHARACTER: Symbol = Symbol::Between('\0', char::MAX);

/// For each rule, the length of its shortest string, if it has any.
pub(crate) fn shortest_lengths(grammar: &Grammar) -> Vec<Option<usize>> {
    Deriver::new(grammar).shortest.iter().map(|best| best.map(|best| best.0)).collect()
}

pub(crate) struct Deriver<'a> {
    grammar: &'a Grammar,
    /// For each rule, its shortest string's length and first production.
    shortest: Vec<Option<(usize, usize)>>,
    /// For each rule, the production and position at which it stands in its shortest context.
    parents: Vec<Option<(usize, usize)>>,
}

impl<'a> Deriver<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        let none = vec![None; grammar.rules.len()];
        let mut deriver = Self { grammar, shortest: none.clone(), parents: none };
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (index, production) in grammar.productions.iter().enumerate() {
                let Some(length) = deriver.length(&production.symbols) else { continue };
                if deriver.shortest[production.rule].is_none_or(|best| length < best.0) {
                    (deriver.shortest[production.rule], changed) = (Some((length, index)), true);
                }
            }
        }
        let mut around: Vec<Option<usize>> = vec![None; grammar.rules.len()];
        (around[0], changed) = (Some(0), true);
        while std::mem::take(&mut changed) {
            for (index, production) in grammar.productions.iter().enumerate() {
                let known = around[production.rule].zip(deriver.length(&production.symbols));
                let Some((outside, length)) = known else { continue };
                for (position, symbol) in production.symbols.iter().enumerate() {
                    let Symbol::Rule(rule) = *symbol else { continue };
                    let own = deriver.shortest[rule].map_or(0, |best| best.0);
                    if around[rule].is_none_or(|best| outside + length - own < best) {
                        around[rule] = Some(outside + length - own);
                        (deriver.parents[rule], changed) = (Some((index, position)), true);
                    }
                }
            }
        }
        deriver
    }

    /// A string in which `rule` stands for `symbols`. With no `detours` all else is as short as it
    /// can be; otherwise that many productions are picked at random. `None` if it grows too long.
    pub fn through(
        &self,
        mut rule: usize,
        symbols: &[Symbol],
        detours: u32,
        random: &mut Rng,
    ) -> Option<String> {
        let mut form = symbols.to_vec();
        while let Some((production, position)) = self.parents[rule] {
            let production = &self.grammar.productions[production];
            form = [&production.symbols[..position], &form, &production.symbols[position + 1..]]
                .concat();
            rule = production.rule;
        }
        self.expand(form, detours, random)
    }

    fn expand(&self, mut form: Vec<Symbol>, detours: u32, random: &mut Rng) -> Option<String> {
        for _ in 0..detours {
            let rules = form.iter().enumerate().filter_map(|(at, symbol)| match symbol {
                Symbol::Rule(rule) => Some((at, *rule)),
                _ => None,
            });
            let Some((at, rule)) = pick(rules.collect(), random) else { break };
            let bodies =
                self.grammar.productions_of(rule).map(|p| &self.grammar.productions[p].symbols);
            let body = pick(bodies.filter(|body| self.length(body).is_some()).collect(), random)?;
            form.splice(at..=at, body.iter().cloned());
        }
        if self.length(&form)? > MAX_LENGTH {
            return None;
        }
        let mut text = String::new();
        form.reverse();
        while let Some(symbol) = form.pop() {
            match symbol {
                Symbol::Rule(rule) => {
                    let (length, production) = self.shortest[rule]?;
                    let body = self.grammar.productions[production].symbols.iter();
                    form.extend(body.rev().filter(|_| length > 0).cloned());
                }
                Symbol::Text(part) => text.push_str(&part),
                ANY_CHARACTER if detours == 0 => text.extend(STRANGERS.chars().next()),
                ANY_CHARACTER => text.extend(pick(STRANGERS.chars().collect(), random)),
                Symbol::Between(low, _) if detours == 0 => text.push(low),
                Symbol::Between(low, high) => text.push(random.char(low..=high)),
            }
        }
        Some(text)
    }

    /// Capped well above any string that is derived, so that doubling rules can't overflow it.
    fn length(&self, symbols: &[Symbol]) -> Option<usize> {
        let length = |symbol: &Symbol| match symbol {
            Symbol::Rule(rule) => self.shortest[*rule].map(|best| best.0),
            Symbol::Text(text) => Some(text.chars().count()),
            Symbol::Between(..) => Some(1),
        };
        symbols.iter().map(length).sum::<Option<usize>>().map(|sum| sum.min(1_000 * MAX_LENGTH))
    }
}

fn pick<T>(mut options: Vec<T>, random: &mut Rng) -> Option<T> {
    let count = options.len() as u32;
    (count > 0).then(|| options.swap_remove(random.u32(..count) as usize))
}
