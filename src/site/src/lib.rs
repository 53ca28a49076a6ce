//! Turns a book into a static site or one HTML file, and serves it on loopback.

mod page;
#[cfg(feature = "serve")]
mod serve;
mod single_file;
mod static_site;

#[cfg(feature = "serve")]
pub use serve::serve;
pub use single_file::single_file;
pub use static_site::build;

use edgebook_panel::{Book, Files};
use std::borrow::Cow;

/// What the build script makes. It is passed in, so that nothing here waits for WebAssembly.
#[derive(Clone, Copy, Default)]
pub struct Assets<'a> {
    /// The scripts, styles and WebAssembly modules, by name.
    pub web: &'a [(&'a str, &'a [u8])],
    /// The built-in course's files, with its problems' keys.
    pub course: &'a [(&'a str, &'a str)],
}

impl Assets<'_> {
    pub fn course_files(&self) -> Files {
        self.course.iter().map(|(path, text)| ((*path).to_owned(), (*text).to_owned())).collect()
    }

    /// Everything that the page may ask for by name.
    fn with_book(&self, book: &Book) -> Vec<(&str, Cow<'_, [u8]>)> {
        let json = |book: &Book| serde_json::to_vec(book).expect("a book is plain data").into();
        let web = self.web.iter().map(|(name, bytes)| (*name, Cow::Borrowed(*bytes)));
        web.chain([("opening.json", json(&book.opening())), ("book.json", json(book))]).collect()
    }
}
