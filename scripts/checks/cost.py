"""Runs a program once, and measures its time and its memory."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from harness import Command


@dataclass
class Cost:
    exit_code: int
    errors: str
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def cost_of(command: Command, folder: Path) -> Cost:
    """With a cache of its own, so that every level is baked."""
    with tempfile.TemporaryDirectory() as scratch:
        usage = Path(scratch, "usage")
        began = time.monotonic()
        # Our own child's peak would start at this process's.
        result = subprocess.run(
            ["time", "--quiet", "--format=%U %S %M", f"--output={usage}", *command],
            cwd=folder,
            env=os.environ | {"XDG_CACHE_HOME": scratch},
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        seconds = time.monotonic() - began
        user, system, kilobytes = map(float, usage.read_text().split())
    return Cost(result.returncode, result.stderr.strip(), seconds, user + system, kilobytes / 1024)
