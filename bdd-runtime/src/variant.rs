//! One of the values that a scenario runs with in turn, as `each` gives them.

use std::fmt;
use std::sync::Arc;

use crate::scenario::tag;
use crate::state::Kind;
use crate::{Scenario, State, private};

/// A state that is there before a scenario's first hook, and the name of the copy that has it.
#[derive(Clone)]
pub struct Variant {
    pub name: String,
    pub(crate) kind: Kind,
    /// Ends as a step's shim does.
    pub(crate) make: Arc<dyn Fn() + Send + Sync>,
}

impl Variant {
    /// `make` is called for each attempt at each scenario.
    pub fn new<T: State>(name: &str, make: impl Fn() -> T + Send + Sync + 'static) -> Self {
        const { private::kind_of::<T>() };
        Self {
            name: name.to_owned(),
            kind: T::KIND,
            make: Arc::new(move || private::provide(make())),
        }
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variant").field(&self.name).finish()
    }
}

impl Scenario {
    /// Makes this the copy that runs with `variant`, and says so in its tags and its title.
    #[doc(hidden)]
    pub fn provide(&mut self, variant: &Variant) {
        let is_copy = !self.variants.is_empty();
        add_note(&mut self.title, &variant.name, is_copy);
        if let Some(example) = &mut self.example {
            add_note(&mut example.outline, &variant.name, is_copy);
        }
        let tag = tag(&variant.name);
        if !self.tags.contains(&tag) {
            self.tags.push(tag);
        }
        self.variants.push(variant.clone());
    }

    /// Its title with `note` in brackets. A copy has its name in the same ones: `Booking (postgres, seats = 2)`.
    #[doc(hidden)]
    pub fn title_with(&self, note: &str) -> String {
        let mut title = self.title.clone();
        add_note(&mut title, note, self.copy_name().is_some());
        title
    }
}

fn add_note(title: &mut String, note: &str, has_notes: bool) {
    *title = match title.strip_suffix(')').filter(|_| has_notes) {
        Some(open) => format!("{open}, {note})"),
        None => format!("{title} ({note})"),
    };
}
