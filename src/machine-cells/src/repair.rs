//! The `machine-repair` cell: mend a bad graph, or draw a machine to a requirement.

use crate::diagram::{self, Marks};
use crate::views::{self, View};
use crate::widgets::{self, marked_later, meter, note, sentence};
use crate::{editing, source};
use edgebook_machines::analysis::{Analysis, Defect, Finding};
use edgebook_machines::compare::{Difference, Relation, compare};
use edgebook_machines::formats::{self, text};
use edgebook_machines::regex::Regex;
use edgebook_machines::{Kind, Machine};
use edgebook_panel::{Block, Cell, CellError, CellKind, Context, Mode, Panel, Score, Tone, Work};
use serde::Deserialize;

pub const KIND: CellKind = CellKind {
    name: "machine-repair",
    summary: "A bad state graph to repair",
    template: r#"machine = """
Locked -> Open : coin / unlock
Open -> Open : push / lock
"""
required = """
Locked -> Open : coin / unlock
Locked -> Locked : push / alarm
Open -> Open : coin / refund
Open -> Locked : push / lock
""""#,
    run,
    command: Some(|context, command| {
        let model = editing::model(context.work(), source::text(context, context.cell)?);
        editing::command(&context.cell.id, model, command)
    }),
    solve: Some(solve),
    secrets: &["required", "required-file", "required-expression", "solution"],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    #[expect(dead_code, reason = "`source` reads it")]
    machine: Option<String>,
    #[expect(dead_code, reason = "`source` reads it")]
    file: Option<String>,
    required: Option<String>,
    required_file: Option<String>,
    required_expression: Option<String>,
    solution: Option<String>,
    defects: Option<Vec<Defect>>,
}

/// A learner's machine, judged.
struct Verdict {
    defects: Vec<Defect>,
    findings: Vec<Finding>,
    /// Nothing if the requirement has been held back.
    difference: Option<Option<Difference>>,
}

impl Settings {
    fn required_text<'a>(&'a self, context: &Context<'a>) -> Result<Option<&'a str>, CellError> {
        let file = self.required_file.as_deref().map(|path| context.file(path)).transpose()?;
        Ok(self.required.as_deref().or(file))
    }

    fn required(&self, context: &Context, cell: &Cell) -> Result<Option<Machine>, CellError> {
        let placed = |name: &str, error| CellError(format!("in `{name}`, {error}"));
        if let Some(expression) = &self.required_expression {
            let starter = formats::read(source::text(context, cell)?);
            let alphabet = starter.map(|model| model.machine.inputs).unwrap_or_default();
            let acceptor = Regex::parse(expression, &alphabet).and_then(|r| r.acceptor(&alphabet));
            let mut acceptor = acceptor.map_err(|error| placed("required-expression", error))?;
            acceptor.finals = Analysis::of(&acceptor)?.dead;
            return Ok(Some(acceptor));
        }
        match self.required_text(context)? {
            Some(text) => Ok(Some(formats::read(text).map_err(|e| placed("required", e))?.machine)),
            None if context.mode != Mode::Practice => Ok(None),
            None => {
                Err(CellError("give `required`, `required-file` or `required-expression`".into()))
            }
        }
    }

    fn judge(
        &self,
        machine: &Machine,
        required: Option<&Machine>,
    ) -> edgebook_machines::Result<Verdict> {
        let mut machine = machine.clone();
        if let Some(required) = required {
            // Dropping an input or calling a state final mends nothing that is required.
            let dropped = required.inputs.iter().filter(|name| machine.input_named(name).is_none());
            machine.inputs.extend(dropped.cloned().collect::<Vec<_>>());
            machine.finals.truncate(required.finals.len());
            if machine.kind == Kind::Acceptor && !required.finals.is_empty() {
                machine.finals = Analysis::of(&machine)?.dead;
            }
        }
        let defects = self.defects.clone().unwrap_or(Defect::ALL.into());
        let mut findings = Analysis::of(&machine)?.findings(&machine);
        findings.retain(|finding| defects.contains(&finding.defect));
        let difference = required.map(|required| compare(&machine, required, Relation::Satisfies));
        Ok(Verdict { defects, findings, difference: difference.transpose()? })
    }
}

impl Verdict {
    fn remaining(&self) -> Vec<Defect> {
        let remains =
            |defect: &Defect| self.findings.iter().any(|finding| finding.defect == *defect);
        self.defects.iter().copied().filter(remains).collect()
    }

    /// Any machine can be rid of defects by throwing its behaviour away, so that earns nothing.
    fn score(&self) -> Option<Score> {
        let (remaining, all) = (self.remaining(), self.defects.len());
        let mut missed: Vec<_> = remaining.iter().map(|d| d.label().to_lowercase()).collect();
        let (share, summary) = match self.difference.as_ref()? {
            Some(_) => {
                missed.insert(0, "the required behaviour".to_owned());
                (0.0, "Doesn't behave as required yet".to_owned())
            }
            None if remaining.is_empty() => {
                (1.0, "Behaves as required, with no defects".to_owned())
            }
            None => (
                0.5 + 0.5 * widgets::share(all - remaining.len(), all),
                format!("Behaves as required, but has {}", missed.join(", ")),
            ),
        };
        Some(Score { missed, ..Score::new(share, summary) })
    }
}

/// What a repair cell's machine earns, for the cells that test it. A requirement that has been
/// held back counts as met.
pub fn share(context: &Context, cell: &Cell, machine: &Machine) -> Result<f64, CellError> {
    let settings: Settings = cell.settings()?;
    let verdict = settings.judge(machine, settings.required(context, cell)?.as_ref());
    Ok(verdict.map_or(0.0, |verdict| verdict.score().map_or(1.0, |score| score.share)))
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let (work, starter) = (context.work(), source::text(context, context.cell)?);
    let required = settings.required(context, context.cell)?;
    let read = editing::model(work, starter);
    let is_judged = context.mode != Mode::Exam && required.is_some();
    let unreadable = is_judged.then(|| Score::new(0.0, "The machine can't be read"));
    let Ok(model) = &read else {
        let blocks = editing::unreadable(editing::blocks(work, starter, &read, None));
        return Ok(Panel { blocks, score: unreadable });
    };
    let (mode, mut marks) = (context.mode, Marks::plain(&model.machine));
    let (headline, defects, score) = match settings.judge(&model.machine, required.as_ref()) {
        _ if mode == Mode::Exam => (marked_later(), Vec::new(), None),
        Ok(verdict) => {
            (behaviour(&verdict, mode), defects(&verdict, mode, &mut marks), verdict.score())
        }
        Err(error) => (note(Tone::Bad, sentence(&error)), Vec::new(), unreadable),
    };
    let left = [editing::blocks(work, starter, &read, Some(headline)), defects].concat();
    let is_stepping = work.text(views::SEQUENCE).is_some_and(|text| !text.is_empty());
    let mut stepped = marks.clone();
    let tabs = views::tabs(&[View::Step, View::Table], &model.machine, work, &mut stepped);
    let summary = "Try your machine".to_owned();
    let trial = Block::Details { summary, open: false, blocks: Vec::from_iter(tabs) };
    let picture = diagram::blocks(model, if is_stepping { &stepped } else { &marks }, work);
    Ok(Panel { blocks: vec![Block::Columns(vec![left, picture]), trial], score })
}

fn behaviour(verdict: &Verdict, mode: Mode) -> Block {
    match &verdict.difference {
        None => note(Tone::Muted, "Its behaviour is checked after you hand in."),
        Some(None) => note(Tone::Good, "The machine behaves as required."),
        Some(Some(difference)) if mode == Mode::Practice => {
            note(Tone::Bad, views::contrast(difference, "your machine", "the requirement"))
        }
        Some(Some(_)) => note(Tone::Bad, "The machine doesn't behave as required."),
    }
}

fn defects(verdict: &Verdict, mode: Mode, marks: &mut Marks) -> Vec<Block> {
    let (remaining, all) = (verdict.remaining(), verdict.defects.len());
    if all == 0 {
        return Vec::new();
    }
    let passed = meter("Defect checks passed", all - remaining.len(), all, String::new());
    let mut blocks = vec![Block::Meters(vec![passed])];
    if mode == Mode::Practice && !remaining.is_empty() {
        blocks.push(views::findings(&verdict.findings, marks));
    }
    blocks
}

fn solve(context: &Context) -> Result<Work, CellError> {
    let settings: Settings = context.settings()?;
    if let Some(text) = settings.solution.as_deref().or(settings.required_text(context)?) {
        return Ok(editing::holding(text));
    }
    let required = settings.required(context, context.cell)?;
    let required = required.ok_or_else(|| CellError("missing field `required`".to_owned()))?;
    Ok(editing::holding(&text::write(&required)))
}
