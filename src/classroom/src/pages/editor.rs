//! The course editor: one file at a time, beside a live preview.

use super::{additions, draft, text_of};
use crate::archive::{file, zip};
use crate::public_course;
use edgebook_notebook::{
    Course, Diagnostic, Lesson, MANIFEST, kinds, load_leniently, parse_lesson,
};
use edgebook_panel::{
    Block, Button, CellError, CellKind, Command, Context, Editor, Effect, Files, Input, Mode, Page,
    Panel, SpanMark, Tone,
};
use std::ops::Range;

const OPEN: &str = "open";
const NAME: &str = "_name";
const VIEW: &str = "_view";
const VARIANT: &str = "_variant";
/// How a problem is shown while one of its files is open.
const TRIAL_SETTINGS: &str = "criteria = [\"robust\", \"branch\", \"mutation\"]\noracle = true";
const VIEWS: [&str; 2] = ["As students see it", "With all feedback"];

pub const KIND: CellKind = CellKind {
    name: "course-editor",
    summary: "A course's files, with a live preview",
    template: "",
    run,
    command: Some(command),
    solve: None,
    secrets: &[],
};

fn run(context: &Context) -> Result<Panel, CellError> {
    let files = draft::files(context.work());
    let open = open_path(context, &files);
    let (course, diagnostics) = load_leniently(&files);
    let text = files.get(open).cloned().unwrap_or_default();
    let (here, elsewhere): (Vec<_>, Vec<_>) =
        diagnostics.iter().partition(|found| found.file == open);
    let editor = Editor {
        field: draft::field(open),
        label: open.to_owned(),
        language: open.rsplit('.').next().unwrap_or_default().to_owned(),
        marks: here.into_iter().map(|diagnostic| mark(&text, diagnostic)).collect(),
        text,
    };
    let mut bar =
        vec![Block::control(OPEN, "File", open, Input::Select(files.keys().cloned().collect()))];
    if open.starts_with("lessons/") {
        let add = kinds().map(|kind| {
            Button::command(
                format!("{}: {}", kind.name, kind.summary),
                format!("add-cell {}", kind.name),
            )
        });
        bar.push(Block::Menu("Add a cell".to_owned(), add.collect()));
    }
    bar.extend(copy_menus(context.files));
    bar.push(Block::Button(Button::command("Save the course", "save")));

    let mut blocks = vec![Block::Toolbar(bar), more_actions(open)];
    blocks.extend(elsewhere.into_iter().map(|found| Block::Note(Tone::Bad, found.to_string())));
    blocks.push(Block::Columns(vec![vec![Block::Editor(editor)], preview(context, course, open)]));
    Ok(Panel::new(blocks))
}

fn command(context: &Context, command: &Command) -> Result<Effect, CellError> {
    let (mut files, library) = (draft::files(context.work()), context.files);
    let open = open_path(context, &files).to_owned();
    let named = |default: &str| {
        Some(Page::slug(text_of(context, NAME)))
            .filter(|name| !name.is_empty())
            .unwrap_or(default.to_owned())
    };
    let open = match command.name.split_once(' ').unwrap_or((&command.name, "")) {
        ("add-cell", kind) => additions::add_cell(&mut files, library, &open, kind)?,
        ("copy-lesson", id) => additions::copy_lesson(&mut files, library, id)?,
        ("copy-problem", name) => additions::copy_problem(&mut files, library, name),
        ("new-lesson", _) => additions::new_lesson(&mut files, &named("lesson"))?,
        ("new-problem", _) => additions::new_problem(&mut files, &named("problem")),
        ("new-course", _) => additions::start_again(&mut files, &named(draft::STARTER_ID)),
        ("new-file", _) if draft::is_path(text_of(context, NAME)) => {
            files.entry(text_of(context, NAME).to_owned()).or_default();
            text_of(context, NAME).to_owned()
        }
        ("new-file", _) => {
            return Err(CellError("Give the file a name, such as models/lamp.dot.".to_owned()));
        }
        ("delete", _) => additions::delete(&mut files, &open)?,
        ("open", _) => {
            files = draft::uploaded(&command.uploads)?;
            MANIFEST.to_owned()
        }
        ("save", _) => {
            let id = Some(load_leniently(&files).0.id)
                .filter(|id| draft::is_path(id))
                .unwrap_or("course".to_owned());
            let entries: Vec<_> =
                files.into_iter().map(|(path, text)| file(format!("{id}/{path}"), text)).collect();
            let message = Some("This holds the answers. Keep it to yourself.".to_owned());
            return Ok(Effect {
                download: Some(file(format!("{id}-source.zip"), zip(&entries))),
                message,
                ..Effect::default()
            });
        }
        (name, _) => return Err(super::unknown_command(name)),
    };
    let message = ["new-course", "open"]
        .contains(&command.name.as_str())
        .then(|| "This replaces the course that was here. Undo brings it back.".to_owned());
    let set = draft::edit(&files).with(OPEN, open).with(NAME, "");
    Ok(Effect { set, message, ..Effect::default() })
}

