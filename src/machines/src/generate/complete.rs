//! A complete method that uses state convergence and picks separating sequences as it goes.
//!
//! It rests on the same theorem as the SPY, SPYH and S methods. Let the ways to the n states be
//! pairwise told apart, let `u` take a transition that should end where the way `v` does, and allow
//! l extra states. Suppose that for every word of l inputs, the prefixes of it after `u` and after
//! `v` are told apart from the n states and from each other, wherever the machine says that they
//! differ. Then `u` and `v` reach equivalent states in any implementation that passes. (If not,
//! a shortest word that separates the two passes through l + 1 pairs of states, each first
//! separable at a different length, so each adds a state to the n.) Once all transitions are
//! verified in this way, the implementation is equivalent to the machine.

use super::chow::{self, spell_set};
use super::convergence::Convergence;
use super::identifiers::{Identifiers, States};
use super::{Generated, Specification, Step, without_prefixes};
use crate::{Result, Word};
use edgebook_meaning::counted;
use std::cmp::Reverse;

/// The most checks of a sequence's end against a state: states² × inputs^(extra + 1).
const MAX_COMPARISONS: u64 = 100_000_000;
/// Below this many, every order of transitions is tried, and Wp as well.
const THOROUGH_COMPARISONS: u64 = 1_000_000;
/// The most input symbols that the method writes before it gives up.
const MAX_SYMBOLS: usize = 10_000_000;
/// How many of the sequences that already follow a class are considered for carrying on.
const CONTINUATIONS: usize = 16;

/// Which transitions are verified first.
#[derive(Clone, Copy)]
enum Order {
    MostUsed,
    Deepest,
    Shallowest,
}

/// A place in the suite: a word applied in a state.
#[derive(Clone)]
struct Place {
    origin: usize,
    word: Word,
}

struct Prover<'a, 'b> {
    spec: &'a Specification,
    identifiers: &'b mut Identifiers<'a>,
    suite: Convergence<'a>,
    /// Each transition in the order verified, with the inputs and the tests that it added.
    log: Vec<(usize, usize, usize, usize)>,
}

pub fn complete(spec: &Specification) -> Result<Generated> {
    let (states, inputs) = (spec.table.states as u64, spec.table.inputs as u64);
    let comparisons = inputs.saturating_pow(spec.extra as u32 + 1).saturating_mul(states * states);
    let depth = spec.refinement.rounds.len() as u64;
    if comparisons.saturating_mul(depth.div_ceil(10)) > MAX_COMPARISONS {
        return Err(spec.too_large());
    }
    let is_thorough = comparisons <= THOROUGH_COMPARISONS;
    let mut identifiers = Identifiers::new(spec);
    let mut best = Prover::run(spec, &mut identifiers, Order::MostUsed)?;
    if is_thorough {
        for order in [Order::Deepest, Order::Shallowest] {
            let other = Prover::run(spec, &mut identifiers, order)?;
            best = std::cmp::min_by_key(best, other, Generated::symbols);
        }
        if let Some(mut wp) = chow::wp(spec, None).ok().filter(|wp| wp.symbols() < best.symbols()) {
            wp.notes.push("On this machine the Wp method gives the smallest suite.".to_owned());
            best = wp;
        }
    }
    Ok(best)
}

impl<'a, 'b> Prover<'a, 'b> {
    fn run(
        spec: &'a Specification,
        identifiers: &'b mut Identifiers<'a>,
        order: Order,
    ) -> Result<Generated> {
        let mut prover = Self { spec, identifiers, suite: Convergence::new(spec), log: Vec::new() };
        let table = &spec.table;
        let own: Vec<Vec<Word>> = (0..table.states)
            .map(|state| {
                let rivals = States::all_but(table.states, state);
                let overhead = spec.access[state].len() + spec.extra + 1;
                prover.identifiers.cover(state, &rivals, overhead).words.clone()
            })
            .collect();
        for (state, words) in own.iter().enumerate() {
            for word in words {
                prover.apply(&Place { origin: state, word: Vec::new() }, word, 0..table.states);
            }
        }
        let first_symbols = prover.suite.symbols;
        let middles = spec.words_up_to(spec.extra);
        for (state, input) in transitions(spec, &own, order) {
            if prover.suite.child(state, input).is_some_and(|class| prover.suite.is_state(class)) {
                continue;
            }
            let (symbols, tests) = (prover.suite.symbols, prover.suite.tests.len());
            prover.verify(state, input, &middles);
            let suite = &prover.suite;
            prover.log.push((state, input, suite.symbols - symbols, suite.tests.len() - tests));
            if suite.symbols > MAX_SYMBOLS {
                return Err(spec.too_large());
            }
        }
        let steps = prover.steps(&own, first_symbols);
        Ok(spec.finish(without_prefixes(prover.suite.tests), steps))
    }

