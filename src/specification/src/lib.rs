//! Testing a problem from its specification, beyond what its own data describes.

mod cells;
mod probability;
mod properties;
mod stones;

pub use cells::KINDS;
pub use probability::*;
pub use properties::*;
pub use stones::*;
