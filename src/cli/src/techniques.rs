//! Flags that say how demanding a technique is.

use edgebook_api::{MutantChoice, Options};

const TECHNIQUES: &str = "Techniques";

#[derive(clap::Args)]
pub struct TechniqueArguments {
    /// For pairwise: how many parameters each combination has [default: 2]
    #[arg(long, value_name = "N", help_heading = TECHNIQUES)]
    strength: Option<usize>,
    /// For w, wp and complete: how many more states an implementation may have [default: 0]
    #[arg(long, value_name = "N", help_heading = TECHNIQUES)]
    extra_states: Option<usize>,
    /// For classes: which of the problem's partitions [default: its first]
    #[arg(long, value_name = "NAME", help_heading = TECHNIQUES)]
    partition: Option<String>,
    #[command(flatten)]
    mutation: MutationArguments,
}

#[derive(clap::Args)]
pub struct MutationArguments {
    /// Only these mutation operators, such as relational,logical
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = TECHNIQUES)]
    operators: Vec<String>,
    /// Only this percentage of the mutants, the same ones each time
    #[arg(long, value_name = "PERCENT", help_heading = TECHNIQUES)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    sample: Option<u8>,
    /// Kill a mutant as soon as its state differs
    #[arg(long, help_heading = TECHNIQUES)]
    weak: bool,
}

impl TechniqueArguments {
    pub fn added_to(self, options: Options) -> Options {
        let Self { strength, extra_states, partition, mutation } = self;
        Options { strength, extra_states, partition, ..mutation.added_to(options) }
    }
}

impl MutationArguments {
    pub fn added_to(self, options: Options) -> Options {
        let Self { operators, sample, weak } = self;
        Options { mutation: MutantChoice { operators, sample, weak }, ..options }
    }
}
