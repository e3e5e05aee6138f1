#!/usr/bin/env python3
"""Measures the figures of docs/gunplay.md, and holds them to their targets: `gunplay.py [SEEDS]`.

Needs a release build. The real levels are left out unless ENFILADE_TEST_DATA is set.
"""

import itertools
import os
import sys
from pathlib import Path

from tactics import check, play

DIFFICULTIES = ["recruit", "regular", "veteran", "elite"]
AIMS = ["rolled", "tracked"]
# They carry nothing else, so all damage is a rocket's.
ROCKETEERS = [
    "--set=archetypes.rifleman.weapon_skill=rocket_launcher_a",
    "--set=archetypes.rifleman.grenades=[]",
]


def check_ladder(level: list[str], aim: str, seeds: int) -> bool:
    rates = []
    for worse, better in itertools.pairwise(DIFFICULTIES):
        flags = [
            f"--set=weapon_skills.assault_rifle.aim={aim}",
            f"--set=spawns.red.difficulty={better}",
            f"--set=spawns.blue.difficulty={worse}",
        ]
        series = play(level[0], seeds, *level[1:], *flags)
        rates.append(series["factions"]["red"]["win_rate"]["value"])
    text = ", ".join(
        f"{name} {rate:.0%}" for name, rate in zip(DIFFICULTIES[1:], rates, strict=True)
    )
    passed = all(0.65 <= rate <= 0.85 for rate in rates)
    return check(passed, f"{Path(level[0]).name}, {aim}: against the one below, {text}")


def check_rockets(level: list[str], aim: str) -> bool:
    aiming = f"--set=weapon_skills.rocket_launcher_a.aim={aim}"
    series = play(level[0], 200, *level[1:], *ROCKETEERS, aiming)
    share = series["conduct"]["friendly_fire_share"]
    ended = series["ended"]["value"]
    text = f"{share:.2%} of rockets' damage is to their own side; {ended:.0%} of fights end"
    return check(share < 0.01, f"{Path(level[0]).name}, {aim}: {text}")


def main() -> int:
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 400
    levels = [["duel"], ["town_duel"]]
    if data := os.environ.get("ENFILADE_TEST_DATA"):
        levels.append([f"{data}/levels/dive_level.glb", "--soldiers=16"])
    cases = list(itertools.product(levels, AIMS))
    results = [check_ladder(level, aim, seeds) for level, aim in cases]
    results += [check_rockets(level, aim) for level, aim in cases]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
