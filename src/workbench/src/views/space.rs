//! A slice of the input space: regions of the output, or of a failure, with the tests on top.

use super::Bench;
use crate::words::owned;
use edgebook_charts::{Axis, InputSpace, Regions, TestPoint};
use edgebook_engine::{Error, Executable, OutputKind, Point, Status, Subject, Values};
use edgebook_lang::arithmetic::bits;
use edgebook_panel::*;

/// The most cells along an axis, and the most regions that are told apart.
const CELLS: usize = 205;
const REGIONS: usize = 7;
const MARGIN: f64 = 2.0;

/// Two inputs that vary, and a point that fixes the others.
struct Slice {
    axes: [Option<usize>; 2],
    through: Point,
}

pub fn view(bench: &Bench) -> Result<Vec<Block>, Error> {
    let picked = bench.picked().filter(|_| bench.reveals);
    let witness = picked
        .as_ref()
        .and_then(|(criterion, index)| bench.subject.findings(criterion)[*index].witnesses.last());
    let (controls, slice) = Slice::chosen(bench, witness)?;
    let regions =
        bench.cached.remember(format!("regions {:?} {:?}", slice.axes, slice.through), || {
            slice.output_regions(bench.subject)
        });
    let mut chart = slice.chart(
        bench,
        "Your tests over the outputs",
        if bench.context.mode == Mode::Practice {
            Regions::clone(&regions)
        } else {
            Regions::default()
        },
    );
    if let Some(((criterion, index), point)) = picked.as_ref().zip(witness) {
        let (x, y) = slice.place(bench.subject, point);
        chart.highlight = Some((x, y, criterion.obligations[*index].label.clone()));
    }
    let inputs = bench.subject.inputs().iter().enumerate();
    let fixed = inputs.filter(|(index, _)| !slice.axes.contains(&Some(*index)));
    let fixed = owned(fixed.map(|(_, input)| &input.name)).join(" and ");
    let caveat = (!fixed.is_empty() && !chart.regions.names.is_empty()).then(|| {
        Block::Text(format!(
            "The colours are the answers in this one slice. Every test is drawn, whatever its {fixed}, so a dot may lie on another answer's colour."
        ))
    });
    Ok([controls, Block::Figure(chart.figure())].into_iter().chain(caveat).collect())
}

/// Where a faulty program differs from `original`, in a slice through a witness.
pub fn failure_region(
    bench: &Bench,
    name: &str,
    original: &Executable,
    faulty: &Executable,
    witness: &Point,
) -> Result<Vec<Block>, Error> {
    let (controls, slice) = Slice::chosen(bench, Some(witness))?;
    let differs = |point: &Point| faulty.differs_from(original, point);
    let regions = bench.cached.remember(
        format!("failures {name} {:?} {:?}", slice.axes, slice.through),
        || {
            let (columns, points) = slice.grid(bench.subject);
            Regions {
                names: owned(["exposes it"]),
                columns,
                cells: points.map(|point| if differs(&point) { 0 } else { u8::MAX }).collect(),
            }
        },
    );
    let mut chart = slice.chart(bench, "Its failure region", Regions::clone(&regions));
    let (x, y) = slice.place(bench.subject, witness);
    chart.highlight = Some((x, y, bench.subject.inputs().describe(witness)));
    Ok(vec![controls, Block::Figure(chart.figure())])
}

