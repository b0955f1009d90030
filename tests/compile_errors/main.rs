//! What does not compile, and what the compiler says about it.
//!
//! Each mistake in `cases/*.rs` is marked `// error`. After changing a message, run this binary with `TRYBUILD=overwrite`
//! and read the snapshots.

mod protocols;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::Value;
use support::Package;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[rustversion::attr(
    not(stable(1.95)),
    ignore = "needs Rust 1.95, whose wording the snapshots hold"
)]
#[test]
fn each_mistake_gives_one_error_on_its_line() {
    // The comparison runs when this value is dropped, so any rewritten snapshots are in place below.
    trybuild::TestCases::new().compile_fail("tests/compile_errors/cases/*.rs");

    let mut mismatches = Vec::new();
    for entry in fs::read_dir(Path::new(ROOT).join("tests/compile_errors/cases")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let marked = marked_lines(&fs::read_to_string(&path).unwrap());
            let reported =
                reported_lines(&fs::read_to_string(path.with_extension("stderr")).unwrap());
            if marked != reported {
                mismatches.push(format!(
                    "{}\n  marked   {marked:?}\n  reported {reported:?}",
                    path.display()
                ));
            }
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

fn marked_lines(source: &str) -> Vec<usize> {
    (1..)
        .zip(source.lines())
        .filter(|(_, line)| line.ends_with("// error"))
        .map(|(number, _)| number)
        .collect()
}

/// The line of each error and warning in a snapshot, sorted; 0 for one that points outside the file.
fn reported_lines(snapshot: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    let mut lines = snapshot.lines();
    while lines.any(|line| line.starts_with("error") || line.starts_with("warning")) {
        let place = lines
            .find_map(|line| line.trim_start().strip_prefix("--> "))
            .unwrap_or_default();
        let number = place
            .strip_prefix("tests/compile_errors/cases/")
            .and_then(|place| place.split(':').nth(1)?.parse().ok());
        numbers.push(number.unwrap_or(0));
    }
    numbers.sort_unstable();
    numbers
}

#[test]
fn the_orders_that_compile_are_those_of_the_grammar() {
    let orders = orders();
    let mut source = String::from("use bdd::prelude::*;\n#[given] #[when] #[then] fn step() {}\n");
    let first_line = source.lines().count() + 1;
    for (index, order) in orders.iter().enumerate() {
        let statement = |keyword| match index % 3 {
            0 => format!("#[{keyword}(\"a step\")] step(); "),
            _ => format!("{keyword}(step()); "),
        };
        let body: String = order.iter().map(statement).collect();
        writeln!(source, "#[scenario] fn order_{index}() {{ {body}}}").unwrap();
    }

    let mut errors = errors_by_line("orders", &source);
    for (line, order) in (first_line..).zip(&orders) {
        let errors = errors.remove(&line).unwrap_or_default();
        assert_eq!(
            errors.len(),
            usize::from(!is_grammatical(order)),
            "{order:?} gave {errors:?}"
        );
    }
    assert!(
        errors.is_empty(),
        "errors outside the scenarios: {errors:?}"
    );

    let accepted = orders.iter().filter(|order| is_grammatical(order)).count();
    assert!(
        accepted >= 100 && orders.len() - accepted >= 100,
        "{accepted} of {} is lopsided",
        orders.len()
    );
}

const KEYWORDS: [&str; 5] = ["given", "when", "then", "and", "but"];

/// Every order of up to three keywords, and longer ones that are mostly near the edge of the grammar.
fn orders() -> Vec<Vec<&'static str>> {
    let mut orders = BTreeSet::from([Vec::new()]);
    for _ in 0..3 {
        for order in orders.clone() {
            orders.extend(KEYWORDS.map(|keyword| [&order[..], &[keyword]].concat()));
        }
    }

    let mut random = fastrand::Rng::with_seed(2024);
    let mut below = |bound| random.usize(..bound);
    while orders.len() < 500 {
        let mut order = Vec::new();
        for keyword in ["given", "when", "then", "when", "then"]
            .into_iter()
            .take(3 + below(3))
        {
            if below(6) > 0 {
                order.push(keyword);
                order.extend((0..below(3)).map(|_| [keyword, "and", "but"][below(3)]));
            }
        }
        if below(3) == 0 {
            order.insert(below(order.len() + 1), KEYWORDS[below(KEYWORDS.len())]);
        }
        orders.insert(order);
    }
    orders.into_iter().collect()
}

/// Matches `given* (when+ then+)+ | given+ then+` on the runs of equal keywords, unlike the macros' check of each step.
fn is_grammatical(order: &[&str]) -> bool {
    let continues = |keyword: &&str| ["and", "but"].contains(keyword);
    if order.first().is_some_and(continues) {
        return false;
    }
    let mut runs: Vec<&str> = order
        .iter()
        .copied()
        .filter(|keyword| !continues(keyword))
        .collect();
    runs.dedup();
    let rounds = runs.strip_prefix(&["given"]).unwrap_or(&runs);
    runs == ["given", "then"]
        || (!rounds.is_empty() && rounds.chunks(2).all(|round| round == ["when", "then"]))
}

/// Checks `source` as the tests of a package that depends on this one.
fn errors_by_line(package: &str, source: &str) -> BTreeMap<usize, Vec<String>> {
    let manifest =
        "edition = '2021'\n[lib]\npath = 'lib.rs'\n[dependencies]\nbdd-story.path = CHECKOUT";
    let output = Package::with_manifest(package, manifest)
        .file("lib.rs", source)
        .cargo("check --tests --message-format=json");

    let mut errors = BTreeMap::<_, Vec<_>>::new();
    for record in serde_json::Deserializer::from_str(&output.stdout).into_iter::<Value>() {
        let message = &record.unwrap()["message"];
        let primary = message["spans"]
            .as_array()
            .into_iter()
            .flatten()
            .find(|span| span["is_primary"] == true);
        if let Some(span) = primary.filter(|_| message["level"] == "error") {
            assert_eq!(span["file_name"], "lib.rs", "{}", message["rendered"]);
            let line = serde_json::from_value(span["line_start"].clone()).unwrap();
            errors
                .entry(line)
                .or_default()
                .push(message["message"].to_string());
        }
    }
    assert!(!errors.is_empty(), "nothing was refused\n{}", output.stderr);
    errors
}
