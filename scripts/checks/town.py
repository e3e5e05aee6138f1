"""The battle that capacity is measured in: a crowded town, in which the sides are mixed."""

import contextlib
import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import Server, serving

SQUAD = 5
SIDES = ("red", "blue")
HALF_TOWN_METERS = 137.5
STREETS = range(-100, 101, 50)
APART_METERS = 30

Point = tuple[float, float, float]


def place_pair(dice: random.Random) -> list[Point]:
    """Two places in one street, in sight of each other."""
    across = dice.choice(STREETS)
    start = round(dice.uniform(-HALF_TOWN_METERS, HALF_TOWN_METERS - APART_METERS), 1)
    ends = dice.sample([start, start + APART_METERS], 2)
    runs_along_x = dice.random() < 0.5
    return [(along, 0, across) if runs_along_x else (across, 0, along) for along in ends]


def scenario(soldiers: int) -> dict[str, Any]:
    """Riflemen who respawn, and players who spawn among them. `soldiers` counts in tens."""
    dice = random.Random(1)
    spawns = []
    player_spawns = []
    for pair in range(soldiers // (2 * SQUAD)):
        ends = place_pair(dice)
        for side, at, goal in zip(SIDES, ends, reversed(ends), strict=True):
            place = {"faction": side, "at": at, "radius": 3}
            squad = {"name": f"{side}{pair}", "count": SQUAD, "squad_size": SQUAD}
            spawns.append({**place, **squad, "advance_to": goal, "respawn_seconds": 1})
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
