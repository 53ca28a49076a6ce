//! A course's files, read as a course.

use crate::text::{did_you_mean, is_id, line_of_key, toml_diagnostic};
use crate::{Course, Diagnostic, Lesson, Part, Variant};
use crate::{MANIFEST_OF_PROBLEM, parse_lesson};
use edgebook_meaning::clean;
use edgebook_panel::{Files, Mode};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const MANIFEST: &str = "course.toml";
const COURSE_FORMAT: i64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Manifest {
    format: i64,
    id: String,
    title: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    mode: Mode,
    hand_in: Option<bool>,
    pass_mark: Option<f64>,
    #[serde(default)]
    reference: Vec<String>,
    part: Vec<Part>,
    /// For each variant, for each problem, the settings that differ.
    #[serde(default)]
    variant: BTreeMap<String, BTreeMap<String, toml::Table>>,
}

/// The course as its author sees it, secrets included.
pub fn load(sources: &Files) -> Result<Course, Vec<Diagnostic>> {
    let (course, diagnostics) = load_leniently(sources);
    if diagnostics.is_empty() { Ok(course) } else { Err(diagnostics) }
}

/// As much of the course as can be read, and what is wrong with the rest.
pub fn load_leniently(sources: &Files) -> (Course, Vec<Diagnostic>) {
    let mut files: Files = sources.iter().map(|(path, text)| (path.clone(), clean(text))).collect();
    let source = files.remove(MANIFEST);
    let manifest = match read_manifest(source.as_deref()) {
        Ok(manifest) => manifest,
        Err(diagnostic) => return (Course::default(), vec![diagnostic]),
    };
    let source = source.unwrap_or_default();
    let at = |key: &str, message: String, fix: String| {
        Diagnostic::new(MANIFEST, line_of_key(&source, key).unwrap_or(1), message, fix)
    };
    let is_lesson =
        |path: &String, _: &mut String| path.starts_with("lessons/") && path.ends_with(".md");
    let texts: Files = files.extract_if(.., is_lesson).collect();

    let mut diagnostics = Vec::new();
    if !is_id(&manifest.id) {
        let message = format!("`{}` can't be a course's id", manifest.id);
        diagnostics.push(at("id", message, "use letters, digits and hyphens".into()));
    }
    if manifest.pass_mark.is_some_and(|mark| !(0.0..=100.0).contains(&mark)) {
        let message = "`pass-mark` is a percentage".into();
        diagnostics.push(at("pass-mark", message, "use 0 to 100".into()));
    }
    let mut lessons: Vec<Lesson> = Vec::new();
    for id in manifest.part.iter().flat_map(|part| &part.lessons).chain(&manifest.reference) {
        let path = Lesson::path(id);
        if !is_id(id) {
            let fix = "name `lessons/ID.md` by its ID alone: letters, digits and hyphens";
            diagnostics.push(at(id, format!("`{id}` can't be a lesson's id"), fix.into()));
        } else if lessons.iter().any(|lesson| lesson.id == *id) {
            diagnostics.push(at(id, format!("`{id}` is listed twice"), "list it once".into()));
        } else if let Some(text) = texts.get(&path) {
            let (lesson, mistakes) = parse_lesson(id, text, &files);
            lessons.push(lesson);
            diagnostics.extend(mistakes);
        } else {
            let known = texts.keys().map(|path| &path["lessons/".len()..path.len() - ".md".len()]);
            let fix = did_you_mean(id, known).unwrap_or("write it, or take it off the list".into());
            diagnostics.push(at(id, format!("there is no `{path}`"), fix));
        }
    }
    let mut variants = Vec::new();
    for (name, problems) in manifest.variant {
        let mut variant = Variant { name, files: Files::new() };
        for (problem, settings) in problems {
            let path = format!("problems/{problem}/{MANIFEST_OF_PROBLEM}");
            let header = format!("variant.{}.{problem}", variant.name);
            match with_settings(&path, &files, settings, |message, fix| at(&header, message, fix)) {
                Ok(text) => _ = variant.files.insert(path, text),
                Err(diagnostic) => diagnostics.push(diagnostic),
            }
        }
        variants.push(variant);
    }
    let course = Course {
        id: manifest.id,
        title: manifest.title,
        description: manifest.description,
        mode: manifest.mode,
        hand_in: manifest.hand_in.unwrap_or(manifest.mode != Mode::Practice),
        pass_mark: manifest.pass_mark,
        parts: manifest.part,
        reference: manifest.reference,
        lessons,
        files,
        variants,
    };
    (course, diagnostics)
}

impl Course {
    /// The text of its `course.toml`, without variants.
    pub fn manifest(&self) -> String {
        let manifest = Manifest {
            format: COURSE_FORMAT,
            id: self.id.clone(),
            title: self.title.clone(),
            description: self.description.clone(),
            mode: self.mode,
            hand_in: Some(self.hand_in),
            pass_mark: self.pass_mark,
            reference: self.reference.clone(),
            part: self.parts.clone(),
            variant: BTreeMap::new(),
        };
        toml::to_string(&manifest).expect("a manifest is plain TOML")
    }
}

fn read_manifest(source: Option<&str>) -> Result<Manifest, Diagnostic> {
    let fix = "name a course's folder, or start one with `edgebook new DIR`";
    let source = source.ok_or(Diagnostic::new(MANIFEST, 1, "the file is missing", fix))?;
    let unreadable = |error| toml_diagnostic(MANIFEST, 1, source, &error);
    let table: toml::Table = toml::from_str(source).map_err(unreadable)?;
    match table.get("format").and_then(toml::Value::as_integer) {
        Some(format) if format != COURSE_FORMAT => Err(Diagnostic::new(
            MANIFEST,
            line_of_key(source, "format").unwrap_or(1),
            format!("the course has format {format}, and this Edgebook reads {COURSE_FORMAT}"),
            "use the Edgebook that the course was written for",
        )),
        _ => toml::from_str(source).map_err(unreadable),
    }
}

/// The text of the problem manifest at `path`, with some of its `[settings]` changed.
fn with_settings(
    path: &str,
    files: &Files,
    changes: toml::Table,
    mistake: impl Fn(String, String) -> Diagnostic,
) -> Result<String, Diagnostic> {
    let missing = || mistake(format!("there is no `{path}`"), "name one of the problems".into());
    let source = files.get(path).ok_or_else(missing)?;
    let mut problem: toml::Table =
        toml::from_str(source).map_err(|error| toml_diagnostic(path, 1, source, &error))?;
    let mut none = toml::Table::new();
    let settings = problem.get_mut("settings").and_then(toml::Value::as_table_mut);
    let settings = settings.unwrap_or(&mut none);
    for (name, value) in changes {
        if !settings.contains_key(&name) {
            let fix = did_you_mean(&name, settings.keys().map(String::as_str));
            let fix = fix.unwrap_or("add it under `[settings]` there, with its usual value".into());
            return Err(mistake(format!("`{path}` has no setting `{name}`"), fix));
        }
        settings.insert(name, value);
    }
    Ok(problem.to_string())
}
