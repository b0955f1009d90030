"""One peer's generated cargo project, and the things a developer does to it."""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
import time
import tomllib
from collections.abc import Callable
from pathlib import Path

from peers import STEPS_FILE, Files
from process import BenchError, Finished, run, tail

MARKER = ".suitegen"

# Settings that would turn the default build or run into another one.
UNSET = ("RUST_BACKTRACE", "RUST_LIB_BACKTRACE", "RUST_TEST_", "CARGO_INCREMENTAL", "CARGO_PROFILE_", "BDD_")

# The closing lines of libtest, cucumber and nextest.
PASSED = re.compile(r"(?:test result:|\bscenarios?\b|\btests? run:).*?\b(\d+) passed")
COMPILING = re.compile(r"^ *Compiling (\S+)", re.MULTILINE)
DESCRIBE_LAUNCH = "import json, os, sys; print(json.dumps([sys.argv[1:], dict(os.environ)]))"


def environment(target: Path) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(UNSET)} | {
        "CARGO_TARGET_DIR": str(target),
        "CARGO_TERM_COLOR": "never",
        "CARGO_TERM_QUIET": "false",
        "RUSTC_WRAPPER": "",
    }


def claim(directory: Path) -> None:
    """Marks a folder as one in which the benchmark may overwrite and remove files."""
    if directory.exists() and any(directory.iterdir()) and not (directory / MARKER).exists():
        raise BenchError(f"{directory} is not empty and was not written by this benchmark")
    directory.mkdir(parents=True, exist_ok=True)
    (directory / MARKER).touch()


def add_a_line(directory: Path) -> None:
    """Adds a statement never seen before to the first step, which moves every later step down a line."""
    path = directory / STEPS_FILE
    source = path.read_text(encoding="utf-8")
    body = source.index("\n", source.index("fn ")) + 1
    statement = f"    std::hint::black_box({time.time_ns()}_u64);\n"
    path.write_text(source[:body] + statement + source[body:], encoding="utf-8")


class Suite:
    """The directory is reused from run to run, so its lock file and built dependencies stay."""

    def __init__(
        self, files: Files, scenarios: int, directory: Path, target: Path, edit: Callable[[Path], None] = add_a_line
    ) -> None:
        self.scenarios = scenarios
        self.directory = directory
        self.target = target
        self.env = environment(self.target)
        self._edit = edit
        self._package = tomllib.loads(files["Cargo.toml"])["package"]["name"]
        self._launch: tuple[list[str], dict[str, str]] | None = None
        self._write(files)

    def _write(self, files: Files) -> None:
        """Leaves files that are already right untouched, so that cargo finds them fresh."""
        claim(self.directory)
        wanted = {self.directory / name: content for name, content in files.items()}
        changed = False
        for path in list(self.directory.glob("tests/*/*")):
            if path not in wanted:
                path.unlink()
                changed = True
        for path, content in wanted.items():
            if not path.exists() or path.read_text(encoding="utf-8") != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(content, encoding="utf-8")
                changed = True
        if changed:
            # A macro that reads documents at compile time cannot tell cargo about new ones.
            (self.directory / "tests/suite/main.rs").touch()

    def cargo(self, *arguments: str) -> Finished:
        return run(["cargo", *arguments], self.directory, self.env)

    def build(self) -> Finished:
        return self.cargo("test", "--test", "suite", "--no-run")

    def cold_build(self) -> Finished:
        self.cargo("fetch")
        self.remove_target()
        return self.build()

    def remove_target(self) -> None:
        if self.target.exists():
            shutil.rmtree(self.target)

    def edit_and_build(self) -> Finished:
        self._edit(self.directory)
        return self._recompiled(self.build())

    def edit_and_test(self) -> Finished:
        self._edit(self.directory)
        return self._passed(self._recompiled(self.cargo("test", "--test", "suite")))

    def launch(self) -> tuple[list[str], dict[str, str]]:
        """The test binary, and the environment that cargo gives it."""
        if self._launch is None:
            runner = json.dumps([sys.executable, "-c", DESCRIBE_LAUNCH], ensure_ascii=False)
            described = self.cargo("test", "--test", "suite", "--config", f"target.'cfg(all())'.runner = {runner}")
            command, env = json.loads(described.stdout)
            self._launch = command, env
        return self._launch

    def run_binary(self) -> Finished:
        """Runs the test binary without cargo's own start-up."""
        command, env = self.launch()
        return self._passed(run(command, self.directory, env))

    def nextest(self) -> Finished:
        return self._passed(self.cargo("nextest", "run", "--test", "suite"))

    def _recompiled(self, finished: Finished) -> Finished:
        compiled = COMPILING.findall(finished.stderr)
        if compiled != [self._package]:
            raise BenchError(f"expected cargo to compile the test crate alone, but it compiled {compiled}")
        return finished

    def _passed(self, finished: Finished) -> Finished:
        if {int(count) for count in PASSED.findall(finished.output)} != {self.scenarios}:
            raise BenchError(f"expected {self.scenarios} scenarios to pass:\n{tail(finished.output)}")
        return finished
