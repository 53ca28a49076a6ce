//! Hints in steps: where to look, what kind of input, and then the input itself.

use crate::views::{Bench, pick};
use crate::words::counted;
use edgebook_engine::{CriterionReport, Missed, Point, Values, techniques};
use edgebook_panel::Hint;

pub fn hint(bench: &Bench, criterion: &CriterionReport, missed: &Missed, steps: usize) -> Hint {
    let area = bench
        .subject
        .criterion(&criterion.name)
        .map(|own| own.obligations[missed.obligation].area.clone())
        .unwrap_or_default();
    let (action, selected) = pick(bench, &criterion.name, missed.obligation);
    Hint {
        label: missed.label.clone(),
        steps: hint_steps(bench, area, &missed.points, steps),
        selected,
        action: Some(action),
    }
}

pub fn hint_steps(bench: &Bench, area: String, points: &[Point], steps: usize) -> Vec<String> {
    let each = |describe: &dyn Fn(&Point) -> String| {
        points.iter().map(describe).collect::<Vec<_>>().join("; and then ")
    };
    let kind = || format!("One way is a test with {}.", each(&|point| kind_of_input(bench, point)));
    let witness = || format!("Try {}.", each(&|point| bench.subject.inputs().describe(point)));
    let later: [&dyn Fn() -> String; 2] = [&kind, &witness];
    [area]
        .into_iter()
        .chain(later.into_iter().take(steps - 1).filter(|_| !points.is_empty()).map(|step| step()))
        .collect()
}

/// The part of each range that an input lies in, which of its values are equal, and its classes in
/// the problem's first partition.
fn kind_of_input(bench: &Bench, point: &[i64]) -> String {
    let subject = bench.subject;
    let place = |input: &edgebook_engine::Input| {
        let value = input.coordinate(point);
        let (low, high, step) = match input.values {
            _ if input.length.is_some() => {
                return format!("{} in {}", counted(value as usize, "elements"), input.name);
            }
            Values::Whole(low, high) => (low as f64, high as f64, 1.0),
            Values::Real { low, high, step } => (low, high, step),
            Values::Listed(_) => return format!("{} = {}", input.name, input.show(point)),
        };
        let mut earlier = subject.inputs().iter().take_while(|other| other.name != input.name);
        if let Some(twin) = earlier.find(|other| {
            other.length.is_none()
                && other.values == input.values
                && other.coordinate(point) == value
        }) {
            return format!("{} equal to {}", input.name, twin.name);
        }
        let places = [
            (value < low, "below its range"),
            (value > high, "above its range"),
            (value == low, "at its minimum"),
            (value == high, "at its maximum"),
        ];
        if let Some((_, place)) = places.iter().find(|place| place.0) {
            return format!("{} {place}", input.name);
        }
        let (width, grain) = ((high - low) / 3.0, (1.0 / step).ceil());
        let start = low + ((value - low) / width).floor() * width;
        let [from, to] = [start, start + width].map(|end| (end * grain).round() / grain + 0.0);
        format!("{} somewhere from {from} to {to}", input.name)
    };
    let dimensions = bench
        .cached
        .remember("partition", || techniques::partition(subject, None).unwrap_or_default());
    let telling = dimensions.iter().filter(|dimension| dimension.valid > 1);
    let class = |dimension: &techniques::Dimension| {
        let place =
            subject.evaluate(std::slice::from_ref(&dimension.expression), point)[0] as usize;
        Some(dimension.classes[..dimension.valid].get(place.checked_sub(1)?)?.name.clone())
    };
    let places: Vec<_> = subject.inputs().iter().map(place).collect();
    let classes: Vec<_> = telling.filter_map(class).filter(|name| !places.contains(name)).collect();
    if classes.is_empty() {
        places.join(", ")
    } else {
        format!("{} ({})", places.join(", "), classes.join(", "))
    }
}
