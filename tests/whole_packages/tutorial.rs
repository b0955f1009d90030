//! Follows the tutorial as its reader does, and checks each piece of output that it quotes.

use support::{Package, Run};

use crate::manual::blocks;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

/// All the blocks of one kind, so that a block that is added to the page must also be used here.
fn all<const N: usize>(info: &str) -> [String; N] {
    let found = blocks(TUTORIAL, info, "").try_into();
    found.unwrap_or_else(|found| panic!("expected {N} `{info}` blocks: {found:#?}"))
}

/// The page writes `…` for the start of the report's path, whose separators differ by platform.
#[track_caller]
fn assert_quotes(run: &Run, quote: &str) {
    let quote = quote.replace("…/target/bdd/", "…");
    run.shows_in_order(&quote.trim_end().split('…').collect::<Vec<_>>());
}

#[test]
fn each_part_gives_the_output_that_the_tutorial_quotes() {
    let [library] = all("rust");
    let [story, mistake, right_steps, bug_fix, documents_test] = all("rust,ignore");
    let [document] = all("gherkin");
    let [printed, error, failure, counts, undefined, last_counts] = all("text");

    let manifest = "edition = '2024'\n[dev-dependencies]\n\
                    bdd-story = { path = CHECKOUT, features = ['documents'] }";
    let package = Package::with_manifest("library", manifest)
        .file("src/lib.rs", &library)
        .file("tests/lending.rs", &story);
    let run = package.cargo("test");
    run.exits(0)
        .shows("test lending::borrowing_a_book ... ok")
        .lacks("warning");
    assert_quotes(&run, &printed);

    let open_module = story.strip_suffix("}\n").expect("a module ends the file");
    let story = format!("{open_module}\n{mistake}}}\n");
    let package = package.file("tests/lending.rs", &story);
    assert_quotes(package.cargo("test").is_refused(), &error);

    let story = story.replace("        when(brings_it_back());\n", &right_steps);
    let package = package.file("tests/lending.rs", &story);
    let run = package.cargo("test");
    assert_quotes(run.fails(), &failure);
    assert_quotes(&run, &counts);

    let library = library.replace("        self.copies = 1;\n", &bug_fix);
    let package = package
        .file("src/lib.rs", &library)
        .file("tests/lending.rs", &format!("{story}\n{documents_test}"))
        .file("tests/features/lending.feature", &document);
    let run = package.cargo("test");
    assert_quotes(run.fails(), &undefined);
    run.shows("fn a_reader_borows_a_book()");

    let document = document.replace("borows", "borrows");
    let package = package.file("tests/features/lending.feature", &document);
    let run = package.cargo("test");
    assert_quotes(run.exits(0), &last_counts);
    run.lacks("Compiling library");
}
