#!/usr/bin/env python3
"""Builds docker/Dockerfile with buildah, runs the image, and has its bots play against it.

It needs root, but no container engine and no registry: the base is a Debian that debootstrap makes.
The container shares this machine's network, so its server is told to listen on loopback.
"""

import argparse
import contextlib
import json
import os
import secrets
import subprocess
import sys
from collections.abc import Iterator

from harness import ROOT, Checks, conclude, output_of, played_well, report_of, serving, start_bots

FOLDER = ROOT / "build/image"
BUILDAH = ["buildah", "--storage-driver=vfs", f"--root={FOLDER}/store", f"--runroot={FOLDER}/run"]
BASE = "localhost/enfilade-base"
IMAGE = "localhost/enfilade"


@contextlib.contextmanager
def container_of(image: str) -> Iterator[str]:
    name = output_of([*BUILDAH, "from", "--pull-never", image]).strip()
    try:
        yield name
    finally:
        output_of([*BUILDAH, "rm", name])


def make_base() -> None:
    if BASE in output_of([*BUILDAH, "images"]):
        return
    with container_of("scratch") as container:
        root = output_of([*BUILDAH, "mount", container]).strip()
        output_of(["debootstrap", "--variant=minbase", "bookworm", root])
        output_of([*BUILDAH, "commit", "--quiet", container, BASE])


def build_image(build_base: str | None) -> None:
    # The OCI format has no health check.
    command = [*BUILDAH, "bud", "--isolation=chroot", "--format=docker", "--pull-never"]
    command += [f"--build-arg=BASE={BASE}", f"--tag={IMAGE}", "--file=docker/Dockerfile"]
    if build_base:
        command.append(f"--build-arg=BUILD_BASE={build_base}")
    cache = output_of(["ccache", "--get-config=cache_dir"]).strip()
    os.makedirs(cache, exist_ok=True)
    command += [f"--volume={cache}:/mnt", "--build-arg=CCACHE_DIR=/mnt"]
    if certificates := os.environ.get("NODE_EXTRA_CA_CERTS"):
        command.append(f"--secret=id=npm_ca,src={certificates}")
    subprocess.run([*command, "."], cwd=ROOT, stdout=sys.stderr, check=True)


def inside(container: str, *command: str, **variables: str) -> list[str]:
    settings = [f"--env={name}={value}" for name, value in variables.items()]
    return [*BUILDAH, "run", "--isolation=chroot", *settings, container, "--", *command]


def succeeds(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def innermost_process(pid: int) -> int:
    """buildah answers SIGTERM by killing what it runs, where an engine would pass it on."""
    children = subprocess.run(["pgrep", f"--parent={pid}"], capture_output=True, check=False).stdout
    return innermost_process(int(children.split()[0])) if children else pid


def try_image(container: str) -> Checks:
    config = json.loads(output_of([*BUILDAH, "inspect", "--type=image", IMAGE]))["Docker"]["config"]
    token = secrets.token_hex(16)
    checks = {"it does not run as root": int(output_of(inside(container, "id", "-u"))) != 0}
    # Before anything runs, since the server would make the folder itself.
    writable = inside(container, "test", "-O", "/home/enfilade/.cache")
    checks["a volume for baked levels would be the user's"] = succeeds(writable)
    serve = inside(container, *config["Entrypoint"], *config["Cmd"], ENFILADE_PLAYER_TOKEN=token)
    with serving(serve) as server:
        health = inside(container, *config["Healthcheck"]["Test"][1:], ENFILADE_HTTP=server.http)
        checks["the health check passes"] = succeeds(health)
        checks["the viewer is served"] = server.serves_the_viewer()
        program = inside(container, "enfilade-bots", ENFILADE_TOKEN=token)
        report = report_of(start_bots(program, server, "--bots=8", "--seconds=5"))
        checks["bots play with the token"] = played_well(report, 8)
        stranger = inside(container, "enfilade-bots", f"--target={server.grpc}", "--seconds=1")
        checks["bots are refused without it"] = not succeeds(stranger)
        pid = innermost_process(server.process.pid)
        checks["the server stops cleanly"] = server.stops_cleanly(pid=pid)
        checks["the health check then fails"] = not succeeds(health)
    return checks


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-base", help="an image in build/image/store, for the first stage")
    options = parser.parse_args()
    make_base()
    build_image(options.build_base)
    with container_of(IMAGE) as container:
        return conclude(try_image(container))


if __name__ == "__main__":
    sys.exit(main())
