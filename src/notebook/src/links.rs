//! Links between lessons: `ID.md`, or `ID.md#PLACE` where the place is a heading or a cell's id.

use crate::text::{did_you_mean, is_id};
use crate::{Course, Diagnostic, Lesson, Section};
use edgebook_meaning::line_at;
use edgebook_panel::{Page, prose};
use pulldown_cmark::{Event, Parser, Tag};

/// Markdown as HTML, with links to lessons turned into the page's addresses.
pub(crate) fn linked_prose(markdown: &str) -> String {
    links(markdown).fold(prose(markdown), |html, (link, _)| match target(&link) {
        Some((lesson, place)) => {
            let address = format!("#/{lesson}/{place}");
            let anchor = |href: &str| format!("<a href=\"{href}\"");
            let is_plain = place.is_empty() || is_id(place);
            if is_plain {
                html.replace(&anchor(&link), &anchor(address.trim_end_matches('/')))
            } else {
                html
            }
        }
        None => html,
    })
}

/// Markdown in which each link to an absent lesson is only its words.
pub fn without_links_to(markdown: &str, is_absent: impl Fn(&str) -> bool) -> String {
    let mut text = markdown.to_owned();
    for (link, range) in links(markdown).collect::<Vec<_>>().into_iter().rev() {
        let words =
            markdown[range.clone()].strip_prefix('[').and_then(|rest| rest.rsplit_once("]("));
        if let Some((words, _)) =
            words.filter(|_| target(&link).is_some_and(|(lesson, _)| is_absent(lesson)))
        {
            text.replace_range(range, words);
        }
    }
    text
}

pub(crate) fn broken_links(course: &Course, lesson: &Lesson) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for section in &lesson.sections {
        let Section::Prose(text) = section else { continue };
        for (link, range) in links(&text.markdown) {
            let Some((id, place)) = target(&link) else { continue };
            let fix = match course.lesson(id).map(places) {
                None => did_you_mean(id, course.lessons.iter().map(|lesson| lesson.id.as_str())),
                Some(places) if place.is_empty() || places.iter().any(|known| known == place) => {
                    continue;
                }
                Some(places) => did_you_mean(place, places.iter().map(String::as_str)),
            };
            diagnostics.push(Diagnostic::new(
                Lesson::path(&lesson.id),
                text.line + line_at(&text.markdown, range.start) - 1,
                format!("the link `{link}` leads nowhere"),
                fix.unwrap_or("link to a listed lesson, and to a heading or cell in it".into()),
            ));
        }
    }
    diagnostics
}

fn places(lesson: &Lesson) -> Vec<String> {
    let place = |section: &Section| match section {
        Section::Prose(text) => Page::slug(&text.heading),
        Section::Cell(cell) => cell.id.clone(),
    };
    lesson.sections.iter().map(place).collect()
}

/// The lesson and the place in it that a link names.
fn target(link: &str) -> Option<(&str, &str)> {
    let (file, place) = link.split_once('#').unwrap_or((link, ""));
    let lesson = file.trim_start_matches("./").strip_suffix(".md")?;
    is_id(lesson).then_some((lesson, place))
}

fn links(markdown: &str) -> impl Iterator<Item = (String, std::ops::Range<usize>)> {
    Parser::new(markdown).into_offset_iter().filter_map(|(event, range)| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some((dest_url.into_string(), range)),
        _ => None,
    })
}
