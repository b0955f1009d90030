//! The Cargo that started this process.

use std::fs;

/// What tells the parent process from every other, if it is Cargo.
#[cfg(target_os = "linux")]
pub(super) fn cargo() -> Option<String> {
    living_cargo(&std::os::unix::process::parent_id().to_string())
}

#[cfg(all(unix, not(target_os = "linux")))]
pub(super) fn cargo() -> Option<String> {
    Some(std::os::unix::process::parent_id().to_string())
}

#[cfg(windows)]
#[allow(
    unsafe_code,
    reason = "the standard library cannot name a Windows process's parent"
)]
pub(super) fn cargo() -> Option<String> {
    use windows_sys::Wdk::System::Threading::{NtQueryInformationProcess, ProcessBasicInformation};
    use windows_sys::Win32::System::Threading::{GetCurrentProcess, PROCESS_BASIC_INFORMATION};

    let mut information = PROCESS_BASIC_INFORMATION::default();
    // SAFETY: the buffer is of the type and size that this class of information has.
    let status = unsafe {
        NtQueryInformationProcess(
            GetCurrentProcess(),
            ProcessBasicInformation,
            (&raw mut information).cast(),
            size_of_val(&information) as u32,
            std::ptr::null_mut(),
        )
    };
    (status >= 0).then(|| information.InheritedFromUniqueProcessId.to_string())
}

/// Whether the process that [`cargo`] once described is still running. Only Linux can tell.
pub(super) fn cargo_is_alive(cargo: &str) -> bool {
    let living = cargo.split_once('-').and_then(|(id, _)| living_cargo(id));
    living.is_some_and(|living| living == cargo)
}

/// `PROCESS-START`, if the process with this id is a living Cargo.
fn living_cargo(id: &str) -> Option<String> {
    // proc_pid_stat(5): the name is in parentheses, and the start time is the 22nd field.
    let status = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let (name, fields) = status.split_once('(')?.1.rsplit_once(") ")?;
    let started = fields.split(' ').nth(19)?;
    name.starts_with("cargo").then(|| format!("{id}-{started}"))
}
