//! `edgebook mutants`.

use crate::failure::Failure;
use crate::subject::SubjectArguments;
use crate::techniques::MutationArguments;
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
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    mutation: MutationArguments,
}

impl Mutants {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let (source, options) = self.subject.read(assets)?;
        let report = edgebook_api::mutants(&source, &self.mutation.added_to(options))?;
        terminal::print_report(&report, self.json)
    }
}
