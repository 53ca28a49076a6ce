//! Match each item with an option, or sort items into groups.

use crate::question::{Verdict, distinct, key, one_each, panel, required};
use edgebook_panel::{Block, CellError, CellKind, Context, Input, Page, Panel, Score, Tone, Work};
use serde::Deserialize;

pub const KIND: CellKind = CellKind {
    name: "matching",
    summary: "Items to match with options, or to sort into groups",
    template: r#"question = "Which is which?"
options = ["Fault", "Failure"]
items = ["The screen shows 31 April", "Line 9 has <= for <"]
answer = ["Failure", "Fault"]
why = ["It is seen when the program runs.", "It is in the program's text."]"#,
    run,
    command: None,
    solve: Some(solve),
    secrets: &["answer", "why"],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    question: String,
    options: Vec<String>,
    items: Vec<String>,
    /// The option for each item.
    answer: Option<Vec<String>>,
    #[serde(default)]
    why: Vec<String>,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    distinct("options", &settings.options, 2)?;
    distinct("items", &settings.items, 1)?;
    let answer = key(context, "answer", &settings.answer)?;
    if let Some(answer) = answer {
        one_each("answer", answer, "items", settings.items.len())?;
        one_each("why", &settings.why, "items", settings.items.len())?;
        if let Some(stray) = answer.iter().find(|option| !settings.options.contains(option)) {
            return Err(CellError(format!("`answer` has “{stray}”, which is not in `options`")));
        }
    }
    let choices: Vec<_> = [String::new()].into_iter().chain(settings.options.clone()).collect();
    let (mut controls, mut score) = (Vec::new(), Score::new(0.0, ""));
    for (index, (item, field)) in settings.items.iter().zip(fields(&settings.items)).enumerate() {
        controls.push(Block::control(&field, item, "", Input::Select(choices.clone())));
        let Some(answer) = answer else { continue };
        let (given, why) = (context.work().text(&field).unwrap_or_default(), &settings.why[index]);
        if given == answer[index] {
            controls.push(Block::Note(Tone::Good, format!("Right. {why}")));
            continue;
        }
        score.missed.push(format!("“{item}”"));
        if !given.is_empty() {
            controls.push(Block::Note(Tone::Bad, format!("Not “{given}”. {why}")));
            score.misconceptions.push(format!("matched “{item}” with “{given}”"));
        }
    }
    let (count, right) = (settings.items.len(), settings.items.len() - score.missed.len());
    score.share = right as f64 / count as f64;
    score.summary = format!("{right} of {count} matched");
    Ok(panel(&settings.question, controls, answer.map(|_| Verdict { score, feedback: Vec::new() })))
}

fn solve(context: &Context) -> Result<Work, CellError> {
    let settings: Settings = context.settings()?;
    let pairs = fields(&settings.items).into_iter().zip(required("answer", &settings.answer)?);
    Ok(Work(pairs.map(|(field, option)| (field, option.as_str().into())).collect()))
}

/// A field is named after its item, so that answers stay with items that are reordered.
fn fields(items: &[String]) -> Vec<String> {
    let field = |item: &String| {
        let slug = Page::slug(item);
        let earlier_twins = items.iter().filter(|other| *other < item && Page::slug(other) == slug);
        format!("match{}-{slug}", "-".repeat(earlier_twins.count()))
    };
    items.iter().map(field).collect()
}
