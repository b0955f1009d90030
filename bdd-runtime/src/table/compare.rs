//! Compares a table with another, or with values.

use std::collections::HashMap;

use serde_core::Serialize;

use super::difference::{self, Order};
use super::serialize::fields_of;
use super::{Table, TableError, column_numbers};

/// An expected table, and the differences from it that do not matter.
///
/// ```
/// # use bdd_runtime::Table;
/// let expected = Table::new([["name"], ["jam"], ["tea"]]);
/// let actual = Table::new([["id", "name"], ["17", "tea"], ["42", "jam"]]);
/// assert_eq!(expected.only_these_columns().in_any_order().compare(&actual), Ok(()));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is compared until `compare` or `compare_values` is called"]
pub struct Comparison<'a> {
    expected: &'a Table,
    order: Order,
    other_columns_allowed: bool,
}

impl Table {
    /// Checks that `actual` has the same cells as this table. The error shows the rows that differ,
    /// and names each cell that does.
    pub fn compare(&self, actual: &Self) -> Result<(), TableError> {
        self.exactly().compare(actual)
    }

    /// Checks that there is a struct or map for each row below the header, whose fields have the texts of its cells.
    pub fn compare_values(
        &self,
        actual: impl IntoIterator<Item: Serialize>,
    ) -> Result<(), TableError> {
        self.exactly().compare_values(actual)
    }

    /// Starts a comparison in which the rows below the header may come in any order.
    pub fn in_any_order(&self) -> Comparison<'_> {
        self.exactly().in_any_order()
    }

    /// Starts a comparison of only the columns that this table's header names.
    pub fn only_these_columns(&self) -> Comparison<'_> {
        self.exactly().only_these_columns()
    }

    fn exactly(&self) -> Comparison<'_> {
        Comparison {
            expected: self,
            order: Order::Same,
            other_columns_allowed: false,
        }
    }
}

impl Comparison<'_> {
    /// Lets the rows below the header come in any order. A row that is expected twice must be there twice.
    pub fn in_any_order(mut self) -> Self {
        self.order = Order::Any;
        self
    }

    /// Finds the expected columns by their names, and passes over any others.
    pub fn only_these_columns(mut self) -> Self {
        self.other_columns_allowed = true;
        self
    }

    /// As [`Table::compare`].
    pub fn compare(self, actual: &Table) -> Result<(), TableError> {
        if !self.other_columns_allowed {
            return self.compare_rows(&actual.0);
        }
        let numbers = column_numbers(actual.header())?;
        let mut wanted = Vec::new();
        for column in self.expected.header() {
            let number = numbers.get(column.as_str());
            wanted.push(*number.ok_or_else(|| TableError::NoActualColumn {
                column: column.clone(),
                header: actual.header().to_vec(),
            })?);
        }
        let narrow = |row: &Vec<String>| wanted.iter().map(|&at| row[at].clone()).collect();
        self.compare_rows(&actual.0.iter().map(narrow).collect::<Vec<_>>())
    }

    /// As [`Table::compare_values`].
    pub fn compare_values(
        self,
        actual: impl IntoIterator<Item: Serialize>,
    ) -> Result<(), TableError> {
        let header = self.expected.header();
        let numbers = column_numbers(header)?;
        let mut rows = Vec::from_iter(self.expected.0.first().cloned());
        // The name of every field of any value, and how many came before it.
        let mut seen = HashMap::new();
        for (value, number) in actual.into_iter().zip(1..) {
            let unfit = |field: Option<&str>, cause: &dyn ToString| TableError::BadValue {
                value: number,
                field: field.map(str::to_owned),
                cause: cause.to_string(),
            };
            // A map may lack a key that others have, as JSON often does for `null`.
            let mut row = vec![String::new(); header.len()];
            for (field, text) in fields_of(&value).map_err(|cause| unfit(None, &cause))? {
                match numbers.get(field.as_str()) {
                    Some(&at) => row[at] = text.map_err(|cause| unfit(Some(&field), &cause))?,
                    None if self.other_columns_allowed => {}
                    None => return Err(TableError::UnexpectedField { field }),
                }
                let earlier = seen.len();
                seen.entry(field).or_insert(earlier);
            }
            rows.push(row);
        }
        // A misspelt column of empty cells would match anything.
        let missing = header.iter().find(|column| !seen.contains_key(*column));
        if let Some(column) = missing.filter(|_| rows.len() > 1) {
            let mut fields: Vec<_> = seen.keys().cloned().collect();
            fields.sort_by_key(|field| seen[field]);
            return Err(TableError::NoActualColumn {
                column: column.clone(),
                header: fields,
            });
        }
        self.compare_rows(&rows)
    }

    fn compare_rows(self, actual: &[Vec<String>]) -> Result<(), TableError> {
        match difference::describe(&self.expected.0, actual, self.order) {
            Some(text) => Err(TableError::Different(text)),
            None => Ok(()),
        }
    }
}
