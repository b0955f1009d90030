//! Tag expressions: chosen cases, random trees, and Cucumber's own test data.

use bdd_syntax::tags::TagExpression;
use fastrand::Rng;
use yaml_rust2::{Yaml, YamlLoader};

fn parse(text: &str) -> TagExpression {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn error(text: &str) -> String {
    text.parse::<TagExpression>().expect_err(text).to_string()
}

#[test]
fn the_at_sign_is_optional_and_the_rest_is_exact() {
    for (text, tag, expected) in [
        ("@é", "é", true),
        ("é", "@é", true),
        ("@db", "DB", false),
        ("@db", "db2", false),
    ] {
        assert_eq!(
            parse(text).matches(&[tag.to_owned()]),
            expected,
            "{text} on {tag}"
        );
    }
}

#[test]
fn any_white_space_separates() {
    assert_eq!(parse("\t@db\r\nand(@ui) "), parse("@db and @ui"));
    assert!(parse(" \r\n").matches(&[]));
}

#[test]
fn mistakes_are_named() {
    for (text, cause) in [
        ("not", "Expected operand."),
        ("()", "Expected operand."),
        ("@db AND @ui", "Expected operator."),
        ("(@db", "Unmatched (."),
        ("@db)", "Unmatched )."),
        (r"@d\b", "Illegal escape before \"b\"."),
        (r"@db\", "Nothing follows the last backslash."),
    ] {
        assert!(error(text).ends_with(cause), "{}", error(text));
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    assert!(
        parse(&format!(
            "{}db{}",
            "not (".repeat(50_001),
            ")".repeat(50_001)
        ))
        .matches(&[])
    );
}

/// Each tag as it is written, its name, and the subsets of the three (one a bit) that hold it.
const TAGS: [(&str, &str, u8); 3] = [
    ("@db", "db", 0xaa),
    (r"a\ b", "a b", 0xcc),
    (r"\(\\", r"(\", 0xf0),
];

/// A random expression that binds at least as tightly as `level`, and its truth table.
fn random(seed: &mut Rng, depth: u32, level: u64) -> (String, u8) {
    let kind = if depth == 0 { 3 } else { seed.u64(..4) };
    if kind == 3 {
        let (text, _, table) = TAGS[seed.usize(..3)];
        return (text.to_owned(), table);
    }
    let [(left, a), (right, b)] = [(); 2].map(|()| random(seed, depth - 1, kind));
    let (text, table) = match kind {
        0 => (format!("{left} or {right}"), a | b),
        1 => (format!("{left} and {right}"), a & b),
        _ => (format!("not {left}"), !a),
    };
    (
        if kind < level {
            format!("({text})")
        } else {
            text
        },
        table,
    )
}

#[test]
fn random_expressions_match_their_truth_tables_and_survive_printing() {
    let mut seed = Rng::with_seed(7);
    for _ in 0..1000 {
        let (text, table) = random(&mut seed, 4, 0);
        let expression = parse(&text);
        assert_eq!(parse(&expression.to_string()), expression, "{text}");
        for subset in 0..8 {
            let tags: Vec<_> = TAGS
                .iter()
                .filter(|tag| tag.2 >> subset & 1 == 1)
                .map(|tag| tag.1.to_owned())
                .collect();
            assert_eq!(
                expression.matches(&tags),
                table >> subset & 1 == 1,
                "{text} on {tags:?}"
            );
        }
    }
}

#[test]
fn random_text_is_refused_or_survives_printing() {
    const PIECES: [&str; 12] = [
        "not ", " and ", " or ", "(", ")", "\\", " ", "\n", "\0", "@", "a", "é",
    ];
    let (mut seed, mut parsed) = (Rng::with_seed(11), 0);
    for round in 0..20_000 {
        let text: String = (0..round % 10)
            .map(|_| PIECES[seed.usize(..PIECES.len())])
            .collect();
        if let Ok(expression) = text.parse::<TagExpression>() {
            assert_eq!(
                parse(&expression.to_string()).matches(&[]),
                expression.matches(&[]),
                "{text:?}"
            );
            parsed += 1;
        }
    }
    assert!((2000..18_000).contains(&parsed), "{parsed}");
}

fn cases(file: &str) -> Vec<Yaml> {
    let path = format!(
        "{}/../../shared/conformance/tag-expressions/{file}.yml",
        env!("CARGO_MANIFEST_DIR")
    );
    let text = std::fs::read_to_string(&path).expect(&path);
    let cases = YamlLoader::load_from_str(&text)
        .unwrap()
        .remove(0)
        .into_vec()
        .unwrap();
    assert!(!cases.is_empty(), "{path}");
    cases
}

#[test]
#[ignore = "needs ../shared"]
fn cucumbers_tag_expression_cases_pass() {
    let text = |value: &Yaml| value.as_str().unwrap().to_owned();
    for case in cases("parsing") {
        assert_eq!(
            parse(&text(&case["expression"])).to_string(),
            text(&case["formatted"])
        );
    }
    for case in cases("errors") {
        assert_eq!(error(&text(&case["expression"])), text(&case["error"]));
    }
    for case in cases("evaluations") {
        let expression = parse(&text(&case["expression"]));
        for test in case["tests"].as_vec().unwrap() {
            let tags: Vec<_> = test["variables"]
                .as_vec()
                .unwrap()
                .iter()
                .map(text)
                .collect();
            assert_eq!(
                Some(expression.matches(&tags)),
                test["result"].as_bool(),
                "{expression} on {tags:?}"
            );
        }
    }
}
