//! Facts about other processes, from the operating system. They can be asked for before `main`.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

use std::{iter, process};

#[cfg(target_os = "linux")]
use linux::describe;
#[cfg(target_os = "macos")]
use macos::describe;
#[cfg(windows)]
use windows::describe;

/// A process that is running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ProcessInfo {
    pub(crate) id: u32,
    pub(crate) parent: u32,
    /// The executable's file name, without `.exe`.
    pub(crate) name: String,
    /// When it started, in the system's own unit. This tells it from an earlier process with the same id.
    pub(crate) started: u64,
}

/// The process with this id, unless it has ended or the system does not tell us about it.
pub(crate) fn living(id: u32) -> Option<ProcessInfo> {
    describe(id)
}

/// This process's parent, that one's parent, and so on for as long as they are living.
pub(crate) fn ancestors() -> impl Iterator<Item = ProcessInfo> {
    iter::successors(living(process::id()), parent_of).skip(1)
}

fn parent_of(child: &ProcessInfo) -> Option<ProcessInfo> {
    // Windows keeps the id of a parent that has ended, and may have given it to a younger process.
    living(child.parent).filter(|parent| parent.id != child.id && parent.started <= child.started)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
fn describe(_id: u32) -> Option<ProcessInfo> {
    None
}

#[cfg(all(test, any(target_os = "linux", target_os = "macos", windows)))]
mod tests {
    use std::env;
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_process_is_named_after_its_executable() {
        let executable = env::current_exe().unwrap();
        let this = living(process::id()).unwrap();
        assert_eq!(this.id, process::id());
        assert_eq!(executable.file_stem().unwrap(), this.name.as_str());
    }

    #[test]
    fn a_process_that_has_ended_is_not_living() {
        let mut child = Command::new(env::current_exe().unwrap())
            .arg("--list")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        child.wait().unwrap();
        assert_eq!(living(child.id()), None);
    }

    #[test]
    #[cfg(unix)]
    fn the_first_ancestor_is_the_parent() {
        let parent = ancestors().next().unwrap();
        assert_eq!(parent.id, std::os::unix::process::parent_id());
    }

    #[test]
    fn a_younger_process_is_not_a_parent() {
        let this = living(process::id()).unwrap();
        let child_started_at = |started| ProcessInfo {
            id: this.id + 1,
            parent: this.id,
            name: "child".to_owned(),
            started,
        };
        assert_eq!(parent_of(&child_started_at(this.started - 1)), None);
        assert_eq!(
            parent_of(&child_started_at(this.started)),
            Some(this.clone())
        );
    }
}
