//! Other crates' test attributes work, or get one error that says what to do.

use support::Package;

/// Attributes that act as those of `serial_test` and `test-log` do.
const OTHERS: &str = r##"
use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

fn wrapped(item: TokenStream) -> TokenStream {
    let mut tokens: Vec<_> = item.into_iter().collect();
    if !tokens.iter().any(|token| token.to_string() == "mod") {
        let mut body: TokenStream = r#"println!("wrapped");"#.parse().unwrap();
        body.extend(tokens.pop());
        tokens.push(TokenTree::Group(Group::new(Delimiter::Brace, body)));
    }
    tokens.into_iter().collect()
}

#[proc_macro_attribute]
pub fn serial(_: TokenStream, item: TokenStream) -> TokenStream {
    wrapped(item)
}

#[proc_macro_attribute]
pub fn test(_: TokenStream, item: TokenStream) -> TokenStream {
    let mut test: TokenStream = "#[::core::prelude::v1::test]".parse().unwrap();
    test.extend(wrapped(item));
    test
}
"##;

const INLINE: &str = r#"fn adding() { #[when("a")] let a = 1; #[then("b")] assert_eq!(a, 1); }"#;
const CALLS: &str = "fn calling() { when(acting()); then(acting()); }";

fn package(name: &str, source: &str) -> Package {
    let manifest = "edition = '2024'\n[lib]\nname = 'others'\nproc-macro = true\n\
                    [dev-dependencies]\nbdd-story.path = CHECKOUT";
    let steps = "use bdd::prelude::*;\n#[when] #[then] fn acting() {}";
    Package::with_manifest(name, manifest)
        .file("src/lib.rs", OTHERS)
        .file("tests/it.rs", &format!("{steps}\n{source}"))
}

#[test]
fn an_imported_test_attribute_and_one_below_ours_work() {
    let source = format!(
        "use others::test;
        #[test] fn plain() {{}}
        #[scenario] #[others::serial] {CALLS}
        #[story] mod sums {{ use super::*; #[scenario] {INLINE} }}
        #[others::serial] mod guarded {{ use super::*; #[scenario(serial)] {INLINE} }}"
    );
    package("attributes-that-work", &source)
        .cargo("test --test it -- --nocapture calling adding")
        .passes()
        .shows("3 passed")
        .shows_once("wrapped");
}

#[test]
fn one_above_ours_that_rewrites_the_body_gets_one_error() {
    for (attribute, ours, function, help) in [
        ("serial", "scenario", INLINE, "help: move it below"),
        ("serial", "story", CALLS, "help: move it below"),
        ("test", "scenario", CALLS, "help: remove this attribute"),
    ] {
        let source = format!("#[others::{attribute}] #[{ours}] {function}");
        package("attributes-above", &source)
            .cargo("test --test it")
            .is_refused()
            .shows(help);
    }
}

#[test]
fn serial_on_a_module_is_refused() {
    for attributes in [
        "#[others::serial] #[story]",
        "#[story] #[others::serial]",
        "#[cfg_attr(test, others::serial)]",
    ] {
        let source = format!(
            "{attributes} mod ports {{ use super::*; #[scenario] {INLINE} #[scenario] {CALLS} }}"
        );
        package("attributes-on-modules", &source)
            .cargo("test --test it")
            .is_refused()
            .shows("`#[serial]` on the module `ports` does not reach its scenarios");
    }
}
