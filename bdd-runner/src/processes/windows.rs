//! Processes on Windows.

#![allow(unsafe_code, reason = "the standard library knows no other process")]

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::ptr;

use windows_sys::Wdk::System::Threading::{NtQueryInformationProcess, ProcessBasicInformation};
use windows_sys::Win32::Foundation::{FALSE, FILETIME, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::{
    GetProcessTimes, OpenProcess, PROCESS_BASIC_INFORMATION, PROCESS_NAME_WIN32,
    PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, QueryFullProcessImageNameW,
    WaitForSingleObject,
};

use super::ProcessInfo;

/// The most UTF-16 units that a path can have, with its closing zero.
const LONGEST_PATH: u32 = 32_768;

pub(super) fn describe(id: u32) -> Option<ProcessInfo> {
    let process = open(id).filter(is_running)?;
    Some(ProcessInfo {
        id,
        parent: parent(&process)?,
        name: name(&process)?,
        started: started(&process)?,
    })
}

fn open(id: u32) -> Option<OwnedHandle> {
    let access = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE;
    // SAFETY: the call returns null, or a handle that is ours to close.
    let handle = unsafe { HandleOrNull::from_raw_handle(OpenProcess(access, FALSE, id)) };
    handle.try_into().ok()
}

/// A process that has ended can be opened for as long as anyone has a handle to it.
fn is_running(process: &OwnedHandle) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), 0) == WAIT_TIMEOUT }
}

fn parent(process: &OwnedHandle) -> Option<u32> {
    let mut information = PROCESS_BASIC_INFORMATION::default();
    // SAFETY: the buffer has the type and size that this class of information has.
    let status = unsafe {
        NtQueryInformationProcess(
            process.as_raw_handle(),
            ProcessBasicInformation,
            (&raw mut information).cast(),
            size_of_val(&information) as u32,
            ptr::null_mut(),
        )
    };
    (status >= 0).then_some(information.InheritedFromUniqueProcessId as u32)
}

fn name(process: &OwnedHandle) -> Option<String> {
    let mut path = vec![0; LONGEST_PATH as usize];
    let mut length = LONGEST_PATH;
    // SAFETY: `length` is that of the buffer.
    let succeeded = unsafe {
        QueryFullProcessImageNameW(
            process.as_raw_handle(),
            PROCESS_NAME_WIN32,
            path.as_mut_ptr(),
            &mut length,
        )
    };
    if succeeded == FALSE {
        return None;
    }
    let path = String::from_utf16_lossy(&path[..length as usize]);
    let file = path.rsplit('\\').next()?;
    let name = match file.rsplit_once('.') {
        Some((stem, ending)) if ending.eq_ignore_ascii_case("exe") => stem,
        _ => file,
    };
    Some(name.to_owned())
}

fn started(process: &OwnedHandle) -> Option<u64> {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open, and each pointer is to a time.
    let succeeded = unsafe {
        GetProcessTimes(
            process.as_raw_handle(),
            &mut created,
            &mut exited,
            &mut kernel,
            &mut user,
        )
    };
    let time = (u64::from(created.dwHighDateTime) << 32) | u64::from(created.dwLowDateTime);
    (succeeded != FALSE).then_some(time)
}
