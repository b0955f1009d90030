//! What `#[story]` says about its scenarios.

use bdd::prelude::*;
use support::{Launch, run};

use crate::bank::*;

/// Cash is counted twice.
#[story(
    in_order_to = "trust the books",
    as_an = "auditor",
    i_want = "exact balances",
    title = "IFRS audit"
)]
mod audit {
    use super::*;

    /// Nothing has moved yet.
    #[scenario]
    fn opening() {
        given(an_account(1));
        then(the_balance_is(1));
    }

    mod grouped {
        use super::*;

        #[scenario]
        fn closing() {
            given(an_account(0));
            then(the_balance_is(0));
        }
    }

    #[story(
        title_prefix = "Epic:",
        url = "https://example.com/7",
        image = "vault.png",
        tags("slow", "vault")
    )]
    mod the_vault {
        use super::*;

        #[scenario]
        fn sealed() {
            given(an_account(2));
            then(the_balance_is(2));
        }
    }
}

#[test]
fn a_narrative_may_lead_with_its_purpose() {
    run("narratives::audit::opening")
        .passes()
        .shows("Story: IFRS audit\n")
        .shows("  In order to trust the books\n  As an auditor\n  I want exact balances\n");
}

#[test]
fn doc_comments_are_descriptions() {
    run("narratives::audit::opening").passes().shows_in_order(&[
        "Story: IFRS audit",
        "Cash is counted twice.",
        "Scenario: Opening",
        "Nothing has moved yet.",
        "Given an account",
    ]);
}

#[test]
fn a_scenario_belongs_to_the_nearest_story() {
    run("narratives::audit::grouped::closing")
        .passes()
        .shows("Story: IFRS audit\n");
    run("narratives::audit::the_vault::sealed")
        .passes()
        .shows("Epic: The vault\n")
        .lacks("IFRS");
}

#[test]
fn scenarios_of_one_story_share_its_heading() {
    Launch::exact(&[
        "narratives::audit::opening",
        "narratives::audit::grouped::closing",
    ])
    .run()
    .passes()
    .shows_once("Story: IFRS audit");
}

#[story(
    as_a = "As a teller",
    i_want = "I want short queues",
    so_that = "so that nobody leaves"
)]
fn queueing() {
    given(an_account(1));
    then(the_balance_is(1));
}

#[test]
fn a_prefix_is_not_doubled() {
    let run = run("narratives::queueing");
    run.passes()
        .shows("Story: Queueing\n  As a teller\n  I want short queues\n");
    assert_eq!(
        run.output().to_lowercase().matches("so that").count(),
        1,
        "{run}"
    );
}

#[story(
    as_a = "as always, a saver",
    i_want = "I wanted this",
    so_that = "so thatched roofs last"
)]
fn lookalikes() {
    #[given("a number")]
    let number = 1;
    #[then("it is odd")]
    assert_eq!(number % 2, 1);
}

#[test]
fn only_whole_words_count_as_a_prefix() {
    run("narratives::lookalikes").passes().shows(
        "  As a as always, a saver\n  I want I wanted this\n  So that so thatched roofs last\n",
    );
}
