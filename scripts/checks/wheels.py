#!/usr/bin/env python3
"""The Python package of the last commit, from a wheel and from a git URL, must run its examples.

Each is installed outside the checkout, offline. The library is installed too, and is found by its
name. Debian's Python has no Gymnasium, so the example that needs it runs under --python.
"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Checks, argument_parser, conclude, output_of, serving

DEBIAN_PYTHON = "/usr/bin/python3"
GALLERY = """
level: range
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{name: target, faction: red, archetype: dummy, at: [0, 0, 15], respawn_seconds: 1}]
player_spawns: [{faction: blue, at: [0, 0, -15]}]
"""
# Each example's arguments, and what it must print.
EXAMPLES = {
    "beat_recruit.py": ("--generations=1", r"learnt player wins \d+ of"),
    "bot.py": ("ADDRESS --kills=1", "killed target"),
    "host_game.py": ("ADDRESS", r"and [1-3] kills"),
    "learn.py": ("ADDRESS --episodes=8", "best pitch: -1.5"),
    "plot_battle.py": ("ADDRESS", r"[1-9]\d* deaths in 30 s"),
}


def build_wheel(work: Path) -> Path:
    """Leaves the examples in `work`, and nothing else of the clone."""
    with tempfile.TemporaryDirectory() as clone:
        output_of(["git", "clone", "--quiet", ROOT.as_uri(), clone])
        package = Path(clone, "clients/python")
        output_of([DEBIAN_PYTHON, "-m", "build", "--no-isolation", "--outdir", work, package])
        shutil.move(package / "examples", work)
    return next(work.glob("*.whl"))


def install(python: str, source: str, folder: Path) -> Path:
    """Gives the interpreter that has it."""
    output_of([python, "-m", "venv", "--system-site-packages", "--without-pip", folder])
    pip = ["-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    output_of([folder / "bin/python", *pip, source])
    return folder / "bin/python"


def try_examples(name: str, source: str, gym_python: str, address: str, work: Path) -> Checks:
    debian = install(DEBIAN_PYTHON, source, work / f"{name}-debian")
    with_gym = install(gym_python, source, work / f"{name}-gym")
    checks = {}
    for example in sorted(work.glob("examples/*.py")):
        arguments, expected = EXAMPLES[example.name]
        python = with_gym if "import gym" in example.read_text() else debian
        printed = output_of(
            [python, example, *arguments.replace("ADDRESS", address).split()], cwd=work
        )
        checks[f"from the {name}: {example.name}"] = bool(re.search(expected, printed))
    return checks


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--python", default=sys.executable, help="one that has Gymnasium")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        sources = {
            "wheel": str(build_wheel(work)),
            "URL": f"git+{ROOT.as_uri()}#subdirectory=clients/python",
        }
        output_of(
            ["cmake", "--install", options.bin.parent, "--component", "runtime", "--prefix", work]
        )
        library = next(work.glob("**/libenfilade.so.0"))
        os.environ |= {"LD_LIBRARY_PATH": str(library.parent), "MPLBACKEND": "agg"}
        for name in ("ENFILADE_LIBRARY", "PYTHONPATH"):
            os.environ.pop(name, None)
        (work / "gallery.yaml").write_text(GALLERY)
        checks: Checks = {}
        with serving([options.bin / "enfilade", "serve", work / "gallery.yaml"]) as server:
            for name, source in sources.items():
                checks |= try_examples(name, source, options.python, server.grpc, work)
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
