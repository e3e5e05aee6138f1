"""Runs the programs of the folder that ENFILADE_BIN names."""

import contextlib
import json
import os
import subprocess
import urllib.request
from pathlib import Path

BIN = Path(os.environ["ENFILADE_BIN"])


def run(program, *arguments, **options):
    command = [BIN / program, *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=300, check=False, **options
    )


class Server:
    def __init__(self, process):
        self.process = process
        line = process.stdout.readline()
        assert line, process.stderr.read()
        addresses = json.loads(line)
        self.grpc = addresses["grpc"]
        self.http = addresses["http"]

    def call(self, method, service="ControlService", **fields):
        request = urllib.request.Request(
            f"http://{self.http}/enfilade.v1.{service}/{method}?errors=200",
            json.dumps(fields).encode(),
            {"Content-Type": "application/json"},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=60) as reply:
            return json.load(reply)

    def log_until(self, text):
        """Gives the log up to the next line that holds `text`."""
        log = ""
        for line in self.process.stderr:
            log += line
            if text in line:
                return log
        raise AssertionError(f"the log ended without '{text}':\n{log}")


@contextlib.contextmanager
def serving(*arguments, **options):
    """`arguments` begin with the verb."""
    command = [BIN / "enfilade", *arguments, "--json"]
    command += ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    ) as process:
        try:
            yield Server(process)
        finally:
            process.kill()
