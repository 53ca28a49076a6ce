//! Courses and lessons as the page reads them.

use crate::links::linked_prose;
use crate::{Course, Lesson, LessonCell, Section, parse_lesson};
use edgebook_panel::{Book, Files, Item, Mode, Page, Placement, prose};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// A learner's own notebook, whose cells may read `files`. A cell with a mistake shows as the
/// message that says how to mend it.
pub fn page(id: &str, markdown: &str, files: &Files) -> Page {
    parse_lesson(id, markdown, files).0.to_page(Mode::Practice)
}

impl Course {
    /// The course as it stands. Students are given `edgebook_classroom::hand_out` instead.
    pub fn to_book(&self) -> Book {
        let page = |lesson: &Lesson| {
            let part = self.parts.iter().find(|part| part.lessons.contains(&lesson.id));
            let title = part.map_or("Reference", |part| &part.title).to_owned();
            Page { part: title, aside: part.is_none(), ..lesson.to_page(self.mode) }
        };
        Book {
            id: self.id.clone(),
            title: self.title.clone(),
            introduction: linked_prose(&self.description),
            pages: self.lessons.iter().map(page).collect(),
            files: self.files.clone(),
            variants: self.variants.iter().map(|variant| variant.files.clone()).collect(),
            pass_mark: self.pass_mark,
        }
    }
}

impl Lesson {
    pub fn to_page(&self, mode: Mode) -> Page {
        let mut items = Vec::new();
        for section in &self.sections {
            let html = match section {
                Section::Prose(text) => linked_prose(&text.markdown),
                Section::Cell(LessonCell { error: Some(error), .. }) => {
                    prose(&format!("    {}", error.replace('\n', "\n    ")))
                }
                Section::Cell(cell) => {
                    items.push(Item::Cell(placement(cell, mode)));
                    continue;
                }
            };
            match items.last_mut() {
                Some(Item::Prose(before)) => before.push_str(&html),
                _ => items.push(Item::Prose(html)),
            }
        }
        let summary = match self.sections.first() {
            Some(Section::Prose(text)) => first_sentence(&text.markdown),
            _ => String::new(),
        };
        let source = if mode == Mode::Practice { self.to_markdown() } else { String::new() };
        let (id, title) = (self.id.clone(), self.title.clone());
        Page { id, title, summary, source, items, ..Page::default() }
    }
}

fn placement(cell: &LessonCell, mode: Mode) -> Placement {
    Placement {
        kind: cell.kind.clone(),
        id: cell.id.clone(),
        title: cell.title.clone(),
        of: cell.of.clone(),
        settings: cell.settings.clone(),
        mode,
        exercise: cell.is_scored(),
        marks: cell.marks,
        pass_mark: cell.pass_mark,
    }
}

fn first_sentence(markdown: &str) -> String {
    let mut text = String::new();
    let events = Parser::new(markdown).skip_while(|event| *event != Event::Start(Tag::Paragraph));
    for event in events.take_while(|event| *event != Event::End(TagEnd::Paragraph)) {
        match event {
            Event::Text(words) | Event::Code(words) => text.push_str(&words),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            _ => {}
        }
    }
    let end = [". ", "? ", "! "].iter().filter_map(|stop| text.find(stop)).min();
    text.truncate(end.map_or(text.len(), |end| end + 1));
    text
}
