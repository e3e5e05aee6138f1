#!/usr/bin/env python3
"""Prints the most bots that hold the tick rate, for each number of AI, as the rows of a table."""

import sys

from harness import argument_parser, conclude, report_of, start_bots
from town import serving_the_town

HEADER = """\
| AI | Most bots | Limit | p99 snapshot age | KB a second a bot | Peak memory |
|---|---|---|---|---|---|"""


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--soldiers", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--bots", type=int, default=64, help="in the first step")
    parser.add_argument("--max-bots", type=int, default=1024)
    parser.add_argument("--seconds", type=float, default=10, help="of each step")
    parser.add_argument("--threads", type=int, default=2, help="the server's")
    options = parser.parse_args()

    flags = ["--ramp", f"--bots={options.bots}", f"--max-bots={options.max_bots}"]
    flags.append(f"--seconds={options.seconds}")
    rows = []
    checks = {}
    for soldiers in options.soldiers:
        with serving_the_town(options.bin, soldiers, f"--threads={options.threads}") as server:
            report = report_of(start_bots([options.bin / "enfilade-bots"], server, *flags))
            megabytes = server.peak_megabytes()
        limit = report["ramp"]["limit"].removeprefix("LIMIT_").lower()
        rows.append(
            f"| {soldiers:,} | {report['ramp']['most_bots']} | {limit} "
            f"| {report['snapshot_age_ms']['p99']:.0f} ms "
            f"| {report['bytes_per_bot_per_second'] / 1000:.1f} | {megabytes:.0f} MB |"
        )
        checks[f"some bots hold the tick rate among {soldiers} AI"] = report["exit_code"] == 0
    print(HEADER, *rows, sep="\n")
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
