//! Generated code in crates with strict lints, an older edition or another name for `bdd`.

use support::Package;

const EVERY_FORM: &str = include_str!("fixtures/every_form.rs");

/// Rewrites each of our attributes to go through the crate `name`, and to say so.
fn through(name: &str) -> String {
    let rewrite = |line: &str| {
        let is_ours = ["#[bdd::", "#[state("]
            .iter()
            .any(|start| line.trim_start().starts_with(start));
        match line.strip_suffix(")]").filter(|_| is_ours) {
            Some(open) if open.ends_with('(') => format!("{open}crate = {name})]\n"),
            Some(open) => format!("{open}, crate = {name})]\n"),
            None => format!("{line}\n"),
        }
    };
    EVERY_FORM
        .lines()
        .map(rewrite)
        .collect::<String>()
        .replace("bdd::", &format!("{name}::"))
}

#[test]
fn a_strict_crate_of_edition_2021_compiles() {
    Package::with_manifest(
        "edition-2021",
        "edition = '2021'\n[dev-dependencies]\nbdd-story = { path = CHECKOUT }",
    )
    .file("tests/stories.rs", EVERY_FORM)
    .cargo("test")
    .passes()
    .shows("5 passed");
}

#[test]
#[ignore = "needs clippy"]
fn pedantic_clippy_finds_nothing() {
    Package::new("pedantic")
        .file("tests/stories.rs", EVERY_FORM)
        .cargo("clippy --tests -- -D warnings -D clippy::pedantic")
        .passes()
        .shows("Checking pedantic");
}

#[test]
fn a_renamed_dependency_is_named_with_the_crate_option() {
    let manifest =
        "edition = '2024'\n[dev-dependencies]\ntales = { package = 'bdd-story', path = CHECKOUT }";
    Package::with_manifest("renamed", manifest)
        .file("tests/stories.rs", &through("tales"))
        .cargo("test")
        .passes()
        .shows("5 passed");
}
