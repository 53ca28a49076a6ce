//! Marks the code that is left out of the page's first download.
//!
//! The starter worker ends when it reaches such code, and the page gives its job to the full
//! worker. In every other build the marks do nothing.

/// Whether this is the starter's build. A table of functions tests it while it is compiled.
pub const IS_STARTER: bool = cfg!(feature = "starter");

/// What follows this call isn't linked into the starter.
#[inline(always)]
pub fn on_demand() {
    if IS_STARTER {
        hand_over();
    }
}

/// Stands in for a function that the starter lacks.
pub fn hand_over() -> ! {
    std::process::abort()
}
