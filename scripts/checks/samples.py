#!/usr/bin/env python3
"""Reads every file that a folder's manifest.tsv lists, and fights on each of its levels."""

import csv
import json
import math
import subprocess
import sys
from pathlib import Path

from harness import Checks, argument_parser, conclude

# The levels that are not in metres with Y up.
FLAGS = {
    "pathfinding_tower_meshopt.glb": ["--scale=4"],
    "trenchbroom_trenchfold.obj": ["--scale=0.03125"],
    "warkarma_dungeon_draco.glb": ["--scale=0.01"],
    "zup_stadium.obj": ["--up=z"],
}


def attempt(enfilade: Path, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [enfilade, *arguments, "--json"], capture_output=True, text=True, check=False
    )


def reads_as_listed(enfilade: Path, path: Path, row: dict[str, str]) -> bool:
    result = attempt(enfilade, "bake", path, "--dry-run")
    if row["triangles"] == "0":
        return result.returncode == 2 and "no triangles" in result.stderr
    report = json.loads(result.stdout)
    return report["triangles"] == int(row["triangles"]) and all(
        math.isclose(report["bounds"][corner][axis], float(listed), rel_tol=1e-4, abs_tol=0.002)
        for corner in ("min", "max")
        for axis, listed in zip("xyz", row[corner].split(), strict=True)
    )


def hosts_kills(enfilade: Path, path: Path) -> bool:
    flags = FLAGS.get(path.name, [])
    result = attempt(enfilade, "run", path, *flags)
    print(path.name, *flags, result.stderr.strip())
    if result.returncode != 0:
        return False
    report = json.loads(result.stdout)
    deaths = sum(faction["deaths"] for faction in report["factions"].values())
    print(f"  {deaths} deaths in {report['ticks']} ticks; winner '{report['winner']}'")
    return bool(deaths > 0)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    enfilade = arguments.bin / "enfilade"
    checks: Checks = {}
    with (arguments.folder / "manifest.tsv").open() as manifest:
        for row in csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE):
            path = arguments.folder / row["file"]
            checks[f"{row['file']} reads as listed"] = reads_as_listed(enfilade, path, row)
            if row["file"].startswith("levels/"):
                checks[f"{row['file']} hosts kills"] = hosts_kills(enfilade, path)
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
