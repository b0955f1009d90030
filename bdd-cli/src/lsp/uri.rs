//! Between the paths of files and their URIs.
//!
//! Editors differ in what they escape, and some send what `lsp_types::Uri` refuses, such as `[` or a space. So a
//! document's URI stays the string that the editor sent.

use std::fmt::Write;
use std::path::{Path, PathBuf};

/// The file that a `file:` URI names.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    let (scheme, rest) = uri.split_once(':')?;
    if !scheme.eq_ignore_ascii_case("file") {
        return None;
    }
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest),
    };
    let path = unescape(path);
    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    from_bytes(if is_local {
        path
    } else {
        [b"//", host.as_bytes(), &path].concat()
    })
}

#[cfg(unix)]
fn from_bytes(path: Vec<u8>) -> Option<PathBuf> {
    use std::os::unix::ffi::OsStringExt;
    Some(std::ffi::OsString::from_vec(path).into())
}

#[cfg(not(unix))]
fn from_bytes(path: Vec<u8>) -> Option<PathBuf> {
    let drive_starts = usize::from(matches!(path[..], [b'/', _, b':', ..]));
    let path = str::from_utf8(&path[drive_starts..]).ok()?;
    Some(path.replace('/', "\\").into())
}

/// A `%` without two hexadecimal digits stands for itself.
fn unescape(text: &str) -> Vec<u8> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let mut bytes = Vec::new();
    let mut rest = text.as_bytes();
    while let Some((&first, after)) = rest.split_first() {
        rest = after;
        if let (b'%', [high, low, after @ ..]) = (first, after)
            && let (Some(high), Some(low)) = (digit(high), digit(low))
        {
            bytes.push((high * 16 + low) as u8);
            rest = after;
        } else {
            bytes.push(first);
        }
    }
    bytes
}

/// The URI of an absolute path.
pub fn of(path: &Path) -> String {
    let mut bytes = path.as_os_str().as_encoded_bytes().to_vec();
    if cfg!(windows) {
        let path = path.to_string_lossy().replace('\\', "/");
        let path = path.replace("//?/UNC/", "//").replace("//?/", "");
        bytes = match path.strip_prefix("//") {
            Some(shared) => shared.into(),
            None => format!("/{path}").into(),
        };
    }
    let mut uri = "file://".to_owned();
    for byte in bytes {
        if byte.is_ascii_alphanumeric() || b"/:-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_names_the_same_file() {
        let path = Path::new("/a b/[é]/100%.md");
        assert_eq!(of(path), "file:///a%20b/%5B%C3%A9%5D/100%25.md");
        for uri in [
            &of(path),
            "file:///a b/[é]/100%.md",
            "FILE://localhost/a%20b/%5b%c3%a9%5d/100%25.md",
            "file:/a%20b/[é]/100%25.md",
        ] {
            assert_eq!(to_path(uri).as_deref(), Some(path), "{uri}");
        }
    }

    #[test]
    fn other_uris_name_none() {
        for uri in ["", "untitled:Untitled-1", "git:/a.md", "file://"] {
            assert_eq!(to_path(uri), None, "{uri}");
        }
    }
}
