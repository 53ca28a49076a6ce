//! Problems and C programs.

mod open;
mod text;

pub use open::{open_file, open_problem};

use crate::{CriterionScore, Error, Export, Options, Report, Scores, Subject, Suite};
use edgebook_engine::techniques::{self, Basis, MUTATION, WEAK_MUTATION};
use edgebook_engine::{self as engine, Scorer, Verdict};
use edgebook_export::Language;
use edgebook_tables::Reading;
use edgebook_workbench::shape;
use serde_json::json;
use std::rc::Rc;

const RANDOM: &str = "random";
const STRYKER: &str = "stryker";
const USUAL_RANDOM_COUNT: usize = 100;

#[derive(Clone)]
struct Program {
    subject: Rc<engine::Subject>,
    /// The folder that the problem's files are really in.
    folder: String,
}

/// A suite that has been read and scored.
struct Scored {
    reading: Reading,
    /// The criteria as they were asked for.
    names: Vec<String>,
    scorer: Scorer,
    report: engine::Report,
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
            let name = detailed(technique, options);
            match techniques::find(&name).is_some_and(|found| found.name == "pairwise") {
                true => edgebook_specification::covering_suite(subject, &name, &progress),
                false => subject.generate(&[name], &progress),
            }
        };
        let tests = self.placed(points)?.iter().map(|point| subject.test(point)).collect();
        let unchecked = "With no reference, each test expects what the program gives now.";
        Ok(self.suite(
            tests,
            subject.reference.is_none().then(|| unchecked.to_owned()).into_iter().collect(),
        ))
    }

    fn score(&self, suite: &[u8], options: &Options) -> Result<Report, Error> {
        let Scored { reading, names, report, .. } =
            self.scored(suite, self.wanted(options), options)?;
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
        let (name, domain) = (detailed(MUTATION, options), &self.subject.domain().description);
        self.subject.usable_criterion(&name)?;
        let mutants =
            self.subject.mutant_reports(&name, &|doing, share| options.progress(doing, share))?;
        let json = json!({"mutants": mutants, "domain": domain});
        Ok(Report { json, text: text::mutants(&mutants, domain), notes: Vec::new() })
    }

    fn analyze(&self, options: &Options) -> Result<Report, Error> {
        let (subject, progress) =
            (&self.subject, |doing: &str, share| options.progress(doing, share));
        let analysis = subject.analysis(&progress);
        let mut report =
            Report { json: json!(analysis), text: text::analysis(&analysis), notes: Vec::new() };
        if subject.reference.is_some() && !subject.tests_reference() {
            let finding = subject.compare(&subject.program, &progress);
            let verdict = match finding.verdict() {
                Verdict::Feasible => "differs",
                Verdict::Infeasible => "agrees",
                Verdict::Undecided => "undecided",
            };
            let witness = finding.witnesses.first().map(|point| subject.inputs().json(point));
            let at_least = finding.partial && finding.size.is_some();
            report.json["comparison"] = json!({"verdict": verdict, "witness": witness, "size": finding.size, "at_least": at_least});
            report.text = text::comparison(subject, &finding) + &report.text;
        }
        Ok(report)
    }

    fn minimise(&self, suite: &[u8], options: &Options) -> Result<Suite, Error> {
        let Scored { mut reading, scorer, report, .. } =
            self.scored(suite, self.wanted(options), options)?;
        let test = |row: usize| {
            let (point, expected) =
                (report.rows[row].point.as_ref()?, report.rows[row].expected.as_ref()?);
            Some(engine::Test {
                expected: self.subject.outputs.written(expected),
                ..self.subject.test(point)
            })
        };
        let tests: Vec<_> = scorer.minimise(&report).into_iter().filter_map(test).collect();
        reading.notes.push(format!("Kept {} of {} tests.", tests.len(), report.tests));
        Ok(self.suite(tests, reading.notes))
    }

    fn export(&self, suite: &[u8], format: &str, options: &Options) -> Result<Export, Error> {
        let (name, text) = if let Some(language) = Language::from_name(format) {
            let report = self.scored(suite, Vec::new(), options)?.report;
            edgebook_export::tests(&self.subject, &report, language)?
        } else if format == STRYKER {
            let report = self.scored(suite, vec![MUTATION.to_owned()], options)?.report;
            ("mutation.json".to_owned(), edgebook_export::stryker(&self.subject, &report)?)
        } else {
            let known = [&Language::ALL.map(Language::name)[..], &[STRYKER]].concat();
            return Err(Error::unknown("format", format, &known));
        };
        Ok(Export { name, text })
    }
}

impl Program {
    /// The criteria that were asked for, or else all that apply.
    fn wanted(&self, options: &Options) -> Vec<String> {
        if !options.criteria.is_empty() {
            return options.criteria.clone();
        }
        let is_refused = |name: &String| {
            self.subject
                .criterion(&detailed(name, options))
                .is_ok_and(|found| found.refusal.is_some())
        };
        techniques::names(&self.subject).into_iter().filter(|name| !is_refused(name)).collect()
    }

    fn scored(&self, suite: &[u8], names: Vec<String>, options: &Options) -> Result<Scored, Error> {
        if let Some(unknown) = names.iter().find(|name| techniques::find(name).is_none()) {
            return Err(Error::unknown("criterion", unknown, &techniques::names(&self.subject)));
        }
        let reading = options.read_suite(suite, &shape(&self.subject))?;
        let in_full: Vec<String> = names.iter().map(|name| detailed(name, options)).collect();
        let progress = |doing: &str, share| options.progress(doing, share);
        let mut scorer = self.placed(Scorer::new(self.subject.clone(), &in_full, &progress))?;
        let report = scorer.score(&reading.rows)?;
        Ok(Scored { reading, names, scorer, report })
    }

    fn suite(&self, tests: Vec<engine::Test>, notes: Vec<String>) -> Suite {
        let rows = tests.iter().map(engine::Test::row).collect();
        Suite { header: shape(&self.subject).header(), rows, json: json!({"tests": tests}), notes }
    }

    fn placed<T>(&self, result: Result<T, engine::Error>) -> Result<T, Error> {
        result.map_err(|error| open::in_folder(error, &self.folder))
    }
}

/// The engine's name for a technique, which carries its settings after a colon.
fn detailed(name: &str, options: &Options) -> String {
    let choice = &options.mutation;
    let name = if name == MUTATION && choice.weak { WEAK_MUTATION } else { name };
    let details: Vec<String> = match (name, techniques::find(name)) {
        _ if name.contains(':') => Vec::new(),
        (MUTATION | WEAK_MUTATION, _) => choice
            .operators
            .iter()
            .cloned()
            .chain(choice.sample.map(|share| format!("{share}%")))
            .collect(),
        (_, Some(found)) if found.basis == Basis::Partition => {
            let strength = options.strength.filter(|_| name == "pairwise").map(|n| n.to_string());
            options.partition.iter().cloned().chain(strength).collect()
        }
        _ => Vec::new(),
    };
    if details.is_empty() { name.to_owned() } else { format!("{name}:{}", details.join(",")) }
}
