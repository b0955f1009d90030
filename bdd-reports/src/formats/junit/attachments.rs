//! Attachments as files beside the report, which is how GitLab and Jenkins take them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use bdd_runtime::{Attachment, Record};

use super::case::Name;
use crate::{nesting, output};

/// The characters of an attachment's name that go into that of its file.
const LONGEST_NAME: usize = 60;

pub(crate) struct Attachments {
    folder: PathBuf,
    /// The same, as the report names it.
    shown_as: PathBuf,
}

impl Attachments {
    /// The folder `junit-attachments` for `junit.xml`. A device, a pipe or a link has none.
    ///
    /// GitLab wants paths from its `project` folder. Jenkins takes whole ones.
    pub(crate) fn beside(report: &Path, project: Option<&Path>) -> Option<Self> {
        if report.symlink_metadata().is_ok_and(|it| !it.is_file()) {
            return None;
        }
        let mut name = report.file_stem()?.to_owned();
        name.push("-attachments");
        let folder = report.with_file_name(name);
        let within_project = project.and_then(|project| folder.strip_prefix(project).ok());
        Some(Self {
            shown_as: within_project.unwrap_or(&folder).to_owned(),
            folder,
        })
    }

    /// Writes a scenario's attachments, and returns their paths.
    ///
    /// GitLab shows only the first, as a screenshot. So images come first, and of those the latest.
    pub(super) fn save(&self, case: &Name, record: &Record) -> io::Result<Vec<String>> {
        let steps = record.attempts.iter().flat_map(|attempt| &attempt.steps);
        let mut all: Vec<_> = steps
            .flat_map(nesting::attachments)
            .map(|(_, attachment)| attachment)
            .filter(|attachment| !attachment.is_log())
            .collect();
        all.reverse();
        all.sort_by_key(|attachment| !attachment.media_type.starts_with("image/"));

        // The next run writes over this one's files.
        let case = case.digest();
        let mut paths = Vec::new();
        for (number, attachment) in (1..).zip(all) {
            let file = format!("{case:016x}-{number}-{}", file_name(attachment));
            output::make_folder(&self.folder)?;
            fs::write(self.folder.join(&file), &attachment.bytes)?;
            let path = self.shown_as.join(file).display().to_string();
            paths.push(path.replace(std::path::MAIN_SEPARATOR, "/"));
        }
        Ok(paths)
    }
}

/// The attachment's name in harmless characters, with the extension of its media type.
fn file_name(attachment: &Attachment) -> String {
    let harmless = |text: &str| -> String {
        let is_harmless = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-');
        let characters = text.chars().take(LONGEST_NAME);
        characters
            .map(|c| if is_harmless(c) { c } else { '_' })
            .collect()
    };
    let name = harmless(&attachment.name);
    // `image/svg+xml; charset=utf-8` gives `svg`.
    let subtype = attachment.media_type.split(['/', '+', ';']).nth(1);
    let extension = match subtype.map(str::trim) {
        Some("plain") => "txt".to_owned(),
        Some("octet-stream") | None => "bin".to_owned(),
        Some(subtype) => harmless(subtype),
    };
    let own_extension = Path::new(&name).extension();
    let is_image = attachment.media_type.starts_with("image/");
    if own_extension.is_some_and(|own| !is_image || *own == *extension) {
        name
    } else {
        format!("{name}.{extension}")
    }
}
