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
        let ending = format!(" ({})", variant.name);
        self.title += &ending;
        if let Some(example) = &mut self.example {
            example.outline += &ending;
        }
        let tag = tag(&variant.name);
        if !self.tags.contains(&tag) {
            self.tags.push(tag);
        }
        self.variants.push(variant.clone());
    }
}
