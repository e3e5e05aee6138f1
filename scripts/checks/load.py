#!/usr/bin/env python3
"""32 bots play for 60 s against 100 AI on a real level, while grpcurl lists and watches.

Needs a release build, grpcurl, and ENFILADE_TEST_DATA. Prints the figures, and exits with 1 if a
check fails.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from harness import argument_parser, conclude, cpu_seconds, report_of, serving, start_bots

SERVICE = "enfilade.v1.MatchService"


def grpcurl(address: str, *arguments: str) -> str:
    """What grpcurl prints within three seconds."""
    command = ["grpcurl", "-plaintext", "-max-time", "3", address, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def check_grpcurl(address: str) -> dict[str, bool]:
    watched = grpcurl(address, f"{SERVICE}/Watch")
    return {
        "grpcurl lists the services": SERVICE in grpcurl(address, "list"),
        "health is SERVING": '"SERVING"' in grpcurl(address, "grpc.health.v1.Health/Check"),
        "grpcurl watches the match": '"snapshot"' in watched and '"rifleman"' in watched,
    }


def check_report(report: dict[str, Any], bots: int) -> dict[str, bool]:
    return {
        "every bot connects": report["connected"] == bots,
        "no errors": report["errors"] == 0,
        "99% of snapshots are delivered": report["delivered_share"] >= 0.99,
        "bots kill": report["kills"] > 0,
        "bots are killed": report["deaths"] > 0,
    }


def play(options: argparse.Namespace, level: Path) -> dict[str, bool]:
    serve = [options.bin / "enfilade", "serve", level, f"--soldiers={options.soldiers}"]
    # The AI respawns, or the bots would soon have only each other to fight.
    serve += [f"--set=spawns.{side}.respawn_seconds=5" for side in ("red", "blue")]
    with serving(serve) as server:
        checks = check_grpcurl(server.grpc)
        flags = [f"--bots={options.bots}", f"--seconds={options.seconds}"]
        report = report_of(start_bots([options.bin / "enfilade-bots"], server, *flags))
        print(json.dumps(report))
        checks |= check_report(report, options.bots)
        print(f"the server used {cpu_seconds(server.process.pid):.1f} s of CPU")
        checks["the server stops cleanly"] = server.stops_cleanly()
        return checks


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--bots", type=int, default=32)
    parser.add_argument("--soldiers", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()

    data = os.environ.get("ENFILADE_TEST_DATA")
    if not data:
        print("skipped: ENFILADE_TEST_DATA is unset")
        return 0
    if shutil.which("grpcurl") is None:
        print("error: this check needs grpcurl", file=sys.stderr)
        return 1
    return conclude(play(options, Path(data) / "levels/dive_level.glb"))


if __name__ == "__main__":
    sys.exit(main())
