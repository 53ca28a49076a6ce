//! Finds the answer in what a program prints.

use crate::{Answer, OutputKind, Outputs};
use edgebook_meaning::{self as meaning, Date, Meaning, Reader, ValueKind};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cell::{OnceCell, RefCell};

/// The most words that a label is looked for in, and the most that are searched, from the end.
const PHRASE_WORDS: usize = 14;
const SEARCHED_WORDS: usize = 80;
/// A shorter prompt, such as `n =`, could as well be part of an answer.
const SHORTEST_PROMPT: usize = 8;
const REMEMBERED_WORDINGS: usize = 10_000;

/// Which part of the printed text is the answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AnswerPart {
    /// What is printed after the last input is read, which leaves out the prompts.
    #[default]
    AfterInput,
    All,
    LastLine,
    LastNumber,
    /// The rest of the line after the last place where this text stands.
    After(String),
}

impl std::str::FromStr for AnswerPart {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.strip_prefix("after:") {
            Some(marker) => Ok(Self::After(marker.trim().to_owned())),
            None => serde_json::from_value(text.into()).map_err(|_| {
                format!("`{text}` names no part of the output: use after-input, all, last-line, last-number or after:TEXT")
            }),
        }
    }
}

pub(crate) struct TextReading {
    part: AnswerPart,
    /// Where the month, day and year stand among a date's three numbers.
    date_order: [usize; 3],
    labels: Reader,
    /// What the program prints to ask for its first input. Asking again is no part of an answer.
    prompt: OnceCell<String>,
    /// The label in each wording met so far, with its digits left out.
    wordings: RefCell<FxHashMap<String, Option<usize>>>,
}

impl TextReading {
    /// `meanings` are the program's own phrases for labels.
    pub fn new(
        part: AnswerPart,
        outputs: &Outputs,
        date_order: [usize; 3],
        meanings: &[(String, usize)],
    ) -> Self {
        let mut known =
            meaning::Outputs { value: ValueKind::None, ..outputs.reader.outputs().clone() };
        for (phrase, index) in meanings {
            known.labels[*index].spellings.push(phrase.clone());
        }
        Self {
            part,
            date_order,
            labels: Reader::new(known),
            prompt: OnceCell::new(),
            wordings: RefCell::default(),
        }
    }

    pub fn keeps_prompts(&self) -> bool {
        matches!(self.part, AnswerPart::All | AnswerPart::After(_))
    }

    /// `printed` is all that comes before the first input.
    pub fn learn_prompt(&self, printed: &[u8]) {
        let printed = String::from_utf8_lossy(printed);
        let line = printed.trim().lines().next_back().unwrap_or_default().trim();
        if line.len() >= SHORTEST_PROMPT && !self.keeps_prompts() {
            self.prompt.get_or_init(|| line.to_owned());
        }
    }

    pub fn read(&self, printed: &[u8], outputs: &Outputs) -> Answer {
        let mut printed = String::from_utf8_lossy(printed);
        if let Some(prompt) = self.prompt.get().filter(|prompt| printed.contains(*prompt)) {
            printed = printed.replace(prompt, " ").into();
        }
        let text = match &self.part {
            AnswerPart::LastLine => printed.trim_end().lines().next_back(),
            AnswerPart::LastNumber => numbers(&printed).pop(),
            AnswerPart::After(marker) => {
                printed.rsplit_once(marker).and_then(|(_, rest)| rest.trim_start().lines().next())
            }
            _ => None,
        };
        let text = text.unwrap_or(&printed);
        let found = self.label(text).map(Meaning::Label).or_else(|| self.value(text, outputs.kind));
        found.map_or_else(|| Answer::of_text(text), |meaning| outputs.answer(meaning))
    }

    /// Whether two texts that differ only in their numbers have words that spell one label.
    pub fn is_one_label(&self, texts: [&[u8]; 2], outputs: &Outputs) -> bool {
        let [one, other] = texts.map(|text| outputs.label_of(&self.read(text, outputs)));
        let by_words =
            self.label(&String::from_utf8_lossy(texts[0]).replace(char::is_numeric, " "));
        let is_whole = matches!(self.part, AnswerPart::AfterInput | AnswerPart::All);
        is_whole && one.is_some() && [other, by_words] == [one; 2]
    }

    /// The label that the longest run of words spells; of equals, the last.
    pub fn label(&self, text: &str) -> Option<usize> {
        let is_label = |phrase: &str| match self.labels.read(phrase) {
            Ok(Meaning::Label(index)) => Some(index),
            _ => None,
        };
        if self.labels.outputs().labels.is_empty() {
            return None;
        } else if text.len() < 12 && !text.contains(char::is_alphabetic) {
            return is_label(text);
        }
        let wording: String =
            text.chars().filter(|character| !character.is_ascii_digit()).collect();
        let mut wordings = self.wordings.borrow_mut();
        if wordings.len() > REMEMBERED_WORDINGS {
            wordings.clear();
        }
        *wordings.entry(wording).or_insert_with_key(|wording| {
            let words: Vec<&str> = wording
                .split(|character: char| !character.is_alphabetic())
                .filter(|word| !word.is_empty())
                .collect();
            let words = &words[words.len().saturating_sub(SEARCHED_WORDS)..];
            let mut phrases =
                (1..=PHRASE_WORDS).rev().flat_map(|length| words.windows(length).rev());
            phrases.find_map(|phrase| is_label(&phrase.join(" ")))
        })
    }

    fn value(&self, text: &str, kind: OutputKind) -> Option<Meaning> {
        match kind {
            OutputKind::Date => {
                let mut digits = text
                    .rsplit(|character: char| !character.is_ascii_digit())
                    .filter(|run| !run.is_empty());
                let mut parts = [0; 3];
                for part in parts.iter_mut().rev() {
                    *part = digits.next()?.parse().ok()?;
                }
                let [month, day, year] = self.date_order.map(|position| parts[position]);
                Some(Meaning::Date(Date { year, month, day }))
            }
            OutputKind::Money | OutputKind::Number => {
                numbers(text).pop()?.parse().ok().map(Meaning::Number)
            }
            OutputKind::Label | OutputKind::Text => None,
        }
    }
}

fn numbers(text: &str) -> Vec<&str> {
    let runs =
        text.split(|character: char| !character.is_ascii_digit() && !"-.".contains(character));
    runs.map(|run| run.trim_end_matches(['.', '-']))
        .filter(|run| run.parse::<f64>().is_ok())
        .collect()
}
