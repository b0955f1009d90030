"""Runs a command and records what it cost."""

from __future__ import annotations

import shlex
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

# A child's peak memory starts from that of its parent, and this process holds whole workloads.
# A bare interpreter in between lowers that floor to under 10 MiB.
LAUNCHER = """\
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
wall = time.perf_counter() - start
with open(sys.argv[1], "w") as costs:
    print(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=costs)
sys.exit(status != 0)
"""
MAXRSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


class BenchError(Exception):
    """A command failed, or did not do the work that its figure would claim."""


@dataclass(frozen=True)
class Finished:
    """CPU time is the sum over the process tree; peak memory is that of its largest process."""

    wall_seconds: float
    cpu_seconds: float
    peak_mib: float
    stdout: str
    stderr: str

    @property
    def output(self) -> str:
        return f"{self.stdout}\n{self.stderr}"


def tail(text: str) -> str:
    return "\n".join(text.strip().splitlines()[-40:])


def run(command: Sequence[str], cwd: Path, env: Mapping[str, str], *, fails: bool = False) -> Finished:
    with tempfile.NamedTemporaryFile("r") as costs:
        done = subprocess.run(
            [sys.executable, "-I", "-S", "-c", LAUNCHER, costs.name, *command],
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        stdout, stderr = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
        if (done.returncode != 0) != fails:
            ending = "did not fail" if fails else "failed"
            raise BenchError(f"`{shlex.join(command)}` {ending} in {cwd}:\n{tail(stdout)}\n{tail(stderr)}")
        wall, cpu, maxrss = map(float, costs.read().split())
    return Finished(wall, cpu, maxrss / MAXRSS_PER_MIB, stdout, stderr)
