//! The journal and the reports, as written by runs of the scenarios in `shop`.

mod formats;
mod formatters;
mod html;
mod ignored;
mod journal;
mod junit;
mod messages;
mod nesting;
mod shop;
