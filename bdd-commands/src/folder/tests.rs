use std::os::unix::fs::{PermissionsExt, symlink};
use std::thread;

use tempfile::TempDir;

use super::*;

/// `precious/data.txt`, an empty `start`, and a folder `own` beside them.
struct Scene {
    root: PathBuf,
    folder: Folder,
    _kept: TempDir,
}

fn scene(temporary: bool, consent: Consent) -> Scene {
    let kept = TempDir::new().unwrap();
    let root = kept.path().canonicalize().unwrap();
    for name in ["precious", "start", "own"] {
        fs::create_dir(root.join(name)).unwrap();
    }
    fs::write(root.join("precious/data.txt"), "data").unwrap();
    let settings = Settings {
        start: root.join("start"),
        exec_dir: Some("../own".into()),
        ..Settings::default()
    };
    let mut folder = Folder::new(&settings, Arc::default(), Arc::default()).unwrap();
    folder.temporary = temporary;
    folder.consent = consent;
    Scene {
        root,
        folder,
        _kept: kept,
    }
}

fn read(path: PathBuf) -> String {
    fs::read_to_string(path).unwrap()
}

fn mode(path: PathBuf) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

fn set_mode(path: PathBuf, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}

#[test]
fn no_path_out_of_the_folder_loses_anything() {
    let Scene { root, folder, .. } = &scene(true, Consent::Withheld);
    symlink("../precious", root.join("own/link")).unwrap();
    symlink("link", root.join("own/chain")).unwrap();
    symlink("link/data.txt", root.join("own/file")).unwrap();
    let absolute = root.join("precious").display().to_string();
    for way in [
        "../precious",
        "absent/../../precious",
        "link/../precious",
        "absent/../chain/../precious",
        &absolute,
    ] {
        assert!(
            matches!(
                folder.remove_dir(way),
                Err(Error::Refused(Action::Remove, _))
            ),
            "{way}"
        );
    }
    for way in [
        "../precious",
        "link",
        "chain/.",
        "absent/../link",
        &absolute,
    ] {
        let name = format!("{way}/data.txt");
        assert!(
            matches!(
                folder.write(&name, b"", false),
                Err(Error::Refused(Action::Overwrite, _))
            ),
            "{way}"
        );
        assert!(
            matches!(
                folder.remove_file(&name),
                Err(Error::Refused(Action::Remove, _))
            ),
            "{way}"
        );
    }
    assert!(matches!(
        folder.write("file", b"", false),
        Err(Error::Refused(..))
    ));
    folder.remove_file("file").unwrap();
    folder.remove_dir("link/").unwrap();
    assert!(!root.join("own/file").is_symlink() && !root.join("own/link").is_symlink());
    assert_eq!(read(root.join("precious/data.txt")), "data");
}

#[test]
fn a_broken_link_is_not_written_through() {
    let Scene { root, folder, .. } = &scene(true, Consent::Withheld);
    symlink("../precious/new", root.join("own/dangling")).unwrap();
    symlink("loop", root.join("own/loop")).unwrap();
    for name in ["dangling", "dangling/file", "loop"] {
        assert!(
            matches!(folder.write(name, b"", false), Err(Error::BrokenLink(_))),
            "{name}"
        );
        assert!(
            matches!(folder.make_dir(name), Err(Error::BrokenLink(_))),
            "{name}"
        );
    }
    assert!(!root.join("precious/new").exists());
    folder.remove_file("dangling").unwrap();
    folder.write("dangling", b"", false).unwrap();
}

#[test]
fn a_hard_link_is_replaced_and_its_twin_kept() {
    let Scene { root, folder, .. } = &scene(true, Consent::Withheld);
    set_mode(root.join("precious/data.txt"), 0o640);
    fs::hard_link(root.join("precious/data.txt"), root.join("own/twin")).unwrap();
    folder.write("twin", b"new", true).unwrap();
    assert_eq!(
        (read(root.join("own/twin")), mode(root.join("own/twin"))),
        ("new".into(), 0o750)
    );
    assert_eq!(
        (
            read(root.join("precious/data.txt")),
            mode(root.join("precious/data.txt"))
        ),
        ("data".into(), 0o640)
    );
}

