//! A problem, read from its folder's files.

mod ranges;
mod spec;

pub use ranges::parse_input;
pub use spec::*;

use crate::{Error, Inputs};
use edgebook_lang::{Span, lexemes};
use edgebook_meaning::clean;
use serde::Deserialize;
use std::collections::BTreeMap;

/// A course's text files by path.
pub type Files = BTreeMap<String, String>;

#[derive(Clone, Debug)]
pub struct Problem {
    /// The start of its files' paths, such as `problems/NAME/`.
    pub folder: String,
    pub spec: ProblemSpec,
    /// Markdown, with the settings filled in.
    pub statement: String,
    pub inputs: Inputs,
    /// With the settings filled in. An exam hands out none.
    pub reference: Option<String>,
    pub(crate) key: Option<String>,
}

impl Problem {
    /// Reads the problem in `problems/NAME/`.
    pub fn load(files: &Files, name: &str) -> Result<Self, Error> {
        let folder = format!("problems/{name}/");
        let file = |name: &str| files.get(&format!("{folder}{name}")).map(|text| clean(text));
        let path = format!("{folder}problem.toml");
        let text = file("problem.toml")
            .ok_or_else(|| format!("there is no problem `{name}`: `{path}` is missing"))?;
        let spec = parse_spec(&path, &text)?;
        let located = |message: String| locate(&path, &text, message);
        let inputs = Inputs::new(&spec).map_err(located)?;
        let reference = file("reference.c").map(|source| with_settings(source, &spec.settings));
        let statement = spec.fill(&file("statement.md").unwrap_or_default());
        Ok(Self { key: file("key.json"), folder, spec, statement, inputs, reference })
    }

    /// A problem that only states the inputs, for a program with no reference.
    pub fn bare(input: Vec<InputSpec>) -> Result<Self, Error> {
        Self::from_spec(ProblemSpec { input, ..ProblemSpec::default() }, None)
    }

    pub fn from_spec(spec: ProblemSpec, reference: Option<String>) -> Result<Self, Error> {
        let inputs = Inputs::new(&spec)?;
        let reference = reference.map(|source| with_settings(source, &spec.settings));
        Ok(Self {
            folder: String::new(),
            spec,
            statement: String::new(),
            inputs,
            reference,
            key: None,
        })
    }

    /// The names of the problems among a course's files.
    pub fn names(files: &Files) -> Vec<&str> {
        files
            .keys()
            .filter_map(|path| path.strip_prefix("problems/")?.strip_suffix("/problem.toml"))
            .collect()
    }

    /// The reference with a seeded fault's edits made.
    pub fn faulty_source(&self, fault: &FaultSpec) -> Result<String, Error> {
        let mut source =
            self.reference.clone().ok_or("seeded faults need the problem's `reference.c`")?;
        for [old, new] in &fault.edits {
            let count = source.matches(old.as_str()).count();
            if count != 1 {
                let (folder, name) = (&self.folder, &fault.name);
                return Err(format!("{folder}problem.toml: the fault \"{name}\" edits `{old}`, which stands {count} times in reference.c: quote a text that stands there once").into());
            }
            source = source.replace(old, new);
        }
        Ok(source)
    }
}

impl ProblemSpec {
    /// Replaces each `{SETTING}` with its value.
    pub fn fill(&self, text: &str) -> String {
        self.settings.iter().fold(text.to_owned(), |text, (name, value)| {
            text.replace(&format!("{{{name}}}"), &value.to_string())
        })
    }
}

fn parse_spec(path: &str, text: &str) -> Result<ProblemSpec, Error> {
    let table = toml::from_str::<serde_json::Value>(text).unwrap_or_default();
    let format = table["format"].as_i64();
    if let Some(newer) = format.filter(|&format| format > PROBLEM_FORMAT.into()) {
        return Err(locate(
            path,
            text,
            format!("`format` {newer} is newer than this Edgebook reads: upgrade Edgebook"),
        ));
    }
    if let Ok(spec) = ProblemSpec::deserialize(&table) {
        return Ok(spec);
    }
    // Reading straight from the text places a mistake, and takes three times the code.
    edgebook_on_demand::on_demand();
    toml::from_str(text).map_err(|error: toml::de::Error| {
        let span = error.span().map(|span| Span::new(span.start, span.end)).unwrap_or_default();
        Error::at(path, text, span, error.message())
    })
}

/// Places a message at the first thing that it quotes.
fn locate(path: &str, text: &str, message: String) -> Error {
    let quoted = message.split('`').nth(1).unwrap_or_default();
    let start = text.find(&format!("\"{quoted}\"")).or_else(|| text.find(quoted)).unwrap_or(0);
    Error::at(path, text, Span::new(start, start + quoted.len()), message)
}

/// Rewrites the value in each setting's `#define`, so that the source shown is the source run.
fn with_settings(source: String, settings: &BTreeMap<String, Quantity>) -> String {
    let rewrite = |line: &str| {
        if !line.trim_start().starts_with('#') {
            return line.to_owned();
        }
        if let [_, keyword, name, first, rest @ ..] = &lexemes(line)[..]
            && keyword.span.text(line) == "define"
            && let Some(value) = settings.get(name.span.text(line))
        {
            return format!(
                "{}{value}{}",
                &line[..first.span.start],
                &line[rest.last().unwrap_or(first).span.end..]
            );
        }
        line.to_owned()
    };
    source.split_inclusive('\n').map(rewrite).collect()
}
