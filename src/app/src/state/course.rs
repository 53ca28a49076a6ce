//! The course that is open, and where in it the learner is.

use crate::state::messages;
use crate::state::work::{self, CellWork};
use crate::{dom, host};
use edgebook_app_core::route::{Address, within_link};
use edgebook_panel::{Book, Files, Page};
use leptos::prelude::*;
use std::cell::Cell;
use std::sync::{Arc, LazyLock, Once};
use wasm_bindgen::JsValue;

pub const STUDENT_ID_FIELD: &str = "student-id";
/// The first page's other cells have the processor to themselves for this long.
const REST_DELAY: std::time::Duration = std::time::Duration::from_millis(500);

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

thread_local! {
    static COURSE: Cell<Option<&'static Course>> = const { Cell::new(None) };
    static IS_FETCHING: Cell<bool> = const { Cell::new(false) };
}

/// Whether the book has all its pages, and not only its opening.
pub static IS_WHOLE: LazyLock<ArcRwSignal<bool>> = LazyLock::new(ArcRwSignal::default);

/// Opens a book, or puts the whole of one in the place of its opening.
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
    let (address, printing) = COURSE.get().map_or_else(
        || (ArcRwSignal::new(Address::parse(&dom::fragment())), ArcRwSignal::new(false)),
        |before| (before.address.clone(), before.printing.clone()),
    );
    let is_whole = !book.pages.iter().any(|page| page.is_outline);
    COURSE.set(Some(Box::leak(Box::new(Course { book, link, address, files, printing }))));
    IS_WHOLE.set(is_whole);
}

/// Fetches the rest of the book, unless it is here or on its way.
pub fn complete() {
    if IS_WHOLE.get_untracked() || IS_FETCHING.replace(true) {
        return;
    }
    wasm_bindgen_futures::spawn_local(async {
        let text = host::asset_text("book.json").await.map_err(|error| dom::describe(&error));
        let read = |text: JsValue| {
            serde_json::from_str(&text.as_string().unwrap_or_default())
                .map_err(|why| why.to_string())
        };
        match text.and_then(read) {
            Ok(book) => open(book, None),
            Err(reason) => {
                IS_FETCHING.set(false);
                messages::problem(format!(
                    "The other lessons couldn't be loaded ({reason}). Check the connection, and reload the page."
                ));
            }
        }
    });
}

/// Once the page is usable, the rest of the site is fetched.
pub fn settle() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        set_timeout(complete, REST_DELAY);
        host::settle();
    });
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