    /// Meets the theorem's conditions for one transition. Longer middles go first, since what
    /// follows them often identifies the shorter ones too.
    fn verify(&mut self, state: usize, input: usize, middles: &[Word]) {
        let (target, _) = self.spec.table.step(state, input);
        let places = |middle: &[usize]| {
            let through = Place { origin: state, word: [&[input], middle].concat() };
            [through, Place { origin: target, word: middle.to_vec() }]
        };
        for middle in middles.iter().rev() {
            places(middle).iter().for_each(|place| self.identify(place));
        }
        for middle in middles {
            for earlier in (0..middle.len()).flat_map(|length| places(&middle[..length])) {
                places(middle).iter().for_each(|later| self.part(&earlier, later));
            }
        }
        self.suite.verify(state, input);
    }

    /// Tells a place from every state that it shouldn't be.
    fn identify(&mut self, place: &Place) {
        let state = self.state(place);
        self.suite.add(place.origin, &place.word);
        let Some(class) = self.tree_class(place) else { return };
        let overhead = self.spec.access[place.origin].len() + place.word.len();
        let mut rivals = self.suite.rivals(class, state);
        while !rivals.is_empty() {
            let standard = self.identifiers.cover(state, &rivals, overhead);
            let mut candidates: Vec<_> =
                standard.words.iter().map(|word| (word.clone(), true)).collect();
            for word in self.suite.continuations(class, CONTINUATIONS) {
                candidates
                    .extend(self.carried_on(state, &rivals, word, overhead).map(|w| (w, false)));
            }
            let priced = candidates.into_iter().filter_map(|(word, is_standard)| {
                let (mut left, mut length, mut others) = (rivals.clone(), 0, 0);
                for rival in rivals.iter() {
                    if let Some(needed) = self.spec.table.separates(state, rival, &word) {
                        left.remove(rival);
                        length = length.max(needed);
                        // What a standard sequence adds after the other states is used again.
                        others +=
                            if is_standard { 0 } else { self.suite.cost(rival, &word[..needed]) };
                    }
                }
                let word = word[..length].to_vec();
                let rest = self.identifiers.cover(state, &left, overhead).cost;
                (length > 0).then(|| (self.cost(place, &word) + others + rest, word, left))
            });
            let best = priced.min_by_key(|(cost, _, left)| (*cost, left.len()));
            let (_, word, left) = best.expect("a minimal machine's states can all be told apart");
            self.apply(place, &word, rivals.iter());
            rivals = left;
        }
    }

    /// `word` as it is, and carried on to tell apart the rivals that it leaves in other states.
    fn carried_on(
        &mut self,
        state: usize,
        rivals: &States,
        word: Word,
        overhead: usize,
    ) -> impl Iterator<Item = Word> + use<> {
        let table = &self.spec.table;
        let end = table.after(state, &word);
        let alike = rivals.iter().filter(|&rival| table.separates(state, rival, &word).is_none());
        let mut moved = States::of(table.states, alike.map(|rival| table.after(rival, &word)));
        moved.remove(end);
        let cover = self.identifiers.cover(end, &moved, overhead + word.len());
        let longer: Vec<_> = cover.words.iter().map(|more| [&word[..], more].concat()).collect();
        longer.into_iter().chain([word])
    }

    /// Applies `word` at a place, and in each rival state as far as it takes to tell them apart.
    fn apply(&mut self, place: &Place, word: &[usize], rivals: impl Iterator<Item = usize>) {
        self.suite.add(place.origin, &[&place.word[..], word].concat());
        let state = self.state(place);
        for rival in rivals {
            if let Some(needed) = self.spec.table.separates(state, rival, word) {
                self.suite.add(rival, &word[..needed]);
            }
        }
    }

