//! What all questions share: how much of a verdict each mode shows.

use edgebook_panel::{Block, CellError, Context, Hint, Mode, Panel, Score, Tone, prose};

/// A question's answer, judged.
pub struct Verdict {
    pub score: Score,
    pub feedback: Vec<Block>,
}

/// The question, its controls, and the verdict if there is one: see [`key`].
pub fn panel(question: &str, controls: Vec<Block>, verdict: Option<Verdict>) -> Panel {
    let mut blocks = vec![Block::Prose(prose(question))];
    blocks.extend(controls);
    let Some(Verdict { score, feedback }) = verdict else {
        blocks.push(Block::Note(Tone::Muted, "This is marked after you hand in.".to_owned()));
        return Panel::new(blocks);
    };
    blocks.extend(feedback);
    Panel { blocks, score: Some(score) }
}

/// The setting that holds the answer, if this mode judges. A graded hand-out doesn't have it.
pub fn key<'a, T>(
    context: &Context,
    name: &str,
    setting: &'a Option<T>,
) -> Result<Option<&'a T>, CellError> {
    match context.mode {
        Mode::Practice => required(name, setting).map(Some),
        Mode::Graded => Ok(setting.as_ref()),
        Mode::Exam => Ok(None),
    }
}

pub fn required<'a, T>(name: &str, setting: &'a Option<T>) -> Result<&'a T, CellError> {
    setting.as_ref().ok_or_else(|| CellError(format!("missing field `{name}`")))
}

/// Refuses a list that is too short, or whose entries a control couldn't tell apart.
pub fn distinct(name: &str, entries: &[String], fewest: usize) -> Result<(), CellError> {
    if entries.len() < fewest {
        return Err(CellError(format!("`{name}` needs at least {fewest} entries")));
    }
    for (index, entry) in entries.iter().enumerate() {
        if entry.trim().is_empty() || entry.contains('\n') {
            return Err(CellError(format!("each of `{name}` must be one line of text")));
        } else if entries[..index].contains(entry) {
            return Err(CellError(format!("`{name}` has “{entry}” twice: remove one")));
        }
    }
    Ok(())
}

/// Refuses a list that doesn't have one entry for each of another's.
pub fn one_each(
    name: &str,
    entries: &[String],
    other: &str,
    count: usize,
) -> Result<(), CellError> {
    let found = entries.iter().filter(|entry| !entry.trim().is_empty()).count();
    if found == count && entries.len() == count {
        return Ok(());
    }
    Err(CellError(format!("`{name}` has {found} entries for {count} {other}: give one for each")))
}

pub fn hints(label: &str, steps: impl IntoIterator<Item = String>) -> Block {
    let (label, steps) = (label.to_owned(), steps.into_iter().collect());
    Block::Hints(vec![Hint { label, steps, ..Hint::default() }])
}

pub fn unanswered() -> Verdict {
    let score = Score { missed: vec!["no answer".to_owned()], ..Score::new(0.0, "Not answered") };
    Verdict { score, feedback: Vec::new() }
}
