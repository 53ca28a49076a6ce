//! The controls beside the editor, with which a learner says what their program takes and gives.

use crate::recipe::{ANSWER_PARTS, AUTOMATIC, NO_PROBLEM, Recipe, Written, are_alike, field};
use crate::words::owned;
use edgebook_panel::*;

pub fn stubs(written: &Written, recipe: &Recipe) -> Option<Block> {
    let ticked = owned(recipe.stubs.iter().map(|(name, _)| name)).join("\n");
    (!written.stubs.is_empty()).then(|| {
        Block::control(
            field::STUBBED,
            "Replace with a stub",
            ticked,
            Input::Checks(owned(written.stubs.keys())),
        )
    })
}

/// The problem or the inputs, and how the program is read.
pub fn subject(context: &Context, written: &Written, recipe: &Recipe) -> Vec<Block> {
    let mut blocks = Vec::new();
    if !written.problems.is_empty() {
        let choices =
            owned([NO_PROBLEM].into_iter().chain(written.problems.iter().map(String::as_str)));
        blocks.push(Block::control(
            field::PROBLEM,
            "Check it against a problem",
            recipe.problem.as_deref().unwrap_or(NO_PROBLEM),
            Input::Select(choices),
        ));
    }
    if recipe.problem.is_none() && recipe.reference.is_none() {
        blocks.push(Block::control(
            field::INPUTS,
            "Inputs, one to a line, as in a = 1..200",
            recipe.inputs.join("\n"),
            Input::Paragraph,
        ));
        let guessed = recipe.pasted.suggest_inputs().unwrap_or_default();
        if !guessed.is_empty() && !are_alike(&guessed, &recipe.inputs) {
            let guess = Work::of(field::INPUTS, guessed.join("\n"));
            blocks.push(Block::Button(Button::set("Guess the inputs from the program", guess)));
        }
    }
    let program =
        edgebook_lang::compile(&recipe.pasted.source, Default::default()).unwrap_or_default();
    let functions = [AUTOMATIC]
        .into_iter()
        .chain(program.own_functions().map(|(_, function)| function.name.as_str()));
    let mut reading = vec![
        Block::control(
            field::ENTRY,
            "Function to test",
            recipe.pasted.entry.as_deref().unwrap_or(AUTOMATIC),
            Input::Select(owned(functions)),
        ),
        Block::control(
            field::ANSWER,
            "If it prints, the answer is",
            ANSWER_PARTS[0].0,
            Input::Select(owned(ANSWER_PARTS.map(|part| part.0))),
        ),
    ];
    if context.work().text(field::ANSWER) == Some(ANSWER_PARTS[4].0) {
        reading.push(Block::control(field::MARKER, "The text before the answer", "", Input::Line));
    }
    if recipe.problem.is_none() {
        let label = "What it reads after the inputs, such as the -1 that ends a loop";
        reading.push(Block::control(
            field::SENTINEL,
            label,
            owned(&recipe.then).join(" "),
            Input::Line,
        ));
    } else {
        reading.push(Block::control(
            field::ORDER,
            "The order in which it reads the inputs, if its names don't show it",
            "",
            Input::Line,
        ));
        reading.push(Block::control(
            field::MEANINGS,
            "Its own words or codes, one to a line, as in: no good = OutOfRange",
            "",
            Input::Paragraph,
        ));
    }
    if recipe.problem(context.files).is_ok_and(|problem| problem.spec.date.is_some()) {
        reading.push(Block::control(
            field::DATE_ORDER,
            "It prints a date as",
            AUTOMATIC,
            Input::Select(owned([AUTOMATIC, "mdy", "dmy", "ymd"])),
        ));
    }
    blocks.push(Block::Details {
        summary: "How the program is read".into(),
        open: false,
        blocks: reading,
    });
    blocks
}
