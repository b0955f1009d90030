"""Writes the workload as a cargo project in each peer's idiomatic form.

To add a peer, write a function from stories to files, list it in WRITERS, and name
it in the measures that apply to it.
"""

from __future__ import annotations

import json
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from workload import ACCOUNTS, BANK_RS, STEP_DEFS, Scenario, Step, StepDef, Story

Files = dict[str, str]

ROOT = Path(__file__).resolve().parent.parent
STEPS_FILE = "tests/suite/steps.rs"
CUCUMBER = 'cucumber = "0.23"'
# What stands before a feature, a scenario and a step, by the ending of the document's name.
MARKS = {
    "feature": ("", "  ", "    "),
    "feature.md": ("# ", "## ", "* "),
    "md": ("# ", "## ", "- "),
    "adoc": ("= ", "== ", "* "),
}

# --- Pieces the writers share ------------------------------------------------


def lines(items: Iterable[str]) -> str:
    return "".join(f"{item}\n" for item in items)


def project(
    dev_dependencies: Sequence[str], *, name: str = "bank", library: str = BANK_RS, harness: bool = True
) -> Files:
    manifest = [
        f'[package]\nname = "{name}"\nversion = "0.0.0"\nedition = "2024"\n',
        "[workspace]\n",
        "[lib]\ntest = false\ndoctest = false\n",
        f'[[test]]\nname = "suite"\nharness = {str(harness).lower()}\n',
        "[dev-dependencies]",
        *dev_dependencies,
    ]
    return {"Cargo.toml": lines(manifest), "src/lib.rs": library}


def steps_rs(
    *,
    imports: str = "",
    derives: str = "Debug, Default",
    attribute: Callable[[StepDef], str] = lambda _: "",
    string_type: str = "&str",
    then_receiver: str = "&Bank",
) -> Files:
    """The world and the 50 step functions."""
    fields = lines(f"    pub {account}: bank::Account," for account in ACCOUNTS)
    items = [f"{imports}#[derive({derives})]\npub struct Bank {{\n{fields}}}\n"]
    for step in STEP_DEFS:
        args = f"bank: {then_receiver if step.keyword == 'then' else '&mut Bank'}"
        if param := step.param:
            args += f", {param.name}: {string_type if param.kind == 'string' else param.rust_type}"
        items.append(f"{attribute(step)}pub fn {step.name}({args}) {{\n    {step.body}\n}}\n")
    return {STEPS_FILE: "\n".join(items)}


def story_modules(stories: Sequence[Story], imports: str, render: Callable[[Scenario], str]) -> Files:
    """One Rust module per story, and the `main.rs` that declares them."""
    files = {f"tests/suite/{s.name}.rs": "\n".join([imports, *map(render, s.scenarios)]) for s in stories}
    return files | {"tests/suite/main.rs": lines(["mod steps;", *(f"mod {s.name};" for s in stories)])}


def feature_files(stories: Sequence[Story], ending: str = "feature") -> Files:
    heading, subheading, bullet = MARKS[ending]

    def feature(story: Story) -> Iterator[str]:
        yield f"{heading}Feature: {story.name}"
        for scenario in story.scenarios:
            yield f"\n{subheading}Scenario: {scenario.name}"
            previous = None
            for step in scenario.steps:
                keyword = step.definition.keyword
                yield f"{bullet}{'And' if keyword == previous else keyword.title()} {step.text}"
                previous = keyword

    return {f"tests/features/{story.name}.{ending}": lines(feature(story)) for story in stories}


# --- One writer per peer -----------------------------------------------------


def write_plain(stories: Sequence[Story]) -> Files:
    def call(step: Step) -> str:
        bank = "&bank" if step.definition.keyword == "then" else "&mut bank"
        return f"    {step.definition.name}({', '.join(filter(None, [bank, step.literal]))});"

    def test(scenario: Scenario) -> str:
        calls = lines(map(call, scenario.steps))
        return f"#[test]\nfn {scenario.name}() {{\n    let mut bank = Bank::default();\n{calls}}}\n"

    return project([]) | steps_rs() | story_modules(stories, "use crate::steps::*;\n", test)


def write_cucumber(stories: Sequence[Story]) -> Files:
    def attribute(step: StepDef) -> str:
        if step.param is None:
            return f'#[{step.keyword}("{step.text}")]\n'
        return f'#[{step.keyword}(expr = "{step.text.format("{" + step.param.kind + "}")}")]\n'

    main = """\
mod steps;

use cucumber::World as _;

fn main() {
    futures::executor::block_on(steps::Bank::run("tests/features"));
}
"""
    return (
        project([CUCUMBER, 'futures = "0.3"'], harness=False)
        | steps_rs(
            imports="use cucumber::{given, then, when};\n\n",
            derives="Debug, Default, cucumber::World",
            attribute=attribute,
            string_type="String",
            then_receiver="&mut Bank",
        )
        | feature_files(stories)
        | {"tests/suite/main.rs": main}
    )


