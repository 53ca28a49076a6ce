//! Test generation. Each method returns its suite and the steps that led to it.

pub mod chow;
mod complete;
mod convergence;
mod identifiers;
mod meeting;
mod tour;
mod walks;

pub use meeting::meeting;

use crate::coverage::{Criterion, Obligations};
use crate::error::refuse;
use crate::partition::{Refinement, merge};
use crate::suite::Test;
use crate::{Machine, REFUSAL, Result, Table, Word};
use edgebook_meaning::counted;

/// The most input symbols that a method may expect to write.
const MAX_SUITE_SYMBOLS: u64 = 30_000_000;
const MAX_EXTRA_STATES: usize = 12;
/// The most rows kept to explain one step.
pub const MAX_STEP_ROWS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A suite that meets a coverage criterion.
    Cover(Criterion),
    Tour,
    W,
    Wp,
    Complete,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Generated {
    pub tests: Vec<Test>,
    pub steps: Vec<Step>,
    /// What the suite guarantees, and what was assumed.
    pub notes: Vec<String>,
}

/// One stage of a method, as a paragraph and a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub title: String,
    pub text: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Whether there were more than [`MAX_STEP_ROWS`] rows.
    pub is_cut: bool,
}

impl Method {
    pub const NAMES: [&str; 10] = [
        "states",
        "transitions",
        "1-switch",
        "2-switch",
        "invalid",
        "round-trips",
        "tour",
        "w",
        "wp",
        "complete",
    ];

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "tour" => Some(Self::Tour),
            "w" => Some(Self::W),
            "wp" => Some(Self::Wp),
            "complete" => Some(Self::Complete),
            _ => Criterion::named(name).map(Self::Cover),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Cover(criterion) => criterion.label(),
            Self::Tour => "Transition tour".into(),
            Self::W => "W method".into(),
            Self::Wp => "Wp method".into(),
            Self::Complete => "Complete method".into(),
        }
    }

    /// Whether it finds every fault, given a bound on extra states.
    pub fn is_complete(self) -> bool {
        matches!(self, Self::W | Self::Wp | Self::Complete)
    }
}

/// Only the complete methods read `extra_states`.
pub fn generate(machine: &Machine, method: Method, extra_states: usize) -> Result<Generated> {
    if !method.is_complete() && !machine.tester_chooses {
        Table::of(machine, "a fixed sequence of inputs")?;
    }
    match method {
        Method::Cover(criterion) if criterion.is_path() => {
            Ok(walks::cover(machine, &Obligations::of(machine, criterion)?))
        }
        Method::Cover(criterion) => {
            let tests = meeting(machine, &[&Obligations::of(machine, criterion)?]);
            Ok(Generated { tests, ..Generated::default() })
        }
        Method::Tour => Ok(tour::tour(machine)),
        Method::W => chow::w(&Specification::new(machine, extra_states)?, None),
        Method::Wp => chow::wp(&Specification::new(machine, extra_states)?, None),
        Method::Complete => complete::complete(&Specification::new(machine, extra_states)?),
    }
}

/// A machine made ready for a complete method: deterministic, completely specified and minimal.
pub struct Specification {
    original_table: Table,
    pub machine: Machine,
    table: Table,
    refinement: Refinement,
    access: Vec<Word>,
    /// The bound on states beyond those of the minimal machine.
    extra: usize,
    notes: Vec<String>,
}