impl Slice {
    fn chosen(bench: &Bench, witness: Option<&Point>) -> Result<(Block, Self), Error> {
        let inputs = bench.subject.inputs();
        let plain: Vec<usize> =
            (0..inputs.0.len()).filter(|&index| inputs.0[index].length.is_none()).collect();
        let names = |indices: &[usize]| owned(indices.iter().map(|&index| &inputs.0[index].name));
        let (across, x) = bench.choice("_across", "Across", names(&plain), 0);
        let x = *plain.get(x).ok_or("Only inputs that are single values can be drawn.")?;
        let others: Vec<usize> = plain.iter().copied().filter(|&index| index != x).collect();
        let (up, y) = bench.choice("_up", "Up", names(&others), 0);
        let axes = [Some(x), others.get(y).copied()];
        let mut controls = if others.is_empty() { Vec::new() } else { vec![across, up] };
        let mut cells = inputs.cells(witness.unwrap_or(&inputs.nominal()));
        let mut to_test = Work::default();
        for (index, input) in inputs
            .iter()
            .enumerate()
            .filter(|(index, _)| witness.is_none() && !axes.contains(&Some(*index)))
        {
            let field = format!("_at-{}", input.name);
            let mut typed = cells.clone();
            typed[index] = bench.work().text(&field).unwrap_or(&cells[index]).to_owned();
            let error = inputs.parse(&typed).err().map(|(_, message)| message);
            cells = if error.is_none() { typed } else { cells };
            to_test = bench
                .selected_test()
                .map_or(to_test.clone(), |(_, point)| to_test.with(&field, input.show(point)));
            controls.push(Block::Control(Control {
                field,
                label: format!("At {} =", input.name),
                value: cells[index].clone(),
                input: Input::Line,
                error,
            }));
        }
        controls.extend(
            (!to_test.0.is_empty())
                .then(|| Block::Button(Button::set("Slice through the selected test", to_test))),
        );
        let mut through = inputs.parse(&cells).unwrap_or_else(|_| inputs.nominal());
        axes.iter().flatten().for_each(|&index| through[inputs.0[index].column] = 0);
        Ok((Block::Toolbar(controls), Self { axes, through }))
    }

    /// An axis's limits, with a margin, and for whole numbers half a cell more.
    fn limits(&self, subject: &Subject, axis: usize) -> (f64, f64) {
        match self.axes[axis].map(|index| &subject.inputs().0[index].values) {
            Some(&Values::Whole(low, high)) => {
                (low as f64 - MARGIN - 0.5, high as f64 + MARGIN + 0.5)
            }
            Some(&Values::Real { low, high, step }) => (low - MARGIN * step, high + MARGIN * step),
            Some(Values::Listed(values)) => (-0.5, values.len() as f64 - 0.5),
            None => (-0.5, 0.5),
        }
    }

    fn place(&self, subject: &Subject, point: &[i64]) -> (f64, f64) {
        let coordinate = |axis: usize| {
            let (low, high) = self.limits(subject, axis);
            let value = self.axes[axis].map_or(0.0, |index| match &subject.inputs().0[index] {
                input if let Values::Listed(values) = &input.values => {
                    values.iter().position(|value| value.1 == point[input.column]).unwrap_or(0)
                        as f64
                }
                input => input.coordinate(point),
            });
            value.clamp(low, high)
        };
        (coordinate(0), coordinate(1))
    }

