"""A long document that is typed into `bdd lsp`, in a project with many definitions."""

from __future__ import annotations

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import IO, Any

from peers import ROOT
from process import BenchError, run
from service import Service
from suite import Suite, claim, environment

DEFINITIONS = 2000
LINES_PER_SCENARIO = 4
TYPED = "    And account a1 recieves 12 from"


class Session:
    """The editor's side of the protocol, for one document."""

    def __init__(self, to_server: IO[bytes], from_server: IO[bytes], document: Path) -> None:
        self._to_server = to_server
        self._from_server = from_server
        self._uri = document.as_uri()
        self._version = 0
        self._send(id=1, method="initialize", params={"capabilities": {}})
        self._send(method="textDocument/didOpen", params={"textDocument": {"uri": self._uri, "text": ""}})

    def _send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._to_server.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._to_server.flush()

    def _receive(self) -> Any:
        header = self._from_server.readline()
        if not header:
            raise BenchError("`bdd lsp` ended")
        self._from_server.readline()
        return json.loads(self._from_server.read(int(header.split(b":")[1])))

    def lines_marked_in(self, text: str) -> list[int]:
        self._version += 1
        document = {"uri": self._uri, "version": self._version}
        self._send(
            method="textDocument/didChange", params={"textDocument": document, "contentChanges": [{"text": text}]}
        )
        while (params := self._receive().get("params", {})).get("version") != self._version:
            pass
        return [diagnostic["range"]["start"]["line"] for diagnostic in params["diagnostics"]]


class Editing:
    """The server is a release build, as an installed command is. The tests are built in the dev profile."""

    def __init__(self, peer: str, lines: int, work: Path) -> None:
        scenarios = max(lines // LINES_PER_SCENARIO, 1)
        files = Service(DEFINITIONS).write("bdd-documents", scenarios)
        documents = [files.pop(name) for name in sorted(files) if name.endswith(".feature")]
        written = [line for text in documents for line in text.splitlines() if line.startswith(" ")]
        self._lines = ["Feature: Ledger", *written]
        files["tests/features/ledger.feature"] = "\n".join(self._lines)
        # It shares what is built with the other measures.
        claim(work / "bdd-documents")
        claim(work / "bdd-cli")
        self._suite = Suite(files, scenarios, work / peer, work / "bdd-documents" / "target")
        target = work / "bdd-cli" / "target"
        run(["cargo", "build", "--release", "--package", "bdd-cli"], ROOT, environment(target))
        self._server = target / "release" / "bdd"

    def run_tests(self) -> None:
        self._suite.run_binary()

    def type_a_step(self) -> float:
        """Types an undefined step, and returns the median of the seconds from a key to its diagnostics."""
        pipe = subprocess.PIPE
        with subprocess.Popen([self._server, "lsp"], stdin=pipe, stdout=pipe, env=self._suite.env) as server:
            assert server.stdin and server.stdout
            session = Session(server.stdin, server.stdout, self._suite.directory / "tests/features/ledger.feature")
            if marked := session.lines_marked_in("\n".join(self._lines)):
                raise BenchError(f"expected no diagnostics, but these lines have some: {marked}")
            seconds = []
            for length in range(len("    And a"), len(TYPED) + 1):
                text = "\n".join([*self._lines, TYPED[:length]])
                start = time.perf_counter()
                marked = session.lines_marked_in(text)
                seconds.append(time.perf_counter() - start)
                if marked != [len(self._lines)]:
                    raise BenchError(f"expected a diagnostic on the typed line alone, but found {marked}")
        return statistics.median(seconds)
