//! Several values of one type.

use std::any::type_name;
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
#[derive(Clone, Debug)]
pub struct Named<T>(Vec<(String, T)>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Named<T> {
    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|entry| entry.0 == name)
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
            Some(index) => Some(std::mem::replace(&mut self.0[index].1, value)),
            None => {
                self.0.push((name, value));
                None
            }
        }
    }

    /// The value with this name, if there is one.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.position(name).map(|index| &self.0[index].1)
    }

    /// The value with this name, if there is one.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.position(name).map(|index| &mut self.0[index].1)
    }

    /// Two values at once, as for a transfer between them.
    ///
    /// # Panics
    /// If a name is missing, or both are the same.
    #[track_caller]
    pub fn pair_mut(&mut self, first: &str, second: &str) -> (&mut T, &mut T) {
        let indices = [self.find(first), self.find(second)];
        let Ok([first, second]) = self.0.get_disjoint_mut(indices) else {
            panic!("{first:?} is named twice")
        };
        (&mut first.1, &mut second.1)
    }

    /// Takes a value out.
    pub fn remove(&mut self, name: &str) -> Option<T> {
        self.position(name).map(|index| self.0.remove(index).1)
    }

    /// Each name and its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// How many values it holds.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T, N: AsRef<str>> Index<N> for Named<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, name: N) -> &T {
        &self.0[self.find(name.as_ref())].1
    }
}

impl<T, N: AsRef<str>> IndexMut<N> for Named<T> {
    #[track_caller]
    fn index_mut(&mut self, name: N) -> &mut T {
        let index = self.find(name.as_ref());
        &mut self.0[index].1
    }
}
