//! `edgebook score`.

use crate::failure::Failure;
use crate::subject::SubjectArguments;
use crate::suite::SuiteArguments;
use crate::techniques::TechniqueArguments;
use crate::terminal;
use edgebook_api::Options;
use edgebook_site::Assets;

/// Say what a suite covers, what it misses, and which of its tests are wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook score triangle tests.xlsx
  edgebook score triangle tests.csv --criteria branch,mutation
  edgebook score mine.c tests.csv --against triangle
  edgebook score triangle codes.csv --label 2=Scalene --label 3=Isosceles
  edgebook score nextdate tests.csv --column expected=Tomorrow --dates day-first
  edgebook generate triangle bva | edgebook score triangle - --json")]
pub struct Score {
    #[command(flatten)]
    subject: SubjectArguments,
    #[command(flatten)]
    suite: SuiteArguments,
    /// Report only these criteria, and list what they miss
    #[arg(long, visible_alias = "criterion", value_name = "NAMES", value_delimiter = ',')]
    criteria: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: TechniqueArguments,
}

impl Score {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let (source, options) = self.subject.read(assets)?;
        let mut options = Options { criteria: self.criteria, ..self.settings.added_to(options) };
        let suite = self.suite.read(&mut options)?;
        let report = edgebook_api::score(&source, &suite, &options)?;
        drop(options);
        terminal::print_report(&report, self.json)
    }
}
