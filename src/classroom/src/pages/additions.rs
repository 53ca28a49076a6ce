//! The editor's commands that add to a draft: new or copied lessons, problems and cells.

use crate::{is_key, starter_course};
use edgebook_notebook::{Lesson, MANIFEST, kind, load_leniently, parse_lesson};
use edgebook_panel::{CellError, Files};
use toml_edit::{Array, DocumentMut};

const NEW_PROBLEM: [(&str, &str); 3] = [
    (
        "statement.md",
        "Say here what `classify(x)` must return, for every `x` from 1 to 100 and beyond.\n",
    ),
    (
        "reference.c",
        "int classify(int x) {\n    if (x < 1 || x > 100) return -1;\n    if (x >= 50) return 1;\n    return 0;\n}\n",
    ),
    (
        "problem.toml",
        "format = 1\ntitle = \"A new problem\"\n\n[[input]]\nname = \"x\"\nrange = [1, 100]\n",
    ),
];

/// Each returns the path to open. `library` is the built-in course's files.
pub fn new_lesson(draft: &mut Files, id: &str) -> Result<String, CellError> {
    add_lesson(draft, id, "# A new lesson\n\nWrite here, and add cells from the menu.\n")
}

pub fn copy_lesson(draft: &mut Files, library: &Files, id: &str) -> Result<String, CellError> {
    let missing = || CellError(format!("There is no lesson `{id}` to copy."));
    let markdown = library.get(&Lesson::path(id)).ok_or_else(missing)?;
    bring_files(draft, library, markdown);
    let has_lesson = |other: &str| other == id || draft.contains_key(&Lesson::path(other));
    let markdown = edgebook_notebook::without_links_to(markdown, |other| !has_lesson(other));
    add_lesson(draft, id, &markdown)
}

pub fn new_problem(draft: &mut Files, name: &str) -> String {
    add_problem(draft, name, NEW_PROBLEM)
}

pub fn copy_problem(draft: &mut Files, library: &Files, name: &str) -> String {
    let folder = format!("problems/{name}/");
    let files = library.iter().filter(|(path, _)| !is_key(path));
    add_problem(
        draft,
        name,
        files.filter_map(|(path, text)| Some((path.strip_prefix(&folder)?, text.as_str()))),
    )
}

/// Appends a kind's template to the lesson at `path`.
pub fn add_cell(
    draft: &mut Files,
    library: &Files,
    path: &str,
    name: &str,
) -> Result<String, CellError> {
    let markdown = draft.get(path).cloned().unwrap_or_default();
    let lesson = parse_lesson("", &markdown, draft).0;
    let id = unused(name, |id| lesson.cell(id).is_some());
    let cell = format!("```{name}\nid = \"{id}\"\n{}\n```\n", kind(name)?.template.trim());
    bring_files(draft, library, &cell);
    draft.insert(path.to_owned(), format!("{}\n\n{cell}", markdown.trim_end()));
    Ok(path.to_owned())
}

/// Removes a file, and takes a lesson off the course's list.
pub fn delete(draft: &mut Files, path: &str) -> Result<String, CellError> {
    if path == MANIFEST {
        return Err(CellError(format!("Every course needs its {MANIFEST}.")));
    }
    change_manifest(draft, |parts, reference| {
        for list in parts.into_iter().chain(reference) {
            list.retain(|id| id.as_str().is_none_or(|id| Lesson::path(id) != path));
        }
    })?;
    draft.remove(path);
    Ok(MANIFEST.to_owned())
}

pub fn start_again(draft: &mut Files, id: &str) -> String {
    *draft = starter_course(id);
    MANIFEST.to_owned()
}

fn add_lesson(draft: &mut Files, id: &str, markdown: &str) -> Result<String, CellError> {
    let id = unused(id, |id| draft.contains_key(&Lesson::path(id)));
    change_manifest(draft, |mut parts, _| parts.pop().into_iter().for_each(|list| list.push(&id)))?;
    draft.insert(Lesson::path(&id), markdown.to_owned());
    Ok(Lesson::path(&id))
}

fn add_problem<'a>(
    draft: &mut Files,
    name: &str,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> String {
    let manifest = |name: &str| format!("problems/{name}/problem.toml");
    let name = unused(name, |name| draft.contains_key(&manifest(name)));
    draft.extend(
        files.into_iter().map(|(file, text)| (format!("problems/{name}/{file}"), text.to_owned())),
    );
    manifest(&name)
}

/// Copies what the cells in some Markdown read, except where the draft has its own.
fn bring_files(draft: &mut Files, library: &Files, markdown: &str) {
    for path in
        parse_lesson("", markdown, library).0.files().into_iter().filter(|path| !is_key(path))
    {
        draft.entry(path.to_owned()).or_insert_with(|| library[path].clone());
    }
}

/// Edits each part's list of lessons and the list of reference lessons, keeping the manifest's
/// comments and layout.
fn change_manifest(
    draft: &mut Files,
    change: impl FnOnce(Vec<&mut Array>, Option<&mut Array>),
) -> Result<(), CellError> {
    let broken = || {
        CellError(format!(
            "Mend {MANIFEST} first. {}",
            edgebook_notebook::Diagnostic::list(&load_leniently(draft).1)
        ))
    };
    let mut manifest: DocumentMut =
        draft.get(MANIFEST).and_then(|text| text.parse().ok()).ok_or_else(broken)?;
    let (mut parts, mut reference) = (None, None);
    for (key, item) in manifest.iter_mut() {
        match key.get() {
            "part" => parts = item.as_array_of_tables_mut(),
            "reference" => reference = item.as_array_mut(),
            _ => {}
        }
    }
    let parts = parts.ok_or_else(broken)?.iter_mut();
    change(parts.filter_map(|part| part.get_mut("lessons")?.as_array_mut()).collect(), reference);
    draft.insert(MANIFEST.to_owned(), manifest.to_string());
    Ok(())
}

/// The name, or the name with the first number that makes it new.
fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        [name.to_owned()].into_iter().chain((2..).map(|number: u32| format!("{name}-{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
