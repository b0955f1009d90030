use crate::{assert_reads, assert_refuses};

const START: &str = "== Scenario: a\n- Given a\n";

#[test]
fn headings_bullets_and_blocks() {
    let text = "= Manual\n:toc:\n\n@tag\n[#anchor]\n== scenario : a\n* *Given* `*a*`\n+\n.A title\n[source,ini]\n\
        ----\n= Scenario: no\n-----\n----\n** Then b\n....\n- Then no\n....\nSome prose.\n----\n----\n== Notes\n- When in doubt, ask";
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
        "\n[comment]\nNot yet:\n- Then b\n",
        "\n[comment]\n--\n\n- Then b\n--",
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
        (
            "\n== Senario: b\n- Given b",
            r#"4:4 NotAHeading("Scenario")"#,
        ),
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

#[test]
fn an_underline_makes_a_title_and_opens_no_block() {
    let text = "Usage\n-----\n\nScenario: a\n~~~~~~~~~~~\n* Given a\nand b\n\nNotes\n-----\n\ntext";
    assert_reads("adoc", text, &["a: Given a and b"]);
}

#[test]
fn what_the_page_shows_as_text_is_refused() {
    for (text, error) in [
        (
            "\n== Use\n\n == Scenario: b\n * Given b",
            "6:2 OnlyText(Code)",
        ),
        ("\n[source]\n* Then b", "5:1 OnlyText(Code)"),
        ("\n[comment]\n* Then b", "5:1 OnlyText(Code)"),
        ("== Scenario: b\n* Given b", "3:1 OnlyText(Paragraph)"),
        (
            "\n@tag\n== Scenario: b\n* Given b",
            "5:1 OnlyText(Paragraph)",
        ),
        ("\nProse.\n* Then b", "5:1 OnlyText(Paragraph)"),
        ("\n====\n== Scenario: b\n====", "5:1 OnlyText(Paragraph)"),
        ("[comment]\nNot yet.", "3:1 AttributesInList"),
        ("  ----\n  x\n  ----", "3:3 NotAFence"),
        ("\n~~~\nx\n~~~", "4:1 NotAFence"),
    ] {
        assert_refuses("adoc", &format!("{START}{text}"), &[error]);
    }
}

#[test]
fn a_scenario_cannot_depend_on_a_directive() {
    for (text, error) in [
        ("include::steps.adoc[]", "3:1 Directive"),
        ("ifdef::a[* Then b]", "3:1 Directive"),
        ("+\n----\ninclude::out.txt[]\n----", "4:1 Directive"),
        (
            "\n=== Examples:\n|===\n|a\ninclude::rows.adoc[]\n|===",
            "5:1 Directive",
        ),
        (
            "\n== Use\nifdef::a[]\n== Scenario: b\n* Given b\nendif::[]",
            "6:1 OnlyText(Condition)",
        ),
    ] {
        assert_refuses("adoc", &format!("{START}{text}"), &[error]);
    }
    let text =
        format!("ifdef::a[]\n:b:\nendif::[]\ninclude::c[]\n\n{START}----\n\\include::d[]\n----");
    assert_reads("adoc", &text, &[r#"a: Given a "include::d[]""#]);
}
