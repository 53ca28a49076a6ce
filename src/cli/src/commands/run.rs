//! `edgebook run`.

use crate::course::CourseFiles;
use crate::failure::Failure;
use crate::subject::read_file;
use crate::{panel_text, terminal};
use edgebook_api::{Error, Report};
use edgebook_notebook::{Course, Lesson, LessonCell, LessonWork, Runner, load, parse_lesson};
use edgebook_panel::{Block, Field, Page, Panel, Rows};
use edgebook_site::Assets;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Run a lesson's or a notebook's cells, and print what the page would show
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook run defining-classes triangle
  edgebook run defining-classes triangle --rows classes=mine.csv
  edgebook run decision-tables --solved --figures charts
  edgebook run notes.md --json")]
pub struct Run {
    /// A lesson's name in the course, or a notebook's Markdown file
    lesson: String,
    /// The id of one cell [default: every cell]
    cell: Option<String>,
    /// A course's folder [default: the built-in course]
    #[arg(long, value_hint = clap::ValueHint::DirPath)]
    course: Option<PathBuf>,
    /// Fill one of the cell's fields, which the output names in brackets
    #[arg(long, value_name = "FIELD=TEXT", value_parser = assignment, requires = "cell")]
    set: Vec<(String, String)>,
    /// Fill one of the cell's grids from a table
    #[arg(long, value_name = "FIELD=FILE", value_parser = assignment, requires = "cell")]
    rows: Vec<(String, String)>,
    /// Start from the solutions
    #[arg(long)]
    solved: bool,
    /// Save the figures as SVG in this folder
    #[arg(long, value_name = "DIR")]
    figures: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let sources = CourseFiles::read(self.course.as_deref(), assets)?;
        let mut course = load(&sources.files).map_err(|found| sources.failure(&found))?;
        sources.with_keys(|keys, _| keys.add_known_to(&mut course));
        let lesson = self.open(&course)?;
        let runner = Runner { lesson: &lesson, files: &course.files, mode: course.mode };
        let is_chosen = |cell: &&LessonCell| self.cell.as_ref().is_none_or(|id| *id == cell.id);
        let ids: Vec<&str> = lesson.cells().map(|cell| cell.id.as_str()).collect();
        if let Some(id) = self.cell.as_deref().filter(|id| !ids.contains(id)) {
            return Err(Error::unknown("cell", id, &ids).into());
        }
        let progress = terminal::progress();
        progress(&lesson.title, 0.0);
        let mut work = if self.solved { runner.solutions() } else { LessonWork::new() };
        let (mut text, mut results) = (String::new(), Vec::new());
        for cell in lesson.cells().filter(is_chosen) {
            progress(cell.label(), results.len() as f64 / ids.len() as f64);
            let run = |work: &LessonWork| {
                runner.run(cell, work).map_err(|error| {
                    Failure::new(format!("the cell `{}` can't run: {error}", cell.id))
                })
            };
            let mut panel = run(&work)?;
            if !self.set.is_empty() || !self.rows.is_empty() {
                work.entry(cell.id.clone()).or_default().0.extend(self.fields(&panel)?);
                panel = run(&work)?;
            }
            self.save_figures(&cell.id, &panel)?;
            let own = work.get(&cell.id).cloned().unwrap_or_default();
            text +=
                &format!("== {} ({})\n{}\n", cell.id, cell.kind, panel_text::written(&panel, &own));
            results.push(json!({"id": cell.id, "kind": cell.kind, "score": panel.score, "blocks": panel.blocks}));
        }
        drop(progress);
        terminal::print_report(
            &Report { json: json!({"cells": results}), text, notes: Vec::new() },
            self.json,
        )
    }

    fn open(&self, course: &Course) -> Result<Lesson, Failure> {
        if !self.lesson.ends_with(".md") {
            let hint = "name a lesson that course.toml lists, or a Markdown file";
            let unknown = || {
                Error::new(format!("the course has no lesson `{}`", self.lesson)).hint(hint).into()
            };
            return course.lesson(&self.lesson).cloned().ok_or_else(unknown);
        }
        let markdown = edgebook_tables::decode(&read_file(Path::new(&self.lesson))?);
        let (lesson, mut diagnostics) = parse_lesson("notebook", &markdown, &course.files);
        if diagnostics.is_empty() {
            return Ok(lesson);
        }
        diagnostics.iter_mut().for_each(|diagnostic| diagnostic.file.clone_from(&self.lesson));
        Err(Failure::in_course(
            Path::new(""),
            &[(self.lesson.clone(), markdown)].into(),
            &diagnostics,
        ))
    }

    /// What the flags put into a cell that shows this panel.
    fn fields(&self, panel: &Panel) -> Result<Vec<(String, Field)>, Failure> {
        let blocks = panel_text::flattened(&panel.blocks);
        let grids: Vec<_> = blocks
            .iter()
            .filter_map(|block| if let Block::Grid(grid) = block { Some(grid) } else { None })
            .collect();
        let mut fields: Vec<_> =
            self.set.iter().map(|(name, text)| (name.clone(), text.as_str().into())).collect();
        for (name, file) in &self.rows {
            let names: Vec<&str> = grids.iter().map(|grid| grid.field.as_str()).collect();
            let grid = grids
                .iter()
                .find(|grid| grid.field == *name)
                .ok_or_else(|| Error::unknown("grid", name, &names))?;
            let sheets = edgebook_tables::read_sheets(&read_file(Path::new(file))?)
                .map_err(Failure::about("read", Path::new(file)))?;
            let mut rows: Rows =
                sheets.into_iter().next().map(|sheet| sheet.rows).unwrap_or_default();
            let is_header = |row: &Vec<String>| {
                row.iter()
                    .zip(&grid.columns)
                    .all(|(text, column)| text.trim().eq_ignore_ascii_case(&column.name))
            };
            rows.drain(..usize::from(rows.first().is_some_and(is_header)));
            fields.push((name.clone(), rows.into()));
        }
        Ok(fields)
    }

    fn save_figures(&self, cell: &str, panel: &Panel) -> Result<(), Failure> {
        for block in panel_text::flattened(&panel.blocks) {
            if let (Block::Figure(figure), Some(folder)) = (block, &self.figures) {
                let name = Page::slug(&format!("{cell} {}", figure.title));
                terminal::write_file(&folder.join(format!("{name}.svg")), &figure.svg)?;
            }
        }
        Ok(())
    }
}

fn assignment(argument: &str) -> Result<(String, String), &'static str> {
    let (field, value) = argument.split_once('=').ok_or("write the field's name, then `=`")?;
    Ok((field.to_owned(), value.to_owned()))
}