def write_rstest_bdd(stories: Sequence[Story]) -> Files:
    def attribute(step: StepDef) -> str:
        placeholder = ""
        if param := step.param:
            placeholder = f"{{{param.name}:{'i64' if param.kind == 'int' else 'string'}}}"
        return f'#[{step.keyword}("{step.text.format(placeholder)}")]\n'

    main = """\
mod steps;

use steps::Bank;

#[rstest::fixture]
fn bank() -> Bank {
    Bank::default()
}

rstest_bdd_macros::scenarios!("tests/features", fixtures = [bank: Bank]);
"""
    return (
        project(['rstest = "0.26"', 'rstest-bdd = "0.6"', 'rstest-bdd-macros = "0.6"'])
        | steps_rs(imports="use rstest_bdd_macros::{given, then, when};\n\n", attribute=attribute, string_type="String")
        | feature_files(stories)
        | {"tests/suite/main.rs": main}
    )


def write_narrative(stories: Sequence[Story]) -> Files:
    """Narrative has one trait per scenario; each impl delegates to the shared steps."""

    def declare(step: Step) -> str:
        name, text, param = step.definition.name, step.definition.text, step.definition.param
        if param is None:
            return f'    #[step("{text}")]\n    fn {name}();'
        text = text.format(f"{{{param.name}}}")
        return f'    #[step("{text}", {param.name} = {step.literal})]\n    fn {name}({param.name}: {param.rust_type});'

    def implement(step: Step) -> str:
        name, param = step.definition.name, step.definition.param
        formal, actual = (f", {param.name}: {param.rust_type}", f", {param.name}") if param else ("", "")
        signature = f"fn {name}(&mut self{formal}) -> Result<(), Self::Error>"
        return f"    {signature} {{\n        Ok(steps::{name}(self{actual}))\n    }}"

    def test(scenario: Scenario) -> str:
        trait = scenario.name.title().replace("_", "")
        return f"""\
#[narrative::story("{scenario.name}")]
trait {trait} {{
{lines(map(declare, scenario.steps))}}}

impl {trait} for Bank {{
    type Error = std::convert::Infallible;
{lines(map(implement, scenario.steps))}}}

#[test]
fn {scenario.name}() {{
    {trait}Context.run_story(&mut Bank::default()).unwrap();
}}
"""

    imports = "use crate::steps::{self, Bank};\nuse narrative::story::RunStory as _;\n"
    return project(['narrative = "0.12"']) | steps_rs() | story_modules(stories, imports, test)


def bdd_dependency(*features: str) -> str:
    path = json.dumps(str(ROOT), ensure_ascii=False)
    return f"bdd-story = {{ path = {path}, features = {json.dumps(features)} }}"


def bdd_steps() -> Files:
    def attribute(step: StepDef) -> str:
        placeholder = f"{{{step.param.name}}}" if step.param else ""
        return f'#[{step.keyword}("{step.text.format(placeholder)}")]\n'

    return steps_rs(imports="use bdd::prelude::*;\n\n", attribute=attribute)


def write_bdd(stories: Sequence[Story], *features: str) -> Files:
    def test(scenario: Scenario) -> str:
        calls = lines(f"        {s.definition.keyword}({s.definition.name}({s.literal}));" for s in scenario.steps)
        return f"    #[scenario]\n    fn {scenario.name}() {{\n{calls}    }}\n"

    def module(story: Story) -> str:
        narrative = 'as_a = "customer", i_want = "to move money", so_that = "my bills are paid"'
        body = lines(map(test, story.scenarios))
        imports = "    use crate::steps::*;\n    use bdd::prelude::*;\n"
        return f"#[bdd::story({narrative})]\nmod banking {{\n{imports}\n{body}}}\n"

    files = {f"tests/suite/{story.name}.rs": module(story) for story in stories}
    main = lines(["mod steps;", *(f"mod {story.name};" for story in stories)])
    return project([bdd_dependency(*features)]) | bdd_steps() | files | {"tests/suite/main.rs": main}


def write_bdd_documents(stories: Sequence[Story], ending: str = "feature") -> Files:
    return (
        project([bdd_dependency("documents")], harness=False)
        | bdd_steps()
        | feature_files(stories, ending)
        | {"tests/suite/main.rs": 'mod steps;\n\nbdd::main!("tests/features");\n'}
    )


def write_bdd_all_features(stories: Sequence[Story]) -> Files:
    features = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))["features"]
    return write_bdd_documents(stories) | project([bdd_dependency(*features)], harness=False)


WRITERS: dict[str, Callable[[Sequence[Story]], Files]] = {
    "plain": write_plain,
    "cucumber": write_cucumber,
    "rstest-bdd": write_rstest_bdd,
    "narrative": write_narrative,
    "bdd": write_bdd,
    "bdd-documents": write_bdd_documents,
    "bdd-all-features": write_bdd_all_features,
}
