//! What goes wrong with a table.

use std::fmt;

/// Why a [`Table`](super::Table) could not be read, or how it differs from another. Rows count from 1, header included.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableError {
    /// The header has no such name.
    NoColumn {
        /// The name that was asked for.
        column: String,
        /// The names that there are.
        header: Vec<String>,
    },
    /// The header has a name twice.
    RepeatedColumn {
        /// That name.
        column: String,
    },
    /// A cell does not parse.
    BadCell {
        /// The number of its row.
        row: usize,
        /// The name of its column.
        column: String,
        /// Its text.
        cell: String,
        /// The type that was asked for. It is empty if a function of the user's read the cell.
        expected: String,
        /// What that type's `FromStr` or `Deserialize` said.
        cause: String,
    },
    /// The struct that a row is read into has no field for a column.
    NoField {
        /// The name of that column.
        column: String,
        /// The names that the struct takes.
        fields: Vec<String>,
    },
    /// A type refuses a row as a whole.
    BadRow {
        /// The number of that row.
        row: usize,
        /// What the type's `Deserialize` said.
        cause: String,
    },
    /// The actual table or values lack a column of the expected table.
    NoActualColumn {
        /// The name of that column.
        column: String,
        /// The columns or fields that they have.
        header: Vec<String>,
    },
    /// An actual value has a field that the expected table has no column for.
    UnexpectedField {
        /// The name of that field.
        field: String,
    },
    /// An actual value cannot be written as a row.
    BadValue {
        /// Its number, counted from 1.
        value: usize,
        /// The field that cannot be written as a cell, if the rest can.
        field: Option<String>,
        /// Why not.
        cause: String,
    },
    /// What a comparison found.
    Different(String),
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoColumn { column, header } => {
                write!(
                    f,
                    "the table has no column `{column}`; its columns are {}",
                    listed(header)
                )
            }
            Self::RepeatedColumn { column } => {
                write!(f, "the table has two columns named `{column}`; rename one")
            }
            Self::BadCell {
                row,
                column,
                cell,
                expected,
                cause,
            } => {
                write!(f, "row {row}, column `{column}`: {cell:?} ")?;
                match expected.as_str() {
                    "" => write!(f, "cannot be read: {cause}"),
                    _ => write!(f, "is not a `{expected}`: {cause}"),
                }
            }
            Self::NoField { column, fields } => write!(
                f,
                "there is no field for the column `{column}`; the fields are {}",
                listed(fields)
            ),
            Self::BadRow { row, cause } => write!(f, "row {row} cannot be read: {cause}"),
            Self::NoActualColumn { column, header } => write!(
                f,
                "the actual rows have no column `{column}`; their columns are {}",
                listed(header)
            ),
            Self::UnexpectedField { field } => write!(
                f,
                "the expected table has no column for the field `{field}`; \
                 add one, or compare with `only_these_columns()`"
            ),
            Self::BadValue {
                value,
                field,
                cause,
            } => match field {
                Some(field) => write!(f, "actual value {value}, field `{field}`: {cause}"),
                None => write!(f, "actual value {value} cannot be a row: {cause}"),
            },
            Self::Different(text) => f.write_str(text),
        }
    }
}

fn listed(names: &[String]) -> String {
    match names {
        [] => "none".to_owned(),
        _ => format!("`{}`", names.join("`, `")),
    }
}

/// The same as `Display`, so that `unwrap` shows a readable comparison.
impl fmt::Debug for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for TableError {}
