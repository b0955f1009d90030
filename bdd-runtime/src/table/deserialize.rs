//! Reads rows into types that implement `serde::Deserialize`.
//!
//! A row is a map from the names of columns to cells. A cell is text, which is parsed as whatever its field asks for.

use std::any::type_name;
use std::fmt::{self, Display};

use serde_core::de::value::{BorrowedStrDeserializer, Error as CellError};
use serde_core::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde_core::forward_to_deserialize_any;

use super::{Row, Table, TableError, column_numbers};
use crate::state::short_name;

impl Table {
    /// Takes the first row as the names of fields, and makes a struct or a map of each other row.
    ///
    /// ```
    /// # use bdd_runtime::Table;
    /// # use std::collections::HashMap;
    /// let stock = Table::new([["apples", "pears"], ["3", ""]]);
    /// let rows: Vec<HashMap<&str, Option<u32>>> = stock.deserialize().unwrap();
    /// assert_eq!((rows[0]["apples"], rows[0]["pears"]), (Some(3), None));
    /// ```
    pub fn deserialize<'a, T: Deserialize<'a>>(&'a self) -> Result<Vec<T>, TableError> {
        self.read(|row| row.deserialize())
    }
}

impl<'a> Row<'a> {
    /// This row as a struct or a map. See [`Table::deserialize`].
    pub fn deserialize<T: Deserialize<'a>>(&self) -> Result<T, TableError> {
        // A map would keep only one of two columns with the same name.
        column_numbers(self.header)?;
        let fields = Fields {
            row: *self,
            next: 0,
        };
        T::deserialize(fields).map_err(|error| match error {
            RowError::Placed(error) => error,
            RowError::MissingField(field) => TableError::NoColumn {
                column: field.to_owned(),
                header: self.header.to_vec(),
            },
            RowError::Other(cause) => TableError::BadRow {
                row: self.number,
                cause,
            },
        })
    }
}

/// What goes wrong with a row. serde makes the last two, and does not know the row.
#[derive(Debug)]
enum RowError {
    Placed(TableError),
    MissingField(&'static str),
    Other(String),
}

impl Display for RowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Placed(error) => error.fmt(f),
            Self::MissingField(field) => write!(f, "there is no column `{field}`"),
            Self::Other(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for RowError {}

impl de::Error for RowError {
    fn custom<T: Display>(cause: T) -> Self {
        Self::Other(cause.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::MissingField(field)
    }
}

/// A row, and the index of the column to read next.
struct Fields<'a> {
    row: Row<'a>,
    next: usize,
}

impl<'a> Deserializer<'a> for Fields<'a> {
    type Error = RowError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, RowError> {
        visitor.visit_map(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, RowError> {
        // serde would pass over a misspelt column, and give its field the default.
        let is_unknown = |column: &&String| !fields.contains(&column.as_str());
        match self.row.header.iter().find(is_unknown) {
            Some(column) => Err(RowError::Placed(TableError::NoField {
                column: column.clone(),
                fields: fields.iter().map(ToString::to_string).collect(),
            })),
            None => visitor.visit_map(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, RowError> {
        visitor.visit_newtype_struct(self)
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'a> MapAccess<'a> for Fields<'a> {
    type Error = RowError;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, RowError> {
        let name = self.row.header.get(self.next);
        name.map(|name| read_cell(seed, 1, name, name)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, RowError> {
        let (row, index) = (self.row, self.next);
        self.next += 1;
        read_cell(seed, row.number, &row.header[index], &row.cells[index])
    }
}

fn read_cell<'a, S: DeserializeSeed<'a>>(
    seed: S,
    row: usize,
    column: &str,
    cell: &'a str,
) -> Result<S::Value, RowError> {
    seed.deserialize(Cell(cell)).map_err(|cause| {
        // For `deserialize_with`, serde's derive makes a type whose name would mean nothing to the user.
        let name = Some(short_name(type_name::<S::Value>())).filter(|name| !name.contains("__"));
        RowError::Placed(TableError::BadCell {
            row,
            column: column.to_owned(),
            cell: cell.to_owned(),
            expected: name.unwrap_or_default(),
            cause: cause.to_string(),
        })
    })
}

struct Cell<'a>(&'a str);

/// Methods that parse the cell with `FromStr`, as [`Row::get`] does.
macro_rules! parse {
    ($($method:ident => $visit:ident,)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, CellError> {
            visitor.$visit(self.0.parse().map_err(de::Error::custom)?)
        }
    )*};
}

impl<'a> Deserializer<'a> for Cell<'a> {
    type Error = CellError;

    /// A type that does not say what it wants gets text: `007` may be a number or a name.
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, CellError> {
        visitor.visit_borrowed_str(self.0)
    }

    parse! {
        deserialize_bool => visit_bool,
        deserialize_char => visit_char,
        deserialize_f32 => visit_f32,
        deserialize_f64 => visit_f64,
        deserialize_i8 => visit_i8,
        deserialize_i16 => visit_i16,
        deserialize_i32 => visit_i32,
        deserialize_i64 => visit_i64,
        deserialize_i128 => visit_i128,
        deserialize_u8 => visit_u8,
        deserialize_u16 => visit_u16,
        deserialize_u32 => visit_u32,
        deserialize_u64 => visit_u64,
        deserialize_u128 => visit_u128,
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, CellError> {
        if self.0.is_empty() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, CellError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _name: &'static str,
        _variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, CellError> {
        visitor.visit_enum(BorrowedStrDeserializer::new(self.0))
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}
