//! The `machine-method` cell: a method of generating tests, shown step by step.

use crate::diagram::{self, Marks};
use crate::scorecard::Tally;
use crate::widgets::{self, facts, note, sentence, table};
use crate::{sheet, source, views};
use edgebook_machines::Machine;
use edgebook_machines::coverage::Criterion;
use edgebook_machines::faults::FaultKind;
use edgebook_machines::generate::{
    Generated, MAX_STEP_ROWS, Method, Specification, chow, generate,
};
use edgebook_panel::{
    Block, Button, CellError, CellKind, Command, Context, Effect, Input, Panel, TableRow, Tone,
    Work,
};
use edgebook_tables::Format;
use serde::Deserialize;

const METHOD: &str = "method";
const EXTRA: &str = "extra-states";
const SET: &str = "w";
const STEP: &str = "_step";
const MOST_EXTRA_STATES: usize = 3;

pub const KIND: CellKind = CellKind {
    name: "machine-method",
    summary: "Tours, W, Wp and other methods for a state machine, step by step",
    template: r#"machine = """
A -> B : x / 0
B -> C : x / 0
C -> A : x / 1
otherwise: stay / 0
inputs: x, y
""""#,
    run,
    command: Some(command),
    solve: None,
    secrets: &[],
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    machine: Option<String>,
    file: Option<String>,
    methods: Vec<String>,
    extra_states: usize,
}

/// The method that a list in the settings names.
pub fn named(setting: &str, name: &str) -> Result<Method, CellError> {
    let known = Method::NAMES.join(", ");
    Method::named(name)
        .ok_or_else(|| CellError(format!("`{setting}` has `{name}`; choose from {known}")))
}

/// What the controls say.
struct Choice {
    methods: Vec<Method>,
    method: Method,
    extra_states: usize,
}

impl Choice {
    fn read(context: &Context) -> Result<Self, CellError> {
        let settings: Settings = context.settings()?;
        let named = |name: &str| named("methods", name);
        let methods: Vec<_> = match settings.methods.is_empty() {
            true => Method::NAMES.into_iter().map(named).collect::<Result<_, _>>()?,
            false => settings.methods.iter().map(|name| named(name)).collect::<Result<_, _>>()?,
        };
        let work = context.work();
        let chosen = methods.iter().find(|method| work.text(METHOD) == Some(&method.label()));
        let extra_states = work.parsed(EXTRA).unwrap_or(settings.extra_states);
        Ok(Self { method: *chosen.unwrap_or(&methods[0]), methods, extra_states })
    }

    fn generate(&self, machine: &Machine, work: &Work) -> edgebook_machines::Result<Generated> {
        let own = match self.method {
            Method::W => chow::w,
            Method::Wp => chow::wp,
            method => return generate(machine, method, self.extra_states),
        };
        let given = views::read_words(machine, work.text(SET).unwrap_or_default())?;
        own(
            &Specification::new(machine, self.extra_states)?,
            Some(&given[..]).filter(|w| !w.is_empty()),
        )
    }

    fn controls(&self) -> Block {
        let labels = Input::Select(self.methods.iter().map(|method| method.label()).collect());
        let mut controls = Vec::new();
        controls.extend(
            (self.methods.len() > 1)
                .then(|| Block::control(METHOD, "Method", self.method.label(), labels)),
        );
        if self.method.is_complete() {
            let max = MOST_EXTRA_STATES.max(self.extra_states) as f64;
            let slider = Input::Slider { min: 0.0, max, step: 1.0 };
            controls.push(Block::control(
                EXTRA,
                "Extra states",
                self.extra_states.to_string(),
                slider,
            ));
        }
        if matches!(self.method, Method::W | Method::Wp) {
            controls.push(widgets::line(SET, "Your own W, with | between words", "", None));
        }
        controls.push(sheet::export_menu());
        Block::Toolbar(controls)
    }
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let (choice, work) = (Choice::read(context)?, context.work());
    source::with_model(context, |model| {
        let machine = &model.machine;
        let picture = diagram::blocks(model, &Marks::plain(machine), work);
        let beside_diagram = |blocks| Panel::new(vec![Block::Columns(vec![blocks, picture])]);
        let mut blocks = vec![choice.controls()];
        let suite = match choice.generate(machine, work) {
            Ok(suite) => suite,
            Err(error) => {
                blocks.push(note(Tone::Warning, sentence(&error)));
                return Ok(beside_diagram(blocks));
            }
        };
        blocks.push(facts([
            ("Tests", suite.tests.len().to_string()),
            ("Inputs", suite.symbols().to_string()),
        ]));
        blocks.extend(suite.notes.iter().map(|text| note(Tone::Muted, text)));
        let labels = ["Step by step", "The suite", "Faults found", "All methods"];
        let labels = &labels[..3 + usize::from(choice.methods.len() > 1)];
        blocks.push(Block::tabs(work, "_view", labels, |label| match label {
            "Step by step" => steps(&suite, work),
            "The suite" => {
                let rows = suite.tests.iter().map(|test| TableRow::plain(test.spell(machine)));
                vec![table("Tests", ["Inputs", "Expected outputs", "States"], rows)]
            }
            "Faults found" => faults(machine, &suite),
            _ => vec![comparison(machine, &choice)],
        }));
        Ok(beside_diagram(blocks))
    })
}

fn steps(suite: &Generated, work: &Work) -> Vec<Block> {
    let count = suite.steps.len();
    let index = work.parsed(STEP).filter(|&index| index < count).unwrap_or(0);
    let Some(step) = suite.steps.get(index) else {
        return vec![Block::Text(
            "Each fault gets a shortest test, and tests that add nothing are dropped.".into(),
        )];
    };
    let go = |label: &str, index: usize| {
        Block::Button(Button::set(label, Work::of(STEP, index.to_string())))
    };
    let caption =
        if step.is_cut { format!("The first {MAX_STEP_ROWS} rows") } else { String::new() };
    let onward = if index + 1 < count { go("Next step", index + 1) } else { go("First step", 0) };
    let mut blocks = vec![
        Block::Toolbar(
            [onward]
                .into_iter()
                .chain(index.checked_sub(1).map(|i| go("Previous step", i)))
                .collect(),
        ),
        Block::Heading(format!("Step {} of {count}: {}", index + 1, step.title)),
        Block::Text(step.text.clone()),
    ];
    blocks.extend(
        (!step.rows.is_empty())
            .then(|| table(&caption, &step.header, step.rows.iter().map(TableRow::plain))),
    );
    blocks
}

fn tally(
    machine: &Machine,
    kind: FaultKind,
    suite: &Generated,
) -> edgebook_machines::Result<Tally> {
    let obligations = source::obligations(machine, Criterion::Faults(kind), false)?;
    Ok(Tally::new(machine, obligations, &Vec::from_iter(&suite.tests)))
}

fn faults(machine: &Machine, suite: &Generated) -> Vec<Block> {
    let (mut meters, mut notes) = (Vec::new(), Vec::new());
    for kind in FaultKind::ALL {
        match tally(machine, kind, suite) {
            Ok(tally) => {
                meters.push(tally.meter(true));
                let survivor = tally
                    .missed()
                    .next()
                    .map(|index| tally.obligations.all[index].describe(machine));
                notes.extend(
                    survivor.map(|fault| note(Tone::Warning, format!("Missed, for one: {fault}."))),
                );
            }
            Err(error) => notes.push(note(Tone::Muted, sentence(&error))),
        }
    }
    notes.dedup();
    [vec![Block::Meters(meters)], notes].concat()
}

fn comparison(machine: &Machine, choice: &Choice) -> Block {
    let row = |&method: &Method| {
        let mut cells = vec![method.label()];
        if let Ok(suite) = generate(machine, method, choice.extra_states) {
            let missed = |tally: Tally| tally.missed().count().to_string();
            cells.extend([suite.tests.len().to_string(), suite.symbols().to_string()]);
            cells.extend(
                FaultKind::ALL.map(|kind| tally(machine, kind, &suite).map_or("–".into(), missed)),
            );
        }
        cells.resize(3 + FaultKind::ALL.len(), "–".to_owned());
        TableRow {
            selected: method == choice.method,
            action: Some(edgebook_panel::Action::Set(Work::of(METHOD, method.label()))),
            ..TableRow::plain(cells)
        }
    };
    let faults = FaultKind::ALL.map(|kind| Criterion::Faults(kind).label() + " missed");
    let header = ["Method", "Tests", "Inputs"].map(str::to_owned).into_iter().chain(faults);
    table("What each method costs and misses", header, choice.methods.iter().map(row))
}

fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let machine = source::current(context)??.machine;
    let suite = Choice::read(context)?.generate(&machine, context.work())?;
    let format = Format::from_extension(&command.name).unwrap_or(Format::Csv);
    sheet::export(&context.cell.id, format, &sheet::spelt(&machine, &suite.tests, 2))
}
