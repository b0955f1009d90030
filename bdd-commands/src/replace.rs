//! Replaces a file in one step.

use std::fs::Permissions;
use std::io::{self, Write};
use std::path::Path;

/// A reader sees the old file or the new one; with `durable`, which is slow, also after a power cut. Other hard links
/// to the old one keep its contents. The path is absolute, and no symbolic link.
pub(crate) fn replace(
    path: &Path,
    contents: &[u8],
    permissions: Permissions,
    durable: bool,
) -> io::Result<()> {
    let mut file = tempfile::Builder::new()
        .prefix(".bdd-")
        .tempfile_in(path.parent().unwrap_or(path))?;
    file.write_all(contents)?;
    file.as_file().set_permissions(permissions)?;
    if durable {
        file.as_file().sync_data()?;
    }
    Ok(file.into_temp_path().persist(path)?)
}
