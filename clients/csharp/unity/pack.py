#!/usr/bin/env python3
"""Packs the C# client as a tarball for Unity's package manager. It needs protoc."""

import argparse
import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]


def gather(package: Path) -> None:
    runtime = package / "Runtime"
    shutil.copytree(HERE.parent / "src", runtime, ignore=shutil.ignore_patterns("*.csproj"))
    for file in (HERE / "Enfilade.asmdef", HERE / "csc.rsp"):
        shutil.copy(file, runtime)
    for file in (HERE / "package.json", HERE.parent / "README.md"):
        shutil.copy(file, package)
    shutil.copy(ROOT / "LICENSE", package / "LICENSE.md")
    messages = runtime / "Messages"
    messages.mkdir()
    protos = sorted(ROOT.glob("proto/enfilade/v1/*.proto"))
    subprocess.run(
        ["protoc", "-I", ROOT / "proto", f"--csharp_out={messages}", *protos], check=True
    )


def add_meta_files(package: Path, name: str) -> None:
    """Unity ignores what has none. An id comes from the path, so that it lasts through upgrades."""
    for path in sorted(package.rglob("*")):
        guid = hashlib.sha256(f"{name}/{path.relative_to(package).as_posix()}".encode()).hexdigest()
        folder = "folderAsset: yes\n" if path.is_dir() else ""
        Path(f"{path}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid[:32]}\n{folder}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to put the tarball")
    folder = parser.parse_args().folder
    if not shutil.which("protoc"):
        raise SystemExit("error: protoc is not on the PATH")
    manifest = json.loads((HERE / "package.json").read_text())
    folder.mkdir(parents=True, exist_ok=True)
    tarball = folder / f"{manifest['name']}-{manifest['version']}.tgz"
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(tarball, "w:gz") as archive:
        package = Path(scratch) / "package"
        gather(package)
        add_meta_files(package, manifest["name"])
        archive.add(package, "package")
    print(tarball)


if __name__ == "__main__":
    main()
