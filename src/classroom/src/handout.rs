//! What students are given: a course without whatever its mode holds back.

use edgebook_notebook::{Diagnostic, files_named_by, kind, load};
use edgebook_panel::{Book, Files, Mode};

/// The book for a course's files.
pub fn hand_out(sources: &Files) -> Result<Book, Vec<Diagnostic>> {
    let mut course = load(sources)?;
    let mut needed = Vec::new();
    for cell in course.lessons.iter_mut().flat_map(|lesson| lesson.cells_mut()) {
        if course.mode != Mode::Practice {
            let secrets = kind(&cell.kind).map_or(&[][..], |kind| kind.secrets);
            cell.settings.retain(|name, _| !secrets.contains(&name.as_str()));
        }
        needed.extend(files_named_by(&cell.settings, &course.files));
    }
    course.files.retain(|path, _| needed.contains(path));
    Ok(course.to_book())
}

/// The book for the built-in course's files, which also holds the instructor's pages.
pub fn built_in(sources: &Files) -> Result<Book, Vec<Diagnostic>> {
    hand_out(sources)
}
