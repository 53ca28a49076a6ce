//! Problems and bare C programs.

mod text;

use crate::{CriterionScore, Error, Options, Report, Scores, Source, Subject, Suite};
use edgebook_engine::{self as engine, Pasted, Problem, Scorer, techniques};
use edgebook_panel::Files;
use serde_json::json;
use std::cell::RefCell;
use std::rc::Rc;

const RANDOM: &str = "random";
const USUAL_RANDOM_COUNT: usize = 100;
const USUAL_STRENGTH: usize = 2;
/// The engine reads a problem from a course, so a lone folder is put into one under this name.
const STAND_IN_NAME: &str = "subject";

/// All that decides what a subject is: its source, its inputs' ranges and its entry.
type Identity = (Source, Vec<String>, Option<String>);

thread_local! {
    /// The last subject, with its survey, for callers that come back to it.
    static LAST: RefCell<Option<(Identity, Program)>> = const { RefCell::new(None) };
}

#[derive(Clone)]
struct Program {
    subject: Rc<engine::Subject>,
    /// The folder that the problem's files are really in.
    folder: String,
}

pub fn open_file(name: &str, text: &str, options: &Options) -> Result<Box<dyn Subject>, Error> {
    remembered(Source::file(name, text), options, || {
        let (file, source, entry) = (name.to_owned(), text.to_owned(), options.entry.clone());
        let pasted = Pasted { file, source, entry, ..Pasted::default() };
        let inputs = options.inputs.iter().map(|input| engine::parse_input(input));
        let inputs = inputs.collect::<Result<Vec<_>, _>>().map_err(Error::new)?;
        if inputs.is_empty() {
            let flag = |line: &String| match line.replace(" = ", "=") {
                line if line.contains(['[', '\'']) => format!("--input {line:?}"),
                line => format!("--input {line}"),
            };
            let flags: Vec<String> = pasted.suggest_inputs()?.iter().map(flag).collect();
            let hint = format!("give each one's range, as in {}", flags.join(" "));
            return Err(Error::new(format!("the inputs of `{name}` have no ranges")).hint(hint));
        }
        let subject = engine::Subject::with_program(Problem::bare(inputs)?, &pasted)?;
        Ok(Program { subject: Rc::new(subject), folder: String::new() })
    })
}

pub fn open_problem(
    name: &str,
    files: &Files,
    options: &Options,
) -> Result<Box<dyn Subject>, Error> {
    if !options.inputs.is_empty() || options.entry.is_some() {
        let hint = "copy the problem's folder and edit its problem.toml";
        return Err(Error::new("only a bare C file is given inputs or an entry").hint(hint));
    }
    remembered(Source::Problem { name: name.to_owned(), files: files.clone() }, options, || {
        let placed = |(path, text): (&String, &String)| {
            (format!("problems/{STAND_IN_NAME}/{path}"), text.clone())
        };
        let problem = Problem::load(&files.iter().map(placed).collect(), STAND_IN_NAME);
        let subject =
            problem.and_then(engine::Subject::new).map_err(|error| in_folder(error, name))?;
        Ok(Program { subject: Rc::new(subject), folder: name.to_owned() })
    })
}

fn remembered(
    source: Source,
    options: &Options,
    open: impl FnOnce() -> Result<Program, Error>,
) -> Result<Box<dyn Subject>, Error> {
    let identity = (source, options.inputs.clone(), options.entry.clone());
    let known = LAST.take().filter(|(known, _)| *known == identity);
    let program = known.map_or_else(open, |(_, program)| Ok(program))?;
    LAST.set(Some((identity, program.clone())));
    Ok(Box::new(program))
}

impl Subject for Program {
    fn techniques(&self) -> Vec<String> {
        [techniques::names(&self.subject), vec![RANDOM.to_owned()]].concat()
    }

    fn generate(&self, technique: &str, options: &Options) -> Result<Suite, Error> {
        let subject = &self.subject;
        let points = if technique == RANDOM {
            subject.random(options.count.unwrap_or(USUAL_RANDOM_COUNT), options.seed.unwrap_or(0))
        } else {
            let progress = |doing: &str, share| options.progress(doing, share);
            subject.generate(&[at_strength(technique, options)], &progress)
        };
        let points = points.map_err(|error| in_folder(error, &self.folder))?;
        let tests: Vec<_> = points.iter().map(|point| subject.test(point)).collect();
        let unchecked = "With no reference, each test expects what the program gives now.";
        Ok(Suite {
            header: shape(subject).header(),
            rows: tests.iter().map(engine::Test::row).collect(),
            json: json!({"tests": tests}),
            notes: subject.reference.is_none().then(|| unchecked.to_owned()).into_iter().collect(),
        })
    }

