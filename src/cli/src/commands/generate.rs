//! `edgebook generate`.

use crate::failure::Failure;
use crate::subject::{DepthArguments, SubjectArguments};
use crate::terminal;
use edgebook_api::{Error, Options};
use edgebook_site::Assets;
use edgebook_tables::Format;
use std::path::PathBuf;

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
    depth: DepthArguments,
    /// Write a .csv, .xlsx or .md file instead
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    out: Option<PathBuf>,
}

impl Generate {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        let Self { subject, technique, count, seed, depth, out } = self;
        let extension =
            out.as_ref().map(|out| out.extension().unwrap_or_default().to_string_lossy());
        let format = Format::from_extension(extension.as_deref().unwrap_or("csv"));
        let format = format.ok_or_else(|| Failure::new("--out must end in .csv, .xlsx or .md"))?;
        let DepthArguments { strength, extra_states } = depth;
        let options = Options { count, seed, strength, extra_states, ..subject.options() };
        let suite = edgebook_api::generate(&subject.source(assets)?, &technique, &options)?;
        drop(options);
        terminal::print_notes(&suite.notes);
        match &out {
            Some(out) => {
                let bytes = edgebook_tables::write(format, &suite.header, &suite.rows);
                terminal::write_file(out, bytes.map_err(Error::from)?)
            }
            None if subject.json => terminal::print(format!("{}\n", suite.json)),
            None => terminal::print(edgebook_tables::write_csv(&suite.header, &suite.rows)),
        }
    }
}
