//! Pick the right option, or tick all the right ones.

use crate::question::{Verdict, distinct, hints, key, one_each, panel, required, unanswered};
use edgebook_panel::{Block, CellError, CellKind, Context, Input, Panel, Score, Tone, Work};
use serde::Deserialize;

const FIELD: &str = "answer";

pub const SINGLE: CellKind = CellKind {
    name: "choice",
    summary: "A question with one right option",
    template: r#"question = "A test passes. What does that show?"
options = ["The program is right", "The program is right for that input"]
answer = 2
why = ["Another input may still fail.", "A test speaks for one input only."]"#,
    run: run_single,
    command: None,
    solve: Some(|context| {
        let settings: Settings<usize> = context.settings()?;
        settings.solution(&[*required("answer", &settings.answer)?])
    }),
    secrets: &["answer", "why"],
};

pub const MULTIPLE: CellKind = CellKind {
    name: "multiple-choice",
    summary: "A question with several options to tick",
    template: r#"question = "Which are boundary values of the range 1 to 10?"
options = ["1", "5", "10"]
answer = [1, 3]
why = ["It is the minimum.", "It lies well inside the range.", "It is the maximum."]"#,
    run: run_multiple,
    command: None,
    solve: Some(|context| {
        let settings: Settings<Vec<usize>> = context.settings()?;
        settings.solution(required("answer", &settings.answer)?)
    }),
    secrets: &["answer", "why"],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings<Answer> {
    question: String,
    options: Vec<String>,
    /// Counts options from 1.
    answer: Option<Answer>,
    #[serde(default)]
    why: Vec<String>,
}

fn run_single(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings<usize> = context.settings()?;
    distinct("options", &settings.options, 2)?;
    let given = context.work().text(FIELD);
    let chosen = settings.options.iter().position(|option| Some(option.as_str()) == given);
    let verdict = match key(context, "answer", &settings.answer)? {
        None => None,
        Some(answer) => {
            let right = settings.right_ones(&[*answer])?;
            Some(chosen.map_or_else(unanswered, |index| {
                let why = &settings.why[index];
                if right[index] {
                    let feedback = vec![Block::Note(Tone::Good, format!("Right. {why}"))];
                    return Verdict { score: Score::new(1.0, "Right"), feedback };
                }
                let misconceptions = vec![format!("chose “{}”", settings.options[index])];
                let score = Score { misconceptions, ..Score::new(0.0, "Not right") };
                Verdict { score, feedback: vec![Block::Note(Tone::Bad, format!("No. {why}"))] }
            }))
        }
    };
    let control = Block::control(FIELD, "Choose one", "", Input::Radios(settings.options));
    Ok(panel(&settings.question, vec![control], verdict))
}

fn run_multiple(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings<Vec<usize>> = context.settings()?;
    distinct("options", &settings.options, 2)?;
    let given: Vec<_> = context.work().text(FIELD).unwrap_or_default().lines().collect();
    let ticked: Vec<_> = settings.options.iter().map(|option| given.contains(&&**option)).collect();
    let verdict = match key(context, "answer", &settings.answer)? {
        Some(answer) => Some(settings.judge_ticks(&settings.right_ones(answer)?, &ticked)),
        None => None,
    };
    let control = Block::control(FIELD, "Tick all that apply", "", Input::Checks(settings.options));
    Ok(panel(&settings.question, vec![control], verdict))
}

impl<Answer> Settings<Answer> {
    /// For each option, whether the answer holds it.
    fn right_ones(&self, answer: &[usize]) -> Result<Vec<bool>, CellError> {
        let count = self.options.len();
        one_each("why", &self.why, "options", count)?;
        if answer.is_empty() || answer.iter().any(|number| !(1..=count).contains(number)) {
            return Err(CellError(format!("`answer` counts the options: use 1 to {count}")));
        }
        Ok((1..=count).map(|number| answer.contains(&number)).collect())
    }

    fn solution(&self, answer: &[usize]) -> Result<Work, CellError> {
        let options = self.options.iter().zip(self.right_ones(answer)?);
        let right: Vec<_> = options.filter(|pair| pair.1).map(|pair| pair.0.as_str()).collect();
        Ok(Work::of(FIELD, right.join("\n")))
    }

    /// The share of right options ticked less the share of wrong ones, so ticking all earns 0.
    fn judge_ticks(&self, right: &[bool], ticked: &[bool]) -> Verdict {
        if !ticked.contains(&true) {
            return unanswered();
        }
        let (mut score, mut feedback, mut steps) = (Score::new(0.0, ""), Vec::new(), Vec::new());
        for (index, (option, why)) in self.options.iter().zip(&self.why).enumerate() {
            match (ticked[index], right[index]) {
                (true, true) => {
                    feedback.push(Block::Note(Tone::Good, format!("“{option}”: yes. {why}")))
                }
                (true, false) => {
                    feedback.push(Block::Note(Tone::Bad, format!("“{option}”: no. {why}")));
                    score.misconceptions.push(format!("ticked “{option}”"));
                }
                (false, true) => {
                    steps.push(format!("Tick “{option}”. {why}"));
                    score.missed.push(format!("“{option}”"));
                }
                (false, false) => {}
            }
        }
        let wanted = right.iter().filter(|is_right| **is_right).count();
        let (found, wrong) = (wanted - score.missed.len(), score.misconceptions.len());
        let penalty = wrong as f64 / (right.len() - wanted).max(1) as f64;
        score.share = (found as f64 / wanted as f64 - penalty).max(0.0);
        score.summary = format!("{found} of {wanted} found, {wrong} wrong");
        if !steps.is_empty() {
            feedback.push(hints(&format!("{} more to find", steps.len()), steps));
        }
        Verdict { score, feedback }
    }
}
