//! The `covering-array` cell: edit a model, and watch its array shrink.

use super::{Prepared, coverage_map, model_source, pairwise, pictures};
use crate::{Design, Diagnostic, MAX_STRENGTH, Row};
use edgebook_charts::number;
use edgebook_panel::*;
use edgebook_tables::{Format, panel::export};
use serde::Deserialize;

pub const KIND: CellKind = CellKind {
    name: "covering-array",
    summary: "A PICT model to edit, with its covering array",
    template: r#"model = """
Browser: Firefox, Chrome, Safari
System: Linux, Windows, macOS
Screen: phone, laptop
IF [Browser] = "Safari" THEN [System] = "macOS";
""""#,
    run,
    command: Some(command),
    solve: None,
    secrets: &[],
};

const PLANS: [&str; 2] = ["Covering array", "Default-value plan"];
const MAX_SHOWN_ROWS: usize = 300;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    model: Option<String>,
    file: Option<String>,
    #[serde(default = "pairwise")]
    strength: usize,
    #[serde(default)]
    plan: Plan,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Plan {
    #[default]
    CoveringArray,
    DefaultValue,
}

/// The model, strength and plan as the learner has left them.
struct Chosen {
    source: String,
    strength: usize,
    by_defaults: bool,
}

impl Chosen {
    fn new(context: &Context) -> Result<Self, CellError> {
        let (settings, work): (Settings, _) = (context.settings()?, context.work());
        let given = model_source(context, &settings.model, &settings.file)?;
        if work.text("model").is_none() {
            Prepared::get(given, settings.strength)?;
        }
        let strength = work.parsed("strength").unwrap_or(settings.strength);
        let source = work.text("model").unwrap_or(given).to_owned();
        let by_defaults =
            work.text("plan").map_or(settings.plan == Plan::DefaultValue, |plan| plan == PLANS[1]);
        Ok(Self { source, strength, by_defaults })
    }

    fn rows(
        &self,
        prepared: &Prepared,
        preview: &mut dyn FnMut(&[Row]),
    ) -> Result<Vec<Row>, Diagnostic> {
        if self.by_defaults {
            Ok(prepared.design.default_value_plan())
        } else {
            Ok(prepared.array(preview)?.to_vec())
        }
    }

    fn controls(&self, diagnostics: &[Diagnostic], tone: Tone) -> Vec<Block> {
        let mark = |found: &Diagnostic| {
            let bytes = found.place.bytes.clone();
            SpanMark {
                start: bytes.start,
                end: bytes.end,
                tone,
                tip: found.message.clone(),
                action: None,
            }
        };
        let (placed, general): (Vec<_>, Vec<_>) =
            diagnostics.iter().partition(|found| found.place.line > 0);
        let strengths = (1..=MAX_STRENGTH).map(|strength| strength.to_string()).collect();
        let mut blocks = vec![
            Block::Editor(Editor {
                field: "model".into(),
                label: "Model".into(),
                language: "pict".into(),
                text: self.source.clone(),
                marks: placed.into_iter().map(mark).collect(),
            }),
            Block::Toolbar(vec![
                Block::control(
                    "strength",
                    "Strength",
                    self.strength.to_string(),
                    Input::Select(strengths),
                ),
                Block::control(
                    "plan",
                    "Plan",
                    PLANS[usize::from(self.by_defaults)],
                    Input::Select(PLANS.map(String::from).into()),
                ),
            ]),
        ];
        blocks.extend(general.into_iter().map(|found| Block::Note(tone, found.message.clone())));
        blocks
    }
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let chosen = Chosen::new(context)?;
    let finished = Prepared::get(&chosen.source, chosen.strength).and_then(|prepared| {
        let mut shown = usize::MAX;
        // Drawing costs a pass over the array, so large ones are shown only after real progress.
        let rows = chosen.rows(&prepared, &mut |rows| {
            if rows.len() < shown - shown / 25 {
                shown = rows.len();
                (context.preview)(panel(context, &chosen, &prepared.design, rows, true));
            }
        })?;
        Ok(panel(context, &chosen, &prepared.design, &rows, false))
    });
    Ok(finished.unwrap_or_else(|error| Panel::new(chosen.controls(&[error], Tone::Bad))))
}

fn panel(
    context: &Context,
    chosen: &Chosen,
    design: &Design,
    rows: &[Row],
    shrinking: bool,
) -> Panel {
    let coverage = design.coverage(rows);
    let mut blocks = chosen.controls(&design.warnings, Tone::Warning);
    blocks.push(Block::Facts(vec![
        ("Tests".into(), format!("{}{}", rows.len(), if shrinking { ", shrinking" } else { "" })),
        (
            format!("Feasible {} covered", design.noun()),
            format!("{} of {}", coverage.covered, design.feasible()),
        ),
        ("Infeasible".into(), (design.total() - design.feasible()).to_string()),
        ("Lower bound on tests".into(), design.lower_bound().to_string()),
        ("All combinations".into(), number(design.model.exhaustive_size())),
    ]));
    if context.mode != Mode::Practice {
        blocks.push(Block::Note(
            Tone::Muted,
            "The generated tests aren't shown in graded work.".into(),
        ));
        return Panel::new(blocks);
    }
    blocks.push(Block::tabs(
        context.work(),
        "_view",
        &["Tests", "Map", "Growth"],
        |tab| match tab {
            "Tests" => {
                let shown = design.model.spell(&rows[..rows.len().min(MAX_SHOWN_ROWS)]);
                let caption = match rows.len() > shown.len() {
                    true => format!("The first {} of {} tests", shown.len(), rows.len()),
                    false => PLANS[usize::from(chosen.by_defaults)].to_owned(),
                };
                let table = Table::new(
                    caption,
                    design.model.names(),
                    shown.into_iter().map(TableRow::plain),
                );
                vec![
                    Block::Table(table),
                    Block::Button(Button::command("Download as CSV", "download")),
                ]
            }
            "Map" => vec![Block::Figure(coverage_map(design, &coverage))],
            _ => {
                let defaults = design.coverage(&design.default_value_plan());
                let suites = [(PLANS[1], &defaults), (PLANS[0], &coverage)];
                vec![Block::Figure(pictures::growth(
                    design,
                    &suites[..2 - usize::from(chosen.by_defaults)],
                ))]
            }
        },
    ));
    Panel::new(blocks)
}

fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    if command.name != "download" || context.mode != Mode::Practice {
        return Err(CellError(format!("`{}` isn't available here", command.name)));
    }
    let chosen = Chosen::new(context)?;
    let prepared = Prepared::get(&chosen.source, chosen.strength)?;
    let model = &prepared.design.model;
    let rows = model.spell(&chosen.rows(&prepared, &mut |_| {})?);
    export(&model.shape(), &rows, &context.cell.id, Format::Csv)
}