impl Specification {
    /// The bound counts from the reachable states as drawn, so each state that minimising merges
    /// away is one more extra state.
    pub fn new(original: &Machine, extra_states: usize) -> Result<Self> {
        let original_table = Table::of(original, "a complete method")?;
        let machine = merge(original, &original_table, &Refinement::new(&original_table, &[]));
        let table = Table::of(&machine, "a complete method")?;
        if let Some(cell) = table.cells.iter().position(|cell| cell.1 == REFUSAL) {
            refuse!(
                "a complete method needs a completely specified machine, but state `{}` has no \
                 transition on `{}`: add the missing transitions, have such inputs ignored (`otherwise: stay`), or \
                 use `tour` or `transitions`",
                machine.states[cell / table.inputs],
                machine.inputs[cell % table.inputs]
            );
        }
        let reachable = original_table.access().iter().flatten().count();
        let merged = reachable - table.states;
        let mut notes = vec![format!(
            "The suite fails on every implementation that differs from the machine and has at \
             most {}.",
            counted(reachable.saturating_add(extra_states), "states")
        )];
        if merged > 0 {
            notes.push(format!(
                "Outputs tell only {} of the {reachable} states apart, so the rest count as extra \
                 states. Merging equivalent states first gives a smaller suite.",
                table.states
            ));
        }
        let refinement = Refinement::new(&table, &[]);
        let access = table.access().into_iter().flatten().collect();
        let extra = extra_states.saturating_add(merged);
        let ready = Self { original_table, machine, table, refinement, access, extra, notes };
        ready.check_size(1, 1)?;
        Ok(ready)
    }

    /// Refuses a suite that would follow each transition and its extensions with `endings`
    /// sequences of `length` inputs, if that is too large.
    fn check_size(&self, endings: usize, length: usize) -> Result<()> {
        let Table { states, inputs, .. } = self.table;
        let depth = self.access.iter().map(Vec::len).sum::<usize>() / states;
        let extra = self.extra.min(MAX_EXTRA_STATES);
        let symbols = [states, endings, depth + extra + 1 + length]
            .iter()
            .fold((inputs as u64).saturating_pow(extra as u32 + 1), |product, &factor| {
                product.saturating_mul(factor as u64)
            });
        if symbols > MAX_SUITE_SYMBOLS || self.extra > MAX_EXTRA_STATES {
            return Err(self.too_large());
        }
        Ok(())
    }

    fn too_large(&self) -> crate::MachineError {
        let advice = match self.notes.len() {
            _ if self.extra == 0 => "use `tour` or `1-switch` instead",
            1 => "allow fewer extra states",
            _ => "the method needs a minimal machine, so merge its equivalent states first",
        };
        crate::MachineError::new(format!(
            "a complete suite for {}, {} and {} would be too large: {advice}",
            counted(self.table.states, "states"),
            counted(self.table.inputs, "inputs"),
            counted(self.extra, "extra states")
        ))
    }

    fn separate(&self, first: usize, second: usize) -> Word {
        self.refinement.separate(&self.table, first, second).unwrap_or_default()
    }

    /// Every word of at most `length` inputs, shortest first.
    fn words_up_to(&self, length: usize) -> Vec<Word> {
        let mut words = vec![Vec::new()];
        let mut next = 0;
        while let Some(word) = words.get(next).filter(|word| word.len() < length).cloned() {
            words.extend((0..self.table.inputs).map(|input| [&word[..], &[input]].concat()));
            next += 1;
        }
        words
    }

    fn finish(&self, words: Vec<Word>, steps: Vec<Step>) -> Generated {
        let tests = words.iter().map(|word| Test::expecting(&self.original_table, word)).collect();
        Generated { tests, steps, notes: self.notes.clone() }
    }
}

impl Generated {
    pub fn symbols(&self) -> usize {
        self.tests.iter().map(|test| test.inputs.len()).sum()
    }
}

impl Step {
    fn new<const N: usize>(
        title: &str,
        text: impl Into<String>,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        let mut rows = rows.into_iter().map(Vec::from);
        Self {
            title: title.to_owned(),
            text: text.into(),
            header: header.map(str::to_owned).into(),
            rows: rows.by_ref().take(MAX_STEP_ROWS).collect(),
            is_cut: rows.next().is_some(),
        }
    }
}

/// Sorts words, and drops each that is empty or that another begins with.
fn without_prefixes(mut words: Vec<Word>) -> Vec<Word> {
    words.sort_unstable();
    words.reverse();
    words.dedup_by(|word, longer| longer.starts_with(word));
    words.retain(|word| !word.is_empty());
    words.reverse();
    words
}
