//! The `property` cell: write an oracle that accepts the right program and catches faulty ones.

use crate::{Property, SequenceSubject};
use edgebook_charts::{Axis, BarSeries, Bars};
use edgebook_lang::{Ending, Machine};
use edgebook_panel::*;
use serde::Deserialize;
use std::rc::Rc;

pub const KIND: CellKind = CellKind {
    name: "property",
    summary: "An oracle written as a property, tried on every short sequence",
    template: r#"entry = "first"
program = "int first(int a[], int n) { return a[0]; }"
faults = [{ name = "Takes the last", find = "a[0]", replace = "a[n - 1]" }]
solution = "int holds(int a[], int n, int result) { return result == a[0]; }""#,
    run,
    command: None,
    solve: Some(|context| {
        let solution = context.settings::<Settings>()?.solution;
        Ok(Work::of(FIELD, solution.ok_or(CellError("give a `solution`".into()))?))
    }),
    secrets: &["solution"],
};

const FIELD: &str = "property";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    program: String,
    entry: String,
    /// An exam holds them back.
    #[serde(default)]
    faults: Vec<Change>,
    /// Other programs that are just as right, which the property must accept too.
    #[serde(default)]
    also_right: Vec<Change>,
    values: Option<[i32; 2]>,
    lengths: Option<[usize; 2]>,
    starter: Option<String>,
    solution: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    name: String,
    find: String,
    replace: String,
}

/// A program's name, and the results worth checking, each with its sequence's index.
type Version = (String, Vec<(usize, Vec<i64>)>);

struct Exercise {
    subject: SequenceSubject,
    right: Vec<Version>,
    /// Each with only its wrong results.
    faulty: Vec<Version>,
}

impl Exercise {
    fn new(settings: &Settings) -> Result<Self, String> {
        let (values, lengths) =
            (settings.values.unwrap_or([-2, 2]), settings.lengths.unwrap_or([1, 4]));
        let subject = SequenceSubject::new(&settings.program, &settings.entry, values, lengths)?;
        let version = |name: &str, source: &str| {
            let results = subject.results(source)?.into_iter().enumerate();
            Ok::<Version, String>((
                name.to_owned(),
                results.filter_map(|(index, result)| Some((index, result?))).collect(),
            ))
        };
        let changed = |change: &Change| match settings.program.matches(&change.find).count() {
            1 => {
                version(&change.name, &settings.program.replacen(&change.find, &change.replace, 1))
            }
            count => Err(format!(
                "`find` of \"{}\" occurs {count} times in the program, not once",
                change.name
            )),
        };
        let right = [version("The program", &settings.program)]
            .into_iter()
            .chain(settings.also_right.iter().map(changed));
        let right: Vec<Version> = right.collect::<Result<_, _>>()?;
        let mut faulty: Vec<Version> =
            settings.faults.iter().map(changed).collect::<Result<_, _>>()?;
        for (name, results) in &mut faulty {
            results.retain(|result| {
                right.iter().all(|version| version.1.binary_search(result).is_err())
            });
            if results.is_empty() {
                return Err(format!("the fault \"{name}\" never returns a wrong result"));
            }
        }
        Ok(Self { subject, right, faulty })
    }

    fn describe(&self, (sequence, result): &(usize, Vec<i64>)) -> String {
        let sequence = &self.subject.sequences[*sequence];
        if self.subject.in_place {
            format!("{sequence:?} becomes {result:?}")
        } else {
            format!("{sequence:?} gives {}", result[0])
        }
    }

    /// The first right result that the property doesn't accept, and why.
    fn false_alarm(&self, property: &Property, machine: &mut Machine) -> Option<(String, String)> {
        let mut results = self
            .right
            .iter()
            .flat_map(|(name, results)| results.iter().map(move |result| (name, result)));
        results.find_map(|(name, result)| {
            let what = match property.holds(machine, &self.subject.sequences[result.0], &result.1) {
                Ok(true) => return None,
                Err(Ending::Fault(fault)) => format!("The property itself fails: {fault}"),
                _ => "The property rejects a right result".to_owned(),
            };
            Some((what, format!("{name}: {}", self.describe(result))))
        })
    }
}

