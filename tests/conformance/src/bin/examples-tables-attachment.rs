use std::fs;

use bdd::prelude::*;

bdd::main!(".");

#[when("a JPEG image is attached")]
fn a_jpeg_image_is_attached() {
    bdd::attach("", "image/jpeg", fs::read("cucumber.jpeg").unwrap());
}

#[when("a PNG image is attached")]
fn a_png_image_is_attached() {
    bdd::attach("", "image/png", fs::read("cucumber.png").unwrap());
}
