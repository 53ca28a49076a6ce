//! The techniques. Each module turns a subject into a criterion; [`ALL`] registers it.

mod boundaries;
mod classes;
mod conditions;
mod data_flow;
mod faults;
mod loops;
mod numbering;
mod output_boundaries;
mod pairs;
mod paths;
mod requirements;
mod rules;
mod statements;

pub use classes::{Dimension, partition};
pub use faults::Chain;
pub use pairs::combined;

use crate::error::listed;
use crate::{Criterion, Error, Subject};
use edgebook_on_demand::{IS_STARTER, hand_over};

pub const MCDC: &str = "mcdc";
pub const MUTATION: &str = "mutation";
pub const WEAK_MUTATION: &str = "weak-mutation";
pub const SEEDED_FAULTS: &str = "special-values";

/// The most obligations that one criterion may have.
const OBLIGATION_LIMIT: usize = 20_000;

pub struct Technique {
    pub name: &'static str,
    pub title: &'static str,
    /// What its obligations are called.
    pub unit: &'static str,
    pub basis: Basis,
    /// Given what follows a `:` in the criterion's name.
    build: fn(&Subject, Option<&str>) -> Result<Criterion, Error>,
}

/// What a technique works from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Specification,
    /// The specification, through one of the problem's partitions.
    Partition,
    Code,
    Faults,
}

use Basis::*;

#[rustfmt::skip]
pub const ALL: &[Technique] = &[
    technique("bva", "Boundary values", "boundaries", Specification, boundaries::normal),
    technique("robust", "Robust boundary values", "boundaries", Specification, boundaries::robust),
    technique("worst-case", "Worst case", "combinations", Specification, boundaries::worst_case),
    technique("robust-worst-case", "Robust worst case", "combinations", Specification, boundaries::robust_worst_case),
    technique("output-boundaries", "Output boundaries", "boundaries", Specification, output_boundaries::build),
    technique("weak-normal", "Weak normal classes", "classes", Partition, classes::weak_normal),
    technique("strong-normal", "Strong normal classes", "combinations", Partition, classes::strong_normal),
    technique("weak-robust", "Weak robust classes", "classes", Partition, classes::weak_robust),
    technique("strong-robust", "Strong robust classes", "combinations", Partition, classes::strong_robust),
    technique("decision-table", "Decision table", "rules", Specification, rules::build),
    technique("requirements", "Test requirements", "requirements", Specification, requirements::build),
    technique("pairwise", "Pairs of classes", "combinations", Partition, pairs::pairwise),
    technique("default-value", "Default-value plan", "combinations", Partition, pairs::default_value),
    technique("statement", "Statements", "statements", Code, statements::statements),
    technique("branch", "Branches", "branches", Code, statements::branches),
    technique("condition", "Conditions", "outcomes", Code, conditions::conditions),
    technique(MCDC, "MC/DC (unique cause)", "conditions", Code, conditions::mcdc),
    technique("loop", "Loop boundaries", "loop counts", Code, loops::build),
    technique("path", "Paths", "paths", Code, paths::paths),
    technique("basis-path", "Basis paths", "independent paths", Code, paths::basis_paths),
    technique("prime-path", "Prime paths", "prime paths", Code, paths::prime_paths),
    technique("all-defs", "All definitions", "definitions", Code, data_flow::all_defs),
    technique("all-uses", "All uses", "du-pairs", Code, data_flow::all_uses),
    technique("all-du-paths", "All du-paths", "du-paths", Code, data_flow::all_du_paths),
    technique(SEEDED_FAULTS, "Seeded faults", "faults", Faults, faults::seeded),
    technique(MUTATION, "Mutation", "mutants", Faults, faults::strong),
    technique(WEAK_MUTATION, "Weak mutation", "mutants", Faults, faults::weak),
];

const fn technique(
    name: &'static str,
    title: &'static str,
    unit: &'static str,
    basis: Basis,
    build: fn(&Subject, Option<&str>) -> Result<Criterion, Error>,
) -> Technique {
    let is_left_out = IS_STARTER && matches!(basis, Code);
    let build = if is_left_out { |_: &Subject, _: Option<&str>| hand_over() } else { build };
    Technique { name, title, unit, basis, build }
}

/// The technique behind a criterion's name.
pub fn find(name: &str) -> Option<&'static Technique> {
    ALL.iter().find(|technique| Some(technique.name) == name.split(':').next())
}

/// Every technique's name, and for those that use partitions, its name with each further one.
pub fn names(subject: &Subject) -> Vec<String> {
    let mut names = Vec::new();
    for technique in ALL {
        names.push(technique.name.to_owned());
        let others =
            subject.problem.spec.partition.iter().skip(1).filter(|_| technique.basis == Partition);
        names.extend(others.map(|partition| format!("{}:{}", technique.name, partition.name)));
    }
    names
}

pub(crate) fn build(subject: &Subject, name: &str) -> Result<Criterion, Error> {
    let unknown = || {
        format!(
            "there is no technique `{name}`: there are {}",
            listed(ALL.iter().map(|technique| technique.name))
        )
    };
    let technique = find(name).ok_or_else(unknown)?;
    let detail = name.split_once(':').map(|(_, detail)| detail);
    if detail.is_some()
        && technique.basis != Partition
        && ![MUTATION, WEAK_MUTATION].contains(&technique.name)
    {
        return Err(format!("`{}` takes nothing after a colon", technique.name).into());
    }
    let mut criterion = (technique.build)(subject, detail)?;
    if criterion.obligations.len() > OBLIGATION_LIMIT {
        criterion = too_many(technique.unit);
    } else if criterion.obligations.is_empty()
        && criterion.refusal.is_none()
        && technique.basis != Code
    {
        criterion = Criterion::refused(format!("there are no {}", technique.unit));
    }
    let title = detail
        .map_or(technique.title.to_owned(), |detail| format!("{} ({detail})", technique.title));
    Ok(Criterion { name: name.to_owned(), title, unit: technique.unit, ..criterion })
}

fn too_many(unit: &str) -> Criterion {
    Criterion::refused(format!("there would be more than {OBLIGATION_LIMIT} {unit}"))
}

/// Every choice of one index below each size, the last counting fastest; none past the limit.
fn combinations(sizes: &[usize]) -> Option<Vec<Vec<usize>>> {
    let total = sizes.iter().try_fold(1, |total: usize, &size| {
        total.checked_mul(size).filter(|&total| total <= OBLIGATION_LIMIT)
    })?;
    let choice = |mut number: usize| {
        let mut choice = vec![0; sizes.len()];
        for (index, &size) in choice.iter_mut().zip(sizes).rev() {
            (*index, number) = (number % size, number / size);
        }
        choice
    };
    Some((0..total).map(choice).collect())
}

/// The place in [`combinations`] of values that count from 1, if each is within its size.
fn combination_of(values: &[i64], sizes: &[usize]) -> Option<u32> {
    values.iter().zip(sizes).try_fold(0, |number, (&value, &size)| {
        (1..=size as i64).contains(&value).then(|| number * size as u32 + value as u32 - 1)
    })
}
