//! The `bdd` command's own reading of ` (within 3s)`.

use crate::sandbox::Sandbox;

#[test]
fn explain_shows_the_limit_or_what_is_wrong_with_it() {
    for (step, flags, code, words) in [
        (
            "Then `f` exists (within 1.5s)",
            &[][..],
            0,
            "for up to 1.5s",
        ),
        ("Then `f` exists (within 2s)", &["--bbt"], 0, "for up to 2s"),
        (
            "Then `f` exists (within moments)",
            &["--bbt"],
            0,
            "=> check",
        ),
        (
            "Then `f` exists (within 3)",
            &[],
            2,
            "`3` is not a duration",
        ),
        (
            "When I run `true` (within 3s)",
            &[],
            2,
            "repeats only a `then`",
        ),
    ] {
        let sandbox = Sandbox::with(&[("a.md", &format!("# Scenario: a\n- {step}\n"))]);
        let mut command = sandbox.command("bdd");
        let output = command
            .args(["explain", "a.md"])
            .args(flags)
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{said}");
        assert!(said.contains(words), "{said}");
    }
}
