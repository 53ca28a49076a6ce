//! Things that are wrong with a learner's model, each with an input to show it, and a map of the
//! inputs around that one.

use crate::Partition;
use edgebook_charts::{Axis, InputSpace, Regions};
use edgebook_engine::{Point, Subject, Values};
use edgebook_meaning::counted;
use edgebook_panel::*;

const SELECTED: &str = "_finding";
const MAX_LISTED: usize = 8;
/// The map shows single inputs, so that a class as thin as `a == b` is seen.
const WINDOW: i64 = 40;

pub struct Finding {
    pub label: String,
    /// Hints, of which the last gives the witness away.
    pub steps: Vec<String>,
    pub witness: Option<Point>,
}

/// The gaps, then the overlaps.
pub fn of_partition(subject: &Subject, partition: &Partition) -> Vec<Finding> {
    let finding = |label, evidence: crate::Evidence| Finding {
        label,
        steps: vec![
            format!("That is so for {}.", counted(evidence.count, "valid inputs")),
            format!("One is {}.", subject.inputs().describe(&evidence.witness)),
        ],
        witness: Some(evidence.witness),
    };
    let gaps = partition.gaps().into_iter().map(|(group, evidence)| {
        match partition.classes[partition.groups[group][0]].group.as_str() {
            "" => finding("Gap: some inputs are in no class".into(), evidence),
            name => finding(format!("Gap: some inputs are in no class of {name}"), evidence),
        }
    });
    let overlaps = partition.overlaps().into_iter().map(|(pair, evidence)| {
        let [first, second] = pair.map(|class| &partition.classes[class].name);
        finding(format!("Overlap: “{first}” and “{second}” share inputs"), evidence)
    });
    gaps.chain(overlaps).collect()
}

/// In graded work, only their labels.
pub fn blocks(context: &Context, findings: &[Finding]) -> Vec<Block> {
    let listed = findings.iter().take(MAX_LISTED);
    let hint = |finding: &Finding| Hint {
        label: finding.label.clone(),
        steps: finding.steps.clone(),
        selected: context.work().text(SELECTED) == Some(&finding.label),
        action: finding
            .witness
            .as_ref()
            .map(|_| Action::Set(Work::of(SELECTED, finding.label.clone()).with("_view", "Map"))),
    };
    let mut blocks = match context.mode {
        Mode::Practice if !findings.is_empty() => vec![Block::Hints(listed.map(hint).collect())],
        _ => listed.map(|finding| Block::Note(Tone::Warning, finding.label.clone())).collect(),
    };
    blocks.extend(
        (findings.len() > MAX_LISTED).then(|| {
            Block::Note(Tone::Muted, format!("And {} more.", findings.len() - MAX_LISTED))
        }),
    );
    blocks
}

/// A slice of the inputs through the selected or first finding's witness, or the nominal input.
/// `region` gives a place among `names`.
pub fn map(
    context: &Context,
    subject: &Subject,
    findings: &[Finding],
    names: Vec<String>,
    region: &dyn Fn(&[i64]) -> usize,
) -> Vec<Block> {
    let selected =
        findings.iter().find(|finding| context.work().text(SELECTED) == Some(&finding.label));
    let witness = selected.or(findings.first()).and_then(|finding| finding.witness.clone());
    let centre = witness.clone().unwrap_or_else(|| subject.inputs().nominal());
    let window = |input: &edgebook_engine::Input| match (&input.values, input.length) {
        (&Values::Whole(low, high), None) => {
            let start = (centre[input.column] - WINDOW / 2).min(high - WINDOW).max(low);
            Some((input.name.clone(), input.column, start..=high.min(start + WINDOW)))
        }
        _ => None,
    };
    let windows: Vec<_> = subject.inputs().iter().filter_map(window).collect();
    let pairs: Vec<_> =
        (0..windows.len()).flat_map(|x| (x + 1..windows.len()).map(move |y| [x, y])).collect();
    let options: Vec<String> =
        pairs.iter().map(|[x, y]| format!("{} and {}", windows[*x].0, windows[*y].0)).collect();
    let chosen =
        options.iter().position(|option| context.work().text("_axes") == Some(option)).unwrap_or(0);
    let Some([x, y]) = pairs.get(chosen).map(|pair| pair.map(|index| &windows[index])) else {
        return vec![Block::Note(
            Tone::Muted,
            "A map needs two inputs that are ranges of whole numbers.".into(),
        )];
    };
    let mut point = centre.clone();
    let mut place = |(across, up)| {
        (point[x.1], point[y.1]) = (across, up);
        region(&point)
    };
    let places: Vec<usize> =
        y.2.clone()
            .flat_map(|up| x.2.clone().map(move |across| (across, up)))
            .map(&mut place)
            .collect();
    let shown: Vec<usize> =
        (0..names.len()).filter(|name| places.contains(name)).take(usize::from(u8::MAX)).collect();
    let cells = places
        .iter()
        .map(|place| shown.binary_search(place).map_or(u8::MAX, |index| index as u8))
        .collect();
    let fixed = subject.inputs().iter().filter(|input| ![x.1, y.1].contains(&input.column));
    let fixed: Vec<String> =
        fixed.map(|input| format!("{} = {}", input.name, input.show(&centre))).collect();
    let [across, up] = [x, y].map(|(name, _, range)| {
        Axis::new(name).range(*range.start() as f64 - 0.5, *range.end() as f64 + 0.5)
    });
    let space = InputSpace {
        title: if fixed.is_empty() {
            "The inputs".into()
        } else {
            format!("Inputs with {}", fixed.join(", "))
        },
        x: across,
        y: up,
        regions: Regions {
            names: shown.iter().map(|name| names[*name].clone()).collect(),
            columns: x.2.clone().count(),
            cells,
        },
        highlight: witness
            .map(|point| (point[x.1] as f64, point[y.1] as f64, subject.inputs().describe(&point))),
        ..InputSpace::default()
    };
    let data = region_table(&space, [*x.2.start(), *y.2.start()]);
    let figure = Figure { data, ..space.figure() };
    vec![
        Block::control("_axes", "Axes", options[chosen].clone(), Input::Select(options)),
        Block::Figure(figure),
    ]
}

/// The map in words: how many inputs each region has, and how far it reaches. `corner` is the
/// input of the first cell.
fn region_table(space: &InputSpace, corner: [i64; 2]) -> Table {
    let Regions { names, columns, cells } = &space.regions;
    let row = |(region, name): (usize, &String)| {
        let own = || (0..cells.len()).filter(|&cell| usize::from(cells[cell]) == region);
        let reach = |start: i64, step: &dyn Fn(usize) -> usize| {
            let [low, high] = [own().map(step).min(), own().map(step).max()]
                .map(|steps| start + steps.unwrap_or(0) as i64);
            if low == high { low.to_string() } else { format!("{low} to {high}") }
        };
        TableRow::plain([
            name.clone(),
            own().count().to_string(),
            reach(corner[0], &|cell| cell % columns),
            reach(corner[1], &|cell| cell / columns),
        ])
    };
    let header = ["Region", "Inputs", &space.x.label, &space.y.label];
    Table::new(&space.title, header, names.iter().enumerate().map(row))
}