#[test]
fn removing_the_folder_follows_no_link_and_minds_no_mode() {
    let Scene {
        root,
        mut folder,
        _kept,
    } = scene(true, Consent::Withheld);
    folder.write("a/b/file", b"", false).unwrap();
    symlink(root.join("precious"), root.join("own/a/b/link")).unwrap();
    set_mode(root.join("precious"), 0o750);
    for (name, mode) in [("own/a/b", 0o500), ("own/a", 0), ("own", 0o500)] {
        set_mode(root.join(name), mode);
    }
    assert_eq!(folder.finish(true).unwrap(), None);
    assert!(!root.join("own").exists());
    assert_eq!(
        (
            read(root.join("precious/data.txt")),
            mode(root.join("precious"))
        ),
        ("data".into(), 0o750)
    );
}

#[test]
fn a_folder_that_became_a_link_is_no_longer_trusted() {
    let Scene {
        root,
        mut folder,
        _kept,
    } = scene(true, Consent::Withheld);
    fs::remove_dir(root.join("own")).unwrap();
    symlink("precious", root.join("own")).unwrap();
    assert!(matches!(
        folder.remove_file("data.txt"),
        Err(Error::Refused(..))
    ));
    folder.finish(true).unwrap();
    assert_eq!(read(root.join("precious/data.txt")), "data");
}

#[test]
fn a_temporary_folder_is_private_and_kept_only_on_failure() {
    for (passed, cleanup, kept) in [
        (true, false, false),
        (false, false, true),
        (false, true, false),
    ] {
        let mut folder = Folder::new(
            &Settings {
                cleanup,
                ..Settings::default()
            },
            Arc::default(),
            Arc::default(),
        )
        .unwrap();
        let path = folder.path().to_owned();
        assert_eq!(mode(path.clone()), 0o700);
        assert_eq!(folder.finish(passed).unwrap(), kept.then(|| path.clone()));
        assert_eq!(fs::remove_dir(path).is_ok(), kept);
    }
}

#[test]
fn even_a_yes_does_not_remove_the_ground() {
    let Scene { root, folder, .. } = &scene(false, Consent::Given);
    for name in [".", "..", "../start", "absent/.."] {
        assert!(
            matches!(folder.remove_dir(name), Err(Error::InUse(_))),
            "{name}"
        );
    }
    assert!(matches!(folder.remove_dir(""), Err(Error::NoName)));
    assert!(matches!(
        folder.remove_file("../precious"),
        Err(Error::NotAFile(_))
    ));
    assert!(matches!(
        folder.remove_dir("../precious/data.txt"),
        Err(Error::NotADirectory(_))
    ));
    folder.remove_dir("../precious").unwrap();
    assert!(!root.join("precious").exists());
}

#[test]
fn in_place_steps_may_redo_only_their_own_work() {
    let Scene { root, folder, .. } = &scene(false, Consent::Withheld);
    fs::write(root.join("own/old"), "old").unwrap();
    assert!(matches!(
        folder.write("old", b"", false),
        Err(Error::Refused(..))
    ));
    folder.write("new/file", b"1", false).unwrap();
    folder.write("new/file", b"2", false).unwrap();
    fs::rename(root.join("own/old"), root.join("own/new/old")).unwrap();
    assert!(matches!(folder.remove_dir("new"), Err(Error::Refused(..))));
    fs::rename(root.join("own/new/old"), root.join("own/old")).unwrap();
    folder.remove_dir("new").unwrap();
    assert!(!root.join("own/new").exists());
}

