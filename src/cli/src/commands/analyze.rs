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
  edgebook analyze mine.c --against nextdate --order day,month,year
  edgebook analyze door.dot --json")]
pub struct Analyze {
    #[command(flatten)]
    subject: SubjectArguments,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Analyze {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let (source, options) = self.subject.read(assets)?;
        let report = edgebook_api::analyze(&source, &options)?;
        drop(options);
        terminal::print_report(&report, self.json)
    }
}
