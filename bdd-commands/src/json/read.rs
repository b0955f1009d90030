//! Reads JSON and loses nothing. `serde_json::Value` would round long numbers, and keep one of two equal keys.

use std::collections::BTreeMap;
use std::fmt;

use serde_core::de::IgnoredAny;

use super::Path;

const MAX_DEPTH: usize = 128;

pub(crate) struct Json<'a> {
    /// As it was written.
    pub(super) text: &'a str,
    pub(super) value: Value<'a>,
}

pub(super) enum Value<'a> {
    Object(BTreeMap<String, Json<'a>>),
    Array(Vec<Json<'a>>),
    Scalar(Scalar<'a>),
}

#[derive(PartialEq)]
pub(super) enum Scalar<'a> {
    String(String),
    /// The digits, with their sign and no zero at either end, and the power of ten that multiplies them.
    Number(String, i128),
    /// `true`, `false` or `null`.
    Word(&'a str),
}

#[derive(Debug)]
pub(crate) enum Error {
    NotUtf8,
    Syntax(serde_json::Error),
    /// The path of a member that is there twice.
    Twice(String),
    /// The path of a number.
    Exponent(String),
    TooDeep,
}

impl<'a> Json<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        let text = str::from_utf8(bytes).map_err(|_| Error::NotUtf8)?;
        let mut rest = text.strip_prefix('\u{feff}').unwrap_or(text);
        serde_json::from_str::<IgnoredAny>(rest).map_err(Error::Syntax)?;
        take(&mut rest, &Path::Root, 0)
    }
}

/// Takes a value from the front of `rest`. Its syntax is known to be right, so commas and colons count as space.
fn take<'a>(rest: &mut &'a str, path: &Path<'_>, depth: usize) -> Result<Json<'a>, Error> {
    if depth > MAX_DEPTH {
        return Err(Error::TooDeep);
    }
    let start = skip_space(rest);
    let value = if take_sign(rest, '{') {
        let mut members = BTreeMap::new();
        while !take_sign(rest, '}') {
            let key = take_string(rest)?;
            let path = Path::Member(path, &key);
            if members.contains_key(&key) {
                return Err(Error::Twice(path.to_string()));
            }
            let member = take(rest, &path, depth + 1)?;
            members.insert(key, member);
        }
        Value::Object(members)
    } else if take_sign(rest, '[') {
        let mut items = Vec::new();
        while !take_sign(rest, ']') {
            items.push(take(rest, &Path::Item(path, items.len()), depth + 1)?);
        }
        Value::Array(items)
    } else if rest.starts_with('"') {
        Value::Scalar(Scalar::String(take_string(rest)?))
    } else {
        let ends_word = |c: char| c.is_ascii_whitespace() || matches!(c, ',' | ']' | '}');
        let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
        *rest = after;
        Value::Scalar(match word {
            "true" | "false" | "null" => Scalar::Word(word),
            _ => number(word).ok_or_else(|| Error::Exponent(path.to_string()))?,
        })
    };
    let text = &start[..start.len() - rest.len()];
    Ok(Json { text, value })
}

fn skip_space<'a>(rest: &mut &'a str) -> &'a str {
    *rest = rest.trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
    rest
}

fn take_sign(rest: &mut &str, sign: char) -> bool {
    let after = skip_space(rest).strip_prefix(sign);
    *rest = after.unwrap_or(rest);
    after.is_some()
}

fn take_string(rest: &mut &str) -> Result<String, Error> {
    let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
    let string = strings.next().expect("a string starts here");
    *rest = &rest[strings.byte_offset()..];
    string.map_err(Error::Syntax)
}

/// The one form that all spellings of a number share.
fn number(text: &str) -> Option<Scalar<'static>> {
    let (decimal, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
    let all = [whole, fraction].concat();
    let digits = all.trim_start_matches(['-', '0']);
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Some(Scalar::Number(String::new(), 0));
    }
    let zeros = digits.len() - significant.len();
    let power = i128::from(exponent.parse::<i64>().ok()?) + zeros as i128 - fraction.len() as i128;
    let sign = if text.starts_with('-') { "-" } else { "" };
    Some(Scalar::Number([sign, significant].concat(), power))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotUtf8 => f.write_str("is not JSON: it is not UTF-8"),
            Self::Syntax(error) => write!(f, "is not JSON: {error}"),
            Self::Twice(path) => write!(f, "has {path} twice, so its value is not known"),
            Self::Exponent(path) => write!(f, "has an exponent of more than 64 bits at {path}"),
            Self::TooDeep => write!(f, "is nested deeper than the limit of {MAX_DEPTH}"),
        }
    }
}
