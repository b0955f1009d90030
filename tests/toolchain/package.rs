//! A generated package that depends on this checkout.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support::Run;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// All packages are in one folder and share its target directory, so `bdd` is built once.
fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("toolchain")
}

pub struct Package {
    root: PathBuf,
}

impl Package {
    /// A package of edition 2024 with the one dev-dependency that a newcomer adds.
    pub fn new(name: &str) -> Self {
        Self::with_manifest(name, "edition = '2024'\n[dev-dependencies]\nbdd-story = { path = CHECKOUT }")
    }

    /// `rest` continues the `[package]` table. `CHECKOUT` in it stands for the path of `bdd-story`.
    ///
    /// Tests run in parallel, so each needs a `name` of its own.
    pub fn with_manifest(name: &str, rest: &str) -> Self {
        let root = folder().join(name);
        if root.exists() {
            fs::remove_dir_all(&root).expect("the last run's package can be removed");
        }
        let rest = rest.replace("CHECKOUT", &serde_json::Value::from(CHECKOUT).to_string());
        // The workspace's own versions are the ones that are sure to be there offline.
        let lock = fs::read_to_string(Path::new(CHECKOUT).join("Cargo.lock")).expect("the workspace has a lock file");
        Self { root }
            .file("Cargo.toml", &format!("[workspace]\n[package]\nname = '{name}'\n{rest}\n"))
            .file("Cargo.lock", &lock)
    }

    pub fn file(self, path: &str, text: &str) -> Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().expect("the file is in the package")).expect("the folder can be made");
        fs::write(path, text).expect("the file can be written");
        self
    }

    /// Runs Cargo in the package, with arguments that spaces separate.
    pub fn cargo(&self, arguments: &str) -> Run {
        // These would tie the child to this run, or change what it prints.
        const SETTINGS: [&str; 5] = ["BDD_", "NEXTEST", "RUST_TEST_", "RUST_BACKTRACE", "CLICOLOR"];
        let mut cargo = Command::new(env!("CARGO"));
        for (name, _) in env::vars_os() {
            if SETTINGS.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                cargo.env_remove(name);
            }
        }
        let output = cargo
            .current_dir(&self.root)
            .args(arguments.split(' '))
            .env("CARGO_TARGET_DIR", folder().join("target"))
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_TERM_COLOR", "never")
            .output()
            .expect("Cargo starts");
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Run { status: output.status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Run {
    /// Asserts that the build failed with exactly one error.
    #[track_caller]
    pub fn is_refused(&self) -> &Self {
        assert!(!self.status.success(), "the build should fail\n{self}");
        self.shows("due to 1 previous error")
    }
}
