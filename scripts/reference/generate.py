#!/usr/bin/python3
"""Writes the files that follow from the .proto files. With --check, it fails if they are stale."""

import sys

from json_schema import json_schema
from lua_annotations import annotations
from page import page
from schema import ROOT, read_schema


def main() -> int:
    schema = read_schema()
    files = {
        "content/starter/editor/scenario.schema.json": json_schema(schema),
        "content/starter/editor/enfilade.lua": annotations(schema),
        "docs/reference.md": page(schema),
    }
    if "--check" not in sys.argv[1:]:
        for name, text in files.items():
            (ROOT / name).write_text(text, encoding="utf-8")
        return 0
    stale = [name for name, text in files.items() if (ROOT / name).read_text("utf-8") != text]
    for name in stale:
        print(f"{name} is stale; run scripts/reference/generate.py", file=sys.stderr)
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
