//! The W method, and the Wp method that shortens it.

use super::{Generated, Specification, Step, without_prefixes};
use crate::error::refuse;
use crate::partition::v_equivalence;
use crate::{OrderedSet, Result, Word};
use edgebook_meaning::counted;

/// Every word of the transition cover, then every word of up to the extra states' number of
/// inputs, then every word of W. `given` takes the place of the W that would be computed.
pub fn w(spec: &Specification, given: Option<&[Word]>) -> Result<Generated> {
    let set = characterising_set(spec, given)?;
    spec.check_size(set.len(), mean_length(&set))?;
    let (cover, middles) = (transition_cover(spec), spec.words_up_to(spec.extra));
    let words = product(spec, &cover, &middles, |_| &set);
    let mut steps = opening_steps(spec, &cover, &set, &middles);
    let sizes = format!("{} × {} × {}", cover.len(), middles.len(), set.len());
    let text = format!(
        "Each test is a word of P, then one of X, then one of W: {sizes} = {} tests.",
        words.len()
    );
    steps.push(listing(spec, "Put them together", text, &words));
    Ok(prune(spec, words, steps))
}

/// All of W after the state cover; after the other transitions, only the part of W that
/// identifies the state that should have been reached.
pub fn wp(spec: &Specification, given: Option<&[Word]>) -> Result<Generated> {
    let set = characterising_set(spec, given)?;
    let own: Vec<_> = (0..spec.table.states).map(|state| identifying(spec, &set, state)).collect();
    let mean_size = own.iter().map(Vec::len).sum::<usize>().div_ceil(own.len());
    spec.check_size(mean_size + set.len() / spec.table.inputs.max(1), mean_length(&set))?;
    let (cover, middles) = (transition_cover(spec), spec.words_up_to(spec.extra));
    let mut steps = opening_steps(spec, &cover, &set, &middles);
    steps.push(Step::new(
        "Identify each state",
        "To tell one given state from all the others, a part of W is enough.",
        ["State", "Its part of W"],
        own.iter()
            .zip(&spec.machine.states)
            .map(|(set, name)| [name.clone(), spell_set(spec, set)]),
    ));
    let mut words = product(spec, &spec.access, &middles, |_| &set);
    let text = format!(
        "The shortest way to each state is followed by X and all of W: {}. They show that the \
         implementation has every state.",
        counted(words.len(), "tests")
    );
    steps.push(listing(spec, "Phase 1: check the states", text, &words));
    let is_access = |word: &Word| spec.access[spec.table.after(spec.table.start, word)] == *word;
    let others: Vec<_> = cover.into_iter().filter(|word| !is_access(word)).collect();
    let second = product(spec, &others, &middles, |state| &own[state]);
    let text = format!(
        "The rest of P is followed by X and only the part of W for the state that should have \
         been reached: {}.",
        counted(second.len(), "tests")
    );
    steps.push(listing(spec, "Phase 2: check the other transitions", text, &second));
    words.extend(second);
    Ok(prune(spec, words, steps))
}

/// Adds a shortest separating word for the closest pair that is still together, until none is.
fn characterising_set(spec: &Specification, given: Option<&[Word]>) -> Result<Vec<Word>> {
    let table = &spec.table;
    let mut set = given.unwrap_or_default().to_vec();
    let mut blocks = v_equivalence(table, &[], &set);
    loop {
        let pairs =
            blocks.iter().flat_map(|block| block[1..].iter().map(|&other| (block[0], other)));
        let Some((first, second)) = pairs.min_by_key(|&(a, b)| spec.refinement.distance(a, b))
        else {
            break;
        };
        if given.is_some() {
            let (first, second) = (&spec.machine.states[first], &spec.machine.states[second]);
            refuse!("that isn't a characterising set: none of it tells `{first}` from `{second}`");
        }
        let word = spec.separate(first, second);
        let split = |block: &Vec<usize>| {
            let mut block = block.clone();
            block.sort_by_cached_key(|&state| table.outputs(state, &word));
            let parts = block.chunk_by(|&a, &b| table.separates(a, b, &word).is_none());
            parts.filter(|part| part.len() > 1).map(<[usize]>::to_vec).collect::<Vec<_>>()
        };
        blocks = blocks.iter().flat_map(split).collect();
        set.push(word);
    }
    if set.is_empty() {
        set.push(Vec::new());
    }
    Ok(set)
}

