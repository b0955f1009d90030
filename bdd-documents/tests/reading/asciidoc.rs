use crate::{assert_reads, assert_refuses};

const START: &str = "== Scenario: a\n- Given a\n";

#[test]
fn headings_bullets_and_blocks() {
    let text = "= Manual\n:toc:\n\n@tag\n[#anchor]\n== scenario : a\n* *Given* `*a*`\n+\n.A title\n[source,ini]\n\
        ----\n= Scenario: no\n-----\n----\n** Then b\n....\n- Then no\n....\nProse.\n----\n----\n== Notes\n- And so on";
    assert_reads(
        "adoc",
        text,
        &[r#"a @tag: Given `*a*` ini"= Scenario: no\n-----"; Then b """#],
    );
}

#[test]
fn nothing_in_a_comment_counts() {
    for comment in [
        "// - Then b",
        "////\n== Notes\n\n- Then b\n////",
        "[comment]\n- Then b\n",
        "[comment]\n--\n\n- Then b\n--",
    ] {
        assert_reads(
            "adoc",
            &format!("{START}{comment}\n- Then c"),
            &["a: Given a; Then c"],
        );
    }
}

#[test]
fn a_row_is_a_line_or_a_run_of_cells() {
    let text = "== Scenario Outline: <a>\n- Given <b>\n|===\n|k |v\n\n|x\\|y\n|<a>\n|===\n\n\
        === Examples\n[cols=\"1,1\"]\n|===\n|a\n|b\n|1 |2\n// |3 |4\n|===";
    assert_reads("adoc", text, &[r#"1: Given 2 [["k", "v"], ["x|y", "1"]]"#]);
}

#[test]
fn slips_are_refused() {
    for (text, error) in [
        (". Then b", "3:1 NoBullet"),
        ("\u{1b}[32m- Then b\u{1b}[0m", "3:1 ControlCharacter"),
        ("* Thn b", r#"3:3 Misspelt("Then ")"#),
        ("== Senario: b\n- Given b", r#"3:4 NotAHeading("Scenario")"#),
        ("----\nx\n-----", r#"3:1 UnclosedBlock("----")"#),
        ("////\n- Then b", r#"3:1 UnclosedBlock("////")"#),
        ("|===\n|a", r#"3:1 UnclosedBlock("|===")"#),
        (
            "|===\n|a |b\n|1\n|2 |3\n|===",
            "5:1 RaggedTable { expected: 2, found: 1 }",
        ),
    ] {
        assert_refuses("adoc", &format!("{START}{text}"), &[error]);
    }
}
