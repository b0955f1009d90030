//! `bdd` runs its own manual.

use crate::sandbox::Sandbox;

fn passes(path: &str) {
    let sandbox = Sandbox::with(&[]);
    let output = sandbox.run(
        "bdd",
        &[
            "--quiet",
            &format!("{}/../{path}", env!("CARGO_MANIFEST_DIR")),
        ],
    );
    assert!(
        output.ends_with(" passed\n") && output.lines().count() == 1,
        "{output}"
    );
    assert_eq!(sandbox.entries(), [""; 0]);
}

#[test]
fn the_manual_is_true() {
    passes("docs/command");
}
