//! What a suite of strings owes a grammar, and how much of it a suite pays.

use crate::earley::Chart;
use crate::sentences::{ANY_CHARACTER, Deriver, shortest_lengths};
use crate::{Grammar, MAX_LENGTH, Production, Symbol, Test};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Strings that are tried for each broken rule before it is called undecided.
const WITNESS_ATTEMPTS: u32 = 24;
/// Random strings from which a small valid suite is picked.
const RICH_SAMPLES: usize = 400;

/// The criteria, by their names in reports.
pub const CRITERIA: [&str; 2] = ["productions", "broken-rules"];

pub struct Plan {
    pub grammar: Grammar,
    /// First one for each production, in order; then the ways of breaking a rule.
    pub obligations: Vec<Obligation>,
    /// The grammar with a second copy of each rule, which derives strings with exactly one
    /// mistake. Its productions start with one for each obligation.
    erring: Grammar,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Obligation {
    /// Whether a valid string meets it, or an invalid one.
    pub valid: bool,
    pub label: String,
    pub place: Range<usize>,
    /// None for a useless production, and for a mistake that left every string tried valid.
    pub witness: Option<String>,
}

/// What the grammar makes of one string.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub valid: bool,
    /// How many characters were read before the string went wrong.
    pub viable: usize,
    pub meets: BTreeSet<usize>,
}

pub struct Report {
    /// For each test, its verdict, or why it earns nothing.
    pub tests: Vec<Result<Verdict, String>>,
    /// For each obligation, the first test that meets it.
    pub met_by: Vec<Option<usize>>,
}

impl Plan {
    pub fn new(grammar: Grammar) -> Self {
        let (usable, count) = (grammar.usable_productions(), grammar.rules.len());
        let deriver = Deriver::new(&grammar);
        let mut random = Rng::with_seed(0);
        let mut obligations = Vec::new();
        for (Production { rule, symbols, label, place }, usable) in
            grammar.productions.iter().zip(&usable)
        {
            let witness = usable.then(|| deriver.through(*rule, symbols, 0, &mut random)).flatten();
            obligations.push(Obligation {
                valid: true,
                label: label.clone(),
                place: place.clone(),
                witness,
            });
        }
        let mut erring = grammar.clone();
        erring.rules.extend_from_within(..);
        for mistake in mistakes(&grammar, &usable) {
            let derive =
                |detours| deriver.through(mistake.rule, &mistake.symbols, detours, &mut random);
            let witness =
                (0..WITNESS_ATTEMPTS).filter_map(derive).find(|text| !grammar.accepts(text));
            let (label, place) = (mistake.label.clone(), mistake.place.clone());
            obligations.push(Obligation { valid: false, label, place, witness });
            erring.productions.push(Production { rule: mistake.rule + count, ..mistake });
        }
        for production in &grammar.productions {
            for (position, symbol) in production.symbols.iter().enumerate() {
                let Symbol::Rule(inner) = symbol else { continue };
                let mut carrier =
                    Production { rule: production.rule + count, ..production.clone() };
                carrier.symbols[position] = Symbol::Rule(inner + count);
                erring.productions.push(carrier);
            }
        }
        Self { grammar, obligations, erring }
    }

    /// A valid string meets the productions of all its derivations. An invalid one meets each
    /// single mistake that explains it. `None` for a string that is too long.
    pub fn judge(&self, text: &str) -> Option<Verdict> {
        let chart = Chart::new(&self.grammar, 0, text)?;
        let (valid, viable) = (chart.accepts(), chart.viable_prefix());
        let mut meets = match valid {
            true => chart.productions_used(),
            false => Chart::new(&self.erring, self.grammar.rules.len(), text)?.productions_used(),
        };
        meets.retain(|index| self.obligations.get(*index).is_some_and(|owed| owed.valid == valid));
        Some(Verdict { valid, viable, meets })
    }

    /// Strings that meet every obligation of one criterion that has a witness, none to spare.
    pub fn generate(&self, valid: bool) -> Vec<String> {
        // A rich valid string does the work of many. Invalid ones are clearest when shortest.
        let judged =
            self.samples(if valid { RICH_SAMPLES } else { 0 }).into_iter().filter_map(|text| {
                let verdict = self.judge(&text).filter(|verdict| verdict.valid == valid)?;
                Some((text, verdict.meets))
            });
        let candidates: Vec<(String, BTreeSet<usize>)> = judged.collect();
        let (mut suite, mut met) = (Vec::new(), BTreeSet::new());
        loop {
            let gain = |test: &&(String, BTreeSet<usize>)| test.1.difference(&met).count();
            let Some(best) = candidates.iter().rev().max_by_key(gain).filter(|best| gain(best) > 0)
            else {
                break;
            };
            met.extend(&best.1);
            suite.push(best.clone());
        }
        let mut hits = vec![0; self.obligations.len()];
        suite.iter().flat_map(|test| &test.1).for_each(|index| hits[*index] += 1);
        suite.retain(|(_, meets)| {
            let spare = meets.iter().all(|index| hits[*index] > 1);
            meets.iter().for_each(|index| hits[*index] -= usize::from(spare));
            !spare
        });
        suite.sort_by(|a, b| a.1.cmp(&b.1));
        suite.into_iter().map(|test| test.0).collect()
    }

