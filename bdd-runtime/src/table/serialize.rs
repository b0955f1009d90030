//! Turns a value that implements `serde::Serialize` into the texts of its fields.

use std::fmt::Display;

use serde_core::de::value::Error;
use serde_core::ser::{self, Impossible, Serialize, SerializeMap, SerializeStruct, Serializer};

/// The name of each field, and its text. A field without one is an error only if it is compared.
pub(super) type Fields = Vec<(String, Result<String, Error>)>;

pub(super) fn fields_of(value: &impl Serialize) -> Result<Fields, Error> {
    match value.serialize(Writer)? {
        Written::Fields(fields) => Ok(fields),
        Written::Text(_) => Err(ser::Error::custom("a row needs a struct or a map")),
    }
}

fn text_of(value: &(impl Serialize + ?Sized)) -> Result<String, Error> {
    match value.serialize(Writer)? {
        Written::Text(text) => Ok(text),
        Written::Fields(_) => unfit("a struct or a map"),
    }
}

fn unfit<T>(what: &str) -> Result<T, Error> {
    Err(ser::Error::custom(format!("{what} does not fit in a cell")))
}

enum Written {
    Text(String),
    Fields(Fields),
}

fn text(value: impl Display) -> Result<Written, Error> {
    Ok(Written::Text(value.to_string()))
}

struct Writer;

/// Methods that write a value with `Display`.
macro_rules! display {
    ($($method:ident($kind:ty),)*) => {$(
        fn $method(self, value: $kind) -> Result<Written, Error> {
            text(value)
        }
    )*};
}

/// Methods for values of several parts, which have no one spelling as text.
macro_rules! refuse {
    ($($method:ident($($argument:ty),*) => $what:literal,)*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<Impossible<Written, Error>, Error> {
            unfit($what)
        }
    )*};
}

impl Serializer for Writer {
    type Ok = Written;
    type Error = Error;
    type SerializeMap = FieldWriter;
    type SerializeStruct = FieldWriter;
    type SerializeSeq = Impossible<Written, Error>;
    type SerializeTuple = Impossible<Written, Error>;
    type SerializeTupleStruct = Impossible<Written, Error>;
    type SerializeTupleVariant = Impossible<Written, Error>;
    type SerializeStructVariant = Impossible<Written, Error>;

    display! {
        serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_f32(f32), serialize_f64(f64),
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64), serialize_i128(i128),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64), serialize_u128(u128),
    }

    refuse! {
        serialize_seq(Option<usize>) => "a list",
        serialize_tuple(usize) => "a tuple",
        serialize_tuple_struct(&'static str, usize) => "a tuple",
        serialize_tuple_variant(&'static str, u32, &'static str, usize) => "a variant with data",
        serialize_struct_variant(&'static str, u32, &'static str, usize) => "a variant with data",
    }

    fn serialize_bytes(self, _: &[u8]) -> Result<Written, Error> {
        unfit("a list of bytes")
    }

    fn serialize_none(self) -> Result<Written, Error> {
        text("")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Written, Error> {
        value.serialize(self)
    }

    /// JSON's `null` comes this way.
    fn serialize_unit(self) -> Result<Written, Error> {
        text("")
    }

    fn serialize_unit_struct(self, _name: &'static str) -> Result<Written, Error> {
        text("")
    }

    fn serialize_unit_variant(
        self,
        _name: &'static str,
        _index: u32,
        variant: &'static str,
    ) -> Result<Written, Error> {
        text(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _name: &'static str,
        value: &T,
    ) -> Result<Written, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _name: &'static str,
        _index: u32,
        _variant: &'static str,
        _value: &T,
    ) -> Result<Written, Error> {
        unfit("a variant with data")
    }

    fn serialize_map(self, _length: Option<usize>) -> Result<FieldWriter, Error> {
        Ok(FieldWriter::default())
    }

    fn serialize_struct(self, _name: &'static str, _length: usize) -> Result<FieldWriter, Error> {
        Ok(FieldWriter::default())
    }
}

#[derive(Default)]
struct FieldWriter {
    fields: Fields,
    /// The key of a map whose value comes next.
    key: String,
}

impl SerializeStruct for FieldWriter {
    type Ok = Written;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        name: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        self.serialize_entry(name, value)
    }

    /// A field that `skip_serializing_if` leaves out is still a column.
    fn skip_field(&mut self, name: &'static str) -> Result<(), Error> {
        self.serialize_entry(name, "")
    }

    fn end(self) -> Result<Written, Error> {
        SerializeMap::end(self)
    }
}

impl SerializeMap for FieldWriter {
    type Ok = Written;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.key = text_of(key)?;
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let key = std::mem::take(&mut self.key);
        self.fields.push((key, text_of(value)));
        Ok(())
    }

    fn end(self) -> Result<Written, Error> {
        Ok(Written::Fields(self.fields))
    }
}
