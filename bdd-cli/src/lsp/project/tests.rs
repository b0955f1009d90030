//! Documents against packages that Cargo really builds.

use std::path::Path;
use std::{env, fs};

use bdd_runner::Environment;
use bdd_runner::editor::{Analysis, Part};
use bdd_runtime::Role;
use support::Package;

use super::Project;

const MANIFEST: &str = "edition = '2024'
[dev-dependencies]
bdd-story = { path = CHECKOUT, features = ['documents'] }
";
const OWN_MAIN: &str = "[[test]]\nname = 'shop'\nharness = false";

const STEPS: &str = r#"
#[derive(bdd::State)]
struct Cart;
#[derive(bdd::State)]
struct Store;
struct Size;

impl std::str::FromStr for Size {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        print!("parsing");
        match text {
            "small" => Ok(Self),
            "odd" => panic!("it is odd"),
            "fatal" => std::process::abort(),
            _ => Err("no such size"),
        }
    }
}

fn ran() {
    std::fs::write("ran", "").unwrap();
}

/// Holds **nothing** yet.
#[bdd::given("an empty cart")]
fn cart() -> Cart { ran(); Cart }

#[bdd::given("a full cart")]
fn full() { given(cart()); and(adds(1, Size)); }

#[bdd::given("I add {count} {size} apples")]
#[bdd::when]
fn adds(_: &Cart, count: u8, size: Size) { ran(); _ = (count, size); }

#[bdd::when("I pay", after(adds))]
fn pays(_: &Store) { ran(); }

#[bdd::then("it is free", tags = "@sale")]
fn free() {}

#[bdd::then("it is twice")]
fn once() {}

#[bdd::then("it is twice")]
fn twice() {}

#[bdd::before]
fn before() { ran(); }

#[bdd::configure]
fn configure(config: &mut bdd::Config) {
    print!("configuring");
    config.each("memory", || Store);
}
"#;

fn project() -> Project {
    Project::new(Environment::of_command()).unwrap()
}

/// Its target directory is the one that all generated packages share, and only Cargo's settings say so.
fn package(name: &str, rest: &str) -> Package {
    Package::with_manifest(name, &format!("{MANIFEST}{rest}"))
        .file(".cargo/config.toml", "build.target-dir = '../target'")
}

fn cargo(package: &Package, arguments: &str) {
    let launch = package.launch(env!("CARGO"), arguments);
    let launch = match env::var_os("CARGO_TARGET_DIR") {
        Some(target) => launch.env("CARGO_TARGET_DIR", target),
        None => launch.env_remove("CARGO_TARGET_DIR"),
    };
    launch.run().passes();
}

/// The marked text and the first line of each diagnostic.
fn marks(analysis: &Analysis, text: &str) -> Vec<String> {
    let diagnostics = analysis.diagnostics.iter();
    diagnostics
        .map(|it| {
            format!(
                "{}: {}",
                &text[it.span.clone()],
                it.message.lines().next().unwrap()
            )
        })
        .collect()
}

fn check(project: &mut Project, path: &Path, steps: &str) -> Vec<String> {
    let text = format!("Feature: é\nScenario: s\n{steps}\n");
    marks(&project.analyse(path, &text), &text)
}

#[test]
fn a_built_binary_checks_unsaved_text_and_runs_nothing() {
    let source = format!("bdd::main!(\"features\");{STEPS}");
    let package = package("editor-rules", OWN_MAIN)
        .file("tests/shop.rs", &source)
        .file("features/saved.feature", "");
    cargo(&package, "test --no-run");
    let path = package.root().join("features/new.feature");
    let mut project = project();
    for (steps, expected) in [
        (
            "Given an empty cart\nWhen I add 2 small apples\nAnd I pay",
            &[][..],
        ),
        ("Given a full cart\nWhen I pay", &[]),
        (
            "Given an empty cart\nWhen I pay",
            &["I pay: `pays` must come after `adds`"],
        ),
        (
            "When I add 2 small apples",
            &["I add 2 small apples: `adds` needs `Cart`, which no earlier step returns"],
        ),
        (
            "Given an empty cart\nWhen I add 2 huge apples\nAnd I add 2 odd apples",
            &[
                "I add 2 huge apples: `huge` does not fit the parameter `size: Size`: no such size",
                "I add 2 odd apples: it is odd",
            ],
        ),
        (
            "Given an empty cart\nWhen I add <n> small apples\nExamples:\n|n|\n|1|\n|300|",
            &[
                "I add <n> small apples: `300` does not fit the parameter `count: u8`: number too large to fit in target type",
            ],
        ),
        (
            "Then it is twice",
            &["it is twice: 2 definitions match this step:"],
        ),
        (
            "Then it is free",
            &["it is free: no definition matches this step in a scenario with these tags"],
        ),
        ("@sale\nScenario: t\nThen it is free", &[]),
        ("@ignore\nScenario: t\nThen it is unwritten", &[]),
        (
            "@retry(x)\nScenario: t\nGiven a full cart",
            &["@retry(x): the tag `@retry(x)` is malformed"],
        ),
    ] {
        assert_eq!(check(&mut project, &path, steps), expected, "{steps}");
    }

    // The step that the reader loses is not missed by those below it.
    let lost = "Given it is new\nadn an empty cart\nWhen I add 2 small apples";
    assert_eq!(check(&mut project, &path, lost).len(), 2);

    let text = "Feature: f\nBackground:\nGiven an empty cart\nScenario: a\nWhen I ad 2 small apples\nScenario: b\nWhen I add 1 small apples";
    let analysis = project.analyse(&path, text);
    let [undefined] = &analysis.diagnostics[..] else {
        panic!("{analysis:?}");
    };
    assert_eq!(undefined.wordings, ["I add 2 small apples"]);
    assert!(
        undefined
            .snippet
            .as_ref()
            .unwrap()
            .starts_with("#[bdd::when(\"I ad {number} small")
    );
    let cart = &analysis.steps[0].definitions[0];
    assert_eq!(cart.doc, "Holds **nothing** yet.");
    let location = cart.location.as_ref().unwrap();
    let line = fs::read_to_string(&location.file).unwrap();
    let line = line.lines().nth(location.line as usize - 1).unwrap();
    assert!(line[location.column as usize - 1..].starts_with("cart()"));

    let definitions = project.definitions(&path);
    let adds = definitions
        .iter()
        .find(|it| it.pattern == "I add {count} {size} apples")
        .unwrap();
    assert_eq!(adds.roles, [Role::Given, Role::When]);
    assert_eq!(adds.parts[1], Part::Placeholder("count".to_owned()));
    assert_eq!(project.take_notices(), [""; 0]);

    let fatal = "Given an empty cart\nWhen I add 2 fatal apples\nThen it is twice";
    assert_eq!(check(&mut project, &path, fatal).len(), 1);
    assert!(project.take_notices()[0].contains("`FromStr`"));
    assert!(!package.root().join("ran").exists());

    assert!(!project.has_changed());
    let package = package.file(
        "tests/shop.rs",
        &format!("{source}#[bdd::given] fn it_is_new() {{}}"),
    );
    cargo(&package, "test --no-run");
    assert!(project.has_changed());
    assert_eq!(check(&mut project, &path, "Given it is new"), [""; 0]);
}

