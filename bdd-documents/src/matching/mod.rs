//! Finds the definition of a document's step, by its text.

mod advice;
#[doc(hidden)]
pub mod binding;
mod bound;
mod catalogue;
mod index;
mod matcher;
pub mod phrasebook;
mod program;
mod reading;
mod snippet;
mod term;
mod word_class;

use std::sync::OnceLock;

use bdd_runtime::registry::{self, Definition};
use bdd_runtime::{Role, TagExpression};

use self::advice::ByLetters;
use self::binding::{Argument, Binding, ParameterType, Pattern, Source};
pub(crate) use self::bound::Bound;
pub use self::catalogue::{Part, Wording};
use self::index::Index;

use self::matcher::Fit;
pub use self::matcher::{Captured, ExpressionError, Group, Matcher};
use crate::Ending;

/// The step definitions of this binary, indexed.
pub struct Steps {
    entries: Vec<Entry>,
    index: Index,
    /// It is made for the first step that has no definition.
    by_letters: OnceLock<ByLetters>,
    /// Reads the steps that no definition matches.
    phrasebook: Option<Box<dyn phrasebook::Phrasebook>>,
}

/// One pattern of a definition.
struct Entry {
    definition: &'static Definition,
    binding: &'static Binding,
    pattern: &'static Pattern,
    /// It is made when the index first offers this pattern, since a process may need only a few.
    prepared: OnceLock<Box<Prepared>>,
}

struct Prepared {
    arguments: Vec<Argument>,
    /// The scenarios that it is for, unless it is for all.
    tags: Option<TagExpression>,
    /// One for each [`Fit`].
    matchers: [OnceLock<Result<Matcher, regex_lite::Error>>; Fit::ALL.len()],
}

/// A definition that matches a text.
pub struct Match<'a> {
    pub definition: &'static Definition,
    /// One for each placeholder or capture group of the pattern, in its order.
    pub arguments: Vec<Captured>,
    entry: usize,
    ending: Ending<'a>,
}

impl Entry {
    fn prepared(&self) -> &Prepared {
        self.prepared.get_or_init(|| {
            Box::new(Prepared {
                arguments: self.binding.arguments(),
                tags: self.pattern.tags(),
                matchers: Default::default(),
            })
        })
    }

    fn is_for(&self, tags: &[String]) -> bool {
        let expression = self.prepared().tags.as_ref();
        expression.is_none_or(|expression| expression.matches(tags))
    }

    fn matcher(&self, fit: Fit) -> &Result<Matcher, regex_lite::Error> {
        let prepared = self.prepared();
        prepared.matchers[fit as usize]
            .get_or_init(|| Matcher::new(self.pattern.1, &prepared.arguments, fit))
    }
}

impl Steps {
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
            by_letters: OnceLock::new(),
            phrasebook,
        }
    }

    /// The best definitions for a text in a scenario with these tags: none if it is undefined, and several if it
    /// is ambiguous.
    pub fn find<'a>(&self, text: &'a str, role: Option<Role>, tags: &[String]) -> Vec<Match<'a>> {
        let mut candidates = self.index.candidates(text);
        candidates.retain(|&entry| self.entries[entry].is_for(tags));
        self.find_among(&candidates, text, role)
    }

    /// The same, as if no definition had `tags`.
    fn find_with_any_tags<'a>(&self, text: &'a str, role: Option<Role>) -> Vec<Match<'a>> {
        self.find_among(&self.index.candidates(text), text, role)
    }

    fn find_among<'a>(
        &self,
        candidates: &[usize],
        text: &'a str,
        role: Option<Role>,
    ) -> Vec<Match<'a>> {
        for ending in Ending::readings(text) {
            if let Some(found) = self.matches(candidates, ending) {
                return self.break_tie(found, role);
            }
        }
        Vec::new()
    }

    /// The candidates that match with the closest fit that any of them has.
    fn matches<'a>(&self, candidates: &[usize], ending: Ending<'a>) -> Option<Vec<Match<'a>>> {
        for fit in Fit::ALL {
            let mut found = Vec::new();
            for &entry in candidates {
                if let Ok(matcher) = self.entries[entry].matcher(fit)
                    && let Some(arguments) = matcher.captures(ending.text)
                {
                    found.push(Match {
                        definition: self.entries[entry].definition,
                        arguments,
                        entry,
                        ending,
                    });
                }
            }
            if !found.is_empty() {
                return Some(found);
            }
        }
        None
    }

    fn break_tie<'a>(&self, mut found: Vec<Match<'a>>, role: Option<Role>) -> Vec<Match<'a>> {
        if found.len() < 2 {
            return found;
        }
        let has_role = |found: &Match<'_>| Some(self.entries[found.entry].pattern.0) == role;
        if found.iter().any(has_role) {
            found.retain(has_role);
        }
        // If several patterns of one definition match, the first of them counts.
        found.sort_by_key(|found| found.entry);
        found.dedup_by(|a, b| std::ptr::eq(a.definition, b.definition));
        found
    }
}

/// Whether the definition's `pattern` is a regular expression.
pub fn is_regex(definition: &'static Definition) -> bool {
    let Some(binding) = Binding::of(definition) else {
        return false;
    };
    binding.patterns.iter().any(|Pattern(_, source, ..)| {
        matches!(source, Source::Regex(regex, _) if *regex == definition.pattern)
    })
}

/// The custom types that the definitions of this binary take, each once.
pub fn parameter_types() -> Vec<&'static ParameterType> {
    let mut types = Vec::<&ParameterType>::new();
    let arguments = registry::definitions()
        .filter_map(Binding::of)
        .flat_map(Binding::arguments);
    for custom in arguments.filter_map(|argument| argument.custom) {
        let is_same =
            |known: &&ParameterType| known.name == custom.name && known.place == custom.place;
        if !types.iter().any(is_same) {
            types.push(custom);
        }
    }
    types
}
