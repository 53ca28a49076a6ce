//! Checks the course in the editor, and hands it out in each form.

use super::{draft, linked_draft, text_of};
use crate::archive::{file, zip};
use crate::{KeyMaker, check, check_tables, gradescope_package, hand_out, link, scorm_package};
use edgebook_notebook::{Diagnostic, load_leniently};
use edgebook_panel::{
    Block, Button, CellError, CellKind, Command, Context, Effect, Input, Mode, Panel, Tone, Work,
};
use edgebook_site::Assets;

/// The last check's blocks as JSON, and the last link. Both hold only while the course has the
/// fingerprint in `MADE_FROM`.
const REPORT: &str = "_report";
const LINK: &str = "_link";
const MADE_FROM: &str = "_made-from";
/// The page attaches its own scripts and styles to a command that starts with `site-files`.
const BUTTONS: [(&str, &str); 6] = [
    ("Check", "check"),
    ("One HTML file", "site-files single"),
    ("Static site", "site-files site"),
    ("Link", "link"),
    ("SCORM package", "site-files scorm"),
    ("Gradescope autograder", "site-files gradescope"),
];

pub const KIND: CellKind = CellKind {
    name: "hand-out",
    summary: "Checks a course and hands it out",
    template: "",
    run,
    command: Some(command),
    solve: None,
    secrets: &[],
};

fn run(context: &Context) -> Result<Panel, CellError> {
    let sources = linked_draft(context);
    let mode = match load_leniently(&sources).0.mode {
        Mode::Practice => "Practice: students get all feedback, and can read the answers.",
        Mode::Graded => {
            "Graded: suites are scored at once, so their reference programs go out too. Answers, solutions and held-back faults don't."
        }
        Mode::Exam => {
            "Exam: no feedback. No answer, reference or key goes out, only programs that an exercise shows."
        }
    };
    let buttons = BUTTONS.map(|(label, command)| Block::Button(Button::command(label, command)));
    let mut blocks = vec![Block::Text(mode.to_owned()), Block::Toolbar(buttons.to_vec())];
    if text_of(context, MADE_FROM) == draft::version(&sources) {
        if !text_of(context, LINK).is_empty() {
            blocks.push(Block::control(LINK, "The link to give to students", "", Input::Line));
        }
        blocks.extend(
            serde_json::from_str::<Vec<Block>>(text_of(context, REPORT)).unwrap_or_default(),
        );
    }
    Ok(Panel::new(blocks))
}

/// Nothing is handed out that doesn't pass its check.
fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let sources = linked_draft(context);
    let mut keys = KeyMaker::new(context.files).reporting(context.progress);
    let checked = check(&sources, &mut keys, context.progress);
    let mut report: Vec<_> =
        checked.diagnostics.iter().map(|found| Block::Note(Tone::Bad, found.to_string())).collect();
    if report.is_empty() {
        report.push(Block::Note(
            Tone::Good,
            "Every starter falls short, and every solution earns full marks.".to_owned(),
        ));
        report.extend(check_tables(&checked).into_iter().map(Block::Table));
    }
    let set = Work::of(REPORT, serde_json::to_string(&report)?)
        .with(MADE_FROM, draft::version(&sources))
        .with(LINK, "");
    if command.name == "check" || !checked.diagnostics.is_empty() {
        return Ok(Effect { set, ..Effect::default() });
    } else if command.name == "link" {
        let link = link(&sources, text_of(context, "_address")).map_err(CellError)?;
        return Ok(Effect { set: set.with(LINK, link), ..Effect::default() });
    }
    let web: Vec<_> = command.uploads.iter().map(|file| (&*file.name, &*file.bytes)).collect();
    let assets = Assets { web: &web, course: &[] };
    let book =
        hand_out(&sources, &mut keys).map_err(|found| CellError(Diagnostic::list(&found)))?;
    let (ending, bytes) = match command.name.trim_start_matches("site-files ") {
        "single" => (".html", edgebook_site::single_file(&assets, &book).into_bytes()),
        "scorm" => {
            ("-scorm.zip", scorm_package(&book, &edgebook_site::single_file(&assets, &book)))
        }
        "gradescope" => (
            "-gradescope.zip",
            gradescope_package(&sources, &mut keys, &assets).map_err(CellError)?,
        ),
        "site" => {
            let files = edgebook_site::build(&assets, &book)
                .into_iter()
                .map(|(path, bytes)| file(path, bytes));
            ("-site.zip", zip(&files.collect::<Vec<_>>()))
        }
        name => return Err(super::unknown_command(name)),
    };
    let message = match ending {
        "-scorm.zip" => Some(crate::scorm_caveats(&book).join(" ")),
        "-gradescope.zip" => Some("This holds the answers. Give it only to Gradescope.".to_owned()),
        _ => None,
    };
    Ok(Effect { set, message, download: Some(file(book.id + ending, bytes)), ..Effect::default() })
}
