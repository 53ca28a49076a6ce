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
  Ranges    bva, robust, worst-case, robust-worst-case, weak-normal, strong-normal, weak-robust,
            strong-robust, pairwise, default-value, random
  Problem   output-boundaries, decision-table, requirements, special-values
  Program   statement, branch, condition, mcdc, loop, path, basis-path, prime-path, all-defs,
            all-uses, all-du-paths, mutation, weak-mutation
  Machine   states, transitions, 1-switch, 2-switch, 3-switch, invalid, round-trips, tour, w, wp,
            complete, output-faults, transfer-faults, missing-state-faults, extra-state-faults
  Model     pairwise, default-value
  Grammar   productions, broken-rules
  Graph     decision-table
  Borders   on-off
A problem takes those of the first three rows, and a C file those of ranges and programs.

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