fn open_path<'a>(context: &Context, files: &'a Files) -> &'a str {
    let chosen = files.keys().find(|path| *path == text_of(context, OPEN));
    chosen
        .or(files.keys().find(|path| path.starts_with("lessons/")))
        .map_or(MANIFEST, String::as_str)
}

fn copy_menus(library: &Files) -> [Block; 2] {
    let lessons = library.iter().filter_map(|(path, markdown)| {
        let id = path.strip_prefix("lessons/")?.strip_suffix(".md")?;
        Some(Button::command(
            markdown.lines().next()?.strip_prefix("# ")?,
            format!("copy-lesson {id}"),
        ))
    });
    let mut lessons: Vec<_> = lessons.collect();
    lessons.sort_by(|a, b| a.label.cmp(&b.label));
    let problems = library
        .keys()
        .filter_map(|path| path.strip_prefix("problems/")?.strip_suffix("/problem.toml"));
    let problems = problems.map(|name| Button::command(name, format!("copy-problem {name}")));
    [
        Block::Menu("Copy a lesson".to_owned(), lessons),
        Block::Menu("Copy a problem".to_owned(), problems.collect()),
    ]
}

fn more_actions(open: &str) -> Block {
    let new = ["lesson", "problem", "file", "course"]
        .map(|what| Block::Button(Button::command(format!("New {what}"), format!("new-{what}"))));
    let name = Block::control(NAME, "Name", "", Input::Line);
    let label = "Open a course, in place of this one: its folder, or a zip of it".to_owned();
    let blocks = vec![
        Block::Toolbar([name].into_iter().chain(new).collect()),
        Block::Upload { label, accept: String::new(), multiple: true, command: "open".to_owned() },
        Block::Toolbar(vec![Block::Button(Button::command(format!("Delete {open}"), "delete"))]),
    ];
    Block::Details { summary: "New, open and delete".to_owned(), open: false, blocks }
}

/// The open lesson, or for a problem's file a suite on that problem, or else the first lesson.
fn preview(context: &Context, mut course: Course, open: &str) -> Vec<Block> {
    let mut controls = Vec::new();
    if course.mode != Mode::Practice {
        controls.push(Block::control(
            VIEW,
            "Preview",
            VIEWS[0],
            Input::Select(VIEWS.map(str::to_owned).to_vec()),
        ));
    }
    let names: Vec<_> = course.variants.iter().map(|variant| variant.name.clone()).collect();
    let variant = names.iter().position(|name| name == text_of(context, VARIANT)).unwrap_or(0);
    if let Some(first) = names.first() {
        controls.push(Block::control(VARIANT, "Variant", first, Input::Select(names.clone())));
    }
    let problem = open.strip_prefix("problems/").and_then(|rest| rest.split('/').next());
    if let Some(name) = problem {
        let markdown = format!(
            "# {name}\n\n```suite\nid = \"try\"\nproblem = {}\n{}\n```",
            toml::Value::from(name),
            TRIAL_SETTINGS
        );
        course.lessons = vec![parse_lesson("preview", &markdown, &course.files).0];
        (course.mode, course.variants) = (Mode::Practice, Vec::new());
        controls.clear();
    } else if text_of(context, VIEW) == VIEWS[1] {
        course.mode = Mode::Practice;
    } else {
        match public_course(&course) {
            Ok(public) => course = public,
            Err(diagnostic) => return vec![Block::Note(Tone::Bad, diagnostic.to_string())],
        }
    }
    let lesson = course.lessons.iter().find(|lesson| Lesson::path(&lesson.id) == open);
    let Some(lesson) = lesson.or(course.lessons.first().filter(|_| !open.starts_with("lessons/")))
    else {
        return vec![Block::Note(
            Tone::Muted,
            format!("A lesson shows here once {MANIFEST} lists it."),
        )];
    };
    let preview = Block::Preview {
        page: lesson.to_page(course.mode),
        files: course.files_of_variant(Some(variant)),
    };
    (!controls.is_empty())
        .then_some(Block::Toolbar(controls))
        .into_iter()
        .chain([preview])
        .collect()
}

fn mark(text: &str, diagnostic: &Diagnostic) -> SpanMark {
    let Range { start, end } = edgebook_meaning::span_of_line(text, diagnostic.line);
    let tip = format!("{} ({})", diagnostic.message, diagnostic.fix);
    SpanMark { start, end, tone: Tone::Bad, tip, action: None }
}
