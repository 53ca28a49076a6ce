//! Times the survey against gcc -O2 builds of the same mutants, and the scoring of suites.
//! Every size is also compared with gcc's count. `--alone` leaves gcc out, and names pick rows.

#[path = "../tests/engine/support/gcc.rs"]
mod gcc;
#[path = "../tests/engine/support/subjects.rs"]
mod subjects;

use edgebook_engine::{Scorer, Subject};
use edgebook_lang::Op;
use std::rc::Rc;
use std::time::Instant;
use subjects::{bare, problem};

/// A file in `examples/programs`, its kind and its inputs.
macro_rules! program {
    ($name:literal, $kind:literal, $inputs:literal) => {
        ($name, $kind, &|| bare(include_str!(concat!("programs/", $name, ".c")), $inputs))
    };
}

type Maker<'a> = &'a dyn Fn() -> Rc<Subject>;

fn main() {
    let with_gcc = !std::env::args().any(|argument| argument == "--alone");
    let programs: &[(&str, &str, Maker)] = &[
        ("triangle", "integers", &|| problem("triangle")),
        ("nextdate", "integers", &|| problem("nextdate")),
        program!("median", "integers", "a=1..150 b=1..150 c=1..150"),
        program!("tax", "integers", "income=0..200000 children=0..9"),
        program!("weekday", "integers", "day=1..31 month=1..12 year=1600..3999"),
        program!("roots", "integers", "a=-60..60 b=-60..60 c=-60..60"),
        program!("overlap", "integers", "a=0..39 b=0..39 c=0..39 d=0..39"),
        ("commission", "reals", &|| problem("commission")),
        program!("digits", "a loop", "n=0..300000"),
        program!("gcd", "a loop", "a=1..500 b=1..500"),
        program!("root", "a loop", "n=0..250000"),
    ];
    println!(
        "| Survey | Kind | Valid inputs | Mutants | Compiling them | Survey | gcc -O2 runs | Times faster |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    let only: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| only.is_empty() || only.iter().any(|word| word == name);
    for (name, kind, make) in programs.iter().filter(|program| is_wanted(program.0)) {
        survey(name, kind, make, with_gcc);
    }
    println!(
        "\n| Scoring on every criterion | Tests | Mutants | New suite | After one edit |\n|---|--:|--:|--:|--:|"
    );
    for tests in [343, 3_430, 10_000].into_iter().filter(|_| is_wanted("scoring")) {
        scoring(tests);
    }
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1000.0)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn survey(name: &str, kind: &str, make: Maker, with_gcc: bool) {
    let (mut compiling, mut surveying) = (Vec::new(), Vec::new());
    let mut run = || {
        let subject = make();
        let (criterion, time) = milliseconds(|| subject.criterion("mutation").unwrap());
        compiling.push(time);
        surveying.push(milliseconds(|| subject.findings(&criterion).len()).1);
        subject
    };
    let [.., subject] = [run(), run(), run()];
    let mutants = subject.mutant_reports("mutation", &|_, _| {}).unwrap();
    let mut theirs = f64::NAN;
    if with_gcc {
        // A loop that never ends, or ends in an overflow, can't be run to the end by gcc.
        let ending: Vec<_> = mutants
            .iter()
            .filter(|mutant| !mutant.at_least && always_ends(&subject, &mutant.source))
            .collect();
        let sources: Vec<String> = ending.iter().map(|mutant| mutant.source.clone()).collect();
        let runs = gcc::run_with_gcc(name, &subject, &sources, &["-O2"]);
        let agreeing = ending
            .iter()
            .zip(&runs[1..])
            .filter(|(mutant, run)| mutant.size == Some(run.differences))
            .count();
        eprintln!(
            "{name}: {agreeing} of {} sizes equal gcc's, which doesn't notice overflows (checksum {})",
            ending.len(),
            runs[0].checksum
        );
        // A mutant that traps is charged the others' average, and not the cost of its signals.
        let clean: Vec<f64> =
            runs[1..].iter().filter(|run| run.traps == 0).map(|run| run.seconds * 1000.0).collect();
        theirs = clean.iter().sum::<f64>() / clean.len() as f64 * mutants.len() as f64;
    }
    let (size, compiling, ours) =
        (subject.domain().valid.size(), median(compiling), median(surveying));
    println!(
        "| {name} | {kind} | {size} | {} | {compiling:.1} ms | {ours:.1} ms | {theirs:.0} ms | {:.1} |",
        mutants.len(),
        theirs / ours
    );
}

fn always_ends(subject: &Subject, source: &str) -> bool {
    let (mutant, valid) = (subject.program.variant("", source).unwrap(), &subject.domain().valid);
    let has_loop = mutant
        .program
        .code
        .iter()
        .enumerate()
        .any(|(place, op)| matches!(op, Op::Jump { target } if *target as usize <= place));
    !has_loop || (0..valid.size()).all(|index| mutant.outcome(&valid.point(index)).is_ok())
}

fn scoring(tests: usize) {
    let subject = problem("triangle");
    let mut points = subject.generate(&["robust-worst-case"], &|_, _| {}).unwrap();
    points.extend(subject.random(tests - points.len(), 1).unwrap());
    let mut rows: Vec<Vec<String>> = points.iter().map(|point| subject.test(point).row()).collect();
    let (mut new, mut edited) = (Vec::new(), Vec::new());
    for side in 3..14 {
        let mut scorer =
            Scorer::with_criteria(subject.clone(), subject.all_criteria().unwrap(), &|_, _| {});
        new.push(milliseconds(|| scorer.score(&rows).unwrap()).1);
        rows[0] = subject.test(&[side, 4, 5]).row();
        edited.push(milliseconds(|| scorer.score(&rows).unwrap()).1);
    }
    println!(
        "| triangle | {tests} | {} | {:.2} ms | {:.2} ms |",
        subject.mutants().len(),
        median(new),
        median(edited)
    );
}
