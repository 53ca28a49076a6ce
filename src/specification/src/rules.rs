//! A learner's decision table, checked against what the reference does on every valid input.

use crate::{Actions, ClassText, Kind, Partition};
use edgebook_logic::{Combination, Condition, DecisionTable, Rule};
use std::collections::BTreeMap;

/// The action of a rule that no input can satisfy.
pub const IMPOSSIBLE: &str = "impossible";

/// Conditions whose entries divide the valid inputs, with the inputs of each combination.
pub struct Conditions {
    /// It has no rules.
    pub blank: DecisionTable,
    pub occurring: BTreeMap<Combination, Vec<Kind>>,
}

/// What the survey says of one rule.
#[derive(Debug)]
pub enum RuleVerdict<'a> {
    Right {
        count: u64,
        witness: &'a Kind,
    },
    RightlyImpossible,
    /// It has an action, but no input satisfies it.
    Impossible,
    /// It is called impossible, but this input satisfies it.
    Possible(&'a Kind),
    /// The action is wrong for `witness`. If `mixed`, no one action is right for the whole rule.
    Wrong {
        witness: &'a Kind,
        mixed: bool,
    },
    Unanswered,
}

/// A row of conditions as classes. One without an entry is limited: it is true or false, and with
/// no predicate either, its name is the predicate.
pub fn entries_of(condition: &str, entry: &str, when: &str) -> Vec<ClassText> {
    let class = |name: &str, when: String| ClassText {
        group: condition.to_owned(),
        name: name.to_owned(),
        when,
    };
    if !entry.is_empty() {
        return vec![class(entry, when.to_owned())];
    }
    let when = if when.is_empty() { condition } else { when };
    vec![class("T", when.to_owned()), class("F", format!("!({when})"))]
}

impl Conditions {
    /// The partition should have no gaps or overlaps.
    pub fn new(partition: &Partition) -> Result<Self, String> {
        let condition = |group: &Vec<usize>| Condition {
            name: partition.classes[group[0]].group.clone(),
            entries: group.iter().map(|class| partition.classes[*class].name.clone()).collect(),
        };
        let blank = DecisionTable::new(partition.groups.iter().map(condition).collect())?;
        let blocks = partition.blocks().into_iter();
        let occurring = blocks
            .map(|block| (block.combination, block.kinds.into_iter().cloned().collect()))
            .collect();
        Ok(Self { blank, occurring })
    }

    pub fn judge(&self, rule: &Rule, actions: &Actions) -> RuleVerdict<'_> {
        let own = self.occurring.iter().filter(|(combination, _)| rule.applies(combination));
        let kinds: Vec<&Kind> = own.flat_map(|(_, kinds)| kinds).collect();
        let action = actions.names.iter().position(|name| *name == rule.action);
        match (kinds.first(), action) {
            (None, _) if rule.action == IMPOSSIBLE => RuleVerdict::RightlyImpossible,
            (Some(kind), _) if rule.action == IMPOSSIBLE => RuleVerdict::Possible(kind),
            (_, None) => RuleVerdict::Unanswered,
            (None, _) => RuleVerdict::Impossible,
            (Some(first), Some(action)) => {
                match kinds.iter().find(|kind| kind.actions >> action & 1 == 0) {
                    None => RuleVerdict::Right {
                        count: kinds.iter().map(|kind| kind.count).sum(),
                        witness: first,
                    },
                    Some(witness) => {
                        RuleVerdict::Wrong { witness, mixed: common(kinds.iter().copied()) == 0 }
                    }
                }
            }
        }
    }

    /// How many combinations have a rule, and only right ones.
    pub fn settled(&self, table: &DecisionTable, verdicts: &[RuleVerdict]) -> usize {
        let settled = |combination: &Combination| {
            let mut own = table
                .rules
                .iter()
                .zip(verdicts)
                .filter(|(rule, _)| rule.applies(combination))
                .peekable();
            own.peek().is_some() && own.all(|(_, verdict)| verdict.is_right())
        };
        table.combinations().into_iter().filter(settled).count()
    }

    /// A right table, if the conditions are fine enough for there to be one.
    pub fn solution(&self, actions: &Actions) -> DecisionTable {
        let case = |combination: Combination| {
            let action = self
                .occurring
                .get(&combination)
                .map_or(IMPOSSIBLE, |kinds| actions.first(common(kinds.iter())));
            (combination, action.to_owned())
        };
        self.blank.tabulate(self.blank.combinations().into_iter().map(case))
    }
}

impl RuleVerdict<'_> {
    pub fn is_right(&self) -> bool {
        matches!(self, Self::Right { .. } | Self::RightlyImpossible)
    }
}

fn common<'a>(kinds: impl Iterator<Item = &'a Kind>) -> u32 {
    kinds.fold(!0, |common, kind| common & kind.actions)
}
