//! Suspicious orders of define, use and kill, found in the code without running it.

use super::data::{access, accesses};
use crate::Subject;
use edgebook_lang::{Access, PointId, Span};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Anomaly {
    pub kind: AnomalyKind,
    pub variable: String,
    pub line: usize,
    pub message: String,
    /// Whether it holds on every path, not only on some.
    pub certain: bool,
    #[serde(skip)]
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AnomalyKind {
    UseBeforeDefine,
    DefineTwice,
    /// Defined, and then gone without being used.
    DefineKill,
    NeverUsed,
}

impl Subject {
    /// Only plain local variables are looked at, since others can be reached from elsewhere.
    pub fn anomalies(&self) -> Vec<Anomaly> {
        let program = &self.program.program;
        let is_plain = |&(_, variable, _): &(PointId, usize, PointId)| {
            let variable = &program.variables[variable];
            variable.slot.0 >= 0 && !variable.shared && variable.ty.scalar().is_some()
        };
        let line = |point: PointId| self.span_of(point).line(&self.source);
        let only = |points: &[PointId], wanted: Access| {
            points
                .iter()
                .copied()
                .filter(|&point| access(program, point).is_some_and(|found| found.1 == wanted))
                .collect::<Vec<_>>()
        };
        let mut anomalies = Vec::new();
        let mut report = |kind, point: PointId, certain: bool, message: String| {
            let variable = self.variable_at(point).to_owned();
            let message =
                format!("{variable} {message}{}", if certain { "" } else { ", on some paths" });
            anomalies.push(Anomaly {
                kind,
                variable,
                line: line(point),
                message,
                certain,
                span: self.span_of(point),
            });
        };
        for (declared, variable, _) in accesses(program, Access::Declare).filter(is_plain) {
            let next = self.following(declared, true);
            if next.iter().all(|&point| point == declared) {
                report(AnomalyKind::NeverUsed, declared, true, "is declared and never used".into());
            }
            for used in only(&next, Access::Use) {
                let mut definitions =
                    accesses(program, Access::Define).filter(|found| found.1 == variable);
                let certain = !definitions
                    .any(|(definition, ..)| self.following(definition, true).contains(&used));
                report(
                    AnomalyKind::UseBeforeDefine,
                    used,
                    certain,
                    "is used before it has a value".into(),
                );
            }
        }
        for (definition, ..) in accesses(program, Access::Define).filter(is_plain) {
            let next = self.following(definition, false);
            let certain = only(&next, Access::Use).is_empty();
            match only(&next, Access::Define).into_iter().min() {
                Some(again) => report(
                    AnomalyKind::DefineTwice,
                    definition,
                    certain,
                    format!("is defined again on line {} before this value is used", line(again)),
                ),
                None if certain => report(
                    AnomalyKind::DefineKill,
                    definition,
                    true,
                    "is given a value that is never used".into(),
                ),
                None => {}
            }
        }
        anomalies.sort_by_key(|anomaly| anomaly.span);
        anomalies
    }
}
