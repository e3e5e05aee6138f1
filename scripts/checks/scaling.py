#!/usr/bin/env python3
"""The benchmark of loading: ten times the input may take at most 15 times the time and memory.

Time is CPU time on one thread, from the start of the program to a match's first state. The time of
a trivial input and the memory of the program at rest are taken off both sides, so that they cannot
flatter the ratio. A trivial input's peak would not do: a larger input uses that memory again.
"""

import math
import sys
import tempfile
from pathlib import Path

from cost import Cost, cost_of
from harness import Checks, argument_parser, conclude

MOST_RATIO = 15
TRIES = 3
PLOT_METERS = 20
SIDES = "factions: {red: {hostile_to: [blue]}, blue: {}}\n"
BOX_FACES = "f -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\nf -4 -3 -2 -1\n"


def box(x: float, z: float, width: float, depth: float, height: float) -> str:
    corners = [(x, z), (x, z + depth), (x + width, z + depth), (x + width, z)]
    return "".join(f"v {x} {y} {z}\n" for y in (0, height) for x, z in corners) + BOX_FACES


def town(columns: int, rows: int) -> str:
    """Each plot has a house and two low walls."""
    east, south = columns * PLOT_METERS, rows * PLOT_METERS
    parts = [f"v 0 0 0\nv 0 0 {south}\nv {east} 0 {south}\nv {east} 0 0\nf 1 2 3 4\n"]
    for plot in range(columns * rows):
        x, z = PLOT_METERS * (plot % columns), PLOT_METERS * (plot // columns)
        parts.append(box(x + 2 + plot % 3, z + 2 + plot % 5, 8, 7, 3 + plot % 4))
        parts += [box(x + 15, z + 3, 0.5, 4, 1.2), box(x + 5, z + 16, 4, 0.5, 1.2)]
    return "".join(parts)


def listed_spawns(count: int) -> str:
    side = math.ceil(math.sqrt(count))
    lines = ["level: field.obj\n", SIDES, "spawns:\n"]
    for number in range(count):
        at = f"[{2 + 1.2 * (number % side):.1f}, 0, {2 + 1.2 * (number // side):.1f}]"
        faction = "red" if number < count // 2 else "blue"
        lines.append(
            f"  - {{name: s{number}, faction: {faction}, at: {at}, advance_to: [9, 0, 9]}}\n"
        )
    return "".join(lines)


def one_group(count: int) -> str:
    group = f"faction: red, at: [200, 0, 200], count: {count}, radius: {0.6 * math.sqrt(count):.0f}"
    return f"level: field.obj\n{SIDES}spawns: [{{{group}, squad_size: 4}}]"


def main() -> int:
    enfilade = argument_parser(__doc__).parse_args().bin.resolve() / "enfilade"
    checks: Checks = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # As a hand-made navmesh it bakes at once, which leaves the spawns to be measured.
        (folder / "field.obj").write_text("v 0 0 0\nv 0 0 400\nv 400 0 400\nv 400 0 0\nf 1 2 3 4\n")

        def load(name: str, text: str, *flags: str) -> Cost:
            (folder / name).write_text(text)
            command = [str(enfilade), "run", name, "--seconds=0", "--threads=1", *flags]
            best = min(
                (cost_of(command, folder) for _ in range(TRIES)), key=lambda c: c.cpu_seconds
            )
            assert best.exit_code == 0, best.errors
            return best

        at_rest = cost_of([str(enfilade), "list"], folder)

        def compare(what: str, trivial: Cost, small: Cost, large: Cost) -> None:
            for unit, measure, floor in (
                ("s", "cpu_seconds", trivial),
                ("MB", "peak_megabytes", at_rest),
            ):
                least, less, more = (getattr(cost, measure) for cost in (floor, small, large))
                ratio = (more - least) / (less - least)
                figures = f"{less:.2f} to {more:.2f} {unit}, over {least:.2f}"
                checks[f"{what}: {ratio:.1f}x ({figures})"] = ratio <= MOST_RATIO

        towns = (town(1, 1), town(8, 10), town(25, 32))
        compare("32,000 to 320,000 m2", *(load("town.obj", text) for text in towns))
        hand_made = "--set=level.walkable=field.obj"
        for what, scenario in (("spawns", listed_spawns), ("in one group", one_group)):
            costs = (load("a.yaml", scenario(count), hand_made) for count in (2, 10_000, 100_000))
            compare(f"10,000 to 100,000 {what}", *costs)
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
