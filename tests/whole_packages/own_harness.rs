//! Code under `bdd::main!`, in several files.

use support::Package;

fn package(name: &str, main: &str, steps: &str) -> Package {
    let manifest = "edition = '2024'\n[[test]]\nname = 'it'\nharness = false\n\
                    [dev-dependencies]\nbdd-story = { path = CHECKOUT, features = ['documents'] }";
    let main = format!("{main}\nbdd::main!(\"tests/it.feature\");");
    Package::with_manifest(name, manifest)
        .file("tests/it/main.rs", &main)
        .file(
            "tests/it.feature",
            &format!("Feature: F\nScenario: Stock\n{steps}"),
        )
}

#[test]
fn a_plain_test_in_any_module_file_is_refused() {
    let main = "mod a; #[path = \"other/b.rs\"] mod b; mod c { mod d; } include!(\"e.rs\");";
    let by_macro = "macro_rules! check { ($name:ident) => { #[test] fn $name() {} } } check!(x);";
    package("plain-in-modules", main, "")
        .file("tests/it/a.rs", "mod inner;")
        .file(
            "tests/it/a/inner.rs",
            "#[cfg(test)] mod tests { #[test] fn in_a() {} }",
        )
        .file(
            "tests/it/other/b.rs",
            "#[cfg_attr(test, test)] fn in_b() {}",
        )
        .file(
            "tests/it/c/d/mod.rs",
            "\u{feff}//! D.\r\n#[test]\r\nfn in_d() {}",
        )
        .file("tests/it/e.rs", by_macro)
        .cargo("test --test it")
        .exits(101)
        .shows("the test `in_a` would never run")
        .shows("the test `in_b` would never run")
        .shows("the test `in_d` would never run")
        .shows("a test made by `check!` would never run")
        .shows("due to 4 previous errors");
}

#[test]
fn so_is_one_beside_a_main_with_no_documents() {
    package("plain-without-documents", "", "")
        .file("tests/it/main.rs", "#[test] fn adding() {} bdd::main!();")
        .cargo("test")
        .is_refused()
        .shows("the test `adding` would never run");
}

#[test]
fn a_test_that_is_left_out_or_runs_elsewhere_is_not() {
    let main = "#[cfg(any())] mod off; mod also_off; #[path = \"../common/mod.rs\"] mod common;
        #[cfg(any())] #[test] fn left_out() {}
        #[bdd::given] fn a_shop() {}";
    let test = "#[test] fn adding() {}";
    package("plain-and-healthy", main, "Given a shop")
        .file("tests/it/off.rs", test)
        .file("tests/it/also_off.rs", &format!("#![cfg(any())]\n{test}"))
        .file("tests/it/undeclared.rs", test)
        .file("tests/common/mod.rs", test)
        .file("tests/plain.rs", "mod common;")
        .cargo("test")
        .passes()
        .shows("common::adding ... ok");
}

#[test]
fn blocks_and_the_scenario_are_bound_by_type_and_hooks_go_by_path() {
    let main = r#"use bdd::prelude::*;
        mod second; mod first;
        type Rows = Table;

        #[given(expr = "shelf {int} holds")]
        fn holds(table: Rows, shelf: u32) {
            assert_eq!((table.cells()[0][0].as_str(), shelf), ("tea", 4));
        }

        #[then(regex = r"^(\w+) tells (\w+)$")]
        fn tells(from: String, note: bdd::DocString, to: String, scenario: &bdd::Scenario) {
            assert_eq!([&from, &note.content, &to, &scenario.title], ["Ann", "hi", "Bob", "Stock"]);
        }"#;
    let hooks = |name| {
        format!(
            "#[bdd::before] fn before() {{ println!(\"before {name}\"); }}
            #[bdd::after] fn after() {{ println!(\"after {name}\"); }}"
        )
    };
    let steps = "Given shelf 4 holds\n| tea |\nThen Ann tells Bob\n```\nhi\n```\n";
    package("blocks-and-hooks", main, steps)
        .file("tests/it/first.rs", &hooks("first"))
        .file("tests/it/second.rs", &hooks("second"))
        .cargo("test")
        .passes()
        .shows("1 passed")
        .shows("before first\nbefore second\nafter second\nafter first\n");
}
