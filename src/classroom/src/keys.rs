//! Finds or makes the key of each problem in each variant, so that no survey is run twice.

use edgebook_engine::{fingerprint_of_key, key_fingerprint, make_key};
use edgebook_notebook::{Course, MANIFEST_OF_PROBLEM, problems_named_by};
use edgebook_panel::Files;
use std::collections::{BTreeMap, BTreeSet};

const KEY: &str = "key.json";

pub struct KeyMaker<'a> {
    /// These two hold keys by their fingerprints.
    known: BTreeMap<String, String>,
    used: BTreeMap<String, String>,
    stored: &'a dyn Fn(&str) -> Option<String>,
    progress: &'a dyn Fn(&str, f64),
    surveys: bool,
}

pub fn is_key(path: &str) -> bool {
    path.rsplit('/').next() == Some(KEY)
}

impl<'a> KeyMaker<'a> {
    /// Starts with whatever keys are among these files.
    pub fn new(files: &Files) -> Self {
        let keys = files.iter().filter(|(path, _)| is_key(path));
        let known = keys.filter_map(|(_, key)| Some((fingerprint_of_key(key)?, key.clone())));
        Self {
            known: known.collect(),
            used: BTreeMap::new(),
            stored: &|_| None,
            progress: &|_, _| {},
            surveys: true,
        }
    }

    /// `stored` looks a key up by its fingerprint.
    pub fn reading(self, stored: &'a dyn Fn(&str) -> Option<String>) -> Self {
        Self { stored, ..self }
    }

    pub fn reporting(self, progress: &'a dyn Fn(&str, f64)) -> Self {
        Self { progress, ..self }
    }

    /// Makes no keys. Each cell then surveys only the criteria that it needs.
    pub fn without_surveys(self) -> Self {
        Self { surveys: false, ..self }
    }

    /// The keys that have been added to a course, each after its fingerprint.
    pub fn used(&self) -> impl Iterator<Item = (&str, &str)> {
        self.used.iter().map(|(name, key)| (name.as_str(), key.as_str()))
    }

    pub fn add_to(&mut self, course: &mut Course) {
        self.add(course, self.surveys);
    }

    pub fn add_known_to(&mut self, course: &mut Course) {
        self.add(course, false);
    }

    fn add(&mut self, course: &mut Course, surveys: bool) {
        let cells = course.lessons.iter().flat_map(|lesson| lesson.cells());
        let problems: BTreeSet<_> =
            cells.flat_map(|cell| problems_named_by(&cell.settings)).map(str::to_owned).collect();
        for (done, problem) in problems.iter().enumerate() {
            if surveys {
                let share = done as f64 / problems.len() as f64;
                (self.progress)(&format!("Surveying {problem}"), share);
            }
            let [manifest, path] =
                [MANIFEST_OF_PROBLEM, KEY].map(|file| format!("problems/{problem}/{file}"));
            let mut plain_is_dealt = course.variants.is_empty();
            for index in 0..course.variants.len() {
                if !course.variants[index].files.contains_key(&manifest) {
                    plain_is_dealt = true;
                } else if let Some(key) =
                    self.key(&course.files_of_variant(Some(index)), problem, surveys)
                {
                    course.variants[index].files.insert(path.clone(), key);
                }
            }
            if plain_is_dealt && let Some(key) = self.key(&course.files, problem, surveys) {
                course.files.insert(path, key);
            }
        }
    }

    /// A problem with a mistake has no key. Its cells say what is wrong.
    fn key(&mut self, files: &Files, problem: &str, surveys: bool) -> Option<String> {
        let name = key_fingerprint(files, problem).ok()?;
        let stored =
            || (self.stored)(&name).filter(|key| fingerprint_of_key(key).as_ref() == Some(&name));
        let found = self.used.get(&name).or(self.known.get(&name)).cloned().or_else(stored);
        let key = found.or_else(|| surveys.then(|| make_key(files, problem).ok())?)?;
        self.used.insert(name, key.clone());
        Some(key)
    }
}
