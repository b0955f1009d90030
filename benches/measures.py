"""What is measured, on which peers, and how samples are taken."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from peers import WRITERS
from process import BenchError
from programs import Programs
from suite import Suite
from workload import make_stories

SECONDS_PER_PEER = 30

Sample = dict[str, float]
"""One value for each figure of a measure, by the figure's unit."""

CRATES, CPU_SECONDS, SECONDS, MILLISECONDS, MIB = "crates", "CPU s", "s", "ms", "MiB"

Subject = TypeVar("Subject", Suite, Programs)


@dataclass(frozen=True)
class Measure(Generic[Subject]):
    name: str
    title: str
    units: tuple[str, ...]
    scenarios: int
    repeat: int
    peers: tuple[str, ...]
    sample: Callable[[Subject], Sample]
    warm_up: Callable[[Subject], object] | None


@dataclass
class Result:
    measure: Measure[Any]
    scenarios: int
    samples: dict[str, list[Sample]] = field(default_factory=dict)
    failed: list[str] = field(default_factory=list)


def crates(suite: Suite) -> Sample:
    return {CRATES: suite.crates()}


def cold(suite: Suite) -> Sample:
    build = suite.cold_build()
    suite.run_binary()
    return {CPU_SECONDS: build.cpu_seconds}


def rebuild(suite: Suite) -> Sample:
    build = suite.edit_and_build()
    suite.run_binary()
    return {SECONDS: build.wall_seconds}


def rebuild_and_run(suite: Suite) -> Sample:
    return {SECONDS: suite.edit_and_test().wall_seconds}


def compiler_memory(suite: Suite) -> Sample:
    return {MIB: suite.compile_from_scratch().peak_mib}


def run(suite: Suite) -> Sample:
    finished = suite.run_binary()
    return {SECONDS: finished.wall_seconds, MIB: finished.peak_mib}


def nextest(suite: Suite) -> Sample:
    return {SECONDS: suite.nextest().wall_seconds}


def run_programs(programs: Programs) -> Sample:
    return {MILLISECONDS: programs.run().wall_seconds * 1000}


EVERY_PEER = tuple(WRITERS)
# rstest-bdd compiles each scenario of a document into a test, so it belongs to both groups.
IN_CODE = ("plain", "rstest-bdd", "narrative", "bdd")
IN_DOCUMENTS = ("cucumber", "rstest-bdd", "bdd-documents")
READ_AT_RUN_TIME = ("cucumber", "bdd-documents")
TESTERS = ("trycmd", "bdd-cli")

MEASURES: tuple[Measure[Any], ...] = (
    Measure("crates", "Crates in the tree", (CRATES,), 100, 1, EVERY_PEER, crates, None),
    Measure("cold", "Cold build, {:,} scenarios", (CPU_SECONDS,), 100, 3, EVERY_PEER, cold, None),
    Measure("rebuild", "Edit a step, rebuild, {:,} in code", (SECONDS,), 1000, 5, IN_CODE, rebuild, Suite.run_binary),
    Measure(
        "rebuild-documents",
        "Edit a step, rebuild and run, {:,} in documents",
        (SECONDS,),
        1000,
        5,
        IN_DOCUMENTS,
        rebuild_and_run,
        Suite.run_binary,
    ),
    Measure("memory", "Compiler memory, {:,} in code", (MIB,), 1000, 3, IN_CODE, compiler_memory, Suite.run_binary),
    Measure("run", "Run {:,} in code", (SECONDS,), 1000, 21, IN_CODE, run, Suite.run_binary),
    Measure(
        "run-documents", "Run {:,} in documents", (SECONDS, MIB), 10_000, 5, READ_AT_RUN_TIME, run, Suite.run_binary
    ),
    Measure("nextest", "nextest, {:,}", (SECONDS,), 100, 9, IN_CODE, nextest, Suite.nextest),
    Measure("commands", "Run {:,} commands", (MILLISECONDS,), 1000, 9, ("shell", *TESTERS), run_programs, Programs.run),
    Measure(
        "start", "Start, and run one command", (MILLISECONDS,), 1, 21, ("alone", *TESTERS), run_programs, Programs.run
    ),
)


class Bench:
    def __init__(self, work: Path, peers: Sequence[str], scenarios: int | None, repeat: int | None) -> None:
        self.work = work
        self.peers = peers
        self.scenarios = scenarios
        self.repeat = repeat
        self._suites: dict[str, Suite | Programs] = {}

    def _suite(self, peer: str, scenarios: int) -> Suite | Programs:
        if peer not in self._suites or self._suites[peer].scenarios != scenarios:
            if peer in WRITERS:
                files, directory = WRITERS[peer](make_stories(scenarios)), self.work / peer
                self._suites[peer] = Suite(files, scenarios, directory, directory / "target")
            else:
                self._suites[peer] = Programs(peer, scenarios, self.work)
        return self._suites[peer]

    def take(self, measure: Measure[Any]) -> Result:
        """Samples the peers in turn, round after round, so that noise falls on all alike.

        Unless the number of repeats was given, a peer drops out once it has used its time.
        """
        result = Result(measure, self.scenarios or measure.scenarios)
        spent = {peer: 0.0 for peer in self.peers if peer in measure.peers}
        for round_number in range(self.repeat or measure.repeat):
            for peer in spent:
                if peer in result.failed or (self.repeat is None and spent[peer] > SECONDS_PER_PEER):
                    continue
                try:
                    suite = self._suite(peer, result.scenarios)
                    if round_number == 0:
                        print(f"{measure.name}: {peer}", file=sys.stderr)
                        if measure.warm_up:
                            measure.warm_up(suite)
                    start = time.monotonic()
                    sample = measure.sample(suite)
                except BenchError as error:
                    print(f"error: {measure.name}: {peer}: {error}", file=sys.stderr)
                    result.failed.append(peer)
                    result.samples.pop(peer, None)
                else:
                    spent[peer] += time.monotonic() - start
                    result.samples.setdefault(peer, []).append(sample)
        return result
