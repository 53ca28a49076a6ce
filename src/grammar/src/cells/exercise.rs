//! What a `syntax-tests` cell asks for, and which of those goals a suite meets.

use crate::parser::{FaultyParser, SeededFault};
use crate::{Grammar, Plan, Report, Test};
use edgebook_panel::{Cache, CellError, Context, Mode, Rows};
use serde::Deserialize;
use std::rc::Rc;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub grammar: String,
    pub criteria: Vec<Criterion>,
    pub parser: Option<String>,
    #[serde(default)]
    faults: Vec<SeededFault>,
    max_tests: Option<usize>,
    #[serde(default)]
    pub starter: Rows,
    #[serde(default)]
    pub generate: bool,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Criterion {
    Productions,
    BrokenRules,
    Faults,
}

pub struct Exercise {
    pub settings: Settings,
    pub plan: Plan,
    parsers: Vec<FaultyParser>,
    /// Strings that earn full marks, each with whether it is valid.
    pub solution: Vec<(String, bool)>,
}

/// One thing that the exercise asks for.
pub struct Goal<'a> {
    pub criterion: Criterion,
    pub label: &'a str,
    pub witness: Option<&'a String>,
    pub met_by: Option<usize>,
}

impl Exercise {
    pub fn get(context: &Context) -> Result<Rc<Self>, CellError> {
        thread_local!(static CACHE: Cache<Exercise> = Cache::default());
        CACHE.with(|cache| cache.get(&context.cell.settings, || Self::new(context.settings()?)))
    }

    fn new(settings: Settings) -> Result<Self, CellError> {
        let plan = Plan::new(Grammar::parse(&settings.grammar)?);
        let wants = |criterion| settings.criteria.contains(&criterion);
        let parsers = match &settings.parser {
            Some(source) => {
                FaultyParser::seed(&plan, source, &settings.faults).map_err(CellError)?
            }
            None if wants(Criterion::Faults) => {
                return Err(CellError("`faults` needs a `parser`".into()));
            }
            None => Vec::new(),
        };
        let mut solution = Vec::new();
        for (criterion, valid) in [(Criterion::Productions, true), (Criterion::BrokenRules, false)]
        {
            solution.extend(
                plan.generate(valid)
                    .into_iter()
                    .filter(|_| wants(criterion))
                    .map(|text| (text, valid)),
            );
        }
        for parser in parsers.iter().filter(|_| wants(Criterion::Faults)) {
            if !solution.iter().any(|(text, valid)| parser.fails(text, *valid)) {
                solution.extend(
                    parser.witness.iter().map(|text| (text.clone(), plan.grammar.accepts(text))),
                );
            }
        }
        if solution.is_empty() {
            let findings =
                plan.grammar.useless_rules().into_iter().map(|finding| format!("; {}", finding.1));
            return Err(CellError(format!(
                "no string can meet `criteria`{}",
                findings.collect::<String>()
            )));
        }
        Ok(Self { settings, plan, parsers, solution })
    }

    /// Graded work is capped by default at one test for each goal.
    pub fn cap(&self, mode: Mode) -> Option<usize> {
        let goals = || {
            self.goals(&[], &self.plan.score(&[]))
                .iter()
                .filter(|goal| goal.witness.is_some())
                .count()
        };
        self.settings.max_tests.or_else(|| (mode != Mode::Practice).then(goals))
    }

    pub fn goals(&self, tests: &[Test], report: &Report) -> Vec<Goal<'_>> {
        let owed = self.plan.obligations.iter().zip(&report.met_by).map(|(owed, met_by)| {
            let criterion =
                if owed.valid { Criterion::Productions } else { Criterion::BrokenRules };
            Goal { criterion, label: &owed.label, witness: owed.witness.as_ref(), met_by: *met_by }
        });
        let faults = self.parsers.iter().map(|parser| {
            let exposes = |index: &usize| {
                report.tests[*index]
                    .as_ref()
                    .is_ok_and(|v| parser.fails(&tests[*index].text, v.valid))
            };
            let met_by = (0..tests.len()).find(exposes);
            Goal {
                criterion: Criterion::Faults,
                label: &parser.name,
                witness: parser.witness.as_ref(),
                met_by,
            }
        });
        owed.chain(faults).filter(|goal| self.settings.criteria.contains(&goal.criterion)).collect()
    }
}
