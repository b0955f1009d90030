use std::str::FromStr;

use bdd::prelude::*;

bdd::main!(".");

#[derive(bdd::Parameter)]
#[param(name = "flight", regex = "([A-Z]{3})-([A-Z]{3})")]
struct Flight {
    from: String,
    to: String,
}

impl FromStr for Flight {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (from, to) = text.split_once('-').ok_or("no hyphen")?;
        Ok(Self {
            from: from.to_owned(),
            to: to.to_owned(),
        })
    }
}

#[given("{flight} has been delayed")]
fn has_been_delayed(delayed: Flight) {
    assert_eq!((&*delayed.from, &*delayed.to), ("LHR", "CDG"));
}
