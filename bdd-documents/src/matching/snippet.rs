//! Writes the definition that an undefined step lacks.

use std::fmt::Write;

use bdd_runtime::Role;
use bdd_runtime::generated::STEPS;
use bdd_runtime::lean::Listed;
use bdd_syntax::pattern::expression::escape;

use super::{FAILS, Steps};
use crate::PickleStep;

/// With a table and a doc string, as many as clippy allows a function.
const MOST_PARAMETERS: usize = 5;

impl Steps {
    /// Code that defines `step`, and compiles when pasted.
    pub(super) fn snippet(&self, step: &PickleStep<'_>) -> String {
        self.snippet_with(step, "i64")
    }

    /// The snippet, and if the step has whole numbers, one that would also take fractions there.
    pub(crate) fn snippets(&self, step: &PickleStep<'_>) -> Vec<String> {
        let mut snippets = vec![self.snippet(step), self.snippet_with(step, "f64")];
        snippets.dedup();
        snippets
    }

    fn snippet_with(&self, step: &PickleStep<'_>, whole_number: &'static str) -> String {
        let unmarked = step.text.strip_suffix(FAILS);
        let mut draft = Draft::of(unmarked.unwrap_or(&step.text));
        draft
            .parameters
            .iter_mut()
            .filter(|(_, ty)| *ty == "i64")
            .for_each(|(_, ty)| *ty = whole_number);
        if step.table.is_some() {
            draft.parameter("table", "bdd::Table");
        }
        if step.doc_string.is_some() {
            draft.parameter("doc_string", "bdd::DocString");
        }
        let role = step.role.unwrap_or(Role::Given).name();
        let (name, output) = (
            draft.name(role),
            unmarked.map_or("", |_| " -> Result<(), String>"),
        );
        let Draft {
            text, parameters, ..
        } = draft;
        // Showing the arguments keeps them from being unused.
        let shown = parameters
            .iter()
            .map(|(name, _)| format!("{{{name}:?}}"))
            .joined(", ");
        let shown = if shown.is_empty() {
            shown
        } else {
            format!("\"{shown}\"")
        };
        let parameters = parameters
            .iter()
            .map(|(name, ty)| format!("{name}: {ty}"))
            .joined(", ");
        let text = if text.trim().is_empty() {
            "regex = r\"^\\s*$\"".to_owned()
        } else {
            format!("{text:?}")
        };
        format!(
            "#[bdd::{role}({text})]\nfn {name}({parameters}){output} {{\n    todo!({shown})\n}}\n"
        )
    }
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
    fn of(mut rest: &str) -> Self {
        let (mut draft, mut in_word) = (Self::default(), false);
        while let Some(c) = rest.chars().next() {
            let mut length = c.len_utf8();
            match value_at(rest).filter(|_| !in_word && draft.parameters.len() < MOST_PARAMETERS) {
                Some((taken, name, ty)) => {
                    draft.words.extend([" ", name, " "]);
                    let name = draft.parameter(name, ty);
                    // By its name it would also match a text without quotes.
                    draft
                        .text
                        .extend(["{", if ty == "&str" { "string" } else { &name }, "}"]);
                    (length, in_word) = (taken, true);
                }
                None => {
                    draft.text.push_str(&escape(&rest[..length]));
                    draft.words.push(c);
                    in_word = c.is_ascii_alphanumeric() || matches!(c, '.' | '_');
                }
            }
            rest = &rest[length..];
        }
        draft
    }

    fn parameter(&mut self, stem: &str, ty: &'static str) -> String {
        let name = match self
            .parameters
            .iter()
            .filter(|(name, _)| name.starts_with(stem))
            .count()
        {
            0 => stem.to_owned(),
            earlier => format!("{stem}_{}", earlier + 1),
        };
        self.parameters.push((name.clone(), ty));
        name
    }

    /// A name that is no keyword, and that neither a step nor the snippet of another text is likely to have.
    fn name(&self, role: &str) -> String {
        let words = self
            .words
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let words = words.map(str::to_ascii_lowercase).listed();
        let mut name = words[..words.len().min(12)].iter().joined("_");
        let is_plain = (1..=12).contains(&words.len())
            && self
                .words
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == ' ');
        if words.len() < 2 || name.starts_with(|c: char| c.is_ascii_digit()) {
            name = format!("{role}_{name}").trim_end_matches('_').to_owned();
        }
        if !is_plain
            || STEPS
                .iter()
                .flatten()
                .any(|definition| definition.signature.name == name)
        {
            let hash = self.text.bytes().fold(0_u16, |hash, byte| {
                hash.wrapping_mul(31).wrapping_add(byte.into())
            });
            let _ = write!(name, "_{hash:04x}");
        }
        name
    }
}

/// The length, name and type of the value that `text` starts with.
fn value_at(text: &str) -> Option<(usize, &'static str, &'static str)> {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let (length, name, ty) = match text.as_bytes() {
        [quote @ (b'"' | b'\''), rest @ ..] => {
            let end = rest
                .iter()
                .position(|byte| byte == quote || *byte == b'\\')
                .filter(|&end| rest[end] == *quote)?;
            (end + 2, "text", "&str")
        }
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => {
            match (digits(1), &text.as_bytes()[digits(1)..]) {
                (end, [b'.', b'0'..=b'9', ..]) => (digits(end + 1), "number", "f64"),
                (end, _) => (
                    end,
                    "number",
                    if text[..end].parse::<i64>().is_ok() {
                        "i64"
                    } else {
                        "f64"
                    },
                ),
            }
        }
        _ => return None,
    };
    // As in `1.2.3` and `3rd`.
    let goes_on = matches!(text.as_bytes()[length..], [b'.', b'0'..=b'9', ..] | [b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', ..]);
    (!goes_on).then_some((length, name, ty))
}
