//! The platforms that a scenario may ask for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    pub name: &'static str,
    pub is_current: bool,
}

impl Platform {
    pub(super) fn named(name: &str) -> Option<Self> {
        let known = [
            ("unix", cfg!(unix)),
            ("linux", cfg!(target_os = "linux")),
            ("macos", cfg!(target_os = "macos")),
            ("windows", cfg!(windows)),
        ];
        let (name, is_current) = known
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Self { name, is_current })
    }
}
