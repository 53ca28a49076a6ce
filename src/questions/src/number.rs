//! A question whose answer is a number.

use crate::arithmetic::evaluate;
use crate::question::{Verdict, hints, key, panel, required, unanswered};
use edgebook_panel::{
    Block, CellError, CellKind, Context, Control, Input, Panel, Score, Tone, Work,
};
use serde::Deserialize;

const FIELD: &str = "answer";
/// Room for the rounding in `0.1 * 3`, relative to the answer.
const ROUNDING: f64 = 1e-14;

pub const KIND: CellKind = CellKind {
    name: "number",
    summary: "A question answered with a number",
    template: r#"question = "How many pairs of numbers from 1 to 10 are there?"
answer = 100
unit = "pairs"
hint = "Each first number goes with every second one."
why = "10 × 10 = 100."
wrong = [{ value = 20, why = "That adds the ranges. Their sizes multiply." }]"#,
    run,
    command: None,
    solve: Some(|context| {
        let settings: Settings = context.settings()?;
        Ok(Work::of(FIELD, required("answer", &settings.answer)?.to_string()))
    }),
    secrets: &["answer", "tolerance", "why", "hint", "wrong"],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    question: String,
    #[serde(default)]
    unit: String,
    answer: Option<f64>,
    #[serde(default)]
    tolerance: f64,
    why: Option<String>,
    hint: Option<String>,
    #[serde(default)]
    wrong: Vec<WrongAnswer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrongAnswer {
    value: f64,
    why: String,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let typed = context.work().text(FIELD).unwrap_or_default().trim();
    let value = evaluate(typed.trim_start_matches(&settings.unit).trim_end_matches(&settings.unit));
    let verdict = match key(context, "answer", &settings.answer)? {
        Some(answer) => Some(settings.judge(*answer, value)?),
        None => None,
    };
    let error = (value.is_none() && !typed.is_empty())
        .then(|| "Type a number, such as 1500, 0.25, 2^16 or 20 * 30.".to_owned());
    let label = match settings.unit.as_str() {
        "" => "Your answer".to_owned(),
        unit => format!("Your answer ({unit})"),
    };
    let control =
        Control { field: FIELD.to_owned(), label, value: String::new(), input: Input::Line, error };
    Ok(panel(&settings.question, vec![Block::Control(control)], verdict))
}

impl Settings {
    fn judge(&self, answer: f64, value: Option<f64>) -> Result<Verdict, CellError> {
        let why = required("why", &self.why)?;
        let near = |a: f64, b: f64| (a - b).abs() <= self.tolerance + b.abs() * ROUNDING;
        if self.tolerance < 0.0 {
            return Err(CellError("`tolerance` must be 0 or more".to_owned()));
        } else if let Some(wrong) = self.wrong.iter().find(|wrong| near(wrong.value, answer)) {
            return Err(CellError(format!("`wrong` has {}, which counts as right", wrong.value)));
        }
        let Some(value) = value else { return Ok(unanswered()) };
        if near(value, answer) {
            let feedback = vec![Block::Note(Tone::Good, format!("Right. {why}"))];
            return Ok(Verdict { score: Score::new(1.0, "Right"), feedback });
        }
        let mut score = Score::new(0.0, "Not right");
        let note = match self.wrong.iter().find(|wrong| near(value, wrong.value)) {
            Some(wrong) => {
                score.misconceptions.push(format!("answered {}", wrong.value));
                format!("No. {}", wrong.why)
            }
            None => {
                let side = if value < answer { "small" } else { "large" };
                format!("That is too {side}. {}", self.hint.as_deref().unwrap_or_default())
            }
        };
        let note = Block::Note(Tone::Bad, note.trim_end().to_owned());
        Ok(Verdict { score, feedback: vec![note, hints("The working", [why.clone()])] })
    }
}
