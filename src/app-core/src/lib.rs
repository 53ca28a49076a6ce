//! The page's logic that needs no browser, so that it is tested natively.

pub mod edit;
pub mod export;
pub mod highlight;
pub mod markup;
pub mod notebook;
pub mod protocol;
pub mod record;
pub mod route;
pub mod search;
pub mod sheet;
