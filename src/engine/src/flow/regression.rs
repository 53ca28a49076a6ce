//! Selects the tests that an edit can affect, without running the new program.
//!
//! The two versions' statements are walked side by side. Where they first differ, the old step is
//! dangerous, and a test is selected if its old run takes such a step (Rothermel and Harrold).

use super::graph::Step;
use super::is_branch;
use crate::Subject;
use edgebook_lang::{PointId, PointKind, Span, lexemes};
use std::collections::BTreeSet;

impl Subject {
    /// For each input, whether `edited` may answer it differently.
    pub fn affected_by(&self, edited: &Subject, points: &[&[i64]]) -> Vec<bool> {
        let Some(dangerous) = self.dangerous_steps(edited) else { return vec![true; points.len()] };
        let program = &self.program.program;
        let affected = |point: &&[i64]| {
            // For each call under way, its last node and the outcome since.
            let mut calls: Vec<(PointId, Option<PointId>)> = Vec::new();
            self.trace(point).into_iter().any(|point| {
                let kind = &program.points[point as usize].kind;
                match calls.last_mut() {
                    _ if *kind == PointKind::Enter => calls.push((point, None)),
                    Some((_, outcome)) if is_branch(program, point) => *outcome = Some(point),
                    Some(last) if kind.is_node() => {
                        let (from, outcome) = std::mem::replace(last, (point, None));
                        calls.pop_if(|_| *kind == PointKind::Leave);
                        return dangerous.contains(&(from, outcome, point));
                    }
                    _ => {}
                }
                false
            })
        };
        points.iter().map(affected).collect()
    }

    /// None if something changed that isn't a statement, such as a macro or a declaration.
    fn dangerous_steps(&self, edited: &Subject) -> Option<BTreeSet<Step>> {
        if self.declarations() != edited.declarations() {
            return None;
        }
        let starts = |subject: &Subject| {
            subject.flow().graphs.iter().map(|graph| graph.blocks[0][0]).collect::<Vec<_>>()
        };
        let mut open: Vec<(PointId, PointId)> =
            starts(self).into_iter().zip(starts(edited)).collect();
        let (mut dangerous, mut seen) = (BTreeSet::new(), BTreeSet::new());
        while let Some((old, new)) = open.pop() {
            let [old_steps, new_steps] =
                [(self, old), (edited, new)].map(|(subject, node)| subject.flow().steps_from(node));
            let way =
                |subject: &Subject, step: &Step| step.1.map(|outcome| subject.way_mark(outcome));
            // A new case takes inputs from any of the old ways.
            let same_ways = old_steps
                .iter()
                .map(|step| way(self, step))
                .eq(new_steps.iter().map(|step| way(edited, step)));
            for (index, step) in old_steps.iter().enumerate() {
                match new_steps
                    .iter()
                    .nth(index)
                    .filter(|twin| same_ways && self.words(step.2) == edited.words(twin.2))
                {
                    Some(twin) => {
                        open.extend(seen.insert((step.2, twin.2)).then_some((step.2, twin.2)))
                    }
                    None => drop(dangerous.insert(*step)),
                }
            }
        }
        Some(dangerous)
    }

    fn words(&self, node: PointId) -> Vec<&str> {
        let text = self.span_of(node).text(&self.source);
        lexemes(text).into_iter().map(|lexeme| lexeme.span.text(text)).collect()
    }

    /// The words outside statements and decisions, without those that only give them structure;
    /// and how often each name is declared, since a second one may hide the first.
    fn declarations(&self) -> (Vec<&str>, BTreeSet<(&str, usize)>) {
        let program = &self.program.program;
        let is_code = |kind: &PointKind| {
            matches!(
                kind,
                PointKind::Statement | PointKind::Decision(_) | PointKind::Outcome { .. }
            )
        };
        let code: Vec<Span> = program
            .points
            .iter()
            .filter(|point| is_code(&point.kind))
            .map(|point| point.span)
            .collect();
        let outside = lexemes(&self.source).into_iter().filter(|word| {
            !code.iter().any(|span| (span.start..span.end).contains(&word.span.start))
        });
        let in_function = |span: Span| {
            program
                .own_functions()
                .any(|(_, function)| (function.span.start..function.span.end).contains(&span.start))
        };
        let structure = ["{", "}", "(", ")", ";", "if", "else", "while", "do", "for", "switch"];
        let words = outside.filter(|word| {
            !in_function(word.span) || !structure.contains(&word.span.text(&self.source))
        });
        let count =
            |name: &str| program.variables.iter().filter(|variable| variable.name == name).count();
        let repeated = program
            .variables
            .iter()
            .map(|variable| (variable.name.as_str(), count(&variable.name)))
            .filter(|(_, count)| *count > 1);
        (words.map(|word| word.span.text(&self.source)).collect(), repeated.collect())
    }
}
