use bdd::prelude::*;

bdd::main!(".");

#[given("some TypeScript code:")]
fn some_typescript_code(_code: DocString) {}

#[given("some classic Gherkin:")]
fn some_classic_gherkin(_gherkin: DocString) {}

#[when("we use a data table and attach something and then {word}")]
fn we_attach_something(ending: String, _table: Table) {
    bdd::log(format!("We are logging some plain text ({ending})"));
    assert!(ending != "fail", "You asked me to fail");
}

#[then("this might or might not run")]
fn this_might_or_might_not_run() {}
