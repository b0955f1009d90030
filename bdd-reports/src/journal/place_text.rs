//! A place as the text `file:line:column`, for `#[serde(with)]`.

use bdd_runtime::Place;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub(crate) fn serialize<S: Serializer>(place: &Place, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&place.to_string())
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Place, D::Error> {
    parse(&String::deserialize(deserializer)?).ok_or_else(|| Error::custom("expected a place"))
}

pub(super) fn parse(text: &str) -> Option<Place> {
    let (rest, column) = text.rsplit_once(':')?;
    let (file, line) = rest.rsplit_once(':')?;
    Some(Place {
        file: file.to_owned().into(),
        line: line.parse().ok()?,
        column: column.parse().ok()?,
    })
}
