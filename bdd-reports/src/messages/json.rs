//! Builds and writes JSON. `json!` is slow to compile, and serde_json's writer is slow when it is not optimised.

use std::fmt::{self, Display, Formatter};

use bdd_runtime::lean::after_ordinary;
use serde_json::{Map, Value};

/// An object of the fields that are not null or `None`: the protocol leaves those out.
#[macro_export]
#[doc(hidden)]
macro_rules! object {
    () => { $crate::messages::json::empty() };
    ($($name:literal: $value:expr),+ $(,)?) => {{
        let mut object = $crate::object! {};
        $($crate::messages::json::set(&mut object, $name, $value);)+
        object
    }};
}
pub use object;

pub fn empty() -> Value {
    Value::Object(Map::new())
}

/// Adds a field, unless it is null.
pub fn set(object: &mut Value, name: &str, value: impl Into<Value>) {
    fn set(object: &mut Value, name: &str, value: Value) {
        if let (Value::Object(fields), false) = (object, value.is_null()) {
            fields.insert(name.to_owned(), value);
        }
    }
    set(object, name, value.into());
}

/// Displays a value as serde_json would.
pub struct Json<'a>(pub &'a Value);

impl Display for Json<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        match self.0 {
            Value::Null => f.write_str("null"),
            Value::Bool(truth) => truth.fmt(f),
            Value::Number(number) => match number.as_u64() {
                Some(whole) => whole.fmt(f),
                None => number.fmt(f),
            },
            Value::String(text) => quote(text, f),
            Value::Array(items) => {
                f.write_str("[")?;
                for item in items {
                    write!(f, "{separator}{}", Json(item))?;
                    separator = ",";
                }
                f.write_str("]")
            }
            Value::Object(fields) => {
                f.write_str("{")?;
                for (name, value) in fields {
                    f.write_str(separator)?;
                    quote(name, f)?;
                    write!(f, ":{}", Json(value))?;
                    separator = ",";
                }
                f.write_str("}")
            }
        }
    }
}

fn quote(text: &str, f: &mut Formatter<'_>) -> fmt::Result {
    f.write_str("\"")?;
    escape(text, false, f)?;
    f.write_str("\"")
}

/// Writes the inside of a JSON string. In a page's `<script>`, a `<` is escaped too.
pub(crate) fn escape(text: &str, in_script: bool, f: &mut Formatter<'_>) -> fmt::Result {
    let (mut written, mut rest) = (0, text.as_bytes());
    while let [byte, tail @ ..] = after_ordinary(rest) {
        rest = tail;
        let escape = match byte {
            b'"' => "\\\"",
            b'\\' => "\\\\",
            b'\n' => "\\n",
            b'\r' => "\\r",
            b'\t' => "\\t",
            0x08 => "\\b",
            0x0c => "\\f",
            b'<' if in_script => "\\u003c",
            ..b' ' => &format!("\\u{byte:04x}"),
            _ => continue,
        };
        let end = text.len() - rest.len();
        write!(f, "{}{escape}", &text[written..end - 1])?;
        written = end;
    }
    f.write_str(if written == 0 { text } else { &text[written..] })
}

/// Hands out ids that are unique within one stream.
#[derive(Default)]
pub(crate) struct Ids(usize);

impl Ids {
    pub(crate) fn fresh(&mut self) -> String {
        self.0 += 1;
        (self.0 - 1).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_as_serde_json_does() {
        let every: String = ('\0'..='\u{200}').chain(['\u{2028}', '🥒']).collect();
        let value = serde_json::json!({
            &every: [every, "", "\"\"", "é\n", null, true, false, 0, u64::MAX, -3, 1.5], "empty": [[], {}],
        });
        assert_eq!(Json(&value).to_string(), value.to_string());
    }
}