/// A small part of `set` that tells `state` from every other.
fn identifying(spec: &Specification, set: &[Word], state: usize) -> Vec<Word> {
    let mut others: Vec<_> = (0..spec.table.states).filter(|&other| other != state).collect();
    let mut chosen = Vec::new();
    let parts = |word: &Word, other: usize| spec.table.separates(state, other, word).is_some();
    while chosen.is_empty() || !others.is_empty() {
        // The longest word tells most apart in a deep machine, and spares a look at all the rest.
        let all =
            set.last().filter(|word| set.len() > 50 && others.iter().all(|&o| parts(word, o)));
        let left = |word: &&Word| (others.iter().filter(|&&o| !parts(word, o)).count(), word.len());
        let Some(word) = all.or_else(|| set.iter().min_by_key(left)) else { break };
        others.retain(|&other| !parts(word, other));
        chosen.push(word.clone());
    }
    chosen
}

/// The empty word, and the shortest way to each state followed by each input.
fn transition_cover(spec: &Specification) -> Vec<Word> {
    let inputs = 0..spec.table.inputs;
    let longer =
        |word: &Word| inputs.clone().map(|i| [&word[..], &[i]].concat()).collect::<Vec<_>>();
    let mut cover: Vec<_> = spec.access.iter().flat_map(longer).chain([Vec::new()]).collect();
    cover.sort_by(|first, second| (first.len(), first).cmp(&(second.len(), second)));
    cover
}

fn product<'a>(
    spec: &Specification,
    heads: &[Word],
    middles: &[Word],
    endings: impl Fn(usize) -> &'a [Word],
) -> Vec<Word> {
    let mut words = Vec::new();
    for head in heads {
        let reached = spec.table.after(spec.table.start, head);
        for middle in middles {
            let endings = endings(spec.table.after(reached, middle));
            words.extend(endings.iter().map(|ending| [&head[..], middle, ending].concat()));
        }
    }
    words
}

fn opening_steps(
    spec: &Specification,
    cover: &[Word],
    set: &[Word],
    middles: &[Word],
) -> Vec<Step> {
    let (machine, table) = (&spec.machine, &spec.table);
    let reached = |word: &Word| machine.states[table.after(table.start, word)].clone();
    let answers = |(state, name): (usize, &String)| {
        let outputs = set.iter().map(|word| machine.spell_outputs(&table.outputs(state, word)));
        [name.clone(), outputs.collect::<Vec<_>>().join(",  ")]
    };
    let text = match spec.extra {
        0 => {
            "An extra state can hide behind a right one, and X holds the words that would lead to \
              it. None is allowed for here, so X holds only the empty word, ε."
                .to_owned()
        }
        extra => format!(
            "An extra state can hide behind a right one. With at most {}, every word of up to {} \
             has to be tried after each transition. X holds those words.",
            counted(extra, "extra states"),
            counted(extra, "inputs")
        ),
    };
    vec![
        Step::new(
            "Reach every transition",
            format!(
                "The transition cover P has {}: the empty one, ε, and the shortest way to each \
                 state followed by each input.",
                counted(cover.len(), "words")
            ),
            ["Word of P", "Ends in"],
            cover.iter().map(|word| [machine.spell(word), reached(word)]),
        ),
        Step::new(
            "Tell the states apart",
            format!("No two states answer all of W = {} alike.", spell_set(spec, set)),
            ["State", "Its answers to W"],
            machine.states.iter().enumerate().map(answers),
        ),
        Step::new(
            "Allow for extra states",
            text,
            ["Word of X"],
            middles.iter().map(|w| [machine.spell(w)]),
        ),
    ]
}

fn prune(spec: &Specification, words: Vec<Word>, mut steps: Vec<Step>) -> Generated {
    let (all, distinct) = (words.len(), words.iter().collect::<OrderedSet<_>>().len());
    let words = without_prefixes(words);
    let text = format!(
        "Of the {all} tests, {distinct} are distinct. A test that another begins with adds \
         nothing, which leaves {}.",
        words.len()
    );
    steps.push(listing(spec, "Drop what is repeated", text, &words));
    spec.finish(words, steps)
}

fn listing(spec: &Specification, title: &str, text: String, words: &[Word]) -> Step {
    Step::new(title, text, ["Inputs"], words.iter().map(|word| [spec.machine.spell(word)]))
}

pub(super) fn spell_set(spec: &Specification, set: &[Word]) -> String {
    let words: Vec<_> = set.iter().map(|word| spec.machine.spell(word)).collect();
    format!("{{{}}}", crate::symbols::list(&words))
}

fn mean_length(set: &[Word]) -> usize {
    set.iter().map(Vec::len).sum::<usize>().div_ceil(set.len())
}
