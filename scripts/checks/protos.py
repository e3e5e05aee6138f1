#!/usr/bin/env python3
"""The messages and the gRPC stubs that protoc generates must compile as Java and as Go.

Needs the `protos` group of scripts/packages. csharp.py compiles the messages as C#.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import ROOT, Command, conclude

PROTO_ROOT = ROOT / "proto"
PROTOS = sorted(str(path.relative_to(PROTO_ROOT)) for path in PROTO_ROOT.rglob("*.proto"))
JARS = ["protobuf", "grpc-api", "grpc-protobuf", "grpc-stub", "guava"]
JARS += ["geronimo-annotation-1.3-spec"]  # For the stubs' @Generated.
GO_PACKAGE = "enfilade/v1"


def succeeds(command: Command, **options: Any) -> bool:
    return subprocess.run(command, check=False, **options).returncode == 0


def generate(*flags: str) -> bool:
    return succeeds(["protoc", *flags, *PROTOS], cwd=PROTO_ROOT)


def compiles_as_java(folder: Path) -> bool:
    plugin = "--plugin=protoc-gen-grpc=/usr/bin/grpc_java_plugin"
    libraries = ":".join(f"/usr/share/java/{name}.jar" for name in JARS)
    return generate(f"--java_out={folder}", f"--grpc_out={folder}", plugin) and succeeds(
        ["javac", "-proc:none", "-classpath", libraries, *folder.rglob("*.java")]
    )


def compiles_as_go(folder: Path) -> bool:
    """The protos name no Go package, as its path is that of the user's own module."""
    source = folder / "src"
    source.mkdir()
    paths = ",".join(f"M{proto}={GO_PACKAGE};enfiladev1" for proto in PROTOS)
    # Debian's Go libraries are found by GOPATH, and not as modules.
    settings = {"GO111MODULE": "off", "GOPATH": f"{folder}:/usr/share/gocode", "CGO_ENABLED": "0"}
    settings["GOCACHE"] = str(ROOT / "build/go")
    return generate(f"--go_out={paths}:{source}", f"--go-grpc_out={paths}:{source}") and succeeds(
        ["go", "build", GO_PACKAGE], env=os.environ | settings
    )


def main() -> int:
    checks = {}
    for language, compiles in (("Java", compiles_as_java), ("Go", compiles_as_go)):
        with tempfile.TemporaryDirectory() as folder:
            checks[f"{len(PROTOS)} protos compile as {language}"] = compiles(Path(folder))
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
