//! Shows how two tables differ.

use std::fmt::Write;

use super::{Table, TableError};
use crate::diff::{self, Change};

impl Table {
    /// Checks that `actual` has the same cells as this table. The error shows the rows that differ,
    /// and names each cell that does.
    pub fn compare(&self, actual: &Self) -> Result<(), TableError> {
        if self == actual {
            return Ok(());
        }
        let expected = &self.0;
        let actual = &actual.0;
        let changes = diff::align(expected.len(), actual.len(), &|old, new| {
            expected[old] == actual[new]
        });
        let row = |change: &Change| match *change {
            Change::Same(index) | Change::Removed(index) => expected[index].as_slice(),
            Change::Added(index) => &actual[index],
        };
        let mut text = "the tables differ (- expected, + actual)".to_owned();
        for (change, line) in changes.iter().zip(super::aligned(changes.iter().map(row))) {
            let _ = write!(text, "\n{} {line}", change.sign());
        }

        // A run of removed rows is followed by the added ones that took their places.
        for run in changes.split(|change| matches!(change, Change::Same(_))) {
            let (removed, added) =
                run.split_at(run.partition_point(|change| matches!(change, Change::Removed(_))));
            for (old, new) in removed.iter().zip(added) {
                let (Change::Removed(index), true) = (old, row(old).len() == row(new).len()) else {
                    continue;
                };
                for ((name, wanted), found) in expected[0].iter().zip(row(old)).zip(row(new)) {
                    if wanted != found {
                        let _ = write!(
                            text,
                            "\nrow {}, column `{name}`: expected {wanted:?}, found {found:?}",
                            index + 1
                        );
                    }
                }
            }
        }
        Err(TableError::Different(text))
    }
}
