//! The commands, one to a file.

mod analyze;
mod build;
mod check;
mod completions;
mod export;
mod generate;
mod grade;
mod minimise;
mod mutants;
mod new;
mod run;
mod score;
mod serve;

use crate::failure::Failure;
use edgebook_site::Assets;

#[derive(clap::Subcommand)]
pub enum Command {
    Serve(serve::Serve),
    Build(build::Build),
    New(new::New),
    Check(check::Check),
    Grade(grade::Grade),
    Generate(generate::Generate),
    Score(score::Score),
    Minimise(minimise::Minimise),
    Export(export::Export),
    Mutants(mutants::Mutants),
    Analyze(analyze::Analyze),
    Run(run::Run),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, assets: &Assets) -> Result<(), Failure> {
        match self {
            Self::Serve(command) => command.run(assets),
            Self::Build(command) => command.run(assets),
            Self::New(command) => command.run(),
            Self::Check(command) => command.run(assets),
            Self::Grade(command) => command.run(assets),
            Self::Generate(command) => command.run(assets),
            Self::Score(command) => command.run(assets),
            Self::Minimise(command) => command.run(assets),
            Self::Export(command) => command.run(assets),
            Self::Mutants(command) => command.run(assets),
            Self::Analyze(command) => command.run(assets),
            Self::Run(command) => command.run(assets),
            Self::Completions(command) => command.run(),
        }
    }
}

impl Default for Command {
    fn default() -> Self {
        Self::Serve(serve::Serve::default())
    }
}
