use serde_json::json;

use super::*;

/// The first line of the difference, or nothing.
fn difference(actual: &str, expected: &str, exact: bool) -> String {
    let [actual, expected] = [actual, expected].map(|text| Json::read(text.as_bytes()).unwrap());
    let difference = actual.difference(&expected, exact).unwrap_or_default();
    difference.lines().next().unwrap_or_default().to_owned()
}

#[test]
fn spelling_does_not_count() {
    for (one, other) in [
        (
            r#"{"a":1,"b":[]}"#,
            "\u{feff}{\r\n\t\"b\" : [ ] , \"a\" : 1\r\n}\r\n",
        ),
        (r#"{"\u0061":"\u00e9\/\ud83d\ude00"}"#, r#"{"a":"é/😀"}"#),
        (
            "[1,100,0.05,-1.5,0,0]",
            "[1.0,1E+2,5e-2,-15e-1,-0.0,0e99999999999999999999]",
        ),
        ("1e999", "10e998"),
    ] {
        assert_eq!(difference(one, other, true), "", "{one}");
    }
}

#[test]
fn a_difference_has_its_path_in_either_relation() {
    for (actual, expected, said) in [
        ("9007199254740993", "9007199254740992.0", "$ differs"),
        ("18446744073709551617", "18446744073709551616", "$ differs"),
        ("0.1", "0.10000000000000000001", "$ differs"),
        ("1e-999", "0", "$ differs"),
        ("-1", "1", "$ differs"),
        ("10", "1", "$ differs"),
        ("1", r#""1""#, "$ differs"),
        ("null", r#""null""#, "$ differs"),
        (r#""ab""#, r#""a""#, "$ differs"),
        ("[]", "{}", "$ differs"),
        ("[1,2]", "[2,1]", "$[0] differs"),
        ("[1,2]", "[1]", "$ has the length 2, not 1"),
        (r#"{"a":[1]}"#, r#"{"a":[]}"#, "$.a has the length 1, not 0"),
        ("{}", r#"{"a":null}"#, "$.a is missing"),
        (r#"{"b":{"a":1}}"#, r#"{"a":1}"#, "$.a is missing"),
        (
            r#"{"a":[{"b.\n":1}]}"#,
            r#"{"a":[{"b.\n":2}]}"#,
            r#"$.a[0]["b.\n"] differs"#,
        ),
    ] {
        for exact in [true, false] {
            assert_eq!(difference(actual, expected, exact), said, "{actual}");
        }
    }
}

#[test]
fn only_containing_allows_more_members() {
    let (actual, expected) = (r#"{"a":[{"b":1,"c":2}]}"#, r#"{"a":[{"b":1}]}"#);
    assert_eq!(difference(actual, expected, false), "");
    assert_eq!(
        difference(actual, expected, true),
        "$.a[0].c was not expected, and is:"
    );
}

#[test]
fn what_has_no_one_value_is_refused() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    for (text, said) in [
        (&br#"[{"a":1,"\u0061":1}]"#[..], "has $[0].a twice"),
        (b"", "is not JSON"),
        (b"{} {}", "trailing characters at line 1 column 4"),
        (b"[1,]", "is not JSON"),
        (b"NaN", "is not JSON"),
        (br#""\ud800""#, "is not JSON"),
        (b"\"\xff\"", "not UTF-8"),
        (b"1e99999999999999999999", "exponent"),
        (deep.as_bytes(), "limit of 128"),
    ] {
        let error = Json::read(text).err().expect(said).to_string();
        assert!(error.contains(said), "{error}");
    }
}

fn random_value(random: &mut fastrand::Rng, depth: usize) -> serde_json::Value {
    let text = |random: &mut fastrand::Rng| ["", "a", "\"]", "\\", ",:}é"][random.usize(..5)];
    let length = random.usize(..3);
    match random.usize(..if depth == 0 { 4 } else { 6 }) {
        0 => json!(null),
        1 => json!(random.bool()),
        2 => json!(random.i8(-1..2)),
        3 => json!(text(random)),
        4 => (0..length)
            .map(|_| random_value(random, depth - 1))
            .collect(),
        _ => (0..length)
            .map(|_| (text(random), random_value(random, depth - 1)))
            .collect(),
    }
}

#[test]
fn equality_agrees_with_serde_json_and_no_damage_panics() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let [one, other] = [(); 2].map(|()| random_value(&mut random, 3));
        let text = one.to_string();
        assert_eq!(difference(&text, &format!("{one:#}"), true), "");
        let is_equal = difference(&text, &other.to_string(), true).is_empty();
        assert_eq!(is_equal, one == other, "{one} {other}");

        let mut damaged = text.into_bytes();
        let at = random.usize(..damaged.len());
        damaged[at] = random.choice(*b"[]{},:\" -1e.\\").unwrap();
        if Json::read(&damaged).is_ok() {
            assert!(serde_json::from_slice::<serde_json::Value>(&damaged).is_ok());
        }
    }
}
