//! Values that are empty, hold quotes of their own, or are not ASCII.

use fastrand::Rng;

use crate::{document, scenario};

/// The step gets these arguments when `<v>` is an empty cell, in each format.
#[track_caller]
fn with_empty_cell(step: &str, arguments: &str) {
    let gherkin =
        format!("Feature: F\nScenario Outline: S\nGiven {step}\nExamples:\n| v |\n|   |\n");
    let markdown =
        format!("# Scenario Outline: S\n- Given {step}\n## Examples:\n| v |\n|---|\n|   |\n");
    for (name, text) in [("a.feature", gherkin), ("a.md", markdown)] {
        document(name, &text, &["--skip", "from_code"])
            .passes()
            .shows(&format!("got {arguments}\n"));
    }
}

#[test]
fn an_empty_cell_is_an_empty_text_or_none() {
    with_empty_cell("I type <v> in the box", r#"("",)"#);
    with_empty_cell("the age is <v>", "(None,)");
    with_empty_cell("the pair <v> two words", r#"("", "two words")"#);
    with_empty_cell("the pair <v> <v>", r#"("", "")"#);
    with_empty_cell("the range <v>-9", r#"("", "9")"#);
    with_empty_cell("the range 1-<v>", r#"("1", "")"#);
}

#[test]
fn an_empty_cell_for_a_number_names_the_parameter() {
    let text = "Feature: F\nScenario Outline: S\nGiven a price of <v>\nExamples:\n| v |\n| |\n";
    document("a.feature", text, &[])
        .fails()
        .shows("does not fit the parameter `cents: u32`");
}

#[test]
fn a_value_is_not_empty_without_need() {
    scenario("Given the range -5-3")
        .passes()
        .shows(r#"got ("-5", "3")"#);
    for step in ["I type in the box", "the age is"] {
        scenario(&format!("Given {step}"))
            .fails()
            .shows("(undefined)");
    }
}

/// Each value arrives whole, whether the quotes around it are the step's or the definition's.
#[track_caller]
fn arrive_whole(values: &[impl AsRef<str>]) {
    let mut steps = String::new();
    let mut expected = Vec::new();
    for value in values.iter().map(AsRef::as_ref) {
        for step in [
            format!("a note \"{value}\""),
            format!("I type \"{value}\" in the box"),
        ] {
            steps += &format!("Given {step}\n");
            expected.push(format!("Given {step}\n      got ({value:?},)\n"));
        }
    }
    let run = scenario(&steps);
    for lines in expected {
        run.passes().shows(&lines);
    }
}

#[test]
fn a_quoted_value_may_hold_quotes_or_end_in_a_backslash() {
    arrive_whole(&[
        r#"field "Name" is bad"#,
        r#""Name" is not "name""#,
        r#"it is "" here"#,
        r#"{"a":"b","c":["d"]}"#,
        r#"a 5" nail"#,
        r"C:\tmp\",
        r"\\server\share\",
        r#"no "x" in C:\"#,
    ]);
    scenario(r#"Given I copy "C:\a\" to 'it's Ann's'"#)
        .passes()
        .shows(r#"got ("C:\\a\\", "it's Ann's")"#);
}

#[test]
fn random_words_and_quotations_arrive_whole() {
    const WORDS: [&str; 7] = ["a", "é", "it's", r"C:\x", r#""b""#, r#""c d""#, r#"k="1""#];
    let mut random = Rng::with_seed(12);
    let mut value = || {
        let words: Vec<_> = (0..random.usize(1..6))
            .map(|_| WORDS[random.usize(..WORDS.len())])
            .collect();
        words.join(" ")
    };
    arrive_whole(&(0..100).map(|_| value()).collect::<Vec<_>>());
}

#[test]
fn several_strings_are_not_one_value() {
    for strings in [
        r#""a" and "b""#,
        r#""a", "b" and "c""#,
        r#""a"="b""#,
        r#""" and """#,
        r#""a "b" c" and "d""#,
        r#""C:\a\" and "C:\b\""#,
    ] {
        for step in ["a note", "a user"] {
            scenario(&format!("Given {step} {strings}"))
                .fails()
                .shows("(undefined)");
        }
    }
}

#[test]
fn a_word_of_a_regular_expression_may_be_in_any_script() {
    scenario("Given Ann greets Zoë—Жуков.jr")
        .passes()
        .shows(r#"got ("Zoë", "Жуков.jr")"#);
}
