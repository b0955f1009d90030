use std::path::Path;
use std::{fs, thread};

use tempfile::TempDir;

use super::layout::Layout;
use super::*;

const STEP: &str = "# Scenario: s\n- Then I get\n";
const OUTLINE: &str =
    "Feature: f\nScenario Outline: s\nThen I get\n\"\"\"\nold\n\"\"\"\nExamples:\n|n|\n|1|\n|2|\n";

/// A document on disk, as one process has read it.
struct Read {
    file: PathBuf,
    draft: Draft,
    starts: Vec<usize>,
}

impl Read {
    fn new(folder: &TempDir, name: &str, text: &str) -> Self {
        fs::write(folder.path().join(name), text).unwrap();
        Self::open(folder.path().join(name))
    }

    fn open(file: PathBuf) -> Self {
        let layout = Layout::read(&file, fs::read_to_string(&file).unwrap()).unwrap();
        let starts = layout
            .slots
            .iter()
            .map(|slot| slot.block.span.start)
            .collect();
        Self {
            draft: Draft::new(&file, &layout.text).unwrap(),
            file,
            starts,
        }
    }

    /// Each wish is a block's index and its new text. Gives the document afterwards, and what was refused.
    fn update(mut self, wishes: &[(usize, Option<&[u8]>)]) -> (String, Vec<ErrorKind>) {
        let mut errors: Vec<_> = wishes
            .iter()
            .filter_map(|&(index, actual)| {
                self.draft
                    .vote(self.starts[index], actual.map_or(Wish::Keep, Wish::Hold))
                    .err()
            })
            .collect();
        errors.extend(self.draft.apply().into_iter().filter_map(Result::err));
        (
            fs::read_to_string(self.file).unwrap(),
            errors.into_iter().map(|error| error.kind).collect(),
        )
    }
}

fn update(name: &str, text: &str, actuals: &[Option<&[u8]>]) -> (String, Vec<ErrorKind>) {
    Read::new(&TempDir::new().unwrap(), name, text)
        .update(&actuals.iter().map(|&it| (0, it)).collect::<Vec<_>>())
}

#[test]
fn only_the_block_changes() {
    let cases = [
        (
            "a.md",
            "\u{feff}# Scenario: é\r\n- Then I get\r\n  ```x\r\n@  ```\r\nend ",
            "  old\r\n",
            "  a\r\n\r\n   b\r\n",
        ),
        (
            "a.md",
            "# Scenario: s\n- Then I get\n\n\t~~~\n@\t~~~",
            "",
            "\ta\n\n\t b\n",
        ),
        (
            "a.md",
            "# Scenario: s\n- Then I get\n  - ```\n@    ```\n",
            "    old\n",
            "    a\n\n     b\n",
        ),
        (
            "a.adoc",
            "= Scenario: s\n- Then I get\n----\n@----\n",
            "old\n",
            "a\n\n b\n",
        ),
    ];
    for (name, frame, old, new) in cases {
        let (text, refused) = update(name, &frame.replace('@', old), &[Some(b"a\r\n\n b\n")]);
        assert_eq!((text, refused.len()), (frame.replace('@', new), 0));
        assert_eq!(
            update(name, &frame.replace('@', new), &[Some(b"")]).0,
            frame.replace('@', "")
        );
    }
}

