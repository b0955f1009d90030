//! Attachments and logs belong to the running step.

use bdd::prelude::*;
use support::run;

use crate::steps::*;

#[when]
async fn a_page_is_saved() {
    bdd::log("saving \x1b[2J");
    bdd::attach("page", "text/html", "<p>");
}

#[after(tags = "@photographed")]
fn photograph() {
    bdd::attach("screen", "image/png", [0x89, 0xff]);
}

#[scenario(tags("photographed"))]
#[ignore = "fixture"]
fn saves() {
    when(a_page_is_saved());
    then(it_breaks("one"));
}

#[test]
fn they_show_under_their_step_or_hook() {
    run("attachments::saves")
        .fails()
        .lacks("\x1b")
        .shows_in_order(&[
            "✔ When a page is saved",
            "saving \\u{1b}[2J",
            "attached: page (text/html, 3 bytes)",
            "✘ Then",
            "hotograph",
            "attached: screen (image/png, 2 bytes)",
        ]);
}

#[test]
#[should_panic = "`bdd::log` works only in a step or a hook"]
fn a_log_outside_a_step_is_refused() {
    bdd::log("lost");
}

#[test]
#[should_panic = "`bdd::skip` works only in a step or a hook"]
fn a_skip_outside_a_step_is_refused() {
    bdd::skip("lost");
}
