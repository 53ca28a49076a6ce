//! A growing suite, and what it has proved about where its sequences lead.
//!
//! Prefixes of tests that must reach the same state of any implementation that passes form a
//! *class*. The first classes are the machine's own states. A transition is *verified* when it
//! leads from one of those to another; from every other transition hangs a tree of classes.

use super::Specification;
use super::identifiers::States;
use crate::Word;
use std::collections::VecDeque;

const ABSENT: u32 = u32::MAX;

pub struct Convergence<'a> {
    spec: &'a Specification,
    pub tests: Vec<Word>,
    pub symbols: usize,
    /// The class after each class and input.
    next: Vec<u32>,
    /// The tests that end in each class, and so can be carried on from it.
    endings: Vec<Vec<usize>>,
    /// The verified transitions into each state, as source and input.
    arrivals: Vec<Vec<(usize, usize)>>,
    /// Classes that were merged away, for reuse.
    spare: Vec<usize>,
}

/// The part of a word that the suite doesn't yet apply in some state.
struct Gap<'w> {
    /// The last state on the word's way that verified transitions lead to, and the word from there.
    state: usize,
    word: &'w [usize],
    /// The last class beyond that in which a test ends, and the word from there.
    ending: Option<(usize, &'w [usize])>,
}

impl<'a> Convergence<'a> {
    /// Starts with the shortest way to each state, which defines that state's class.
    pub fn new(spec: &'a Specification) -> Self {
        let table = &spec.table;
        let mut suite = Self {
            spec,
            tests: Vec::new(),
            symbols: 0,
            next: vec![ABSENT; table.states * table.inputs],
            endings: vec![Vec::new(); table.states],
            arrivals: vec![Vec::new(); table.states],
            spare: Vec::new(),
        };
        let mut is_leaf = vec![true; table.states];
        for (state, word) in spec.access.iter().enumerate() {
            if let Some((&input, before)) = word.split_last() {
                let source = table.after(table.start, before);
                suite.next[source * table.inputs + input] = state as u32;
                suite.arrivals[state].push((source, input));
                is_leaf[source] = false;
            }
        }
        for state in (0..table.states).filter(|&state| is_leaf[state]) {
            suite.endings[state].push(suite.tests.len());
            suite.tests.push(spec.access[state].clone());
            suite.symbols += spec.access[state].len();
        }
        suite
    }

    pub fn child(&self, class: usize, input: usize) -> Option<usize> {
        let child = self.next[class * self.spec.table.inputs + input];
        (child != ABSENT).then_some(child as usize)
    }

    pub fn class(&self, state: usize, word: &[usize]) -> Option<usize> {
        word.iter().try_fold(state, |class, &input| self.child(class, input))
    }

    pub fn is_state(&self, class: usize) -> bool {
        class < self.spec.table.states
    }

    /// How many inputs [`Self::add`] would add, at most.
    pub fn cost(&self, state: usize, word: &[usize]) -> usize {
        self.gap(state, word).map_or(0, |gap| match gap.ending {
            Some((_, rest)) => rest.len(),
            None => self.spec.access[gap.state].len() + gap.word.len(),
        })
    }

    /// Makes sure that `word` is applied in `state`, by carrying a test on or starting a new one.
    pub fn add(&mut self, state: usize, word: &[usize]) {
        let Some(gap) = self.gap(state, word) else { return };
        let (test, more) = match gap.ending {
            Some((class, rest)) => (self.endings[class].pop(), rest.to_vec()),
            None => {
                let (test, way) = self.approach(gap.state);
                (test, [&way, gap.word].concat())
            }
        };
        let test = test.unwrap_or_else(|| {
            self.tests.push(Vec::new());
            self.tests.len() - 1
        });
        self.symbols += more.len();
        self.tests[test].extend(more);
        let end = gap.word.iter().fold(gap.state, |class, &input| self.grow(class, input));
        self.endings[end].push(test);
    }

