//! A learner's own notebook: a title, and sections of Markdown that are each prose or one cell.

use edgebook_panel::{Page, Work};

const TITLE_FIELD: &str = "title";
const SECTIONS_FIELD: &str = "sections";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notebook {
    pub title: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    /// Follows the section when it is moved.
    pub number: u32,
    pub markdown: String,
}

impl Notebook {
    pub fn new(title: String, sections: Vec<String>) -> Self {
        let section = |(markdown, number)| Section { number, markdown };
        Self { title, sections: sections.into_iter().zip(1..).map(section).collect() }
    }

    /// The notebook in saved work, if that holds one.
    pub fn read(work: &Work) -> Option<Self> {
        let section = |row: &Vec<String>| {
            Some(Section { number: row.first()?.parse().ok()?, markdown: row.get(1)?.clone() })
        };
        let sections = work.rows(SECTIONS_FIELD)?.iter().filter_map(section).collect();
        Some(Self { title: work.text(TITLE_FIELD)?.to_owned(), sections })
    }

    pub fn to_work(&self) -> Work {
        let row = |section: &Section| vec![section.number.to_string(), section.markdown.clone()];
        let rows: Vec<_> = self.sections.iter().map(row).collect();
        Work::of(TITLE_FIELD, self.title.as_str()).with(SECTIONS_FIELD, rows)
    }

    pub fn to_markdown(&self) -> String {
        let sections =
            self.sections.iter().map(|section| format!("\n{}\n", section.markdown.trim_end()));
        format!("# {}\n{}", self.title, sections.collect::<String>())
    }

    pub fn file_name(&self) -> String {
        let slug = Page::slug(&self.title);
        format!("{}.md", if slug.is_empty() { "notebook" } else { &slug })
    }

    pub fn position(&self, number: u32) -> Option<usize> {
        self.sections.iter().position(|section| section.number == number)
    }

    /// Adds a section and returns its number. A cell is given an id that no other has.
    pub fn insert(&mut self, index: usize, markdown: &str) -> u32 {
        let number = self.sections.iter().map(|section| section.number).max().unwrap_or(0) + 1;
        let markdown = match markdown.split_once('\n') {
            Some((fence, settings)) if fence.starts_with("```") && settings.starts_with("id") => {
                let kind = fence.trim_matches('`');
                let is_free =
                    |id: &String| !self.sections.iter().any(|other| other.markdown.contains(id));
                let id = (number..).map(|number| format!("\"{kind}-{number}\"")).find(is_free);
                let rest = settings.split_once('\n').map_or("", |(_, rest)| rest);
                format!("{fence}\nid = {}\n{rest}", id.unwrap_or_default())
            }
            _ => markdown.to_owned(),
        };
        self.sections.insert(index.min(self.sections.len()), Section { number, markdown });
        number
    }

    /// Moves a section one place up or down, if there is room.
    pub fn shift(&mut self, index: usize, step: isize) {
        if let Some(other) =
            index.checked_add_signed(step).filter(|other| *other < self.sections.len())
        {
            self.sections.swap(index, other);
        }
    }
}

/// The Markdown of a new cell, whose id [`Notebook::insert`] fills in.
pub fn new_cell(kind: &str, template: &str) -> String {
    let fence = if template.contains("```") { "````" } else { "```" };
    format!("{fence}{kind}\nid =\n{}\n{fence}", template.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duplicate_gets_an_id_of_its_own_and_everything_survives_saving() {
        let mut notebook = Notebook::new("Mine".into(), vec!["Hello.".into()]);
        notebook.insert(1, &new_cell("number", "answer = 4\n"));
        let copy = notebook.sections[1].markdown.clone();
        notebook.insert(2, &copy);
        notebook.shift(0, 1);
        notebook.shift(0, -1);
        let cell = |id| format!("```number\nid = \"number-{id}\"\nanswer = 4\n```");
        assert_eq!(
            notebook.to_markdown(),
            format!("# Mine\n\n{}\n\nHello.\n\n{}\n", cell(2), cell(3))
        );
        assert_eq!(Notebook::read(&notebook.to_work()), Some(notebook));
    }
}
