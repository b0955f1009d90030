use bdd::prelude::*;

#[given]
fn a_lamp() {}

#[then]
fn it_shines() {}

#[story(as_a = "reader", i_want = "light")] // error
fn partial_narrative() {
    given(a_lamp());
    then(it_shines());
}

#[story(as_a = "reader", i_want = "light", so_taht = "I can read")] // error
fn unknown_option() {
    given(a_lamp());
    then(it_shines());
}

#[story(as_a = "reader", as_an = "owl", i_want = "light", so_that = "I can read")] // error
fn two_roles() {
    given(a_lamp());
    then(it_shines());
}

#[story]
mod empty {} // error

#[derive(Default)]
struct Idle;

#[story]
impl Idle {} // error

#[story]
mod unused_step {
    use super::*;

    #[then]
    fn it_is_warm() {} // error

    #[then]
    pub fn may_be_used_elsewhere() {}

    #[scenario]
    fn shines() {
        given(a_lamp());
        then(it_shines());
    }
}

#[story]
mod collision {
    use super::*;

    mod power {}

    #[given]
    fn power() {} // error

    #[scenario]
    fn shines() {
        given(power());
        then(it_shines());
    }
}

#[derive(Default)]
struct Dimmer;

#[story]
impl Dimmer {
    #[given] // error
    fn missing_argument(&mut self, _level: u32) {}

    #[when(args(level = 1, speed = 2))] // error
    fn unknown_argument(&mut self, level: u32) {
        let _ = level;
    }

    #[then]
    fn it_glows(&self) {}
}

struct NoDefault;

#[story]
impl NoDefault { // error
    #[when]
    fn it_is_switched(&mut self) {}

    #[then]
    fn it_glows(&self) {}
}

#[derive(Default)]
struct Portable;

#[story]
impl Portable {
    #[cfg(unix)] // error
    #[when]
    fn may_be_missing(&mut self) {}

    #[then]
    fn it_rests(&self) {}
}

#[story] // error
struct NoStory;

#[story]
mod two_wordings {
    use super::*;

    #[when("it starts")]
    #[when("it begins")] // error
    fn it_starts() {}

    #[then]
    fn it_runs() {}
}

fn main() {}
