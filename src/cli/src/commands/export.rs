//! `edgebook export`.

use crate::failure::Failure;
use crate::subject::SubjectArguments;
use crate::suite::SuiteArguments;
use crate::techniques::MutationArguments;
use crate::terminal;
use edgebook_site::Assets;
use std::path::PathBuf;

/// Print a suite as runnable tests, or its mutation score as a Stryker report
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook export triangle tests.csv --format junit --out src/test/java
  edgebook export grade.c tests.csv --input score=0..100 --format c > test_grade.c
  edgebook export triangle tests.csv --format stryker > mutation.json")]
pub struct Export {
    #[command(flatten)]
    subject: SubjectArguments,
    #[command(flatten)]
    suite: SuiteArguments,
    /// The tool that it is for
    #[arg(long, value_parser = ["junit", "pytest", "rust", "c", "stryker"])]
    format: String,
    /// Write it into this folder instead, under the name that the tool expects
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    mutation: MutationArguments,
}

impl Export {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let (source, options) = self.subject.read(assets)?;
        let mut options = self.mutation.added_to(options);
        let suite = self.suite.read(&mut options)?;
        let file = edgebook_api::open(&source, &options)?.export(&suite, &self.format, &options)?;
        drop(options);
        let Some(path) = self.out.map(|folder| folder.join(&file.name)) else {
            return terminal::print(file.text);
        };
        if path.exists() {
            return Err(Failure::about("write", &path)("it is already there; remove it first"));
        }
        terminal::write_file(&path, file.text)?;
        eprintln!("Wrote {}", path.display());
        Ok(())
    }
}
