//! `&Scenario` is the scenario that is running.

use bdd::Scenario;
use bdd::prelude::*;
use support::run;

#[derive(State)]
#[state(new = Label::of)]
struct Label(String);

impl Label {
    fn of(scenario: &Scenario) -> Self {
        Self(scenario.title.clone())
    }
}

#[derive(State)]
#[state(shared = Everyone::of)]
struct Everyone;

impl Everyone {
    fn of(_: &Scenario) -> Self {
        Self
    }
}

#[story(tags("known"))]
mod knowing {
    use super::*;

    #[before]
    fn greeting(scenario: &Scenario) {
        println!("before {}", scenario.name);
    }

    #[after]
    fn parting(scenario: &Scenario) {
        println!("after {}", scenario.title);
    }

    #[given]
    fn a_label(_: &Label) {}

    #[then]
    fn it_is_known(scenario: &Scenario, label: &Label, row: &str) {
        assert_eq!(label.0, format!("Row {row}"));
        assert_eq!(scenario.tags, ["@known"]);
        assert_eq!(scenario.story.as_ref().unwrap().title, "Knowing");
        assert_eq!(scenario.example.as_ref().unwrap().values[0].1, row);
    }

    #[scenario("Row {row}")]
    #[example(row = "a")]
    fn rows(row: &str) {
        given(a_label());
        then(it_is_known(row));
    }
}

#[test]
fn hooks_get_it_too() {
    let name = "running_scenario::knowing::rows::example_1";
    support::Launch::exact(&[name])
        .args(&["--nocapture"])
        .run()
        .passes()
        .shows_in_order(&[&format!("before {name}\n"), "after Row a\n"]);
}

#[test]
fn the_builders_steps_get_it() {
    let scenario = Scenario::builder("Built")
        .given("nothing", || {})
        .then("it is known", |scenario: &Scenario| {
            assert_eq!(scenario.title, "Built")
        });
    bdd::run(scenario.build());
}

#[given]
#[then]
fn everyone(_: &Everyone) {}

#[scenario]
#[ignore = "fixture"]
fn sharing() {
    given(everyone());
    then(everyone());
}

#[test]
fn shared_state_belongs_to_no_scenario() {
    run("running_scenario::sharing")
        .fails()
        .shows("what runs once per process has no `Scenario` to take");
}
