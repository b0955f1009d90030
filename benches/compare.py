#!/usr/bin/env python3
"""Measure bdd beside plain tests and its peers, and judge it against its budgets.

Prints Markdown. Exits with 1 if a "must reach" is missed, and with 2 if a measurement failed.
A budget whose two sides were not both measured is not judged. Needs Python 3.11 on a Unix,
cargo-nextest, and 7 GiB of memory if narrative is among the peers.
"""

from __future__ import annotations

import argparse
import os
import platform
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import table
from budgets import is_budgeted
from measures import MEASURES, SECONDS_PER_PEER, take
from peers import ROOT
from process import BenchError, run


def some_of(choices: Sequence[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = text.split(",")
        for name in names:
            if name not in choices:
                raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(choices)}")
        return [choice for choice in choices if choice in names]

    return parse


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def add_work_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--work",
        type=Path,
        default=ROOT / "target" / "bench",
        metavar="DIR",
        help="where the generated projects and their builds are kept between runs (default: target/bench)",
    )


def machine(parser: argparse.ArgumentParser) -> str:
    try:
        compiler = run(["rustc", "--version"], ROOT, os.environ).stdout.strip()
    except BenchError as error:
        parser.error(str(error))
    profile = "dev profile (release for the `bdd` command)"
    return f"{compiler}, {profile}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores."


def argument_parser() -> argparse.ArgumentParser:
    measures = [measure.name for measure in MEASURES]
    peers = sorted({peer for measure in MEASURES for peer in measure.peers})
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--measures", type=some_of(measures), default=measures, metavar="A,B", help=", ".join(measures))
    parser.add_argument(
        "--peers",
        type=some_of(peers),
        metavar="A,B",
        help=f"{', '.join(peers)} (default: the two sides of each budget)",
    )
    parser.add_argument("--scenarios", type=positive, metavar="N", help="use this size for every measure")
    parser.add_argument(
        "--repeat",
        type=positive,
        metavar="N",
        help=f"take exactly N samples (default: up to 9 by measure, or as many as start within {SECONDS_PER_PEER} s)",
    )
    add_work_option(parser)
    return parser


def main() -> int:
    parser = argument_parser()
    args = parser.parse_args()
    heading = machine(parser)

    results = []
    for measure in MEASURES:
        if args.peers:
            peers = [peer for peer in measure.peers if peer in args.peers]
        else:
            peers = [peer for peer in measure.peers if is_budgeted(measure.name, peer)]
        if peers and measure.name in args.measures:
            results.append(take(measure, peers, args.work.resolve(), args.scenarios, args.repeat))
    if not results:
        parser.error("none of these measures applies to these peers")

    print(f"{heading} Figures are medians.\n")
    print(table.render(results))
    if any(result.failed for result in results):
        return 2
    return 1 if table.misses_a_must(results) else 0


if __name__ == "__main__":
    sys.exit(main())
