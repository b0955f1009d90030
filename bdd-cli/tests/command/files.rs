//! What a run leaves behind.

use crate::sandbox::{PASSING, Sandbox};

#[test]
fn outside_a_project_it_leaves_only_what_was_asked_for() {
    let sandbox = Sandbox::with(&[("a.md", PASSING)]);
    sandbox.run("bdd", &["a.md"]);
    assert_eq!(sandbox.entries(), ["a.md"]);
    sandbox.run("bdd", &["a.md", "--report", "html:out.html"]);
    assert_eq!(sandbox.entries(), ["a.md", "out.html"]);
    assert!(sandbox.read("out.html").contains("Quokka"));
}

#[test]
fn inside_a_project_it_writes_the_page() {
    let sandbox = Sandbox::with(&[("a.md", PASSING), ("Cargo.toml", "[workspace]\n")]);
    let status = sandbox
        .command("bdd")
        .arg("a.md")
        .env("CARGO_HOME", sandbox.path("none"))
        .output()
        .unwrap()
        .status;
    assert!(status.success());
    assert_eq!(sandbox.entries(), ["Cargo.toml", "a.md", "target"]);
    assert!(sandbox.read("target/bdd/report.html").contains("Quokka"));
}
