//! Which run a process belongs to, and what tells it from the others.

use std::path::Path;
use std::time::SystemTime;
use std::{env, fs, process};

use bdd_reports::{Process, RunId};

/// Describes this process to the reports.
pub(crate) fn this_process(scratch: Option<&Path>) -> Process {
    let mut words = env::args_os().map(|word| word.to_string_lossy().into_owned());
    let program = words
        .next()
        .and_then(|path| Some(Path::new(&path).file_name()?.to_str()?.to_owned()));
    let words: Vec<String> = program.into_iter().chain(words).collect();
    let attempt = env::var("NEXTEST_ATTEMPT")
        .ok()
        .and_then(|number| number.parse().ok());
    Process {
        run: run_id(),
        id: process_id(),
        command: words.join(" "),
        binary: env::current_exe().unwrap_or_default(),
        nextest_attempt: env::var_os("NEXTEST_RUN_ID").map(|_| attempt.unwrap_or(1)),
        scratch: scratch.map(Path::to_owned),
        cargo_is_alive,
    }
}

fn cargo_is_alive(run: &str) -> bool {
    let living = run.split_once('-').and_then(|(id, _)| cargo(id));
    living.is_some_and(|living| living == run)
}

/// Cargo gives no run id, so its process stands in for one.
fn run_id() -> RunId {
    let given = ["BDD_RUN_ID", "NEXTEST_RUN_ID"]
        .into_iter()
        .filter_map(env::var_os)
        .find(|id| !id.is_empty());
    match given {
        Some(id) => RunId::Given(id.to_string_lossy().into_owned()),
        None => env::var_os("CARGO")
            .and_then(|_| parent())
            .map_or(RunId::Alone, RunId::Cargo),
    }
}

#[cfg(target_os = "linux")]
fn parent() -> Option<String> {
    cargo(&std::os::unix::process::parent_id().to_string())
}

/// `PROCESS-START`, if the process with this id is a living Cargo. Only Linux can tell.
fn cargo(id: &str) -> Option<String> {
    // proc_pid_stat(5): the name is in parentheses, and the start time is the 22nd field.
    let status = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let (name, fields) = status.split_once('(')?.1.rsplit_once(") ")?;
    name.starts_with("cargo")
        .then(|| Some(format!("{id}-{}", fields.split(' ').nth(19)?)))?
}

#[cfg(all(unix, not(target_os = "linux")))]
fn parent() -> Option<String> {
    Some(std::os::unix::process::parent_id().to_string())
}

#[cfg(windows)]
#[allow(
    unsafe_code,
    reason = "the standard library cannot name a Windows process's parent"
)]
fn parent() -> Option<String> {
    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtQueryInformationProcess(
            process: isize,
            class: u32,
            into: *mut [usize; 6],
            size: u32,
            used: *mut u32,
        ) -> i32;
    }
    const THIS_PROCESS: isize = -1;
    const BASIC_INFORMATION: u32 = 0;
    let mut fields = [0; 6];
    let size = size_of_val(&fields) as u32;
    // SAFETY: PROCESS_BASIC_INFORMATION is six pointer-sized fields, the last of them the parent's id.
    let status = unsafe {
        NtQueryInformationProcess(
            THIS_PROCESS,
            BASIC_INFORMATION,
            &mut fields,
            size,
            std::ptr::null_mut(),
        )
    };
    (status >= 0).then(|| fields[5].to_string())
}

#[cfg(not(any(unix, windows)))]
fn parent() -> Option<String> {
    None
}

/// Tells this process from every other.
fn process_id() -> String {
    format!(
        "{}-{}",
        process::id(),
        SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos()
    )
}
