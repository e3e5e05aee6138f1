#!/usr/bin/env python3
"""How many 32-soldier matches one core carries in a real server, with a spectator on each.

It runs a number that the machine can keep up with, and divides by the server's whole CPU time.
"""

import contextlib
import json
import subprocess
import sys
import time
import urllib.request

from harness import Server, argument_parser, conclude, cpu_seconds, serving

SIDES = ["spawns.red.count=16", "spawns.blue.count=16"]
TICK_RATE = 30
WARM_UP_SECONDS = 10


def create_match(server: Server, number: int) -> None:
    body = {"match_id": f"m{number}", "input": "demo", "seed": number, "sets": SIDES}
    request = urllib.request.Request(
        f"http://{server.http}/enfilade.v1.ControlService/CreateMatch",
        json.dumps(body).encode(),
        {"Content-Type": "application/json"},
    )
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60).close()


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--matches", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    command = [options.bin / "enfilade", "serve", "demo", f"--max-matches={options.matches}"]
    command += [f"--set={side}" for side in SIDES]
    with serving(command) as server, contextlib.ExitStack() as stack:
        names = ["default", *(f"m{number}" for number in range(2, options.matches + 1))]
        for number in range(2, options.matches + 1):
            create_match(server, number)
        watcher = [options.bin / "watch_bench", server.grpc, *names]
        stack.callback(stack.enter_context(subprocess.Popen(watcher)).kill)
        time.sleep(WARM_UP_SECONDS)
        before, cpu_before = server.metrics(), cpu_seconds(server.process.pid)
        time.sleep(options.seconds)
        after, cpu = server.metrics(), cpu_seconds(server.process.pid) - cpu_before

    def gained(name: str) -> float:
        return after[name] - before[name]

    ticks = gained("enfilade_ticks_total")
    print(f"one core carries {ticks / TICK_RATE / cpu:.0f} matches, each with a spectator")
    return conclude(
        {
            "every match kept its pace": ticks > 0.99 * TICK_RATE * options.seconds * len(names),
            "every match was watched": after["enfilade_clients"] == len(names),
            "under 1% of snapshots were skipped": gained("enfilade_snapshots_skipped_total")
            < 0.01 * ticks,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
