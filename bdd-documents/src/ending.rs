//! The marks that may end a step: ` (fails)` and ` (within 3s)`, in either order.

use std::fmt;
use std::time::Duration;

use bdd_syntax::duration;

/// After a step's text, it expects an `Err` as `fails(..)` does.
const FAILS: &str = " (fails)";

/// One way to read the end of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending<'a> {
    /// The text before the marks.
    pub text: &'a str,
    pub fails: bool,
    /// The time in ` (within 3s)`, as it is written.
    pub within: Option<&'a str>,
}

impl<'a> Ending<'a> {
    /// The reading in which nothing is a mark.
    pub fn none(text: &'a str) -> Self {
        Self {
            text,
            fails: false,
            within: None,
        }
    }

    /// The readings to try, in order. Marks come first, because a last placeholder would swallow them.
    /// But `(within reason)` comes last, since it is more likely part of a sentence than a bad duration.
    pub(crate) fn readings(text: &'a str) -> Vec<Self> {
        let mut readings = vec![Self::none(text)];
        if text.ends_with(')') {
            while let Some(next) = readings[0].take_fails().or(readings[0].take_within()) {
                readings.insert(0, next);
            }
            readings.sort_by_key(Self::has_wordy_time);
        }
        readings
    }

    /// The reading to go by where no definition can decide.
    pub fn likeliest(text: &'a str) -> Self {
        Self::readings(text)[0]
    }

    fn take_fails(self) -> Option<Self> {
        let text = self.text.strip_suffix(FAILS).filter(|_| !self.fails)?;
        Some(Self {
            text,
            fails: true,
            ..self
        })
    }

    /// The same with a ` (within 3s)` taken off the text, if that ends in one.
    pub fn take_within(self) -> Option<Self> {
        let (text, inside) = self.text.strip_suffix(')')?.rsplit_once(" (")?;
        let time = inside.strip_prefix("within ")?;
        // A quote shows that the bracket opened inside a value.
        if self.within.is_some() || time.contains([')', '`', '"', '\'']) {
            return None;
        }
        Some(Self {
            text,
            within: Some(time),
            ..self
        })
    }

    fn has_wordy_time(&self) -> bool {
        self.within
            .is_some_and(|time| time.starts_with(char::is_alphabetic))
    }

    /// For how long the step is repeated, if it is.
    pub fn limit(&self) -> Result<Option<Duration>, BadLimit> {
        self.within
            .map(duration::parse)
            .transpose()
            .map_err(BadLimit)
    }
}

/// A step's ` (within ..)` holds no duration.
#[derive(Debug, PartialEq, Eq)]
pub struct BadLimit(duration::Error);

impl fmt::Display for BadLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}\nhelp: end the step as in `(within 3s)`; if the brackets are part of a value, quote that",
            self.0
        )
    }
}

impl std::error::Error for BadLimit {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_taken_once_each_and_in_either_order() {
        for (step, text, fails, within) in [
            ("it holds", "it holds", false, None),
            ("it (fails) (within 3s)", "it", true, Some("3s")),
            ("it (within 3s) (fails)", "it", true, Some("3s")),
            ("it (fails) (fails)", "it (fails)", true, None),
            (
                "it (within 1s) (within 2s)",
                "it (within 1s)",
                false,
                Some("2s"),
            ),
            (
                "it (within reason) (fails)",
                "it (within reason)",
                true,
                None,
            ),
            ("`a (within 1` (b)", "`a (within 1` (b)", false, None),
            ("`a (within 1` b)", "`a (within 1` b)", false, None),
        ] {
            let expected = Ending {
                text,
                fails,
                within,
            };
            assert_eq!(Ending::likeliest(step), expected);
        }
    }

    #[test]
    fn every_reading_is_a_start_of_the_text_and_one_is_all_of_it() {
        const PARTS: [&str; 7] = ["é", FAILS, " (within 3s)", " (within ", ")", " (", "`"];
        for number in 0..PARTS.len().pow(4) {
            let part = |place| PARTS[number / PARTS.len().pow(place) % PARTS.len()];
            let text: String = (0..4).map(part).collect();
            let readings = Ending::readings(&text);
            assert!(readings.contains(&Ending::none(&text)) && readings.len() <= 3);
            for reading in readings {
                let fails = if reading.fails { FAILS.len() } else { 0 };
                let within = reading
                    .within
                    .map_or(0, |time| " (within )".len() + time.len());
                assert_eq!(reading.text, &text[..text.len() - fails - within]);
            }
        }
    }
}
