//! Builds JSON objects with little code, since `json!` is slow to compile.

use serde_json::{Map, Value};

/// An object of the fields that are not null or `None`: the protocol leaves those out.
#[macro_export]
#[doc(hidden)]
macro_rules! object {
    ($($name:literal: $value:expr),* $(,)?) => {
        $crate::messages::json::from_fields(&mut [$(($name, $crate::serde_json::Value::from($value))),*])
    };
}
pub use object;

pub fn from_fields(fields: &mut [(&str, Value)]) -> Value {
    let mut object = Map::new();
    for (name, value) in fields {
        if !value.is_null() {
            object.insert((*name).to_owned(), value.take());
        }
    }
    Value::Object(object)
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
