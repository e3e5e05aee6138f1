#!/usr/bin/env python3
"""Play must stay smooth at 100 ms of round trip, with jitter and 1% loss. It needs root.

Players on a good link and on a bad one share a match in the crowded town. docs/latency.md has the
method and the meaning of each figure.
"""

import json
import sys
import tempfile
from pathlib import Path

from bad_network import BAD_LINK, GOOD_LINK, Faults, bad_network, inside
from harness import ROOT, Checks, Command, Report, argument_parser, conclude, output_of, serving
from town import scenario

FAULTS = Faults(delay_seconds=0.05, jitter_seconds=0.01, loss=0.01)
SOLDIERS = 1000
PLAYERS_ON_EACH_LINK = 4
PORT = 8080
# With more room for new objects, the pauses to collect garbage are fewer.
NODE = ["node", "--max-semi-space-size=64"]
JUDGING_SECONDS = 600
GROUPS = {"near_enemies": "Near enemies", "near_friends": "Near friends", "far": "Those far off"}


def measure(programs: Path, tool: Path, seconds: int) -> dict[str, Report]:
    # Every address of the server's namespace, which only the clients' can reach.
    addresses = ["--listen=127.0.0.1:0", f"--http=0.0.0.0:{PORT}", "--insecure", "--json"]
    links = [f"{link[0]}:{PORT}" for link in (GOOD_LINK, BAD_LINK)]
    with tempfile.TemporaryDirectory() as folder, bad_network(FAULTS) as network:
        town = Path(folder) / "town.yaml"
        town.write_text(json.dumps(scenario(SOLDIERS)))
        serve: Command = [programs / "enfilade", "serve", town]
        with inside(network.server), serving(serve, addresses), inside(network.clients):
            command: Command = [*NODE, tool, *links, str(PLAYERS_ON_EACH_LINK), str(seconds)]
            return dict(json.loads(output_of(command, timeout=seconds + JUDGING_SECONDS)))


def spread(samples: Report, scale: float, digits: int) -> str:
    return ", ".join(f"{scale * samples[key]:.{digits}f}" for key in ("median", "p99", "most"))


def share_of_hitches(report: Report) -> float:
    return float(report["hitches"] / report["delay_seconds"]["count"])


def figures(report: Report) -> dict[str, str]:
    snapshots = report["age_seconds"]["count"]
    corrected = report["seen_correction_meters"]["count"] / report["correction_meters"]["count"]
    rows = {
        "Snapshot age, ms": spread(report["age_seconds"], 1000, 0),
        "Snapshots skipped": f"{report['skipped'] / (snapshots + report['skipped']):.2%}",
        "KB/s for a player": f"{report['bytes'] / report['seconds'] / 1000:.1f}",
        "Correction, cm": spread(report["correction_meters"], 100, 1),
        "Snapshots with one over 1 cm": f"{corrected:.1%}",
        "Those corrections, cm": spread(report["seen_correction_meters"], 100, 1),
        "Delay of the view, ms": spread(report["delay_seconds"], 1000, 0),
        "Frames in a hitch": f"{share_of_hitches(report):.2%}",
    }
    for key, title in GROUPS.items():
        rows[f"{title}: error, cm"] = spread(report[key]["error_meters"], 100, 1)
        rows[f"{title}: jump, cm"] = spread(report[key]["jump_meters"], 100, 1)
        rows[f"{title}: samples"] = str(report[key]["jump_meters"]["count"])
    return rows


def judge(direct: Report, lagged: Report) -> Checks:
    def jump(report: Report, group: str) -> float:
        return float(report[group]["jump_meters"]["p99"])

    age = lagged["age_seconds"]
    return {
        "the machine kept up": direct["age_seconds"]["p99"] < FAULTS.delay_seconds,
        "the bad link is slow, and stalls": age["median"] > FAULTS.delay_seconds
        and age["most"] > 3 * FAULTS.delay_seconds,
        "the players saw enough": all(
            lagged[group]["jump_meters"]["count"] > 1000 for group in GROUPS
        ),
        "99% of corrections are under 20 cm": lagged["correction_meters"]["p99"] < 0.2,
        "under 1% of frames are in a hitch": share_of_hitches(lagged) < 0.01,
        "99% of near enemies' jumps are under 10 cm": jump(lagged, "near_enemies") < 0.1,
        # These come of held rows, on any link.
        "the others' jumps are under twice those of the good link": all(
            jump(lagged, group) < 2 * jump(direct, group) for group in ("near_friends", "far")
        ),
    }


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--tool", type=Path, default=ROOT / "build/release/web/node/lag.mjs")
    parser.add_argument("--seconds", type=int, default=45)
    options = parser.parse_args()
    reports = measure(options.bin, options.tool, options.seconds)
    direct, lagged = figures(reports["direct"]), figures(reports["lagged"])
    print(f"{'(median, p99, most)':32}{'good link':24}bad link")
    for title in direct:
        print(f"{title:32}{direct[title]:24}{lagged[title]}")
    return conclude(judge(reports["direct"], reports["lagged"]))


if __name__ == "__main__":
    sys.exit(main())
