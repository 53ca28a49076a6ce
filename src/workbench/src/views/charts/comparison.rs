//! The suite beside every technique's own: how many tests each takes, and what it finds.

use super::percent;
use crate::views::Bench;
use crate::words::owned;
use edgebook_charts::{Axis, Dot, Scatter};
use edgebook_engine::techniques::{ALL, Basis, MUTATION, SEEDED_FAULTS};
use edgebook_engine::{Error, Point, Report};
use edgebook_panel::{Block, Table, TableRow};

const RANDOM_TESTS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Learner,
    /// Made without a look at the program.
    BlackBox,
    WhiteBox,
}

#[derive(Clone)]
struct Entrant {
    name: String,
    origin: Origin,
    tests: usize,
    /// The percentage that it finds of each kind of fault.
    found: Vec<f64>,
}

pub fn techniques(bench: &Bench) -> Result<Vec<Block>, Error> {
    let kinds = bench.cached.usable(&[SEEDED_FAULTS, MUTATION]);
    if kinds.is_empty() {
        return Err("There are no faults to find in this program.".into());
    }
    let mut all = vec![Entrant::new("Your suite", Origin::Learner, &bench.score(&kinds)?)];
    all.extend(Result::clone(&bench.cached.remember("entrants", || rivals(bench, &kinds)))?);
    let faults =
        owned(kinds.iter().map(|kind| if kind == MUTATION { "Mutants" } else { "Seeded faults" }));
    let (control, kind) = bench.choice("_faults", "Faults to chart", faults.clone(), 0);
    // One chart hasn't room for every name, so two share the same axes.
    let (x, y) = axes(&all, kind, &faults[kind]);
    let chart = |(origin, source)| {
        let title = format!("Effort against faults: from {source}");
        let dots = dots(&all, origin, kind);
        let scatter = Scatter { title, x: x.clone(), y: y.clone(), dots };
        vec![Block::Figure(scatter.figure())]
    };
    let halves = [(Origin::BlackBox, "the statement"), (Origin::WhiteBox, "the code")];
    let row = |entrant: &Entrant| {
        let found = entrant.found.iter().map(|share| format!("{share}%"));
        let cells = [entrant.name.clone(), entrant.tests.to_string()].into_iter().chain(found);
        TableRow { selected: entrant.origin == Origin::Learner, ..TableRow::plain(cells) }
    };
    let mut blocks: Vec<Block> = (kinds.len() > 1).then_some(control).into_iter().collect();
    blocks.push(Block::Columns(halves.map(chart).into()));
    blocks.push(Block::Table(Table::new(
        format!("Your suite beside {} others, which are ranked by what they find", all.len() - 1),
        owned(["Suite", "Tests"]).into_iter().chain(faults),
        all.iter().map(row),
    )));
    Ok(blocks)
}

/// The suite of each technique that asks something of the subject, and a random one; best first.
fn rivals(bench: &Bench, kinds: &[String]) -> Result<Vec<Entrant>, Error> {
    let (subject, progress) = (bench.subject, bench.context.progress);
    let entrant = |name: &str, origin, points: Vec<Point>| {
        let rows = points.iter().map(|point| subject.test(point).row()).collect();
        let report = bench.cached.score(kinds, &rows, None, progress)?;
        Ok::<_, Error>(Entrant::new(name, origin, &report))
    };
    let mut rivals = vec![entrant("Random", Origin::BlackBox, subject.random(RANDOM_TESTS, 1)?)?];
    for technique in ALL.iter().filter(|one| !bench.cached.usable(&[one.name]).is_empty()) {
        let origin = match technique.basis {
            Basis::Specification | Basis::Partition => Origin::BlackBox,
            Basis::Code | Basis::Faults => Origin::WhiteBox,
        };
        let name = if technique.name == SEEDED_FAULTS { "With hindsight" } else { technique.title };
        rivals.push(entrant(name, origin, subject.generate(&[technique.name], progress)?)?);
    }
    let total = |entrant: &Entrant| entrant.found.iter().sum::<f64>();
    rivals.sort_by(|one, other| {
        total(other).total_cmp(&total(one)).then(one.tests.cmp(&other.tests))
    });
    Ok(rivals)
}

fn axes(all: &[Entrant], kind: usize, faults: &str) -> (Axis, Axis) {
    let most = all.iter().map(|entrant| entrant.tests).fold(1, usize::max);
    let drawn = all.iter().filter(|entrant| entrant.tests > 0);
    let lowest = drawn.map(|entrant| entrant.found[kind]).fold(80.0, f64::min);
    (
        Axis::new("Tests").log().range(1.0, 10_usize.pow(most.ilog10() + 1) as f64),
        Axis::percent(format!("{faults} found")).range((lowest / 20.0).floor() * 20.0, 100.0),
    )
}

/// The learner's suite, and those of one origin. Techniques that fall on one spot share a dot.
fn dots(all: &[Entrant], origin: Origin, kind: usize) -> Vec<Dot> {
    let spot = |entrant: &Entrant| (entrant.tests as f64, entrant.found[kind], entrant.origin);
    let mut left: Vec<_> =
        all.iter().filter(|entrant| [Origin::Learner, origin].contains(&entrant.origin)).collect();
    let mut dots = Vec::new();
    while let Some(&first) = left.first() {
        let here = left.extract_if(.., |entrant| spot(entrant) == spot(first));
        let names: Vec<&str> = here.map(|entrant| entrant.name.as_str()).collect();
        let label = match names.len() - 1 {
            0 => first.name.clone(),
            others => format!("{} +{others}", first.name),
        };
        let (x, y, origin) = spot(first);
        dots.push(Dot {
            label,
            name: names.join(", "),
            x,
            y,
            highlight: origin == Origin::Learner,
        });
    }
    dots
}

impl Entrant {
    fn new(name: &str, origin: Origin, report: &Report) -> Self {
        let found = report.criteria.iter().map(percent).collect();
        Self { name: name.to_owned(), origin, tests: report.tests, found }
    }
}
