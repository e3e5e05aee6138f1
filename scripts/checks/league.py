#!/usr/bin/env python3
"""Plays the standard rifleman against fixed opponents, and holds it to docs/league.md.

Needs a release build. The real levels are left out unless ENFILADE_TEST_DATA is set.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any

from harness import ROOT, Checks, argument_parser, conclude
from league_levels import TO_REPORT_ON, TO_TUNE_ON, Level, write_scenarios
from league_tricks import play_tricks

# The tuner's seeds begin here, far from those on which its answer is judged.
FIRST_TUNING_SEED = 10_000_001
# What the best response may change: where it stands, whom it shoots and how it uses cover.
RESPONSE_RANGES = {
    "combat_behaviors.response": {
        "dist_target_attract": "5..45",
        "cover_weight": "2..26",
        "cover_move_range": "5..25",
        "cover_sticky_factor": "0..8",
        "open_move_range": "2..18",
        "range_weight": "0..24",
        "target_visibility_weight": "0..16",
        "flank_target_side": "0..12",
        "nearness_weight": "0..10",
        "route_safety_weight": "0..14",
        "other_threats_weight": "0..8",
        "press_after": "5..60",
    },
    "targeting_params.response": {
        "distance_weight": "10..90",
        "visibility_weight": "0..80",
        "relative_dog_pile_weight": "-10..20",
    },
    "archetypes.responder.skill_params.cover": {
        "hide_time": "0.1..2.5",
        "fire_time": "1.5..8",
        "stand_and_fight_range": "0..30",
    },
}


def side(faction: str, archetype: str, squad_size: int = 1) -> list[str]:
    return [f"spawns.{faction}.archetype={archetype}", f"spawns.{faction}.squad_size={squad_size}"]


RED_LONERS = side("red", "loner")
LONERS = side("blue", "loner")
CHARGERS = side("blue", "charger", squad_size=4)


class Venue:
    """One level, ready to be played on."""

    def __init__(self, level: Level, options: argparse.Namespace) -> None:
        self.level = level
        self._options = options
        self._duel, self._siege = write_scenarios(level, options.folder, options.data)
        self._series: dict[tuple[str, ...], Any] = {}

    def _enfilade(self, verb: str, scenario: Path, settings: list[str], *flags: str) -> Any:
        sets = [f"--set={setting}" for setting in [*settings, *self._options.set]]
        command = [self._options.bin / "enfilade", verb, scenario, "--json", *sets, *flags]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            raise SystemExit(f"error: `enfilade {verb} {scenario}` failed:\n{result.stderr}")
        return json.loads(result.stdout)

    def _factions(self, scenario: Path, settings: list[str], *flags: str) -> Any:
        key = (str(scenario), *settings)
        if key not in self._series:
            seeds = f"--seeds={self._options.seeds}"
            self._series[key] = self._enfilade("compare", scenario, settings, seeds, *flags)["a"]
        return self._series[key]["factions"]

    def wins(self, *settings: str, faction: str = "red") -> float:
        """The sides change ends on even seeds."""
        return float(self._factions(self._duel, list(settings))[faction]["win_rate"]["value"])

    def losses_to_campers(self, *settings: str) -> float:
        return float(self._factions(self._siege, list(settings), "--no-swap")["red"]["mean_deaths"])

    def wins_over_campers(self, *settings: str) -> float:
        attackers = self._factions(self._siege, list(settings), "--no-swap")["red"]
        return float(attackers["win_rate"]["value"])

    def wins_of_best_response(self) -> float:
        flags = [f"--fights={self._options.tune_fights}", f"--seed={FIRST_TUNING_SEED}"]
        for entry, ranges in RESPONSE_RANGES.items():
            flags += [f"--vary={entry}.{field}={span}" for field, span in ranges.items()]
        tuned = self._options.folder / f"{self.level.name}_response.yaml"
        flags += ["--goal=wins.blue=max", f"--out={tuned}", "--overwrite"]
        responders = side("blue", "responder")
        found = self._enfilade("tune", self._duel, responders, *flags)["settings"]
        return self.wins(*responders, *found, faction="blue")


class Table:
    """Prints each row as soon as it is measured, and gathers the checks."""

    def __init__(self, venues: list[Venue]) -> None:
        self.checks: Checks = {}
        self._venues = venues
        self._print("", [venue.level.name for venue in venues] + ["Mean"], "Target")
        print("|---" * (len(venues) + 3) + "|")

    def _print(self, label: str, cells: list[str], target: str) -> None:
        print(f"| {label:<36} | {' | '.join(f'{c:>8}' for c in cells)} | {target} |", flush=True)

    def row(
        self, label: str, measure: Callable[[Venue], float], target: str = "", form: str = ".1%"
    ) -> list[float]:
        figures = [measure(venue) for venue in self._venues]
        self._print(label, [format(figure, form) for figure in [*figures, mean(figures)]], target)
        return figures

    def at_least(self, claim: str, figure: float, least: float) -> None:
        self.checks[f"{claim}: {figure:.1%}, and at least {least:.1%}"] = figure >= least - 1e-9

    def at_most(self, claim: str, figure: float, most: float) -> None:
        self.checks[f"{claim}: {figure:.1%}, and at most {most:.1%}"] = figure <= most + 1e-9


def play_chargers(table: Table) -> None:
    table.row("Riflemen beat chargers", lambda venue: venue.wins(*CHARGERS))


def play_loners(table: Table) -> None:
    wins = table.row("Riflemen beat loners", lambda venue: venue.wins(*LONERS), "75%; 60% on each")
    table.at_least("riflemen beat loners", mean(wins), 0.75)
    table.at_least("riflemen beat loners on the worst level", min(wins), 0.6)


def play_old_loners(table: Table) -> None:
    old = side("blue", "old_loner")
    wins = table.row("Riflemen beat old loners", lambda venue: venue.wins(*old), "85%")
    table.at_least("riflemen beat old loners", mean(wins), 0.85)


def play_ten_loners(table: Table) -> None:
    ten = [*LONERS, "spawns.blue.count=10"]
    wins = table.row("Riflemen beat ten loners", lambda venue: venue.wins(*ten), "50%")
    table.at_least("riflemen beat ten loners", mean(wins), 0.5)


def play_loners_against_chargers(table: Table) -> None:
    before = table.row("Loners beat chargers, before", lambda at: at.level.loners_over_chargers)
    now = table.row("Loners beat chargers", lambda at: at.wins(*RED_LONERS, *CHARGERS), "As before")
    table.at_least("loners beat chargers", mean(now), mean(before))


def play_campers(table: Table) -> None:
    theirs = table.row(
        "Loners lost to campers", lambda venue: venue.losses_to_campers(*RED_LONERS), form=".2f"
    )
    ours = table.row("Riflemen lost to campers", Venue.losses_to_campers, "A third fewer", ".2f")
    table.at_least(
        "riflemen lose fewer to campers", 1 - mean(ours) / max(mean(theirs), 1e-9), 1 / 3
    )
    # Staying away would lose nobody.
    theirs = table.row("Loners beat campers", lambda venue: venue.wins_over_campers(*RED_LONERS))
    ours = table.row("Riflemen beat campers", Venue.wins_over_campers, "As often")
    table.at_least("riflemen take the campers' place", mean(ours), mean(theirs))


def play_best_response(table: Table) -> None:
    wins = table.row("The best response beats riflemen", Venue.wins_of_best_response, "45% at most")
    table.at_most("the best response beats riflemen", mean(wins), 0.45)


ROWS = {
    "charger": play_chargers,
    "loner": play_loners,
    "old_loner": play_old_loners,
    "ten_loners": play_ten_loners,
    "loner_charger": play_loners_against_chargers,
    "campers": play_campers,
    "response": play_best_response,
}
LEVEL_SETS = {"report": TO_REPORT_ON, "tune": TO_TUNE_ON, "all": TO_TUNE_ON + TO_REPORT_ON}
LEVEL_SETS |= {level.name: [level] for level in LEVEL_SETS["all"]}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is less than 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argument_parser(__doc__)
    add = parser.add_argument
    add("--seeds", type=positive, default=400, help="fights for each figure (400)")
    rows = [*ROWS, "tricks"]
    add("--rows", nargs="+", choices=rows, default=rows, help="what to play (all)")
    add("--levels", nargs="+", choices=LEVEL_SETS, default=["report"], help="where (report)")
    add("--tune-fights", type=positive, default=5000, help="for each best response (5000)")
    add("--trick-fights", type=positive, default=20, help="for each trick (20)")
    add("--set", action="append", default=[], metavar="KEY.PATH=VALUE", help="for every fight")
    add("--folder", type=Path, default=ROOT / "build/league", help="where the scenarios are left")
    options = parser.parse_args()
    data = os.environ.get("ENFILADE_TEST_DATA")
    options.data = Path(data) if data else None
    return options


def play_rows(options: argparse.Namespace) -> Checks:
    levels = list(dict.fromkeys(level for name in options.levels for level in LEVEL_SETS[name]))
    if options.data is None and any(level.is_real for level in levels):
        print("warning: the real levels need ENFILADE_TEST_DATA, and are left out", file=sys.stderr)
        levels = [level for level in levels if not level.is_real]
    if not levels:
        raise SystemExit("error: no level is left to play on")
    options.folder.mkdir(parents=True, exist_ok=True)
    table = Table([Venue(level, options) for level in levels])
    for name, play in ROWS.items():
        if name in options.rows:
            play(table)
    return table.checks


def main() -> int:
    options = parse_options()
    checks: Checks = {}
    if any(name in ROWS for name in options.rows):
        checks |= play_rows(options)
        print()
    if "tricks" in options.rows:
        checks |= play_tricks(options.bin, options.trick_fights, options.set)
        print()
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
