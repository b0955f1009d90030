//! Compares a text with what it should look like, for `looks like` and for transcripts.

use super::saved::Saved;
use crate::Settings;
use crate::compare::{Entry, Lines, Pattern, has_wildcard};
use crate::update::ErrorKind;

/// What a text should look like.
pub(super) struct Likeness<'a> {
    /// As the document has it, after [`decode`](crate::compare::decode).
    pub(super) written: &'a str,
    /// The whole block that it is a part of. A new line may use the names that this uses.
    pub(super) block: &'a str,
    pub(super) saved: &'a Saved,
    pub(super) settings: &'a Settings,
}

pub(super) struct Mismatch {
    pub(super) diff: String,
    /// What `--update` would write, for [`encode`](crate::compare::encode).
    pub(super) revised: Result<String, ErrorKind>,
}

impl Likeness<'_> {
    pub(super) fn mismatch(&self, actual: &str) -> Option<Mismatch> {
        let filled = self.saved.fill_pattern(self.written);
        let pattern = Pattern::new(&filled, self.settings);
        let actual = Lines::new(actual, self.settings);
        if pattern.matches(&actual) {
            return None;
        }
        let revision = pattern.revise(&actual);
        // A value of several lines leaves no telling which written line a line of the pattern comes from.
        let is_line_for_line = filled.lines().count() == self.written.lines().count();
        Some(Mismatch {
            diff: pattern.diff(&revision),
            revised: match is_line_for_line {
                true if revision.is_rough => Err(ErrorKind::TooDifferent),
                true => self.revised(revision.entries()),
                false => Err(ErrorKind::Placeholders),
            },
        })
    }

    fn revised(&self, entries: &[Entry<'_>]) -> Result<String, ErrorKind> {
        let written: Vec<_> = self.written.lines().collect();
        let values = self.saved.used_in(self.block);
        let mut text = String::new();
        for entry in entries {
            match entry {
                Entry::Kept(line) => text += written[line.index],
                Entry::New(line) => {
                    let named = with_names(line.text, &values);
                    if has_wildcard(&named) || self.saved.fill(&named) != line.text {
                        return Err(ErrorKind::OtherMeaning(line.text.to_owned()));
                    }
                    text += &named;
                }
            }
            text.push('\n');
        }
        Ok(text)
    }
}

/// Puts `<name>` where its value stands as a word of its own. A port or a hash would be wrong in the next run.
fn with_names(line: &str, values: &[(&str, &str)]) -> String {
    let mut named = String::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let before = &line[..line.len() - rest.len()];
        let stands_here = |value: &str| {
            let after = rest.strip_prefix(value).filter(|_| !value.is_empty());
            after.is_some_and(|after| !joins(before, value) && !joins(value, after))
        };
        let found = values.iter().filter(|(_, value)| stands_here(value));
        let length = match found.max_by_key(|(_, value)| value.len()) {
            Some((name, value)) => {
                named.extend(["<", name, ">"]);
                value.len()
            }
            None => {
                named.push(first);
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    named
}

fn joins(left: &str, right: &str) -> bool {
    left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric)
}
