//! Reading, cutting and sharing the Markdown of a learner's own notebook.

use edgebook_app_core::protocol::{Authoring, KindSummary, Reply};
use edgebook_classroom::{book_from_link, notebook_link};
use edgebook_notebook::{Lesson, Section, kinds, parse_lesson};
use edgebook_panel::{CellError, CellKind, Files, Item, Mode};

const NOTEBOOK_ID: &str = "notebook";

pub fn answer(question: Authoring, files: &Files) -> Result<Reply, CellError> {
    Ok(match question {
        Authoring::ListKinds => Reply::Kinds(kinds().map(summary).collect()),
        Authoring::Split(file) => {
            let markdown = edgebook_tables::decode(&file.bytes);
            let lesson = parse_lesson(NOTEBOOK_ID, &markdown, files).0;
            let sections = lesson.sections.iter().map(Section::to_markdown).collect();
            Reply::Sections { title: lesson.title, sections }
        }
        Authoring::Parse(sections) => Reply::Parsed(parse_sections(&sections, files)),
        Authoring::MakeLink(markdown) => {
            Reply::Link(notebook_link(&markdown, files).map_err(CellError)?)
        }
        Authoring::OpenLink(data) => Reply::Book(book_from_link(&data).map_err(CellError)?),
    })
}

fn summary(kind: &CellKind) -> KindSummary {
    KindSummary {
        name: kind.name.into(),
        summary: kind.summary.into(),
        template: kind.template.into(),
    }
}

/// The sections are read as one lesson, since cells name each other. An empty heading between
/// them keeps neighbouring prose apart.
fn parse_sections(sections: &[String], files: &Files) -> Vec<Vec<Item>> {
    const DIVIDER: &str = "######";
    let mut markdown = String::from("# Notebook\n");
    let mut first_lines = Vec::new();
    for section in sections {
        first_lines.push(markdown.lines().count() + 1);
        markdown += &format!("{DIVIDER}\n{}\n\n", section.replace('\r', ""));
    }
    let mut lessons = vec![Lesson::default(); sections.len()];
    for mut section in parse_lesson(NOTEBOOK_ID, &markdown, files).0.sections {
        let line = match &section {
            Section::Prose(prose) => prose.line,
            Section::Cell(cell) => cell.line,
        };
        if let Section::Prose(prose) = &mut section
            && first_lines.contains(&line)
        {
            prose.markdown = prose.markdown.replacen(DIVIDER, "", 1);
        }
        let index = first_lines.partition_point(|first| *first <= line).saturating_sub(1);
        lessons[index].sections.push(section);
    }
    lessons.iter().map(|lesson| lesson.to_page(Mode::Practice).items).collect()
}
