//! Steps that come from another crate.

use support::Package;

const STORIES: &str = include_str!("fixtures/library_user.rs");

fn user(name: &str, stories: &str) -> Package {
    let library = format!("{name}-steps");
    Package::with_manifest(
        &library,
        "edition = '2024'\n[dependencies]\nbdd-story = { path = CHECKOUT }",
    )
    .file("src/lib.rs", include_str!("fixtures/library.rs"));
    let manifest = format!(
        "edition = '2024'
        [dev-dependencies]
        bdd-story = {{ path = CHECKOUT }}
        steps = {{ package = '{library}', path = '../{library}' }}"
    );
    Package::with_manifest(name, &manifest).file("tests/stories.rs", stories)
}

fn runs_with(name: &str, arguments: &str) {
    user(name, STORIES)
        .cargo(arguments)
        .passes()
        .shows("2 passed")
        .shows(
            "  ✔ Given a tank of 10 litres\n  ✔ When 4 litres are drawn\n  ✔ Then the level is 6\n",
        )
        .shows(
            "  ✔ Given a tank of 3 litres\n  ✔ When 5 litres are drawn\n  ✔ Then the level is 3\n",
        )
        // No scenario names the hook, so only the linker can have brought it.
        .shows("the library's hook ran");
}

#[test]
fn steps_run_under_paths_and_renamed_imports() {
    runs_with("library-debug", "test -- --nocapture");
}

#[test]
#[ignore = "needs time"]
fn they_run_in_release() {
    runs_with("library-release", "test --release -- --nocapture");
}

#[test]
#[ignore = "needs time"]
fn they_run_with_lto() {
    runs_with(
        "library-lto",
        "test --release --config profile.release.lto='fat' -- --nocapture",
    );
}

#[test]
fn a_renamed_step_keeps_its_keyword() {
    user(
        "library-keyword",
        &STORIES.replace("when(fails(draw(5)));", "and(fails(draw(5)));"),
    )
    .cargo("check --tests")
    .is_refused()
    .shows("is a `when` step, but is used as a `given`")
    .shows("and(fails(draw(5)));");
}

#[test]
fn a_renamed_step_still_needs_its_state() {
    user("library-state", &STORIES.replace("given(fill(3));", ""))
        .cargo("check --tests")
        .is_refused()
        .shows("takes `Tank`, which no earlier step returns")
        .shows("when(fails(draw(5)));");
}
