//! The faulty borders of a region, and the on and off points that expose them.

use super::{Linear, Region};
use edgebook_engine::Point;

/// Tilts, as the quarter of the border about which it turns and the steps that it moves over its
/// whole length. The first needs an on point near one end. The second needs an off point that is
/// at least a quarter of the way along.
const TILTS: [(i64, i64); 2] = [(1, 2), (0, 4)];

pub struct FaultyBorder {
    pub border: usize,
    pub label: String,
    pub form: Linear,
    /// How many inputs it puts on the wrong side of the region, and one of them.
    pub size: u64,
    pub witness: Option<Point>,
}

pub struct DomainPlan {
    pub region: Region,
    pub faults: Vec<FaultyBorder>,
    /// On points at the ends of each border and an off point near its middle, none to spare.
    pub tests: Vec<Point>,
}

impl DomainPlan {
    pub fn new(region: Region) -> Self {
        let mut plan = Self { region, faults: Vec::new(), tests: Vec::new() };
        for border in 0..plan.region.borders.len() {
            plan.add_border(border);
        }
        plan
    }

    /// Whether the faulty border gives this point the wrong answer.
    pub fn exposes(&self, fault: &FaultyBorder, point: &[i64]) -> bool {
        let mut borders = self.region.borders.iter().enumerate();
        let faulty = borders.all(|(index, border)| {
            border.admits(if index == fault.border { &fault.form } else { &border.form }, point)
        });
        faulty != self.region.contains(point)
    }

    fn add_border(&mut self, index: usize) {
        let (region, first) = (&self.region, self.faults.len());
        let (border, step) = (&region.borders[index], region.borders[index].step());
        let (on, off) = (self.near(index, 0), self.near(index, -step));
        let (grown, shrunk) =
            if border.closed { ("outwards", "inwards") } else { ("inwards", "outwards") };
        let mut forms = vec![
            (format!("shifted {shrunk}"), border.form.plus(-step)),
            (format!("shifted {grown}"), border.form.plus(step)),
        ];
        let mut candidates = Vec::new();
        // On a border of one or two inputs, the last one is fixed by the others.
        let involved = (0..region.names.len()).filter(|axis| border.form.factors[*axis] != 0);
        let solved = involved.clone().next_back().filter(|_| involved.count() <= 2);
        for axis in (0..region.names.len()).filter(|axis| Some(*axis) != solved) {
            let ends = on
                .iter()
                .min_by_key(|point| point[axis])
                .zip(on.iter().max_by_key(|point| point[axis]));
            let Some((low, high)) = ends.filter(|(low, high)| low[axis] < high[axis]) else {
                continue;
            };
            candidates.extend([low.clone(), high.clone()]);
            let length = high[axis] - low[axis];
            for ((quarter, steps), (start, way, end)) in TILTS
                .into_iter()
                .flat_map(|tilt| [(tilt, (low, 1, "low")), (tilt, (high, -1, "high"))])
            {
                let mut form = border
                    .form
                    .times(4 * length)
                    .plus(-step * steps * (4 * way * start[axis] + quarter * length));
                form.factors[axis] += 4 * way * step * steps;
                let name = &region.names[axis];
                let label = match quarter {
                    0 => format!("swung {grown} about the end where {name} is {end}"),
                    _ => format!("tilted {shrunk} where {name} is {end}"),
                };
                forms.push((label, form));
            }
        }
        let centre = |axis: usize| {
            off.iter().map(|point| point[axis]).sum::<i64>() / off.len().max(1) as i64
        };
        let centre: Point = (0..region.names.len()).map(centre).collect();
        let distance =
            |point: &&Point| point.iter().zip(&centre).map(|(a, b)| (a - b).pow(2)).sum::<i64>();
        candidates.extend(off.iter().min_by_key(distance).cloned());
        let faults: Vec<_> =
            forms.into_iter().map(|(label, form)| self.measure(index, &label, form)).collect();
        self.faults.extend(faults);
        let faults = &self.faults[first..];
        candidates.extend(faults.iter().filter_map(|fault| fault.witness.clone()));
        for place in (0..candidates.len()).rev() {
            let spare = candidates.remove(place);
            let exposed = |fault: &FaultyBorder| {
                candidates.iter().chain(&self.tests).any(|point| self.exposes(fault, point))
            };
            if !faults.iter().all(|fault| fault.witness.is_none() || exposed(fault)) {
                candidates.insert(place, spare);
            }
        }
        self.tests.extend(candidates);
    }

    /// Points that the other borders admit, where this one's form is from `least` to a step more.
    /// Of a run of such points, the ends and the middle.
    fn near(&self, index: usize, least: i64) -> Vec<Point> {
        let border = &self.region.borders[index];
        let (from, until) = (border.form.plus(-least), border.form.plus(-least - border.step()));
        let mut points = Vec::new();
        self.region.each_line(index, |line, open| {
            let (low, high) = line.side(&until, false, line.side(&from, true, open)).into_inner();
            let values = if low == high { &[low][..] } else { &[low, (low + high) / 2, high] };
            points.extend(values.iter().filter(|_| low <= high).map(|value| line.at(*value)));
        });
        points
    }

    fn measure(&self, index: usize, label: &str, form: Linear) -> FaultyBorder {
        let border = &self.region.borders[index];
        let (mut size, mut witness) = (0, None);
        self.region.each_line(index, |line, open| {
            for side in [true, false] {
                let (low, high) = line
                    .side(&form, !side, line.side(&border.form, side, open.clone()))
                    .into_inner();
                if low <= high {
                    size += (high - low + 1) as u64;
                    witness.get_or_insert_with(|| line.at(low));
                }
            }
        });
        FaultyBorder {
            border: index,
            label: format!("{}, {label}", border.text),
            form,
            size,
            witness,
        }
    }
}
