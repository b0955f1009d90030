//! The sentences that compare.

use std::borrow::Cow;

use super::likeness::{Likeness, Mismatch};
use super::perform::{Task, read};
use super::saved::Saved;
use super::{Commands, Error};
use crate::Settings;
use crate::compare::{self, Extent, Lines, decode, encode, excerpt};
use crate::grammar::{Expected, Relation, Stream, Subject};
use crate::update::{ErrorKind, Wish};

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
        let mut actual_bytes = self.actual(state)?;
        if let Relation::Json { exact } = relation {
            return self.json(&actual_bytes, exact, state);
        }
        let expected_bytes = self.task.text(self.expected, state)?;
        let expected_text = decode(&expected_bytes);
        let mut expected = Lines::new(&expected_text, settings);
        if let Some(stream) = self.deciding_stream(relation, &expected, state)? {
            actual_bytes = stream.into();
        }
        let actual_text = decode(&actual_bytes);
        let mut actual = Lines::new(&actual_text, settings);
        if self.unordered {
            actual.sort();
            expected.sort();
        }
        let whole = || format!("\n{} is:{}", self.subject, excerpt(&actual_text));
        let finding = match (relation, self.expected) {
            (Relation::Match, Expected::Value(source)) => {
                let pattern = pattern(&state.saved.fill_regex(source), self.negated, settings)?;
                match (actual.matching(&pattern), self.negated) {
                    (Some(line), true) => Some(format!(
                        "has a line that holds a match of `{source}`:{}",
                        actual.show(line)
                    )),
                    (None, false) => Some(format!(
                        "has no whole line that matches `{source}`{}",
                        whole()
                    )),
                    _ => None,
                }
            }
            (Relation::LookLike, _) => return self.looks_like(&actual_text, &expected_text, state),
            (Relation::Contain, _) if expected.is_blank() => return Err(Error::Blank),
            (Relation::Contain, _) => self.contains(&actual, &expected, whole),
            _ => return self.equals(&actual, &expected, &actual_bytes, state),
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

    /// If a command wrote to two pipes, the order of its output is a matter of chance. So a check of that order is
    /// refused, unless one stream alone has the lines that it looks for.
    fn deciding_stream<'a>(
        &self,
        relation: Relation,
        expected: &Lines<'_>,
        state: &'a Commands,
    ) -> Result<Option<&'a [u8]>, Error> {
        if *self.subject != Subject::Stream(Stream::Both) || self.unordered || expected.count() < 2
        {
            return Ok(None);
        }
        let (_, finished) = state.last()?;
        let (Some(stdout), Some(stderr)) = (&finished.stdout, &finished.stderr) else {
            return Ok(None);
        };
        if stdout.is_empty() || stderr.is_empty() {
            return Ok(None);
        }
        for stream in [stdout, stderr] {
            let text = decode(stream);
            let lines = Lines::new(&text, &state.steps.settings);
            if relation == Relation::Contain && lines.find(expected).is_some() {
                return Ok(Some(stream));
            }
        }
        Err(Error::UnknownOrder)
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
        state: &Commands,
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
        if is_equal != self.negated {
            return self.task.confirm(state);
        }
        if self.negated {
            return Err(Error::Unmet(finding()));
        }
        let is_named = |text: &str| state.saved.is_used_in(text);
        let wish = if self
            .task
            .block
            .as_ref()
            .is_some_and(|block| is_named(&block.text))
        {
            Wish::Refuse(ErrorKind::Placeholders)
        } else if is_named(&decode(bytes)) {
            Wish::Refuse(ErrorKind::ReadsDifferently)
        } else {
            Wish::Hold(bytes)
        };
        self.task.correct(finding(), wish, state)
    }

    fn looks_like(&self, actual: &str, expected: &str, state: &Commands) -> Result<(), Error> {
        let (written, saved) = match (self.expected, &self.task.block) {
            (Expected::Value(value), _) => (decode(value.as_bytes()), &state.saved),
            (Expected::Block, Some(block)) => (decode(block.text.as_bytes()), &state.saved),
            _ => (expected.into(), &Saved::default()),
        };
        let likeness = Likeness {
            written: &written,
            block: &written,
            saved,
            settings: &state.steps.settings,
        };
        let Some(Mismatch { diff, revised }) = likeness.mismatch(actual) else {
            return self.task.confirm(state);
        };
        let finding = format!(
            "{} does not look like {}:{diff}",
            self.subject, self.expected
        );
        match revised {
            Ok(text) => self
                .task
                .correct(finding, Wish::Hold(&encode(&text)), state),
            Err(kind) => self.task.correct(finding, Wish::Refuse(kind), state),
        }
    }
}

/// Each way is the strict one: a match must cover a line, and a match that is denied may be anywhere in one.
pub(super) fn pattern(
    source: &str,
    negated: bool,
    settings: &Settings,
) -> Result<regex_lite::Regex, Error> {
    let extent = if negated {
        Extent::Anywhere
    } else {
        Extent::WholeLine
    };
    compare::pattern(source, extent, settings)
        .map_err(|error| Error::BadPattern(source.to_owned(), error.to_string()))
}
