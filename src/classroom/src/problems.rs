//! A problem's files with what a mode holds back taken out, and the mistakes in them.

use edgebook_engine::{
    Error, LabelSpec, OutputSpec, Problem, ProblemSpec, Quantity, Subject, Values,
};
use edgebook_notebook::{
    Course, Diagnostic, LessonCell, MANIFEST_OF_PROBLEM, paths_named_by, problems_named_by,
};
use edgebook_panel::{Files, Mode};
use std::collections::BTreeSet;

/// Rewrites the folder of each problem that these cells use. Only what is listed here, or named
/// by a cell itself, is left in it.
pub fn remove_secrets(
    files: &mut Files,
    mode: Mode,
    cells: &[&LessonCell],
) -> Result<(), Diagnostic> {
    let shown: Vec<_> = cells.iter().flat_map(|cell| paths_named_by(&cell.settings)).collect();
    let names: BTreeSet<_> =
        cells.iter().flat_map(|cell| problems_named_by(&cell.settings)).collect();
    for name in names {
        let failed = |error| diagnostic(name, &error);
        let problem = Problem::load(files, name).map_err(failed)?;
        let [manifest, statement, reference] = [MANIFEST_OF_PROBLEM, "statement.md", "reference.c"]
            .map(|file| format!("{}{file}", problem.folder));
        files.retain(|path, _| {
            let is_needed = *path == statement || (*path == reference && mode != Mode::Exam);
            !path.starts_with(&problem.folder) || is_needed || shown.contains(&path.as_str())
        });
        let spec = match mode {
            Mode::Exam => {
                files.insert(statement, problem.statement.clone());
                for_exam(Subject::new(problem).map_err(failed)?)
            }
            _ => without_held_back(problem.spec, mode),
        };
        // Written afresh, it has none of the author's comments either.
        files.insert(manifest, toml::to_string(&spec).expect("a problem is plain TOML"));
    }
    Ok(())
}

/// The first mistake in each problem, or in one of its variants.
pub fn mistakes(course: &Course) -> Vec<Diagnostic> {
    let mistake = |name: &str| {
        let error_in = |files: &Files| {
            Problem::load(files, name)
                .and_then(Subject::new)
                .and_then(|subject| subject.all_criteria())
                .err()
        };
        let in_variant = |(index, variant): (usize, &edgebook_notebook::Variant)| {
            let found = diagnostic(name, &error_in(&course.files_of_variant(Some(index)))?);
            Some(Diagnostic::new(
                format!("problems/{name}/{MANIFEST_OF_PROBLEM}"),
                1,
                format!("with the settings of variant {}: {}", variant.name, found.message),
                "change that variant in course.toml",
            ))
        };
        let varied = course.variants.iter().enumerate().filter(|(_, variant)| {
            variant.files.keys().any(|path| path.starts_with(&format!("problems/{name}/")))
        });
        error_in(&course.files)
            .map(|error| placed(diagnostic(name, &error), &course.files))
            .or_else(|| varied.into_iter().find_map(in_variant))
    };
    Problem::names(&course.files).into_iter().filter_map(mistake).collect()
}

fn without_held_back(mut spec: ProblemSpec, mode: Mode) -> ProblemSpec {
    spec.fault.retain(|fault| !fault.held_back);
    if mode == Mode::Graded {
        spec.fault.iter_mut().for_each(|fault| fault.hint = None);
        let partitions = spec.partition.iter_mut();
        let classes = partitions.flat_map(|partition| {
            partition.inputs.values_mut().flatten().chain(&mut partition.classes)
        });
        classes
            .chain(&mut spec.rule)
            .chain(&mut spec.requirement)
            .for_each(|class| class.example.clear());
    }
    spec
}

/// Only the inputs and the form of the outputs, with what the reference says of them filled in.
fn for_exam(subject: Subject) -> ProblemSpec {
    let (spec, outputs) = (&subject.problem.spec, &subject.outputs);
    let mut input = spec.input.clone();
    for (written, known) in input.iter_mut().zip(subject.inputs().iter()) {
        if let Values::Real { low, high, step } = known.values {
            (written.range, written.step) = (Some([low, high].map(Quantity::Real)), Some(step));
        }
        written.nominal = None;
    }
    let quantities =
        input.iter().flat_map(|input| input.range.iter().flatten().chain(&input.values));
    let named: Vec<_> = quantities.map(Quantity::to_string).collect();
    let mut settings = spec.settings.clone();
    settings.retain(|name, _| named.contains(name));
    let label = outputs.labels().iter().map(|label| LabelSpec {
        name: label.name.clone(),
        code: None,
        spellings: label.spellings.clone(),
    });
    let output = OutputSpec {
        kind: Some(outputs.kind),
        decimals: Some(outputs.decimals.unwrap_or(0)),
        label: label.collect(),
        ..spec.output.clone()
    };
    ProblemSpec {
        format: spec.format,
        title: spec.title.clone(),
        date: spec.date.clone(),
        settings,
        input,
        output,
        ..ProblemSpec::default()
    }
}

fn diagnostic(name: &str, error: &Error) -> Diagnostic {
    let manifest = format!("problems/{name}/{MANIFEST_OF_PROBLEM}");
    let (file, line, message, hint) = match error {
        Error::Source { file, text, diagnostics } if !diagnostics.is_empty() => {
            let first = &diagnostics[0];
            match file.starts_with("problems/") && !file.contains(' ') {
                true => {
                    (file.clone(), first.span.line(text), first.message.clone(), first.hint.clone())
                }
                false => (manifest, 1, format!("in {file}: {}", first.message), first.hint.clone()),
            }
        }
        _ => (
            manifest.clone(),
            1,
            error.to_string().trim_start_matches(&format!("{manifest}: ")).to_owned(),
            None,
        ),
    };
    let fix = hint.or_else(|| edgebook_notebook::fix_for_setting(&message));
    match (fix, message.rsplit_once(": ")) {
        (Some(fix), _) => Diagnostic::new(file, line, message, fix),
        (None, Some((cause, fix))) if !message.starts_with("in ") => {
            Diagnostic::new(file, line, cause, fix)
        }
        (None, _) => Diagnostic::new(
            file,
            line,
            message,
            "mend this line, or the reference that it refers to",
        ),
    }
}

/// Moves a diagnostic that has no line to the first thing that it quotes.
fn placed(diagnostic: Diagnostic, files: &Files) -> Diagnostic {
    let source = files.get(&diagnostic.file).map_or("", String::as_str);
    let mut quoted = diagnostic.message.split(['`', '"']).skip(1).step_by(2);
    let found = quoted.find_map(|text| source.lines().position(|line| line.contains(text)));
    let line = found.filter(|_| diagnostic.line == 1).map_or(diagnostic.line, |index| index + 1);
    Diagnostic { line, ..diagnostic }
}
