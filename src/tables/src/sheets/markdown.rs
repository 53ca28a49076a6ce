//! The tables in a Markdown document, each named by the heading above it.

use super::{Sheets, check_size};
use crate::TableError;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub fn read(text: &str, sheets: &mut Sheets) -> Result<(), TableError> {
    let is_rule = |line: &str| {
        line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:> \t".contains(c))
    };
    if !text.lines().any(is_rule) {
        return Ok(());
    }
    // The parser builds the whole document before its first event.
    check_size(text.lines().count(), 0, text.matches('|').count())?;
    let (mut heading, mut words, mut row) = (String::new(), String::new(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    for (event, span) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Table(_)) => sheets.start(&heading, false)?,
            Event::Start(Tag::Heading { .. } | Tag::TableCell) => words.clear(),
            Event::InlineHtml(tag) if tag.starts_with("<br") => words.push('\n'),
            Event::Text(part) | Event::Code(part) | Event::InlineHtml(part) => {
                words.push_str(&part)
            }
            Event::End(TagEnd::Heading(_)) => heading = std::mem::take(&mut words),
            Event::End(TagEnd::TableCell) => row.push(std::mem::take(&mut words)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                line += text[counted..span.start].matches('\n').count();
                counted = span.start;
                sheets.push(line, std::mem::take(&mut row))?;
            }
            _ => {}
        }
    }
    Ok(())
}
