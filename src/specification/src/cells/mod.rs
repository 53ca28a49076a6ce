//! The cells of this crate, and what they share.

mod chosen_fault;
mod classes;
mod comparison;
mod decision_table;
mod domain;
mod domain_picture;
mod findings;
mod origin;
mod profile_grid;
mod property;
mod random;
mod reliability;
mod rule_feedback;
mod stones;

use edgebook_panel::CellKind;
use origin::{own_settings, statement, subject};

pub const KINDS: &[CellKind] = &[
    classes::KIND,
    decision_table::KIND,
    domain::KIND,
    random::KIND,
    comparison::KIND,
    reliability::KIND,
    property::KIND,
    stones::KIND,
];

/// Up to 60 whole numbers from 1 to `most`, evenly spread on a logarithmic axis.
fn test_counts(most: u64) -> Vec<u64> {
    let mut counts: Vec<u64> = (0..=60)
        .map(|step| libm::pow(most as f64, f64::from(step) / 60.0).round() as u64)
        .collect();
    counts.dedup();
    counts
}

/// A share as a percentage, with enough digits to tell it from none and from all.
fn percent(share: f64) -> String {
    let nearest_end = 100.0 * share.min(1.0 - share);
    let digits =
        (1..=9).find(|digits| nearest_end * libm::exp10(*digits as f64) >= 10.0).unwrap_or(1);
    let text = format!("{:.digits$}", 100.0 * share);
    format!("{}%", text.trim_end_matches('0').trim_end_matches('.'))
}
