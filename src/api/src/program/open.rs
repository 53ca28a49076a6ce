//! From a problem's files or a C file to the engine's subject.

use super::Program;
use crate::{Binding, Error, Options, Source, Subject};
use edgebook_engine::{self as engine, Pasted, Problem};
use edgebook_panel::Files;
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

/// The engine reads a problem from a course, so a lone folder is put into one under this name.
const STAND_IN_NAME: &str = "subject";

thread_local! {
    /// The last subject, with its survey, for callers that come back to it. It is never
    /// dropped, since freeing its mutants would only make a command end later.
    static LAST: ManuallyDrop<RefCell<Option<(Source, Binding, Program)>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

pub fn open_file(name: &str, text: &str, options: &Options) -> Result<Box<dyn Subject>, Error> {
    if let Some(implementation) = crate::machine::open_program(name, text, options)? {
        return Ok(implementation);
    }
    let binding = &options.binding;
    remembered(Source::file(name, text), binding, || {
        let answer = binding.answer.as_deref().map(str::parse).transpose().map_err(Error::new)?;
        let pasted = Pasted {
            file: name.to_owned(),
            source: text.to_owned(),
            entry: binding.entry.clone(),
            answer: answer.unwrap_or_default(),
            order: binding.order.clone(),
            date_order: binding.prints_dates.clone(),
            meanings: binding.means.clone(),
        };
        let (problem, folder) = match &binding.against {
            None => (bare_problem(&pasted, &binding.inputs)?, ""),
            Some(Source::Problem { name, files }) if binding.inputs.is_empty() => {
                (load(name, files)?, name.as_str())
            }
            Some(_) => {
                return Err(Error::new(
                    "a program is tested against a problem, which states the inputs",
                ));
            }
        };
        Program::new(engine::Subject::with_program(problem, &pasted), folder)
    })
}

pub fn open_problem(
    name: &str,
    files: &Files,
    options: &Options,
) -> Result<Box<dyn Subject>, Error> {
    if options.binding != Binding::default() {
        let hint = "to change a problem, copy its folder and edit its problem.toml";
        return Err(Error::new("those options are for a C file, not a problem").hint(hint));
    }
    let source = Source::Problem { name: name.to_owned(), files: files.clone() };
    remembered(source, &options.binding, || {
        Program::new(engine::Subject::new(load(name, files)?), name)
    })
}

impl Program {
    fn new(subject: Result<engine::Subject, engine::Error>, folder: &str) -> Result<Self, Error> {
        let subject = subject.map_err(|error| in_folder(error, folder))?;
        Ok(Self { subject: Rc::new(subject), folder: folder.to_owned() })
    }
}

fn remembered(
    source: Source,
    binding: &Binding,
    open: impl FnOnce() -> Result<Program, Error>,
) -> Result<Box<dyn Subject>, Error> {
    let known =
        LAST.with(|last| last.take()).filter(|known| (&known.0, &known.1) == (&source, binding));
    let program = known.map_or_else(open, |(.., program)| Ok(program))?;
    LAST.with(|last| last.replace(Some((source, binding.clone(), program.clone()))));
    Ok(Box::new(program))
}

fn load(folder: &str, files: &Files) -> Result<Problem, Error> {
    let placed = |(path, text): (&String, &String)| {
        (format!("problems/{STAND_IN_NAME}/{path}"), text.clone())
    };
    let course = files.iter().map(placed).collect();
    Problem::load(&course, STAND_IN_NAME).map_err(|error| in_folder(error, folder))
}

fn bare_problem(pasted: &Pasted, inputs: &[String]) -> Result<Problem, Error> {
    if inputs.is_empty() {
        let flag = |line: &String| match line.replace(" = ", "=") {
            line if line.contains(['[', '\'']) => format!("--input {line:?}"),
            line => format!("--input {line}"),
        };
        let flags: Vec<String> = pasted.suggest_inputs()?.iter().map(flag).collect();
        let hint =
            format!("give each one's range, as in {}, or use --against PROBLEM", flags.join(" "));
        return Err(
            Error::new(format!("the inputs of `{}` have no ranges", pasted.file)).hint(hint)
        );
    }
    let inputs = inputs.iter().map(|input| engine::parse_input(input));
    Ok(Problem::bare(inputs.collect::<Result<_, _>>().map_err(Error::new)?)?)
}

/// An error that names a problem's files where they really are.
pub fn in_folder(error: engine::Error, folder: &str) -> Error {
    let moved = |text: &str| text.replace(&format!("problems/{STAND_IN_NAME}"), folder);
    let mut error = Error::from(error);
    error.message = moved(&error.message);
    if let Some(place) = &mut error.place {
        place.file = moved(&place.file);
    }
    error
}

impl From<engine::Error> for Error {
    fn from(error: engine::Error) -> Self {
        let engine::Error::Source { file, text, diagnostics } = &error else {
            return Self::new(error);
        };
        let Some(first) = diagnostics.first() else { return Self::new(error) };
        let others = match diagnostics.len() {
            1 => String::new(),
            count => format!(" (the first of {count} mistakes)"),
        };
        Self::new(format!("{}{others}", first.message))
            .hint(first.hint.clone().unwrap_or_default())
            .at(file, text, first.span.start..first.span.end)
    }
}
