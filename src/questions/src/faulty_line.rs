//! Inspect a listing and mark its faulty lines.

use crate::question::{Verdict, hints, key, panel, required, unanswered};
use edgebook_panel::{
    Action, Block, CellError, CellKind, Code, Context, Control, Input, LineMark, Panel, Score,
    Tone, Work,
};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

const FIELD: &str = "lines";

pub const KIND: CellKind = CellKind {
    name: "faulty-line",
    summary: "A listing in which to mark the faulty lines",
    template: r#"question = "This should return the larger number. Mark the faulty line."
code = """
int larger(int a, int b) {
    if (a > b) return a;
    return a;
}"""
faulty = { 3 = "It should return b." }
sound = { 2 = "When a equals b, either will do, so > is as good as >=." }"#,
    run,
    command: None,
    solve: Some(|context| {
        let settings: Settings = context.settings()?;
        let faulty = required("faulty", &settings.faulty)?;
        Ok(Work::of(FIELD, list(by_line("faulty", faulty, usize::MAX)?.keys())))
    }),
    secrets: &["faulty", "sound", "hint"],
};

/// An explanation for each of some lines, by line number.
type Explanations = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    question: String,
    code: Option<String>,
    file: Option<String>,
    language: Option<String>,
    faulty: Option<Explanations>,
    #[serde(default)]
    sound: Explanations,
    hint: Option<String>,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let text = match (&settings.code, &settings.file) {
        (Some(code), None) => code.trim_end(),
        (None, Some(path)) => context.file(path)?.trim_end(),
        _ => return Err(CellError("give the listing as either `code` or `file`".to_owned())),
    };
    let count = text.lines().count();
    let (marked, error) = marked_lines(context.work().text(FIELD).unwrap_or_default(), count);
    let faulty = key(context, "faulty", &settings.faulty)?;
    let faulty = faulty.map(|faulty| by_line("faulty", faulty, count)).transpose()?;

    let mark = |line: usize| {
        let (tone, badge, tip) = match &faulty {
            _ if !marked.contains(&line) => (Tone::Plain, "", "Mark this line as faulty"),
            None => (Tone::Accent, "marked", "Unmark this line"),
            Some(faulty) if faulty.contains_key(&line) => (Tone::Good, "fault", "Unmark this line"),
            Some(_) => (Tone::Bad, "sound", "Unmark this line"),
        };
        let toggled = list(marked.symmetric_difference(&BTreeSet::from([line])));
        let action = Some(Action::Set(Work::of(FIELD, toggled)));
        LineMark { line, tone, badge: badge.to_owned(), tip: tip.to_owned(), action }
    };
    let written = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let lines = written.map(|(line, _)| mark(line)).collect();
    let language = settings.language.clone().unwrap_or_else(|| "c".to_owned());
    let code = Code { language, text: text.to_owned(), lines, spans: Vec::new() };
    let label = "Faulty lines (choose them above, or type their numbers)".to_owned();
    let control =
        Control { field: FIELD.to_owned(), label, value: String::new(), input: Input::Line, error };
    let verdict = faulty.map(|faulty| settings.judge(&faulty, &marked, count)).transpose()?;
    Ok(panel(&settings.question, vec![Block::Code(code), Block::Control(control)], verdict))
}

impl Settings {
    /// Each sound line that is marked cancels a fault that is found.
    fn judge(
        &self,
        faulty: &BTreeMap<usize, &str>,
        marked: &BTreeSet<usize>,
        count: usize,
    ) -> Result<Verdict, CellError> {
        let sound = by_line("sound", &self.sound, count)?;
        if faulty.is_empty() || sound.keys().any(|line| faulty.contains_key(line)) {
            return Err(CellError(
                "`faulty` needs a line or more, none also in `sound`".to_owned(),
            ));
        } else if marked.is_empty() {
            return Ok(unanswered());
        }
        let (mut score, mut feedback) = (Score::new(0.0, ""), Vec::new());
        for line in marked {
            if let Some(why) = faulty.get(line) {
                feedback.push(Block::Note(Tone::Good, format!("Line {line} is faulty. {why}")));
                continue;
            }
            let why = sound.get(line).unwrap_or(&"No input makes it go against the requirement.");
            feedback.push(Block::Note(Tone::Bad, format!("Line {line} is sound. {why}")));
            score.misconceptions.push(format!("marked line {line}"));
        }
        let mut steps = Vec::from_iter(self.hint.clone());
        for (line, why) in faulty.iter().filter(|(line, _)| !marked.contains(line)) {
            score.missed.push(format!("line {line}"));
            steps.push(format!("Line {line}. {why}"));
        }
        if !score.missed.is_empty() {
            feedback.push(hints(&format!("{} more to find", score.missed.len()), steps));
        }
        let (found, wrong) = (faulty.len() - score.missed.len(), score.misconceptions.len());
        score.share = found.saturating_sub(wrong) as f64 / faulty.len() as f64;
        score.summary = format!("{found} of {} faulty lines, {wrong} wrong", faulty.len());
        Ok(Verdict { score, feedback })
    }
}

fn marked_lines(typed: &str, count: usize) -> (BTreeSet<usize>, Option<String>) {
    let (mut marked, mut error) = (BTreeSet::new(), None);
    for word in typed.split([',', ';', ' ']).filter(|word| !["", "and"].contains(word)) {
        match word.parse() {
            Ok(line) if (1..=count).contains(&line) => _ = marked.insert(line),
            _ => error = Some(format!("“{word}” is not a line number from 1 to {count}.")),
        }
    }
    (marked, error)
}

fn by_line<'a>(
    name: &str,
    explanations: &'a Explanations,
    count: usize,
) -> Result<BTreeMap<usize, &'a str>, CellError> {
    let entry = |(line, why): (&String, &'a String)| match line.parse() {
        Ok(line) if (1..=count).contains(&line) => Ok((line, why.as_str())),
        _ => Err(CellError(format!("`{name}` names line {line}, which the listing doesn't have"))),
    };
    explanations.iter().map(entry).collect()
}

fn list<'a>(lines: impl Iterator<Item = &'a usize>) -> String {
    lines.map(usize::to_string).collect::<Vec<_>>().join(", ")
}
