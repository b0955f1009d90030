//! Finds the definition of a document's step, by its text.

mod advice;
#[doc(hidden)]
pub mod binding;
mod bound;
mod index;
mod matcher;
pub mod phrasebook;
mod program;
mod reading;
mod snippet;
mod term;

use std::sync::OnceLock;

use bdd_runtime::Role;
use bdd_runtime::registry::{self, Definition};

use self::binding::{Argument, Binding, ParameterType, Pattern, Source};
pub(crate) use self::bound::{Bound, missing_state};
use self::index::Index;
use self::matcher::Fit;
pub use self::matcher::{Captured, Group, Matcher, Refused};

/// After a step's text, it expects an `Err` as `fails(..)` does.
const FAILS: &str = " (fails)";

/// The step definitions of this binary, indexed.
pub struct Steps {
    entries: Vec<Entry>,
    index: Index,
    /// Reads the steps that no definition matches.
    phrasebook: Option<Box<dyn phrasebook::Phrasebook>>,
}

/// One pattern of a definition.
struct Entry {
    definition: &'static Definition,
    binding: &'static Binding,
    pattern: &'static Pattern,
    /// Made when a text first comes close.
    prepared: OnceLock<Box<Prepared>>,
}

struct Prepared {
    arguments: Vec<Argument>,
    /// One for each [`Fit`].
    matchers: [OnceLock<Result<Matcher, regex_lite::Error>>; 2],
}

/// A definition that matches a text.
pub struct Match {
    pub definition: &'static Definition,
    /// One for each placeholder or capture group of the pattern, in its order.
    pub arguments: Vec<Captured>,
    entry: usize,
    expects_error: bool,
}

impl Entry {
    fn prepared(&self) -> &Prepared {
        let prepare = || {
            Box::new(Prepared {
                arguments: self.binding.arguments(),
                matchers: Default::default(),
            })
        };
        self.prepared.get_or_init(prepare)
    }

    fn matcher(&self, fit: Fit) -> &Result<Matcher, regex_lite::Error> {
        let Prepared {
            arguments,
            matchers,
        } = self.prepared();
        matchers[fit as usize].get_or_init(|| Matcher::new(self.pattern.1, arguments, fit))
    }
}

impl Steps {
    pub fn registered() -> &'static Self {
        static ALL: OnceLock<Steps> = OnceLock::new();
        ALL.get_or_init(|| Self::new(None))
    }

    pub fn new(phrasebook: Option<Box<dyn phrasebook::Phrasebook>>) -> Self {
        let mut entries = Vec::new();
        for definition in registry::definitions() {
            let Some(binding) = Binding::of(definition) else {
                continue;
            };
            for pattern in binding.patterns {
                entries.push(Entry {
                    definition,
                    binding,
                    pattern,
                    prepared: OnceLock::new(),
                });
            }
        }
        let index = Index::new(entries.iter().map(|entry| entry.pattern.2).collect());
        Self {
            entries,
            index,
            phrasebook,
        }
    }

    /// The best definitions for a text: none if it is undefined, and several if it is ambiguous.
    pub fn find(&self, text: &str, role: Option<Role>) -> Vec<Match> {
        let candidates = self.index.candidates(text);
        // Without the mark first, because a last placeholder would swallow it.
        for (text, expects_error) in [(text.strip_suffix(FAILS), true), (Some(text), false)] {
            let Some(text) = text else { continue };
            for fit in [Fit::Close, Fit::Loose] {
                let mut found = Vec::new();
                for &entry in &candidates {
                    if let Ok(matcher) = self.entries[entry].matcher(fit)
                        && let Some(arguments) = matcher.captures(text)
                    {
                        found.push(Match {
                            definition: self.entries[entry].definition,
                            arguments,
                            entry,
                            expects_error,
                        });
                    }
                }
                if !found.is_empty() {
                    return self.break_tie(found, role);
                }
            }
        }
        Vec::new()
    }

    fn break_tie(&self, mut found: Vec<Match>, role: Option<Role>) -> Vec<Match> {
        if found.len() == 1 {
            return found;
        }
        let has_role = |found: &Match| Some(self.entries[found.entry].pattern.0) == role;
        if found.iter().any(has_role) {
            found.retain(has_role);
        }
        // A definition is no rival of itself. Its patterns are neighbours, and the first one counts.
        bdd_runtime::lean::sort(&mut found, &|a, b| a.entry.cmp(&b.entry));
        found.dedup_by(|a, b| std::ptr::eq(a.definition, b.definition));
        found
    }

    /// The custom types that the definitions take, each once.
    pub fn parameter_types(&self) -> Vec<&'static ParameterType> {
        let mut types = Vec::<&ParameterType>::new();
        for custom in self
            .entries
            .iter()
            .flat_map(|entry| entry.binding.arguments())
            .filter_map(|one| one.custom)
        {
            if !types
                .iter()
                .any(|known| (known.name, &known.place) == (custom.name, &custom.place))
            {
                types.push(custom);
            }
        }
        types
    }
}

/// Whether the definition's `pattern` is a regular expression.
pub fn is_regex(definition: &'static Definition) -> bool {
    let is_it = |pattern: &Pattern| matches!(pattern.1, Source::Regex(source, _) if source == definition.pattern);
    Binding::of(definition).is_some_and(|binding| binding.patterns.iter().any(is_it))
}
