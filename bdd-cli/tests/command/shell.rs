//! Pipes and completions.

use std::io;

use crate::sandbox::{PASSING, Sandbox};

#[test]
fn a_closed_pipe_changes_no_verdict() {
    let sandbox = Sandbox::with(&[
        ("a.md", PASSING),
        ("b.md", "# Scenario: b\n- Then I successfully run `false`\n"),
    ]);
    for (arguments, code) in [
        ("list a.md", 0),
        ("explain a.md", 0),
        ("steps", 0),
        ("a.md", 0),
        ("b.md", 1),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let output = sandbox
            .command("bdd")
            .args(arguments.split(' '))
            .stdout(closed)
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(
            (output.status.code(), &*said),
            (Some(code), ""),
            "bdd {arguments}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_is_lost_to_a_full_disk_is_a_failure() {
    let sandbox = Sandbox::with(&[("a.md", PASSING)]);
    for arguments in [["list", "a.md"], ["explain", "a.md"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = sandbox
            .command("bdd")
            .args(arguments)
            .stdout(full)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("could not print: No space left"));
    }
}

#[test]
fn bash_completes_commands_options_and_values() {
    // Calls the function that the script registered, as Bash does at a Tab.
    const TAB: &str = r#"eval "$(bdd completions bash)"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        registered=$(complete -p bdd); registered=${registered##*-F }
        ${registered%% *} bdd "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[*]}""#;
    let sandbox = Sandbox::with(&[("example.md", PASSING)]);
    for (typed, offered) in [
        ("bdd ex", "explain"),
        ("bdd list --exc", "--exclude"),
        ("bdd example.md --color a", "auto always"),
        ("bdd run --report ju", "junit"),
        ("bdd report --ru", "--run-id"),
        ("bdd completions z", "zsh"),
        ("bdd steps --exc", ""),
    ] {
        let arguments: Vec<_> = ["-c", TAB, "bash"]
            .into_iter()
            .chain(typed.split(' '))
            .collect();
        assert_eq!(
            sandbox.run("bash", &arguments).trim_end(),
            offered,
            "{typed}"
        );
    }
}
