//! Saved values, scripts and programs in the background.

use std::fs::File;
use std::io::Read;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::sandbox::Sandbox;

fn scenario(steps: &str) -> Sandbox {
    Sandbox::with(&[("a.feature", &format!("Feature: f\nScenario: s\n{steps}\n"))])
}

fn passes(steps: &str) {
    scenario(steps).run("bdd", &["a.feature"]);
}

/// What a run that must fail prints.
fn failure(sandbox: &Sandbox, flags: &[&str]) -> String {
    let output = sandbox
        .command("bdd")
        .arg("a.feature")
        .args(flags)
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!output.status.success(), "{printed}");
    printed
}

fn fails(steps: &str, flags: &[&str], message: &str) {
    let printed = failure(&scenario(steps), flags);
    assert!(printed.contains(message), "{steps}\n{printed}");
}

#[test]
fn a_saved_value_is_text_everywhere() {
    passes(
        r#"Given the environment variable `V` is `a 'b; $(touch made) .*`
        And I save the variable `V` as `v`
        And the file `<v>` containing `<v>`
        When I run `cat <v>`
        And I save stdout as `again`
        Then the output matches `<again>`
        When I successfully run the script
          """
          printf '%s\n' "$again" | cat
          """
        Then I get `<v>`
        And there is no file `made`
        When I run `sh -c 'echo "[$again]"'`
        Then I get `[]`"#,
    );
}

#[test]
fn an_outline_has_its_cells_and_what_its_background_saved() {
    let outline = |column| {
        let text = format!(
            "Feature: f\nBackground:\nGiven I save the folder as `top`\nScenario Outline: s\n\
             When I run `sh -c pwd`\nThen I get `<top>`\nExamples:\n| {column} |\n| 1 |\n"
        );
        Sandbox::with(&[("a.feature", &text)])
    };
    outline("case").run("bdd", &["a.feature"]);
    assert!(failure(&outline("top"), &[]).contains("also a column"));
}

#[test]
fn an_update_leaves_a_block_with_a_saved_value() {
    let sandbox = scenario(
        "Given I save a free port as `p`\nWhen I run `echo new <p>`\nThen I get\n\"\"\"\nold <p>\n\"\"\"",
    );
    assert!(failure(&sandbox, &["--update"]).contains("placeholders"));
    assert!(sandbox.read("a.feature").contains("old <p>"));
}

#[test]
fn mistakes_are_named() {
    let script = |text| {
        format!(
            "Given I save the folder as `a`\nWhen I successfully run the script\n\"\"\"\n{text}\n\"\"\""
        )
    };
    fails(&script("echo <a>"), &[], "write \"$a\"");
    fails(&script("false\ntrue"), &[], "exited with code 1");
    for (steps, message) in [
        ("When I run `sort <in> out`", "no step has saved"),
        ("When I save the folder as `a b`", "cannot name"),
        ("When I save the variable `NONE` as `a`", "is not set"),
        ("When I type `a`", "no program has been started"),
        (
            "When I start `cat`\nThen I get no output",
            "not been stopped",
        ),
        (
            "When I start `yes`\nAnd I wait until the output contains `n`",
            "16 MiB",
        ),
        (
            "When I start `sh -c 'exit 3'`\nAnd I wait until the output contains `a`",
            "exited with code 3",
        ),
    ] {
        fails(steps, &[], message);
    }
}

#[test]
fn each_wait_needs_a_prompt_of_its_own() {
    let wait = "And I wait until stderr contains `>`\n";
    let steps = |waits| {
        format!(
            "When I start `sh -c 'printf \"> > \" >&2'`\n{}",
            wait.repeat(waits)
        )
    };
    passes(&steps(2));
    fails(&steps(3), &[], "after what the last wait found");
}

#[test]
fn typing_never_waits_for_a_reader() {
    passes(
        "When I run `dd if=/dev/zero of=big bs=1024 count=1024`\nAnd I start `sleep 1000`\n\
         And I type the file `big`\nAnd I type the file `big`",
    );
}

#[test]
fn a_stopped_program_may_end_in_good_order() {
    passes(
        r#"When I start `sh -c 'trap "echo bye; exit 4" TERM; echo up; while :; do sleep 0.1 || :; done'`
        And I wait until the output contains `up`
        And I start `cat`
        And I type `a`
        And I wait until the output contains `a`
        And I stop it
        Then I get `a`
        When I stop it
        Then stdout contains `bye`
        And the exit code is 4"#,
    );
}

#[test]
fn a_failed_scenario_has_the_output_attached() {
    let steps = "When I start `sh -c 'echo up; sleep 100'`\nAnd I wait until the output contains `up`\nThen `a` exists";
    fails(steps, &[], "the output of `sh -c");
}

#[test]
fn children_end_with_the_scenario() {
    let never = "And I wait until the output contains `never`";
    for (tag, steps, passed) in [
        ("", "", true),
        ("", "And I stop it", true),
        ("", never, false),
        ("@timeout(2s)", never, false),
        ("@timeout(2s)", "And I run `sleep 100`", false),
    ] {
        // The program and its child hold a named pipe open, so its end shows that both are gone.
        let text = format!(
            "Feature: f\n{tag}\nScenario: s\nWhen I start `sh -c 'exec 3>\"$PIPE\"; sleep 100 & echo up; sleep 100'`\n\
             And I wait until the output contains `up`\n{steps}\n"
        );
        let sandbox = Sandbox::with(&[("a.feature", &text)]);
        sandbox.run("mkfifo", &["pipe"]);
        let (pipe, (closed, close)) = (sandbox.path("pipe"), mpsc::channel());
        thread::spawn(move || closed.send(File::open(pipe).unwrap().read_to_end(&mut Vec::new())));
        let limit = if passed || !tag.is_empty() {
            "60s"
        } else {
            "2s"
        };
        let mut bdd = sandbox.command("bdd");
        bdd.args(["a.feature", "--timeout", limit])
            .env("PIPE", sandbox.path("pipe"));
        let output = bdd.output().unwrap();
        assert_eq!(output.status.success(), passed, "{output:?}");
        assert!(
            close.recv_timeout(Duration::from_secs(30)).is_ok(),
            "{text}"
        );
    }
}