#[test]
fn cleaning_up_removes_only_what_steps_made() {
    let Scene { root, folder, .. } = &scene(false, Consent::Given);
    for name in ["own/old", "own/moved"] {
        fs::write(root.join(name), "old").unwrap();
    }
    // Times of birth are as coarse as the kernel's tick.
    thread::sleep(Duration::from_millis(30));
    for name in [
        "old",
        "a/b/new",
        "mixed/new",
        "taken",
        "swapped/fresh",
        "../precious/new",
    ] {
        folder.write(name, b"step", false).unwrap();
    }
    folder.make_dir("../start").unwrap();
    fs::write(root.join("own/mixed/other"), "other").unwrap();
    fs::rename(root.join("own/moved"), root.join("own/taken")).unwrap();
    fs::write(root.join("precious/fresh"), "other").unwrap();
    fs::remove_dir_all(root.join("own/swapped")).unwrap();
    symlink("../precious", root.join("own/swapped")).unwrap();

    assert!(folder.created.remove_all().is_empty());
    for gone in ["own/a", "own/mixed/new", "precious/new"] {
        assert!(!root.join(gone).exists(), "{gone}");
    }
    for kept in ["own/old", "own/mixed/other", "precious/fresh", "start"] {
        assert!(root.join(kept).exists(), "{kept}");
    }
    assert_eq!(
        root.join("own/taken").exists(),
        root.metadata().unwrap().created().is_ok()
    );
}

#[test]
fn an_expected_file_is_looked_for_here_and_then_at_the_start() {
    let Scene { root, folder, .. } = &scene(true, Consent::Withheld);
    assert!(matches!(
        folder.expected("a"),
        Err(Error::NoExpectedFile { .. })
    ));
    for place in ["start/a", "own/a"] {
        fs::write(root.join(place), "").unwrap();
        assert_eq!(folder.expected("a").unwrap(), root.join(place));
    }
}

#[test]
fn only_a_yes_is_a_yes() {
    for (answer, agreed) in [
        ("y\n", true),
        (" YES\r\n", true),
        ("\n", false),
        ("", false),
        ("yesterday\n", false),
    ] {
        let mut shown = Vec::new();
        let result = consent::prompt(
            Action::Remove,
            Path::new("a\rb"),
            &mut answer.as_bytes(),
            &mut shown,
        );
        assert_eq!(result.unwrap(), agreed, "{answer:?}");
        assert_eq!(
            shown,
            br#"A step is about to remove "a\rb". Allow it? [y/N] "#
        );
    }
}

#[test]
fn the_working_directory_moves_names_and_not_the_guard() {
    for temporary in [true, false] {
        let Scene { root, folder, .. } = &mut scene(temporary, Consent::Withheld);
        assert!(matches!(folder.enter("a"), Err(Error::NoDirectory(_))));
        folder.make_dir("a/b").unwrap();
        folder.enter("a/b").unwrap();
        folder.write("file", b"inner", false).unwrap();
        assert_eq!(read(root.join("own/a/b/file")), "inner");
        assert!(matches!(folder.enter("file"), Err(Error::NotADirectory(_))));
        assert!(matches!(folder.remove_dir(".."), Err(Error::InUse(_))));
        let finished = folder
            .run(&["pwd".to_owned()], b"", &[], Streams::Together)
            .unwrap();
        assert!(finished.merged.ends_with(b"/own/a/b\n"));

        folder.enter("../../../precious").unwrap();
        assert!(matches!(
            folder.write("data.txt", b"", false),
            Err(Error::Refused(..))
        ));
        assert!(matches!(
            folder.remove_file("data.txt"),
            Err(Error::Refused(..))
        ));
        folder.finish(true).unwrap();
        assert_eq!(read(root.join("precious/data.txt")), "data");
        assert_eq!(root.join("own").exists(), !temporary);
    }
}

#[test]
fn appending_is_guarded_as_writing_is() {
    for temporary in [true, false] {
        let Scene { root, folder, .. } = &scene(temporary, Consent::Withheld);
        symlink("../precious/data.txt", root.join("own/link")).unwrap();
        symlink("../precious/new", root.join("own/dangling")).unwrap();
        fs::hard_link(root.join("precious/data.txt"), root.join("own/twin")).unwrap();
        for name in ["link", "../precious/data.txt"] {
            assert!(matches!(
                folder.append(name, b"!"),
                Err(Error::Refused(Action::Append, _))
            ));
        }
        assert!(matches!(
            folder.append("dangling", b"!"),
            Err(Error::BrokenLink(_))
        ));
        assert!(matches!(folder.append(".", b"!"), Err(Error::NotAFile(_))));
        assert_eq!(folder.append("twin", b"!").is_ok(), temporary);
        assert_eq!(
            read(root.join("own/twin")),
            if temporary { "data!" } else { "data" }
        );
        assert_eq!(read(root.join("precious/data.txt")), "data");

        folder.append("log", b"1").unwrap();
        let follower = fs::File::open(root.join("own/log")).unwrap();
        folder.append("log", b"2").unwrap();
        assert_eq!(std::io::read_to_string(follower).unwrap(), "12");
    }
}

