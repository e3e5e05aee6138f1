#!/usr/bin/env python3
"""Makes a level in Blender, exports it, and plays it with no scenario."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Checks, Report, argument_parser, conclude, output_of

FIXTURES = ROOT / "tests/fixtures/blender"
BLENDER = ["blender", "--background", "--factory-startup", "--python-exit-code", "1"]
EXPORT_OBJ = "import bpy; bpy.ops.wm.obj_export(filepath='outpost.obj')"


def main() -> int:
    enfilade = argument_parser(__doc__).parse_args().bin.resolve() / "enfilade"
    with tempfile.TemporaryDirectory() as folder:

        def report(*arguments: str | Path) -> Report:
            return dict(json.loads(output_of([enfilade, *arguments, "--json"], cwd=folder)))

        scripts = ["--python", str(FIXTURES / "outpost.py"), "--python-expr", EXPORT_OBJ]
        # Debian's Blender takes the libraries of the first Python on the path.
        system = os.environ | {"PATH": "/usr/bin:/bin"}
        output_of([*BLENDER, *scripts, "--", f"{folder}/outpost.glb"], cwd=folder, env=system)
        match = report("run", "outpost.glb", "--events=events.jsonl")
        baked = report("bake", "outpost.glb")
        as_obj = report("bake", "outpost.obj")
        strict = subprocess.run(
            [enfilade, "check", "--strict", "outpost.glb"], cwd=folder, check=False
        )
        checks: Checks = {
            "`check` has no warning": strict.returncode == 0,
            "the raiders take the link": "link_taken" in Path(folder, "events.jsonl").read_text(),
            "one side wins": match["winner"] != "",
            "the fixture plays the same": report("run", FIXTURES / "outpost.glb")["hash"]
            == match["hash"],
            "the OBJ export has the same ground": as_obj["walkable_area"] == baked["walkable_area"],
        }
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
