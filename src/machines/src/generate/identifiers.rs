//! Cheap sets of sequences that tell one state from a given set of others.

use super::Specification;
use crate::Word;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// Roughly how many steps the search for good sequences may take, over all states.
const SEARCH_STEPS: usize = 6_000_000;
const MAX_BEAM: usize = 100;
/// How many inputs a search goes on for without telling another state apart.
const PATIENCE: usize = 4;
/// How many first choices a cover tries.
const FIRST_CHOICES: usize = 6;

/// A set of states.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct States(Vec<u64>);

pub struct Cover {
    pub words: Vec<Word>,
    /// The inputs in the words, plus the overhead for each word.
    pub cost: usize,
}

pub struct Identifiers<'a> {
    spec: &'a Specification,
    /// For each state, useful sequences and the states that each tells it from.
    pools: Vec<Vec<(Word, States)>>,
    covers: FxHashMap<(usize, States, usize), Rc<Cover>>,
}

/// A sequence being tried on one state and its rivals.
struct Trial {
    word: Word,
    state: usize,
    /// Where the rivals that still look alike now are, and how many are in each place. Sorted.
    rivals: Vec<(usize, usize)>,
    /// Rivals that have fallen into the same state, and can't be told apart any more.
    lost: usize,
}

impl<'a> Identifiers<'a> {
    pub fn new(spec: &'a Specification) -> Self {
        let pools = (0..spec.table.states).map(|state| pool(spec, state)).collect();
        Self { spec, pools, covers: FxHashMap::default() }
    }

    /// Sequences that together tell `state` from all of `rivals`, when each sequence costs
    /// `overhead` inputs to set up.
    pub fn cover(&mut self, state: usize, rivals: &States, overhead: usize) -> Rc<Cover> {
        let (spec, pool) = (self.spec, &self.pools[state]);
        let entry = self.covers.entry((state, rivals.clone(), overhead));
        Rc::clone(entry.or_insert_with(|| {
            let mut firsts: Vec<_> =
                pool.iter().filter(|(_, parted)| parted.common(rivals) > 0).collect();
            firsts.sort_by_key(|(word, parted)| (rivals.len() - parted.common(rivals), word.len()));
            let tried = firsts.iter().take(FIRST_CHOICES).map(|&first| Some(first)).chain([None]);
            let covers =
                tried.map(|first| greedy(spec, state, &firsts, first, rivals.clone(), overhead));
            let nothing = Cover { words: Vec::new(), cost: 0 };
            Rc::new(covers.min_by_key(|cover| cover.cost).unwrap_or(nothing))
        }))
    }
}

fn greedy<'a>(
    spec: &Specification,
    state: usize,
    pool: &[&'a (Word, States)],
    mut first: Option<&'a (Word, States)>,
    mut rivals: States,
    overhead: usize,
) -> Cover {
    let all = rivals.clone();
    let mut chosen: Vec<&(Word, States)> = Vec::new();
    while !rivals.is_empty() {
        let worth = |(word, parted): &&(Word, States)| {
            parted.common(&rivals) as u64 * 1_000_000 / (word.len() + overhead) as u64
        };
        let Some(next) = first.take().or_else(|| pool.iter().copied().max_by_key(worth)) else {
            break;
        };
        rivals.subtract(&next.1);
        chosen.push(next);
    }
    // Each word is cut to what the others leave for it to do.
    let mut chosen: Vec<_> = chosen.into_iter().cloned().collect();
    for index in 0..chosen.len() {
        let mut own = all.clone();
        for (_, (_, parted)) in chosen.iter().enumerate().filter(|(other, _)| *other != index) {
            own.subtract(parted);
        }
        let word = &chosen[index].0;
        let needed = own.iter().filter_map(|rival| spec.table.separates(state, rival, word)).max();
        let word = word[..needed.unwrap_or(0)].to_vec();
        let parted = parted_by(spec, state, &word);
        chosen[index] = (word, parted);
    }
    let words: Vec<_> = chosen.into_iter().map(|c| c.0).filter(|word| !word.is_empty()).collect();
    Cover { cost: words.iter().map(|word| word.len() + overhead).sum(), words }
}

