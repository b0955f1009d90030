#!/usr/bin/env python3
"""Time every form of scenario, report and interface at three sizes, unusual shapes of suite, and how costs grow.

Prints Markdown. A run counts only if its closing line has the expected number of scenarios with the
expected outcome; otherwise its row says so, and the exit status is 2. Needs what compare.py needs.
A slow row takes minutes, and form/story/10000, with its 50,000 step definitions, some 15 GiB.
"""

from __future__ import annotations

import argparse
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Literal

import forms
import growth
from compare import add_work_option, machine, positive
from peers import MARKS, Files, write_bdd, write_bdd_documents, write_plain
from process import BenchError, Finished, run, tail
from programs import Programs
from suite import PASSED, Suite
from workload import Story, make_stories

SIZES = (10, 1000, 10_000)
SECONDS_PER_FIGURE = 2
REPORTS = ("html", "pretty", "progress", "summary", "markdown", "junit", "json", "message", "usage", "rerun", "badge")

Writer = Callable[[int], Files]


@dataclass(frozen=True)
class Project:
    name: str
    write: Writer
    in_code: bool = False
    outcome: str = "passed"
    # Whether what grows is inside its one scenario.
    is_one_scenario: bool = False


@dataclass(frozen=True)
class Row:
    """Without a project, the `bdd` command runs command steps."""

    label: str
    project: Project | None
    size: int
    through: Literal["binary", "cargo", "nextest"] = "binary"
    report: str | None = None
    rebuild: bool = False

    @property
    def name(self) -> str:
        return f"{self.label}/{self.size}"

    @property
    def scenarios(self) -> int:
        return 1 if self.project and self.project.is_one_scenario else self.size

    @property
    def slow(self) -> bool:
        in_code = self.project is not None and self.project.in_code
        return self.size == SIZES[-1] and (in_code or self.through == "nextest")


def of(write: Callable[[Sequence[Story]], Files], stories: Callable[[int], list[Story]] = make_stories) -> Writer:
    return lambda count: write(stories(count))


def then(write: Writer, change: Callable[[Files], Files]) -> Writer:
    return lambda count: change(write(count))


def shape(name: str, project: Callable[[Callable[[Sequence[Story]], Files]], Writer], outcome: str) -> list[Project]:
    """The same shape in code and in documents."""
    return [
        Project(f"{name}-calls", project(write_bdd), True, outcome),
        Project(f"{name}-feature", project(write_bdd_documents), False, outcome),
    ]


PLAIN = Project("plain", of(write_plain), True)
CALLS = Project("calls", of(write_bdd), True)
DOCUMENTS = [Project(ending, of(partial(write_bdd_documents, ending=ending))) for ending in MARKS]
GHERKIN = DOCUMENTS[0]
FORMS = [
    PLAIN,
    CALLS,
    Project("calls-with-documents", of(lambda stories: write_bdd(stories, "documents")), True),
    Project("inline", of(forms.inline), True),
    Project("story", of(forms.story_as_scenario), True),
    Project("builder", forms.builder),
    *DOCUMENTS,
]
UNDEFINED = of(write_bdd_documents, forms.undefined)
SHAPES: dict[int, list[Project]] = {
    1000: [
        *shape("40-steps", lambda write: of(write, forms.forty_steps), "passed"),
        *shape("2000-definitions", lambda write: then(of(write), forms.many_definitions), "passed"),
        *shape("async", lambda write: then(of(write), forms.async_steps), "passed"),
        *shape("failing", lambda write: of(write, forms.failing), "failed"),
        Project("undefined", UNDEFINED, outcome="undefined"),
        Project("undefined-2000-definitions", then(UNDEFINED, forms.many_definitions), outcome="undefined"),
    ],
    500: [
        Project("examples-calls", lambda count: forms.examples_in_code(count, write_bdd([])), True),
        Project("examples-feature", forms.examples_in_a_document),
    ],
    50: [Project("tables-1000x10", forms.large_tables), Project("attachments-1MiB", forms.large_attachments)],
}
# Each is timed at its usual size, and at ten times that.
GROWTH = [
    (5, Project("composite-depth", growth.deep_composites, in_code=True, is_one_scenario=True)),
    (5, Project("composite-calls", growth.wide_composites, in_code=True, is_one_scenario=True)),
    (20, Project("each-values", growth.each_value, in_code=True)),
    (500, Project("steps", growth.many_steps, is_one_scenario=True)),
    (10_000, Project("task-events", growth.events_of_a_task, outcome="failed", is_one_scenario=True)),
    (500, Project("shared-events", growth.events_of_shared_state, outcome="failed", is_one_scenario=True)),
    (200, Project("tasks-left-running", growth.tasks_left_running)),
    (30, Project("transcript", growth.long_transcript, is_one_scenario=True)),
    (10_000, Project("repeated-line", growth.repeated_line, is_one_scenario=True)),
    (2000, Project("lost-lines", growth.lost_lines, outcome="failed", is_one_scenario=True)),
    (2000, Project("waits", growth.many_waits, is_one_scenario=True)),
    (20_000, Project("chatty-program", growth.chatty_program, is_one_scenario=True)),
    (1000, Project("json", growth.large_json, is_one_scenario=True)),
]


