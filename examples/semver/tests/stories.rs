//! The public behaviour of the `semver` crate, which knows nothing of `bdd`.

use bdd::prelude::*;
use semver::{Error, Version, VersionReq};

#[derive(State)]
struct Parsed(Version);

#[derive(State)]
struct Releases(Vec<Version>);

#[derive(State)]
struct Chosen(Option<Version>);

#[given("the releases {versions}")]
fn the_releases(versions: &str) -> Result<Releases, Error> {
    versions
        .split(", ")
        .map(Version::parse)
        .collect::<Result<_, _>>()
        .map(Releases)
}

#[story(
    as_a = "tool author",
    i_want = "to parse versions strictly",
    so_that = "a typo never reaches a registry"
)]
mod parse_versions {
    use super::*;

    #[when("\"{text}\" is parsed")]
    fn parsing(text: &str) -> Result<Parsed, Error> {
        text.parse().map(Parsed)
    }

    #[then("its numbers are {major}, {minor} and {patch}")]
    fn the_numbers_are(parsed: &Parsed, major: u64, minor: u64, patch: u64) {
        assert_eq!(
            (parsed.0.major, parsed.0.minor, parsed.0.patch),
            (major, minor, patch)
        );
    }

    #[then("it is the pre-release {pre} of build {build}")]
    fn the_labels_are(parsed: &Parsed, pre: &str, build: &str) {
        assert_eq!(
            (parsed.0.pre.as_str(), parsed.0.build.as_str()),
            (pre, build)
        );
    }

    #[then("the error mentions \"{words}\"")]
    fn the_error_mentions(failure: &Failure, words: &str) {
        assert!(
            failure.to_string().contains(words),
            "the error is: {failure}"
        );
    }

    #[scenario]
    fn every_part_is_kept() {
        when(parsing("1.20.3-rc.1+linux"));
        then(the_numbers_are(1, 20, 3));
        and(the_labels_are("rc.1", "linux"));
    }

    #[scenario]
    #[example(text = "1.2", words = "unexpected end of input")]
    #[example(text = "1.02.3", words = "leading zero")]
    #[example(text = "v1.2.3", words = "unexpected character 'v'")]
    fn a_malformed_version_is_refused(text: &str, words: &str) {
        when(fails(parsing(text)));
        then(the_error_mentions(words));
    }
}

#[story(
    as_a = "release manager",
    i_want = "versions to sort by precedence",
    so_that = "the newest comes last"
)]
mod sort_versions {
    use super::*;

    #[when]
    fn they_are_sorted(releases: &mut Releases) {
        releases.0.sort();
    }

    #[then]
    fn the_order_is(releases: &Releases, versions: &str) {
        assert_eq!(
            releases
                .0
                .iter()
                .map(Version::to_string)
                .collect::<Vec<_>>()
                .join(", "),
            versions
        );
    }

    #[scenario]
    fn numbers_compare_as_numbers() {
        given(the_releases("1.10.0, 1.9.0, 1.2.0"));
        when(they_are_sorted());
        then(the_order_is("1.2.0, 1.9.0, 1.10.0"));
    }

    #[scenario("A pre-release comes before its release")]
    fn pre_releases() {
        given(the_releases(
            "1.0.0, 1.0.0-beta.11, 1.0.0-beta.2, 1.0.0-alpha",
        ));
        when(they_are_sorted());
        then(the_order_is(
            "1.0.0-alpha, 1.0.0-beta.2, 1.0.0-beta.11, 1.0.0",
        ));
    }
}

#[story(
    as_a = "crate author",
    i_want = "the newest compatible release",
    so_that = "I get fixes and no breakage"
)]
mod match_requirements {
    use super::*;

    #[when("a manifest asks for \"{requirement}\"")]
    fn asks_for(releases: &Releases, requirement: &str) -> Result<Chosen, Error> {
        let requirement = VersionReq::parse(requirement)?;
        Ok(Chosen(
            releases
                .0
                .iter()
                .filter(|release| requirement.matches(release))
                .max()
                .cloned(),
        ))
    }

    #[then("the newest match is {version}")]
    fn it_gets(chosen: &Chosen, version: &str) {
        assert_eq!(
            chosen.0.as_ref().map(Version::to_string).as_deref(),
            Some(version)
        );
    }

    #[then]
    fn nothing_matches(chosen: &Chosen) {
        assert_eq!(chosen.0, None);
    }

    #[scenario]
    #[example(requirement = "1.2", newest = "1.9.0")]
    #[example(requirement = "~1.2", newest = "1.2.7")]
    #[example(requirement = "0.3", newest = "0.3.5")]
    fn the_operator_sets_the_limit(requirement: &str, newest: &str) {
        given(the_releases("0.3.5, 0.4.0, 1.2.7, 1.9.0, 2.0.0"));
        when(asks_for(requirement));
        then(it_gets(newest));
    }

    #[scenario("A pre-release must be asked for")]
    fn pre_releases() {
        given(the_releases("1.9.0, 2.1.0-rc.2"));
        when(asks_for(">=2.0.0"));
        then(nothing_matches());
        when(asks_for("2.1.0-rc.1"));
        then(it_gets("2.1.0-rc.2"));
    }
}
