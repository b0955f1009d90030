"""The same runs of one small program, under trycmd and under the `bdd` command."""

from __future__ import annotations

import json
import re
import shutil
from pathlib import Path

from peers import ROOT
from process import BenchError, Finished, run, tail
from suite import PASSED, claim, environment

CASES_PER_FILE = 10

TRYCMD_MANIFEST = """\
[package]
name = "cases"
edition = "2021"

[dependencies]
trycmd = "1"

[workspace]
"""
TRYCMD_MAIN = """\
fn main() {{
    trycmd::TestCases::new().register_bin("echo", std::path::Path::new({program})).case("cases/*.md");
}}
"""
TRYCMD_PASSED = re.compile(r"^Testing .* ok\b", re.MULTILINE)

CASE = {
    "trycmd": "```console\n$ echo case {0}\ncase {0}\n\n```\n\n",
    "bdd-cli": "## Scenario: case {0}\n\n- When I successfully run `echo case {0}`\n- Then I get `case {0}`\n\n",
}


class Programs:
    """Both testers are built in release mode, as an installed command is, and check what the program prints."""

    def __init__(self, peer: str, scenarios: int, work: Path) -> None:
        self.peer = peer
        self.scenarios = scenarios
        self.directory = work / peer
        self.env = environment(self.directory / "target")
        claim(self.directory)
        shutil.rmtree(self.directory / "cases", ignore_errors=True)
        for first in range(0, scenarios, CASES_PER_FILE):
            numbers = range(first, min(first + CASES_PER_FILE, scenarios))
            self._write(f"cases/from_{first}.md", "".join(map(CASE[peer].format, numbers)))
        self.command = self._prepare()

    def _write(self, name: str, content: str) -> None:
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")

    def _build(self, project: Path, binary: str, *arguments: str) -> str:
        run(["cargo", "build", "--release", *arguments], project, self.env)
        return str(self.directory / "target" / "release" / binary)

    def _prepare(self) -> list[str]:
        if self.peer == "trycmd":
            program = shutil.which("echo")
            if program is None:
                raise BenchError("there is no `echo` on PATH")
            self._write("Cargo.toml", TRYCMD_MANIFEST)
            self._write("src/main.rs", TRYCMD_MAIN.format(program=json.dumps(program, ensure_ascii=False)))
            return [self._build(self.directory, "cases")]
        # The slower case: in a Cargo project it also writes its journal and its page.
        self._write("Cargo.toml", "[workspace]\n")
        return [self._build(ROOT, "bdd", "--package", "bdd-cli"), "cases"]

    def run(self) -> Finished:
        finished = run(self.command, self.directory, self.env)
        if self.peer == "bdd-cli":
            counts = {int(count) for count in PASSED.findall(finished.output)}
        else:
            counts = {len(TRYCMD_PASSED.findall(finished.output))}
        if counts != {self.scenarios}:
            raise BenchError(f"expected {self.scenarios} cases to pass:\n{tail(finished.output)}")
        return finished
