#!/usr/bin/env python3
"""A real Prometheus scrapes a server while bots play, and promtool lints the metrics.

Needs a release build and Debian's `prometheus`. Exits with 1 if a check fails.
"""

import contextlib
import json
import socket
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from harness import Checks, argument_parser, conclude, serving

BOTS = 4
PATIENCE_SECONDS = 60

# Each gives a result only while it is true.
QUERIES = [
    "up == 1",
    f'enfilade_clients{{kind="player"}} == {BOTS}',
    "enfilade_soldiers > 0",
    "rate(enfilade_ticks_total[5s]) > 25 < 35",
    "enfilade_tick_overruns_total >= 0",
    "histogram_quantile(0.99, rate(enfilade_tick_seconds_bucket[5s])) > 0",
    'rate(enfilade_tick_phase_seconds_total{phase="sense"}[5s]) > 0',
    "rate(enfilade_sent_bytes_total[5s]) > 0",
    "process_cpu_seconds_total > enfilade_tick_thread_cpu_seconds_total > 0",
    "process_resident_memory_bytes > 1e6",
]


@contextlib.contextmanager
def running(*command: str | Path) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


def fetch(url: str) -> str:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(url, timeout=10) as reply:
        return str(reply.read().decode())


def free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


def comes_true(prometheus: str, query: str, deadline: float) -> bool:
    url = f"http://{prometheus}/api/v1/query?{urllib.parse.urlencode({'query': query})}"
    while True:
        with contextlib.suppress(OSError):  # It takes a moment to start.
            if json.loads(fetch(url))["data"]["result"]:
                return True
        if time.monotonic() > deadline:
            return False
        time.sleep(0.5)


def scrape(target: str, folder: Path) -> Checks:
    job = {"job_name": "enfilade", "static_configs": [{"targets": [target]}]}
    config = folder / "prometheus.yml"
    config.write_text(json.dumps({"global": {"scrape_interval": "1s"}, "scrape_configs": [job]}))
    address = free_address()
    flags = [f"--config.file={config}", f"--storage.tsdb.path={folder / 'data'}"]
    with running("prometheus", *flags, f"--web.listen-address={address}"):
        deadline = time.monotonic() + PATIENCE_SECONDS
        return {query: comes_true(address, query, deadline) for query in QUERIES}


def main() -> int:
    programs: Path = argument_parser(__doc__).parse_args().bin
    with (
        tempfile.TemporaryDirectory() as folder,
        serving([programs / "enfilade", "serve", "demo"]) as server,
    ):
        flags = [f"--target={server.grpc}", f"--bots={BOTS}", f"--seconds={PATIENCE_SECONDS}"]
        with running(programs / "enfilade-bots", *flags):
            checks = scrape(server.http, Path(folder))
            text = server.get("/metrics")
    lint = subprocess.run(["promtool", "check", "metrics"], input=text, text=True, check=False)
    checks["promtool finds no fault"] = lint.returncode == 0
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
