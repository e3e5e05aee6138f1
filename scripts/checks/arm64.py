#!/usr/bin/env python3
"""What this x86-64 machine records must verify on arm64, tick for tick.

It cross-compiles the library against Debian's arm64 packages, which it unpacks in build/arm64 and
does not install. qemu then runs tests/packaging/verify and the C example, built against that.
"""

import getpass
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Checks, Command, argument_parser, conclude, output_of

FOLDER = ROOT / "build/arm64"
SYSROOT = FOLDER / "sysroot"
LIBRARIES = [SYSROOT / "usr/lib/aarch64-linux-gnu", SYSROOT / "lib/aarch64-linux-gnu"]
CROSS = [
    "-DCMAKE_SYSTEM_NAME=Linux",
    "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
    f"-DCMAKE_SYSROOT={SYSROOT}",
    "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++",
    "-DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER",
    "-DMOLD_PROGRAM=OFF",  # The cross compiler does not find it.
]
# Every mode is a Lua script. `breach` has doors, and the last three have missions in Lua.
MATCHES = [
    "breach",
    "breach --mode=domination",
    "breach --mode=demolition",
    "compound --mode=capture_the_flag",
    "demo --mode=team_deathmatch",
    "courtyard",
    "stealth",
    "sniper_perch",
]


def unpack_packages() -> None:
    """With lists and a cache of its own, so that apt's are left as they are."""
    if SYSROOT.exists():
        return
    work = FOLDER / "apt"
    for part in ("lists/partial", "archives/partial"):
        (work / part).mkdir(parents=True, exist_ok=True)
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Sandbox::User": getpass.getuser(),
        "Dir::State": work,
        "Dir::State::status": "/dev/null",
        "Dir::Cache": work,
    }
    apt = ["apt-get", "-qq", *(f"--option={name}={value}" for name, value in settings.items())]
    groups = re.findall(r"^library (.*)", (ROOT / "scripts/packages").read_text(), re.MULTILINE)
    packages = [name for name in " ".join(groups).split() if name.endswith("-dev")]
    output_of([*apt, "update"])
    output_of([*apt, "install", "--download-only", "--no-install-recommends", *packages])
    for package in work.glob("archives/*.deb"):
        output_of(["dpkg-deb", "--extract", package, work / "root"])
    (work / "root").rename(SYSROOT)


def build_library() -> None:
    os.environ["PKG_CONFIG_SYSROOT_DIR"] = str(SYSROOT)
    os.environ["PKG_CONFIG_LIBDIR"] = f"{LIBRARIES[0]}/pkgconfig:{SYSROOT}/usr/share/pkgconfig"
    output_of(["cmake", "--preset=library", "-B", FOLDER / "library", *CROSS], cwd=ROOT)
    output_of(["cmake", "--build", FOLDER / "library", f"--parallel={os.cpu_count()}"])
    output_of(["cmake", "--install", FOLDER / "library", "--prefix", SYSROOT / "usr/local"])


def build_outside(project: str, name: str) -> Command:
    """Gives the command that runs it."""
    options = [
        "-GNinja",
        "--no-warn-unused-cli",
        "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc",
        *CROSS,
    ]
    output_of(["cmake", "-S", ROOT / project, "-B", FOLDER / name, *options])
    output_of(["cmake", "--build", FOLDER / name])
    path = ":".join(str(folder) for folder in [*LIBRARIES, SYSROOT / "usr/local/lib"])
    return ["qemu-aarch64", "-L", SYSROOT, "-E", f"LD_LIBRARY_PATH={path}", FOLDER / name / name]


def verifies(enfilade: Path, verify: Command, match: list[str], folder: Path) -> Checks:
    recording, events = folder / "match.rec", folder / "events.jsonl"
    files = ["--record", str(recording), "--events", str(events), "--overwrite"]
    ran = json.loads(output_of([enfilade, "run", *match, "--seconds=120", "--json", *files]))
    there = subprocess.run([*verify, recording], stdout=subprocess.PIPE, text=True, check=False)
    doors = events.read_text().count("door_changed")
    name = f"{' '.join(match)}: {ran['ticks']} ticks, {doors} uses of doors, hash {ran['hash']}"
    has_doors = doors > 0 or "breach" not in match
    return {name: has_doors and there.stdout.split() == [str(ran["ticks"]), ran["hash"]]}


def main() -> int:
    enfilade = argument_parser(__doc__).parse_args().bin.resolve() / "enfilade"
    unpack_packages()
    build_library()
    verify = build_outside("tests/packaging/verify", "verify")
    host_game = build_outside("clients/c", "host_game")

    cache = (FOLDER / "library/CMakeCache.txt").read_text()
    checks = {
        "the library alone looks for no gRPC, Boost or npm": not re.search("gRPC|Boost|NPM", cache)
    }
    with tempfile.TemporaryDirectory() as folder:
        for match in MATCHES:
            checks |= verifies(enfilade, verify, match.split(), Path(folder))
        played = output_of(host_game, cwd=folder, env=os.environ | {"XDG_CACHE_HOME": folder})
        here = output_of([enfilade, "replay", "host_game.rec", "--verify"], cwd=folder)
        checks["what the C example records on arm64 verifies here"] = (
            played.splitlines()[-1] in here
        )
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
