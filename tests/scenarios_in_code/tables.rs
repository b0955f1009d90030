//! Tables as arguments.

use bdd::TableError;
use bdd::prelude::*;
use support::run;

fn shelf() -> Table {
    Table::new([["name", "price"], ["tea", "6"], ["jam", "8"]])
}

#[test]
fn rows_are_read_by_the_names_of_columns() {
    let rows = shelf().read(|row| Ok((row.get::<u32>("price")?, row.get::<String>("name")?)));
    assert_eq!(rows, Ok(vec![(6, "tea".to_owned()), (8, "jam".to_owned())]));
    let sparse = Table::new([["size", "", "3"]]).transpose();
    assert_eq!(
        sparse.read(|row| row.optional::<u8>("size")),
        Ok(vec![None, Some(3)])
    );
}

#[test]
fn a_cell_that_cannot_be_read_is_named() {
    let error = |table: Table, column| {
        table
            .read(|row| row.get::<u32>(column))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error(shelf(), "name"),
        "row 2, column `name`: \"tea\" is not a `u32`: invalid digit found in string"
    );
    assert_eq!(
        error(shelf(), "cost"),
        "the table has no column `cost`; its columns are `name`, `price`"
    );
    assert_eq!(
        error(Table::new([["a", "a"], ["1", "2"]]), "a"),
        "the table has two columns named `a`; rename one"
    );
}

#[test]
#[should_panic = "row 2 of the table has 1 cells, but the first has 2"]
fn rows_have_one_width() {
    Table::new([vec!["a", "b"], vec!["c"]]);
}

#[test]
fn a_comparison_shows_rows_and_cells_as_the_manual_says() {
    assert_eq!(shelf().compare(&shelf()), Ok(()));
    let actual = Table::new([["name", "price"], ["tea", "7"], ["jam", "8"], ["figs", "2"]]);
    let shown = shelf().compare(&actual).unwrap_err().to_string();
    assert!(
        include_str!("../../docs/tables.md")
            .replace('\r', "")
            .contains(&format!("```text\n{shown}\n```")),
        "{shown}"
    );
}

#[test]
fn tables_of_other_shapes_differ() {
    for actual in [Table::default(), Table::new([["name"], ["tea"], ["jam"]])] {
        assert!(matches!(
            shelf().compare(&actual),
            Err(TableError::Different(_))
        ));
        assert!(matches!(
            actual.compare(&shelf()),
            Err(TableError::Different(_))
        ));
    }
}

#[given]
fn a_shelf_with(_items: Table) {}

#[then]
fn it_equals(expected: Table) -> Result<(), TableError> {
    expected.compare(&shelf())
}

#[scenario]
#[ignore = "fixture"]
fn differing() {
    given(a_shelf_with(shelf()));
    then(it_equals(Table::new([["name", "price"], ["t|a", "6"]])));
}

#[test]
fn a_story_shows_a_table_below_its_step() {
    run("tables::differing")
        .fails()
        .shows("✔ Given a shelf with\n      | name | price |\n      | tea  | 6     |\n")
        .shows("- | t\\|a | 6     |");
}
