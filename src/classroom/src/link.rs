//! A small assignment, carried whole in a link's fragment.

use crate::{KeyMaker, book_of, fingerprint, public_course, settled};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use edgebook_notebook::{Course, Diagnostic, Lesson, MANIFEST, Part, Variant, load, parse_lesson};
use edgebook_panel::{Book, Files};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

/// Browsers take far more, but mail programs and learning systems cut long links short.
pub const MAX_LINK_CHARACTERS: usize = 32_000;
pub const MAX_LINK_UNPACKED_BYTES: usize = 1 << 20;
const LINK_VERSION: &str = "1";
const BEST_COMPRESSION: u8 = 10;

/// A link holds Markdown and settings, never HTML: anyone can make one.
#[derive(Serialize, Deserialize)]
struct Payload {
    files: Files,
    variants: Vec<Variant>,
}

/// A link that opens the course's hand-out in the Edgebook site at `address`.
pub fn link(sources: &Files, address: &str) -> Result<String, String> {
    let course = settled(sources, &mut KeyMaker::new(sources).without_surveys());
    let course = course.map_err(|found| Diagnostic::list(&found))?;
    let data = encode(public_course(&course).map_err(|found| found.to_string())?)?;
    Ok(format!("{}#/link/{data}", address.split('#').next().unwrap_or_default()))
}

/// What follows `#/link/` in a link to a learner's own notebook.
pub fn notebook_link(markdown: &str, files: &Files) -> Result<String, String> {
    let (lesson, diagnostics) = parse_lesson("notebook", markdown, files);
    if !diagnostics.is_empty() {
        return Err(Diagnostic::list(&diagnostics));
    }
    let course = Course {
        id: format!("notebook-{}", fingerprint([markdown])),
        title: lesson.title.clone(),
        parts: vec![Part { title: "Notebook".to_owned(), lessons: vec![lesson.id.clone()] }],
        lessons: vec![lesson],
        files: files.clone(),
        ..Course::default()
    };
    encode(public_course(&course).map_err(|found| found.to_string())?)
}

/// The book in what follows `#/link/`.
pub fn book_from_link(data: &str) -> Result<Book, String> {
    let damaged = || "This link is damaged or cut short. Ask for it again.".to_owned();
    if data.len() > MAX_LINK_CHARACTERS {
        return Err(format!("This link is over {MAX_LINK_CHARACTERS} characters long."));
    }
    let (version, data) = data.trim().split_once('-').ok_or_else(damaged)?;
    if version != LINK_VERSION {
        return Err("This link was made by another version of Edgebook.".to_owned());
    }
    let packed = BASE64_URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
    let json = decompress_to_vec_zlib_with_limit(&packed, MAX_LINK_UNPACKED_BYTES)
        .map_err(|_| damaged())?;
    let payload: Payload = serde_json::from_slice(&json).map_err(|_| damaged())?;
    let course = load(&payload.files).map_err(|found| Diagnostic::list(&found))?;
    Ok(book_of(&Course { variants: payload.variants, ..course }))
}

fn encode(course: Course) -> Result<String, String> {
    let mut files = course.files.clone();
    files.insert(MANIFEST.to_owned(), course.manifest());
    files.extend(
        course.lessons.iter().map(|lesson| (Lesson::path(&lesson.id), lesson.to_markdown())),
    );
    let json = serde_json::to_vec(&Payload { files, variants: course.variants })
        .map_err(|error| error.to_string())?;
    let data = BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, BEST_COMPRESSION));
    let data = format!("{LINK_VERSION}-{data}");
    if data.len() > MAX_LINK_CHARACTERS || json.len() > MAX_LINK_UNPACKED_BYTES {
        return Err(format!(
            "This is too large for a link, which holds {MAX_LINK_CHARACTERS} characters. Use a file instead."
        ));
    }
    Ok(data)
}
