//! Keeps recent subjects, with what has been worked out for them, from one edit to the next.

use crate::recipe::Recipe;
use edgebook_engine::{Error, Files, Finding, Progress, Report, Scorer, Subject, techniques};
use edgebook_panel::Rows;
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

const SUBJECTS_KEPT: usize = 8;
const RESULTS_KEPT: usize = 24;

pub struct Cached {
    pub subject: Rc<Subject>,
    pub recipe: Recipe,
    /// The problem's files, as they were.
    texts: Vec<String>,
    /// Most recently used last.
    results: RefCell<Vec<(String, Rc<dyn Any>)>>,
}

thread_local! {
    static RECENT: RefCell<Vec<Rc<Cached>>> = RefCell::default();
}

impl Cached {
    pub fn open(recipe: &Recipe, files: &Files) -> Result<Rc<Self>, Error> {
        let folder = format!("problems/{}/", recipe.problem.as_deref().unwrap_or_default());
        let texts = || {
            files
                .range(folder.clone()..)
                .take_while(|(path, _)| path.starts_with(&folder))
                .map(|(_, text)| text)
        };
        let known = RECENT.with_borrow_mut(|recent| {
            recent
                .extract_if(.., |cached| {
                    cached.recipe == *recipe && cached.texts.iter().eq(texts())
                })
                .next()
        });
        let cached = match known {
            Some(cached) => cached,
            None => Rc::new(Self {
                subject: Rc::new(recipe.subject(files)?),
                recipe: recipe.clone(),
                texts: texts().cloned().collect(),
                results: RefCell::default(),
            }),
        };
        RECENT.with_borrow_mut(|recent| keep(recent, cached.clone(), SUBJECTS_KEPT));
        Ok(cached)
    }

    /// What `make` gave for this key before, or gives now.
    pub fn remember<T: 'static>(&self, key: impl Into<String>, make: impl FnOnce() -> T) -> Rc<T> {
        let key = key.into();
        let known = self.results.borrow_mut().extract_if(.., |(known, _)| *known == key).next();
        let result =
            known.and_then(|(_, result)| result.downcast().ok()).unwrap_or_else(|| Rc::new(make()));
        keep(&mut self.results.borrow_mut(), (key, result.clone()), RESULTS_KEPT);
        result
    }

    pub fn with_scorer<T>(
        &self,
        names: &[String],
        progress: Progress,
        task: impl FnOnce(&mut Scorer) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let make = || Scorer::new(self.subject.clone(), names, progress).map(RefCell::new);
        let scorer = self.remember(format!("scorer {}", names.join(" ")), make);
        task(&mut scorer.as_ref().as_ref().map_err(Error::clone)?.borrow_mut())
    }

    pub fn score(
        &self,
        names: &[String],
        rows: &Rows,
        cap: Option<usize>,
        progress: Progress,
    ) -> Result<Report, Error> {
        self.with_scorer(names, progress, |scorer| {
            scorer.cap = cap;
            scorer.score(rows)
        })
    }

    /// Where the program under test differs from the reference.
    pub fn comparison(&self, progress: Progress) -> Rc<Finding> {
        self.remember("comparison", || self.subject.compare(&self.subject.program, progress))
    }

    /// A technique's own suite, with the expected outputs.
    pub fn generated(&self, names: &[String], progress: Progress) -> Result<Rc<Rows>, Error> {
        let make = || {
            Ok(Rc::new(
                self.subject
                    .generate(names, progress)?
                    .iter()
                    .map(|point| self.subject.test(point).row())
                    .collect(),
            ))
        };
        Result::clone(&self.remember(format!("suite {}", names.join(" ")), make))
    }

    /// The criteria that a learner may choose. Mutants are costly to list, and always offered.
    pub fn choices(&self) -> Vec<String> {
        let is_offered =
            |name: &String| name.contains(techniques::MUTATION) || !self.usable(&[name]).is_empty();
        techniques::names(&self.subject).into_iter().filter(is_offered).collect()
    }

    /// Those of the named criteria that ask something of the subject.
    pub fn usable(&self, names: &[&str]) -> Vec<String> {
        let asks = |name: &&&str| {
            self.subject
                .usable_criterion(name)
                .is_ok_and(|criterion| !criterion.obligations.is_empty())
        };
        names.iter().filter(asks).map(|name| (*name).to_owned()).collect()
    }
}

fn keep<T>(recent: &mut Vec<T>, newest: T, most: usize) {
    recent.push(newest);
    recent.drain(..recent.len().saturating_sub(most));
}
