//! `edgebook mutants`.

use crate::failure::Failure;
use crate::subject::SubjectArguments;
use crate::terminal;
use edgebook_site::Assets;

/// List a subject's mutants, each with a test that kills it or the verdict that none can
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook mutants triangle
  edgebook mutants grade.c --input score=0..100 --json")]
pub struct Mutants {
    #[command(flatten)]
    subject: SubjectArguments,
}

impl Mutants {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let report = edgebook_api::mutants(&self.subject.source(assets)?, &self.subject.options())?;
        terminal::print_report(&report, self.subject.json)
    }
}
