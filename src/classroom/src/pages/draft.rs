//! The course that an instructor is writing in the page. Its files are fields of the editor's
//! work, and until there are any it is the starter course.

use crate::{fingerprint, is_key, starter_course, unpack};
use edgebook_meaning::clean;
use edgebook_notebook::{MANIFEST, MAX_COURSE_FILES, text_of_file};
use edgebook_panel::{CellError, File, Files, Work};

/// The paths of the draft's files, one to a line.
const PATHS: &str = "paths";
pub const STARTER_ID: &str = "my-course";

pub fn field(path: &str) -> String {
    format!("file:{path}")
}

pub fn files(work: &Work) -> Files {
    let starter = starter_course(STARTER_ID);
    let paths: Vec<&str> = match work.text(PATHS) {
        Some(paths) => paths.lines().collect(),
        None => starter.keys().map(String::as_str).collect(),
    };
    let text = |path: &str| {
        work.text(&field(path))
            .or(starter.get(path).map(String::as_str))
            .unwrap_or_default()
            .to_owned()
    };
    paths.into_iter().map(|path| (path.to_owned(), text(path))).collect()
}

/// Changes whenever a file does.
pub fn version(files: &Files) -> String {
    fingerprint(files.iter().flat_map(|(path, text)| [path.as_str(), text]))
}

/// The edit that makes the draft these files.
pub fn edit(files: &Files) -> Work {
    let paths: Vec<_> = files.keys().map(String::as_str).collect();
    let texts = files.iter().map(|(path, text)| (field(path), text.as_str().into()));
    Work(texts.collect()).with(PATHS, paths.join("\n"))
}

/// The course in a dropped zip or folder.
pub fn uploaded(uploads: &[File]) -> Result<Files, CellError> {
    let (mut texts, mut trouble) = (Files::new(), None);
    unpack(uploads, &mut |file| match file {
        Ok(file) => texts.extend(text_of_file(&file.bytes).map(|text| (file.name, clean(&text)))),
        Err(rejected) => {
            trouble = Some(format!("{} can't be read: {}.", rejected.file, rejected.reason))
        }
    });
    let roots = texts.keys().filter_map(|path| path.strip_suffix(MANIFEST));
    let root =
        roots.filter(|root| root.is_empty() || root.ends_with('/')).min_by_key(|root| root.len());
    let root = match (trouble, root) {
        (Some(trouble), _) => return Err(CellError(trouble)),
        (_, None) => {
            return Err(CellError(format!(
                "There is no {MANIFEST} here. Open a course's whole folder, or a zip of it."
            )));
        }
        _ if texts.len() > MAX_COURSE_FILES => {
            return Err(CellError(format!("A course has at most {MAX_COURSE_FILES} files.")));
        }
        (_, Some(root)) => root.to_owned(),
    };
    let inside = texts
        .into_iter()
        .filter_map(|(path, text)| Some((path.strip_prefix(&root)?.to_owned(), text)));
    Ok(inside.filter(|(path, _)| is_path(path) && !is_key(path)).collect())
}

/// Whether a path stays inside the course's folder, and isn't hidden.
pub fn is_path(path: &str) -> bool {
    let is_name = |name: &str| {
        !name.is_empty()
            && !name.starts_with('.')
            && !name.contains(|c: char| c.is_control() || "\\:".contains(c))
    };
    path.split('/').all(is_name)
}
