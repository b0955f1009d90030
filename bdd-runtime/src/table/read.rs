//! Reads rows into the user's types.

use std::any::type_name;
use std::fmt::Display;
use std::str::FromStr;

use super::{Table, TableError};
use crate::state::short_name;

/// A row below the header. See [`Table::read`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub(super) header: &'a [String],
    pub(super) cells: &'a [String],
    pub(super) number: usize,
}

impl Table {
    /// Takes the first row as the columns' names, and makes a value of each other row.
    pub fn read<'a, T>(
        &'a self,
        read: impl FnMut(Row<'a>) -> Result<T, TableError>,
    ) -> Result<Vec<T>, TableError> {
        self.rows().map(read).collect()
    }

    /// The rows below the header.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.0.iter().zip(1..).skip(1).map(|(cells, number)| Row {
            header: &self.0[0],
            cells,
            number,
        })
    }
}

impl<'a> Row<'a> {
    /// The cell in the column with this name.
    pub fn text(&self, column: &str) -> Result<&'a str, TableError> {
        let mut cells = self
            .header
            .iter()
            .zip(self.cells)
            .filter(|(name, _)| *name == column);
        match (cells.next(), cells.next()) {
            (Some((_, cell)), None) => Ok(cell),
            (Some(_), Some(_)) => Err(TableError::RepeatedColumn {
                column: column.to_owned(),
            }),
            (None, _) => Err(TableError::NoColumn {
                column: column.to_owned(),
                header: self.header.to_vec(),
            }),
        }
    }

    /// The cell in the column with this name, parsed.
    pub fn get<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T, TableError> {
        let cell = self.text(column)?;
        cell.parse().map_err(|error: T::Err| TableError::BadCell {
            row: self.number,
            column: column.to_owned(),
            cell: cell.to_owned(),
            expected: short_name(type_name::<T>()),
            cause: error.to_string(),
        })
    }

    /// As [`get`](Self::get), but an empty cell is `None`.
    pub fn optional<T: FromStr<Err: Display>>(
        &self,
        column: &str,
    ) -> Result<Option<T>, TableError> {
        if self.text(column)?.is_empty() {
            Ok(None)
        } else {
            self.get(column).map(Some)
        }
    }
}
