//! The cells of this crate, and what they share.

mod property;
mod stones;

use edgebook_panel::CellKind;
use std::cell::RefCell;
use std::fmt::Debug;
use std::rc::Rc;

pub const KINDS: &[CellKind] = &[property::KIND, stones::KIND];

/// A share as a percentage, with enough digits to tell it from none and from all.
fn percent(share: f64) -> String {
    let nearest_end = 100.0 * share.min(1.0 - share);
    let digits =
        (1..=9).find(|digits| nearest_end * libm::exp10(*digits as f64) >= 10.0).unwrap_or(1);
    let text = format!("{:.digits$}", 100.0 * share);
    format!("{}%", text.trim_end_matches('0').trim_end_matches('.'))
}

/// The last few results of something costly, by what they were made from.
struct Cache<T>(RefCell<Vec<(String, Rc<T>)>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Cache<T> {
    const CAPACITY: usize = 8;

    fn get<E>(&self, key: impl Debug, make: impl FnOnce() -> Result<T, E>) -> Result<Rc<T>, E> {
        let key = format!("{key:?}");
        if let Some((_, known)) = self.0.borrow().iter().find(|entry| entry.0 == key) {
            return Ok(Rc::clone(known));
        }
        let made = Rc::new(make()?);
        let mut entries = self.0.borrow_mut();
        entries.truncate(Self::CAPACITY - 1);
        entries.insert(0, (key, Rc::clone(&made)));
        Ok(made)
    }
}
