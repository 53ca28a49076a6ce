//! The inputs that a survey runs: the valid ranges, a margin around each, and far probes.

use crate::{Input, Point, Subject, Values, sample};
use edgebook_lang::STEP_LIMIT;
use edgebook_lang::arithmetic::bits;
use edgebook_meaning::grouped;
use edgebook_sweep::{Axis, Graph, Interval, NodeId, Pieces, Region};

/// The most valid inputs that are all run, for a program that can be flattened.
const FLAT_LIMIT: u64 = 130_000_000;
/// For any other: the most inputs times the cost of a run, in loop turns and calls.
pub(crate) const STEPPED_LIMIT: u64 = 4_000_000;
/// What a run costs beside its loop turns and calls, in the same unit.
pub(crate) const RUN_COST: u64 = 4;
/// The most sequences that are listed for one input, and the most regions outside the valid one.
const SEQUENCE_LIMIT: u64 = 200_000;
const REGION_LIMIT: usize = 250;
/// How many inputs are kept of an outside region on which the program runs out of steps.
const THINNED_SIZE: u64 = 6;
const SAMPLE_SIZES: (u64, u64) = (300, 100_000);

pub struct Domain {
    /// Every valid input, or a sample of them.
    pub valid: Region,
    pub outside: Vec<Region>,
    /// Whether every valid input is run.
    pub exact: bool,
    /// What was run, in words.
    pub description: String,
    /// The average cost of a run, in loop turns and calls.
    pub cost: u64,
}

impl Domain {
    pub(crate) fn plan(subject: &Subject) -> Self {
        let inputs = subject.inputs();
        let (mut graph, columns) = subject.graph();
        let programs = [&subject.program, subject.standard()];
        let flat = programs.iter().all(|program| {
            program.flatten(&mut graph, &mut Pieces::default(), &columns, false).is_some()
        });
        let cost = match flat {
            true => RUN_COST,
            false => {
                let steps = |point: &Point| {
                    programs.map(|program| program.run(point, STEP_LIMIT, &mut ()).steps)
                };
                RUN_COST
                    + sample::uniform(inputs, 32, 0)
                        .iter()
                        .map(|point| u64::from(steps(point)[0].max(steps(point)[1])))
                        .sum::<u64>()
                        / 32
            }
        };
        let limit = if flat { FLAT_LIMIT } else { STEPPED_LIMIT / cost };
        let ranges = inputs
            .iter()
            .map(|input| format!("{} in {}", input.name, input.range()))
            .collect::<Vec<_>>()
            .join(", ");
        let axes: Option<Vec<Axis>> = inputs.iter().map(|input| valid_axis(input, limit)).collect();
        let Some(valid) = axes.map(|axes| Region { axes }).filter(|valid| valid.size() <= limit)
        else {
            let count = (limit / 4).clamp(SAMPLE_SIZES.0, SAMPLE_SIZES.1) as usize;
            let (inside, outside) = sample::favoured(subject, count)
                .into_iter()
                .partition::<Vec<_>, _>(|point| inputs.is_valid(point));
            let description = format!(
                "a sample of {} inputs in and around {ranges}, favouring boundaries and the program's constants",
                grouped((inside.len() + outside.len()) as u64)
            );
            let outside =
                if outside.is_empty() { Vec::new() } else { vec![Region::of_points(&outside)] };
            return Self {
                valid: Region::of_points(&inside),
                outside,
                exact: false,
                description,
                cost,
            };
        };
        let (mut outside, most) = outside_regions(subject, &valid, limit);
        let thinned = outside
            .iter_mut()
            .filter(|_| !flat)
            .map(|region| thin_if_endless(subject, region))
            .filter(|&thinned| thinned)
            .count();
        let mut around = match most {
            0 => String::new(),
            most if most >= inputs.iter().filter(|input| !probes(input)[0].is_empty()).count() => {
                ", and margins and far probes around those ranges".to_owned()
            }
            most => format!(", and margins and far probes on up to {most} of them at a time"),
        };
        if thinned > 0 {
            around += " (only a few of those where it doesn't end)";
        }
        Self {
            description: format!("all {} inputs with {ranges}{around}", grouped(valid.size())),
            valid,
            outside,
            exact: true,
            cost,
        }
    }

    /// Each region, and whether its inputs count towards sizes.
    pub(crate) fn regions(&self) -> impl Iterator<Item = (&Region, bool)> {
        [(&self.valid, true)].into_iter().chain(self.outside.iter().map(|region| (region, false)))
    }

    pub fn size(&self) -> u64 {
        self.regions().map(|(region, _)| region.size()).sum()
    }
}

