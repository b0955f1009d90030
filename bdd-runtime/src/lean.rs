//! What is quick to compile: the stand-ins that the macros share, and a map, which they do not need.

use std::collections::BTreeMap;

pub use bdd_syntax::lean::*;

/// Numbers distinct texts from zero, in the order that they come.
#[derive(Default)]
pub struct Keys(BTreeMap<String, usize>);

impl Keys {
    pub fn get(&self, key: &str) -> Option<usize> {
        self.0.get(key).copied()
    }

    /// Returns whether `key` is new.
    pub fn insert(&mut self, key: &str) -> bool {
        !self.0.contains_key(key) && self.0.insert(key.to_owned(), self.0.len()).is_none()
    }
}

/// A map from texts that only grows.
pub struct Map<V> {
    keys: Keys,
    /// In the order of insertion.
    pub values: Vec<V>,
}

impl<V> Default for Map<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V> Map<V> {
    pub const fn new() -> Self {
        Self {
            keys: Keys(BTreeMap::new()),
            values: Vec::new(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&V> {
        Some(&self.values[self.keys.get(key)?])
    }

    /// The value for `key`, which `make` gives if there is none.
    pub fn entry(&mut self, key: &str, make: impl FnOnce() -> V) -> &mut V {
        let index = match self.keys.get(key) {
            Some(index) => index,
            None => {
                self.values.push(make());
                self.keys.insert(key);
                self.values.len() - 1
            }
        };
        &mut self.values[index]
    }
}
