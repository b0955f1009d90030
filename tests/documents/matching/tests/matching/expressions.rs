//! The matcher and its keys: against Cucumber's test data, and against regular expressions on random input.

use std::fs;

use bdd_documents::matching::{ExpressionError, Matcher};
use bdd_syntax::pattern::expression::{self, Node};
use bdd_syntax::pattern::keys;
use bdd_syntax::pattern::regex::Outline;
use fastrand::Rng;
use regex_lite::Regex;
use yaml_rust2::{Yaml, YamlLoader};

fn arguments(matcher: &Matcher, text: &str) -> Option<Vec<String>> {
    Some(
        matcher
            .captures(text)?
            .iter()
            .map(|captured| captured.value(text).expect("it took part"))
            .collect(),
    )
}

#[test]
#[ignore = "needs ../shared/conformance"]
fn cucumbers_own_cases_pass() {
    let mut count = 0;
    for entry in fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../../shared/conformance/expressions"
    ))
    .unwrap()
    {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "yaml") {
            continue;
        }
        count += 1;
        let case = &YamlLoader::load_from_str(&fs::read_to_string(&path).unwrap()).unwrap()[0];
        let exception = case["exception"].as_str().unwrap_or("none");
        match Matcher::expression(case["expression"].as_str().unwrap()) {
            Err(ExpressionError::Syntax(error)) => {
                assert!(
                    exception.contains(&format!("column {}:", error.column)),
                    "{path:?}"
                )
            }
            Err(ExpressionError::UnknownType(name)) => {
                assert!(exception.contains(&format!("type '{name}'")), "{path:?}")
            }
            Ok(matcher) => {
                assert_eq!(exception, "none", "{path:?}");
                let (found, expected) = (
                    arguments(&matcher, case["text"].as_str().unwrap()),
                    case["expected_args"].as_vec(),
                );
                assert_eq!(
                    found.as_ref().map(Vec::len),
                    expected.map(Vec::len),
                    "{path:?}"
                );
                for (found, expected) in found.iter().flatten().zip(expected.into_iter().flatten())
                {
                    match expected {
                        Yaml::Integer(number) => assert_eq!(found.parse(), Ok(*number), "{path:?}"),
                        Yaml::Real(_) => {
                            assert_eq!(found.parse().ok(), expected.as_f64(), "{path:?}")
                        }
                        _ => assert_eq!(Some(&**found), expected.as_str(), "{path:?}"),
                    }
                }
            }
        }
    }
    assert!(count >= 65, "only {count} cases were found");
}

struct Random(Rng);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0.usize(..bound)
    }

    /// Up to `most` of the pieces, which commas separate.
    fn text(&mut self, pieces: &str, most: usize) -> String {
        let pieces: Vec<_> = pieces.split(',').collect();
        (0..self.below(most + 1))
            .map(|_| pieces[self.below(pieces.len())])
            .collect()
    }
}

#[track_caller]
fn has_keys(text: &str, required: &[u8], pattern: &str) {
    let own = keys::to_bytes(&keys::of_text(text));
    assert!(
        required
            .chunks(2)
            .all(|key| own.chunks(2).any(|own| own == key)),
        "the index hides {pattern:?} from {text:?}"
    );
}

/// The translation that Cucumber's implementations make.
fn as_regex(nodes: &[Node]) -> String {
    let node = |node: &Node| match node {
        Node::Text(text) => regex_lite::escape(text),
        Node::Optional(text) => format!("(?:{})?", regex_lite::escape(text)),
        Node::Alternation(all) => format!(
            "(?:{})",
            all.iter()
                .map(|one| as_regex(one))
                .collect::<Vec<_>>()
                .join("|")
        ),
        Node::Parameter(name) => match &**name {
            "int" => r"(-?\d+)",
            "word" => r"([^\s]+)",
            "string" => r#"("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"#,
            _ => "(.*)",
        }
        .to_owned(),
    };
    nodes.iter().map(node).collect()
}

#[test]
fn random_expressions_match_as_their_regular_expressions_do() {
    let (mut random, mut matched, mut refused) = (Random(Rng::with_seed(5)), 0, 0);
    for _ in 0..3000 {
        let source = random.text(
            r"a,a,b, , ,é,(a),/,{int},{word},{string},{},{},(,),{,},\",
            6,
        );
        let Ok(matcher) = Matcher::expression(&source) else {
            refused += 1;
            continue;
        };
        let nodes = expression::parse(&source).unwrap();
        let regex = Regex::new(&format!("^{}$", as_regex(&nodes))).unwrap();
        for _ in 0..40 {
            let text = random.text(r#"a,a,b, , ,é,1,-,"a",",',\,)"#, 5);
            let expected = regex
                .captures(&text)
                .map(|all| all.iter().skip(1).map(|one| Some(one?.range())).collect());
            let found = matcher.captures(&text).map(|all| {
                all.into_iter()
                    .map(|one| one.group.span)
                    .collect::<Vec<_>>()
            });
            assert_eq!(found, expected, "{source:?} on {text:?}");
            if found.is_some() {
                matched += 1;
                has_keys(&text, &keys::of_expression(&nodes), &source);
            }
        }
    }
    assert!(
        matched > 3000 && refused > 300,
        "{matched} matched, and {refused} were refused"
    );
}

#[test]
fn any_text_matches_itself_once_escaped() {
    let mut random = Random(Rng::with_seed(6));
    for _ in 0..1000 {
        let text = random.text("a, ,\t,é,(,),{,},/,\\", 8);
        assert_eq!(
            arguments(
                &Matcher::expression(&expression::escape(&text)).unwrap(),
                &text
            ),
            Some(vec![]),
            "{text:?}"
        );
    }
}

#[test]
fn the_outline_of_a_random_regular_expression_agrees_with_it() {
    let (mut random, mut indexed) = (Random(Rng::with_seed(7)), 0);
    for _ in 0..20_000 {
        let source = random.text(
            r"a,b, , , a ,^,$,(,),(?:,(?i),(?<n>,|,?,*,{0},[,],[[:alpha:]],\(,\b,\x61,\x{61},.,é",
            7,
        );
        let outline = Outline::of(&source);
        let Ok(regex) = Regex::new(&source) else {
            continue;
        };
        let required = outline.keys();
        // The macro refuses a group that is repeated no times, which regex-lite may not count.
        assert!(
            outline.groups.len() + 1 == regex.captures_len() || source.contains("{0}"),
            "{source:?}"
        );
        for _ in 0..if required.is_empty() { 0 } else { 30 } {
            let text = random.text("a,a,A,b, , , a ,é,(", 6);
            if regex.is_match(&text) {
                indexed += 1;
                has_keys(&text, &required, &source);
            }
        }
    }
    assert!(indexed > 2000, "only {indexed} matches had keys");
}

#[test]
fn hostile_input_takes_linear_time_and_no_stack() {
    let started = std::time::Instant::now();
    let matcher = Matcher::expression(&("{} {word}(a)".repeat(10) + "!")).unwrap();
    assert_eq!(arguments(&matcher, &"a ".repeat(10_000)), None);
    assert!(Matcher::expression(&"(".repeat(100_000)).is_err());
    assert!(started.elapsed().as_secs() < 20);
}
