//! A lesson's Markdown, split into prose and cells.

use crate::text::{did_you_mean, line_of_key};
use crate::{Diagnostic, Lesson, Prose, Section};
use crate::{kind, parse_cell};
use edgebook_meaning::{clean, line_at};
use edgebook_panel::Files;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag};
use std::collections::BTreeSet;
use std::ops::Range;

/// Fences that quote settings instead of being a cell with a misspelt kind.
const QUOTING_LANGUAGES: [&str; 5] = ["", "toml", "text", "markdown", "c"];

/// A heading or a fenced block at the top level of a lesson.
struct Landmark {
    range: Range<usize>,
    role: Role,
    text: String,
}

enum Role {
    Heading(HeadingLevel),
    Fence(String),
}

/// Reads a lesson, whose cells may name `files`. A lesson with mistakes is still returned whole.
pub fn parse_lesson(id: &str, markdown: &str, files: &Files) -> (Lesson, Vec<Diagnostic>) {
    let (path, markdown) = (Lesson::path(id), clean(markdown));
    let mut lesson = Lesson { id: id.to_owned(), title: id.to_owned(), sections: Vec::new() };
    let mut diagnostics = Vec::new();
    let mut landmarks = landmarks(&markdown).into_iter().peekable();
    let is_title = |landmark: &Landmark| {
        matches!(landmark.role, Role::Heading(HeadingLevel::H1))
            && markdown[..landmark.range.start].trim().is_empty()
    };
    let mut start = 0;
    match landmarks.next_if(is_title) {
        Some(title) => (lesson.title, start) = (title.text, title.range.end),
        None => {
            let fix = "start the file with `# Title`";
            diagnostics.push(Diagnostic::new(&path, 1, "the lesson has no title", fix));
        }
    }
    let mut heading = String::new();
    for Landmark { range, role, text } in landmarks {
        if matches!(&role, Role::Fence(info) if !is_cell(info, &text)) {
            continue;
        }
        let before = prose_section(&markdown, start..range.start, std::mem::take(&mut heading));
        lesson.sections.extend(before);
        match role {
            Role::Heading(_) => (heading, start) = (text, range.start),
            Role::Fence(info) => {
                let line = line_at(&markdown, range.start);
                let (cell, diagnostic) = parse_cell(&path, line, &info, &text, files);
                lesson.sections.push(Section::Cell(cell));
                diagnostics.extend(diagnostic);
                start = range.end;
            }
        }
    }
    lesson.sections.extend(prose_section(&markdown, start..markdown.len(), heading));
    check_ids(&mut lesson, &mut diagnostics);
    (lesson, diagnostics)
}

fn landmarks(markdown: &str) -> Vec<Landmark> {
    let mut found: Vec<Landmark> = Vec::new();
    let mut depth = 0;
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(tag) => {
                let role = match tag {
                    _ if depth > 0 => None,
                    Tag::Heading { level, .. } => Some(Role::Heading(level)),
                    Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                        Some(Role::Fence(info.trim().to_owned()))
                    }
                    _ => None,
                };
                found.extend(role.map(|role| Landmark { range, role, text: String::new() }));
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => {
                if let Some(open) = found.last_mut().filter(|last| range.start < last.range.end) {
                    open.text.push_str(&text);
                }
            }
            _ => {}
        }
    }
    found
}

fn is_cell(info: &str, body: &str) -> bool {
    let has_id = || body.lines().any(|line| line.replace(' ', "").starts_with("id=\""));
    kind(info).is_ok() || (!QUOTING_LANGUAGES.contains(&info) && has_id())
}

fn prose_section(markdown: &str, range: Range<usize>, heading: String) -> Option<Section> {
    let text = markdown.get(range.clone())?.trim_start_matches('\n');
    let line = line_at(markdown, range.end - text.len());
    let markdown = text.trim_end().to_owned();
    (!markdown.is_empty()).then_some(Section::Prose(Prose { markdown, heading, line }))
}

/// Ids are unique, and `of` names other cells.
fn check_ids(lesson: &mut Lesson, diagnostics: &mut Vec<Diagnostic>) {
    let path = Lesson::path(&lesson.id);
    let ids: BTreeSet<_> = lesson.cells().map(|cell| cell.id.clone()).collect();
    let mut seen = BTreeSet::new();
    for cell in lesson.cells_mut() {
        let unknown = cell.of.iter().find(|id| !ids.contains(*id) || **id == cell.id);
        let (key, message, fix) = if !seen.insert(cell.id.clone()) {
            let message = format!("two cells have the id `{}`", cell.id);
            cell.id = format!("line-{}", cell.line);
            ("id", message, "give this one another id".to_owned())
        } else if let Some(id) = unknown {
            let others = ids.iter().map(String::as_str).filter(|other| *other != cell.id);
            let fix = did_you_mean(id, others).unwrap_or("name another cell of this lesson".into());
            ("of", format!("no other cell has the id `{id}`"), fix)
        } else {
            continue;
        };
        let line = cell.line + line_of_key(&cell.source, key).unwrap_or(0);
        let diagnostic = Diagnostic::new(&path, line, message, fix);
        cell.error.get_or_insert(diagnostic.to_string());
        diagnostics.push(diagnostic);
    }
}
