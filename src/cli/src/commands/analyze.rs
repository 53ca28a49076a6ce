//! `edgebook analyze`.

use crate::failure::Failure;
use crate::subject::SubjectArguments;
use crate::terminal;
use edgebook_site::Assets;

/// Describe a subject: a program's complexity and paths, or a machine's states and flaws
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook analyze triangle
  edgebook analyze power.c --entry power --input x=-5..5 --input y=-5..5
  edgebook analyze door.dot --json")]
pub struct Analyze {
    #[command(flatten)]
    subject: SubjectArguments,
}

impl Analyze {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let report = edgebook_api::analyze(&self.subject.source(assets)?, &self.subject.options())?;
        terminal::print_report(&report, self.subject.json)
    }
}
