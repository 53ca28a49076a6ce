//! Labels, matched whole: the Chinese for "scalene" contains the word for "equilateral".

/// Words that may come before a label without changing it, as match keys.
const LEAD_INS: [&str; 10] =
    ["", "a", "an", "the", "isa", "isan", "itisa", "itisan", "thisisa", "error"];
/// A misspelling is one slip in a word of at least the first length, or two from the second.
const SLIP_LENGTHS: [usize; 2] = [6, 9];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub name: String,
    /// Compared without case, spacing or punctuation. One `*` stands for any text. A spelling
    /// that two labels list is ambiguous, and is asked about.
    pub spellings: Vec<String>,
}

impl Label {
    pub fn new(name: &str, spellings: &[&str]) -> Self {
        Self { name: name.to_owned(), spellings: spellings.iter().map(|&s| s.to_owned()).collect() }
    }
}

/// What is left of a text when case, spacing and punctuation are ignored. A text without letters
/// keeps its signs and its separate numbers, so that `-1,-1,-1` is not `1.11`.
pub fn match_key(text: &str) -> String {
    let characters = text.chars().map(plain);
    if characters.clone().any(char::is_alphabetic) {
        return characters.filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    }
    let spaced: String = characters.map(|c| if ",/;()[]".contains(c) { ' ' } else { c }).collect();
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The ASCII character for a full-width or typographic one.
pub fn plain(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '−' | '–' | '‑' => '-',
        '’' => '\'',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

#[derive(Clone, Debug)]
pub struct Matcher {
    /// Each spelling's key and label.
    keys: Vec<(String, usize)>,
    /// The keys before and after a `*`, and the label.
    patterns: Vec<(String, String, usize)>,
    nouns: Vec<String>,
}

impl Matcher {
    pub fn new(labels: &[Label], nouns: &[String]) -> Self {
        let (mut keys, mut patterns) = (Vec::new(), Vec::new());
        for (index, label) in labels.iter().enumerate() {
            keys.push((match_key(&label.name), index));
            for spelling in &label.spellings {
                match spelling.split_once('*').filter(|_| spelling.len() > 1) {
                    Some((head, tail)) => patterns.push((match_key(head), match_key(tail), index)),
                    None => keys.push((match_key(spelling), index)),
                }
            }
        }
        Self { keys, patterns, nouns: nouns.iter().map(|noun| match_key(noun)).collect() }
    }

    /// The labels that list this key.
    pub fn exact(&self, key: &str) -> Vec<usize> {
        distinct(self.keys.iter().filter(|known| known.0 == key).map(|known| known.1))
    }

    /// The labels that the key matches with words added, through a `*`, or misspelt.
    pub fn loose(&self, key: &str) -> Vec<usize> {
        let mut cores = Vec::new();
        for phrase in LEAD_INS.iter().filter_map(|lead_in| key.strip_prefix(lead_in)) {
            cores.push(phrase);
            for noun in &self.nouns {
                cores.extend(phrase.strip_suffix(noun));
                let rest = phrase.strip_prefix(noun);
                cores.extend(rest.into_iter().chain(rest.and_then(|rest| rest.strip_prefix("is"))));
            }
        }
        cores.retain(|core| !core.is_empty());
        let mut found = distinct(cores.iter().flat_map(|core| self.exact(core)));
        if found.is_empty() {
            let fitting = self.patterns.iter().filter(|(head, tail, _)| {
                key.strip_prefix(head).is_some_and(|rest| rest.ends_with(tail))
            });
            found = distinct(fitting.map(|pattern| pattern.2));
        }
        if found.is_empty() {
            let near = |known: &str| cores.iter().any(|core| is_misspelling(core, known));
            found = distinct(self.keys.iter().filter(|known| near(&known.0)).map(|known| known.1));
        }
        found
    }
}

/// The first two letters must agree, since "valid" and "invalid" are two slips apart.
fn is_misspelling(written: &str, known: &str) -> bool {
    let slips = SLIP_LENGTHS.iter().filter(|&&length| known.len() >= length).count();
    written.len().abs_diff(known.len()) <= slips
        && written.get(..2) == known.get(..2)
        && [written, known].iter().all(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
        && strsim::osa_distance(written, known) <= slips
}

fn distinct(indexes: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut indexes: Vec<usize> = indexes.collect();
    indexes.sort_unstable();
    indexes.dedup();
    indexes
}
