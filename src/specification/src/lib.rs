//! Testing a problem from its specification, beyond what its own data describes: classes and
//! decision tables that a learner writes, domain borders, properties, and chance.

mod actions;
mod cells;
mod class_arrays;
mod domain;
mod failure_rates;
mod partition;
mod probability;
mod profile;
mod properties;
mod rules;
mod stones;

pub use actions::*;
pub use cells::KINDS;
pub use class_arrays::covering_suite;
pub use domain::*;
pub use failure_rates::*;
pub use partition::*;
pub use probability::*;
pub use profile::*;
pub use properties::*;
pub use rules::*;
pub use stones::*;
