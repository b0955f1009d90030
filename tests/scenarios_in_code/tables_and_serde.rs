//! Rows as serde's types, and comparisons that allow other columns or another order.

use std::collections::BTreeMap;

use bdd::{Table, TableError};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::json;

#[derive(Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Size {
    Small,
    Large,
}

#[derive(Debug, PartialEq, Deserialize, Serialize)]
struct Cents(u128);

#[derive(Debug, PartialEq, Deserialize, Serialize)]
struct Item {
    #[serde(rename = "the name", alias = "name")]
    name: String,
    price: Cents,
    size: Option<Size>,
    #[serde(default)]
    fresh: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f32>,
}

/// `/` ends a row, and `,` a cell.
fn table(text: &str) -> Table {
    Table::new(text.split('/').map(|row| row.split(',')))
}

fn refusal<T: DeserializeOwned + std::fmt::Debug>(text: &str) -> String {
    table(text).deserialize::<T>().unwrap_err().to_string()
}

#[test]
fn each_cell_becomes_what_its_field_asks_for() {
    let rows = table("price,name,size,weight/3,007,large,0.1/4,,,").deserialize();
    let item = |name: &str, price, size, weight| Item {
        name: name.to_owned(),
        price: Cents(price),
        size,
        fresh: false,
        weight,
    };
    assert_eq!(
        rows,
        Ok(vec![
            item("007", 3, Some(Size::Large), Some(0.1)),
            item("", 4, None, None)
        ])
    );
}

#[test]
fn a_row_may_be_a_map_a_newtype_or_borrowed() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Counts<'a>(#[serde(borrow)] BTreeMap<u8, &'a str>);
    let counts = table("1,2/a,b");
    assert_eq!(
        counts.deserialize(),
        Ok(vec![Counts([(1, "a"), (2, "b")].into())])
    );
    assert_eq!(counts.deserialize(), Ok(vec![json!({"1": "a", "2": "b"})]));
}

#[test]
fn what_cannot_be_read_is_named() {
    for (text, message) in [
        (
            "name,price/a,1/b,-1",
            "row 3, column `price`: \"-1\" is not a `Cents`: invalid digit found in string",
        ),
        (
            "name,price,size/a,1,huge",
            "row 2, column `size`: \"huge\" is not a `Option<Size>`: unknown variant `huge`, expected `small` or `large`",
        ),
        (
            "name,price,fresh/a,1,",
            "row 2, column `fresh`: \"\" is not a `bool`: provided string was not `true` or `false`",
        ),
        (
            "name/a",
            "the table has no column `price`; its columns are `name`",
        ),
        (
            "name,the name,price/a,b,1",
            "row 2 cannot be read: duplicate field `the name`",
        ),
    ] {
        assert_eq!(refusal::<Item>(text), message);
    }
    assert!(
        refusal::<Item>("name,price,frsh/a,1,true")
            .starts_with("there is no field for the column `frsh`; the fields are `")
    );
    assert_eq!(
        refusal::<BTreeMap<String, u8>>("a,a/1,2"),
        "the table has two columns named `a`; rename one"
    );
    // A list without a header would lose its first row.
    assert_eq!(
        refusal::<u8>("1/2"),
        "row 2 cannot be read: invalid type: map, expected u8"
    );
}

#[test]
fn a_function_that_refuses_a_cell_is_heard() {
    fn never<'a, D: Deserializer<'a>>(_: D) -> Result<(), D::Error> {
        Err(D::Error::custom("not today"))
    }
    #[derive(Debug, Deserialize)]
    struct Day {
        #[serde(rename = "day", deserialize_with = "never")]
        _day: (),
    }
    assert_eq!(
        refusal::<Day>("day/x"),
        "row 2, column `day`: \"x\" cannot be read: not today"
    );
}

#[test]
fn values_equal_the_table_that_they_were_read_from() {
    let expected = table("weight,the name,price,size,fresh/0.1,tea,3,small,true/,jam,4,,false");
    let mut items: Vec<Item> = expected.deserialize().unwrap();
    assert_eq!(expected.compare_values(&items), Ok(()));
    assert_eq!(
        table("weight/")
            .only_these_columns()
            .compare_values(&items[1..]),
        Ok(())
    );
    items.reverse();
    assert!(matches!(
        expected.compare_values(&items),
        Err(TableError::Different(_))
    ));
    assert_eq!(expected.in_any_order().compare_values(&items), Ok(()));
    assert!(expected.compare_values(&items[..0]).is_err());
    assert_eq!(table("price").compare_values(&items[..0]), Ok(()));
    assert!(
        table("price")
            .only_these_columns()
            .compare_values(&items)
            .is_err()
    );
}

#[test]
fn values_that_do_not_fit_the_columns_are_refused() {
    let values = [json!({"a": 1, "b": [2]})];
    let only = |text| table(text).only_these_columns().compare_values(&values);
    assert_eq!(only("a/1"), Ok(()));
    for (result, message) in [
        (
            only("b/2"),
            "actual value 1, field `b`: a list does not fit in a cell",
        ),
        (
            only("c/"),
            "the actual rows have no column `c`; their columns are `a`, `b`",
        ),
        (
            table("a/1").compare_values(&values),
            "the expected table has no column for the field `b`; add one, or compare with `only_these_columns()`",
        ),
        (
            table("a/1").compare_values([1]),
            "actual value 1 cannot be a row: a row needs a struct or a map",
        ),
    ] {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
}

#[test]
fn only_the_expected_columns_are_compared() {
    let actual = table("id,price,name/17,3,tea");
    let only = |text| table(text).only_these_columns().compare(&actual);
    assert_eq!(only("name,price/tea,3"), Ok(()));
    assert!(matches!(
        only("name,price/tea,4"),
        Err(TableError::Different(_))
    ));
    assert!(matches!(only("name"), Err(TableError::Different(_))));
    assert!(matches!(
        only("nme/tea"),
        Err(TableError::NoActualColumn { .. })
    ));
}

#[test]
fn a_comparison_in_any_order_reads_as_the_manual_says() {
    let actual = table("name,price/jam,8/tea,7/figs,2");
    let result = table("name,price/tea,6/figs,2/jam,8")
        .in_any_order()
        .compare(&actual);
    let shown = result.unwrap_err().to_string();
    let manual = include_str!("../../docs/tables.md").replace('\r', "");
    assert!(
        manual.contains(&format!("```text\n{shown}\n```")),
        "{shown}"
    );
}

#[test]
fn any_order_agrees_with_sorting_all_but_the_header() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..2000 {
        let mut rows = [(); 2].map(|()| {
            (0..random.usize(..5))
                .map(|_| [random.u8(..2)])
                .collect::<Vec<_>>()
        });
        let [expected, actual] = rows.clone().map(Table::new);
        for rows in rows.iter_mut().filter(|rows| !rows.is_empty()) {
            rows[1..].sort();
        }
        assert_eq!(
            expected.in_any_order().compare(&actual).is_ok(),
            rows[0] == rows[1],
            "{expected}\n\n{actual}"
        );
    }
}
