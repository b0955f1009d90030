//! Processes on macOS.

#![allow(unsafe_code, reason = "the standard library knows no other process")]

use std::ffi::{c_char, c_int};
use std::mem;

use super::ProcessInfo;

pub(super) fn describe(id: u32) -> Option<ProcessInfo> {
    let info = bsd_info(id.try_into().ok()?).filter(|info| info.pbi_status != libc::SZOMB)?;
    // The first has room for a longer name, but may be empty.
    let name = text(&info.pbi_name).or_else(|| text(&info.pbi_comm))?;
    Some(ProcessInfo {
        id,
        parent: info.pbi_ppid,
        name,
        started: info.pbi_start_tvsec * 1_000_000 + info.pbi_start_tvusec,
    })
}

fn bsd_info(id: c_int) -> Option<libc::proc_bsdinfo> {
    // SAFETY: it holds only numbers.
    let mut info: libc::proc_bsdinfo = unsafe { mem::zeroed() };
    let size = size_of_val(&info) as c_int;
    // SAFETY: the buffer has the type and size that this kind of information has.
    let written =
        unsafe { libc::proc_pidinfo(id, libc::PROC_PIDTBSDINFO, 0, (&raw mut info).cast(), size) };
    (written == size).then_some(info)
}

/// The text before the first zero, if there is any.
fn text(field: &[c_char]) -> Option<String> {
    let bytes: Vec<u8> = field
        .iter()
        .map(|&byte| byte as u8)
        .take_while(|&byte| byte != 0)
        .collect();
    (!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned())
}
