//! The `machine-partitions` cell: work out k-equivalence, V-equivalence and distinguishing
//! sequences by hand.

use crate::widgets::{marked_later, sentence, share};
use crate::{source, views};
use edgebook_machines::partition::{Refinement, v_equivalence};
use edgebook_machines::symbols;
use edgebook_machines::{Machine, MachineError, Table, Word};
use edgebook_meaning::counted;
use edgebook_panel::{
    Block, CellError, CellKind, Column, Context, Grid, Mode, Panel, RowNote, Score, Tone, Work,
};
use serde::Deserialize;

const FIELD: &str = "answers";

pub const KIND: CellKind = CellKind {
    name: "machine-partitions",
    summary: "Partition a machine's states round by round, and tell pairs of them apart",
    template: r#"machine = """
A -> B : x / 0
B -> C : x / 0
C -> A : x / 1
"""
pairs = [["A", "B"]]"#,
    run,
    command: None,
    solve: Some(|context| {
        let paper = Paper::new(context, source::current(context)??.machine)?;
        let rows: Vec<_> =
            paper.questions.iter().map(|question| vec![paper.answer(question)]).collect();
        Ok(Work::of(FIELD, rows))
    }),
    secrets: &[],
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    machine: Option<String>,
    file: Option<String>,
    rounds: Option<bool>,
    sets: Vec<Vec<String>>,
    pairs: Vec<[String; 2]>,
}

enum Question {
    Round(usize),
    Set(Vec<Word>),
    Pair([usize; 2]),
}

struct Paper {
    machine: Machine,
    table: Table,
    refinement: Refinement,
    questions: Vec<Question>,
}

impl Paper {
    fn new(context: &Context, machine: Machine) -> Result<Self, CellError> {
        let settings: Settings = context.settings()?;
        let table = Table::of(&machine, "k-equivalence")?;
        let refinement = Refinement::new(&table, &machine.state_outputs);
        let rounds = 1..refinement.rounds.len().max(2);
        let mut questions: Vec<_> =
            rounds.filter(|_| settings.rounds != Some(false)).map(Question::Round).collect();
        for set in &settings.sets {
            let words = views::read_words(&machine, &set.join("|"));
            questions.push(Question::Set(
                words.map_err(|error| CellError(format!("in `sets`, {error}")))?,
            ));
        }
        for [first, second] in &settings.pairs {
            let state = |name| {
                symbols::index_of(name, &machine.states, "state")
                    .map_err(|e| CellError(format!("in `pairs`, {e}")))
            };
            questions.push(Question::Pair([state(first)?, state(second)?]));
        }
        Ok(Self { machine, table, refinement, questions })
    }

    fn label(&self, question: &Question) -> String {
        match question {
            Question::Round(k) => format!("Blocks for k = {k}"),
            Question::Set(words) => {
                let words: Vec<_> = words.iter().map(|word| self.machine.spell(word)).collect();
                format!("Blocks for V = {{{}}}", words.join(", "))
            }
            Question::Pair([first, second]) => {
                format!(
                    "Tell {} from {}",
                    self.machine.states[*first], self.machine.states[*second]
                )
            }
        }
    }

    fn blocks(&self, question: &Question) -> Vec<Vec<usize>> {
        match question {
            Question::Round(k) => self.refinement.blocks(*k),
            Question::Set(words) => v_equivalence(&self.table, &self.machine.state_outputs, words),
            Question::Pair(_) => Vec::new(),
        }
    }

    fn answer(&self, question: &Question) -> String {
        let Question::Pair([first, second]) = *question else {
            return views::spell_blocks(&self.machine, &self.blocks(question));
        };
        let word = self.refinement.separate(&self.table, first, second);
        word.map_or("none".to_owned(), |word| self.machine.spell(&word))
    }

    /// Why the answer is wrong, if it is. An error means that it can't be read.
    fn objection(
        &self,
        question: &Question,
        typed: &str,
    ) -> edgebook_machines::Result<Option<String>> {
        if let Question::Pair(pair) = *question {
            return self.sequence_objection(pair, typed);
        }
        let (machine, given) = (&self.machine, self.read_blocks(typed)?);
        let mut right = vec![0; given.len()];
        for (index, block) in self.blocks(question).iter().enumerate() {
            block.iter().for_each(|&state| right[state] = index);
        }
        if !typed.contains(['{', '|']) && right.iter().any(|&block| block > 0) {
            return Ok(Some("That is all one block. Put each block in its own braces.".to_owned()));
        }
        let mut pairs =
            (0..given.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let wrong = pairs.find(|&(a, b)| (given[a] == given[b]) != (right[a] == right[b]));
        Ok(wrong.map(|(first, second)| {
            let names = format!("{} and {}", machine.states[first], machine.states[second]);
            let parting = match question {
                _ if right[first] == right[second] => None,
                Question::Set(words) => words
                    .iter()
                    .find(|w| self.table.separates(first, second, w).is_some())
                    .cloned()
                    .or(Some(Vec::new())),
                _ => self.refinement.separate(&self.table, first, second),
            };
            match parting {
                None => match question {
                    Question::Round(k) => format!(
                        "{names} belong together: no sequence of {} tells them apart.",
                        counted(*k, "inputs")
                    ),
                    _ => format!("{names} belong together: they answer all of V alike."),
                },
                Some(word) if word.is_empty() => {
                    format!("{names} have different outputs of their own.")
                }
                Some(word) => {
                    let answers = views::answers(machine, &self.table, [first, second], &word);
                    format!("{names} belong apart: on {}, {answers}.", machine.spell(&word))
                }
            }
        }))
    }

    fn sequence_objection(
        &self,
        pair: [usize; 2],
        typed: &str,
    ) -> edgebook_machines::Result<Option<String>> {
        let shortest = self.refinement.distance(pair[0], pair[1]);
        if typed.eq_ignore_ascii_case("none") {
            return Ok(shortest.map(|_| "Some sequence does tell them apart.".to_owned()));
        }
        let word = symbols::read_indices(typed, &self.machine.inputs, "input")?;
        let parts = shortest == Some(0) || self.table.separates(pair[0], pair[1], &word).is_some();
        Ok(match shortest.filter(|_| parts) {
            None => Some(format!(
                "No difference: {}.",
                views::answers(&self.machine, &self.table, pair, &word)
            )),
            Some(length) if length < word.len() => Some(format!(
                "That tells them apart, but it can be done with {}.",
                counted(length, "inputs")
            )),
            Some(_) => None,
        })
    }

    /// Each state's block, from `{q1, q2} {q3}` or `q1 q2 | q3`.
    fn read_blocks(&self, typed: &str) -> edgebook_machines::Result<Vec<usize>> {
        let states = &self.machine.states;
        let mut blocks = vec![None; states.len()];
        for (index, block) in typed.split(['{', '}', '|']).enumerate() {
            for state in symbols::read_indices(block, states, "state")? {
                if blocks[state].replace(index).is_some() {
                    return Err(MachineError::new(format!("`{}` is there twice", states[state])));
                }
            }
        }
        let missing = |name| MachineError::new(format!("`{name}` isn't in any block yet"));
        blocks
            .into_iter()
            .zip(states)
            .map(|(block, name)| block.ok_or_else(|| missing(name)))
            .collect()
    }
}

fn run(context: &Context) -> Result<Panel, CellError> {
    source::with_model(context, |model| {
        if let Err(error) = Table::of(&model.machine, "k-equivalence") {
            return source::unusable(context, error);
        }
        let paper = Paper::new(context, model.machine.clone())?;
        let (mut notes, mut missed) = (Vec::new(), Vec::new());
        for (index, question) in paper.questions.iter().enumerate() {
            let row = context.work().rows(FIELD).and_then(|rows| rows.get(index)?.first());
            let typed = row.map_or("", |text| text.trim());
            let objection = paper.objection(question, typed);
            missed
                .extend((typed.is_empty() || objection != Ok(None)).then(|| paper.label(question)));
            let (tone, text) = match (objection, context.mode) {
                _ if typed.is_empty() => (Tone::Plain, String::new()),
                (Err(error), _) => (Tone::Warning, sentence(&error)),
                (Ok(_), Mode::Exam) => (Tone::Plain, String::new()),
                (Ok(None), _) => (Tone::Good, "Right.".to_owned()),
                (Ok(Some(why)), Mode::Practice) => (Tone::Bad, why),
                (Ok(Some(_)), _) => (Tone::Bad, "Not right.".to_owned()),
            };
            notes.push(RowNote { tone, text, column: None });
        }
        let (all, right) = (notes.len(), notes.len() - missed.len());
        let is_pair = |question: &Question| matches!(question, Question::Pair(_));
        let mut forms = Vec::new();
        forms.extend((!paper.questions.iter().all(is_pair)).then_some("blocks such as {A B} {C}"));
        forms.extend(paper.questions.iter().any(is_pair).then_some("a shortest sequence, or none"));
        let short_label = |question| paper.label(question).replace("Blocks for ", "");
        let grid = Grid {
            field: FIELD.to_owned(),
            label: "Answers".to_owned(),
            columns: vec![Column {
                detail: forms.join("; "),
                weight: 4,
                ..Column::named("Answer")
            }],
            row_labels: paper.questions.iter().map(short_label).collect(),
            notes,
            ..Grid::default()
        };
        let blocks = vec![views::states_table(&paper.machine), Block::Grid(grid)];
        if context.mode == Mode::Exam {
            return Ok(Panel::new([blocks, vec![marked_later()]].concat()));
        }
        let score =
            Score { missed, ..Score::new(share(right, all), format!("{right} of {all} right")) };
        Ok(Panel { blocks, score: Some(score) })
    })
}
