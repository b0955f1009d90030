//! A working folder and a temporary directory for one test, outside the workspace.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

pub const PASSING: &str =
    "# Scenario: Quokka\n- Given the file `a` containing `b`\n- Then I successfully run `true`\n";

pub struct Sandbox {
    work: TempDir,
    temporary: TempDir,
}

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self {
            work: TempDir::new().unwrap(),
            temporary: TempDir::new().unwrap(),
        };
        files
            .iter()
            .for_each(|(name, text)| fs::write(sandbox.path(name), text).unwrap());
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.work.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// It inherits only `PATH`, with the freshly built `bdd` first.
    pub fn command(&self, program: &str) -> Command {
        let built = Path::new(env!("CARGO_BIN_EXE_bdd"))
            .parent()
            .unwrap()
            .to_owned();
        let inherited = env::var_os("PATH").unwrap();
        let path =
            env::join_paths([built].into_iter().chain(env::split_paths(&inherited))).unwrap();
        let mut command = Command::new(program);
        command
            .current_dir(&self.work)
            .env_clear()
            .env("PATH", path)
            .env("TMPDIR", self.temporary.path());
        command
    }

    /// Its standard output. It must succeed, and have no complaint.
    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = self.command(program).args(arguments).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(
            output.status.success() && stderr.is_empty(),
            "{}\n{stdout}{stderr}",
            output.status
        );
        stdout
    }

    /// The names in both folders.
    pub fn entries(&self) -> Vec<String> {
        let entries = [&self.work, &self.temporary]
            .into_iter()
            .flat_map(|folder| fs::read_dir(folder).unwrap());
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}
