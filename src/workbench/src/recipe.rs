//! What a cell tests: its settings, and what the learner has changed of them.

use crate::words::owned;
use edgebook_engine::{Error, Files, Pasted, Problem, ProblemSpec, Quantity, Subject, parse_input};
use edgebook_lang::{Options, compile};
use edgebook_panel::{Cell, CellError, Context, Settings, Work};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

/// The fields in which a learner overrides the settings.
pub mod field {
    pub const PROBLEM: &str = "problem";
    pub const CODE: &str = "code";
    pub const INPUTS: &str = "inputs";
    pub const SENTINEL: &str = "sentinel";
    pub const ENTRY: &str = "entry";
    pub const ANSWER: &str = "answer";
    pub const MARKER: &str = "marker";
    pub const ORDER: &str = "order";
    pub const DATE_ORDER: &str = "date-order";
    pub const MEANINGS: &str = "meanings";
    pub const STUBBED: &str = "stubbed";
}

pub const NO_PROBLEM: &str = "none";
pub const AUTOMATIC: &str = "automatic";
/// The parts of the output that can be the answer, as the page words them.
pub const ANSWER_PARTS: [(&str, &str); 5] = [
    ("all that is printed after the last input", "after-input"),
    ("everything, prompts too", "all"),
    ("the last line", "last-line"),
    ("the last number", "last-number"),
    ("what follows some text", "after:"),
];

const KEYS: [&str; 12] = [
    "problem",
    "problems",
    "file",
    "code",
    "fault",
    "reference",
    "reference-file",
    "statement",
    "inputs",
    "entry",
    "answer",
    "stubs",
];

/// The settings that every kind here shares.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Written {
    pub problem: Option<String>,
    /// The problems among which the learner may choose.
    pub problems: Vec<String>,
    pub file: Option<String>,
    pub code: Option<String>,
    /// The seeded fault whose program is under test.
    pub fault: Option<String>,
    pub reference: Option<String>,
    pub reference_file: Option<String>,
    /// Markdown, in place of the problem's.
    pub statement: Option<String>,
    pub inputs: Vec<String>,
    pub entry: Option<String>,
    pub answer: Option<String>,
    /// Bodies that can stand in for functions.
    pub stubs: BTreeMap<String, String>,
}

/// All that a subject is made from, but for the problem's files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    pub problem: Option<String>,
    pub pasted: Pasted,
    /// With no source, the fault's program or the reference is under test. An emptied editor is a
    /// source all the same.
    pub has_source: bool,
    pub fault: Option<String>,
    pub reference: Option<String>,
    pub statement: Option<String>,
    /// One line each. They replace the problem's.
    pub inputs: Vec<String>,
    /// What a program with no problem is given to read after them.
    pub then: Vec<i64>,
    pub stubs: Vec<(String, String)>,
}

/// A kind's own settings, which stand beside the shared ones.
pub fn own_settings<T: DeserializeOwned>(cell: &Cell) -> Result<T, CellError> {
    let own: Settings = cell
        .settings
        .iter()
        .filter(|(key, _)| !KEYS.contains(&key.as_str()))
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect();
    Ok(T::deserialize(&own)?)
}

/// The cell that says what is tested: the linked one, or else this one.
pub fn source_cell<'a>(context: &Context<'a>) -> &'a Cell {
    context.linked.first().unwrap_or(context.cell)
}