/// Searches for sequences that tell `state` from all rivals, then from those that the best one
/// missed, and so on. A sequence is dropped if one that is no longer does all that it does.
fn pool(spec: &Specification, state: usize) -> Vec<(Word, States)> {
    let mut rivals = States::all_but(spec.table.states, state);
    let mut found = Vec::new();
    while let Some(hardest) = rivals.iter().max_by_key(|&r| spec.refinement.distance(state, r)) {
        let words = search(spec, state, &rivals).into_iter().chain([spec.separate(state, hardest)]);
        found.extend(words.map(|word| (parted_by(spec, state, &word), word)));
        let best = found.iter().map(|(parted, _)| parted).max_by_key(|p| p.common(&rivals));
        if let Some(parted) = best {
            rivals.subtract(parted);
        }
    }
    found.sort_by_cached_key(|(parted, word)| (word.len(), usize::MAX - parted.len()));
    let mut pool: Vec<(Word, States)> = Vec::new();
    for (parted, word) in found {
        if pool.iter().all(|(_, better)| better.common(&parted) < parted.len()) {
            pool.push((word, parted));
        }
    }
    pool
}

/// A beam search, which returns the best sequences whose last input tells some rival apart.
fn search(spec: &Specification, state: usize, rivals: &States) -> Vec<Word> {
    let table = &spec.table;
    let width =
        (SEARCH_STEPS / (table.states * table.states * table.inputs.max(1))).clamp(1, MAX_BEAM);
    let rivals = rivals.iter().map(|rival| (rival, 1)).collect();
    let mut beam = vec![Trial { word: Vec::new(), state, rivals, lost: 0 }];
    let mut seen = FxHashSet::default();
    let (mut words, mut fewest_left, mut idle) = (Vec::new(), usize::MAX, 0);
    while !beam.is_empty() && idle <= PATIENCE {
        let (mut next, mut useful) = (Vec::new(), Vec::new());
        for trial in &beam {
            for input in 0..table.inputs {
                let longer = trial.extended(spec, input);
                if longer.left() < trial.left() {
                    useful.push((longer.left(), longer.word.clone()));
                }
                let key = (longer.state, longer.rivals.clone(), longer.lost);
                if !longer.rivals.is_empty() && seen.insert(key) {
                    next.push(longer);
                }
            }
        }
        useful.sort();
        let left = useful.first().map_or(usize::MAX, |best| best.0);
        idle = if left < fewest_left { 0 } else { idle + 1 };
        fewest_left = fewest_left.min(left);
        words.extend(useful.into_iter().take(width).map(|(_, word)| word));
        if fewest_left == 0 {
            break;
        }
        next.sort_by_cached_key(|trial| (trial.lost, trial.left()));
        next.truncate(width);
        beam = next;
    }
    words
}

fn parted_by(spec: &Specification, state: usize, word: &[usize]) -> States {
    let count = spec.table.states;
    States::of(
        count,
        (0..count).filter(|&other| spec.table.separates(state, other, word).is_some()),
    )
}

impl Trial {
    /// The rivals not yet told apart.
    fn left(&self) -> usize {
        self.lost + self.rivals.iter().map(|(_, count)| count).sum::<usize>()
    }

    fn extended(&self, spec: &Specification, input: usize) -> Self {
        let (state, output) = spec.table.step(self.state, input);
        let (mut rivals, mut lost) = (Vec::new(), self.lost);
        for &(rival, count) in &self.rivals {
            match spec.table.step(rival, input) {
                (_, other) if other != output => {}
                (next, _) if next == state => lost += count,
                (next, _) => rivals.push((next, count)),
            }
        }
        rivals.sort_unstable();
        rivals.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        Self { word: [&self.word[..], &[input]].concat(), state, rivals, lost }
    }
}

impl States {
    pub fn of(count: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut bits = vec![0; count.div_ceil(64)];
        for member in members {
            bits[member / 64] |= 1 << (member % 64);
        }
        Self(bits)
    }

    pub fn all_but(count: usize, state: usize) -> Self {
        Self::of(count, (0..count).filter(|&other| other != state))
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &bits)| {
            let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            let rests = rests.take_while(|&bits| bits != 0);
            rests.map(move |bits| index * 64 + bits.trailing_zeros() as usize)
        })
    }

    pub fn len(&self) -> usize {
        self.common(self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&bits| bits == 0)
    }

    pub fn remove(&mut self, state: usize) {
        self.0[state / 64] &= !(1 << (state % 64));
    }

    fn common(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).map(|(own, other)| (own & other).count_ones() as usize).sum()
    }

    fn subtract(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= !other);
    }
}
