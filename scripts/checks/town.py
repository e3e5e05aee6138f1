"""The battle that capacity is measured in: squads that fight along the streets of the town."""

import contextlib
import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import Server, serving

SQUAD = 5
CROSSINGS = range(-200, 201, 50)
SIDES = ("red", "blue")

Point = tuple[int, int, int]


def streets() -> list[tuple[Point, Point]]:
    """Two places 30 m apart in each street, in a fixed but scattered order."""
    found = []
    for across in CROSSINGS:
        for along in CROSSINGS[:-1]:
            found.append(((along + 10, 0, across), (along + 40, 0, across)))
            found.append(((across, 0, along + 10), (across, 0, along + 40)))
    random.Random(1).shuffle(found)
    return found


def scenario(soldiers: int) -> dict[str, Any]:
    """Riflemen who respawn, and players who spawn among them. `soldiers` counts in tens."""
    places = streets()
    spawns = []
    player_spawns = []
    for pair in range(soldiers // (2 * SQUAD)):
        ends = places[pair % len(places)]
        for side, at, goal in zip(SIDES, ends, reversed(ends), strict=True):
            place = {"faction": side, "at": at, "radius": 3}
            squad = {"name": f"{side}{pair}", "count": SQUAD, "squad_size": SQUAD}
            spawns.append({**place, **squad, "advance_to": goal, "respawn_seconds": 5})
            player_spawns.append(place)
    return {
        "level": "town",
        "end_when": "script",
        "factions": {"red": {"hostile_to": ["blue"]}, "blue": {}},
        "spawns": spawns,
        "player_spawns": player_spawns,
    }


@contextlib.contextmanager
def serving_the_town(programs: Path, soldiers: int, *flags: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "town.yaml"
        path.write_text(json.dumps(scenario(soldiers)))
        with serving([programs / "enfilade", "serve", path, *flags]) as server:
            yield server
