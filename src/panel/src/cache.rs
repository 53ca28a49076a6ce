//! What a cell keeps between keystrokes.

use std::cell::RefCell;
use std::fmt::Debug;
use std::rc::Rc;

/// The last few results of something costly, by what they were made from.
pub struct Cache<T>(RefCell<Vec<(String, Rc<T>)>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Cache<T> {
    const CAPACITY: usize = 8;

    pub fn get<E>(&self, key: impl Debug, make: impl FnOnce() -> Result<T, E>) -> Result<Rc<T>, E> {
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