#[test]
fn any_text_is_read_back_or_refused() {
    const PIECES: [&str; 12] = [
        "```",
        "`",
        "----",
        "\"\"\"",
        "\\\"",
        "\n",
        "\n",
        " ",
        "\t",
        "\u{a0}",
        "# Scenario",
        "\r",
    ];
    let documents = [
        ("a.md", format!("{STEP}  ```\n  old\n  ```\n")),
        (
            "a.adoc",
            "= Scenario: s\n- Then I get\n----\nold\n----\n".to_owned(),
        ),
        (
            "a.feature",
            "Feature: f\nScenario: s\nThen I get\n \"\"\"\n old\n \"\"\"\n".to_owned(),
        ),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut written = 0;
    for (name, old) in documents.iter().cycle().take(300) {
        let actual: String = (0..5)
            .map(|_| PIECES[random.usize(..PIECES.len())])
            .collect();
        let (text, refused) = update(name, old, &[Some(format!("{actual}.\n").as_bytes())]);
        if refused.is_empty() {
            let layout = Layout::read(Path::new(name), text).unwrap();
            assert_eq!(
                layout.slots[0].block.content,
                actual.replace("\r\n", "\n") + "."
            );
            written += 1;
        } else {
            assert_eq!(&text, old);
        }
    }
    assert!(written > 150, "{written}");
}

#[test]
fn what_a_block_cannot_hold_is_refused() {
    let old = format!("{STEP}```\nold\n```\n");
    for actual in [&b"\xff"[..], b"a\0", b"50%\r100%"] {
        assert!(
            matches!(update("a.md", &old, &[Some(actual)]), (text, kinds) if text == old && matches!(kinds[..], [ErrorKind::NotText]))
        );
    }
    assert!(matches!(
        update("a.md", &old, &[Some(b"```\n")]).1[..],
        [ErrorKind::HoldsFence(_)]
    ));
    assert_eq!(
        update("a.md", &old.replace("```", "````"), &[Some(b"```\n")]).0,
        format!("{STEP}````\n```\n````\n")
    );
}

#[test]
fn a_shared_block_needs_every_voice() {
    let (a, b) = (Some(&b"a"[..]), Some(&b"b"[..]));
    assert_eq!(
        update("a.feature", OUTLINE, &[a, a]).0,
        OUTLINE.replace("old", "a")
    );
    let first_error = |old: &str, actuals: &[_]| {
        let (text, mut refused) = update("a.feature", old, actuals);
        assert_eq!(text, old);
        refused.remove(0)
    };
    for actuals in [[a, b], [a, None], [None, a]] {
        assert!(matches!(
            first_error(OUTLINE, &actuals),
            ErrorKind::Disagreement
        ));
    }
    assert!(matches!(
        first_error(OUTLINE, &[a]),
        ErrorKind::NotAllCompared {
            compared: 1,
            users: 2
        }
    ));
    assert!(matches!(
        first_error(&OUTLINE.replace("old", "<n>"), &[a, a]),
        ErrorKind::Placeholders
    ));
    assert!(matches!(
        first_error(OUTLINE, &[Some(&b"<n>"[..]); 2]),
        ErrorKind::ReadsDifferently
    ));
}

#[test]
fn an_edited_document_is_left() {
    let folder = TempDir::new().unwrap();
    let old = format!("{STEP}```\nold\n```\n");
    for edited in [
        format!("{old}More.\n"),
        old.replace("old", "mine"),
        String::new(),
    ] {
        let read = Read::new(&folder, "a.md", &old);
        fs::write(&read.file, &edited).unwrap();
        let (text, refused) = read.update(&[(0, Some(b"new"))]);
        assert!(
            text == edited && matches!(refused[..], [ErrorKind::Edited]),
            "{refused:?}"
        );
    }
}

#[test]
fn runs_that_know_nothing_of_each_other_all_get_their_block_in() {
    let folder = TempDir::new().unwrap();
    let old = format!("{STEP}```\nold\n```\n").repeat(8);
    let file = Read::new(&folder, "a.md", &old).file;
    let reads: Vec<_> = (0..8).map(|_| Read::open(file.clone())).collect();
    thread::scope(|scope| {
        for (index, read) in reads.into_iter().enumerate() {
            scope.spawn(move || assert!(read.update(&[(index, Some(b"new\nlines"))]).1.is_empty()));
        }
    });
    assert_eq!(
        fs::read_to_string(file).unwrap(),
        old.replace("old", "new\nlines")
    );
}

#[test]
#[cfg(unix)]
fn a_link_and_a_mode_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = TempDir::new().unwrap();
    let old = format!("{STEP}```\nold\n```\n");
    let file = Read::new(&folder, "real.txt.md", &old).file;
    let link = folder.path().join("link.md");
    symlink(&file, &link).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(matches!(
        Read::open(link.clone()).update(&[(0, Some(b"new"))]).1[..],
        [ErrorKind::ReadOnly]
    ));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o654)).unwrap();
    assert_eq!(
        Read::open(link.clone()).update(&[(0, Some(b"new"))]).0,
        old.replace("old", "new")
    );
    assert_eq!(
        (
            link.is_symlink(),
            file.metadata().unwrap().permissions().mode() & 0o777
        ),
        (true, 0o654)
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
