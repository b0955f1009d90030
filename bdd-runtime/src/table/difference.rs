//! Shows how two tables differ.

use std::collections::HashMap;
use std::fmt::Write;

use crate::diff::{self, Change};

/// Whether the order of the rows below the header matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Same,
    Any,
}

/// The rows that differ among those that do not, and then the cells. `None` if the tables match.
pub(super) fn describe(
    expected: &[Vec<String>],
    actual: &[Vec<String>],
    order: Order,
) -> Option<String> {
    let changes = match order {
        Order::Same => diff::align(expected.len(), actual.len(), &|old, new| {
            expected[old] == actual[new]
        }),
        Order::Any => pair_off(expected, actual),
    };
    let is_same = |change: &Change| matches!(change, Change::Same(_));
    if changes.iter().all(is_same) {
        return None;
    }
    let row = |change: &Change| match *change {
        Change::Same(index) | Change::Removed(index) => expected[index].as_slice(),
        Change::Added(index) => &actual[index],
    };
    let mut text = match order {
        Order::Same => "the tables differ (- expected, + actual)",
        Order::Any => "the tables differ in any order (- expected, + actual)",
    }
    .to_owned();
    for (change, line) in changes.iter().zip(super::aligned(changes.iter().map(row))) {
        let _ = write!(text, "\n{} {line}", change.sign());
    }

    // A run of removed rows is followed by the added ones that took their places.
    for run in changes.split(is_same) {
        // Without an order, only a single pair is known to belong together.
        if order == Order::Any && run.len() != 2 {
            continue;
        }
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
    Some(text)
}

/// Gives each expected row an equal actual one, wherever that is. Those that are left over come last.
fn pair_off(expected: &[Vec<String>], actual: &[Vec<String>]) -> Vec<Change> {
    if expected.first() != actual.first() {
        // Under different headers, equal cells do not mean the same.
        let removed = (0..expected.len()).map(Change::Removed);
        return removed
            .chain((0..actual.len()).map(Change::Added))
            .collect();
    }
    // The indices of each row's copies, with the first on top.
    let mut unpaired: HashMap<&[String], Vec<usize>> = HashMap::new();
    for (index, row) in actual.iter().enumerate().rev() {
        unpaired.entry(row).or_default().push(index);
    }
    let mut is_paired = vec![false; actual.len()];
    let (mut changes, mut removed) = (Vec::new(), Vec::new());
    for (index, row) in expected.iter().enumerate() {
        match unpaired.get_mut(row.as_slice()).and_then(Vec::pop) {
            Some(partner) => {
                is_paired[partner] = true;
                changes.push(Change::Same(index));
            }
            None => removed.push(Change::Removed(index)),
        }
    }
    changes.append(&mut removed);
    let added = (0..actual.len()).filter(|&index| !is_paired[index]);
    changes.extend(added.map(Change::Added));
    changes
}
