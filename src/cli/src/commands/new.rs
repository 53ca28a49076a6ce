//! `edgebook new`.

use crate::failure::Failure;
use crate::terminal;
use edgebook_api::Error;
use edgebook_panel::Page;
use std::path::PathBuf;

/// Start a small working course to edit
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  edgebook new week-3\n  edgebook serve week-3")]
pub struct New {
    /// Where to put it. The folder's name becomes the course's id
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
}

impl New {
    pub fn run(self) -> Result<(), Failure> {
        let whole =
            std::path::absolute(&self.folder).map_err(Failure::about("use", &self.folder))?;
        let id = Page::slug(&whole.file_name().unwrap_or_default().to_string_lossy());
        let files = edgebook_classroom::starter_course(if id.is_empty() { "course" } else { &id });
        let mut paths = files.keys().map(|path| self.folder.join(path));
        if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
            let error = Error::new(format!("{} is already there", path.display()));
            return Err(error.hint("name a new or empty folder").into());
        }
        for (path, text) in &files {
            terminal::write_file(&self.folder.join(path), text)?;
        }
        let folder = self.folder.display();
        eprintln!("Wrote a course in {folder}. To see it as you edit: edgebook serve {folder}");
        Ok(())
    }
}
