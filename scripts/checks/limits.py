#!/usr/bin/env python3
"""Input past each limit must be refused within 2 s, under a cap of 1 GB on memory."""

import json
import os
import struct
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cost import cost_of
from harness import Checks, argument_parser, conclude

MOST_SECONDS = 2
MEMORY_CAP = ["prlimit", f"--as={10**9}"]
OVER_TRIANGLES = 10_000_001
SIDES = "level: range\nfactions: {red: {hostile_to: [blue]}, blue: {}}\n"

# A file's name, and what the error must say.
Case = tuple[str, str]


def gltf_of(corners: int, copies: int) -> dict[str, Any]:
    return {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}] * copies,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": corners}],
        "bufferViews": [{"buffer": 0, "byteLength": 12 * corners}],
        "buffers": [{"byteLength": 12 * corners}],
    }


def write_glb(path: Path, corners: int, copies: int) -> None:
    """Its vertices are all 0, and take no room on the disk."""
    text = json.dumps(gltf_of(corners, copies)).encode()
    text += b" " * (-len(text) % 4)
    size = 28 + len(text) + 12 * corners
    head = b"glTF" + struct.pack("<3I", 2, size, len(text)) + b"JSON"
    path.write_bytes(head + text + struct.pack("<I", 12 * corners) + b"BIN\0")
    os.truncate(path, size)


def write_obj(path: Path) -> None:
    """With lines as long as an exporter's: about 900 MB."""
    vertices = "v 1234.567890 12.345678 -1234.567890\n" * 50_000
    faces = "f" + " 1234567/1234567/1234567" * 3 + "\n"
    with path.open("w") as file:
        file.writelines([vertices] * 100)
        file.writelines([faces * 10_000] * 1000 + [faces])


def level_cases(folder: Path) -> Iterator[Case]:
    write_obj(folder / "many.obj")
    yield "many.obj", "10000000 triangles"
    write_glb(folder / "many.glb", 3 * OVER_TRIANGLES, 1)
    yield "many.glb", "10000000 triangles"
    write_glb(folder / "copies.glb", 300, 100_001)
    yield "copies.glb", "10000000 triangles"
    (folder / "wide.obj").write_text("v 0 0 0\nv 0 0 4001\nv 4001 0 0\nf 1 2 3\n")
    yield "wide.obj", "4000 x 800 x 4000 m"
    (folder / "nan.obj").write_text("v 0 0 0\nv 0 0 nan\nv 1 0 0\nf 1 2 3\n")
    yield "nan.obj", "NaN"
    (folder / "deep.gltf").write_text('{"extras":' + "[" * 10**7)
    yield "deep.gltf", "64 deep"
    (folder / "long.obj").touch()
    os.truncate(folder / "long.obj", 3 * 10**9)
    yield "long.obj", "the limit is"


def definition_cases(folder: Path) -> Iterator[Case]:
    spawn = "  - {name: s%d, faction: red, at: [12.5, 0, -31.25], facing: 90}\n"
    listed = "".join(spawn % number for number in range(100_001))
    aliases = "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
    stops = "[0, 0, 1], " * 20_000
    heirs = "".join(f"  p{number}: {{extends: p}}\n" for number in range(20_000))
    padding = "#" * (16 << 20) + "\n"
    (folder / "long.csv").write_text(padding)
    (folder / "long.lua").write_text(padding)
    (folder / "cells.csv").write_text("a,b\n" * 4_000_000)
    for name, text, cause in (
        ("count", "spawns: [{faction: red, at: [0, 0, 0], count: 100001}]", "100000"),
        ("groups", "spawns: [&g {faction: red, at: [0, 0, 0], count: 60000}, *g]", "100000"),
        ("listed", "spawns:\n" + listed, "100000"),
        ("long", padding, "16777216"),
        ("long_table", "damage_table: long.csv", "16777216"),
        ("long_script", "script: long.lua", "16777216"),
        ("cells", "damage_table: cells.csv", "1000000 cells"),
        ("brackets", "a: " + "[" * 8_000_000, "64 levels"),
        ("indents", "".join(" " * depth + "a:\n" for depth in range(5000)), "64 levels"),
        ("dashes", "a:\n" + "- " * 7_000_000, "64 levels"),
        ("aliases", "a0: &a0 [x]\n" + aliases, "aliases expand"),
        ("extends", f"patrol_paths:\n  p: {{points: [{stops}]}}\n{heirs}", "'extends' copies"),
        ("infinite", "spawns: [{faction: red, at: [0, .inf, 0]}]", "finite"),
    ):
        (folder / f"{name}.yaml").write_text(SIDES + text)
        yield f"{name}.yaml", cause


def main() -> int:
    enfilade = argument_parser(__doc__).parse_args().bin.resolve() / "enfilade"
    checks: Checks = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, cause in (*level_cases(folder), *definition_cases(folder)):
            cost = cost_of([*MEMORY_CAP, enfilade, "check", name, "--threads=2"], folder)
            refused = cost.exit_code == 2 and cause in cost.errors
            if not refused:
                print(f"{name}: exit code {cost.exit_code}: {cost.errors[:300]}")
            summary = f"{name} is refused: {cost.seconds:.2f} s, {cost.peak_megabytes:.0f} MB"
            checks[summary] = refused and cost.seconds <= MOST_SECONDS
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
