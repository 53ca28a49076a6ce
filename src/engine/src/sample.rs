//! Seeded samples of a domain.

use crate::domain::probes;
use crate::{Input, Inputs, Point, Subject, Values};
use edgebook_lang::SiteKind;
use edgebook_lang::arithmetic::{bits, real};
use fastrand::Rng;
use std::collections::BTreeSet;

/// Valid inputs, each as likely as any other; a sequence's length is drawn first.
pub fn uniform(inputs: &Inputs, count: usize, seed: u64) -> Vec<Point> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(|_| draw(inputs, &mut random, |input, _, random| any(input, random))).collect()
}

/// Distinct inputs that favour boundaries, the program's constants and equal values.
pub fn favoured(subject: &Subject, count: usize) -> Vec<Point> {
    edgebook_on_demand::on_demand();
    let sites = [&subject.program, subject.standard()]
        .into_iter()
        .flat_map(|program| &program.program.sites);
    let constant = |site: &edgebook_lang::Site| match site.kind {
        SiteKind::Constant { scalar, value } => {
            Some(if scalar.is_real() { real(value) } else { value as f64 })
        }
        _ => None,
    };
    let constants: Vec<f64> =
        sites.filter_map(constant).flat_map(|value| [value, -value]).chain([0.0]).collect();
    let inputs = subject.inputs();
    let pools: Vec<(Vec<f64>, Vec<i64>)> = inputs
        .iter()
        .map(|input| {
            let (low, high, step) = limits(input);
            let near = constants
                .iter()
                .copied()
                .filter(|&value| value >= low - step && value <= high + step);
            (near.chain([low, high, low, high]).collect(), probes(input).concat())
        })
        .collect();
    let mut random = Rng::with_seed(0);
    let mut choose = |input: &Input, earlier: &[f64], random: &mut Rng| {
        let (marks, outside) = &pools[inputs.find(&input.name).unwrap_or(0)];
        let (low, high, step) = limits(input);
        let centre = match (random.u8(..40), pick(earlier, random), pick(earlier, random)) {
            (0, ..) if let Some(probe) = pick(outside, random) => return probe,
            (1..14, ..) => pick(marks, random).unwrap_or(low),
            (14..20, Some(one), _) => one,
            (20..23, Some(one), Some(other)) => one + other,
            (23..25, Some(one), Some(other)) => (one - other).abs(),
            (25..30, ..) => {
                (low.max(0.0).min(high) + libm::pow((high - low).max(1.0), random.f64())).floor()
            }
            _ => return any(input, random),
        };
        let value = centre + step * f64::from([0, 0, -1, 1][usize::from(random.u8(..4))]);
        let value = if input.scalar.is_real() { bits(tidy(value)) } else { value as i64 };
        if input.values.holds(value) { value } else { any(input, random) }
    };
    let mut seen = BTreeSet::new();
    let drawn = (0..count).map(|_| draw(inputs, &mut random, &mut choose));
    [inputs.nominal()].into_iter().chain(drawn).filter(|point| seen.insert(point.clone())).collect()
}

/// Drops the noise that arithmetic leaves in a real's last digits, so that it reads well.
pub fn tidy(value: f64) -> f64 {
    format!("{value:.11e}").parse::<f64>().unwrap_or(value) + 0.0
}

/// `choose` is given the values drawn so far.
fn draw(
    inputs: &Inputs,
    random: &mut Rng,
    mut choose: impl FnMut(&Input, &[f64], &mut Rng) -> i64,
) -> Point {
    let (mut point, mut earlier) = (Vec::new(), Vec::new());
    for input in inputs.iter() {
        let length = input.length.map(|(least, most)| random.i64(least as i64..=most as i64));
        point.extend(length);
        for _ in 0..length.unwrap_or(1) {
            let value = choose(input, &earlier, random);
            earlier.push(if input.scalar.is_real() { real(value) } else { value as f64 });
            point.push(value);
        }
        point.resize(input.columns().end, 0);
    }
    point
}

fn any(input: &Input, random: &mut Rng) -> i64 {
    match &input.values {
        &Values::Whole(low, high) => random.i64(low..=high),
        &Values::Real { low, high, step } => {
            bits(tidy((low + random.f64() * (high - low)).div_euclid(step) * step).clamp(low, high))
        }
        Values::Listed(values) => values[random.u32(..values.len() as u32) as usize].1,
    }
}

fn limits(input: &Input) -> (f64, f64, f64) {
    match input.values {
        Values::Whole(low, high) => (low as f64, high as f64, 1.0),
        Values::Real { low, high, step } => (low, high, step),
        Values::Listed(_) => (f64::MAX, f64::MAX, 0.0),
    }
}

fn pick<T: Copy>(items: &[T], random: &mut Rng) -> Option<T> {
    items.get(random.u32(..items.len().max(1) as u32) as usize).copied()
}
