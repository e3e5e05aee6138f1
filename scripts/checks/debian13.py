#!/usr/bin/env python3
"""On a bare Debian 13, `scripts/run` must install what it needs, build and serve.

It needs root. debootstrap makes the system in build/debian13, which is kept for the next time. It
shares this machine's network, so its server is told to listen on loopback.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from harness import (
    ROOT,
    Command,
    argument_parser,
    conclude,
    output_of,
    played_well,
    report_of,
    serving,
    start_bots,
)

SYSTEM = ROOT / "build/debian13"
CHECKOUT = "/src/enfilade"
CERTIFICATES = "/npm_ca.pem"  # For npm to trust, where a proxy stands before its registry.


def make_system() -> None:
    if not (SYSTEM / "etc/debian_version").exists():
        output_of(["debootstrap", "--variant=minbase", "trixie", SYSTEM])
    if certificates := os.environ.get("NODE_EXTRA_CA_CERTS"):
        shutil.copy(certificates, f"{SYSTEM}{CERTIFICATES}")


def copy_checkout() -> None:
    """Files keep their times, so only what has changed is built again."""
    copy = Path(f"{SYSTEM}{CHECKOUT}")
    copy.mkdir(parents=True, exist_ok=True)
    for entry in copy.iterdir():
        if entry.is_dir() and entry.name != "build":
            shutil.rmtree(entry)
    listing = output_of(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT)
    for name in listing.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, copy / name)


def inside(*command: str) -> Command:
    """The mounts belong to the command, and go when it ends."""
    enter = 'mount --rbind /dev "$0/dev" && mount -t proc proc "$0/proc" && exec chroot "$0" "$@"'
    variables = ["PATH=/usr/sbin:/usr/bin", "HOME=/root", "LANG=C.UTF-8"]
    if "NODE_EXTRA_CA_CERTS" in os.environ:
        variables.append(f"NODE_EXTRA_CA_CERTS={CERTIFICATES}")
    clean = ["env", "--ignore-environment", f"--chdir={CHECKOUT}", *variables]
    return ["unshare", "--mount", "sh", "-c", enter, SYSTEM, *clean, *command]


def main() -> int:
    options = argument_parser(__doc__).parse_args()
    make_system()
    copy_checkout()
    subprocess.run(inside("scripts/run", "--version"), check=True)

    version = (SYSTEM / "etc/debian_version").read_text().strip()
    checks = {f"it builds on Debian {version}": version.startswith("13")}
    with serving(inside("scripts/run", "serve")) as server:
        checks["the viewer is served"] = server.serves_the_viewer()
        bots = start_bots(
            inside("build/release/bin/enfilade-bots"), server, "--bots=8", "--seconds=5"
        )
        checks["bots play the demo"] = played_well(report_of(bots), 8)
        checks["the server stops cleanly"] = server.stops_cleanly()

    # A recording holds its level, so it does not matter that Recast bakes otherwise there.
    record = ["run", "courtyard", "--seconds=60", "--overwrite", "--record"]
    output_of([options.bin / "enfilade", *record, SYSTEM / "tmp/here.rec"])
    verify = inside("build/release/bin/enfilade", "replay", "/tmp/here.rec", "--verify")
    checks["it verifies a recording made here"] = (
        subprocess.run(verify, check=False).returncode == 0
    )
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
