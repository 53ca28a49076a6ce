//! `edgebook serve`.

use crate::course::CourseFiles;
use crate::failure::Failure;
use edgebook_api::Error;
use edgebook_notebook::Diagnostic;
use edgebook_site::Assets;
use std::io::ErrorKind;
use std::path::PathBuf;

/// A browser keeps work by address, so the same port is used whenever it is free.
const USUAL_PORT: u16 = 8342;

/// Serve a course on this computer, reloading it after each edit
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:\n  edgebook serve\n  edgebook serve my-course --port 8000")]
pub struct Serve {
    /// A course's folder [default: the built-in course]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    course: Option<PathBuf>,
    /// 0 takes any free port [default: 8342, or any free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Serve {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let folder = self.course.as_deref();
        let course = CourseFiles::read(folder, assets)?;
        let first = course.book().map_err(|diagnostics| course.failure(&diagnostics))?;
        let serve = |port| {
            let first = std::cell::Cell::new(Some(first.clone()));
            edgebook_site::serve(assets, port, folder, || {
                first.take().map(Ok).unwrap_or_else(|| {
                    let course =
                        CourseFiles::read(folder, assets).map_err(|why| why.to_string())?;
                    course.book().map_err(|diagnostics| Diagnostic::list(&diagnostics))
                })
            })
        };
        let mut outcome = serve(self.port.unwrap_or(USUAL_PORT));
        if self.port.is_none()
            && outcome.as_ref().is_err_and(|why| why.kind() == ErrorKind::AddrInUse)
        {
            eprintln!(
                "note: port {USUAL_PORT} is taken, and work saved there won't show on another"
            );
            outcome = serve(0);
        }
        let hint = "choose another port with --port";
        outcome
            .map_err(|why| Error::new(format!("can't serve the course: {why}")).hint(hint).into())
    }
}
