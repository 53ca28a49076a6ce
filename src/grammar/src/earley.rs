//! Earley's parser, which takes any grammar: left-recursive, ambiguous or with empty rules.

use crate::{Grammar, MAX_LENGTH, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// A derivation. Options, repeats and groups are folded into the rule that holds them.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub label: String,
    pub is_text: bool,
    pub children: Vec<Tree>,
}

/// A production that began at `origin` and has matched `dot` symbols.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Item {
    production: usize,
    dot: usize,
    origin: usize,
}

/// The items that end at one position of the string.
#[derive(Clone, Default)]
struct Column {
    items: Vec<Item>,
    /// How each item first came about: where its last symbol began, and what matched it.
    causes: FxHashMap<Item, (usize, Option<Item>)>,
    waiting: FxHashMap<usize, Vec<Item>>,
    finished: FxHashMap<usize, Vec<Item>>,
}

pub(crate) struct Chart<'a> {
    grammar: &'a Grammar,
    start: usize,
    text: Vec<char>,
    columns: Vec<Column>,
}

impl<'a> Chart<'a> {
    /// `None` for a string that is too long.
    pub fn new(grammar: &'a Grammar, start: usize, text: &str) -> Option<Self> {
        let text: Vec<char> = text.chars().take(MAX_LENGTH + 1).collect();
        let columns = vec![Column::default(); text.len() + 1];
        let mut chart =
            (text.len() <= MAX_LENGTH).then_some(Self { grammar, start, text, columns })?;
        chart.predict(start, 0);
        for at in 0..chart.columns.len() {
            let mut next = 0;
            while let Some(item) = chart.columns[at].items.get(next).copied() {
                chart.process(item, at);
                next += 1;
            }
        }
        Some(chart)
    }

    pub fn accepts(&self) -> bool {
        self.roots().next().is_some()
    }

    /// How many characters begin some string of the language.
    pub fn viable_prefix(&self) -> usize {
        self.columns.iter().rposition(|column| !column.items.is_empty()).unwrap_or(0)
    }

    /// The productions that any derivation of the string uses.
    pub fn productions_used(&self) -> BTreeSet<usize> {
        let mut pending: Vec<(Item, usize)> =
            self.roots().map(|item| (item, self.text.len())).collect();
        let mut seen = FxHashSet::default();
        while let Some((item, at)) = pending.pop() {
            if !seen.insert((item, at)) || item.dot == 0 {
                continue;
            }
            let before = Item { dot: item.dot - 1, ..item };
            let Symbol::Rule(rule) = self.symbols(item)[before.dot] else {
                pending.push((before, self.columns[at].causes[&item].0));
                continue;
            };
            for child in self.columns[at].finished.get(&rule).into_iter().flatten() {
                if self.columns[child.origin].causes.contains_key(&before) {
                    pending.extend([(before, child.origin), (*child, at)]);
                }
            }
        }
        seen.into_iter().map(|(item, _)| item.production).collect()
    }

    pub fn tree(&self) -> Option<Tree> {
        self.subtrees(self.roots().next()?, self.text.len(), &mut (4 * MAX_LENGTH)).pop()
    }

    /// Stops adding branches once `room` is used up, since empty rules can make a tree huge.
    fn subtrees(&self, mut item: Item, mut at: usize, room: &mut usize) -> Vec<Tree> {
        let mut children = Vec::new();
        while item.dot > 0 && *room > 0 {
            *room -= 1;
            let (from, child) = self.columns[at].causes[&item];
            let leaf = || Tree {
                label: self.text[from..at].iter().collect(),
                is_text: true,
                children: vec![],
            };
            children.splice(
                0..0,
                child.map_or_else(|| vec![leaf()], |child| self.subtrees(child, at, room)),
            );
            (item.dot, at) = (item.dot - 1, from);
        }
        let index = self.grammar.productions[item.production].rule;
        let rule = &self.grammar.rules[index];
        if rule.owner == index {
            vec![Tree { label: rule.name.clone(), is_text: false, children }]
        } else {
            children
        }
    }

    fn roots(&self) -> impl Iterator<Item = Item> {
        let finished = self.columns[self.text.len()].finished.get(&self.start);
        finished.into_iter().flatten().copied().filter(|item| item.origin == 0)
    }

    fn process(&mut self, item: Item, at: usize) {
        let advanced = |item: Item| Item { dot: item.dot + 1, ..item };
        match self.symbols(item).get(item.dot) {
            None => {
                let rule = self.grammar.productions[item.production].rule;
                self.columns[at].finished.entry(rule).or_default().push(item);
                for parent in
                    self.columns[item.origin].waiting.get(&rule).cloned().unwrap_or_default()
                {
                    self.add(advanced(parent), at, (item.origin, Some(item)));
                }
            }
            Some(Symbol::Rule(rule)) => {
                let waiting = self.columns[at].waiting.entry(*rule).or_default();
                waiting.push(item);
                if waiting.len() == 1 {
                    self.predict(*rule, at);
                }
                let mut finished = self.columns[at].finished.get(rule).into_iter().flatten();
                if let Some(empty) = finished.find(|child| child.origin == at).copied() {
                    self.add(advanced(item), at, (at, Some(empty)));
                }
            }
            Some(Symbol::Text(text)) => {
                let end = at + text.chars().count();
                if self
                    .text
                    .get(at..end)
                    .is_some_and(|found| found.iter().copied().eq(text.chars()))
                {
                    self.add(advanced(item), end, (at, None));
                }
            }
            Some(Symbol::Between(low, high)) => {
                if self.text.get(at).is_some_and(|found| (low..=high).contains(&found)) {
                    self.add(advanced(item), at + 1, (at, None));
                }
            }
        }
    }

    fn predict(&mut self, rule: usize, at: usize) {
        for production in self.grammar.productions_of(rule) {
            self.add(Item { production, dot: 0, origin: at }, at, (at, None));
        }
    }

    fn add(&mut self, item: Item, at: usize, cause: (usize, Option<Item>)) {
        let column = &mut self.columns[at];
        column.causes.entry(item).or_insert_with(|| {
            column.items.push(item);
            cause
        });
    }

    fn symbols(&self, item: Item) -> &'a [Symbol] {
        &self.grammar.productions[item.production].symbols
    }
}