    fn score(&self, suite: &[u8], options: &Options) -> Result<Report, Error> {
        let reading = options.read_suite(suite, &shape(&self.subject))?;
        let names = techniques::names(&self.subject);
        let is_known = |name: &&String| techniques::find(name).is_some();
        if let Some(unknown) = options.criteria.iter().find(|name| !is_known(name)) {
            return Err(Error::unknown("criterion", unknown, &names));
        }
        let scored = self.scored(&reading.rows, &names, options);
        let (names, report) = scored.map_err(|error| in_folder(error, &self.folder))?;
        let criteria =
            names.into_iter().zip(&report.criteria).map(|(name, criterion)| CriterionScore {
                name,
                covered: criterion.covered,
                feasible: criterion.feasible,
                total: criterion.total,
                missed: criterion.missed.iter().map(|missed| missed.label.clone()).collect(),
            });
        let noted = |&test: &usize| (test, report.rows[test - 1].note.clone());
        let wrong = report.wrong.iter().map(noted).collect();
        let scores = Scores {
            tests: report.tests,
            wrong,
            criteria: criteria.collect(),
            notes: reading.notes,
        };
        let mut result = scores.report(options)?;
        result.json["failing"] = json!(report.failing);
        result.json["domain"] = json!(report.domain);
        result.text += &text::failures_and_domain(&report);
        Ok(result)
    }

    fn mutants(&self, options: &Options) -> Result<Report, Error> {
        let progress = |doing: &str, share| options.progress(doing, share);
        let mutants = self.subject.mutant_reports(techniques::MUTATION, &progress)?;
        let domain = &self.subject.domain().description;
        let json = json!({"mutants": mutants, "domain": domain});
        Ok(Report { json, text: text::mutants(&mutants, domain), notes: Vec::new() })
    }

    fn analyze(&self, options: &Options) -> Result<Report, Error> {
        let analysis = self.subject.analysis(&|doing, share| options.progress(doing, share));
        Ok(Report { json: json!(analysis), text: text::analysis(&analysis), notes: Vec::new() })
    }
}

impl Program {
    /// The report on the criteria that were asked for, or else on all that apply, with their names.
    fn scored(
        &self,
        rows: &[Vec<String>],
        all: &[String],
        options: &Options,
    ) -> Result<(Vec<String>, engine::Report), engine::Error> {
        let (mut names, mut criteria) = (Vec::new(), Vec::new());
        for name in if options.criteria.is_empty() { all } else { &options.criteria } {
            let criterion = self.subject.criterion(&at_strength(name, options))?;
            if criterion.refusal.is_none() || !options.criteria.is_empty() {
                criteria.push(self.subject.usable_criterion(&criterion.name)?);
                names.push(name.clone());
            }
        }
        let progress = |doing: &str, share| options.progress(doing, share);
        Ok((names, Scorer::with_criteria(self.subject.clone(), criteria, &progress).score(rows)?))
    }
}

/// The engine's name for a technique, which carries its strength.
fn at_strength(technique: &str, options: &Options) -> String {
    match options.strength.filter(|&strength| technique == "pairwise" && strength != USUAL_STRENGTH)
    {
        Some(strength) => format!("{technique}:{strength}"),
        None => technique.to_owned(),
    }
}

/// An error that names a problem's files where they really are.
fn in_folder(error: engine::Error, folder: &str) -> Error {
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

fn shape(subject: &engine::Subject) -> edgebook_tables::Shape {
    use edgebook_tables::{Input, InputKind, Shape};
    let (inputs, spec) = (subject.inputs(), &subject.problem.spec);
    let input = |input: &engine::Input| {
        let kind = match &input.values {
            _ if input.length.is_some() => InputKind::Text,
            engine::Values::Listed(values) => {
                InputKind::Choice(values.iter().map(|value| value.0.clone()).collect())
            }
            _ => InputKind::Number,
        };
        Input { name: input.name.clone(), spellings: input.spellings.clone(), kind }
    };
    let date = |[month, day, year]: &[String; 3]| {
        Some([inputs.find(month)?, inputs.find(day)?, inputs.find(year)?])
    };
    Shape {
        inputs: inputs.iter().map(input).collect(),
        date_inputs: spec.date.as_ref().and_then(date),
        outputs: Some(subject.outputs.reader.outputs().clone()),
        output_spellings: spec.output.spellings.clone(),
    }
}
