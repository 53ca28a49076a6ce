//! Searching a book's titles and prose.

use edgebook_panel::{Book, Item, Page};

const MAX_HITS: usize = 30;
const DEFINITION_WORDS: usize = 50;
const EXCERPT_WORDS: usize = 22;

/// The text under one heading.
pub struct Section {
    pub page_title: String,
    pub heading: String,
    /// The fragment that leads to it.
    pub target: String,
    text: String,
}

pub fn sections(book: &Book) -> Vec<Section> {
    book.pages.iter().flat_map(page_sections).collect()
}

/// The sections that hold every word, each with an excerpt; those with the words in their heading first.
pub fn search<'a>(sections: &'a [Section], query: &str) -> Vec<(&'a Section, String)> {
    let query = bare(query);
    let words: Vec<_> = query.split_whitespace().collect();
    let holds_all = |text: &str| {
        let text = bare(text);
        words.iter().all(|word| text.contains(word))
    };
    let (mut hits, others): (Vec<_>, Vec<_>) =
        sections.iter().partition(|section| holds_all(&section.heading));
    hits.extend(others.into_iter().filter(|section| holds_all(&section.text)));
    let first_word = words.first().copied().unwrap_or_default();
    hits.into_iter()
        .take(MAX_HITS)
        .map(|hit| (hit, excerpt(&hit.text, first_word, EXCERPT_WORDS)))
        .collect()
}

/// The start of what a reference page says under a heading, for a link that leads there.
pub fn definition(book: &Book, target: &str) -> Option<String> {
    let page = target.split('/').nth(1)?;
    let page = book.pages.iter().find(|other| other.aside && other.id == page)?;
    let section =
        page_sections(page).into_iter().skip(1).find(|section| section.target == target)?;
    Some(excerpt(&section.text, "", DEFINITION_WORDS))
}

fn page_sections(page: &Page) -> Vec<Section> {
    let section = |heading: &str, target| Section {
        page_title: page.title.clone(),
        heading: heading.to_owned(),
        target,
        text: String::new(),
    };
    let mut done = Vec::new();
    let mut open = section(&page.title, format!("#/{}", page.id));
    for item in &page.items {
        match item {
            Item::Cell(cell) => open.text += &format!("{} ", cell.title.as_deref().unwrap_or("")),
            Item::Prose(html) => {
                for line in html.lines() {
                    let text = plain_text(line);
                    if line.starts_with("<h2") || line.starts_with("<h3") {
                        let next = section(&text, format!("#/{}/{}", page.id, Page::slug(&text)));
                        done.push(std::mem::replace(&mut open, next));
                    } else {
                        open.text += &format!("{text} ");
                    }
                }
            }
        }
    }
    done.push(open);
    done
}

/// Without case or punctuation, so that `mcdc` finds MC/DC.
fn bare(text: &str) -> String {
    text.to_lowercase().replace(|next: char| !next.is_alphanumeric() && !next.is_whitespace(), "")
}

/// The words in HTML that [`edgebook_panel::prose`] made.
fn plain_text(html: &str) -> String {
    let after_tag = |part| str::split_once(part, '>').map_or(part, |(_, text)| text);
    let text: String = html.split('<').map(after_tag).collect();
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

fn excerpt(text: &str, word: &str, length: usize) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let found = words.iter().position(|other| bare(other).contains(word)).unwrap_or(0);
    let start = found.saturating_sub(length / 3);
    let end = (start + length).min(words.len());
    let ellipsis = |cut| if cut { "…" } else { "" };
    format!("{}{}{}", ellipsis(start > 0), words[start..end].join(" "), ellipsis(end < words.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_come_before_prose_and_markup_is_not_searched() {
        let html =
            edgebook_panel::prose("A **leap** year: a < b.\n\n## Leap years\n\nEvery fourth.");
        let page = Page { id: "dates".into(), items: vec![Item::Prose(html)], ..Page::default() };
        let sections = sections(&Book { pages: vec![page], ..Book::default() });
        let hits = search(&sections, "LEAP");
        let found: Vec<_> = hits.iter().map(|(hit, text)| (&*hit.target, &**text)).collect();
        assert_eq!(
            found,
            [("#/dates/leap-years", "Every fourth."), ("#/dates", "A leap year: a < b.")]
        );
        assert!(search(&sections, "strong").is_empty());
        assert_eq!(search(&sections, "four-th").len(), 1);
    }
}
