//! A scored suite for other tools: as runnable tests, or as a Stryker mutation report.

mod languages;
mod plan;
mod stryker;

pub use stryker::stryker;

use edgebook_engine::{Error, Report, Subject};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    JUnit,
    Pytest,
    Rust,
    C,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::JUnit, Self::Pytest, Self::Rust, Self::C];

    /// As it is written on the command line.
    pub fn name(self) -> &'static str {
        ["junit", "pytest", "rust", "c"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["JUnit 5", "pytest", "Rust", "C"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.name() == name)
    }
}

/// The file name and source of the tests that earn credit. Its opening comment says how to run it.
///
/// Where the subject returns its answer, they call a function of the same name and signature.
/// Where it prints, they run an executable.
pub fn tests(
    subject: &Subject,
    report: &Report,
    language: Language,
) -> Result<(String, String), Error> {
    let plan = plan::Plan::new(subject, report)?;
    Ok(match language {
        Language::JUnit => languages::java::write(&plan),
        Language::Pytest => languages::python::write(&plan),
        Language::Rust => languages::rust::write(&plan),
        Language::C => languages::c::write(&plan),
    })
}