#[test]
fn each_document_is_checked_by_the_test_that_has_run_it() {
    let test = |step: &str| {
        format!(
            "#[bdd::given] fn {step}() {{}}\n#[test] fn documents() {{ bdd::run(bdd::documents(\"features\")); }}"
        )
    };
    let feature = |step: &str| format!("Feature: f\nScenario: s\nGiven {step}");
    let package = package("editor-owners", "")
        .member("inner", MANIFEST)
        .file("tests/owners.rs", &test("outer"))
        .file("features/a.feature", &feature("outer"))
        .file("inner/tests/owners.rs", &test("inner"))
        .file("inner/features/a.feature", &feature("inner"))
        .file("drafts/a.feature", "");
    let path = |folder: &str| package.root().join(folder).join("a.feature");
    let mut project = project();
    for _ in 0..2 {
        assert_eq!(
            check(&mut project, &path("drafts"), "Given nothing"),
            [""; 0]
        );
    }
    assert_eq!(project.take_notices().len(), 1);

    cargo(&package, "test --workspace");
    assert!(project.has_changed());
    let steps = "Given outer\nAnd inner";
    for (folder, expected) in [
        ("features", &["inner: no definition matches this step"][..]),
        (
            "inner/features",
            &["outer: no definition matches this step"],
        ),
        ("drafts", &[]),
    ] {
        assert_eq!(check(&mut project, &path(folder), steps), expected);
    }
    let analysis = project.analyse(&path("features"), &feature("inner"));
    let message = &analysis.diagnostics[0].message;
    assert!(
        message.ends_with("\nhelp: or define it with the quick fix"),
        "{message}"
    );
    assert_eq!(project.take_notices(), [""; 0]);
}

#[test]
fn outside_a_project_the_steps_are_those_of_the_command() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.md");
    let text = "\u{feff}## Scenario: é\r\n\r\n- **When** I rnu `ls`\r\n- Then it succeeds\r\n";
    let mut project = project();
    let analysis = project.analyse(&path, text);
    assert_eq!(
        marks(&analysis, text),
        ["I rnu `ls`: no definition matches this step"]
    );
    assert_eq!(analysis.diagnostics[0].wordings[0], "I run `ls`");
    assert_eq!(&text[analysis.outline[0].line.clone()], "Scenario: é");

    let prose = "# Notes\n\n## Example\n\nText.\n\n```\nnever closed";
    assert_eq!(project.analyse(&path, prose), Analysis::default());
}

#[test]
fn every_span_of_a_half_typed_text_lies_in_it() {
    const PIECES: [&str; 20] = [
        "\n",
        "\n",
        "\r\n",
        "\r",
        " ",
        "é😀",
        "## ",
        "== ",
        "- ",
        "* ",
        "Feature: ",
        "Scenario: ",
        "Background:",
        "Examples:",
        "Given ",
        "And I run `<a>`",
        "| a |",
        "```console\n$ a\n",
        "@t",
        "\"\"\"",
    ];
    let folder = tempfile::tempdir().unwrap();
    let mut project = project();
    let mut random = fastrand::Rng::with_seed(17);
    for _ in 0..500 {
        let pieces: String = (0..random.usize(..30))
            .map(|_| PIECES[random.usize(..PIECES.len())])
            .collect();
        for (name, start) in [
            ("a.feature", "Feature: f\nScenario: s\n"),
            ("a.feature.md", "# Feature: f\n## Scenario: s\n- "),
            ("a.md", "## Scenario: s\n- "),
            ("a.adoc", "== Scenario: s\n* "),
        ] {
            let text = format!("{start}{pieces}");
            let analysis = project.analyse(&folder.path().join(name), &text);
            let mut spans: Vec<_> = analysis.diagnostics.iter().map(|it| &it.span).collect();
            spans.extend(analysis.steps.iter().flat_map(|it| [&it.span, &it.text]));
            spans.extend(analysis.outline.iter().flat_map(|it| [&it.span, &it.line]));
            for span in spans {
                assert!(text.get(span.clone()).is_some(), "{span:?} in {text:?}");
            }
        }
    }
}
