//! `edgebook build`.

use crate::course::CourseFiles;
use crate::failure::Failure;
use crate::terminal;
use edgebook_site::Assets;
use std::path::PathBuf;

/// Make a static site of a course, or one HTML file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook build my-course --out site
  edgebook build my-course --single-file --out course.html")]
pub struct Build {
    /// A course's folder [default: the built-in course]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    course: Option<PathBuf>,
    /// The folder of the site, or the name of the file
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Make one HTML file that works without a server
    #[arg(long)]
    single_file: bool,
}

impl Build {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let course = CourseFiles::read(self.course.as_deref(), assets)?;
        let book = course.book().map_err(|diagnostics| course.failure(&diagnostics))?;
        if self.single_file {
            terminal::write_file(&self.out, edgebook_site::single_file(assets, &book))?;
        } else {
            for (path, bytes) in edgebook_site::build(assets, &book) {
                terminal::write_file(&self.out.join(path), bytes)?;
            }
        }
        eprintln!("Wrote {}", self.out.display());
        Ok(())
    }
}
