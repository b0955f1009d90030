//! `#[before]` and `#[after]`. Those outside a story have tags, to leave the other tests alone.

use bdd::prelude::*;

use crate::events::*;

#[before(tags = "@ordered")]
fn outer_first() {
    event("before 1");
}

#[before(tags = "@ordered and not @bare")]
async fn outer_second() {
    event(later("before 2").await);
}

#[after(tags = "@ordered")]
fn outer_closing_last() {
    event("after 1");
}

#[after(tags = "@ordered and not @bare")]
async fn outer_closing_first() {
    event(later("after 2").await);
}

#[story(tags("ordered"))]
mod inside {
    use super::*;

    #[before]
    fn opening() {
        event("story before");
    }

    #[after]
    fn closing() {
        event("story after");
    }

    #[scenario]
    fn passing() {
        when(happens("when"));
        then(happens("then"));
    }
}

/// Its name starts with the story's.
mod inside_out {
    use super::*;

    #[scenario(tags("ordered", "bare"))]
    fn passing() {
        when(happens("when"));
        then(happens("then"));
    }
}

#[test]
fn hooks_open_from_the_outside_in_and_close_in_reverse() {
    let events = [
        "before 1",
        "before 2",
        "story before",
        "when",
        "then",
        "story after",
        "after 2",
        "after 1",
    ];
    trace(&["hooks::inside::passing"])
        .passes()
        .has_events(&events);
}

#[test]
fn tags_and_stories_limit_a_hook() {
    trace(&["hooks::inside_out::passing"])
        .passes()
        .has_events(&["before 1", "when", "then", "after 1"]);
}

#[story]
mod outcomes {
    use super::*;

    #[derive(Default)]
    struct Notes(Vec<&'static str>);

    impl Drop for Notes {
        fn drop(&mut self) {
            event("drop");
        }
    }

    #[derive(State)]
    struct Ticket;

    #[before]
    fn opening(notes: &mut Notes) {
        notes.0.push("opened");
    }

    #[after]
    fn handing_back(_ticket: &Ticket) {
        event("ticket");
    }

    #[after]
    fn closing(notes: &Notes, outcome: Outcome) {
        event(format_args!("{} {outcome:?}", notes.0.concat()));
    }

    #[given]
    fn a_ticket(make: fn() -> Ticket) -> Ticket {
        make()
    }

    #[scenario]
    #[example(make = || Ticket)]
    #[example(make = || panic!("sold out"))]
    #[example(make = || todo!())]
    #[example(make = || bdd::skip("closed"))]
    #[ignore = "fixture"]
    fn ending(make: fn() -> Ticket) {
        given(a_ticket(make));
        then(happens("then"));
    }

    #[scenario]
    #[ignore = "fixture"]
    fn inline() {
        #[when("it breaks")]
        it_breaks();
        #[then("nothing follows")]
        event("then");
    }
}

#[test]
fn an_after_hook_sees_the_outcome_and_is_left_out_if_its_state_was_never_made() {
    let row = |number| trace(&[&format!("hooks::outcomes::ending::example_{number}")]);
    row(1)
        .passes()
        .has_events(&["then", "opened Passed", "ticket", "drop"]);
    row(2).fails().has_events(&["opened Failed", "drop"]);
    row(3).fails().has_events(&["opened Pending", "drop"]);
    row(4).passes().has_events(&["opened Skipped", "drop"]);
    trace(&["hooks::outcomes::inline"])
        .fails()
        .has_events(&["opened Failed", "drop"]);
}

#[story]
mod broken_set_up {
    use super::*;

    #[before]
    fn connecting() -> Result<(), &'static str> {
        Err("no connection")
    }

    #[before]
    fn seeding() {
        event("seeding");
    }

    #[after]
    fn closing(outcome: &Outcome) {
        event(format_args!("{outcome:?}"));
    }

    #[scenario]
    #[ignore = "fixture"]
    fn passing() {
        when(happens("when"));
        then(happens("then"));
    }
}

#[test]
fn a_failing_before_hook_stops_all_but_the_clean_up() {
    trace(&["hooks::broken_set_up::passing"])
        .fails()
        .shows("no connection")
        .has_events(&["Failed"]);
}

#[story]
mod broken_clean_up {
    use super::*;

    #[derive(Default)]
    struct Brittle;

    impl Drop for Brittle {
        fn drop(&mut self) {
            assert!(!is_on("brittle"), "the third failure");
        }
    }

    #[before]
    fn opening(_brittle: &Brittle) {}

    #[after]
    fn closing(outcome: Outcome) {
        event(format_args!("{outcome:?}"));
    }

    #[after]
    async fn flushing() -> Result<(), &'static str> {
        later(Err("the second failure")).await
    }

    #[scenario]
    #[ignore = "fixture"]
    fn passing() {
        when(happens("when"));
        then(happens("then"));
    }

    #[scenario]
    #[ignore = "fixture"]
    fn failing() {
        when(it_breaks());
        then(happens("then"));
    }
}

#[test]
fn a_failing_after_hook_fails_the_scenario_and_the_next_hook_still_runs() {
    let run = trace(&["hooks::broken_clean_up::passing"]);
    run.fails()
        .shows("the second failure")
        .has_events(&["when", "then", "Failed"]);
}

#[test]
fn failing_clean_up_does_not_hide_the_first_failure() {
    let failures = [
        "✘ When it breaks",
        "the first failure",
        "the second failure",
        "the third failure",
    ];
    trace_with("brittle", &["hooks::broken_clean_up::failing"])
        .fails()
        .shows_in_order(&failures);
}