    /// How many columns there are, and each cell's input, row by row from the bottom.
    fn grid<'s>(&'s self, subject: &'s Subject) -> (usize, impl Iterator<Item = Point> + 's) {
        let values = |axis: usize| {
            let Some(input) = self.axes[axis].map(|index| &subject.inputs().0[index]) else {
                return vec![None];
            };
            let (low, high) = self.limits(subject, axis);
            let most =
                (CELLS as f64 / (subject.domain().cost as f64 / 8.0).max(1.0).sqrt()).max(12.0);
            let count = if input.scalar.is_real() { most } else { (high - low).min(most) } as usize;
            let value = |centre: f64| match &input.values {
                Values::Whole(..) => centre.round() as i64,
                Values::Real { .. } => bits(centre),
                Values::Listed(values) => values[(centre.round() as usize).min(values.len() - 1)].1,
            };
            (0..count)
                .map(|cell| {
                    Some((
                        input.column,
                        value(low + (cell as f64 + 0.5) * (high - low) / count as f64),
                    ))
                })
                .collect()
        };
        let (across, up) = (values(0), values(1));
        let (columns, cells) = (across.len(), across.len() * up.len());
        let point = move |cell: usize| {
            let mut point = self.through.clone();
            [across[cell % columns], up[cell / columns]]
                .into_iter()
                .flatten()
                .for_each(|(column, value)| point[column] = value);
            point
        };
        (columns, (0..cells).map(point))
    }

    /// A region for each label. Other answers are told apart by the problem's rules if those are
    /// few, or else by their value until there are too many.
    fn output_regions(&self, subject: &Subject) -> Regions {
        let (columns, points) = self.grid(subject);
        let (labels, rules) = (subject.outputs.labels(), &subject.problem.spec.rule);
        let tests: Option<Vec<&String>> = rules.iter().map(|rule| rule.when.as_ref()).collect();
        let rule_of = tests
            .filter(|tests| !tests.is_empty() && tests.len() + labels.len() <= REGIONS)
            .and_then(|tests| subject.first_true(&tests).ok());
        let (mut names, mut codes) = (Vec::new(), Vec::new());
        let region = |point: Point| {
            let outcome = subject.standard().outcome(&point);
            let value =
                outcome.as_ref().ok().filter(|answer| subject.outputs.label_of(answer).is_none());
            let rule = value.and(rule_of.as_ref()).and_then(|expression| {
                rules.get(
                    (subject.evaluate(std::slice::from_ref(expression), &point)[0] as usize)
                        .checked_sub(1)?,
                )
            });
            let is_lumped = value.is_some()
                && (subject.outputs.kind == OutputKind::Date || codes.len() >= REGIONS - 1);
            let own = (
                rule.map(|rule| &rule.name),
                outcome.as_ref().ok().filter(|_| rule.is_none()).map(|answer| answer.code),
            );
            let key = if is_lumped && rule.is_none() && !codes.contains(&own) {
                (None, Some(i64::MAX))
            } else {
                own
            };
            codes.iter().position(|known| *known == key).unwrap_or_else(|| {
                names.push(match key {
                    (Some(rule), _) => rule.clone(),
                    (_, Some(i64::MAX)) => if subject.outputs.kind == OutputKind::Date {
                        "a date"
                    } else {
                        "other answers"
                    }
                    .to_owned(),
                    (_, None) => "a crash".to_owned(),
                    _ => subject.written(&outcome),
                });
                codes.push(key);
                codes.len() - 1
            })
        };
        let found: Vec<usize> = points.map(region).collect();
        // Every label keeps its place, and so its colour, from slice to slice.
        let mut ordered = owned(labels.iter().map(|label| &label.name));
        ordered.extend(
            names.iter().filter(|name| !labels.iter().any(|label| label.name == **name)).cloned(),
        );
        let places: Vec<u8> = names
            .iter()
            .map(|name| ordered.iter().position(|own| own == name).unwrap_or(0) as u8)
            .collect();
        Regions {
            names: ordered,
            columns,
            cells: found.into_iter().map(|region| places[region]).collect(),
        }
    }

    fn chart(&self, bench: &Bench, title: &str, regions: Regions) -> InputSpace {
        let subject = bench.subject;
        let [x, y] = [0, 1].map(|axis| {
            let (low, high) = self.limits(subject, axis);
            let label = |input: &edgebook_engine::Input| {
                if matches!(input.values, Values::Listed(_)) {
                    format!("{} ({}, from 0)", input.name, input.range())
                } else {
                    input.name.clone()
                }
            };
            Axis::new(
                self.axes[axis].map(|index| label(&subject.inputs().0[index])).unwrap_or_default(),
            )
            .range(low, high)
        });
        let fixed = subject
            .inputs()
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.axes.contains(&Some(*index)));
        let fixed = owned(
            fixed.map(|(_, input)| format!("{} = {}", input.name, input.show(&self.through))),
        );
        let dot = |(index, row): (usize, &edgebook_engine::Row)| {
            let (x, y) = self.place(subject, row.point.as_ref()?);
            let tone = match row.status {
                Status::Right | Status::Duplicate => Tone::Good,
                Status::Failing => Tone::Warning,
                Status::Wrong | Status::Contradicted => Tone::Bad,
                _ => Tone::Muted,
            };
            Some(TestPoint { x, y, tone, index })
        };
        let names = [
            (Tone::Good, "right test"),
            (Tone::Warning, "failing test"),
            (Tone::Bad, "wrong expectation"),
            (Tone::Muted, "unfinished test"),
        ];
        let points: Vec<TestPoint> = bench.report.rows.iter().enumerate().filter_map(dot).collect();
        let ring = |(row, point): (usize, &Point)| {
            let (x, y) = self.place(subject, point);
            (x, y, format!("Test {}: {}", row + 1, subject.inputs().describe(point)))
        };
        InputSpace {
            title: if fixed.is_empty() {
                title.to_owned()
            } else {
                format!("{title}, at {}", fixed.join(", "))
            },
            point_names: names
                .iter()
                .filter(|(tone, _)| points.iter().any(|point| point.tone == *tone))
                .map(|&(tone, name)| (tone, name.to_owned()))
                .collect(),
            highlight: bench.selected_test().map(ring),
            click_field: Some(bench.selection_field()),
            x,
            y,
            regions,
            points,
            ..InputSpace::default()
        }
    }
}
