//! Durations as people write them: `500ms`, `1.5s`, `2m`.

use std::fmt;
use std::time::Duration;

/// Text that is no positive duration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "`{}` is not a duration: write a positive number and `ms`, `s`, `m` or `h`, as in `5s`",
            self.0
        )
    }
}

impl std::error::Error for Error {}

/// Reads a positive number and its unit.
pub fn parse(text: &str) -> Result<Duration, Error> {
    read(text)
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| Error(text.to_owned()))
}

fn read(text: &str) -> Option<Duration> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let number: f64 = number.trim().parse().ok()?;
    let seconds = match unit.trim() {
        "ms" => 0.001,
        "s" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        _ => return None,
    };
    Duration::try_from_secs_f64(number * seconds).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_unit() {
        for (text, millis) in [
            ("250ms", 250),
            ("1.5s", 1500),
            (" 2 m ", 120_000),
            ("1h", 3_600_000),
        ] {
            assert_eq!(parse(text), Ok(Duration::from_millis(millis)), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_no_positive_duration() {
        for text in [
            "",
            "5",
            "s",
            "0s",
            "-1s",
            "5 days",
            "infs",
            "99999999999999999999999h",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
