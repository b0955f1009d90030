use bdd::prelude::*;

#[given(expr = "three (blind mice")] // error
fn unclosed() {}

#[given(expr = "{int}/x")] // error
fn empty_alternative(_count: u8) {}

#[given(expr = "{int} and {int}")] // error
fn too_few(_count: u8) {}

#[given("{int} mice")] // error
fn too_many(_count: u8, _other: u8) {}

#[given("{float} mice")] // error
fn wrong_type(_count: u8) {}

#[given("{cuont} mice")] // error
fn misspelt(_count: u8) {}

#[given(regex = r"^(\d+ mice$")] // error
fn bad_regex(_count: u8) {}

#[given(regex = r"^(\d+) (mice|rats)$")] // error
fn spare_group(_count: u8) {}

#[given(regex = r"^mice$")] // error
fn no_group(_count: u8) {}

#[given("mice", regex = "rats")] // error
fn two_texts() {}

#[derive(bdd::Parameter)]
#[param(regex = "red|green")]
struct Colour;

#[derive(bdd::Parameter)]
#[param(regex = "[a-")] // error
struct Broken;

#[derive(bdd::Parameter)]
#[param(name = "int", regex = "1")] // error
struct Taken;

#[derive(bdd::Parameter)]
struct Bare; // error

macro_rules! from_str {
    ($($ty:ident),*) => {$(
        impl std::str::FromStr for $ty {
            type Err = ();

            fn from_str(_: &str) -> Result<Self, ()> {
                Ok(Self)
            }
        }
    )*};
}

from_str!(Colour, Broken, Taken, Bare);

#[given("a {color} ball")] // error
fn other_name(_shade: Colour) {}

#[given(expr = "{address} is up")] // error
fn no_parameter(_host: std::net::IpAddr) {}

#[given(regex = r"^a (big (red|blue)) (ball|box)$")] // error
fn nested_group(_all: String, _colour: String) {}

#[given(regex = r"^a (big (red|blue)) (ball|box)$")] // error
fn every_group(_all: String, _colour: String, _thing: String) {}

#[given(regex = r"^a (big (red|blue)) (?<thing>ball|box)$")]
fn nested_before_a_name(_all: String, _thing: String) {}

#[given(regex = r"^a (ball|box) in (light (red|blue))$")]
fn nested_in_the_last(_thing: String, _colour: String) {}

#[derive(bdd::Parameter)]
#[param(regex = r#"'([^']*)'|"([^"]*)""#)] // error
struct Quoted;

#[derive(bdd::Parameter)]
#[param(regex = r"(?i)\b(on|off)\b")]
struct AllInItsGroup;

from_str!(Quoted, AllInItsGroup);

fn main() {}
