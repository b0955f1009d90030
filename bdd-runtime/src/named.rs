//! Several values of one type.

use std::any::type_name;
use std::collections::HashMap;
use std::fmt;
use std::ops::{Index, IndexMut};

use crate::state::short_name;

/// State that holds several values of one type, each under a name, in order of insertion.
///
/// Index it by name. A name that it lacks fails the step, with the names that it has.
///
/// ```
/// # use bdd_runtime::Named;
/// let mut balances = Named::default();
/// balances.insert("Ann", 100);
/// balances["Ann"] -= 20;
/// assert_eq!(balances.get("Ann"), Some(&80));
/// ```
#[derive(Clone)]
pub struct Named<T> {
    /// In order of insertion, which is also the order of dropping. A removed one leaves a gap.
    entries: Vec<Option<(String, T)>>,
    indices: HashMap<String, usize>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            indices: HashMap::new(),
        }
    }
}

impl<T: fmt::Debug> fmt::Debug for Named<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries: Vec<_> = self.iter().collect();
        f.debug_tuple("Named").field(&entries).finish()
    }
}

/// The value in an entry that a name leads to.
fn value_mut<T>(entry: &mut Option<(String, T)>) -> &mut T {
    &mut entry.as_mut().expect("no name leads to a gap").1
}

impl<T> Named<T> {
    fn position(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    #[track_caller]
    fn find(&self, name: &str) -> usize {
        if let Some(index) = self.position(name) {
            return index;
        }
        let names: Vec<_> = self.iter().map(|(name, _)| format!("{name:?}")).collect();
        let names = if names.is_empty() {
            "none".to_owned()
        } else {
            names.join(", ")
        };
        panic!(
            "no `{}` is named {name:?}; the names are: {names}",
            short_name(type_name::<T>())
        )
    }

    /// Adds a value, and returns the one that had this name before.
    pub fn insert(&mut self, name: impl Into<String>, value: T) -> Option<T> {
        let name = name.into();
        match self.position(&name) {
            Some(index) => Some(std::mem::replace(
                value_mut(&mut self.entries[index]),
                value,
            )),
            None => {
                self.indices.insert(name.clone(), self.entries.len());
                self.entries.push(Some((name, value)));
                None
            }
        }
    }

    /// The value with this name, if there is one.
    pub fn get(&self, name: &str) -> Option<&T> {
        let (_, value) = self.entries[self.position(name)?].as_ref()?;
        Some(value)
    }

    /// The value with this name, if there is one.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.position(name)
            .map(|index| value_mut(&mut self.entries[index]))
    }

    /// Two values at once, as for a transfer between them.
    ///
    /// # Panics
    /// If a name is missing, or both are the same.
    #[track_caller]
    pub fn pair_mut(&mut self, first: &str, second: &str) -> (&mut T, &mut T) {
        let indices = [self.find(first), self.find(second)];
        let Ok([first, second]) = self.entries.get_disjoint_mut(indices) else {
            panic!("{first:?} is named twice")
        };
        (value_mut(first), value_mut(second))
    }

    /// Takes a value out.
    pub fn remove(&mut self, name: &str) -> Option<T> {
        let (_, value) = self.entries[self.indices.remove(name)?].take()?;
        if self.entries.len() > 2 * self.len() {
            self.close_gaps();
        }
        Some(value)
    }

    fn close_gaps(&mut self) {
        self.entries.retain(Option::is_some);
        let names = self.entries.iter().flatten().map(|(name, _)| name.clone());
        self.indices = names.zip(0..).collect();
    }

    /// Each name and its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.entries
            .iter()
            .flatten()
            .map(|(name, value)| (name.as_str(), value))
    }

    /// How many values it holds.
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }
}

impl<T, N: AsRef<str>> Index<N> for Named<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, name: N) -> &T {
        let entry = self.entries[self.find(name.as_ref())].as_ref();
        &entry.expect("no name leads to a gap").1
    }
}

impl<T, N: AsRef<str>> IndexMut<N> for Named<T> {
    #[track_caller]
    fn index_mut(&mut self, name: N) -> &mut T {
        let index = self.find(name.as_ref());
        value_mut(&mut self.entries[index])
    }
}
