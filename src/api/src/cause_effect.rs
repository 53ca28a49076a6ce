//! Cause-effect graphs as subjects.

use crate::{CriterionScore, Error, Options, Report, Scores, Subject, Suite, aligned};
use edgebook_logic::{Combination, DecisionTable, Graph, NO_EFFECT, Role, Rule};
use edgebook_tables::{EXPECTED, Input, InputKind, Outputs, Shape, ValueKind};
use serde_json::json;
use std::collections::BTreeSet;

const TECHNIQUE: &str = "decision-table";

struct Logic {
    graph: Graph,
    table: DecisionTable,
}

pub fn open(name: &str, text: &str, _: &Options) -> Result<Box<dyn Subject>, Error> {
    let graph = Graph::parse(text)
        .map_err(|found| Error::new(found.message).at(name, text, found.bytes))?;
    Ok(Box::new(Logic { table: graph.decision_table(), graph }))
}

impl Logic {
    fn shape(&self) -> Shape {
        let conditions = self.table.conditions.iter();
        Shape {
            inputs: conditions
                .map(|cause| Input::new(&cause.name, InputKind::Choice(cause.entries.clone())))
                .collect(),
            outputs: Some(Outputs { value: ValueKind::Text, ..Outputs::default() }),
            ..Shape::default()
        }
    }

    /// A row's causes, and whether it expects the right effects.
    fn read(&self, row: &[String]) -> Result<(Combination, bool), String> {
        let mut case = Combination::new();
        for (cause, cell) in self.table.conditions.iter().zip(row) {
            let entries = cause.read(cell).ok().filter(|entries| entries.is_power_of_two());
            case.push(entries.ok_or(format!("{} must be T or F", cause.name))?.ilog2() as usize);
        }
        let effects = self.graph.effects(&case).ok_or("the constraints rule these causes out")?;
        let words = |text: &str| -> BTreeSet<String> {
            text.split([',', ';', ' '])
                .filter(|word| !word.is_empty())
                .map(str::to_lowercase)
                .collect()
        };
        let right = row.get(case.len()).is_some_and(|expected| words(expected) == words(&effects));
        Ok((case, right))
    }
}

impl Subject for Logic {
    fn techniques(&self) -> Vec<String> {
        vec![TECHNIQUE.into()]
    }

    fn generate(&self, _: &str, _: &Options) -> Result<Suite, Error> {
        let cases = self.graph.tests(&self.table);
        let rows: Vec<_> = cases
            .iter()
            .map(|(case, rule)| self.table.cells(&Rule::single(case, &rule.action)))
            .collect();
        let tests = rows.iter().filter_map(|row| row.split_last());
        let tests: Vec<_> =
            tests.map(|(expected, inputs)| json!({"inputs": inputs, EXPECTED: expected})).collect();
        Ok(Suite {
            header: self.shape().header(),
            rows,
            json: json!({"tests": tests}),
            notes: Vec::new(),
        })
    }

    fn score(&self, suite: &[u8], options: &Options) -> Result<Report, Error> {
        let reading = options.read_suite(suite, &self.shape())?;
        let read: Vec<_> = reading.rows.iter().map(|row| self.read(row)).collect();
        let doubted: BTreeSet<_> =
            read.iter().flatten().filter(|test| !test.1).map(|test| &test.0).collect();
        let (mut cases, mut wrong) = (BTreeSet::new(), Vec::new());
        for (test, number) in read.iter().zip(1..) {
            match test {
                Err(reason) => wrong.push((number, reason.clone())),
                Ok((_, false)) => wrong.push((
                    number,
                    format!("the graph gives other effects (list them, or write {NO_EFFECT})"),
                )),
                Ok((case, _)) if doubted.contains(case) => {
                    wrong.push((number, "another test contradicts it".into()))
                }
                Ok((case, _)) => drop(cases.insert(case)),
            }
        }
        let missed =
            self.table.rules.iter().filter(|rule| !cases.iter().any(|case| rule.applies(case)));
        let missed: Vec<String> = missed.map(|rule| self.table.describe(rule)).collect();
        let total = self.table.rules.len();
        let criterion = CriterionScore {
            name: TECHNIQUE.into(),
            covered: total - missed.len(),
            feasible: total,
            total,
            missed,
        };
        Scores { tests: read.len(), wrong, criteria: vec![criterion], notes: reading.notes }
            .report(options)
    }

    fn analyze(&self, _: &Options) -> Result<Report, Error> {
        let causes: Vec<&str> =
            self.table.conditions.iter().map(|cause| cause.name.as_str()).collect();
        let rules: Vec<_> = self.table.rules.iter().map(|rule| self.table.cells(rule)).collect();
        let mut text = aligned(&[&causes[..], &["effects"]].concat(), rules.clone());
        let mut minimal = serde_json::Map::new();
        for effect in self.graph.with_role(Role::Effect) {
            if let Some(expression) = self.graph.minimal_expression(effect) {
                text += &format!(
                    "{}{} = {expression}\n",
                    if minimal.is_empty() { "\n" } else { "" },
                    self.graph.nodes[effect].name
                );
                minimal.insert(self.graph.nodes[effect].name.clone(), expression.into());
            }
        }
        Ok(Report {
            json: json!({"causes": causes, "rules": rules, "minimal": minimal}),
            text,
            notes: Vec::new(),
        })
    }
}
