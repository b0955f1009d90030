//! `#[background]` and `each(..)`, through stories and modules inside each other.

use bdd::prelude::*;
use support::{Launch, run};

#[derive(Default)]
struct Log(Vec<&'static str>);

#[derive(State, Debug)]
enum Store {
    Memory,
    Disk,
}

#[derive(State)]
struct Port(u16);

#[given]
fn notes(log: &mut Log, word: &'static str) {
    log.0.push(word);
}

#[then]
fn the_log_is(log: &Log, words: &[&str]) {
    assert_eq!(log.0, words);
}

#[then]
fn the_store_is_that_of_the_copy(store: &Store, scenario: &bdd::Scenario) {
    let tag = format!("@{store:?}").to_lowercase();
    assert!(scenario.tags.contains(&tag), "{:?}", scenario.tags);
}

#[story(each(memory = Store::Memory, disk = Store::Disk))]
mod shop {
    use super::*;

    #[before]
    fn opens(log: &mut Log, _: &Store) {
        log.0.push("hook");
    }

    #[given]
    fn a_private_step() {
        given(notes("outer"));
    }

    #[background]
    fn a_shop() {
        given(a_private_step());
    }

    #[scenario]
    fn calls() {
        and(notes("own"));
        then(the_log_is(&["hook", "outer", "own"]));
        and(the_store_is_that_of_the_copy());
    }

    #[scenario]
    fn inline(log: &Log) {
        #[then("the background has run")]
        assert_eq!(log.0, ["hook", "outer"]);
    }

    mod plain {
        use super::*;

        #[scenario]
        fn deeper() {
            then(the_log_is(&["hook", "outer"]));
        }
    }

    #[story(each(low = Port(1), high = Port(2)))]
    mod inner {
        use super::*;

        #[background]
        async fn more() {
            let word = async { "inner" }.await;
            given(notes(word));
        }

        #[scenario]
        #[example(row = 1)]
        #[example(row = 2)]
        fn rows(row: u32) {
            then(the_log_is(&["hook", "outer", "inner"]));
            and(the_store_is_that_of_the_copy());
            and("the name tells the values", |port: &Port, store: &Store| {
                let port = ["low", "high"][usize::from(port.0 - 1)];
                let ending = format!("example_{row}::{store:?}::{port}").to_lowercase();
                let name = &test_name();
                assert!(name.ends_with(&ending), "{name} is not {ending}");
            });
        }

        /// The name that libtest has given the test.
        fn test_name() -> String {
            std::thread::current().name().unwrap().to_owned()
        }
    }

    #[story]
    mod top_to_bottom {
        use super::*;

        #[then]
        fn the_background_has_run(log: &Log, _: &Store) {
            assert_eq!(log.0, ["hook", "outer"]);
        }
    }
}

#[story(each(one = Port(1), two = Port(2)))]
fn a_function(port: &Port) {
    #[when("the port is read")]
    let number = port.0;
    #[then("it is one of the two")]
    assert!([1, 2].contains(&number));
}

#[story(each(r#async = Port(1)))]
fn r#loop() {
    when("nothing happens", || {});
    then("its name is libtest's", |scenario: &bdd::Scenario| {
        assert_eq!(scenario.name, "contexts::r#loop::r#async")
    });
}

#[test]
fn each_value_is_a_test() {
    Launch::new()
        .args(&["--list", "contexts::"])
        .run()
        .shows_in_order(&[
            "contexts::a_function::one: test",
            "contexts::a_function::two: test",
            "contexts::shop::calls::disk: test",
            "contexts::shop::calls::memory: test",
            "contexts::shop::inner::rows::example_2::memory::low: test",
            "contexts::shop::plain::deeper::disk: test",
            "contexts::shop::top_to_bottom::memory: test",
        ]);
}

#[test]
fn a_story_shows_its_copy_and_its_background() {
    run("contexts::shop::calls::disk")
        .passes()
        .shows_in_order(&["Calls (disk)", "Given a private step", "And notes own"]);
}

#[test]
fn a_title_has_its_copies_and_its_example_in_one_pair_of_brackets() {
    run("contexts::shop::inner::rows::example_2::memory::low")
        .passes()
        .shows("Scenario: Rows (memory, low, row = 2)\n");
}
