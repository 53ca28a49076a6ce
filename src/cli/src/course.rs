//! The COURSE argument: a course's folder, or else the built-in course.

use crate::failure::Failure;
use edgebook_api::{Error, Progress};
use edgebook_classroom::KeyMaker;
use edgebook_notebook::Diagnostic;
use edgebook_panel::{Book, Files};
use edgebook_site::Assets;
use std::path::Path;

/// Where a course's keys are kept between runs, inside its folder.
const CACHE: &str = ".edgebook";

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
            Some(_) => self.with_keys(|keys, _| edgebook_classroom::hand_out(&self.files, keys)),
            None => edgebook_classroom::built_in(&self.files),
        }
    }

    /// Lends the keys of earlier runs, and keeps new ones for the next. The action shares their
    /// progress bar.
    pub fn with_keys<T>(&self, action: impl FnOnce(&mut KeyMaker, &Progress) -> T) -> T {
        let cache = self.folder.map(|folder| folder.join(CACHE));
        let path = |name: &str| Some(cache.as_ref()?.join(format!("{name}.json")));
        let (progress, stored) =
            (crate::terminal::progress(), |name: &str| std::fs::read_to_string(path(name)?).ok());
        let mut keys = KeyMaker::new(&self.files).reporting(&progress).reading(&stored);
        let result = action(&mut keys, &progress);
        // A folder that can't be written to only makes the next run slower.
        for (name, key) in keys.used().filter(|(name, key)| stored(name).as_deref() != Some(key)) {
            if let Some(path) = path(name) {
                _ = crate::terminal::write_file(&path.with_file_name(".gitignore"), "*\n");
                _ = crate::terminal::write_file(&path, key);
            }
        }
        result
    }

    pub fn failure(&self, diagnostics: &[Diagnostic]) -> Failure {
        Failure::in_course(self.folder.unwrap_or(Path::new("")), &self.files, diagnostics)
    }
}
