#!/usr/bin/env python3
"""32 bots play for 60 s against 100 AI on a real level, while grpcurl lists and watches.

Needs a release build, grpcurl, and ENFILADE_TEST_DATA. Prints the figures, and exits with 1 if a
check fails.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SERVICE = "enfilade.v1.MatchService"


def grpcurl(address: str, *arguments: str) -> str:
    """What grpcurl prints within three seconds."""
    command = ["grpcurl", "-plaintext", "-max-time", "3", address, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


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
    serve += ["--listen=127.0.0.1:0", "--http=127.0.0.1:0", "--json"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = json.loads(server.stdout.readline())["grpc"]
            checks = check_grpcurl(address)
            bots = [options.bin / "enfilade-bots", f"--target={address}", "--json"]
            bots += [f"--bots={options.bots}", f"--seconds={options.seconds}"]
            output = subprocess.run(bots, stdout=subprocess.PIPE, text=True, check=False).stdout
            print(output, end="")
            checks |= check_report(json.loads(output), options.bots)
            print(f"the server used {cpu_seconds(server.pid):.1f} s of CPU")
            server.send_signal(signal.SIGTERM)
            checks["the server stops cleanly"] = server.wait(5) == 0
            return checks
        finally:
            server.kill()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=ROOT / "build/release/bin")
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
    checks = play(options, Path(data) / "levels/dive_level.glb")
    for name, passed in checks.items():
        print("ok    " if passed else "FAILED", name)
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
