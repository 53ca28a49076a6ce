//! The course that is open, and where in it the learner is.

use crate::dom;
use crate::state::work::{self, CellWork};
use edgebook_app_core::route::{Address, within_link};
use edgebook_panel::{Book, Files, Item, Page, Placement};
use leptos::prelude::*;
use std::sync::{Arc, OnceLock};

pub const STUDENT_ID_FIELD: &str = "student-id";

pub struct Course {
    /// Without its files, which are in `files`.
    pub book: Book,
    /// What the address carries, when the course came from a link.
    pub link: Option<String>,
    pub address: ArcRwSignal<Address>,
    /// The files of this student's variant.
    pub files: ArcMemo<Arc<Files>>,
    /// While set, long lists are drawn whole.
    pub printing: ArcRwSignal<bool>,
}

static COURSE: OnceLock<Course> = OnceLock::new();

pub fn open(mut book: Book, link: Option<String>) {
    let mut common = std::mem::take(&mut book.files);
    for page in book.pages.iter_mut().filter(|page| !page.source.is_empty()) {
        common.insert(source_path(page), std::mem::take(&mut page.source));
    }
    let variant = ArcMemo::new(|_| {
        Book::variant_for(
            &student().text(STUDENT_ID_FIELD).unwrap_or_default(),
            course().book.variants.len(),
        )
    });
    let files = ArcMemo::new(move |_| {
        let mut files = common.clone();
        files.extend(course().book.variants.get(variant.get()).cloned().unwrap_or_default());
        Arc::new(files)
    });
    let address = ArcRwSignal::new(Address::parse(&dom::fragment()));
    COURSE.get_or_init(|| Course { book, link, address, files, printing: ArcRwSignal::new(false) });
}

pub fn course() -> &'static Course {
    COURSE.get().expect("the course is opened before anything is drawn")
}

/// The student's name and id, which are also the work of any cell that reads the whole book.
pub fn student() -> &'static CellWork {
    work::at("~student")
}

/// Where a page's Markdown is among the files, unless its mode holds that back.
pub fn source_path(page: &Page) -> String {
    format!("lessons/{}.md", page.id)
}

pub fn cells(page: &Page) -> impl Iterator<Item = &Placement> {
    page.items.iter().filter_map(|item| match item {
        Item::Cell(cell) => Some(cell),
        Item::Prose(_) => None,
    })
}

impl Course {
    pub fn page(&self, id: &str) -> Option<&Page> {
        self.book.pages.iter().find(|page| page.id == id)
    }

    pub fn lessons(&self) -> impl Iterator<Item = &Page> {
        self.book.pages.iter().filter(|page| !page.aside)
    }

    /// The fragment for a target such as `#/PAGE`.
    pub fn fragment(&self, target: &str) -> String {
        self.link.as_ref().map_or(target.to_owned(), |link| within_link(link, target))
    }

    pub fn go(&self, target: &str) {
        _ = location().set_hash(&self.fragment(target));
    }
}