fn run(context: &Context) -> Result<Panel, CellError> {
    thread_local!(static CACHE: Cache<Exercise> = Cache::default());
    let settings: Settings = context.settings()?;
    let exercise: Rc<Exercise> = CACHE
        .with(|cache| cache.get(&context.cell.settings, || Exercise::new(&settings)))
        .map_err(CellError)?;
    if exercise.faulty.is_empty() && context.mode != Mode::Exam {
        return Err(CellError("give at least one of `faults`".into()));
    }
    let blank = format!("{} {{\n    return 1;\n}}\n", exercise.subject.signature());
    let source = context.work().text(FIELD).or(settings.starter.as_deref()).unwrap_or(&blank);
    let property = exercise.subject.property(source);
    let mark = |error: &edgebook_lang::Diagnostic| {
        let (start, end) = (error.span.start, error.span.end);
        SpanMark { start, end, tone: Tone::Bad, tip: error.to_string(), action: None }
    };
    let marks = property.as_ref().err().into_iter().flatten().map(mark).collect();
    let editor = Editor {
        field: FIELD.into(),
        label: "Property".into(),
        language: "c".into(),
        text: source.into(),
        marks,
    };
    let mut panel = Panel::new(vec![Block::Editor(editor)]);
    if context.mode != Mode::Exam {
        panel.score = Some(match property {
            Ok(property) => judge(&exercise, &property, context.mode, &mut panel.blocks),
            Err(_) => Score::new(0.0, "The property doesn't compile"),
        });
    }
    Ok(panel)
}

fn judge(exercise: &Exercise, property: &Property, mode: Mode, blocks: &mut Vec<Block>) -> Score {
    let (mut machine, sequences) = (Machine::default(), &exercise.subject.sequences);
    if let Some((what, example)) = exercise.false_alarm(property, &mut machine) {
        let shown =
            if mode == Mode::Practice { format!("{what}. {example}.") } else { format!("{what}.") };
        blocks.push(Block::Note(Tone::Bad, shown));
        return Score { missed: vec![what.clone()], ..Score::new(0.0, what) };
    }
    blocks.push(Block::Note(
        Tone::Good,
        format!("It accepts the right results for all {} sequences.", sequences.len()),
    ));
    let mut caught = |(_, wrong): &Version| {
        wrong
            .iter()
            .filter(|(index, result)| {
                property.holds(&mut machine, &sequences[*index], result) != Ok(true)
            })
            .count()
    };
    let counts: Vec<(&Version, usize)> =
        exercise.faulty.iter().map(|version| (version, caught(version))).collect();
    let missed: Vec<&Version> =
        counts.iter().filter(|(_, caught)| *caught == 0).map(|(version, _)| *version).collect();
    let (covered, feasible) = (counts.len() - missed.len(), counts.len());
    blocks.push(Block::Meters(vec![Meter {
        label: "Faulty programs caught".into(),
        covered,
        feasible,
        note: String::new(),
    }]));
    if mode == Mode::Practice {
        let hint = |(name, wrong): &&Version| Hint {
            label: name.clone(),
            steps: vec![format!(
                "Here {}. That is wrong, but the property accepts it.",
                exercise.describe(&wrong[0])
            )],
            ..Hint::default()
        };
        blocks
            .extend((!missed.is_empty()).then(|| Block::Hints(missed.iter().map(hint).collect())));
        let shares =
            counts.iter().map(|(version, caught)| 100.0 * *caught as f64 / version.1.len() as f64);
        let chart = Bars {
            title: "How many of each program's wrong results the property rejects".into(),
            category_label: "Faulty program".into(),
            categories: counts.iter().map(|(version, _)| version.0.clone()).collect(),
            axis: Axis::percent("Wrong results rejected"),
            series: vec![BarSeries::new("Rejected", shares)],
            ..Bars::default()
        };
        blocks.push(Block::Figure(chart.figure()));
    }
    let score = Score::new(
        covered as f64 / feasible as f64,
        format!("{covered} of {feasible} faulty programs caught"),
    );
    Score { missed: missed.iter().map(|version| version.0.clone()).collect(), ..score }
}
