"""The levels of the league, and the scenarios that are played on each."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import random_town
from random_town import Point

OPPONENTS = Path(__file__).resolve().parent / "scenarios/opponents.yaml"


@dataclass(frozen=True)
class Level:
    name: str
    # A built-in level, a file under ENFILADE_TEST_DATA/levels, or the seed of a random town.
    source: str | int
    # Between loners, neither end wins much more often than the other.
    ends: tuple[Point, Point]
    # Where campers wait. Their attackers start from the farther end.
    strong_place: Point
    # The share of 400 fights in which loners beat chargers before the AI was tuned for the league.
    loners_over_chargers: float

    @property
    def is_real(self) -> bool:
        return isinstance(self.source, str) and "." in self.source


def town(seed: int, loners_over_chargers: float) -> Level:
    ends = (random_town.WEST_END, random_town.EAST_END)
    return Level(f"random{seed}", seed, ends, random_town.REDOUBT, loners_over_chargers)


TO_TUNE_ON = [
    Level("demo", "demo", ((-50, 0, 0), (50, 0, 0)), (9, 2.8, -29), 1.0),
    Level("town", "town", ((0, 0, -50), (50, 0, 50)), (-16, 0, 34), 0.9775),
    town(1, 1.0),
    town(2, 0.9975),
    Level(
        "dungeon", "dungeon.obj", ((16.4, 11.3, -57.1), (6.6, 10, -3.7)), (-1.4, 10, -22.2), 0.965
    ),
    Level(
        "nav_test",
        "nav_test.obj",
        ((19.9, -2.4, 13.7), (-26.1, -2.4, -16.2)),
        (-11.9, -2.4, -17.9),
        1.0,
    ),
]
TO_REPORT_ON = [
    Level("compound", "compound", ((34, 0, 14), (-34, 0, -29)), (-18, 0, -12), 0.9775),
    town(3, 1.0),
    town(4, 1.0),
    town(5, 1.0),
    Level(
        "dive",
        "dive_level.glb",
        ((-23.3, -4.6, -24.5), (46.1, -7.3, 36.1)),
        (33.5, -7.3, 22.6),
        0.98,
    ),
    Level(
        "zdm2",
        "sauerbraten_zdm2.glb",
        ((-5.1, -2.4, 10.1), (6.5, -3.6, -17.6)),
        (15.1, -3.6, -1.9),
        0.98,
    ),
]


def write_scenarios(level: Level, folder: Path, data: Path | None) -> tuple[Path, Path]:
    """Eight riflemen against eight more, and against five campers. Red is judged."""
    file = str(level.source)
    if isinstance(level.source, int):
        file = f"{level.name}.obj"
        (folder / file).write_text(random_town.town_obj(level.source))
    elif data is not None and level.is_real:
        file = str(data.resolve() / "levels" / file)

    def write(name: str, **sections: Any) -> Path:
        path = folder / f"{name}.yaml"
        path.write_text(json.dumps({"include": str(OPPONENTS), "level": file, **sections}))
        return path

    def attackers(side: str, at: Point, goal: Point) -> dict[str, Any]:
        group = {"name": side, "faction": side, "count": 8, "squad_size": 4}
        return {**group, "at": at, "radius": 5, "advance_to": goal}

    first, second = level.ends
    duel = [attackers("red", first, second), attackers("blue", second, first)]

    place = level.strong_place
    start = max(level.ends, key=lambda end: math.dist(end, place))
    facing = round(math.degrees(math.atan2(start[0] - place[0], start[2] - place[2])))
    campers = {"name": "blue", "faction": "blue", "archetype": "camper", "count": 5}
    siege = [
        attackers("red", start, place),
        {**campers, "at": place, "radius": 3, "facing": facing, "zone": "held"},
    ]
    zones = {"held": {"at": place, "radius": 7, "height": 2}}
    return write(level.name, spawns=duel), write(f"{level.name}_campers", spawns=siege, zones=zones)
