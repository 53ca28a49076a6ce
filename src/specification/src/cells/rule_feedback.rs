//! What the `decision-table` cell says of a table's rules, and the score that it gives.

use super::classes::Surveyed;
use super::findings::{self, Finding};
use crate::{Conditions, IMPOSSIBLE, Kind, RuleVerdict};
use edgebook_logic::{DecisionTable, Rule, textbook_layout};
use edgebook_meaning::counted;
use edgebook_panel::{Block, Context, Meter, Mode, Score, Sheet, TableRow, Tone};

/// The rest is for a table that also has no overlap, and is small enough.
const SHARE_FOR_RIGHT_RULES: f64 = 0.8;
const MAX_PRINTED_RULES: usize = 64;
const MAX_NAMED_OVERLAPS: usize = 20;

pub(super) struct Table<'a> {
    pub surveyed: &'a Surveyed,
    pub conditions: &'a Conditions,
    pub table: &'a DecisionTable,
    /// Each rule's row in the grid.
    pub rows: &'a [usize],
}

impl Table<'_> {
    pub fn assess(
        &self,
        context: &Context,
        most: Option<usize>,
        sheet: &mut Sheet,
        blocks: &mut Vec<Block>,
    ) -> Score {
        let Self { table, conditions, surveyed, .. } = self;
        let verdicts: Vec<_> =
            table.rules.iter().map(|rule| conditions.judge(rule, &surveyed.actions)).collect();
        let mut found = self.annotate(&verdicts, sheet);
        let overlaps = table.overlaps();
        for overlap in overlaps.iter().take(MAX_NAMED_OVERLAPS) {
            let [first, second] =
                [overlap.rules.0, overlap.rules.1].map(|rule| self.rows[rule] + 1);
            let fault = if overlap.contradictory { "Contradiction" } else { "Redundancy" };
            let steps = vec![format!("Both apply when {}.", table.describe(&overlap.shared))];
            found.push(Finding {
                label: format!("{fault}: rules {first} and {second} overlap"),
                steps,
                witness: None,
            });
        }
        let gaps = table.tabulate(table.gaps().into_iter().map(|gap| (gap, String::new())));
        found.extend(gaps.rules.iter().map(|gap| self.gap(gap)));
        let written = sheet.filled().len();
        let excess = most.filter(|most| written > *most);
        let advice = "Merge rules that have the same action and differ in one condition.";
        found.extend(excess.map(|most| Finding {
            label: format!("{most} rules are enough"),
            steps: vec![advice.into()],
            witness: None,
        }));

        let (settled, total) = (conditions.settled(table, &verdicts), table.combinations().len());
        let feasible =
            verdicts.iter().filter(|verdict| matches!(verdict, RuleVerdict::Right { .. })).count();
        blocks.push(Block::Facts(vec![
            ("Rules".into(), written.to_string()),
            (
                "Sum of rule counts".into(),
                format!("{} of {total}", table.rules.iter().map(Rule::count).sum::<usize>()),
            ),
            ("Tests".into(), feasible.to_string()),
        ]));
        let domain = surveyed.subject.domain();
        let note =
            if domain.exact { String::new() } else { format!("Judged on {}", domain.description) };
        blocks.push(Block::Meters(vec![Meter {
            label: "Combinations with a right rule".into(),
            covered: settled,
            feasible: total,
            note,
        }]));
        blocks.extend(findings::blocks(context, &found));
        let tabs = if context.mode == Mode::Practice {
            &["Table", "Tests", "Map"][..]
        } else {
            &["Table"]
        };
        blocks.extend((!table.rules.is_empty()).then(|| {
            Block::tabs(context.work(), "_view", tabs, |tab| match tab {
                "Table" => self.printed(),
                "Tests" => self.tests(&verdicts),
                _ => self.map(context, &found),
            })
        }));
        let finished = settled == total && found.is_empty() && written == table.rules.len();
        let share =
            if finished { 1.0 } else { SHARE_FOR_RIGHT_RULES * settled as f64 / total as f64 };
        let summary =
            format!("{settled} of {total} combinations right, in {}", counted(written, "rules"));
        Score {
            missed: found.into_iter().map(|finding| finding.label).collect(),
            ..Score::new(share, summary)
        }
    }

    /// Puts a note on each rule, and gives a finding for each one that an input refutes.
    fn annotate(&self, verdicts: &[RuleVerdict], sheet: &mut Sheet) -> Vec<Finding> {
        let mut found = Vec::new();
        for ((rule, verdict), row) in self.table.rules.iter().zip(verdicts).zip(self.rows) {
            let count = format!("rule count {}", rule.count());
            let (tone, text, refuted) = match verdict {
                RuleVerdict::Right { count: inputs, .. } => {
                    (Tone::Good, format!("{count}; {}", counted(*inputs, "inputs")), None)
                }
                RuleVerdict::RightlyImpossible => (Tone::Good, format!("{count}; no input"), None),
                RuleVerdict::Unanswered => {
                    (Tone::Muted, format!("{count}; what is its action?"), None)
                }
                RuleVerdict::Impossible => {
                    (Tone::Bad, format!("no input satisfies it, so it is {IMPOSSIBLE}"), None)
                }
                RuleVerdict::Possible(kind) => (
                    Tone::Bad,
                    "some inputs do satisfy it, so it needs an action".into(),
                    Some(kind),
                ),
                RuleVerdict::Wrong { witness, mixed: false } => {
                    (Tone::Bad, "the program does something else".into(), Some(witness))
                }
                RuleVerdict::Wrong { witness, .. } => (
                    Tone::Bad,
                    "no one action fits all its inputs, so split it".into(),
                    Some(witness),
                ),
            };
            found.extend(
                refuted.map(|kind| self.shown_by(format!("Rule {}: {text}", row + 1), kind)),
            );
            sheet.note(
                *row,
                tone,
                text,
                (tone == Tone::Bad).then_some(self.table.conditions.len()),
            );
        }
        found
    }

    fn gap(&self, gap: &Rule) -> Finding {
        let label = format!("No rule for {}", self.table.describe(gap));
        match self.conditions.occurring.iter().find(|(combination, _)| gap.applies(combination)) {
            Some((_, kinds)) => self.shown_by(label, &kinds[0]),
            None => Finding {
                label,
                steps: vec![format!(
                    "No input is like that, so its rule has the action {IMPOSSIBLE}."
                )],
                witness: None,
            },
        }
    }

    fn shown_by(&self, label: String, kind: &Kind) -> Finding {
        let Surveyed { subject, actions, .. } = self.surveyed;
        let steps = vec![
            format!("Consider {}.", subject.inputs().describe(&kind.witness)),
            format!("Its action is {}.", actions.first(kind.actions)),
        ];
        Finding { label, steps, witness: Some(kind.witness.clone()) }
    }

    fn printed(&self) -> Vec<Block> {
        if self.table.rules.len() > MAX_PRINTED_RULES {
            return vec![Block::Note(
                Tone::Muted,
                format!("The table is printed once it has at most {MAX_PRINTED_RULES} rules."),
            )];
        }
        let mut actions = [&self.surveyed.actions.names[..], &[IMPOSSIBLE.into()]].concat();
        actions.retain(|action| self.table.rules.iter().any(|rule| rule.action == *action));
        vec![Block::Table(textbook_layout(self.table, &actions, |own, action| own == action))]
    }

    fn tests(&self, verdicts: &[RuleVerdict]) -> Vec<Block> {
        let inputs = self.surveyed.subject.inputs();
        let tests = verdicts.iter().zip(&self.table.rules).zip(self.rows).filter_map(
            |((verdict, rule), row)| {
                let RuleVerdict::Right { witness, .. } = verdict else { return None };
                Some(TableRow::plain(
                    [
                        vec![(row + 1).to_string()],
                        inputs.cells(&witness.witness),
                        vec![rule.action.clone()],
                    ]
                    .concat(),
                ))
            },
        );
        let header = ["Rule"]
            .into_iter()
            .chain(inputs.iter().map(|input| input.name.as_str()))
            .chain(["Action"]);
        vec![Block::Table(edgebook_panel::Table::new(
            "One test for each feasible rule",
            header,
            tests,
        ))]
    }

    fn map(&self, context: &Context, found: &[Finding]) -> Vec<Block> {
        let Surveyed { subject, partition: Ok(partition), .. } = self.surveyed else {
            return Vec::new();
        };
        let rules = self
            .table
            .rules
            .iter()
            .zip(self.rows)
            .map(|(rule, row)| format!("Rule {}: {}", row + 1, rule.action));
        findings::map(
            context,
            subject,
            found,
            ["No rule".to_owned()].into_iter().chain(rules).collect(),
            &|point| {
                let values = subject.evaluate(&partition.predicates, point);
                let entry = |group: &Vec<usize>| {
                    group.iter().position(|class| values[*class] != 0).unwrap_or(0)
                };
                let combination: Vec<usize> = partition.groups.iter().map(entry).collect();
                self.table
                    .rules
                    .iter()
                    .position(|rule| rule.applies(&combination))
                    .map_or(0, |rule| rule + 1)
            },
        )
    }
}
