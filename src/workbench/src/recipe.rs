//! What a cell tests: its settings, and what the learner has changed of them.

use edgebook_engine::{Error, Files, Pasted, Problem, ProblemSpec, Subject, parse_input};
use edgebook_lang::{Options, compile};
use edgebook_panel::{Cell, CellError, Context, Settings};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

/// The fields in which a learner overrides the settings.
pub mod field {
    pub const PROBLEM: &str = "problem";
    pub const CODE: &str = "code";
    pub const INPUTS: &str = "inputs";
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

const KEYS: [&str; 11] = [
    "problem",
    "problems",
    "file",
    "code",
    "fault",
    "reference",
    "reference-file",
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
    /// With no source, the reference is under test.
    pub pasted: Pasted,
    pub fault: Option<String>,
    pub reference: Option<String>,
    /// One line each. They replace the problem's.
    pub inputs: Vec<String>,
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
        let cell = source_cell(context);
        let (written, work): (Written, _) = (cell.settings()?, &cell.work);
        let text = |inline: &Option<String>, file: &Option<String>| match file {
            Some(path) => context.file(path).map(|text| Some(text.to_owned())),
            None => Ok(inline.clone()),
        };
        // Only a cell that shows a control takes its field, so a submission can't swap the subject.
        let is_editable =
            cell.kind == crate::program::KIND.name && crate::program::is_editable(cell);
        let typed = |name| {
            work.text(name)
                .filter(|_| is_editable)
                .map(str::trim)
                .filter(|text| !text.is_empty() && *text != AUTOMATIC)
        };
        let chosen = work.text(field::PROBLEM).filter(|name| {
            written.problems.iter().any(|known| known == name)
                || *name == NO_PROBLEM && is_editable && !written.problems.is_empty()
        });
        let has_program = written.code.is_some() || written.file.is_some();
        let problem = chosen.or(written.problem.as_deref()).or(written
            .problems
            .first()
            .map(String::as_str)
            .filter(|_| !has_program));
        let problem = problem.filter(|name| *name != NO_PROBLEM).map(str::to_owned);
        let starter = text(&written.code, &written.file)?;
        if problem.is_none() && starter.is_none() {
            return Err(CellError("say what is tested: set `problem`, `code` or `file`, or link a `program` cell with `of`".into()));
        }
        let answer = ANSWER_PARTS
            .iter()
            .find(|part| Some(part.0) == typed(field::ANSWER))
            .map(|part| part.1);
        let answer = answer.map(|part| {
            if part.ends_with(':') {
                format!("{part}{}", typed(field::MARKER).unwrap_or_default())
            } else {
                part.to_owned()
            }
        });
        let pairs = typed(field::MEANINGS)
            .unwrap_or_default()
            .lines()
            .filter_map(|line| line.rsplit_once('='));
        let pasted = Pasted {
            file: "program.c".into(),
            source: work
                .text(field::CODE)
                .filter(|_| is_editable)
                .map(str::to_owned)
                .or(starter)
                .unwrap_or_default(),
            entry: typed(field::ENTRY).map(str::to_owned).or(written.entry.clone()),
            answer: answer
                .or(written.answer)
                .map(|part| part.parse())
                .transpose()
                .map_err(CellError)?
                .unwrap_or_default(),
            order: typed(field::ORDER)
                .unwrap_or_default()
                .split([',', ' '])
                .filter(|name| !name.is_empty())
                .map(str::to_owned)
                .collect(),
            date_order: typed(field::DATE_ORDER).map(str::to_owned),
            meanings: pairs
                .map(|(phrase, label)| (phrase.trim().to_owned(), label.trim().to_owned()))
                .collect(),
        };
        let reference = text(&written.reference, &written.reference_file)?;
        let inputs = match typed(field::INPUTS) {
            _ if problem.is_some() && !written.problems.is_empty() => Vec::new(),
            _ if problem.is_some() || reference.is_some() => written.inputs,
            Some(lines) => {
                lines.lines().filter(|line| !line.trim().is_empty()).map(str::to_owned).collect()
            }
            None => fitting_inputs(written.inputs, &pasted, typed(field::CODE).is_some()),
        };
        let is_stubbed = |name: &String| {
            work.text(field::STUBBED).is_none_or(|names| names.lines().any(|ticked| ticked == name))
        };
        let stubs = written.stubs.into_iter().filter(|(name, _)| is_stubbed(name)).collect();
        Ok(Self { problem, pasted, fault: written.fault, reference, inputs, stubs })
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
                    ..ProblemSpec::default()
                };
                Problem::from_spec(
                    spec,
                    self.reference.clone().or(named.and_then(|problem| problem.reference)),
                )?
            }
        };
        problem.reference = problem.reference.map(|source| self.stubbed(source));
        Ok(problem)
    }

    /// The source under test, unless that is the reference.
    pub fn source(&self, problem: &Problem) -> Result<Option<String>, Error> {
        let Some(name) = self.fault.as_ref().filter(|_| self.pasted.source.is_empty()) else {
            return Ok(Some(self.pasted.source.clone())
                .filter(|source| !source.is_empty() || problem.reference.is_none()));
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

/// The stated inputs, unless the program is now another whose inputs have other names.
fn fitting_inputs(stated: Vec<String>, pasted: &Pasted, is_edited: bool) -> Vec<String> {
    let names = |lines: &[String]| {
        lines.iter().map(|line| parse_input(line).map(|input| input.name)).collect::<Vec<_>>()
    };
    match (stated.is_empty() || is_edited).then(|| pasted.suggest_inputs()) {
        Some(Ok(suggested)) if names(&suggested) != names(&stated) => suggested,
        // The program's own mistake is the one to report.
        Some(Err(_)) if stated.is_empty() => vec!["x = 0..1".to_owned()],
        _ => stated,
    }
}
