//! One fenced block read as a cell, and the course files that its settings name.

use crate::text::{did_you_mean, is_id, line_of_key, toml_diagnostic};
use crate::{Diagnostic, LessonCell};
use crate::{kind, kinds};
use edgebook_panel::{Files, Settings};
use serde::Deserialize;
use serde_json::Value;

pub const MANIFEST_OF_PROBLEM: &str = "problem.toml";
const COMMON_SETTINGS: [&str; 5] = ["id", "title", "of", "marks", "pass-mark"];

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Common {
    id: String,
    title: Option<String>,
    #[serde(default)]
    of: Value,
    marks: Option<f64>,
    pass_mark: Option<f64>,
}

/// Reads the cell whose fence opens at `line` of `file`. A cell with a mistake is still returned,
/// with its `error` set.
pub(crate) fn parse_cell(
    file: &str,
    line: usize,
    kind: &str,
    source: &str,
    files: &Files,
) -> (LessonCell, Option<Diagnostic>) {
    let (kind, source) = (kind.to_owned(), source.trim_end().to_owned());
    let mut cell = LessonCell { kind, source, line, ..LessonCell::default() };
    let diagnostic = read_settings(&mut cell, file, files).err();
    if cell.id.is_empty() {
        cell.id = format!("line-{line}");
    }
    cell.error = diagnostic.as_ref().map(Diagnostic::to_string);
    (cell, diagnostic)
}

fn read_settings(cell: &mut LessonCell, file: &str, files: &Files) -> Result<(), Diagnostic> {
    let (source, line) = (&cell.source, cell.line);
    let unreadable = |error| toml_diagnostic(file, line + 1, source, &error);
    let at = |key: &str, message: String, fix: &str| {
        Diagnostic::new(file, line + line_of_key(source, key).unwrap_or(0), message, fix)
    };
    cell.settings = toml::from_str(source).map_err(unreadable)?;
    cell.settings.retain(|key, _| !COMMON_SETTINGS.contains(&key.as_str()));
    let common: Common = toml::from_str(source).map_err(unreadable)?;
    if !is_id(&common.id) {
        let message = format!("`{}` can't be a cell's id", common.id);
        return Err(at("id", message, "use letters, digits and hyphens"));
    }
    (cell.id, cell.title) = (common.id, common.title);
    cell.of = texts(&common.of).map(str::to_owned).collect();

    let kind = kind(&cell.kind).map_err(|error| {
        let names = || kinds().map(|kind| kind.name);
        let all = || format!("use one of: {}", names().collect::<Vec<_>>().join(", "));
        Diagnostic::new(file, line, error.0, did_you_mean(&cell.kind, names()).unwrap_or_else(all))
    })?;
    if common.marks.is_some_and(|marks| !(marks >= 0.0 && marks.is_finite())) {
        return Err(at("marks", "`marks` must be 0 or more".into(), "write `marks = 10`, say"));
    } else if common.pass_mark.is_some_and(|mark| !(0.0..=100.0).contains(&mark)) {
        return Err(at("pass-mark", "`pass-mark` is a percentage".into(), "use 0 to 100"));
    }
    cell.marks = common.marks.unwrap_or(if kind.solve.is_some() { 1.0 } else { 0.0 });
    cell.pass_mark = common.pass_mark;

    cell.files = files_named_by(&cell.settings, files);
    for name in problems_named_by(&cell.settings) {
        let path = format!("problems/{name}/{MANIFEST_OF_PROBLEM}");
        if !files.contains_key(&path) {
            let known = files.keys().filter_map(|path| path.strip_prefix("problems/"));
            let fix = did_you_mean(name, known.filter_map(|rest| rest.split('/').next()));
            let message = format!("the course has no problem `{name}`");
            return Err(at(name, message, &fix.unwrap_or(format!("add `{path}`"))));
        }
    }
    match paths_named_by(&cell.settings).into_iter().find(|path| !files.contains_key(*path)) {
        None => Ok(()),
        Some(path) => {
            let fix = did_you_mean(path, files.keys().map(String::as_str));
            let fix = fix.as_deref().unwrap_or("give a path from the course's folder");
            Err(at(path, format!("the course has no file `{path}`"), fix))
        }
    }
}

/// The paths among `files` that a cell with these settings reads.
pub fn files_named_by(settings: &Settings, files: &Files) -> Vec<String> {
    let paths = paths_named_by(settings);
    let folders: Vec<_> =
        problems_named_by(settings).iter().map(|name| format!("problems/{name}/")).collect();
    let is_read = |path: &&String| {
        paths.contains(&path.as_str()) || folders.iter().any(|folder| path.starts_with(folder))
    };
    files.keys().filter(is_read).cloned().collect()
}

/// The files that settings name themselves, and not through a problem.
pub fn paths_named_by(settings: &Settings) -> Vec<&str> {
    named(settings, "file")
}

pub fn problems_named_by(settings: &Settings) -> Vec<&str> {
    named(settings, "problem")
}

/// The values, at any depth, of settings called `NOUN` or `NOUNs`, or ending in `-NOUN(s)`.
fn named<'a>(settings: &'a Settings, noun: &str) -> Vec<&'a str> {
    let mut found = Vec::new();
    for (key, value) in settings {
        let word = key.rsplit('-').next().unwrap_or(key);
        if word.strip_suffix('s').unwrap_or(word) == noun {
            found.extend(texts(value));
        }
        let tables = one_or_many(value).iter().filter_map(Value::as_object);
        found.extend(tables.flat_map(|table| named(table, noun)));
    }
    found
}

fn texts(value: &Value) -> impl Iterator<Item = &str> {
    one_or_many(value).iter().filter_map(Value::as_str)
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
