//! Turns what runs show into facts, for criteria that can't list those beforehand.

use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::hash::Hash;

/// Numbers values in the order in which they are met.
pub(super) struct Numbering<T>(RefCell<(Vec<T>, FxHashMap<T, u32>)>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn number(&self, value: T) -> u32 {
        let (list, known) = &mut *self.0.borrow_mut();
        *known.entry(value).or_insert_with_key(|value| {
            list.push(value.clone());
            list.len() as u32 - 1
        })
    }

    pub fn get(&self, number: u32) -> T {
        self.0.borrow().0[number as usize].clone()
    }
}
