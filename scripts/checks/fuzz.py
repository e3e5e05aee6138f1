#!/usr/bin/env python3
"""Runs the libFuzzer programs of tests/fuzz, one after another."""

import os
import re
import subprocess
import sys
from pathlib import Path

from harness import ROOT, Checks, argument_parser, conclude

SOURCES = ROOT / "tests/fuzz"


def write_dictionary(path: Path) -> None:
    """The schema's field names, and numbers at the edges."""
    schema = "".join(file.read_text() for file in (ROOT / "proto/enfilade/v1").glob("*.proto"))
    words = set(re.findall(r"(\w+) = \d+[; ]", schema))
    words |= {"NaN", "1e38", "1e308", "1e-40", "-1", "2147483647", "4294967295", "9999999"}
    path.write_text("".join(f'"{word}"\n' for word in sorted(words)))


def fuzz(program: Path, name: str, seconds: int) -> bool:
    """What it learns, and any input that fails, are left in a folder beside the program's."""
    work = program.parents[1] / "fuzz" / name
    (work / "corpus").mkdir(parents=True, exist_ok=True)
    write_dictionary(work / "dictionary")
    folders = [work / "corpus", SOURCES / "seeds" / name, SOURCES / "findings" / name]
    if name == "level" and (samples := os.environ.get("ENFILADE_TEST_DATA")):
        folders.append(Path(samples, "formats"))
    options = [f"-max_total_time={seconds}", "-timeout=60", "-max_len=4096", "-rss_limit_mb=4096"]
    options += [f"-dict={work}/dictionary", f"-artifact_prefix={work}/", "-close_fd_mask=3"]
    options.append("-len_control=10")  # Some targets run too slowly to wait for longer inputs.
    command = [str(program), *options, *(str(folder) for folder in folders if folder.is_dir())]
    result = subprocess.run(
        command, stderr=subprocess.PIPE, text=True, errors="replace", check=False
    )
    (work / "log").write_text(result.stderr)
    lines = result.stderr.splitlines()
    shown = [line for line in lines if "DONE" in line] if result.returncode == 0 else lines[-120:]
    print(name, *shown, sep="\n", flush=True)
    return result.returncode == 0


def main() -> int:
    names = sorted(folder.name for folder in (SOURCES / "seeds").iterdir())
    parser = argument_parser(__doc__)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--only", choices=names)
    arguments = parser.parse_args()
    checks: Checks = {}
    for name in [arguments.only] if arguments.only else names:
        program = arguments.bin.resolve() / f"{name}_fuzzer"
        checks[f"{name} for {arguments.seconds} s"] = fuzz(program, name, arguments.seconds)
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
