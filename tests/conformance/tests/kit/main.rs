//! Runs each sample of Cucumber's compatibility kit through the runner, and compares the messages.

mod compare;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use support::Launch;

const KIT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../node/node_modules/@cucumber/compatibility-kit/features"
);

/// Samples that have the steps of another. The rest have a program of their own name in `src/bin`.
const SAME_STEPS: [(&str, &str); 5] = [
    (
        "examples-tables-undefined-multiple",
        "examples-tables-undefined",
    ),
    ("multiple-features-reversed", "multiple-features"),
    ("retry-undefined", "empty"),
    ("rules-backgrounds", "backgrounds"),
    ("undefined-multiple", "undefined"),
];

/// docs/compatibility.md says why.
const MISSED: [&str; 2] = ["test-run-exception", "unknown-parameter-type"];

/// The first difference from the expected messages, if there is one.
fn run(sample: &str) -> Option<String> {
    let steps = SAME_STEPS
        .iter()
        .find(|same| same.0 == sample)
        .map_or(sample, |same| same.1);
    if !Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("src/bin/{steps}.rs"))
        .exists()
    {
        return Some(format!("it has no steps: write src/bin/{steps}.rs"));
    }
    let folder = Path::new(KIT).join(sample);
    let arguments =
        fs::read_to_string(folder.join(format!("{sample}.arguments.txt"))).unwrap_or_default();
    // `--error` makes the kit's own runner fail. Here the sample's configuration does.
    let arguments: Vec<_> = arguments
        .split_whitespace()
        .filter(|&argument| argument != "--error")
        .collect();
    let run = Launch::of(
        Path::new(env!("CARGO_BIN_EXE_minimal")).with_file_name(format!("{steps}{EXE_SUFFIX}")),
    )
    .current_dir(&folder)
    .env("CARGO_MANIFEST_DIR", &folder)
    .args(&["--test-threads", "1", "--report", "message,none"])
    .args(&arguments)
    .run();
    let expected = fs::read_to_string(folder.join(format!("{sample}.ndjson"))).unwrap();
    let should_pass = expected
        .lines()
        .last()
        .unwrap()
        .contains(r#""success":true"#);
    compare::difference(&run.stdout, &expected).or_else(|| {
        (run.status.success() != should_pass).then(|| format!("it ended with {}", run.status))
    })
}

#[test]
fn our_messages_are_those_of_the_kit() {
    let folders = fs::read_dir(KIT).expect("`npm ci --prefix tests/node` has installed the kit");
    let mut samples: Vec<_> = folders
        .map(|folder| folder.unwrap().file_name().into_string().unwrap())
        .collect();
    samples.sort();
    let (mut passed, mut surprises) = (0, Vec::new());
    for sample in &samples {
        match (run(sample), MISSED.contains(&sample.as_str())) {
            (None, false) => passed += 1,
            (Some(_), true) => println!("missed: {sample}"),
            (None, true) => surprises.push(format!(
                "{sample} passes: take it off `MISSED` and out of the docs"
            )),
            (Some(difference), false) => surprises.push(format!("{sample}: {difference}")),
        }
    }
    let count = format!("{passed} of {} samples", samples.len());
    println!("Cucumber's compatibility kit: {count} pass");
    assert!(surprises.is_empty(), "{}", surprises.join("\n\n"));

    let docs = include_str!("../../../../docs/compatibility.md");
    assert!(
        docs.contains(&count) && MISSED.iter().all(|sample| docs.contains(sample)),
        "the docs are out of date"
    );
}
