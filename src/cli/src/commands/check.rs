//! `edgebook check`.

use crate::course::CourseFiles;
use crate::failure::Failure;
use crate::{panel_text, terminal};
use edgebook_classroom::{check, check_tables};
use edgebook_meaning::counted;
use edgebook_site::Assets;
use serde_json::json;
use std::path::PathBuf;

/// Prove that every starter falls short and every solution earns full marks
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  edgebook check my-course\n  edgebook check my-course --json")]
pub struct Check {
    /// A course's folder [default: the built-in course]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    course: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let course = CourseFiles::read(self.course.as_deref(), assets)?;
        let checked = course.with_keys(|keys, progress| check(&course.files, keys, progress));
        if self.json {
            terminal::print(format!("{}\n", json!(checked)))?;
        } else if checked.diagnostics.is_empty() {
            for table in check_tables(&checked) {
                terminal::print(panel_text::table_text(&table) + "\n")?;
            }
            terminal::print(format!("No faults in {}.\n", counted(checked.cells, "cells")))?;
        }
        match checked.diagnostics.is_empty() {
            true => Ok(()),
            false => Err(course.failure(&checked.diagnostics).found_by_check()),
        }
    }
}
