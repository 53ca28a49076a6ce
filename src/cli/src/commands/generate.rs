//! `edgebook generate`.

use crate::failure::Failure;
use crate::subject::SubjectArguments;
use crate::suite::SuiteOutput;
use crate::techniques::TechniqueArguments;
use edgebook_api::Options;
use edgebook_site::Assets;

/// Print a suite that satisfies a technique, as CSV
#[derive(clap::Args)]
#[command(after_help = "Techniques:
  Problem   bva, robust, worst-case, robust-worst-case, weak-normal, strong-normal, weak-robust,
            strong-robust, decision-table, random, pairwise, default-value
  Program   statement, branch, condition, mcdc, basis-path, prime-path, all-defs, all-uses,
            all-du-paths, mutation
  Model     pairwise, default-value
  Grammar   productions, broken-rules
  Graph     decision-table
  Region    on-off
  Machine   states, transitions, tour, w, wp, complete

Examples:
  edgebook generate triangle robust
  edgebook generate nextdate random --count 50 --seed 7 --out tests.xlsx
  edgebook generate grade.c mcdc --input score=0..100
  edgebook generate browsers.pict pairwise --strength 3
  edgebook generate door.dot wp --extra-states 1")]
pub struct Generate {
    #[command(flatten)]
    subject: SubjectArguments,
    /// One of those listed below
    technique: String,
    /// For random: how many tests
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// The same seed gives the same suite
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    output: SuiteOutput,
    #[command(flatten)]
    settings: TechniqueArguments,
}

impl Generate {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let (source, options) = self.subject.read(assets)?;
        let options =
            Options { count: self.count, seed: self.seed, ..self.settings.added_to(options) };
        let suite = edgebook_api::generate(&source, &self.technique, &options)?;
        drop(options);
        self.output.write(&suite)
    }
}
