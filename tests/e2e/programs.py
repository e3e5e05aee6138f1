"""Runs the programs of the folder that ENFILADE_BIN names."""

import contextlib
import http.client
import json
import os
import subprocess
import time
from pathlib import Path

BIN = Path(os.environ["ENFILADE_BIN"])


def run(program, *arguments, **options):
    command = [BIN / program, *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=300, check=False, **options
    )


def until(condition):
    """Waits for `condition()` to be true."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)


def make_certificate(folder, name="server"):
    """Gives the paths of a self-signed certificate for 127.0.0.1, and of its key."""
    certificate, key = Path(folder, f"{name}.crt"), Path(folder, f"{name}.key")
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-nodes", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key


class Server:
    def __init__(self, process):
        self.process = process
        line = process.stdout.readline()
        assert line, process.stderr.read()
        addresses = json.loads(line)
        self.grpc = addresses["grpc"]
        self.http = addresses["http"]

    def ask(self, path, body=None, headers=None):
        """Gives the status and the text of the reply to a POST of `body`, or else to a GET."""
        headers = {"Content-Type": "application/json", **(headers or {})}
        with contextlib.closing(http.client.HTTPConnection(self.http, timeout=60)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()

    def call(self, method, service="ControlService", **fields):
        return json.loads(self.ask(f"/enfilade.v1.{service}/{method}", json.dumps(fields))[1])

    def metrics(self):
        """By name, with any labels."""
        lines = self.ask("/metrics")[1].splitlines()
        samples = (line.split() for line in lines if not line.startswith("#"))
        return {name: float(value) for name, value in samples}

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
