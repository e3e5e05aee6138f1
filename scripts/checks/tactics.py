#!/usr/bin/env python3
"""Measures the win rates and conduct figures of docs/tactics.md, and holds them to their targets.

Needs a release build. The real levels are left out unless ENFILADE_TEST_DATA is set.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ENFILADE = Path(__file__).resolve().parents[2] / "build/release/bin/enfilade"
REAL_LEVELS = ["dive_level.glb", "sauerbraten_zdm2.glb", "dungeon.obj", "nav_test.obj"]
# The standard charger carries no grenades, so it is given the rifleman's, and the skills for them.
CHARGERS = [
    "--set=spawns.blue.archetype=charger",
    "--set=archetypes.charger.grenades=[frag, smoke]",
    "--set=archetypes.charger.skills=[idle, alert, hunting, charge, grenade, grenade_avoidance]",
]
CONDUCT_LIMITS = {
    "stuck_share": 0.005,
    "overlapping_share": 0.005,
    "friendly_fire_share": 0.02,
    "reversals_per_minute": 2,
}


def play(scenario: str, seeds: int, *flags: str) -> dict[str, Any]:
    command = [str(ENFILADE), "compare", scenario, f"--seeds={seeds}", "--json", *flags]
    series: dict[str, Any] = json.loads(subprocess.check_output(command))["a"]
    return series


def check(passed: bool, text: str) -> bool:
    print(f"{'ok  ' if passed else 'FAIL'} {text}", flush=True)
    return passed


def rate_text(rate: dict[str, float]) -> str:
    return f"{rate['value']:.1%} ({rate['low']:.1%} to {rate['high']:.1%})"


def check_chargers(scenario: str, least: float, *flags: str) -> bool:
    rate = play(scenario, 100, *CHARGERS, *flags)["factions"]["red"]["win_rate"]
    text = f"{Path(scenario).name}: riflemen beat chargers in {rate_text(rate)}"
    return check(rate["value"] >= least, text)


def check_balance(scenario: str) -> bool:
    series = play(scenario, 400)
    rates = [faction["win_rate"] for faction in series["factions"].values()]
    even = all(0.4 <= rate["value"] <= 0.6 for rate in rates)
    ended = series["ended"]["value"]
    text = f"{scenario}: riflemen win {' and '.join(map(rate_text, rates))}; {ended:.1%} end"
    return check(even and ended >= 0.95, text)


def check_conduct(scenario: str) -> bool:
    conduct = play(scenario, 100)["conduct"]
    within = all(conduct[name] < limit for name, limit in CONDUCT_LIMITS.items())
    figures = ", ".join(f"{name} {value:.4f}" for name, value in conduct.items())
    return check(within, f"{Path(scenario).name}: {figures}")


def main() -> int:
    data = os.environ.get("ENFILADE_TEST_DATA")
    levels = [f"{data}/levels/{name}" for name in REAL_LEVELS] if data else []
    results = [check_chargers(scenario, 0.9) for scenario in ("duel", "town_duel")]
    results += [check_chargers(level, 0, "--soldiers=16") for level in levels[:1]]
    results += [check_balance(scenario) for scenario in ("duel", "town_duel")]
    results += [check_conduct(scenario) for scenario in ("duel", *levels)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