impl Subject {
    /// An empty graph whose bounds hold the whole domain, and its columns' nodes.
    pub(crate) fn graph(&self) -> (Graph, Vec<NodeId>) {
        let bounds = |input: &Input| {
            let valid = match &input.values {
                &Values::Whole(low, high) => vec![low, high],
                // The bits of reals are ordered like them only within one sign.
                &Values::Real { low, high, .. } => {
                    vec![bits(low), bits(high), bits(0.0), bits(-0.0)]
                }
                Values::Listed(values) => values.iter().map(|value| value.1).collect(),
            };
            let values = valid.into_iter().chain(probes(input).concat());
            let hull = values
                .map(Interval::exactly)
                .reduce(Interval::hull)
                .unwrap_or(Interval::exactly(0));
            std::iter::repeat_n(hull, input.columns().len())
        };
        let mut graph = Graph::new(self.inputs().iter().flat_map(bounds));
        let columns = (0..self.inputs().width()).map(|column| graph.input(column)).collect();
        (graph, columns)
    }
}

/// The values below an input's range and those above it, nearest first.
pub(crate) fn probes(input: &Input) -> [Vec<i64>; 2] {
    match input.values {
        _ if input.length.is_some() => Default::default(),
        Values::Whole(low, high) => {
            let (least, most) = input.scalar.bounds();
            let far = 1000.max(low.abs()).max(high.abs());
            let outward = |candidates: [i64; 5], limit: i64, sign: i64| {
                let mut kept: Vec<i64> = candidates
                    .into_iter()
                    .filter(|&value| (value - limit) * sign > 0)
                    .map(|value| value.clamp(least, most))
                    .collect();
                kept.retain(|&value| value != limit);
                kept.sort_by_key(|&value| value * sign);
                kept.dedup();
                kept
            };
            [
                outward([low - 1, low - 2, 0, -1, low - far], low, -1),
                outward([high + 1, high + 2, 0, 1, high + far], high, 1),
            ]
        }
        Values::Real { low, high, step } => {
            let far = 1000_f64.max(low.abs()).max(high.abs());
            let outward = |limit: f64, sign: f64| {
                let candidates =
                    [limit + sign * step, limit + sign * 2.0 * step, 0.0, sign, limit + sign * far];
                candidates
                    .into_iter()
                    .filter(|value| (value - limit) * sign > 0.0)
                    .map(|value| bits(sample::tidy(value)))
                    .collect()
            };
            [outward(low, -1.0), outward(high, 1.0)]
        }
        Values::Listed(_) => Default::default(),
    }
}

/// Outside its ranges a program often never ends, and each such run takes the whole step budget.
fn thin_if_endless(subject: &Subject, region: &mut Region) -> bool {
    let spread: Vec<Point> = (0..THINNED_SIZE)
        .map(|index| region.point(index * (region.size() - 1) / (THINNED_SIZE - 1)))
        .collect();
    let is_endless = |point: &Point| {
        [&subject.program, subject.standard()]
            .iter()
            .any(|program| program.run(point, STEP_LIMIT, &mut ()).steps > STEP_LIMIT)
    };
    let thins = region.size() > THINNED_SIZE && spread.iter().any(is_endless);
    if thins {
        *region = Region::of_points(&spread);
    }
    thins
}

fn valid_axis(input: &Input, limit: u64) -> Option<Axis> {
    let axis = match &input.values {
        &Values::Whole(low, high) if ((high - low) as u64) < limit => Axis::Run(low..high + 1),
        Values::Listed(values) => Axis::of_values(values.iter().map(|value| value.1).collect()),
        _ => return None,
    };
    let Some((least, most)) = input.length else { return Some(axis) };
    let mut rows: Vec<Point> = Vec::new();
    for length in least..=most {
        let elements = Region { axes: vec![axis.clone(); length] };
        if length >= 32
            || elements.size().saturating_add(rows.len() as u64) > SEQUENCE_LIMIT.min(limit)
        {
            return None;
        }
        let row =
            |index| [vec![length as i64], elements.point(index), vec![0; most - length]].concat();
        rows.extend((0..elements.size()).map(row));
    }
    Some(Axis::of_rows(&rows))
}

/// The regions with one input outside its range, then two, and so on while they stay affordable;
/// and the most that are outside together.
fn outside_regions(subject: &Subject, valid: &Region, limit: u64) -> (Vec<Region>, usize) {
    let probes: Vec<_> = subject.inputs().iter().map(probes).collect();
    let (mut regions, mut most) = (Vec::<Region>::new(), 0);
    // Each region of the last round, and the first input that may still be moved outside.
    let mut round = vec![(valid.clone(), 0)];
    loop {
        let mut next = Vec::new();
        for (region, first) in &round {
            for (position, sides) in probes.iter().enumerate().skip(*first) {
                for side in sides.iter().filter(|side| !side.is_empty()) {
                    let mut region = region.clone();
                    region.axes[position] = Axis::of_values(side.clone());
                    next.push((region, position + 1));
                }
            }
        }
        let size: u64 =
            regions.iter().chain(next.iter().map(|(region, _)| region)).map(Region::size).sum();
        if next.is_empty()
            || most > 0 && (size > limit || regions.len() + next.len() > REGION_LIMIT)
        {
            return (regions, most);
        }
        regions.extend(next.iter().map(|(region, _)| region.clone()));
        (round, most) = (next, most + 1);
    }
}
