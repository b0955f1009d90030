//! `bdd lsp` under a real editor, which is set up by the lines in the manual.

use std::env;
use std::path::Path;

use support::Package;

const STEPS: &str = r#"use bdd::prelude::*;

#[derive(State)]
struct Bill(u8);

#[given("an empty bill")]
fn an_empty_bill() -> Bill { Bill(0) }

/// Puts a dish on the bill.
#[when("{dish} für Zoë is ordered {count} times")]
fn is_ordered(bill: &mut Bill, dish: String, count: u8) { assert!(!dish.is_empty()); bill.0 += count; }

#[then("the bill has {count} dishes")]
fn the_bill_has(bill: &Bill, count: u8) { assert_eq!(bill.0, count); }

#[then("the bill is empty")]
fn the_bill_is_empty(bill: &Bill) { assert_eq!(bill.0, 0); }

bdd::main!("tests/features", "notes.md");
"#;

const MANIFEST: &str = "edition = '2024'
[dev-dependencies]
bdd-story = { path = CHECKOUT, features = ['documents'] }
[[test]]
name = 'features'
harness = false";

fn set_up_in_the_manual() -> &'static str {
    let mut blocks = include_str!("../../../docs/editors.md").split("```");
    let lua = blocks.find_map(|block| block.strip_prefix("lua"));
    lua.expect("the manual has a block of Lua")
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_checks_completes_and_mends_a_document() {
    let package = Package::with_manifest("neovim", MANIFEST)
        .file("init.lua", set_up_in_the_manual())
        .file("tests/features.rs", STEPS)
        .file(
            "tests/features/café menu.feature",
            "Feature: Café\n  Scenario: Crème brûlée\n    Given an empty bill\n",
        )
        .file(
            "tests/features/a.feature.md",
            "# Feature: A\n\n## Scenario: A\n\n* Given an empty bil\n",
        )
        .file(
            "tests/features/b.md",
            "## Scenario: B\n\n- Given an empty bil\n",
        )
        .file(
            "tests/features/c.adoc",
            "== Scenario: C\n\n* Given an empty bil\n",
        )
        .file(
            "notes.md",
            "# Notes\n\n- Given time, we will write more.\n- When is not known.\n",
        );
    package.cargo("test --no-run").exits(0);

    let installed = Path::new(env!("CARGO_BIN_EXE_bdd")).with_file_name("");
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths([installed].into_iter().chain(env::split_paths(&path))).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../editors/neovim/test.lua");
    package
        .launch("nvim", "--clean -l")
        .args(&[script])
        .env("PATH", path)
        // Neovim's logs stay with the package.
        .env("XDG_STATE_HOME", package.root().join("state"))
        .run()
        .exits(0)
        .shows("Neovim saw everything");
}
