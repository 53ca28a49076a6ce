//! The `machine-expression` cell: a regular expression, its acceptor, and whether that matches a
//! given one.

use crate::diagram;
use crate::source;
use crate::widgets::{self, marked_later, note};
use edgebook_machines::compare::{Difference, Relation, compare};
use edgebook_machines::regex::{Regex, from_acceptor};
use edgebook_machines::{ACCEPT, Kind, Machine, VERDICTS, symbols};
use edgebook_panel::{Block, CellError, CellKind, Context, Mode, Panel, Score, Tone, Work};
use serde::Deserialize;

const FIELD: &str = "expression";
const SYNTAX: &str = "`a|b` either, `a*` any number, `a+` one or more, `a?` one or none, \
                      `a{2,3}` two or three, `.` any symbol, `ε` nothing. Brackets group.";

pub const KIND: CellKind = CellKind {
    name: "machine-expression",
    summary: "A regular expression, drawn as an acceptor and compared with one",
    template: r#"machine = """
Even -> Odd : a
Odd -> Even : a
accept: Even
"""
starter = "a*""#,
    run,
    command: None,
    solve: Some(|context| {
        let machine = source::current(context)??.machine;
        Ok(Work::of(FIELD, from_acceptor(&machine)?.regex.spell()))
    }),
    secrets: &[],
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    machine: Option<String>,
    file: Option<String>,
    starter: String,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    if settings.machine.is_none() && settings.file.is_none() && source::linked(context).is_none() {
        return Ok(panel(context, &settings, None));
    }
    source::with_model(context, |model| match model.machine.kind {
        Kind::Acceptor => Ok(panel(context, &settings, Some(&model.machine))),
        _ => {
            let error =
                "an expression is compared with an acceptor; name its states with `accept:`";
            source::unusable(context, edgebook_machines::MachineError::new(error))
        }
    })
}

fn panel(context: &Context, settings: &Settings, target: Option<&Machine>) -> Panel {
    let typed = context.work().text(FIELD).unwrap_or(&settings.starter);
    let alphabet = target.map_or(&[][..], |machine| &machine.inputs);
    let own = Regex::parse(typed, alphabet).and_then(|regex| regex.acceptor(alphabet));
    let verdict = target
        .map(|target| compare(own.as_ref().map_err(Clone::clone)?, target, Relation::Equivalent));
    let error = own.as_ref().err().or(verdict.as_ref().and_then(|verdict| verdict.as_ref().err()));
    let mut blocks = vec![
        widgets::line(FIELD, "Regular expression", &settings.starter, error),
        note(Tone::Muted, SYNTAX),
    ];
    let mut pictures =
        Vec::from_iter(target.map(|machine| diagram::figure(machine, "The acceptor to match")));
    // Beside a target, the learner's own acceptor shows whether the two match.
    if let Some(own) = own.as_ref().ok().filter(|_| !typed.trim().is_empty())
        && (target.is_none() || context.mode == Mode::Practice)
    {
        pictures.push(diagram::figure(own, "The smallest acceptor for your expression"));
    }
    let judged = match verdict {
        None => None,
        Some(_) if context.mode == Mode::Exam => Some((marked_later(), None)),
        Some(_) if typed.trim().is_empty() => {
            Some((note(Tone::Muted, "Type an expression."), Some(Score::new(0.0, "Not answered"))))
        }
        Some(Err(_)) => {
            let text = "The two are compared once the expression can be used.";
            Some((note(Tone::Muted, text), Some(Score::new(0.0, "The expression can't be used"))))
        }
        Some(Ok(None)) => {
            let text = "The expression matches exactly what the acceptor accepts.";
            Some((note(Tone::Good, text), Some(Score::new(1.0, "The languages are the same"))))
        }
        Some(Ok(difference)) => {
            let shown = difference.filter(|_| context.mode == Mode::Practice);
            let text = shown.as_ref().map_or("The two don't match yet.".to_owned(), explain);
            let score = Score {
                missed: vec!["the acceptor's language".into()],
                ..Score::new(0.0, "The languages differ")
            };
            Some((note(Tone::Bad, text), Some(score)))
        }
    };
    let (feedback, score) = judged.unzip();
    blocks.extend(feedback);
    blocks.push(Block::Columns(
        pictures.into_iter().map(|figure| vec![Block::Figure(figure)]).collect(),
    ));
    Panel { blocks, score: score.flatten() }
}

fn explain(difference: &Difference) -> String {
    let string = match difference.inputs.is_empty() {
        true => "the empty string".to_owned(),
        false => format!("“{}”", symbols::write(difference.inputs.iter().map(String::as_str))),
    };
    if difference.first == VERDICTS[ACCEPT] {
        format!("Your expression matches {string}, which the acceptor rejects.")
    } else {
        format!("The acceptor accepts {string}, which your expression doesn't match.")
    }
}
