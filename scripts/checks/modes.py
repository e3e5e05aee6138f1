#!/usr/bin/env python3
"""Plays every mode on bare levels, and holds it to the figures of docs/modes.md.

Needs a release build. The real levels are left out unless ENFILADE_TEST_DATA is set.
"""

import argparse
import json
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean
from typing import Any

import random_town
from harness import ROOT, Checks, argument_parser, conclude, output_of

KINDS = ["team_deathmatch", "domination", "capture_the_flag", "demolition"]
# A built-in name, a file under ENFILADE_TEST_DATA/levels, or the seed of a random town.
LEVELS: dict[str, str | int] = {
    "demo": "demo",
    "town": "town",
    "compound": "compound",
    "dive": "dive_level.glb",
    "zdm2": "sauerbraten_zdm2.glb",
    "dungeon": "dungeon.obj",
    "nav_test": "nav_test.obj",
    **{f"random{seed}": seed for seed in range(1, 6)},
}
TO_TUNE_ON = ["demo", "town", "random1", "random2", "dungeon", "nav_test"]
TO_REPORT_ON = ["compound", "random3", "random4", "random5", "dive", "zdm2"]
TO_BE_FAIR_ON = [name for name, source in LEVELS.items() if isinstance(source, str)]


class Player:
    """Runs the program on levels by name, and prints a row for each thing measured."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self.kinds: list[str] = options.kinds
        self.checks: Checks = {}

    def input_of(self, name: str) -> str | None:
        source = LEVELS[name]
        if isinstance(source, int):
            path: Path = self._options.folder / f"{name}.obj"
            path.write_text(random_town.town_obj(source))
            return str(path)
        data = os.environ.get("ENFILADE_TEST_DATA")
        return source if "." not in source else data and f"{data}/levels/{source}"

    def _enfilade(self, verb: str, level: str, kind: str, *flags: str) -> str:
        sets = [f"--set={setting}" for setting in ["mode.team_size=5", *self._options.set]]
        program = self._options.bin / "enfilade"
        return output_of([program, verb, level, f"--mode={kind}", *sets, *flags])

    def series(self, level: str, kind: str, *flags: str) -> Any:
        seeds = f"--seeds={self._options.seeds}"
        return json.loads(self._enfilade("compare", level, kind, seeds, "--json", *flags))["a"]

    def events(self, level: str, kind: str, seed: int) -> list[Any]:
        path = self._options.folder / f"events{seed}.jsonl"
        self._enfilade("run", level, kind, f"--seed={seed}", "--threads=1", f"--events={path}")
        lines = path.read_text().splitlines()
        path.unlink()
        return [json.loads(line) for line in lines if '"scored"' in line or '"emitted"' in line]

    def table(self, names: list[str], rows: dict[str, Callable[[str], float]]) -> dict[str, Any]:
        chosen = {name: self.input_of(name) for name in self._options.levels or names}
        levels = {name: level for name, level in chosen.items() if level}
        print(f"\n| | {' | '.join(levels)} | Mean |\n" + "|---" * (len(levels) + 2) + "|")
        results = {}
        for label, measure in rows.items():
            figures = results[label] = [measure(level) for level in levels.values()]
            cells = " | ".join(f"{figure:.0%}" for figure in [*figures, mean(figures)])
            print(f"| {label} | {cells} |", flush=True)
        return results


def win_rate(series: Any, faction: str) -> float:
    return float(series["factions"][faction]["win_rate"]["value"])


def check_fairness(player: Player) -> None:
    """The sides keep their ends, which is the harder test: swapped, any level would be fair."""

    def better_sides_wins(kind: str) -> Callable[[str], float]:
        def measure(level: str) -> float:
            series = player.series(level, kind, "--no-swap")
            rates = [win_rate(series, side) for side in ("red", "blue")]
            name = f"{kind} on {Path(level).stem}"
            player.checks[f"{name} ends, and most are won"] = (
                series["ended"]["value"] == 1 and sum(rates) > 0.5
            )
            return max(rates)

        return measure

    rows = {f"`{kind}`": better_sides_wins(kind) for kind in player.kinds}
    for label, figures in player.table(TO_BE_FAIR_ON, rows).items():
        player.checks[f"{label}: no side wins over 65%"] = max(figures) <= 0.65


def check_planting(player: Player) -> None:
    def share_with_a_plant(level: str) -> float:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            matches = pool.map(lambda seed: player.events(level, "demolition", seed), range(1, 21))
        events = [event for match in matches for event in match]
        plants: int = sum(
            event.get("emitted", {}).get("name") == "bomb_planted" for event in events
        )
        return plants / sum("scored" in event for event in events)

    (figures,) = player.table(TO_BE_FAIR_ON, {"Rounds with a plant": share_with_a_plant}).values()
    player.checks["attackers plant in over half of the rounds"] = min(figures) > 0.5


def check_commander(player: Player) -> None:
    def wins(kind: str, other: str) -> Callable[[str], float]:
        setting = f"--set=factions.blue.commander={other}"
        return lambda level: win_rate(player.series(level, kind, setting), "red")

    targets = {"nearest": 0.7, "none": 0.9}
    pairs = [(kind, other) for kind in ("domination", "capture_the_flag") for other in targets]
    rows = {f"`{kind}` against `{other}`": wins(kind, other) for kind, other in pairs}
    results = player.table(TO_REPORT_ON, rows)
    for (label, figures), (_, other) in zip(results.items(), pairs, strict=True):
        player.checks[f"{label}: at least {targets[other]:.0%}"] = mean(figures) >= targets[other]


PARTS = {"fairness": check_fairness, "planting": check_planting, "commander": check_commander}


def main() -> int:
    parser = argument_parser(__doc__)
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="what to measure (all)")
    add("--levels", nargs="+", choices=LEVELS, help=f"others; tune on {' '.join(TO_TUNE_ON)}")
    add("--kinds", nargs="+", choices=KINDS, default=KINDS, help="the modes to be fair in (all)")
    add("--seeds", type=int, default=100, help="matches for each figure (100)")
    add("--set", action="append", default=[], metavar="KEY.PATH=VALUE", help="for every match")
    add("--folder", type=Path, default=ROOT / "build/league", help="where the towns are left")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    player = Player(options)
    for part in options.parts:
        PARTS[part](player)
    print()
    return conclude(player.checks)


if __name__ == "__main__":
    sys.exit(main())
