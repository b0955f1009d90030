//! `#[example(..)]` rows, in each form of scenario.

use bdd::prelude::*;

use crate::events::{HasEvents, event, trace};

#[derive(Default)]
struct Jar(u32);

impl Drop for Jar {
    fn drop(&mut self) {
        event(format_args!("drop {}", self.0));
    }
}

#[when("{count} are added")]
fn adding(jar: &mut Jar, count: u32) {
    jar.0 += count;
}

#[then("the jar holds {total}")]
fn the_jar_holds(jar: &Jar, total: u32) {
    assert_eq!(jar.0, total);
}

#[scenario]
#[example(count = 1, total = 1)]
#[example(total = 9, count = 2)]
#[example(count = 3, total = 3)]
#[ignore = "fixture"]
fn calls(count: u32, total: u32) {
    when(adding(count));
    then(the_jar_holds(total));
}

#[scenario]
#[example(count = 1, total = 1)]
#[example(total = 9, count = 2)]
#[example(count = 3, total = 3)]
#[ignore = "fixture"]
fn inline(count: u32, total: u32) {
    let mut jar = Jar::default();
    #[when("{count} are added")]
    adding(&mut jar, count);
    #[then("the jar holds {total}")]
    the_jar_holds(&jar, total);
}

#[derive(Default)]
struct Methods(Jar);

#[story]
#[example(count = 1, total = 1)]
#[example(total = 9, count = 2)]
#[example(count = 3, total = 3)]
#[ignore = "fixture"]
impl Methods {
    #[when("{count} are added")]
    fn adding(&mut self, count: u32) {
        adding(&mut self.0, count);
    }

    #[then("the jar holds {total}")]
    fn the_jar_holds(&self, total: u32) {
        the_jar_holds(&self.0, total);
    }
}

#[story]
#[example(count = 1, total = 1)]
#[example(total = 9, count = 2)]
#[example(count = 3, total = 3)]
#[ignore = "fixture"]
mod module {
    use super::*;

    #[when("{count} are added")]
    fn adding(jar: &mut Jar, count: u32) {
        super::adding(jar, count);
    }

    #[then("the jar holds {total}")]
    fn the_jar_holds(jar: &Jar, total: u32) {
        super::the_jar_holds(jar, total);
    }
}

#[test]
fn each_row_is_a_test_with_fresh_state_that_is_dropped_before_the_next() {
    for form in ["calls", "inline", "methods", "module"] {
        let names = [1, 2, 3].map(|row| format!("examples::{form}::example_{row}"));
        trace(&names.each_ref().map(String::as_str))
            .fails()
            .shows("2 passed; 1 failed")
            .shows_in_order(&[
                "✔ When 2 are added",
                "✘ Then the jar holds 9",
                "✔ Then the jar holds 3",
            ])
            .has_events(&["drop 1", "drop 2", "drop 3"]);
    }
}

fn noted(count: u32) -> u32 {
    event(format_args!("evaluate {count}"));
    count
}

#[scenario]
#[example(count = noted(1))]
#[example(count = noted(2))]
fn computed(count: u32) {
    when(adding(count));
    then(the_jar_holds(count));
}

#[test]
fn only_the_running_row_is_evaluated_and_only_once() {
    trace(&["examples::computed::example_2"])
        .passes()
        .has_events(&["evaluate 2", "drop 2"]);
}
