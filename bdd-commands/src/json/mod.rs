//! Compares texts as JSON.

mod read;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use read::Json;
use read::Value;

use crate::compare::excerpt;

/// Where a value is. It displays as JSONPath does: `$.users[0]["first name"]`.
enum Path<'a> {
    Root,
    Member(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl Json<'_> {
    /// The first way in which this differs from `expected`. Unless `exact`, an object may have more members.
    pub(crate) fn difference(&self, expected: &Self, exact: bool) -> Option<String> {
        self.difference_at(&Path::Root, expected, exact)
    }

    fn difference_at(&self, path: &Path<'_>, expected: &Self, exact: bool) -> Option<String> {
        let both = || {
            let [expected, found] = [expected.text, self.text].map(excerpt);
            format!("\nexpected:{expected}\nfound:{found}")
        };
        match (&self.value, &expected.value) {
            (Value::Object(members), Value::Object(wanted)) => {
                let unmet = wanted.iter().find_map(|(key, wanted)| {
                    let inner = Path::Member(path, key);
                    match members.get(key) {
                        Some(member) => member.difference_at(&inner, wanted, exact),
                        None => Some(format!(
                            "{inner} is missing\n{path} is:{}",
                            excerpt(self.text)
                        )),
                    }
                });
                unmet.or_else(|| {
                    let (key, extra) = members
                        .iter()
                        .find(|(key, _)| exact && !wanted.contains_key(*key))?;
                    let path = Path::Member(path, key);
                    Some(format!(
                        "{path} was not expected, and is:{}",
                        excerpt(extra.text)
                    ))
                })
            }
            (Value::Array(items), Value::Array(wanted)) if items.len() != wanted.len() => {
                let (length, wanted) = (items.len(), wanted.len());
                Some(format!(
                    "{path} has the length {length}, not {wanted}{}",
                    both()
                ))
            }
            (Value::Array(items), Value::Array(wanted)) => {
                let mut pairs = items.iter().zip(wanted).enumerate();
                pairs.find_map(|(index, (item, wanted))| {
                    item.difference_at(&Path::Item(path, index), wanted, exact)
                })
            }
            (Value::Scalar(scalar), Value::Scalar(wanted)) if scalar == wanted => None,
            _ => Some(format!("{path} differs{}", both())),
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |key: &str| {
            key.starts_with(|c: char| !c.is_ascii_digit())
                && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        match self {
            Self::Root => f.write_str("$"),
            Self::Member(parent, key) if is_plain(key) => write!(f, "{parent}.{key}"),
            Self::Member(parent, key) => write!(f, "{parent}[{key:?}]"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}
