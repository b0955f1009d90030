//! `#[take]`, `after(..)`, and steps that call steps.

use bdd::prelude::*;
use support::run;

#[derive(Default)]
struct Log(Vec<String>);

#[derive(State)]
struct Draft(String);

#[derive(State)]
struct Paid(String);

#[derive(State)]
#[state(replace)]
struct Reply(u16);

#[given("{user} signs in")]
async fn signs_in(log: &mut Log, user: String) {
    log.0.push(user);
}

#[when("{item} is ordered")]
fn orders(item: &str) -> Draft {
    Draft(item.to_owned())
}

#[when("{user} pays", after(signs_in))]
fn pays(log: &mut Log, #[take] order: Draft, user: String) -> Result<Paid, String> {
    log.0.push(format!("{user} paid"));
    match order.0.as_str() {
        "gold" => Err("too dear".to_owned()),
        _ => Ok(Paid(order.0)),
    }
}

#[when("{user} buys {item}")]
fn buys(user: String, item: &str) {
    when(orders(item));
    and(pays(user));
}

#[given("{user} has bought {item}")]
async fn has_bought(user: String, item: &str) {
    let item = async { item.to_lowercase() }.await;
    given(signs_in(user));
    when(buys(user, &item));
    then("{user} is known", |log: &Log| assert_eq!(log.0[0], user));
}

#[then]
fn the_purchase_is(order: &Paid, item: &str) {
    assert_eq!(order.0, item);
}

#[scenario]
#[example(item = "TEA", stored = "tea")]
#[example(item = "Jam", stored = "jam")]
fn state_comes_out_of_composites(item: &str, stored: &str) {
    given(has_bought("Ann".into(), item));
    then(the_purchase_is(stored));
    and("each step ran once", |log: &Log| {
        assert_eq!(log.0, ["Ann", "Ann paid"])
    });
}

#[scenario]
fn a_taken_state_can_be_made_again() {
    given(has_bought("Ann".into(), "tea"));
    when(buys("Ann".into(), "jam"));
    then(the_purchase_is("jam"));
}

#[scenario]
fn a_given_may_replace_a_state_that_allows_it() {
    given("a reply", || -> Reply { Reply(200) });
    and("another", || -> Reply { Reply(404) });
    then("the last is kept", |reply: &Reply| assert_eq!(reply.0, 404));
}

#[derive(Default)]
struct Till(String);

#[story]
impl Till {
    #[given]
    fn a_purchase() {
        given(has_bought("Ann".into(), "tea"));
    }

    #[when(after(a_purchase))]
    fn it_is_booked(&mut self, #[take] order: Paid) {
        self.0 = order.0;
    }

    #[then]
    fn the_till_has_it(&self) {
        assert_eq!(self.0, "tea");
    }
}

#[scenario(retry = 1, timeout = "60s")]
#[ignore = "fixture"]
fn too_dear() {
    given(has_bought("Ann".into(), "gold"));
    then(the_purchase_is("gold"));
}

#[test]
fn a_failure_shows_under_its_composites() {
    run("composites::too_dear").fails().shows_in_order(&[
        "Given Ann has bought gold",
        "Given Ann signs in",
        "When Ann buys gold",
        "When gold is ordered",
        "And Ann pays",
        "too dear",
        "Then Ann is known",
    ]);
}

#[test]
#[should_panic(expected = "a composite cannot be called as a function")]
fn a_composite_is_no_plain_function() {
    buys("Ann".into(), "tea");
}

/// Makes each step a composite that holds the next. The last orders tea.
macro_rules! nest {
    ($last:ident) => {
        #[when]
        fn $last() {
            when(orders("tea"));
        }
    };
    ($outer:ident $inner:ident $($rest:ident)*) => {
        nest!($inner $($rest)*);

        #[when]
        fn $outer() {
            when($inner());
        }
    };
}

// This would not compile in hours if each level doubled rustc's work.
nest!(a1 a2 a3 a4 a5 a6 a7 a8 b1 b2 b3 b4 b5 b6 b7 b8 c1 c2 c3 c4 c5 c6 c7 c8 d1 d2 d3 d4 d5 d6 d7 d8 e1 e2 e3 e4);

#[scenario]
fn state_comes_out_of_deep_composites() {
    when(a1());
    then("tea is ordered", |order: &Draft| assert_eq!(order.0, "tea"));
}
