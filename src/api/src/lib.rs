//! Generate, score, mutants and analyze over any subject. The command line and the JavaScript
//! package both show what this gives, so they can't disagree.
//!
//! A family of subjects is one module that implements [`Subject`], and one line in [`FAMILIES`].

mod cause_effect;
mod domain;
mod error;
mod grammar;
mod machine;
mod model;
mod options;
mod program;
mod report;

pub use error::{Error, Place};
pub use options::{Binding, MutantChoice, Options, Progress};
pub use report::*;

use edgebook_meaning::clean;
use edgebook_panel::Files;

const FAMILIES: &[Family] = &[
    Family { extensions: &["c"], open: program::open_file },
    Family { extensions: &["pict", "txt"], open: model::open },
    Family { extensions: &["bnf", "ebnf"], open: grammar::open },
    Family { extensions: &["ceg"], open: cause_effect::open },
    Family { extensions: &["domain"], open: domain::open },
    Family { extensions: machine::EXTENSIONS, open: machine::open },
];

/// A subject as it is stored. Nothing here reads a disk.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The name's extension says what kind of subject it is. The text has Unix line ends.
    File { name: String, text: String },
    /// A problem's folder, with paths such as `problem.toml`.
    Problem { name: String, files: Files },
}

/// What can be tested.
pub trait Subject {
    /// The names that `generate` takes.
    fn techniques(&self) -> Vec<String>;

    /// Only called with one of [`Subject::techniques`].
    fn generate(&self, technique: &str, options: &Options) -> Result<Suite, Error>;

    /// `suite` is a file's bytes: see [`Options::read_suite`]. Start from [`Scores::report`].
    fn score(&self, suite: &[u8], options: &Options) -> Result<Report, Error>;

    fn mutants(&self, _options: &Options) -> Result<Report, Error> {
        Err(Error::new("this kind of subject has no mutants").hint("try `analyze`"))
    }

    fn analyze(&self, options: &Options) -> Result<Report, Error>;

    /// A part of a suite that meets all that the whole does.
    fn minimise(&self, _suite: &[u8], _options: &Options) -> Result<Suite, Error> {
        Err(Error::new("only a suite for a problem or a C file can be minimised"))
    }

    /// A suite as test code, or its mutation score as a Stryker report.
    fn export(&self, _suite: &[u8], _format: &str, _options: &Options) -> Result<Export, Error> {
        Err(Error::new("only a suite for a problem or a C file can be exported"))
    }
}

struct Family {
    /// In lower case, without the dot.
    extensions: &'static [&'static str],
    open: Opener,
}

/// Opens a file, given its name and its text.
type Opener = fn(&str, &str, &Options) -> Result<Box<dyn Subject>, Error>;

pub fn generate(source: &Source, technique: &str, options: &Options) -> Result<Suite, Error> {
    let subject = open(source, options)?;
    let techniques = subject.techniques();
    if !techniques.iter().any(|known| known == technique) {
        return Err(Error::unknown("technique", technique, &techniques));
    }
    subject.generate(technique, options)
}

pub fn score(source: &Source, suite: &[u8], options: &Options) -> Result<Report, Error> {
    open(source, options)?.score(suite, options)
}

pub fn mutants(source: &Source, options: &Options) -> Result<Report, Error> {
    open(source, options)?.mutants(options)
}

pub fn analyze(source: &Source, options: &Options) -> Result<Report, Error> {
    open(source, options)?.analyze(options)
}

pub fn open(source: &Source, options: &Options) -> Result<Box<dyn Subject>, Error> {
    let (name, text) = match source {
        Source::File { name, text } => (name, text),
        Source::Problem { name, files } => return program::open_problem(name, files, options),
    };
    let extension = name.rsplit_once('.').map_or("", |(_, end)| end).to_ascii_lowercase();
    let Some(family) = FAMILIES.iter().find(|family| family.extensions.contains(&&*extension))
    else {
        let known = FAMILIES.iter().flat_map(|family| family.extensions);
        let known: Vec<String> = known.map(|extension| format!(".{extension}")).collect();
        let hint = format!("a subject's file name ends in one of {}", known.join(", "));
        return Err(
            Error::new(format!("`{name}` is not a kind of file that can be tested")).hint(hint)
        );
    };
    (family.open)(name, text, options)
}

impl Source {
    /// A file as it was saved, with any byte order mark and line ends.
    pub fn file(name: &str, text: &str) -> Self {
        Self::File { name: name.to_owned(), text: clean(text) }
    }

    pub fn problem(name: &str, files: impl IntoIterator<Item = (String, String)>) -> Self {
        let files = files.into_iter().map(|(path, text)| (path, clean(&text))).collect();
        Self::Problem { name: name.to_owned(), files }
    }

    /// A problem among a course's files.
    pub fn in_course(name: &str, course: &[(&str, &str)]) -> Result<Self, Error> {
        let manifests = course.iter().filter_map(|(path, _)| path.strip_suffix("/problem.toml"));
        let names: Vec<&str> =
            manifests.filter_map(|path| path.strip_prefix("problems/")).collect();
        if !names.contains(&name) {
            return Err(Error::unknown("built-in problem", name, &names));
        }
        let folder = format!("problems/{name}/");
        let inside = |&(path, text): &(&str, &str)| {
            Some((path.strip_prefix(&folder)?.to_owned(), text.to_owned()))
        };
        Ok(Self::problem(name, course.iter().filter_map(inside)))
    }
}
