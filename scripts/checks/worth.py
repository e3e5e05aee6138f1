#!/usr/bin/env python3
"""Prints the table of what each tactic is worth, for docs/tactics.md: `worth.py [SEEDS [WORD...]]`.

It fails if a tactic loses even fights, or is worth under ten points in the situation that it is
for. Words pick the tactics by name. Needs a release build.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from tactics import play

HERE = Path(__file__).resolve().parent
STANDARD = HERE.parents[1] / "content/standard/standard.yaml"
EVEN_FIGHTS = ["duel", "town_duel"]
LEAST_WORTH = 0.1


@dataclass
class Situation:
    """A scenario in scenarios/worth. Red has to win within the time, or else only to last it."""

    name: str
    seconds: int
    must_win: bool = True

    def success(self, seeds: int, settings: list[str]) -> float:
        path = str(HERE / f"scenarios/worth/{self.name}.yaml")
        flags = ["--no-swap", f"--seconds={self.seconds}", *flags_for("red", settings)]
        factions = play(path, seeds, *flags)["factions"]
        wins = {side: float(factions[side]["win_rate"]["value"]) for side in factions}
        return wins["red"] if self.must_win else 1 - wins["blue"]


@dataclass
class Tactic:
    name: str
    # The settings that switch it off, with SPAWN for the spawn.
    off: list[str]
    # With none, it has to pay in the even fights.
    situation: Situation | None = None
    is_for_show: bool = False


def flags_for(spawn: str, settings: list[str]) -> list[str]:
    return [f"--set={setting.replace('SPAWN', f'spawns.{spawn}')}" for setting in settings]


def without(skill: str) -> list[str]:
    listed = re.search(r"rifleman:\s+skills:\s+\[(.*?)\]", STANDARD.read_text(), re.DOTALL)
    if listed is None:
        raise SystemExit(f"{STANDARD} does not list the rifleman's skills")
    kept = [name for name in re.findall(r"\w+", listed[1]) if name != skill]
    return [f"SPAWN.skills=[{', '.join(kept)}]"]


def archetype(setting: str) -> list[str]:
    lesser = "archetypes.lesser"
    return [f"{lesser}.extends=rifleman", f"{lesser}.{setting}", "SPAWN.archetype=lesser"]


def parameter(setting: str) -> list[str]:
    return [f"SPAWN.skill_params.{setting}"]


def behavior(setting: str) -> list[str]:
    return [f"combat_behaviors.lesser.{setting}", "SPAWN.combat_behavior=lesser"]


TACTICS = [
    Tactic("Firefights", without("firefight")),
    Tactic("Cover", without("cover")),
    Tactic("Reports, and so all plans", archetype("reports.range=0")),
    Tactic("Covering fire", parameter("firefight.covering_fire=false")),
    Tactic("Volleys", parameter("firefight.volley_pause=0")),
    Tactic("Envelopment", parameter("firefight.envelop=false")),
    Tactic("Avoiding grenades", without("grenade_avoidance")),
    Tactic("Hearing", archetype("hearing.acuity=0")),
    Tactic("Tactical routes", behavior("risk_cost=0")),
    Tactic(
        "Fix and flank",
        parameter("squad_combat.fix_and_flank=false"),
        Situation("fix_and_flank", 60),
    ),
    Tactic("Grenades", without("grenade"), Situation("grenades", 120)),
    Tactic("Formations", without("formation"), Situation("formation", 120)),
    Tactic("Reacting", without("react"), Situation("react", 20, must_win=False)),
    Tactic(
        "Pulling back unbidden",
        parameter("squad_combat.pull_back_odds=0"),
        Situation("pull_back", 30, must_win=False),
    ),
    Tactic(
        "Searching in elements",
        parameter("squad_combat.split_search=false"),
        Situation("split_search", 170),
    ),
    Tactic("Prediction", parameter("hunting.predict=false"), Situation("prediction", 60)),
    Tactic("Suppressing", without("suppress"), Situation("suppress", 120)),
    Tactic(
        "Bounding overwatch",
        parameter("squad_combat.bounding_overwatch=false"),
        Situation("bounding", 120),
    ),
    Tactic("Crossfire", behavior("crossfire_weight=0"), Situation("crossfire", 120)),
    Tactic("Dodging", without("dodge"), is_for_show=True),
]


def measure(tactic: Tactic, seeds: int) -> list[str]:
    """Prints its row, and returns its faults."""
    flags = flags_for("blue", tactic.off)
    rates = [play(fight, seeds, *flags)["factions"]["red"]["win_rate"] for fight in EVEN_FIGHTS]
    cells = [f"{rate['value']:.0%}" for rate in rates]
    worth = max(rate["value"] for rate in rates) - 0.5
    if situation := tactic.situation:
        on, off = (situation.success(seeds, settings) for settings in ([], tactic.off))
        worth = on - off
        aim = "wins in" if situation.must_win else "lasts"
        cells.append(f"`{situation.name}`: {aim} {situation.seconds} s | {on:.0%} | {off:.0%}")
    else:
        cells.append("For show | |" if tactic.is_for_show else "| |")
    print(f"| {tactic.name} | {' | '.join(cells)} |", flush=True)

    faults = []
    if any(rate["high"] < 0.5 for rate in rates):
        faults.append(f"{tactic.name} loses even fights")
    if worth < LEAST_WORTH and not tactic.is_for_show:
        faults.append(f"{tactic.name} is worth only {100 * worth:.0f} points")
    return faults


def main() -> int:
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 400
    words = [word.lower() for word in sys.argv[2:]]
    fights = " | ".join(f"`{fight}`" for fight in EVEN_FIGHTS)
    print(f"| Tactic | {fights} | Its situation | With | Without |\n" + "|---" * 6 + "|")
    chosen = [one for one in TACTICS if not words or any(w in one.name.lower() for w in words)]
    faults = [fault for tactic in chosen for fault in measure(tactic, seeds)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