impl Recipe {
    pub fn of(context: &Context) -> Result<Self, CellError> {
        let (cell, own) = (source_cell(context), &context.cell.settings);
        if let Some(key) =
            KEYS.iter().find(|key| own.contains_key(**key) && !context.linked.is_empty())
        {
            return Err(CellError(format!(
                "`{key}` belongs on the cell that `of` names, which says what is tested"
            )));
        }
        let written: Written = cell.settings()?;
        let text = |inline: &Option<String>, file: &Option<String>| match file {
            Some(path) => context.file(path).map(|text| Some(text.to_owned())),
            None => Ok(inline.clone()),
        };
        let starter = text(&written.code, &written.file)?;
        let reference = text(&written.reference, &written.reference_file)?;
        let typed = Typed::new(cell)?;
        let problem = written.chosen_problem(typed.text(field::PROBLEM), starter.is_some());
        if problem.is_none() && starter.is_none() && reference.is_none() {
            return Err(CellError("say what is tested: set `problem`, `reference`, `code` or `file`, or link a `program` cell with `of`".into()));
        }
        let source = typed.text(field::CODE).map(str::to_owned).or(starter);
        let has_source = source.is_some();
        let pasted = typed.pasted(&written, source.unwrap_or_default())?;
        let inputs = match typed.filled(field::INPUTS) {
            _ if problem.is_some() && !written.problems.is_empty() => Vec::new(),
            _ if problem.is_some() || reference.is_some() => written.inputs,
            Some(lines) => owned(lines.lines().filter(|line| !line.trim().is_empty())),
            None => fitting_inputs(written.inputs, &pasted, typed.text(field::CODE).is_some()),
        };
        let is_stubbed = |name: &String| {
            typed
                .text(field::STUBBED)
                .is_none_or(|names| names.lines().any(|ticked| ticked == name))
        };
        let stubs = written.stubs.into_iter().filter(|(name, _)| is_stubbed(name)).collect();
        let then = match typed.text(field::SENTINEL) {
            _ if problem.is_some() => Vec::new(),
            Some(text) => text.split([',', ' ']).filter_map(|word| word.parse().ok()).collect(),
            None => pasted.suggest_sentinel().into_iter().collect(),
        };
        let (fault, statement) = (written.fault, written.statement);
        Ok(Self { problem, pasted, has_source, fault, reference, statement, inputs, then, stubs })
    }

    /// The problem, which an exam hands out without its reference.
    pub fn problem(&self, files: &Files) -> Result<Problem, Error> {
        let named = self.problem.as_ref().map(|name| Problem::load(files, name)).transpose()?;
        let mut problem = match named {
            Some(problem) if self.inputs.is_empty() => problem,
            named => {
                let input =
                    self.inputs.iter().map(|line| parse_input(line)).collect::<Result<_, _>>()?;
                let spec = ProblemSpec {
                    input,
                    entry: self.pasted.entry.clone(),
                    then: self.then.clone(),
                    ..ProblemSpec::default()
                };
                Problem::from_spec(
                    spec,
                    self.reference.clone().or(named.and_then(|problem| problem.reference)),
                )?
            }
        };
        problem.reference = problem.reference.map(|source| self.stubbed(source));
        problem.statement = self.statement.clone().unwrap_or(problem.statement);
        Ok(problem)
    }

    /// The source under test, unless that is the reference.
    pub fn source(&self, problem: &Problem) -> Result<Option<String>, Error> {
        let Some(name) = self.fault.as_ref().filter(|_| !self.has_source) else {
            return Ok(self.has_source.then(|| self.pasted.source.clone()));
        };
        let fault = problem.spec.fault.iter().find(|fault| fault.name == *name);
        problem
            .faulty_source(
                fault.ok_or_else(|| format!("the problem has no fault called \"{name}\""))?,
            )
            .map(Some)
    }

    pub fn subject(&self, files: &Files) -> Result<Subject, Error> {
        let mut problem = self.problem(files)?;
        let source = self.source(&problem)?;
        if !self.stubs.is_empty() {
            // The seeded faults are edits of the whole reference.
            problem.spec.fault.clear();
        }
        match source {
            Some(source) => Subject::with_program(
                problem,
                &Pasted { source: self.stubbed(source), ..self.pasted.clone() },
            ),
            None => Subject::new(problem),
        }
    }

