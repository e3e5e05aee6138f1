#!/usr/bin/env python3
"""Stalled, flooding and churning bots must not hurt the others, or make the server's memory grow.

They play the demo in rounds, until there have been 2,000 connects and disconnects after the first.
With --sanitized, for a --bin that is built with ASan, memory and time are printed but not judged:
ASan holds freed memory back, and it reports leaks when the programs exit.
"""

import argparse
import sys

from harness import (
    Checks,
    Report,
    Server,
    argument_parser,
    conclude,
    played_well,
    report_of,
    serving,
    start_bots,
)

MOST_ROUNDS = 30
MOST_GROWTH_MEGABYTES = 5


def play_round(options: argparse.Namespace, server: Server) -> Report:
    flags = [f"--bots={options.bots}", f"--seconds={options.seconds}"]
    flags += ["--stalled=6", "--flooding=2", "--churning=6"]
    report = report_of(start_bots([options.bin / "enfilade-bots"], server, *flags))
    report["megabytes"] = server.megabytes()
    print(
        f"{report['churning']['joins']} connects, {report['errors']} errors, "
        f"{report['snapshot_age_ms']['p99']} ms p99 age, {report['megabytes']:.1f} MB"
    )
    return report


def total(reports: list[Report], kind: str, field: str) -> int:
    return sum(report[kind][field] for report in reports)


def judge(options: argparse.Namespace, warm_up: Report, rounds: list[Report]) -> Checks:
    reports = [warm_up, *rounds]
    for kind in ("stalled", "flooding", "churning"):
        joins, dropped = total(reports, kind, "joins"), total(reports, kind, "dropped")
        print(f"{kind} bots joined {joins} times, and were dropped {dropped} times")
        for reason in sorted({text for report in reports for text in report[kind]["reasons"]}):
            print(f"  {reason}")
    recoveries = total(reports, "stalled", "recoveries")
    slowest_ms = max(report["stalled"]["slowest_recovery_ms"] for report in reports)
    growth = reports[-1]["megabytes"] - warm_up["megabytes"]
    print(f"stalled bots were current within {slowest_ms} ms, after each of {recoveries} stalls")
    print(f"memory grew by {growth:.1f} MB after the first round")

    connects = total(rounds, "churning", "joins")
    checks = {
        f"{options.connects} connects and disconnects": connects >= options.connects,
        "well-behaved bots see no errors": all(played_well(r, options.bots) for r in reports),
        "flooders are dropped": all(
            any("RESOURCE_EXHAUSTED" in reason for reason in report["flooding"]["reasons"])
            for report in reports
        ),
        "stalled bots become current": recoveries > 0,
    }
    if not options.sanitized:
        checks["they are current within 1 s"] = slowest_ms < 1000
        checks["memory is flat, within 5 MB"] = growth < MOST_GROWTH_MEGABYTES
    return checks


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--bots", type=int, default=16, help="well-behaved ones")
    parser.add_argument("--connects", type=int, default=2000)
    parser.add_argument("--seconds", type=float, default=15, help="of each round")
    parser.add_argument("--sanitized", action="store_true")
    options = parser.parse_args()

    # Under a sanitizer the flooders are too slow to reach the usual cap.
    cap = ["--max-input-rate=200"] if options.sanitized else []
    with serving([options.bin / "enfilade", "serve", *cap]) as server:
        warm_up = play_round(options, server)
        rounds: list[Report] = []
        while total(rounds, "churning", "joins") < options.connects and len(rounds) < MOST_ROUNDS:
            rounds.append(play_round(options, server))
        checks = judge(options, warm_up, rounds)
        checks["the server stops cleanly"] = server.stops_cleanly(60 if options.sanitized else 5)
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
