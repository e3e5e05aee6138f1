#!/usr/bin/env python3
"""Installed from a clone of the last commit, and from its Debian packages, Enfilade must work.

The clone is deleted before anything runs. Each installation plays the demo, serves the viewer, and
is found by the outside project in tests/packaging, which plays on it and steps a match.
"""

import argparse
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Checks, conclude, output_of, played_well, report_of, serving, start_bots

JOBS = f"--parallel={os.cpu_count()}"


def build_and_install(clone: Path, prefix: Path, debs: Path) -> None:
    build = clone / "build/release"
    output_of(["git", "clone", "--quiet", ROOT.as_uri(), clone])
    output_of(["cmake", "--preset=release", "-DENFILADE_TESTS=OFF"], cwd=clone)
    output_of(["cmake", "--build", build, JOBS])
    output_of(["cmake", "--install", build, "--prefix", prefix])
    output_of(["cpack", "--config", build / "CPackConfig.cmake", "-B", debs])


def unpack(debs: Path, root: Path) -> Checks:
    packages = sorted(debs.glob("*.deb"))
    for package in packages:
        print(output_of(["dpkg-deb", "--field", package, "Package", "Installed-Size", "Depends"]))
        output_of(["dpkg-deb", "--extract", package, root])
    plan = output_of(["apt-get", "install", "--simulate", "--reinstall", *packages])
    return {
        f"apt can install {name}": f"Inst {name} " in plan
        for name in ("enfilade", "libenfilade-dev")
    }


def build_outside_project(prefix: Path, folder: Path) -> Path:
    shutil.copytree(ROOT / "tests/packaging", folder)
    build = folder / "build"
    output_of(["cmake", "-GNinja", "-S", folder, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}"])
    output_of(["cmake", "--build", build, JOBS])
    return build


def try_installation(name: str, prefix: Path, folder: Path) -> Checks:
    outside = build_outside_project(prefix, folder)
    enfilade = prefix / "bin/enfilade"
    ran = output_of([enfilade, "run", "demo", "--seed=1", "--seconds=10"], cwd=folder)
    stepped = output_of([outside / "step"], cwd=folder).strip()
    checks = {"the core steps to the program's hash": stepped in re.findall(r"hash (\w+)", ran)}
    with serving([enfilade, "serve"], cwd=folder) as server:
        checks["the viewer is served"] = server.serves_the_viewer()
        checks["the client library plays"] = float(output_of([outside / "walk", server.grpc])) > 0.5
        bots = start_bots([prefix / "bin/enfilade-bots"], server, "--bots=4", "--seconds=2")
        checks["bots play the demo"] = played_well(report_of(bots), 4)
        checks["the server stops cleanly"] = server.stops_cleanly()
    return {f"{name}: {check}": passed for check, passed in checks.items()}


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        with tempfile.TemporaryDirectory() as clone:
            build_and_install(Path(clone), work / "prefix", work / "debs")
        # For baked levels. Set any sooner, it would hide the compiler's cache too.
        os.environ["XDG_CACHE_HOME"] = str(work / "cache")
        checks = unpack(work / "debs", work / "root")
        checks |= try_installation("installed", work / "prefix", work / "first")
        checks |= try_installation(".deb", work / "root/usr", work / "second")
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
