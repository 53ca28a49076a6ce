//! An answer in the learner's own words, which an instructor marks.

use edgebook_panel::{Block, CellError, CellKind, Context, Input, Mode, Panel, prose};
use serde::Deserialize;

const FIELD: &str = "answer";

pub const KIND: CellKind = CellKind {
    name: "free-text",
    summary: "An answer in the learner's own words",
    template: r#"question = "Why did you choose these tests?"
model = "Each one sits where the program's behaviour changes.""#,
    run,
    command: None,
    solve: None,
    secrets: &["model"],
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    question: String,
    /// A model answer, offered in practice once the learner has written their own.
    model: Option<String>,
}

fn run(context: &Context) -> Result<Panel, CellError> {
    let settings: Settings = context.settings()?;
    let mut blocks = vec![
        Block::Prose(prose(&settings.question)),
        Block::control(FIELD, "Your answer", "", Input::Paragraph),
    ];
    let answered = context.work().text(FIELD).is_some_and(|text| !text.trim().is_empty());
    if let Some(model) = settings.model.filter(|_| answered && context.mode == Mode::Practice) {
        let summary = "Compare with a model answer".to_owned();
        blocks.push(Block::Details {
            summary,
            open: false,
            blocks: vec![Block::Prose(prose(&model))],
        });
    }
    Ok(Panel::new(blocks))
}
