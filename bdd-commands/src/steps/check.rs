//! The sentences that compare.

use std::borrow::Cow;

use super::perform::{Task, read};
use super::{CommandSteps, Commands, Error};
use crate::Settings;
use crate::compare::{self, Lines, decode, excerpt};
use crate::grammar::{Expected, Relation, Subject};

pub(super) struct Check<'a> {
    pub(super) task: &'a Task,
    pub(super) subject: &'a Subject,
    pub(super) expected: &'a Expected,
    pub(super) negated: bool,
    pub(super) unordered: bool,
}

impl Check<'_> {
    pub(super) fn perform(&self, relation: Relation, state: &Commands) -> Result<(), Error> {
        let settings = &state.steps.settings;
        let actual_bytes = self.actual(state)?;
        let expected_bytes = self.task.text(self.expected, state)?;
        let actual_text = decode(&actual_bytes);
        let expected_text = decode(&expected_bytes);
        let mut actual = Lines::new(&actual_text, settings);
        let mut expected = Lines::new(&expected_text, settings);
        if self.unordered {
            actual.sort();
            expected.sort();
        }
        let whole = || format!("\n{} is:{}", self.subject, excerpt(&actual_text));
        let finding = match (relation, self.expected) {
            (Relation::Match, Expected::Value(source)) => {
                let pattern = pattern(source, settings)?;
                match (actual.matching(&pattern), self.negated) {
                    (Some(line), true) => Some(format!(
                        "has a line that matches `{source}`:{}",
                        actual.show(line)
                    )),
                    (None, false) => Some(format!(
                        "has no whole line that matches `{source}`{}",
                        whole()
                    )),
                    _ => None,
                }
            }
            (Relation::Contain, _) if expected.is_blank() => return Err(Error::Blank),
            (Relation::Contain, _) => self.contains(&actual, &expected, whole),
            _ => return self.equals(&actual, &expected, &actual_bytes, &state.steps),
        };
        finding.map_or(Ok(()), |finding| {
            Err(Error::Unmet(format!("{} {finding}", self.subject)))
        })
    }

    fn actual<'a>(&self, state: &'a Commands) -> Result<Cow<'a, [u8]>, Error> {
        let name = match self.subject {
            Subject::Stream(stream) => return state.bytes(*stream).map(Cow::Borrowed),
            Subject::File(name) => name,
        };
        let path = state.folder().join(name);
        if !path.is_file() {
            return Err(Error::NoFile {
                name: name.clone(),
                folder: state.folder().to_owned(),
            });
        }
        if let Expected::File(other) = self.expected
            && state.folder.expected(other)?.canonicalize().ok() == path.canonicalize().ok()
        {
            return Err(Error::SameFile(name.clone()));
        }
        read(&path).map(Cow::Owned)
    }

    /// What is wrong, if anything is.
    fn contains(
        &self,
        actual: &Lines<'_>,
        expected: &Lines<'_>,
        whole: impl Fn() -> String,
    ) -> Option<String> {
        let wanted = self.expected;
        if self.unordered {
            return match (actual.lacks(expected), self.negated) {
                (Some(part), false) => Some(format!(
                    "has no line left that holds:{}{}",
                    expected.show(part),
                    whole()
                )),
                (None, true) => Some(format!("contains {wanted}{}", whole())),
                _ => None,
            };
        }
        match (actual.find(expected), self.negated) {
            (Some(line), true) => Some(format!(
                "contains {wanted}, at this line:{}",
                actual.show(line)
            )),
            (None, false) => Some(format!(
                "does not contain {wanted}{}{}",
                actual.near_miss(expected).unwrap_or_default(),
                whole()
            )),
            _ => None,
        }
    }

    fn equals(
        &self,
        actual: &Lines<'_>,
        expected: &Lines<'_>,
        bytes: &[u8],
        steps: &CommandSteps,
    ) -> Result<(), Error> {
        let subject = self.subject;
        let wanted = self.expected;
        let is_equal = actual.equals(expected);
        let finding = || match (wanted, self.negated) {
            (Expected::Nothing, true) => format!("{subject} is empty"),
            (Expected::Nothing, false) => {
                format!("{subject} is not empty:{}", excerpt(&decode(bytes)))
            }
            (_, true) => format!("{subject} equals {wanted}"),
            (_, false) => {
                let order = if self.unordered {
                    ", with the lines of both sorted"
                } else {
                    ""
                };
                format!(
                    "{subject} differs from {wanted}{order}:{}",
                    compare::diff(expected, actual)
                )
            }
        };
        let block = self
            .task
            .block
            .as_ref()
            .filter(|_| steps.settings.update && !self.negated);
        let Some(location) = block.and_then(|block| block.location.as_ref()) else {
            let note = if block.is_some() {
                "\n`--update` does not rewrite a block that has placeholders"
            } else {
                ""
            };
            return if is_equal == self.negated {
                Err(Error::Unmet(finding() + note))
            } else {
                Ok(())
            };
        };
        if is_equal {
            return steps
                .drafts
                .keep(location)
                .map_err(|error| Error::NotUpdated(format!("{subject} equals {wanted}"), error));
        }
        steps
            .drafts
            .rewrite(location, bytes)
            .map_err(|error| Error::NotUpdated(finding(), error))?;
        bdd_runtime::log(format!(
            "{}\nthe block will be updated when the run ends",
            finding()
        ));
        Ok(())
    }
}

pub(super) fn pattern(source: &str, settings: &Settings) -> Result<regex_lite::Regex, Error> {
    compare::pattern(source, settings)
        .map_err(|error| Error::BadPattern(source.to_owned(), error.to_string()))
}
