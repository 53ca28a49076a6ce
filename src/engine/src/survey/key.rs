//! A survey's stored result. It is only a cache: one that doesn't fit is ignored.

use super::Finding;
use crate::outputs::stable_hash;
use crate::{Criterion, Error, Files, Problem, Subject};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A criterion with more is surveyed when it is asked for: its findings would outweigh the course.
const MOST_STORED_OBLIGATIONS: usize = 5_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Key {
    /// Of the engine's source, the problem and the program.
    fingerprint: String,
    criteria: BTreeMap<String, Vec<Finding>>,
}

/// Surveys `problems/NAME/` on every criterion, and gives the text of its `key.json`.
pub fn make_key(files: &Files, name: &str) -> Result<String, Error> {
    let subject = Subject::new(Problem::load(files, name)?)?;
    let mut all = subject.all_criteria()?;
    all.retain(|criterion| criterion.obligations.len() <= MOST_STORED_OBLIGATIONS);
    subject.survey(&all, &|_, _| {});
    let criteria = all
        .iter()
        .map(|criterion| (criterion.name.clone(), subject.findings(criterion).to_vec()))
        .collect();
    serde_json::to_string(&Key { fingerprint: subject.fingerprint(), criteria })
        .map_err(|error| error.to_string().into())
}

/// What a key for `problems/NAME/` has to have been made from, to fit.
pub fn key_fingerprint(files: &Files, name: &str) -> Result<String, Error> {
    Ok(Subject::new(Problem::load(files, name)?)?.fingerprint())
}

/// What a key was made from, if it can be read.
pub fn fingerprint_of_key(text: &str) -> Option<String> {
    serde_json::from_str::<Key>(text).ok().map(|key| key.fingerprint)
}

impl Subject {
    pub(super) fn stored_findings(&self, criterion: &Criterion) -> Option<Vec<Finding>> {
        // What is asked of the inputs, and the seeded faults, depend on the reference alone.
        let on_reference = match &criterion.rule {
            crate::criterion::Rule::Inputs(..) => true,
            crate::criterion::Rule::Variants(variants) => {
                std::rc::Rc::ptr_eq(&variants.original, self.standard())
            }
            _ => false,
        };
        let key = self.key.get_or_init(|| {
            let stored =
                self.problem.key.as_deref().and_then(|text| serde_json::from_str::<Key>(text).ok());
            stored.filter(|key| key.fingerprint == self.fingerprint()).unwrap_or_default()
        });
        let findings =
            key.criteria.get(&criterion.name).filter(|_| on_reference || self.tests_reference())?;
        (findings.len() == criterion.obligations.len()).then(|| findings.clone())
    }

    fn fingerprint(&self) -> String {
        let parts = (env!("ENGINE_FINGERPRINT"), &self.problem.spec, &self.problem.reference);
        format!("{:016x}", stable_hash(&serde_json::to_vec(&parts).unwrap_or_default()))
    }
}
