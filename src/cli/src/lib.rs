//! The `edgebook` command. Results go to standard output and everything else to standard error.

mod commands;
mod course;
mod failure;
mod output;
mod panel_text;
mod subject;
mod suite;
mod techniques;
mod terminal;

use clap::Parser;
use edgebook_site::Assets;
use std::process::ExitCode;

/// Learn software testing in a notebook with exact scores. With no command, serves the built-in
/// course on this computer.
#[derive(Parser)]
#[command(name = "edgebook", version, after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

const EXAMPLES: &str = "\
Examples:
  edgebook                                    Serve the built-in course
  edgebook new my-course                      Start a course of your own
  edgebook build my-course --out site         Make a static site of it
  edgebook generate triangle bva > tests.csv  Write a boundary value suite
  edgebook score triangle tests.csv           See what a suite covers and misses

Exit status: 0 when the command did its job, whatever the score; 1 when `check` finds a fault;
2 for input that can't be used.";

/// Runs the command that the process was given.
pub fn run(assets: &Assets) -> ExitCode {
    match Arguments::parse().command.unwrap_or_default().run(assets) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
