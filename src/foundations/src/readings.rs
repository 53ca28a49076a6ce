//! Several programs written from one loose requirement. The learner finds inputs on which they
//! disagree, and so finds what the requirement left open.

use crate::driven::{Driven, Printed};
use crate::lists::{self, LONGEST_TYPED, Named, Output};
use edgebook_panel::{
    Block, CellError, CellKind, Column, Context, Grid, Hint, Mode, Panel, RowNote, Rows, Score,
    Table, TableRow, Tone, Work, prose,
};
use serde::Deserialize;

const FIELD: &str = "lists";
const MOST_LISTS: usize = 100;

pub const KIND: CellKind = CellKind {
    name: "readings",
    summary: "Programs that read one requirement differently, to be told apart",
    template: r#"requirement = "Return the largest number in the list."
file = "programs/largest.c"
output = "number"
programs = [{ name = "A", function = "from_first" }, { name = "B", function = "zero_if_empty" }]"#,
    run,
    command: None,
    solve: Some(|context| {
        let readings = Readings::new(context)?;
        let mut lists: Vec<_> =
            readings.pairs().iter().map(|pair| vec![lists::written(&pair.witness)]).collect();
        lists.sort();
        lists.dedup();
        Ok(Work::of(FIELD, lists))
    }),
    secrets: &["hint"],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    requirement: String,
    file: String,
    output: Output,
    programs: Vec<Named>,
    #[serde(default)]
    starter: Vec<String>,
    hint: Option<String>,
}

struct Readings {
    settings: Settings,
    programs: Vec<Driven>,
}

/// Two programs, and the shortest list on which they differ.
struct Pair {
    one: usize,
    other: usize,
    witness: Vec<i64>,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let readings = Readings::new(context)?;
    let settings = &readings.settings;
    let starter: Rows = settings.starter.iter().map(|list| vec![list.clone()]).collect();
    let pairs = readings.pairs();
    if pairs.is_empty() {
        return Err(CellError(format!("the `programs` agree on {}", lists::SURVEYED)));
    }
    let mut alike: Vec<&Pair> = pairs.iter().collect();
    let (mut notes, mut table) = (Vec::new(), Vec::new());
    for row in context.work().rows(FIELD).unwrap_or(&starter).iter().take(MOST_LISTS) {
        let typed = row.first().map_or("", |text| text.trim());
        let (tone, text) = match lists::parse(typed) {
            _ if typed.is_empty() => (Tone::Plain, String::new()),
            None => {
                (Tone::Bad, format!("Type up to {LONGEST_TYPED} whole numbers, such as [3, 1, 2]."))
            }
            Some(list) => {
                let outputs = readings.outputs(&list);
                let shown = outputs.iter().map(|output| lists::shown(output, settings.output));
                table.push(TableRow::plain([lists::written(&list)].into_iter().chain(shown)));
                let told = alike.extract_if(.., |pair| outputs[pair.one] != outputs[pair.other]);
                let told: Vec<_> = told.map(|pair| readings.name(pair)).collect();
                if !told.is_empty() {
                    (Tone::Good, format!("Tells {}", told.join(", ")))
                } else if outputs.iter().all(|output| *output == outputs[0]) {
                    (Tone::Muted, "All agree".to_owned())
                } else {
                    (Tone::Muted, "Tells no new pair apart".to_owned())
                }
            }
        };
        notes.push(RowNote { tone, text, column: None });
    }
    let column =
        Column { detail: "such as [3, 1, 2]".to_owned(), weight: 2, ..Column::named("List") };
    let grid = Grid {
        field: FIELD.to_owned(),
        label: "Your lists".to_owned(),
        columns: vec![column],
        starter,
        notes,
        ..Grid::default()
    };
    let header =
        ["List"].into_iter().chain(settings.programs.iter().map(|program| program.name.as_str()));
    let table = Table::new("What each program gives", header, table);
    let mut blocks =
        vec![Block::Prose(prose(&settings.requirement)), Block::Grid(grid), Block::Table(table)];

    let label = |pair: &&Pair| format!("Tell {}", readings.name(pair));
    if context.mode == Mode::Practice && !alike.is_empty() {
        let hint = |pair: &&Pair| {
            let steps = settings
                .hint
                .iter()
                .cloned()
                .chain([format!("Try {}.", lists::written(&pair.witness))]);
            Hint { label: label(pair), steps: steps.collect(), ..Hint::default() }
        };
        blocks.push(Block::Hints(alike.iter().map(hint).collect()));
    }
    let apart = pairs.len() - alike.len();
    let summary = format!("{apart} of {} pairs of programs told apart", pairs.len());
    let score = Score {
        missed: alike.iter().map(label).collect(),
        ..Score::new(apart as f64 / pairs.len() as f64, summary)
    };
    Ok(Panel { blocks, score: (context.mode != Mode::Exam).then_some(score) })
}

impl Readings {
    fn new(context: &Context) -> Result<Self, CellError> {
        let settings: Settings = context.settings()?;
        let source = context.file(&settings.file)?;
        let programs = settings.programs.iter().map(|named| named.program(source, settings.output));
        Ok(Self { programs: programs.collect::<Result<_, _>>()?, settings })
    }

    /// "A from B".
    fn name(&self, pair: &Pair) -> String {
        [pair.one, pair.other]
            .map(|index| self.settings.programs[index].name.as_str())
            .join(" from ")
    }

    fn outputs(&self, list: &[i64]) -> Vec<Printed> {
        self.programs.iter().map(|program| program.run(&lists::as_input(&[list]))).collect()
    }

    fn pairs(&self) -> Vec<Pair> {
        let survey: Vec<_> =
            lists::surveyed().into_iter().map(|list| (self.outputs(&list), list)).collect();
        let count = self.programs.len();
        let indexes = (0..count).flat_map(|one| (one + 1..count).map(move |other| (one, other)));
        let pair = |(one, other): (usize, usize)| {
            let (_, list) = survey.iter().find(|(outputs, _)| outputs[one] != outputs[other])?;
            Some(Pair { one, other, witness: list.clone() })
        };
        indexes.filter_map(pair).collect()
    }
}
