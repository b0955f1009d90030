//! The binaries that Cargo built for a test. Older versions name them only to the compiler.

use std::path::Path;
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::quote;

/// A slice of pairs: a binary's name, and its path.
pub fn expand() -> TokenStream {
    let folder = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let manifest = fs::read_to_string(Path::new(&folder).join("Cargo.toml")).unwrap_or_default();
    let pairs = env::vars_os().filter_map(|(variable, _)| {
        let variable = variable.to_str()?;
        let name = variable.strip_prefix("CARGO_BIN_EXE_")?;
        // Cargo also names a binary that it left out, and an earlier build may have left that behind.
        let features = required_features(&manifest, name);
        // Through `env!`, so that Cargo knows that the test depends on it.
        Some(quote!(#[cfg(all(#(feature = #features),*))] (#name, ::core::env!(#variable))))
    });
    quote!(&[#(#pairs),*])
}

/// The package's own features that the `[[bin]]` table of this name asks for.
fn required_features(manifest: &str, binary: &str) -> Vec<String> {
    // Without comments and spaces, and with one kind of quote.
    let mut text = String::new();
    for line in manifest.lines() {
        let code = line.split_once('#').map_or(line, |(code, _comment)| code);
        text.push('\n');
        text.push_str(&code.replace([' ', '\t'], "").replace('\'', "\""));
    }
    let name = format!("\nname=\"{binary}\"");
    let list = text
        .split("\n[")
        .find(|table| table.starts_with("[bin]]") && table.contains(&name))
        .and_then(|table| table.split_once("\nrequired-features=["))
        .and_then(|(_, rest)| rest.split(']').next());
    let features = list.unwrap_or_default().split('"').skip(1).step_by(2);
    features
        .filter(|feature| !feature.contains('/'))
        .map(str::to_owned)
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn features_are_those_of_the_named_binary() {
        let manifest = "[package]\nname = 'a'\n[[bin]]\nname = \"a\"\n[[bin]] # b\r\n\
                        required-features = [\n  'x', # \"y\"\n  \"z\", 'dep/f']\nname = 'b'";
        assert!(super::required_features(manifest, "a").is_empty());
        assert_eq!(super::required_features(manifest, "b"), ["x", "z"]);
    }
}
