//! The journal and the reports, as written by runs of the scenarios in `shop`.

#[path = "../support/mod.rs"]
mod support;
#[path = "../support/target.rs"]
mod target;

mod formats;
mod formatters;
mod html;
mod journal;
mod messages;
mod shop;
