"""Generates enfilade.v1 from the checkout's .proto files. An sdist already holds the result."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import setup

HERE = Path(__file__).resolve().parent
PROTO = HERE.parent.parent / "proto"
SOURCE = HERE / "src"


def find_protoc() -> list[str] | None:
    # The system's comes first: it is usually older, and older code runs on more runtimes.
    if shutil.which("protoc"):
        return ["protoc"]
    if importlib.util.find_spec("grpc_tools"):
        return [sys.executable, "-m", "grpc_tools.protoc"]
    return None


def generate(protoc: list[str]) -> None:
    for stale in SOURCE.glob("enfilade/v1/*_pb2.py*"):
        stale.unlink()
    outputs = [f"--python_out={SOURCE}", f"--pyi_out={SOURCE}"]
    protos = sorted(PROTO.glob("enfilade/v1/*.proto"))
    subprocess.run([*protoc, f"-I{PROTO}", *outputs, *protos], check=True)


if (HERE / "PKG-INFO").exists():
    setup()
elif not PROTO.is_dir():
    sys.exit(f"error: {PROTO} is missing; build in a whole checkout, or from an sdist")
elif protoc := find_protoc():
    generate(protoc)
    setup()
else:
    # The installer fetches it, and runs this file again.
    setup(setup_requires=["grpcio-tools"])
