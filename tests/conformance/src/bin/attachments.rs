use std::fs;

use bdd::prelude::*;

bdd::main!(".");

#[when("the string {string} is attached as {string}")]
fn a_string_is_attached(text: String, media_type: String) {
    bdd::attach("", media_type, text);
}

#[when("the string {string} is logged")]
fn the_string_is_logged(text: String) {
    bdd::log(text);
}

#[when("text with ANSI escapes is logged")]
fn text_with_ansi_escapes_is_logged() {
    let letters = "rainbow".chars().zip([31, 91, 33, 32, 34, 95, 35]);
    let word: String = letters
        .map(|(letter, colour)| format!("\x1b[{colour}m{letter}\x1b[0m"))
        .collect();
    bdd::log(format!("This displays a {word}"));
}

#[when("the following string is attached as {string}:")]
fn the_following_string_is_attached_as(media_type: String, text: DocString) {
    bdd::attach("", media_type, text.content);
}

#[when("an array with {int} bytes is attached as {string}")]
fn bytes_are_attached(size: u8, media_type: String) {
    bdd::attach("", media_type, Vec::from_iter(0..size));
}

#[when("a PDF document is attached and renamed")]
fn a_pdf_document_is_attached_and_renamed() {
    bdd::attach(
        "renamed.pdf",
        "application/pdf",
        fs::read("document.pdf").unwrap(),
    );
}

#[when("a link to {string} is attached")]
fn a_link_to_is_attached(uri: String) {
    bdd::attach("", "text/uri-list", uri);
}

#[when("the string {string} is attached as {string} before a failure")]
fn attached_before_a_failure(text: String, media_type: String) {
    a_string_is_attached(text, media_type);
    panic!("whoops");
}
