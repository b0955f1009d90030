//! A table as a step's argument.

mod compare;
mod deserialize;
mod difference;
mod error;
mod read;
mod serialize;

use std::collections::HashMap;
use std::fmt;

pub use self::compare::Comparison;
pub use self::error::TableError;
pub use self::read::Row;

/// Rows of text cells, all of one width.
///
/// ```
/// # use bdd_runtime::Table;
/// let stock = Table::new([["fruit", "count"], ["apple", "3"], ["pear", "4"]]);
/// assert_eq!(stock.read(|row| row.get::<u32>("count")), Ok(vec![3, 4]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// Makes a table from its rows.
    ///
    /// # Panics
    /// If the rows differ in width.
    #[track_caller]
    pub fn new<R: IntoIterator<Item: ToString>>(rows: impl IntoIterator<Item = R>) -> Self {
        let rows: Vec<Vec<_>> = rows
            .into_iter()
            .map(|row| row.into_iter().map(|cell| cell.to_string()).collect())
            .collect();
        if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
            panic!(
                "row {} of the table has {} cells, but the first has {}",
                odd + 1,
                rows[odd].len(),
                rows[0].len()
            );
        }
        Self(rows)
    }

    /// Every row, the first included.
    pub fn cells(&self) -> &[Vec<String>] {
        &self.0
    }

    fn header(&self) -> &[String] {
        self.0.first().map_or(&[], Vec::as_slice)
    }

    /// The table with its columns as rows, for one whose header runs down its side.
    pub fn transpose(&self) -> Self {
        let columns = 0..self.header().len();
        Self(
            columns
                .map(|column| self.0.iter().map(|row| row[column].clone()).collect())
                .collect(),
        )
    }
}

/// The index of each column, by its name.
fn column_numbers(header: &[String]) -> Result<HashMap<&str, usize>, TableError> {
    let mut numbers = HashMap::new();
    for (index, column) in header.iter().enumerate() {
        if numbers.insert(column.as_str(), index).is_some() {
            return Err(TableError::RepeatedColumn {
                column: column.clone(),
            });
        }
    }
    Ok(numbers)
}

/// One long cell must not pad every other row to its length.
const WIDEST_PADDING: usize = 80;

/// Each row as Gherkin writes it, with the columns aligned.
fn aligned<'a>(rows: impl Iterator<Item = &'a [String]>) -> Vec<String> {
    let escape = |cell: &String| {
        cell.replace('\\', "\\\\")
            .replace('|', "\\|")
            .replace('\n', "\\n")
    };
    let rows: Vec<Vec<_>> = rows.map(|row| row.iter().map(escape).collect()).collect();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in &rows {
        for (cell, width) in row.iter().zip(&mut widths) {
            *width = cell.chars().count().min(WIDEST_PADDING).max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let mut line = "|".to_owned();
        for (cell, width) in row.iter().zip(&widths) {
            line += &format!(" {cell:width$} |");
        }
        line
    };
    rows.iter().map(line).collect()
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&aligned(self.0.iter().map(Vec::as_slice)).join("\n"))
    }
}
