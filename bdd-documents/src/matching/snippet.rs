//! Writes the definition that an undefined step lacks.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::LazyLock;

use bdd_runtime::Role;
use bdd_runtime::registry;
use bdd_syntax::pattern::expression::escape;

use super::Steps;
use crate::{Ending, PickleStep};

/// Clippy allows a function seven, and a table and a doc string may follow these.
const MAX_PARAMETERS: usize = 5;
const MAX_WORDS_IN_NAME: usize = 12;

static STEP_NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    registry::definitions()
        .map(|it| it.signature.name)
        .collect()
});

impl Steps {
    /// Code that defines `step`, and compiles when pasted.
    pub(crate) fn snippet(&self, step: &PickleStep<'_>) -> String {
        snippet(step, "i64")
    }

    /// The snippet, and if the step has whole numbers, one that would also take fractions there.
    pub(crate) fn snippets(&self, step: &PickleStep<'_>) -> Vec<String> {
        let mut snippets = vec![snippet(step, "i64"), snippet(step, "f64")];
        snippets.dedup();
        snippets
    }
}

fn snippet(step: &PickleStep<'_>, integer_type: &'static str) -> String {
    let Ending { text, fails, .. } = Ending::likeliest(&step.text);
    let output = if fails { " -> Result<(), String>" } else { "" };
    let mut draft = Draft::of(text, integer_type);
    if step.table.is_some() {
        draft.add_parameter("table", "bdd::Table");
    }
    if step.doc_string.is_some() {
        draft.add_parameter("doc_string", "bdd::DocString");
    }
    let role = step.role.unwrap_or(Role::Given).name();
    let name = draft.function_name(role);
    let pattern = if draft.text.trim().is_empty() {
        r#"regex = r"^\s*$""#.to_owned()
    } else {
        format!("{:?}", draft.text)
    };
    let (declared, shown): (Vec<_>, Vec<_>) = draft
        .parameters
        .iter()
        .map(|(name, ty)| (format!("{name}: {ty}"), format!("{{{name}:?}}")))
        .unzip();
    let parameters = declared.join(", ");
    // Showing the arguments keeps them from being unused.
    let message = if shown.is_empty() {
        String::new()
    } else {
        format!("\"{}\"", shown.join(", "))
    };
    format!(
        "#[bdd::{role}({pattern})]\nfn {name}({parameters}){output} {{\n    todo!({message})\n}}\n"
    )
}

/// A definition for a text, with a placeholder for each number and quoted string.
#[derive(Default)]
struct Draft {
    text: String,
    /// The text, with a word for each placeholder.
    words: String,
    parameters: Vec<(String, &'static str)>,
}

impl Draft {
    fn of(mut rest: &str, integer_type: &'static str) -> Self {
        let mut draft = Self::default();
        let mut in_word = false;
        while let Some(c) = rest.chars().next() {
            if !in_word
                && draft.parameters.len() < MAX_PARAMETERS
                && let Some((value, after)) = split_value(rest)
            {
                draft.add_placeholder(value, integer_type);
                in_word = true;
                rest = after;
            } else {
                draft.text.push_str(&escape(&c.to_string()));
                draft.words.push(c);
                in_word = c.is_ascii_alphanumeric() || matches!(c, '.' | '_');
                rest = &rest[c.len_utf8()..];
            }
        }
        draft
    }

    fn add_placeholder(&mut self, value: &str, integer_type: &'static str) {
        if value.starts_with(['"', '\'']) {
            self.add_parameter("text", "&str");
            self.words.push_str(" text ");
            // `{text}` would also match a text without quotes.
            self.text.push_str("{string}");
        } else {
            let ty = if value.parse::<i64>().is_ok() {
                integer_type
            } else {
                "f64"
            };
            let name = self.add_parameter("number", ty);
            self.words.push_str(" number ");
            let _ = write!(self.text, "{{{name}}}");
        }
    }

    /// Returns the parameter's name, which is `stem` with a number if that is taken.
    fn add_parameter(&mut self, stem: &str, ty: &'static str) -> String {
        let earlier = self
            .parameters
            .iter()
            .filter(|(name, _)| name.starts_with(stem));
        let name = match earlier.count() {
            0 => stem.to_owned(),
            count => format!("{stem}_{}", count + 1),
        };
        self.parameters.push((name.clone(), ty));
        name
    }

    /// A name that is no keyword, and that neither a step nor the snippet of another text is likely to have.
    fn function_name(&self, role: &str) -> String {
        let lowercase = self.words.to_ascii_lowercase();
        let mut words: Vec<_> = lowercase
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let spells_out_text = (1..=MAX_WORDS_IN_NAME).contains(&words.len())
            && lowercase
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == ' ');
        words.truncate(MAX_WORDS_IN_NAME);
        if words.len() < 2 || words[0].starts_with(|c: char| c.is_ascii_digit()) {
            words.insert(0, role);
        }
        let name = words.join("_");
        let is_taken = STEP_NAMES.contains(&*name);
        if spells_out_text && !is_taken {
            return name;
        }
        let hash = self.text.bytes().fold(0_u16, |hash, byte| {
            hash.wrapping_mul(31).wrapping_add(byte.into())
        });
        format!("{name}_{hash:04x}")
    }
}

/// The number or quoted string that `text` starts with, and the rest.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let rest = after_string(text).or_else(|| after_number(text))?;
    // `1.2.3` and `3rd` are no numbers.
    let goes_on =
        after_fraction(rest).is_some() || rest.starts_with(|c: char| c.is_ascii_alphanumeric());
    (!goes_on).then(|| text.split_at(text.len() - rest.len()))
}

/// A string with a backslash is left as text.
fn after_string(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let inside = &text[1..];
    inside[inside.find([quote, '\\'])?..].strip_prefix(quote)
}

fn after_number(text: &str) -> Option<&str> {
    let rest = after_digits(text.strip_prefix('-').unwrap_or(text))?;
    Some(after_fraction(rest).unwrap_or(rest))
}

fn after_fraction(text: &str) -> Option<&str> {
    after_digits(text.strip_prefix('.')?)
}

fn after_digits(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}
