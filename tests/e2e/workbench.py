"""A folder of a designer's files, and `enfilade` run in it."""

import csv
import json
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from geometry import Point
from programs import run

TWO_SIDES = "factions: {red: {hostile_to: [blue]}, blue: {}}\n"


class Workbench(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, contents: str | bytes) -> str:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def enfilade(
        self, *arguments: str, code: int = 0, stdin: str = "", **options: Any
    ) -> subprocess.CompletedProcess[str]:
        result: subprocess.CompletedProcess[str]
        result = run("enfilade", *arguments, input=stdin, cwd=self.folder, **options)
        self.assertEqual(result.returncode, code, result.stderr + result.stdout)
        return result

    def report(self, *arguments: str, **options: Any) -> Any:
        return json.loads(self.enfilade(*arguments, "--json", **options).stdout)

    def error(self, *arguments: str) -> str:
        return self.enfilade(*arguments, code=2).stderr

    def ask(self, level: str, verb: str, start: Point, end: Point, *flags: str) -> Any:
        line = " ".join(str(word) for word in (verb, *start, *end))
        return json.loads(self.enfilade("query", level, *flags, stdin=line).stdout)

    def has_path(self, level: str, start: Point, end: Point, *flags: str) -> bool:
        return bool(self.ask(level, "path", start, end, *flags)["status"] == "COMPLETE")

    def effects(self, level: str, *flags: str) -> tuple[bool, bool]:
        """Whether one can walk across the origin from west to east, and see across."""
        west, east = (-4, 1, 0), (4, 1, 0)
        sight = self.ask(level, "sight", west, east, *flags)["clear"]
        return self.has_path(level, west, east, *flags), sight

    def trace(self, *arguments: str) -> list[dict[str, str]]:
        self.enfilade("run", *arguments, "--trace=trace.csv")
        with (self.folder / "trace.csv").open() as rows:
            return list(csv.DictReader(rows))

    def events(self, kind: str, *arguments: str) -> list[Any]:
        self.enfilade("run", *arguments, "--events=events.jsonl")
        lines = (self.folder / "events.jsonl").read_text().splitlines()
        return [event for event in map(json.loads, lines) if kind in event]