    /// Seeded strings of the language and strings with one mistake, for telling parsers apart.
    pub fn samples(&self, count: usize) -> Vec<String> {
        let (deriver, rules) = (Deriver::new(&self.grammar), self.grammar.rules.len());
        let mut random = Rng::with_seed(1);
        let mut texts: Vec<String> =
            self.obligations.iter().filter_map(|o| o.witness.clone()).collect();
        let owed = self.obligations.iter().zip(&self.erring.productions);
        let live = owed.filter(|(obligation, _)| obligation.witness.is_some());
        for (_, Production { rule, symbols, .. }) in live.cycle().take(count) {
            texts.extend(deriver.through(rule % rules, symbols, random.u32(1..24), &mut random));
        }
        texts.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        texts.dedup();
        texts
    }

    /// A test earns credit only if its expectation is right and no other test contradicts it.
    pub fn score(&self, tests: &[Test]) -> Report {
        let mut claims: BTreeMap<&str, BTreeSet<bool>> = BTreeMap::new();
        tests.iter().for_each(|test| claims.entry(&test.text).or_default().extend(test.expects()));
        let judge = |test: &Test| {
            let verdict = self.judge(&test.text);
            let verdict =
                verdict.ok_or(format!("a string may have at most {MAX_LENGTH} characters"))?;
            let expected = test.expects().ok_or("say whether you expect `valid` or `invalid`")?;
            if claims[test.text.as_str()].len() > 1 {
                return Err("another test expects the opposite of the same string".to_owned());
            }
            match (expected, verdict.valid) {
                (false, true) => Err("the string is valid: the grammar derives it".to_owned()),
                (true, false) => {
                    Err(format!("the string is invalid: {}", verdict.flaw(&test.text)))
                }
                _ => Ok(verdict),
            }
        };
        let tests: Vec<_> = tests.iter().map(judge).collect();
        let first =
            |index| tests.iter().position(|t| t.as_ref().is_ok_and(|t| t.meets.contains(&index)));
        Report { met_by: (0..self.obligations.len()).map(first).collect(), tests }
    }

    /// The covered, feasible and total obligations of one criterion.
    pub fn tally(&self, report: &Report, valid: bool) -> [usize; 3] {
        let owed =
            self.obligations.iter().zip(&report.met_by).filter(|(owed, _)| owed.valid == valid);
        let feasible = owed.clone().filter(|(owed, met)| owed.witness.is_some() || met.is_some());
        [owed.clone().filter(|(_, met)| met.is_some()).count(), feasible.count(), owed.count()]
    }
}

impl Verdict {
    /// Where the invalid string that was judged goes wrong.
    pub(crate) fn flaw(&self, text: &str) -> String {
        let head: String = text.chars().take(self.viable).collect();
        match &text[head.len()..] {
            "" => "it ends too soon".to_owned(),
            tail if head.is_empty() => format!("nothing valid starts like {tail:?}"),
            tail => format!("{head:?} can't be followed by {tail:?}"),
        }
    }
}

/// Each production with one element missing, doubled or, for text, replaced by a wrong character.
/// A rule that only lists alternatives of text is missing or doubled where it is used instead.
fn mistakes(grammar: &Grammar, usable: &[bool]) -> Vec<Production> {
    let lengths = shortest_lengths(grammar);
    let mut found: Vec<Production> = Vec::new();
    for (production, _) in grammar.productions.iter().zip(usable).filter(|(_, usable)| **usable) {
        let rule = &grammar.rules[production.rule];
        let owner = &grammar.rules[rule.owner].name;
        let mut bodies =
            grammar.productions_of(production.rule).map(|p| &grammar.productions[p].symbols[..]);
        let lists_text = production.rule > 0
            && bodies.all(|body| matches!(body, [] | [Symbol::Text(_) | Symbol::Between(..)]));
        let alone = grammar.productions_of(production.rule).count() == 1;
        let whole = if alone { owner } else { &production.label };
        for (position, symbol) in production.symbols.iter().enumerate() {
            let (may_be_empty, repeats, is_text) = match symbol {
                Symbol::Rule(inner) => {
                    (lengths[*inner] == Some(0), grammar.rules[*inner].repeats, false)
                }
                _ => (false, false, true),
            };
            let mut add = |replacement: &[Symbol], how: &str| {
                let all = &production.symbols;
                let symbols = [&all[..position], replacement, &all[position + 1..]].concat();
                let occurrence = match all.iter().filter(|other| *other == symbol).count() {
                    1 => String::new(),
                    _ => format!(
                        " no. {}",
                        all[..=position].iter().filter(|other| *other == symbol).count()
                    ),
                };
                let element = format!("{}{occurrence} {how}", grammar.spell(symbol));
                let mut label = match (lists_text, rule.owner == production.rule) {
                    (true, true) => format!("a wrong character for {owner}"),
                    (true, false) => format!("a wrong character for {} in {owner}", rule.name),
                    (_, true) => format!("{element} in {whole}"),
                    _ => format!("{element} within {owner}"),
                };
                if found.iter().any(|old| old.label == label) {
                    label = format!("{element} in {}", production.label);
                }
                if !found.iter().any(|old| old.rule == production.rule && old.symbols == symbols) {
                    found.push(Production { symbols, label, ..production.clone() });
                }
            };
            if !lists_text && !may_be_empty {
                add(&[], "missing");
            }
            if !lists_text && !repeats {
                add(&[symbol.clone(), symbol.clone()], "doubled");
            }
            if is_text {
                add(&[ANY_CHARACTER], "replaced by a wrong character");
            }
        }
    }
    found
}