#[test]
fn a_copy_is_fresh_and_writable_and_is_cleaned_up() {
    let Scene { root, folder, .. } = &scene(false, Consent::Withheld);
    fs::create_dir_all(root.join("precious/.a/empty")).unwrap();
    set_mode(root.join("precious/data.txt"), 0o550);
    folder.copy(&root.join("precious"), true).unwrap();
    folder.append("precious/data.txt", b"!").unwrap();
    folder.write("precious/more", b"", false).unwrap();
    folder.copy(&root.join("precious/"), true).unwrap();
    assert_eq!(read(root.join("own/precious/data.txt")), "data");
    assert_eq!(mode(root.join("own/precious/data.txt")), 0o750);
    assert!(
        root.join("own/precious/.a/empty").is_dir() && !root.join("own/precious/more").exists()
    );
    assert!(folder.created.remove_all().is_empty());
    assert!(!root.join("own/precious").exists());

    fs::write(root.join("own/data.txt"), "mine").unwrap();
    assert!(matches!(
        folder.copy(&root.join("precious/data.txt"), false),
        Err(Error::Refused(..))
    ));
    assert_eq!(read(root.join("own/data.txt")), "mine");
}

#[test]
fn even_a_yes_copies_through_no_link_and_to_no_other_place() {
    let Scene { root, folder, .. } = &mut scene(false, Consent::Given);
    let source = root.join("start/data.txt");
    fs::write(&source, "fixture").unwrap();
    symlink("../precious/data.txt", root.join("own/data.txt")).unwrap();
    symlink("../precious", root.join("own/start")).unwrap();
    folder.copy(&source, false).unwrap();
    folder.copy(&root.join("start"), true).unwrap();
    assert_eq!(read(root.join("own/data.txt")), "fixture");
    assert_eq!(read(root.join("own/start/data.txt")), "fixture");

    for holder in ["own/start", "own"] {
        assert!(matches!(
            folder.copy(&root.join(holder), true),
            Err(Error::CopyOntoItself(_))
        ));
    }
    folder.enter("start").unwrap();
    fs::remove_dir_all(root.join("own/start")).unwrap();
    symlink("../precious", root.join("own/start")).unwrap();
    assert!(matches!(
        folder.copy(&source, false),
        Err(Error::CopyOutside(_))
    ));
    assert_eq!(read(root.join("precious/data.txt")), "data");
}

#[test]
fn a_refused_copy_leaves_what_was_there() {
    let Scene { root, folder, .. } = &scene(true, Consent::Withheld);
    folder.write("start/kept", b"", false).unwrap();
    let source = root.join("start");
    symlink(".", source.join("loop")).unwrap();
    assert!(matches!(
        folder.copy(&source, true),
        Err(Error::NotCopyable(_))
    ));
    fs::remove_file(source.join("loop")).unwrap();
    for name in ["a", "b"] {
        let sparse = fs::File::create(source.join(name)).unwrap();
        sparse.set_len(copy::MAX_BYTES / 2 + 1).unwrap();
    }
    assert!(matches!(
        folder.copy(&source, true),
        Err(Error::CopyTooLarge(_))
    ));
    for name in ["a", "b"]
        .map(str::to_owned)
        .into_iter()
        .chain((2..copy::MAX_ENTRIES).map(|n| n.to_string()))
    {
        fs::write(source.join(name), "").unwrap();
    }
    assert!(matches!(
        folder.copy(&source, true),
        Err(Error::CopyTooLarge(_))
    ));
    assert!(matches!(
        folder.copy(&source, false),
        Err(Error::NotAFile(_))
    ));
    assert!(root.join("own/start/kept").exists());
}
