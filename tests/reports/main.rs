//! The journal and the reports, as written by runs of the scenarios in `shop`.

mod formats;
mod formatters;
mod html;
mod journal;
mod messages;
mod nesting;
mod shop;
