//! A short cut for text that JSON need not escape, which is nearly all of a journal.
//!
//! Tests are built without optimisation, where serde_json's search for characters to escape is a third of a large run.
//! So such text is given to it as bytes, which the journal has no other use for, and [`Formatter`] copies those.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

/// Serializes as its text does, through [`to_json`].
pub(super) struct Plain<'a>(pub &'a str);

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self.0, serializer)
    }
}

/// The same for `#[serde(serialize_with)]`.
pub(super) fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    for &byte in text.as_bytes() {
        if byte < b' ' || byte == b'"' || byte == b'\\' {
            return serializer.serialize_str(text);
        }
    }
    serializer.serialize_bytes(text.as_bytes())
}

pub(super) fn optional<S: Serializer>(
    text: &Option<String>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    text.as_deref().map(Plain).serialize(serializer)
}

pub(super) fn each<S: Serializer>(texts: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(texts.iter().map(|text| Plain(text)))
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    let mut json = Vec::with_capacity(1024);
    let mut serializer = serde_json::Serializer::with_formatter(&mut json, Formatter);
    value
        .serialize(&mut serializer)
        .expect("a line has only text and numbers");
    String::from_utf8(json).expect("JSON is text")
}

struct Formatter;

impl serde_json::ser::Formatter for Formatter {
    fn write_byte_array<W: ?Sized + Write>(&mut self, json: &mut W, text: &[u8]) -> io::Result<()> {
        json.write_all(b"\"")?;
        json.write_all(text)?;
        json.write_all(b"\"")
    }
}

#[test]
fn every_character_comes_out_as_serde_json_writes_it() {
    for character in ('\0'..='\u{2ff}').chain(['\u{2028}', '🦀']) {
        let text = format!("a{character}b");
        assert_eq!(
            to_json(&Plain(&text)),
            serde_json::to_string(&text).unwrap()
        );
    }
}