    fn stubbed(&self, source: String) -> String {
        self.stubs.iter().fold(source, |mut source, (name, body)| {
            let span = compile(&source, Options::default())
                .ok()
                .and_then(|program| Some(program.functions[program.function(name)?].span));
            if let Some((span, open)) =
                span.and_then(|span| Some((span, span.text(&source).find('{')?)))
            {
                source.replace_range(
                    span.start + open..span.end,
                    &format!("{{\n    {} /* a stub */\n}}", body.trim()),
                );
            }
            source
        })
    }
}

impl Written {
    /// A cell with a program of its own starts with no problem, and may go back to none.
    fn chosen_problem(&self, chosen: Option<&str>, has_program: bool) -> Option<String> {
        match self.problems.iter().find(|name| Some(name.as_str()) == chosen) {
            None if has_program && chosen == Some(NO_PROBLEM) && !self.problems.is_empty() => None,
            known => known
                .or(self.problem.as_ref())
                .or(self.problems.first().filter(|_| !has_program))
                .cloned(),
        }
    }
}

/// A cell's work, but only the fields for which it shows a control, so that a submission can't
/// swap the subject.
struct Typed<'a> {
    work: &'a Work,
    shown: &'static [&'static str],
}

impl<'a> Typed<'a> {
    fn new(cell: &'a Cell) -> Result<Self, CellError> {
        let shown = match cell.kind.as_str() {
            crate::program::NAME => crate::program::fields(cell)?,
            crate::suite::NAME => &[field::PROBLEM],
            _ => &[],
        };
        Ok(Self { work: &cell.work, shown })
    }

    fn text(&self, name: &str) -> Option<&'a str> {
        self.work.text(name).filter(|_| self.shown.contains(&name))
    }

    /// The field, unless it leaves the choice to the page.
    fn filled(&self, name: &str) -> Option<&'a str> {
        self.text(name).map(str::trim).filter(|text| !text.is_empty() && *text != AUTOMATIC)
    }

    fn pasted(&self, written: &Written, source: String) -> Result<Pasted, CellError> {
        let filled = |name| self.filled(name).unwrap_or_default();
        let answer = match ANSWER_PARTS.iter().find(|part| part.0 == filled(field::ANSWER)) {
            Some((_, part)) if part.ends_with(':') => {
                Some(format!("{part}{}", filled(field::MARKER)))
            }
            Some((_, part)) => Some((*part).to_owned()),
            None => written.answer.clone(),
        };
        let meanings = filled(field::MEANINGS).lines().filter_map(|line| line.rsplit_once('='));
        Ok(Pasted {
            file: "program.c".into(),
            source,
            entry: match self.text(field::ENTRY) {
                Some(_) => self.filled(field::ENTRY).map(str::to_owned),
                None => written.entry.clone(),
            },
            answer: answer
                .map(|part| part.parse())
                .transpose()
                .map_err(CellError)?
                .unwrap_or_default(),
            order: owned(filled(field::ORDER).split([',', ' ']).filter(|name| !name.is_empty())),
            date_order: self.filled(field::DATE_ORDER).map(str::to_owned),
            meanings: meanings
                .map(|(phrase, label)| (phrase.trim().to_owned(), label.trim().to_owned()))
                .collect(),
        })
    }
}

/// Whether two lists of inputs have the same names, and the same of them are reals.
pub fn are_alike(one: &[String], other: &[String]) -> bool {
    let shape = |line: &String| {
        let input = parse_input(line).ok()?;
        Some((input.name, matches!(input.range, Some([Quantity::Real(_), _]))))
    };
    one.iter().map(shape).eq(other.iter().map(shape))
}

/// The stated inputs, unless the program is now another with other inputs.
fn fitting_inputs(stated: Vec<String>, pasted: &Pasted, is_edited: bool) -> Vec<String> {
    match (stated.is_empty() || is_edited).then(|| pasted.suggest_inputs()) {
        Some(Ok(guessed)) if !guessed.is_empty() && !are_alike(&guessed, &stated) => guessed,
        // The program's own mistake is the one to report.
        Some(_) if stated.is_empty() => vec!["x = 0..1".to_owned()],
        _ => stated,
    }
}
