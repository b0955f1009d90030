//! Reads source files, for what stands around a macro's call and so is not in its input.

use std::fs;
use std::path::Path;

use crate::item::Item;

/// The items of a Rust file that holds any of these `texts`. Most files hold none, and need not be
/// split into tokens on every edit. It is for rustc to report a file that cannot be read.
pub fn items_if_it_holds(file: &Path, texts: &[&str]) -> Vec<Item> {
    let source = fs::read_to_string(file).unwrap_or_default();
    let is_rust = file.extension().is_some_and(|extension| extension == "rs");
    if !is_rust || !texts.iter().any(|text| source.contains(text)) {
        return Vec::new();
    }
    let source = source.trim_start_matches('\u{feff}');
    match source.parse::<proc_macro::TokenStream>() {
        Ok(tokens) => Item::split(tokens.into()),
        Err(_) => Vec::new(),
    }
}
