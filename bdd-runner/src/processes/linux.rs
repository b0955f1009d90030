//! Processes on Linux, as proc_pid_stat(5) describes them.

use std::fs;

use super::ProcessInfo;

/// The kernel cuts a name to this many bytes.
const LONGEST_NAME: usize = 15;

pub(super) fn describe(id: u32) -> Option<ProcessInfo> {
    let line = fs::read(format!("/proc/{id}/stat")).ok()?;
    let mut process = parse(&String::from_utf8_lossy(&line))?;
    if process.name.len() >= LONGEST_NAME
        && let Some(whole) = executable_name(id)
        && whole.starts_with(&process.name)
    {
        process.name = whole;
    }
    Some(process)
}

fn parse(line: &str) -> Option<ProcessInfo> {
    // The name may hold spaces and parentheses itself.
    let (id, rest) = line.split_once(" (")?;
    let (name, rest) = rest.rsplit_once(") ")?;
    // The manual numbers the fields from 1, and the name is the second.
    let field = |number: usize| rest.split(' ').nth(number - 3);

    let has_ended = matches!(field(3)?, "Z" | "X");
    if has_ended {
        return None;
    }
    Some(ProcessInfo {
        id: id.parse().ok()?,
        parent: field(4)?.parse().ok()?,
        name: name.to_owned(),
        started: field(22)?.parse().ok()?,
    })
}

fn executable_name(id: u32) -> Option<String> {
    let path = fs::read_link(format!("/proc/{id}/exe")).ok()?;
    let name = path.file_name()?.to_str()?;
    Some(name.trim_end_matches(" (deleted)").to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(name: &str, state: char) -> String {
        format!("41 ({name}) {state} 7 41 7 0 -1 4194304 90 0 0 0 0 0 0 0 20 0 1 0 5512 8192 3\n")
    }

    #[test]
    fn a_name_may_look_like_fields() {
        let expected = ProcessInfo {
            id: 41,
            parent: 7,
            name: "a (b) Z 9".to_owned(),
            started: 5512,
        };
        assert_eq!(parse(&line("a (b) Z 9", 'S')), Some(expected));
    }

    #[test]
    fn a_zombie_has_ended() {
        assert_eq!(parse(&line("cargo", 'Z')), None);
    }
}
