//! Why a command failed, shown with the lines that it is about.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use edgebook_api::Error;
use edgebook_notebook::Diagnostic;
use edgebook_panel::Files;
use edgebook_tables::{Question, Reading};
use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

const MOST_QUESTIONS: usize = 12;

pub struct Failure {
    errors: Vec<Error>,
    status: u8,
}

impl Failure {
    /// Input that can't be used.
    pub fn new(message: impl Display) -> Self {
        Error::new(message).into()
    }

    /// For `map_err`: `Failure::about("read", path)`.
    pub fn about<E: Display>(verb: &str, path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::new(format!("can't {verb} {}: {cause}", path.display()))
    }

    /// Mistakes in the files of the course in `folder`.
    pub fn in_course(folder: &Path, files: &Files, diagnostics: &[Diagnostic]) -> Self {
        let errors = diagnostics.iter().map(|diagnostic| {
            let path = folder.join(&diagnostic.file).display().to_string();
            let error = match files.get(&diagnostic.file) {
                Some(source) => {
                    Error::new(&diagnostic.message).at_line(&path, source, diagnostic.line)
                }
                None => Error::new(format!("{path}: {}", diagnostic.message)),
            };
            error.hint(&diagnostic.fix)
        });
        Self { errors: errors.collect(), status: 2 }
    }

    /// Makes this a fault that `check` was asked to look for.
    pub fn found_by_check(self) -> Self {
        Self { status: 1, ..self }
    }

    pub fn report(self) -> ExitCode {
        for error in &self.errors {
            anstream::eprintln!("{}", rendered(error));
        }
        ExitCode::from(self.status)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { errors: vec![error], status: 2 }
    }
}

fn rendered(error: &Error) -> String {
    let title = Level::ERROR.primary_title(&error.message);
    let mut group = annotate_snippets::Group::with_title(title);
    if let Some(place) = &error.place {
        let mark = AnnotationKind::Primary.span(place.span.clone());
        group = group.element(Snippet::source(&place.source).path(&place.file).annotation(mark));
    }
    let answers = error.unanswered.iter().flat_map(|reading| questions(reading));
    let helps = error.hint.iter().cloned().chain(answers);
    Renderer::styled().render(&[group.elements(helps.map(|help| Level::HELP.message(help)))])
}

/// Each question about a suite, with the flag that answers it.
fn questions(reading: &Reading) -> Vec<String> {
    let with_flag = |question: &Question| {
        let flag = match question {
            Question::Sheet => {
                format!("--sheet NAME, one of {}, or all", reading.sheets.join(", "))
            }
            Question::Column { role } => format!("--column {}", quoted(&format!("{role}=COLUMN"))),
            Question::DateOrder { .. } => "--dates month-first or --dates day-first".to_owned(),
            Question::DecimalMark { .. } => "--decimal point or --decimal comma".to_owned(),
            Question::Label { text, .. } => {
                format!("--label {}", quoted(&format!("{text}=OUTPUT")))
            }
        };
        format!("{question} Say so with {flag}")
    };
    let mut lines: Vec<String> =
        reading.questions.iter().take(MOST_QUESTIONS).map(with_flag).collect();
    if let more @ 1.. = reading.questions.len().saturating_sub(MOST_QUESTIONS) {
        lines.push(format!("and {more} more questions"));
    }
    if reading.questions.iter().any(|question| matches!(question, Question::Column { .. })) {
        let columns: Vec<String> = reading.columns.iter().map(ToString::to_string).collect();
        lines.push(format!("COLUMN is a heading, a number or `none`: {}", columns.join(", ")));
    }
    lines
}

/// An argument as a shell needs it.
fn quoted(argument: &str) -> String {
    let is_plain = argument.chars().all(|c| c.is_alphanumeric() || "=-_.,/".contains(c));
    if is_plain { argument.to_owned() } else { format!("'{}'", argument.replace('\'', r"'\''")) }
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.errors.iter().try_for_each(|error| writeln!(formatter, "{error}"))
    }
}
