//! A generated package that depends on this checkout.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Launch, Run, folder, write};

fn checkout() -> &'static Path {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders
        .find(|folder| folder.join("Cargo.lock").exists())
        .expect("the workspace has a lock file")
}

fn with_checkout(manifest: &str) -> String {
    manifest.replace(
        "CHECKOUT",
        &serde_json::Value::from(checkout().to_str()).to_string(),
    )
}

pub struct Package {
    root: PathBuf,
}

impl Package {
    /// A package of edition 2024 with the one dev-dependency that a newcomer adds.
    pub fn new(name: &str) -> Self {
        Self::with_manifest(
            name,
            "edition = '2024'\n[dev-dependencies]\nbdd-story = { path = CHECKOUT }",
        )
    }

    /// `rest` continues the `[package]` table. `CHECKOUT` in it stands for the path of `bdd-story`.
    ///
    /// Tests run in parallel, so each needs a `name` of its own.
    pub fn with_manifest(name: &str, rest: &str) -> Self {
        let root = folder(&format!("packages/{name}"));
        let rest = with_checkout(rest);
        // With the workspace's own versions, Cargo needs the network only for a feature that this run did not build.
        let lock =
            fs::read_to_string(checkout().join("Cargo.lock")).expect("the lock file can be read");
        Self { root }
            .file(
                "Cargo.toml",
                &format!("[workspace]\n[package]\nname = '{name}'\n{rest}\n"),
            )
            .file("Cargo.lock", &lock)
    }

    /// Adds the workspace's one other package, in `folder`. It is named after that and this package.
    pub fn member(self, folder: &str, rest: &str) -> Self {
        let root = fs::read_to_string(self.root.join("Cargo.toml")).expect("it was written");
        let root = root.replace(
            "[workspace]",
            &format!("[workspace]\nmembers = ['{folder}']"),
        );
        let name = format!(
            "{folder}-{}",
            self.root.file_name().expect("it has a name").display()
        );
        let member = format!("[package]\nname = '{name}'\n{}\n", with_checkout(rest));
        self.file("Cargo.toml", &root)
            .file(&format!("{folder}/Cargo.toml"), &member)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn file(self, path: &str, text: &str) -> Self {
        write(&self.root.join(path), text);
        self
    }

    /// Runs Cargo in the package, with arguments that spaces separate.
    pub fn cargo(&self, arguments: &str) -> Run {
        self.launch(env!("CARGO"), arguments).run()
    }

    /// The same for any program, before it starts.
    pub fn launch(&self, program: &str, arguments: &str) -> Launch {
        Launch::of(program)
            .current_dir(&self.root)
            .args(&arguments.split(' ').collect::<Vec<_>>())
            // It finds its own run and writes the usual report, as a user's does.
            .env_remove("BDD_RUN_ID")
            .env_remove("BDD_REPORT")
            // All packages share one, so `bdd` is built once.
            .env("CARGO_TARGET_DIR", self.root.with_file_name("target"))
            .env("CARGO_TERM_COLOR", "never")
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
