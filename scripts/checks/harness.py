"""What the checks share. A server is on loopback or in a namespace, and ends with its check."""

import argparse
import contextlib
import json
import os
import signal
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

ROOT = Path(__file__).resolve().parents[2]
LOOPBACK = ["--listen=127.0.0.1:0", "--http=127.0.0.1:0", "--json"]
MEGABYTE = 1e6

Checks = dict[str, bool]
Command = Sequence[str | Path]
Report = dict[str, Any]


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--bin", type=Path, default=ROOT / "build/release/bin")
    return parser


def output_of(command: Command, **options: Any) -> str:
    """Fails unless the command succeeds."""
    return str(subprocess.check_output(command, text=True, **options))


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def conclude(checks: Checks) -> int:
    """Prints the checks, and gives the exit code."""
    for name, passed in checks.items():
        print("ok    " if passed else "FAILED", name)
    return 0 if all(checks.values()) else 1


class Server:
    def __init__(self, process: subprocess.Popen[str], log: IO[str]) -> None:
        self.process = process
        self._log = log
        assert process.stdout is not None
        line = process.stdout.readline()
        if not line:
            raise SystemExit(f"error: the server did not start:\n{self.log()}")
        addresses = json.loads(line)
        self.grpc: str = addresses["grpc"]
        self.http: str = addresses["http"]

    def log(self) -> str:
        return Path(self._log.name).read_text()

    def get(self, path: str) -> str:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.http}{path}", timeout=30) as reply:
            return str(reply.read().decode())

    def metrics(self) -> dict[str, float]:
        """By name, summed over labels."""
        values: dict[str, float] = {}
        for line in self.get("/metrics").splitlines():
            if line and not line.startswith("#"):
                series, value = line.rsplit(" ", 1)
                name = series.partition("{")[0]
                values[name] = values.get(name, 0) + float(value)
        return values

    def megabytes(self) -> float:
        return self.metrics()["process_resident_memory_bytes"] / MEGABYTE

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / MEGABYTE

    def serves_the_viewer(self) -> bool:
        return "viewer.js" in self.get("/") and len(self.get("/viewer.js")) > 100_000

    def stops_cleanly(self, seconds: float = 5, pid: int | None = None) -> bool:
        """`pid` is the server's own, if the process that was started only wraps it."""
        os.kill(pid or self.process.pid, signal.SIGTERM)
        if self.process.wait(seconds) == 0:
            return True
        print(*self.log().splitlines()[-100:], sep="\n")
        return False


@contextlib.contextmanager
def serving(command: Command, addresses: Command = LOOPBACK, **options: Any) -> Iterator[Server]:
    """`command` runs `enfilade serve`; the addresses are added to it."""
    with (
        tempfile.NamedTemporaryFile("w") as log,
        subprocess.Popen(
            [*command, *addresses], stdout=subprocess.PIPE, stderr=log, text=True, **options
        ) as process,
    ):
        try:
            yield Server(process, log)
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(5)
            process.kill()


def start_bots(program: Command, server: Server, *flags: str) -> subprocess.Popen[str]:
    command = [*program, f"--target={server.grpc}", "--json", *flags]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def report_of(bots: subprocess.Popen[str]) -> Report:
    """Waits for the bots, and adds their `exit_code`."""
    output = bots.communicate()[0]
    if not output:
        raise SystemExit(f"error: the bots exited with {bots.returncode}, and no report")
    return {**json.loads(output), "exit_code": bots.returncode}


def played_well(report: Report, bots: int) -> bool:
    return (report["exit_code"], report["connected"], report["errors"]) == (0, bots, 0)
