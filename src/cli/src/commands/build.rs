//! `edgebook build`.

use crate::course::CourseFiles;
use crate::failure::Failure;
use crate::{output, terminal};
use edgebook_classroom::{gradescope_package, link, scorm_package};
use edgebook_panel::File;
use edgebook_site::{Assets, single_file};
use std::path::PathBuf;

/// Make a static site of a course, one HTML file, a SCORM package, a link or an autograder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook build my-course --out site
  edgebook build my-course --single-file --out course.html
  edgebook build my-course --scorm --out course.zip
  edgebook build my-course --gradescope --out autograder.zip
  edgebook build my-course --link https://example.org/edgebook/")]
pub struct Build {
    /// A course's folder [default: the built-in course]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    course: Option<PathBuf>,
    /// The folder of the site, or the name of the file
    #[arg(long, value_name = "PATH", required_unless_present = "link", conflicts_with = "link")]
    out: Option<PathBuf>,
    /// Make one HTML file that works without a server
    #[arg(long, group = "form")]
    single_file: bool,
    /// Make a SCORM 1.2 package that reports the score
    #[arg(long, group = "form")]
    scorm: bool,
    /// Make a Gradescope autograder. It holds the answers
    #[arg(long, group = "form")]
    gradescope: bool,
    /// Print a link that opens a small course in the Edgebook site at this address
    #[arg(long, group = "form", value_name = "ADDRESS")]
    link: Option<String>,
}

impl Build {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let course = CourseFiles::read(self.course.as_deref(), assets)?;
        let book = course.book().map_err(|diagnostics| course.failure(&diagnostics))?;
        let Some(out) = self.out else {
            return terminal::print(
                link(&course.files, &self.link.unwrap_or_default()).map_err(Failure::new)? + "\n",
            );
        };
        if self.single_file {
            output::write_hand_out(&out, single_file(assets, &book).as_bytes())?;
        } else if self.scorm {
            let package = scorm_package(&book, &single_file(assets, &book));
            output::write_hand_out(&out, &package)?;
            terminal::print_notes(&edgebook_classroom::scorm_caveats(&book));
        } else if self.gradescope {
            let package =
                course.with_keys(|keys, _| gradescope_package(&course.files, keys, assets));
            output::write_hand_out(&out, &package.map_err(Failure::new)?)?;
        } else {
            let files = edgebook_site::build(assets, &book)
                .into_iter()
                .map(|(name, bytes)| File { name, bytes });
            output::write_folder(&out, "build", &files.collect::<Vec<_>>(), &[])?;
        }
        eprintln!("Wrote {}", out.display());
        Ok(())
    }
}
