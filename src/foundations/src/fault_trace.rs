//! One fault, followed from the text to the output. The learner finds an input that stops at each
//! stage on the way.

use crate::driven::Driven;
use edgebook_charts::{Axis, BarSeries, Bars};
use edgebook_panel::{
    Block, CellError, CellKind, Code, Column, Context, Grid, Hint, LineMark, Mode, Panel, RowNote,
    Rows, Score, Tone, Work, prose,
};
use serde::Deserialize;

const FIELD: &str = "inputs";
const MOST_INPUTS_SURVEYED: i64 = 10_000;
const MOST_ROWS: usize = 100;
const STAGES: [&str; 4] =
    ["Not reached", "Reached, not infected", "Infected, no failure", "Failure"];
/// Put around the faulty expression, it notes the stage reached and the first wrong value.
const PROBE: &str = "int probe_stage, probe_found, probe_wanted; \
    int probe(int found, int wanted) { \
    if (probe_stage < 2) { probe_stage = 1 + (found != wanted); probe_found = found; probe_wanted = wanted; } \
    return found; }\n";

pub const KIND: CellKind = CellKind {
    name: "fault-trace",
    summary: "A fault to reach, and to follow to a failure",
    template: r#"requirement = "Return twice x, but at most 8. A negative x gives 0."
code = """
int twice(int x) {
    if (x < 0) return 0;
    int y = 2 + x;
    return y > 8 ? 8 : y;
}"""
function = "twice"
inputs = [{ name = "x", min = -9, max = 9 }]
faulty = "2 + x"
right = "2 * x""#,
    run,
    command: None,
    solve: Some(|context| {
        let survey = Tracer::new(context.settings()?)?.survey();
        let rows = survey.iter().filter_map(|inputs| inputs.first());
        Ok(Work::of(
            FIELD,
            rows.map(|input| input.iter().map(i64::to_string).collect()).collect::<Rows>(),
        ))
    }),
    secrets: &[],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    requirement: String,
    code: String,
    function: String,
    inputs: Vec<Range>,
    /// An `int` expression without side effects, which the code holds once.
    faulty: String,
    /// What it should be.
    right: String,
    #[serde(default)]
    starter: Vec<Vec<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Range {
    name: String,
    min: i32,
    max: i32,
}

struct Tracer {
    settings: Settings,
    faulty: Driven,
    right: Driven,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let tracer = Tracer::new(context.settings()?)?;
    let settings = &tracer.settings;
    let starter: Rows =
        settings.starter.iter().map(|row| row.iter().map(i64::to_string).collect()).collect();
    let (mut notes, mut met) = (Vec::new(), [false; STAGES.len()]);
    for row in context.work().rows(FIELD).unwrap_or(&starter).iter().take(MOST_ROWS) {
        notes.push(match tracer.read(row) {
            Err(note) => note,
            Ok(_) if context.mode == Mode::Exam => RowNote::default(),
            Ok(input) => {
                let (stage, story) = tracer.trace(&input);
                let tone =
                    if std::mem::replace(&mut met[stage], true) { Tone::Muted } else { Tone::Good };
                RowNote { tone, text: format!("{}: {story}", STAGES[stage]), column: None }
            }
        });
    }
    let column = |range: &Range| Column {
        detail: format!("{} to {}", range.min, range.max),
        ..Column::named(&range.name)
    };
    let columns = settings.inputs.iter().map(column).collect();
    let grid = Grid {
        field: FIELD.to_owned(),
        label: "Your inputs".to_owned(),
        columns,
        starter,
        notes,
        ..Grid::default()
    };
    let line =
        1 + settings.code.lines().position(|line| line.contains(&settings.faulty)).unwrap_or(0);
    let tip = format!("{} should be {}", settings.faulty, settings.right);
    let lines =
        vec![LineMark { line, tone: Tone::Bad, badge: "fault".to_owned(), tip, action: None }];
    let code =
        Code { language: "c".to_owned(), text: settings.code.clone(), lines, spans: Vec::new() };
    let mut blocks = vec![
        Block::Prose(prose(&settings.requirement)),
        Block::Code(code),
        Block::Prose(prose(&format!(
            "On line {line}, `{}` should be `{}`.",
            settings.faulty, settings.right
        ))),
        Block::Grid(grid),
    ];
    if context.mode == Mode::Exam {
        return Ok(Panel::new(blocks));
    }

    let survey = tracer.survey();
    let missed: Vec<_> =
        (0..STAGES.len()).filter(|stage| !met[*stage] && !survey[*stage].is_empty()).collect();
    let hint = |stage: &usize| {
        let values = settings
            .inputs
            .iter()
            .zip(&survey[*stage][0])
            .map(|(range, value)| format!("{} = {value}", range.name));
        let steps =
            vec![clue(*stage, settings), format!("Try {}.", values.collect::<Vec<_>>().join(", "))];
        let steps = if context.mode == Mode::Practice { steps } else { Vec::new() };
        Hint { label: STAGES[*stage].to_owned(), steps, ..Hint::default() }
    };
    blocks.push(if missed.is_empty() {
        sizes(&survey)
    } else {
        Block::Hints(missed.iter().map(hint).collect())
    });
    let possible = survey.iter().filter(|inputs| !inputs.is_empty()).count();
    let shown = possible - missed.len();
    let score =
        Score::new(shown as f64 / possible as f64, format!("{shown} of {possible} stages shown"));
    let missed = missed.iter().map(|stage| STAGES[*stage].to_owned()).collect();
    Ok(Panel { blocks, score: Some(Score { missed, ..score }) })
}

fn clue(stage: usize, Settings { faulty, right, .. }: &Settings) -> String {
    match stage {
        0 => "Make the function finish without running the marked line.".to_owned(),
        1 => format!("When does {faulty} have the same value as {right}?"),
        2 => "The value has to be wrong, and a later line has to hide that.".to_owned(),
        _ => "The value has to be wrong, and has to change the result.".to_owned(),
    }
}

fn sizes(survey: &[Vec<Vec<i64>>]) -> Block {
    let bars = Bars {
        title: format!(
            "How far the fault gets on all {} inputs",
            survey.iter().map(Vec::len).sum::<usize>()
        ),
        category_label: "Stage".to_owned(),
        categories: STAGES.map(str::to_owned).to_vec(),
        axis: Axis::new("Inputs"),
        series: vec![BarSeries::new("Inputs", survey.iter().map(|inputs| inputs.len() as f64))],
        ..Bars::default()
    };
    Block::Figure(bars.figure())
}

impl Tracer {
    fn new(settings: Settings) -> Result<Self, CellError> {
        let Settings { code, function, inputs, faulty, right, .. } = &settings;
        let sizes =
            inputs.iter().map(|range| (i64::from(range.max) - i64::from(range.min) + 1).max(0));
        if inputs.is_empty()
            || !(1..=MOST_INPUTS_SURVEYED).contains(&sizes.fold(1, i64::saturating_mul))
        {
            return Err(CellError(format!(
                "`inputs` must allow from 1 to {MOST_INPUTS_SURVEYED} combinations"
            )));
        } else if code.matches(faulty).count() != 1 {
            return Err(CellError(
                "`faulty` must be text that the code holds exactly once".to_owned(),
            ));
        }
        let count = inputs.len();
        let arguments: Vec<_> = (0..count).map(|index| format!("given[{index}]")).collect();
        let main = format!(
            "int given[{count}]; for (int i = 0; i < {count}; i++) scanf(\"%d\", &given[i]); \
             int result = {function}({}); printf(\"%d %d %d %d\", result, probe_stage, probe_found, probe_wanted);",
            arguments.join(", ")
        );
        let program = |expression: String| {
            Driven::new(&format!("{PROBE}{}", code.replace(faulty, &expression)), &main)
        };
        Ok(Self {
            faulty: program(format!("probe({faulty}, {right})"))?,
            right: program(format!("({right})"))?,
            settings,
        })
    }

    fn read(&self, row: &[String]) -> Result<Vec<i64>, RowNote> {
        if row.iter().all(|text| text.trim().is_empty()) {
            return Err(RowNote::default());
        }
        let value = |(column, Range { name, min, max }): (usize, &Range)| {
            let value = row.get(column).and_then(|text| text.trim().parse::<i32>().ok());
            let text = format!("{name} is a whole number from {min} to {max}.");
            value.filter(|value| (min..=max).contains(&value)).map(i64::from).ok_or(RowNote {
                tone: Tone::Warning,
                text,
                column: Some(column),
            })
        };
        self.settings.inputs.iter().enumerate().map(value).collect()
    }

    /// The stage at which the input stops, and what happened.
    fn trace(&self, input: &[i64]) -> (usize, String) {
        match (self.faulty.run(input).as_deref(), self.right.run(input).as_deref()) {
            (Some([.., result, stage, found, wanted]), Some([.., expected, _, _, _])) => {
                match stage {
                    0 => (0, format!("returns {result}")),
                    1 => (1, format!("the value is {found} either way, and it returns {result}")),
                    _ if result == expected => (
                        2,
                        format!(
                            "the value is {found}, not {wanted}, yet it returns {result} either way"
                        ),
                    ),
                    _ => (
                        3,
                        format!(
                            "the value is {found}, not {wanted}, so it returns {result}, not {expected}"
                        ),
                    ),
                }
            }
            _ => (3, "it crashes".to_owned()),
        }
    }

    /// Every input, by the stage at which it stops.
    fn survey(&self) -> Vec<Vec<Vec<i64>>> {
        let extended = |starts: Vec<Vec<i64>>, range: &Range| {
            let inputs = starts.iter().flat_map(|start| {
                (range.min..=range.max).map(move |value| [&start[..], &[value.into()]].concat())
            });
            inputs.collect()
        };
        let mut survey = vec![Vec::new(); STAGES.len()];
        for input in self.settings.inputs.iter().fold(vec![Vec::new()], extended) {
            survey[self.trace(&input).0].push(input);
        }
        survey
    }
}
