"""What is measured, on which peers, and how samples are taken."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from editing import Editing
from peers import WRITERS
from process import BenchError
from programs import Programs
from service import Service, change_a_line
from suite import Suite, claim
from workload import make_stories

SECONDS_PER_PEER = 30

Sample = dict[str, float]
"""One value for each figure of a measure, by the figure's unit."""

CPU_SECONDS, SECONDS, MILLISECONDS, MIB = "CPU s", "s", "ms", "MiB"

Subject = TypeVar("Subject", Suite, Programs, Editing)


@dataclass(frozen=True)
class Measure(Generic[Subject]):
    name: str
    title: str
    scenarios: int
    peers: tuple[str, ...]
    prepare: Callable[[str, int, Path], Subject]
    """Writes a peer's project with this many scenarios in the work folder."""
    warm_up: Callable[[Subject], object] | None
    sample: Callable[[Subject], Sample]
    repeat: int = 5


@dataclass
class Result:
    measure: Measure[Any]
    scenarios: int
    samples: dict[str, list[Sample]] = field(default_factory=dict)
    failed: list[str] = field(default_factory=list)


def bank(peer: str, scenarios: int, work: Path) -> Suite:
    return Suite(WRITERS[peer](make_stories(scenarios)), scenarios, work / peer, work / peer / "target")


def cold_bank(peer: str, scenarios: int, work: Path) -> Suite:
    """A cold build empties its target folder, so it leaves alone the one that the other measures keep."""
    return Suite(WRITERS[peer](make_stories(scenarios)), scenarios, work / peer, work / peer / "cold-target")


def service(shape: Service, peer: str, scenarios: int, work: Path) -> Suite:
    """It shares its built dependencies with the peer's bank."""
    claim(work / peer)
    files = shape.write(peer, scenarios)
    return Suite(files, scenarios, work / f"{peer}-service", work / peer / "target", change_a_line)


def cold(suite: Suite) -> Sample:
    build = suite.cold_build()
    suite.run_binary()
    suite.remove_target()
    return {CPU_SECONDS: build.cpu_seconds}


def rebuild(suite: Suite) -> Sample:
    build = suite.edit_and_build()
    suite.run_binary()
    return {SECONDS: build.wall_seconds}


def rebuild_and_run(suite: Suite) -> Sample:
    return {SECONDS: suite.edit_and_test().wall_seconds}


def run(suite: Suite) -> Sample:
    finished = suite.run_binary()
    return {SECONDS: finished.wall_seconds, MIB: finished.peak_mib}


def nextest(suite: Suite) -> Sample:
    return {SECONDS: suite.nextest().wall_seconds}


def run_programs(programs: Programs) -> Sample:
    return {SECONDS: programs.run().wall_seconds}


def type_a_step(editing: Editing) -> Sample:
    return {MILLISECONDS: 1000 * editing.type_a_step()}


# rstest-bdd compiles each scenario of a document into a test, so it also counts as code.
IN_CODE = ("plain", "rstest-bdd", "narrative", "bdd")

MEASURES: tuple[Measure[Any], ...] = (
    Measure(
        name="rebuild",
        title="Edit a step, rebuild and run, {:,} scenarios in code",
        scenarios=1000,
        peers=IN_CODE,
        prepare=bank,
        warm_up=Suite.run_binary,
        sample=rebuild_and_run,
    ),
    Measure(
        name="rebuild-async",
        title="Edit a step and rebuild, 300 async definitions",
        scenarios=100,
        peers=("plain", "cucumber", "bdd-documents"),
        prepare=partial(service, Service(definitions=300)),
        warm_up=Suite.run_binary,
        sample=rebuild,
    ),
    Measure(
        name="rebuild-documents",
        title="Edit a step, rebuild and run, {:,} in documents",
        scenarios=1000,
        peers=("cucumber", "rstest-bdd", "bdd-documents"),
        prepare=bank,
        warm_up=Suite.run_binary,
        sample=rebuild_and_run,
    ),
    Measure(
        name="run-documents",
        title="Run {:,} in documents",
        scenarios=10_000,
        peers=("cucumber", "bdd-documents"),
        prepare=bank,
        warm_up=Suite.run_binary,
        sample=run,
    ),
    Measure(
        name="waiting",
        title="Run {:,} scenarios that each wait 50 ms",
        scenarios=200,
        peers=("cucumber", "bdd-documents"),
        prepare=partial(service, Service(definitions=30, wait_milliseconds=50)),
        warm_up=Suite.run_binary,
        sample=run,
    ),
    Measure(
        name="nextest",
        title="nextest, {:,} in code",
        scenarios=100,
        peers=IN_CODE,
        prepare=bank,
        warm_up=Suite.nextest,
        sample=nextest,
        repeat=9,
    ),
    Measure(
        name="commands",
        title="`bdd`, release: {:,} commands",
        scenarios=1000,
        peers=("trycmd", "bdd-cli"),
        prepare=Programs,
        warm_up=Programs.run,
        sample=run_programs,
        repeat=9,
    ),
    Measure(
        name="editing",
        title="Diagnostics after an edit, 2,000 definitions and {:,} lines",
        scenarios=1000,
        peers=("bdd-lsp",),
        prepare=Editing,
        warm_up=Editing.run_tests,
        sample=type_a_step,
    ),
    Measure(
        name="cold",
        title="Cold build, {:,} scenarios",
        scenarios=100,
        peers=tuple(WRITERS),
        prepare=cold_bank,
        warm_up=None,
        sample=cold,
        repeat=1,
    ),
)


def take(measure: Measure[Any], peers: Sequence[str], work: Path, scenarios: int | None, repeat: int | None) -> Result:
    """Samples the peers in turn, round after round, so that noise falls on all alike.

    Unless the number of repeats was given, a peer drops out once it has used its time.
    """
    result = Result(measure, scenarios or measure.scenarios)
    subjects = {}
    spent = dict.fromkeys(peers, 0.0)
    for _ in range(repeat or measure.repeat):
        for peer in peers:
            if peer in result.failed or (repeat is None and spent[peer] > SECONDS_PER_PEER):
                continue
            try:
                if peer not in subjects:
                    print(f"{measure.name}: {peer}", file=sys.stderr)
                    subjects[peer] = measure.prepare(peer, result.scenarios, work)
                    if measure.warm_up:
                        measure.warm_up(subjects[peer])
                start = time.monotonic()
                sample = measure.sample(subjects[peer])
            except BenchError as error:
                print(f"error: {measure.name}: {peer}: {error}", file=sys.stderr)
                result.failed.append(peer)
                result.samples.pop(peer, None)
            else:
                spent[peer] += time.monotonic() - start
                result.samples.setdefault(peer, []).append(sample)
    return result
