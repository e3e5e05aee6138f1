"""The league's cheap tricks: one scripted player against five soldiers, played by `trick_bench`."""

import json
import subprocess
from pathlib import Path
from typing import Any

from harness import Checks

# Of the fights: the most that a trick may win against riflemen, and the least that the best trick
# must win against recruits.
SHARE_OF_WINS = 0.25
# On bare ground he cannot be stopped. The table shows how long he takes.
SNIPER = "sniper_at_150_m"
RECRUITS = "archetypes.rifleman.difficulty=recruit"


def play(programs: Path, fights: int, settings: list[str]) -> dict[str, Any]:
    """By trick."""
    bench = programs / "trick_bench"
    if not bench.exists():
        raise SystemExit(f"error: {bench} is missing; build the target trick_bench")
    result = subprocess.run([bench, str(fights), *settings], capture_output=True, check=False)
    if result.returncode != 0:
        raise SystemExit(f"error: trick_bench failed:\n{result.stderr.decode()}")
    return {line["trick"]: line for line in map(json.loads, result.stdout.splitlines())}


def play_tricks(programs: Path, fights: int, settings: list[str]) -> Checks:
    riflemen = play(programs, fights, settings)
    recruits = play(programs, fights, [*settings, RECRUITS])
    print(f"| Trick, {fights} fights | Wins | Unfinished | Kills | Seconds | Wins over recruits |")
    print("|---" * 6 + "|")
    checks: Checks = {}
    limit = SHARE_OF_WINS * fights
    for name, figures in riflemen.items():
        wins = figures["wins"]
        print(
            f"| {name:<16} | {wins:>4} | {fights - wins - figures['losses']:>10} "
            f"| {figures['kills']:>5.1f} | {figures['seconds']:>7.0f} "
            f"| {recruits[name]['wins']:>18} |"
        )
        if name != SNIPER:
            checks[f"{name} beats riflemen: {wins} times, and at most {limit:g}"] = wins <= limit
    best = max(figures["wins"] for name, figures in recruits.items() if name != SNIPER)
    checks[f"the best trick beats recruits: {best} times, and at least {limit:g}"] = best >= limit
    return checks
