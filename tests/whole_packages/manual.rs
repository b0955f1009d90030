//! The output and the errors that the manual quotes are the real ones.

use support::Package;

const README: &str = include_str!("../../README.md");
const SERVICES: &str = include_str!("../../docs/services.md");
const FAULTS: &str = include_str!("../../docs/faults.md");
const ORDER_RULES: &str = include_str!("../../docs/order-rules.md");

/// The page's fenced blocks whose info string is `info`, and whose text starts with `start`.
pub fn blocks(page: &str, info: &str, start: &str) -> Vec<String> {
    let page = page.replace("\r\n", "\n");
    let fenced = page
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'));
    fenced
        .filter(|block| block.0 == info && block.1.starts_with(start))
        .map(|block| block.1.to_owned())
        .collect()
}

fn first_example() -> String {
    blocks(README, "rust,test_harness", "").remove(0)
}

/// The first example with its three steps picked and ordered by index.
fn first_example_with(order: &[usize]) -> String {
    let example = first_example();
    let mut lines: Vec<_> = example.lines().collect();
    let first = lines
        .iter()
        .position(|line| line.trim_start().starts_with("given("))
        .expect("it has a `given`");
    let steps: Vec<_> = order.iter().map(|step| lines[first + step]).collect();
    lines.splice(first..first + 3, steps);
    lines.join("\n")
}

/// Asserts that the package gives one error, which holds the quoted lines. A page may leave out rustc's notes.
#[track_caller]
fn assert_quotes(package: &Package, error: &str) {
    let run = package.cargo("check --tests");
    let lines: Vec<_> = error.lines().map(str::trim).collect();
    run.is_refused().shows_in_order(&lines);
}

#[test]
fn the_first_example_prints_the_story_in_the_readme() {
    Package::new("readme-story")
        .file("tests/atm.rs", &first_example())
        .cargo("test")
        .passes()
        .shows("test withdrawing_cash ... ok")
        .shows(&blocks(README, "text", "Scenario:")[0])
        .lacks("warning");
}

#[test]
fn swapping_its_first_steps_gives_the_error_in_the_readme() {
    let package =
        Package::new("readme-error").file("tests/atm.rs", &first_example_with(&[1, 0, 2]));
    assert_quotes(&package, &blocks(README, "text", "error")[0]);
}

#[test]
fn the_other_swaps_and_deletions_are_refused() {
    for order in [&[0, 2, 1][..], &[2, 1, 0], &[1, 2], &[0, 1]] {
        let package =
            Package::new("readme-mistakes").file("tests/atm.rs", &first_example_with(order));
        package.cargo("check --tests").is_refused();
    }
}

#[test]
fn each_mistake_in_the_order_rules_gives_the_error_below_it() {
    let mistakes = blocks(ORDER_RULES, "rust,test_harness,compile_fail", "");
    let errors = blocks(ORDER_RULES, "text", "error");
    assert!(!mistakes.is_empty());
    assert_eq!(mistakes.len(), errors.len());
    for (mistake, error) in mistakes.iter().zip(&errors) {
        assert_quotes(
            &Package::new("order-rules").file("tests/orders.rs", mistake),
            error,
        );
    }
}

#[test]
fn the_failing_service_prints_the_story_on_its_page() {
    let manifest = "edition = '2024'\n[dev-dependencies]\n\
                    bdd-story = { path = CHECKOUT, features = ['tokio', 'tracing'] }\n\
                    tokio = '1'\ntracing = { version = '0.1', default-features = false }";
    let example = blocks(SERVICES, "rust,test_harness", "").remove(0);
    Package::with_manifest("services-story", manifest)
        .file(
            "tests/shop.rs",
            &example.replace("orders(\"tea", "orders(\"cake"),
        )
        .cargo("test")
        .fails()
        .shows(&blocks(SERVICES, "text", "Scenario:")[0]);
}

#[test]
fn the_scenario_that_exits_fails_its_run() {
    let example = blocks(FAULTS, "rust,test_harness,no_run", "").remove(0);
    Package::new("faults-exit")
        .file("tests/exit.rs", &example)
        .cargo("test")
        .exits(101)
        .shows(&blocks(FAULTS, "text", "")[0]);
}
