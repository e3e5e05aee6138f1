#!/usr/bin/env python3
"""Prints the table of what each tactic is worth, for docs/tactics.md: `worth.py [SEEDS [WORD...]]`.

Red is the full rifleman, and blue the same with one tactic off. It fails if a tactic loses fights:
if red's whole interval lies under a half. Words pick the tactics by name. Needs a release build.
"""

import re
import sys
from pathlib import Path

from tactics import play

STANDARD = Path(__file__).resolve().parents[2] / "content/standard/standard.yaml"
SCENARIOS = ["duel", "town_duel"]
LESSER = ["archetypes.lesser.extends=rifleman", "spawns.blue.archetype=lesser"]


def without(*skills: str) -> list[str]:
    listed = re.search(r"rifleman:\s+skills:\s+\[(.*?)\]", STANDARD.read_text(), re.DOTALL)
    if listed is None:
        raise SystemExit(f"{STANDARD} does not list the rifleman's skills")
    kept = [name for name in re.findall(r"\w+", listed[1]) if name not in skills]
    return [f"spawns.blue.skills=[{', '.join(kept)}]"]


def archetype(setting: str) -> list[str]:
    return [*LESSER, f"archetypes.lesser.{setting}"]


def parameter(setting: str) -> list[str]:
    return [f"spawns.blue.skill_params.{setting}"]


def behavior(*settings: str) -> list[str]:
    fields = [f"combat_behaviors.lesser.{setting}" for setting in settings]
    return [*fields, "spawns.blue.combat_behavior=lesser"]


TACTICS = {
    "Cover": without("cover"),
    "Tactical routes": behavior("risk_cost=0"),
    "Crossfire": behavior("crossfire_weight=0"),
    "Hearing": archetype("hearing.acuity=0"),
    "Reacting": without("react"),
    "Dodging": without("dodge"),
    "Suppressing": without("suppress"),
    "Grenades": without("grenade"),
    "Avoiding grenades": without("grenade_avoidance"),
    "Prediction": parameter("hunting.predict=false"),
    "Reports, and so all plans": archetype("reports.range=0"),
    "Firefights": without("firefight"),
    "Volleys": parameter("firefight.volley_pause=0"),
    "Covering fire": parameter("firefight.covering_fire=false"),
    "Envelopment": parameter("firefight.envelop=false"),
    "Formations": without("formation"),
    "Bounding overwatch": parameter("squad_combat.bounding_overwatch=false"),
    "Fix and flank": parameter("squad_combat.fix_and_flank=false"),
    "Pulling back unbidden": parameter("squad_combat.pull_back_odds=0"),
    "Searching in elements": parameter("squad_combat.split_search=false"),
}


def main() -> int:
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    words = [word.lower() for word in sys.argv[2:]]
    print(f"| Tactic | {' | '.join(f'`{scenario}`' for scenario in SCENARIOS)} |")
    print("|---" * (1 + len(SCENARIOS)) + "|")
    losers = []
    for name, settings in TACTICS.items():
        if words and not any(word in name.lower() for word in words):
            continue
        flags = [f"--set={setting}" for setting in settings]
        rates = [play(one, seeds, *flags)["factions"]["red"]["win_rate"] for one in SCENARIOS]
        cells = [f"{r['value']:.0%} ({100 * r['low']:.0f}-{100 * r['high']:.0f})" for r in rates]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
        if any(rate["high"] < 0.5 for rate in rates):
            losers.append(name)
    if losers:
        print(f"These lose fights: {', '.join(losers)}", file=sys.stderr)
    return 1 if losers else 0


if __name__ == "__main__":
    sys.exit(main())
