//! What students are given: a course without whatever its mode holds back.

use crate::{KeyMaker, fingerprint, is_key, pages, problems, programs};
use edgebook_notebook::{
    Course, Diagnostic, Lesson, LessonCell, LessonWork, Runner, files_named_by, kind, load,
    problems_named_by,
};
use edgebook_panel::{Book, Files, Item, Mode};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// The book for a course's files, with its problems' keys.
pub fn hand_out(sources: &Files, keys: &mut KeyMaker) -> Result<Book, Vec<Diagnostic>> {
    let mut course = public_course(&settled(sources, keys)?).map_err(|found| vec![found])?;
    // A key holds a witness for everything, so other modes leave the page to survey for itself.
    if course.mode == Mode::Practice {
        keys.add_to(&mut course);
    }
    Ok(book_of(&course))
}

/// The book for the built-in course's files, which also holds the instructor's pages.
pub fn built_in(sources: &Files) -> Result<Book, Vec<Diagnostic>> {
    let mut book = load(sources)?.to_book();
    book.pages.extend(pages::for_instructors());
    Ok(book)
}

/// The whole course with its keys and its caps, as both hand-outs and grading start from it.
pub(crate) fn settled(sources: &Files, keys: &mut KeyMaker) -> Result<Course, Vec<Diagnostic>> {
    let mut course = load(sources)?;
    keys.add_to(&mut course);
    programs::state_caps(&mut course);
    Ok(course)
}

/// The course without its secrets, its keys, or any file that no cell reads.
pub fn public_course(course: &Course) -> Result<Course, Diagnostic> {
    let mut public = course.clone();
    if course.mode == Mode::Exam {
        programs::copy_shown_programs(&mut public);
    }
    if course.mode != Mode::Practice {
        let cells = public.lessons.iter_mut().flat_map(|lesson| lesson.cells_mut());
        cells.for_each(|cell| remove_secrets(cell, course.mode));
    }
    let course = public.clone();
    let cells: Vec<_> = course.lessons.iter().flat_map(|lesson| lesson.cells()).collect();
    let read: BTreeSet<_> =
        cells.iter().flat_map(|cell| files_named_by(&cell.settings, &course.files)).collect();
    let reduced = |variant| {
        let mut files = course.files_of_variant(variant);
        files.retain(|path, _| read.contains(path) && !is_key(path));
        problems::remove_secrets(&mut files, course.mode, &cells).map(|()| files)
    };
    let files = reduced(None)?;
    for (index, variant) in public.variants.iter_mut().enumerate() {
        variant.files = reduced(Some(index))?;
        variant.files.retain(|path, text| files.get(path) != Some(text));
    }
    Ok(Course { files, ..public })
}

/// The book for a public course, with the hand-in page if it asks for one.
pub(crate) fn book_of(public: &Course) -> Book {
    let mut book = public.to_book();
    for (page, lesson) in book.pages.iter_mut().zip(&public.lessons) {
        for item in &mut page.items {
            if let Item::Cell(placed) = item
                && lesson
                    .cell(&placed.id)
                    .is_some_and(|cell| waits_for_grading(public, lesson, cell))
            {
                placed.marks = 0.0;
            }
        }
    }
    book.pages.extend(public.hand_in.then(|| pages::for_handing_in(public)));
    book
}

/// Whether a cell has lost the answers that it would score with, so that the page's own total has
/// to leave it out. A cell on a problem keeps its reference, and isn't run: that would survey it.
fn waits_for_grading(public: &Course, lesson: &Lesson, cell: &LessonCell) -> bool {
    let runner = Runner { lesson, files: &public.files, mode: public.mode };
    public.mode == Mode::Graded
        && cell.is_scored()
        && problems_named_by(&cell.settings).is_empty()
        && runner.run(cell, &LessonWork::new()).is_ok_and(|panel| panel.score.is_none())
}

/// The version of each cell of a public course, by `LESSON/CELL`. Only what students are given
/// goes into it, so it gives no secret away.
pub(crate) fn versions(public: &Course) -> BTreeMap<String, String> {
    let mut versions = BTreeMap::new();
    let pools: Vec<_> = [&public.files]
        .into_iter()
        .chain(public.variants.iter().map(|variant| &variant.files))
        .collect();
    for lesson in &public.lessons {
        for cell in lesson.cells() {
            let mut settings = Value::Object(cell.settings.clone());
            settings.sort_all_objects();
            let settings = settings.to_string();
            let paths = files_named_by(&cell.settings, &public.files);
            let texts = paths
                .iter()
                .filter(|path| !is_key(path))
                .flat_map(|path| pools.iter().filter_map(move |files| files.get(path)));
            let version =
                fingerprint([&cell.kind, &settings].into_iter().chain(texts).map(String::as_str));
            versions.insert(format!("{}/{}", lesson.id, cell.id), version);
        }
    }
    versions
}

/// Rewriting the source also drops its comments.
fn remove_secrets(cell: &mut LessonCell, mode: Mode) {
    let secrets = kind(&cell.kind).map_or(&[][..], |kind| kind.secrets);
    let secrets = [secrets, programs::further_secrets(cell, mode)].concat();
    cell.settings.retain(|name, _| !secrets.contains(&name.as_str()));
    let mut source: toml::Table = cell.source.parse().unwrap_or_default();
    source.retain(|name, _| !secrets.contains(&name));
    cell.source = source.to_string();
}
