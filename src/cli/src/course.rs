//! The COURSE argument: a course's folder, or else the built-in course.

use crate::failure::Failure;
use edgebook_api::Error;
use edgebook_notebook::Diagnostic;
use edgebook_panel::{Book, Files};
use edgebook_site::Assets;
use std::path::Path;

pub struct CourseFiles<'a> {
    /// `None` for the built-in course.
    pub folder: Option<&'a Path>,
    pub files: Files,
}

impl<'a> CourseFiles<'a> {
    pub fn read(folder: Option<&'a Path>, assets: &Assets) -> Result<Self, Failure> {
        let files = match folder {
            None => assets.course_files(),
            Some(folder) if !folder.join("course.toml").is_file() => {
                let error = Error::new(format!("{} has no course.toml", folder.display()));
                return Err(error
                    .hint("name a course's folder, or make one with `edgebook new`")
                    .into());
            }
            Some(folder) => {
                edgebook_notebook::read_folder(folder).map_err(Failure::about("read", folder))?
            }
        };
        Ok(Self { folder, files })
    }

    /// What students are given.
    pub fn book(&self) -> Result<Book, Vec<Diagnostic>> {
        match self.folder {
            Some(_) => edgebook_classroom::hand_out(&self.files),
            None => edgebook_classroom::built_in(&self.files),
        }
    }

    pub fn failure(&self, diagnostics: &[Diagnostic]) -> Failure {
        Failure::in_course(self.folder.unwrap_or(Path::new("")), &self.files, diagnostics)
    }
}
