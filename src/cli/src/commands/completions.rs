//! `edgebook completions`.

use crate::failure::Failure;
use crate::{Arguments, terminal};
use clap::CommandFactory;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  edgebook completions bash > ~/.local/share/bash-completion/completions/edgebook
  edgebook completions fish > ~/.config/fish/completions/edgebook.fish")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "edgebook", &mut script);
        terminal::print(script)
    }
}