    /// Records that a transition is proved to lead where it should, so that everything which
    /// follows it also follows its target.
    pub fn verify(&mut self, state: usize, input: usize) {
        let inputs = self.spec.table.inputs;
        let (target, _) = self.spec.table.step(state, input);
        let mut pending = Vec::from_iter(self.child(state, input).map(|class| (class, target)));
        self.next[state * inputs + input] = target as u32;
        self.arrivals[target].push((state, input));
        while let Some((class, into)) = pending.pop() {
            let endings = std::mem::take(&mut self.endings[class]);
            self.endings[into].extend(endings);
            for input in 0..inputs {
                let child = std::mem::replace(&mut self.next[class * inputs + input], ABSENT);
                match self.child(into, input) {
                    _ if child == ABSENT => {}
                    Some(other) => pending.push((child as usize, other)),
                    None => self.next[into * inputs + input] = child,
                }
            }
            self.spare.push(class);
        }
    }

    /// Whether some word is applied after both classes and tells them apart. Each is given with
    /// its state, and the first must not be a state's own class.
    pub fn are_apart(&self, first: (usize, usize), second: (usize, usize)) -> bool {
        let table = &self.spec.table;
        let mut pending = vec![(first, second)];
        while let Some((first, second)) = pending.pop() {
            for input in 0..table.inputs {
                let Some(one) = self.child(first.0, input) else { continue };
                let Some(other) = self.child(second.0, input) else { continue };
                let steps = (table.step(first.1, input), table.step(second.1, input));
                if steps.0.1 != steps.1.1 {
                    return true;
                }
                if steps.0.0 != steps.1.0 {
                    pending.push(((one, steps.0.0), (other, steps.1.0)));
                }
            }
        }
        false
    }

    /// The states that the suite doesn't yet tell `class` from. It should be in `state`.
    pub fn rivals(&self, class: usize, state: usize) -> States {
        let count = self.spec.table.states;
        let is_rival =
            |&other: &usize| other != state && !self.are_apart((class, state), (other, other));
        States::of(count, (0..count).filter(is_rival))
    }

    /// Up to `limit` of the longest words that are applied after a class in a tree.
    pub fn continuations(&self, class: usize, limit: usize) -> Vec<Word> {
        let (mut words, mut pending) = (Vec::new(), vec![(class, Vec::new())]);
        while let Some((class, word)) = pending.pop().filter(|_| words.len() < limit) {
            let waiting = pending.len();
            for input in 0..self.spec.table.inputs {
                pending
                    .extend(self.child(class, input).map(|c| (c, [&word[..], &[input]].concat())));
            }
            if pending.len() == waiting && !word.is_empty() {
                words.push(word);
            }
        }
        words
    }

    fn gap<'w>(&self, state: usize, word: &'w [usize]) -> Option<Gap<'w>> {
        let (mut gap, mut class) = (Gap { state, word, ending: None }, state);
        for (index, &input) in word.iter().enumerate() {
            if self.is_state(class) {
                (gap.state, gap.word) = (class, &word[index..]);
            } else if !self.endings[class].is_empty() {
                gap.ending = Some((class, &word[index..]));
            }
            match self.child(class, input) {
                Some(child) => class = child,
                None => return Some(gap),
            }
        }
        None
    }

    /// The shortest way into `state`: from the end of a test by verified transitions, or else
    /// from the start.
    fn approach(&mut self, state: usize) -> (Option<usize>, Word) {
        let access = &self.spec.access[state];
        let mut onward = vec![None; self.spec.table.states];
        let mut queue = VecDeque::from([(state, 0)]);
        while let Some((from, distance)) = queue.pop_front().filter(|next| next.1 < access.len()) {
            if let Some(test) = self.endings[from].pop() {
                let steps =
                    std::iter::successors(onward[from], |&(_, next): &(_, usize)| onward[next]);
                return (Some(test), steps.map(|(input, _)| input).collect());
            }
            for &(source, input) in &self.arrivals[from] {
                if source != state && onward[source].is_none() {
                    onward[source] = Some((input, from));
                    queue.push_back((source, distance + 1));
                }
            }
        }
        (None, access.clone())
    }

    fn grow(&mut self, class: usize, input: usize) -> usize {
        let inputs = self.spec.table.inputs;
        self.child(class, input).unwrap_or_else(|| {
            let child = self.spare.pop().unwrap_or_else(|| {
                self.next.resize(self.next.len() + inputs, ABSENT);
                self.endings.push(Vec::new());
                self.endings.len() - 1
            });
            self.next[class * inputs + input] = child as u32;
            child
        })
    }
}
