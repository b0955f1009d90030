//! A scenario is a real `#[test]`.

use bdd::prelude::*;
use support::{Launch, run};

use crate::bank::*;

#[scenario]
fn pays() {
    given(an_account(1));
    then(the_balance_is(1));
}

#[scenario]
#[ignore = "takes a while"]
fn pays_slowly() {
    given(an_account(2));
    then(the_balance_is(2));
}

#[ignore = "takes a while"]
#[scenario]
fn pays_later() {
    given(an_account(3));
    then(the_balance_is(3));
}

#[scenario]
#[cfg(any())]
fn pays_on_no_platform() {
    given(a_step_that_exists_only_there());
    then(the_balance_is(4));
}

#[test]
fn a_filter_selects_scenarios_and_ignore_holds_them_back() {
    Launch::new()
        .args(&["libtest::pays"])
        .run()
        .passes()
        .shows("1 passed; 0 failed; 2 ignored")
        .shows("libtest::pays_slowly ... ignored, takes a while")
        .shows_once("Scenario:");
}

#[test]
fn exact_selects_one() {
    run("libtest::pays")
        .passes()
        .shows("1 passed; 0 failed; 0 ignored")
        .shows_once("Scenario:");
}

#[test]
fn the_listing_holds_names_and_nothing_else() {
    let list = |extra| {
        Launch::new()
            .args(&["--list", "--format", "terse", "libtest::pays"])
            .args(extra)
            .run()
            .output()
    };
    assert_eq!(
        list(&[]),
        "libtest::pays: test\nlibtest::pays_later: test\nlibtest::pays_slowly: test\n"
    );
    assert_eq!(
        list(&["--ignored"]),
        "libtest::pays_later: test\nlibtest::pays_slowly: test\n"
    );
}

#[test]
fn a_run_without_scenarios_says_nothing_of_them() {
    run("calls::a_step_stays_an_ordinary_function")
        .passes()
        .lacks("cenario");
}

#[given]
fn a_side_effect() {
    println!("the step ran");
}

#[scenario]
#[test]
fn test_below() {
    given(a_side_effect());
    and(an_account(1));
    then(the_balance_is(1));
}

#[test]
#[scenario]
fn test_above() {
    given(a_side_effect());
    and(an_account(1));
    then(the_balance_is(1));
}

#[test]
fn a_doubled_test_attribute_runs_once() {
    for name in ["libtest::test_below", "libtest::test_above"] {
        Launch::exact(&[name])
            .args(&["--nocapture"])
            .run()
            .passes()
            .shows_once("the step ran")
            .shows_once("Scenario:");
    }
}

#[test]
#[scenario]
#[ignore = "fixture"]
fn test_above_fails() {
    given(an_account(1));
    then(the_balance_is(2));
}

#[test]
fn a_doubled_test_that_fails_never_counts_as_passed() {
    run("libtest::test_above_fails")
        .fails()
        .shows("FAILED. 0 passed");
}

#[test]
fn the_binary_knows_its_scenarios_and_which_are_ignored() {
    let plans = bdd::__private::PLANS.iter().flatten().copied().flatten();
    let mut known: Vec<_> = plans
        .filter(|plan| plan.module() == module_path!() && plan.name.starts_with("pays"))
        .map(|plan| (plan.name, plan.details.ignored))
        .collect();
    known.sort_unstable();
    let slow = Some("takes a while");
    assert_eq!(
        known,
        [("pays", None), ("pays_later", slow), ("pays_slowly", slow)]
    );
}