def all_rows() -> Iterator[Row]:
    for project in FORMS:
        yield from (Row(f"form/{project.name}", project, size, rebuild=project.in_code) for size in SIZES)
    yield from (Row("form/commands-through-bdd", None, size) for size in SIZES)
    for project in (PLAIN, CALLS, GHERKIN):
        yield from (Row(f"cargo-test/{project.name}", project, size, "cargo") for size in SIZES)
        yield from (Row(f"nextest/{project.name}", project, size, "nextest") for size in SIZES)
    for report in ("none", *REPORTS):
        yield from (Row(f"report/{report}", GHERKIN, size, report=report) for size in SIZES)
    for size, projects in SHAPES.items():
        yield from (Row(f"shape/{project.name}", project, size, rebuild=project.in_code) for project in projects)
    for usual, project in GROWTH:
        for size in (usual, 10 * usual):
            yield Row(f"growth/{project.name}", project, size, rebuild=project.in_code)


def run_once(row: Row, suite: Suite, outcome: str) -> Finished:
    if row.through == "nextest":
        return suite.nextest()
    command, env = (["cargo", "test", "--test", "suite"], suite.env) if row.through == "cargo" else suite.launch()
    report = suite.directory / "report.out"
    report.unlink(missing_ok=True)
    if row.report:
        env = env | {"BDD_REPORT": "none" if row.report == "none" else f"{row.report}:{report}"}
    finished = run(command, suite.directory, env, fails=outcome != "passed")
    closing = PASSED if row.project is PLAIN else re.compile(rf"^\d+ scenarios?\b.*?\b(\d+) {outcome}", re.MULTILINE)
    if {int(count) for count in closing.findall(finished.output)} != {row.scenarios}:
        raise BenchError(f"expected {row.scenarios} scenarios to end as {outcome}:\n{tail(finished.output)}")
    if report.exists() != (row.report not in (None, "none")):
        raise BenchError(f"the report `{row.report}` was not written")
    return finished


def sample(action: Callable[[], Finished], repeat: int) -> list[Finished]:
    """The first run warms up, and counts only if it leaves no time for another."""
    deadline, taken = time.monotonic() + SECONDS_PER_FIGURE, [action()]
    while len(taken) <= repeat and time.monotonic() < deadline:
        taken.append(action())
    return taken[1:] or taken


def cells(taken: Sequence[Finished]) -> list[str]:
    wall, cpu, peak = map(
        statistics.median, zip(*((f.wall_seconds, f.cpu_seconds, f.peak_mib) for f in taken), strict=True)
    )
    return [f"{wall:.3f}", f"{cpu:.3f}", f"{peak:.0f}"]


def measure(row: Row, work: Path, repeat: int) -> list[str]:
    if row.project is None:
        return cells(sample(Programs("bdd-cli", row.scenarios, work).run, repeat))
    # The projects share their built dependencies, and Cargo tells them apart by their versions.
    name = f"{row.project.name}-{row.size}"
    files = row.project.write(row.size)
    files["Cargo.toml"] = files["Cargo.toml"].replace('"0.0.0"', f'"0.0.0-{name}"')
    suite = Suite(files, row.scenarios, work / "shapes" / name, work / "shapes" / "target")
    suite.build()
    rebuilt = cells(sample(suite.edit_and_build, repeat)) if row.rebuild else []
    return cells(sample(partial(run_once, row, suite, row.project.outcome), repeat)) + rebuilt


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", default=["*"], metavar="ROW", help="patterns such as 'report/*/10000'")
    parser.add_argument("--list", action="store_true", help="only name the rows")
    parser.add_argument("--slow", action="store_true", help="add 10,000 scenarios in code and under nextest")
    parser.add_argument("--repeat", type=positive, default=3, metavar="N", help="take at most N samples (default: 3)")
    add_work_option(parser)
    args = parser.parse_args()
    offered = [row for row in all_rows() if args.slow or not row.slow]
    for pattern in args.rows:
        if not any(fnmatchcase(row.name, pattern) for row in offered):
            parser.error(f"no row matches {pattern!r}; see --list and --slow")
    rows = [row for row in offered if any(fnmatchcase(row.name, pattern) for pattern in args.rows)]
    if args.list:
        print(*(row.name for row in rows), sep="\n")
        return 0

    print(f"{machine(parser)} Medians. A rebuild follows an edit to one step.\n")
    print("| Row | Size | Run, s | CPU s | MiB | Rebuild, s | CPU s | MiB |\n|---|" + "--:|" * 7)
    status = 0
    for row in rows:
        try:
            figures = measure(row, args.work.resolve(), args.repeat)
        except BenchError as error:
            print(f"error: {row.name}: {error}", file=sys.stderr)
            figures, status = ["failed"], 2
        print("|", " | ".join([row.label, f"{row.size:,}", *figures, *["–"] * (6 - len(figures))]), "|", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
