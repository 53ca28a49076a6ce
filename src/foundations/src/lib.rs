//! Cells for first ideas: faults and failures, requirements, oracles and domain sizes.

mod driven;
mod exhaust;
mod fault_trace;
mod lists;
mod properties;
mod readings;

use edgebook_panel::CellKind;

pub const KINDS: &[CellKind] =
    &[fault_trace::KIND, readings::KIND, properties::KIND, exhaust::KIND];