    /// Tells two identified places apart, if they should be different states.
    fn part(&mut self, first: &Place, second: &Place) {
        let (Some(one), Some(other)) = (self.tree_class(first), self.tree_class(second)) else {
            return;
        };
        let states = (self.state(first), self.state(second));
        if states.0 == states.1 || self.suite.are_apart((one, states.0), (other, states.1)) {
            return;
        }
        let table = &self.spec.table;
        let begun = [one, other].map(|class| self.suite.continuations(class, CONTINUATIONS));
        let finished = begun.into_iter().flatten().filter_map(|mut word| {
            let ends = (table.after(states.0, &word), table.after(states.1, &word));
            word.extend(self.spec.separate(ends.0, ends.1));
            word.truncate(table.separates(states.0, states.1, &word)?);
            Some(word)
        });
        let cost = |word: &Word| self.cost(first, word) + self.cost(second, word);
        let shortest = self.spec.separate(states.0, states.1);
        let word = finished.fold(shortest, |best, word| std::cmp::min_by_key(best, word, cost));
        for place in [first, second] {
            self.apply(place, &word, std::iter::empty());
        }
    }

    fn state(&self, place: &Place) -> usize {
        self.spec.table.after(place.origin, &place.word)
    }

    /// The place's class, unless it is already known to be one of the states.
    fn tree_class(&self, place: &Place) -> Option<usize> {
        self.suite.class(place.origin, &place.word).filter(|&class| !self.suite.is_state(class))
    }

    fn cost(&self, place: &Place, word: &[usize]) -> usize {
        self.suite.cost(place.origin, &[&place.word[..], word].concat())
    }

    fn steps(&self, own: &[Vec<Word>], first_symbols: usize) -> Vec<Step> {
        let (spec, machine) = (self.spec, &self.spec.machine);
        let states = machine.states.iter().zip(&spec.access).zip(own);
        let verified = self.log.iter().map(|&(state, input, symbols, tests)| {
            let (to, output) = spec.table.step(state, input);
            let transition = crate::Transition { from: state, input, output, to };
            [machine.describe(&transition), symbols.to_string(), tests.to_string()]
        });
        vec![
            Step::new(
                "Reach and identify each state",
                format!(
                    "Each state gets a shortest way in, and the cheapest sequences found that tell \
                     it from all the others. Applying them takes {}.",
                    counted(first_symbols, "inputs")
                ),
                ["State", "Reached by", "Identified by"],
                states.map(|((name, way), own)| {
                    [name.clone(), machine.spell(way), spell_set(spec, own)]
                }),
            ),
            Step::new(
                "Verify the other transitions",
                format!(
                    "Each transition is followed by every word of up to {}, and the state reached \
                     is identified. From then on the transition can be trusted: a test that has \
                     taken it is known to be in its target, so a later check can carry that test \
                     on instead of starting again.",
                    counted(spec.extra, "inputs")
                ),
                ["Transition", "Inputs added", "Tests started"],
                verified,
            ),
        ]
    }
}

/// A test can be carried on only when all of it is verified, so the transitions that identifying
/// sequences use are worth verifying early.
fn transitions(spec: &Specification, own: &[Vec<Word>], order: Order) -> Vec<(usize, usize)> {
    let table = &spec.table;
    let mut arrivals = vec![0_usize; table.states];
    table.cells.iter().for_each(|&(target, _)| arrivals[target] += 1);
    let mut uses = vec![0; table.cells.len()];
    for (origin, words) in own.iter().enumerate() {
        for word in words {
            word.iter().fold(origin, |state, &input| {
                uses[state * table.inputs + input] += arrivals[origin];
                table.step(state, input).0
            });
        }
    }
    let mut cells: Vec<_> = (0..table.cells.len()).collect();
    let depth = |cell: usize| spec.access[cell / table.inputs].len();
    match order {
        Order::MostUsed => cells.sort_by_key(|&cell| (Reverse(uses[cell]), depth(cell))),
        Order::Deepest => cells.sort_by_key(|&cell| (uses[cell] == 0, Reverse(depth(cell)))),
        Order::Shallowest => cells.sort_by_key(|&cell| (uses[cell] == 0, depth(cell))),
    }
    cells.into_iter().map(|cell| (cell / table.inputs, cell % table.inputs)).collect()
}
