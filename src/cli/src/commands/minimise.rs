//! `edgebook minimise`.

use crate::failure::Failure;
use crate::subject::SubjectArguments;
use crate::suite::{SuiteArguments, SuiteOutput};
use crate::techniques::TechniqueArguments;
use edgebook_api::Options;
use edgebook_site::Assets;

/// Print a part of a suite that covers all that the whole does
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook minimise triangle tests.csv --criteria mutation
  edgebook minimise nextdate tests.xlsx --criteria branch,bva --out fewer.xlsx")]
pub struct Minimise {
    #[command(flatten)]
    subject: SubjectArguments,
    #[command(flatten)]
    suite: SuiteArguments,
    /// What must not be lost [default: every criterion]
    #[arg(long, visible_alias = "criterion", value_name = "NAMES", value_delimiter = ',')]
    criteria: Vec<String>,
    #[command(flatten)]
    output: SuiteOutput,
    #[command(flatten)]
    settings: TechniqueArguments,
}

impl Minimise {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let (source, options) = self.subject.read(assets)?;
        let mut options = Options { criteria: self.criteria, ..self.settings.added_to(options) };
        let suite = self.suite.read(&mut options)?;
        let kept = edgebook_api::open(&source, &options)?.minimise(&suite, &options)?;
        drop(options);
        self.output.write(&kept)
    }
}
