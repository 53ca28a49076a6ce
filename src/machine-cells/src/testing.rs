//! The `machine-tests` cell: write sequences, and see what they cover and which faults they find.

use crate::diagram::{self, Marks};
use crate::scorecard::Tally;
use crate::sheet::{self, Layout, Sheet};
use crate::widgets::{facts, marked_later, note};
use crate::{method, repair, source, views};
use edgebook_machines::coverage::{Criterion, Obligations};
use edgebook_machines::faults::FaultKind;
use edgebook_machines::formats::Model;
use edgebook_machines::generate::{Method, generate, meeting};
use edgebook_machines::{Machine, Table};
use edgebook_meaning::counted;
use edgebook_panel::{
    Block, Button, CellError, CellKind, Command, Context, Effect, Mode, Panel, Rows, Tone, Work,
};
use serde::Deserialize;
use std::rc::Rc;

/// The most missed obligations that a score names.
const MOST_MISSED: usize = 50;

pub const KIND: CellKind = CellKind {
    name: "machine-tests",
    summary: "Input sequences for a state machine, scored by coverage and by faults found",
    template: r#"machine = """
Locked -> Open : coin / unlock
Locked -> Locked : push / alarm
Open -> Open : coin / refund
Open -> Locked : push / lock
"""
criteria = ["transitions", "transfer-faults"]
starter = [["coin push", "unlock lock"]]"#,
    run,
    command: Some(command),
    solve: Some(solve),
    secrets: &["solution"],
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    machine: Option<String>,
    file: Option<String>,
    criteria: Vec<String>,
    also: Vec<String>,
    starter: Rows,
    solution: Option<Rows>,
    max_tests: Option<usize>,
    max_inputs: Option<usize>,
    states: bool,
    see_states: bool,
    oracle: bool,
    generators: Vec<String>,
}

impl Settings {
    /// The criteria that are scored, then those that are only shown.
    fn criteria(&self) -> Result<[Vec<Criterion>; 2], CellError> {
        let read = |setting: &str, names: &[String]| -> Result<Vec<_>, CellError> {
            let known = Criterion::USUAL.map(Criterion::name).join(", ");
            let unknown =
                |name| CellError(format!("`{setting}` has `{name}`; choose from {known}"));
            names.iter().map(|name| Criterion::named(name).ok_or_else(|| unknown(name))).collect()
        };
        let mut scored = read("criteria", &self.criteria)?;
        scored.extend(scored.is_empty().then_some(Criterion::TRANSITIONS));
        Ok([scored, read("also", &self.also)?])
    }

    fn generators(&self) -> Result<Vec<(&String, Method)>, CellError> {
        self.generators.iter().map(|name| Ok((name, method::named("generators", name)?))).collect()
    }

    fn obligations(
        &self,
        machine: &Machine,
        criteria: &[Criterion],
    ) -> edgebook_machines::Result<Vec<Rc<Obligations>>> {
        if !machine.tester_chooses {
            Table::of(machine, "a test")?;
        }
        criteria
            .iter()
            .map(|&criterion| source::obligations(machine, criterion, self.see_states))
            .collect()
    }

    fn layout(&self) -> Layout<'_> {
        let (max_tests, max_inputs) = (self.max_tests, self.max_inputs);
        Layout {
            starter: &self.starter,
            has_states: self.states || self.see_states,
            max_tests,
            max_inputs,
        }
    }
}

fn extra_states(criteria: &[Criterion]) -> usize {
    usize::from(criteria.contains(&Criterion::Faults(FaultKind::ExtraState)))
}

/// A little above one test for each obligation, or for faults, above the W method's suite.
fn default_cap(machine: &Machine, scored: &[Rc<Obligations>]) -> usize {
    let size = |obligations: &Rc<Obligations>| {
        let criterion = obligations.criterion;
        let w = (!criterion.is_path())
            .then(|| generate(machine, Method::W, extra_states(&[criterion])));
        w.and_then(Result::ok).map_or(obligations.all.len(), |suite| suite.tests.len())
    };
    let size: usize = scored.iter().map(size).sum();
    size + size / 10 + 2
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let ([scored, shown], generators) = (settings.criteria()?, settings.generators()?);
    source::with_model(context, |model| {
        let machine = &model.machine;
        let all = match settings.obligations(machine, &[&scored[..], &shown].concat()) {
            Ok(all) => all,
            Err(error) => return source::unusable(context, error),
        };
        let mut layout = settings.layout();
        if context.mode != Mode::Practice && layout.max_tests.is_none() {
            layout.max_tests = Some(default_cap(machine, &all[..scored.len()]));
        }
        let mut sheet = Sheet::read(context, machine, &layout);
        if context.mode == Mode::Exam {
            let picture = diagram::blocks(model, &Marks::plain(machine), context.work());
            let grid = [
                sheet.blocks(machine, false, Vec::new()),
                vec![sizes(&sheet, &layout), marked_later()],
            ];
            return Ok(Panel::new(vec![Block::Columns(vec![grid.concat(), picture])]));
        }
        let tallies: Vec<_> =
            all.into_iter().map(|all| Tally::new(machine, all, &sheet.tests())).collect();
        let counted = &tallies[..scored.len()];
        let mut panel = Panel { blocks: Vec::new(), score: Some(score(machine, &sheet, counted)) };
        if let Some(cell) = source::linked(context).filter(|cell| cell.kind == repair::KIND.name) {
            let repaired = repair::share(context, cell, machine)?;
            if let Some(score) = panel.score.as_mut().filter(|_| repaired < 1.0) {
                score.share *= repaired;
                let text = "These tests are for your machine above, so they earn full marks only once it is repaired.";
                panel.blocks.push(note(Tone::Warning, text));
            }
        }
        if context.work().text("_score-only").is_some() {
            return Ok(panel);
        }
        annotate(machine, &mut sheet, counted);
        let buttons: Vec<_> = (generators.iter().filter(|_| context.mode == Mode::Practice))
            .map(|(name, method)| Button::command(method.label(), format!("generate {name}")))
            .collect();
        let menu =
            (!buttons.is_empty()).then(|| Block::Menu("Generate inputs".to_owned(), buttons));
        let mut left = sheet.blocks(machine, settings.oracle, Vec::from_iter(menu));
        let meters =
            tallies.iter().enumerate().map(|(index, tally)| tally.meter(index < scored.len()));
        left.extend([Block::Meters(meters.collect()), sizes(&sheet, &layout)]);
        let hints: Vec<_> = counted.iter().flat_map(|t| t.hints(machine, context.work())).collect();
        if context.mode == Mode::Practice && !hints.is_empty() {
            left.push(Block::Hints(hints));
        }
        // Its states would give away a column that the learner is asked to fill in.
        let spelt_out = sheet.selected().filter(|_| !layout.has_states);
        left.extend(spelt_out.map(|test| views::steps_table(machine, test, "The selected test")));
        panel.blocks.push(Block::Columns(vec![left, picture(context, model, &sheet, counted)]));
        Ok(panel)
    })
}

/// Every scored criterion weighs the same.
fn score(machine: &Machine, sheet: &Sheet, tallies: &[Tally]) -> edgebook_panel::Score {
    let asked: Vec<_> = tallies.iter().filter(|tally| tally.feasible() > 0).collect();
    let share = asked.iter().map(|tally| tally.share()).sum::<f64>() / asked.len().max(1) as f64;
    let part = |tally: &Tally| {
        let label = tally.obligations.criterion.label().to_lowercase();
        format!("{} of {} {label}", tally.covered(), tally.feasible())
    };
    let summary = tallies.iter().map(part).collect::<Vec<_>>().join(", ");
    let missed = tallies.iter().flat_map(|t| t.missed().map(|index| t.describe(machine, index)));
    sheet.score(
        if asked.is_empty() { 1.0 } else { share },
        summary,
        missed.take(MOST_MISSED).collect(),
    )
}

fn sizes(sheet: &Sheet, layout: &Layout) -> Block {
    let of = |used: usize, most: Option<usize>| {
        most.map_or(used.to_string(), |m| format!("{used} of at most {m}"))
    };
    facts([
        ("Tests", of(sheet.used, layout.max_tests)),
        ("Inputs", of(sheet.inputs, layout.max_inputs)),
    ])
}

/// Says what each right test is the first to meet.
fn annotate(machine: &Machine, sheet: &mut Sheet, tallies: &[Tally]) {
    let mut added = vec![[0, 0]; sheet.right.len()];
    for tally in tallies {
        let kind = usize::from(!tally.obligations.criterion.is_path());
        tally.first.iter().flatten().for_each(|&test| added[test][kind] += 1);
    }
    let must_return = tallies.iter().any(|t| t.obligations.criterion == Criterion::RoundTrips);
    for (index, added) in added.into_iter().enumerate() {
        let test = &sheet.right[index].1;
        let end = test.before(machine, test.inputs.len());
        let (tone, text) = match added {
            _ if must_return && end != machine.start => {
                let (end, start) = (&machine.states[end], &machine.states[machine.start]);
                let text = format!(
                    "Ends in {end}. Only steps that lead back to {start} make a round trip."
                );
                (Tone::Warning, text)
            }
            [0, 0] => (Tone::Muted, "Right, but adds nothing.".to_owned()),
            [met, 0] => (Tone::Good, format!("Covers {met} more.")),
            [0, found] => (Tone::Good, format!("Finds {}.", counted(found, "more faults"))),
            [met, found] => {
                (Tone::Good, format!("Covers {met} more, finds {}.", counted(found, "faults")))
            }
        };
        sheet.annotate(sheet.right[index].0, tone, text);
    }
}

fn picture(context: &Context, model: &Model, sheet: &Sheet, tallies: &[Tally]) -> Vec<Block> {
    let (machine, work) = (&model.machine, context.work());
    let mut marks = Marks::plain(machine);
    marks.key(Tone::Good, "taken");
    if let Ok(transitions) = source::obligations(machine, Criterion::TRANSITIONS, false) {
        let met = transitions.first_met_by(machine, &sheet.tests());
        for (index, transition) in
            machine.transitions.iter().enumerate().filter(|t| met[t.0].is_some())
        {
            marks.transitions[index] = Tone::Good;
            (marks.states[transition.from], marks.states[transition.to]) = (Tone::Good, Tone::Good);
        }
    }
    if let Some(test) = sheet.selected() {
        marks.trace(machine, test, 0, Tone::Accent);
        marks.key(Tone::Accent, "the selected test");
    }
    if context.mode == Mode::Practice {
        tallies.iter().for_each(|tally| tally.mark_selected(machine, work, &mut marks));
    }
    diagram::blocks(model, &marks, work)
}

fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let settings: Settings = context.settings()?;
    let (machine, layout) = (source::current(context)??.machine, settings.layout());
    let is_asked = |(name, _): &(&String, _)| command.name.strip_prefix("generate ") == Some(name);
    match settings.generators()?.into_iter().find(is_asked) {
        Some((_, method)) if context.mode == Mode::Practice => {
            let tests =
                generate(&machine, method, extra_states(&settings.criteria()?.concat()))?.tests;
            sheet::append(
                context,
                &layout,
                sheet::spelt(&machine, &tests, 1 + usize::from(settings.oracle)),
            )
        }
        _ => sheet::command(context, &machine, &layout, settings.oracle, command),
    }
}

fn solve(context: &Context) -> Result<Work, CellError> {
    let settings: Settings = context.settings()?;
    if let Some(rows) = settings.solution {
        return Ok(Work::of(sheet::FIELD, rows));
    }
    let machine = source::current(context)??.machine;
    let scored = settings.obligations(&machine, &settings.criteria()?[0])?;
    let tests = meeting(&machine, &scored.iter().map(Rc::as_ref).collect::<Vec<_>>());
    Ok(Work::of(sheet::FIELD, sheet::spelt(&machine, &tests, 2 + usize::from(settings.see_states))))
}
